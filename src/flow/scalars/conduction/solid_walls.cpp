#include "flow/scalars/conduction/solid_walls.hpp"

#include <cmath>
#include <map>
#include <numeric>
#include <optional>

#include "compute/each_index.hpp"

namespace eddyline {
namespace {

/// A straight wall passes on half of its heat. With more than all, that would feed on itself.
constexpr double most_passed = 0.75;

void limit_passed(PerFace<double>& shares) {
  const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) share *= most_passed / greater(sum, most_passed);
}

class WallCloser {
 public:
  explicit WallCloser(MeshDraft& all) : all_(&all) {}

  void close(std::span<const Index> near) {
    for (const Index cell : near) link_fluid(cell);
    for (auto& [offset, draft] : all_->rims) measure_walls(all_->mesh->numbers[offset], draft);
    pass_in_solid();
    pass_in_fluid();
    all_->mesh->rims.emplace_back();
    for (const auto& [offset, draft] : all_->rims) {
      all_->mesh->cells[all_->mesh->numbers[offset]].rim =
          static_cast<int>(all_->mesh->rims.size());
      all_->mesh->rims.push_back(draft.rim);
    }
  }

 private:
  /// The solid cell behind the wall of a fluid one, without wrapping.
  [[nodiscard]] std::optional<Index> solid_behind(Index cell, const WettedCell& wet) const {
    if (all_->number_at(cell) >= 0) return cell;
    const Point size = all_->size_of(cell);
    const Point goal = wet.middle - Point{wet.normal.x * size.x, wet.normal.y * size.y} * 0.5;
    std::optional<Index> nearest;
    for_each_in(Box{cell, cell + Index{1, 1}}.grown(2), [&](Index next) {
      if (all_->number_at(next) >= 0 && (!nearest || length(all_->center_of(next) - goal) <
                                                         length(all_->center_of(*nearest) - goal)))
        nearest = next;
    });
    return nearest;
  }

  void link_fluid(Index cell) {
    const WettedCell wet = all_->wetted_at(cell);
    if (!wet.is_wet || !wet.is_conductors) return;
    const auto number = static_cast<int>(all_->mesh->links.size());
    link_numbers_[all_->materials->offset_of(cell)] = number;
    all_->mesh->links.push_back(
        {.cell = cell, .center = all_->center_of(cell) + wet.normal * wet.shift});
    const std::optional<Index> behind = wet.area > 0 ? solid_behind(cell, wet) : std::nullopt;
    if (!behind) return;
    const Point normal =
        length(wet.normal) > 0 ? wet.normal * (1 / length(wet.normal)) : Point{1, 0};
    all_->mesh->links.back().solid = all_->number_at(*behind);
    const Point image = all_->center_of(all_->image_of(*behind)) - all_->center_of(*behind);
    all_->draft_at(*behind).walls.push_back(
        {{SolidContact::Kind::fluid, number, true, wet.area, 0, wet.middle + image},
         wet.length,
         normal,
         dot(all_->center_of(*behind) - wet.middle, normal)});
  }

  [[nodiscard]] double conductivity_at(const SolidCell& solid, Point at) const {
    const Point size = all_->size_of(solid.cell);
    const Point from = at - all_->materials->point_at(solid.cell, {});
    const int body = all_->materials->body_at(
        solid.cell, {clamped(from.x / size.x, 0.0, 1.0), clamped(from.y / size.y, 0.0, 1.0)});
    return all_->conductors[all_->conducts(body) ? body : solid.body]->conductivity;
  }

  /// Places a cell's value halfway from each wall to its deepest corner, or in the middle of a
  /// sheet that is thinner, and makes its contacts.
  void measure_walls(int number, RimDraft& draft) {
    const SolidCell& solid = all_->mesh->cells[number];
    const Point size = all_->size_of(solid.cell);
    const double least = least_share * lesser(size.x, size.y);
    const auto half_width = [&](Point normal) {
      return (std::abs(normal.x) * size.x + std::abs(normal.y) * size.y) / 2;
    };
    double wall_length = 0;
    for (const WallPiece& wall : draft.walls)
      wall_length += wall.contact.is_shifted ? wall.length : 0;
    Point shift;  // from the centre to the value
    for (WallPiece& wall : draft.walls) {
      if (!wall.contact.is_shifted) continue;
      const double depth = greater(lesser((half_width(wall.normal) - wall.center) / 2,
                                          draft.rim.fraction * size.x * size.y / wall_length),
                                   least);
      wall.contact.resistance = depth;
      draft.shift += greater(depth + wall.center, 0.0) * wall.length / wall_length;
      draft.shifted_area += wall.contact.area;
      shift = shift - wall.normal * ((depth + wall.center) * wall.length / wall_length);
    }
    draft.rim.first_contact = static_cast<int>(all_->mesh->contacts.size());
    for (WallPiece& wall : draft.walls) {
      SolidContact& contact = wall.contact;
      if (contact.kind == SolidContact::Kind::side) {
        contact.resistance = greater(half_width(wall.normal) - dot(shift, wall.normal), least);
      } else if (!contact.is_shifted) {
        contact.resistance = -wall.center;
      }
      contact.resistance /=
          conductivity_at(solid, contact.at - wall.normal * std::abs(contact.resistance));
      if (contact.kind == SolidContact::Kind::fluid) complete_link(contact, solid.cell, draft.rim);
      all_->mesh->contacts.push_back(contact);
    }
    draft.rim.end_contact = static_cast<int>(all_->mesh->contacts.size());
  }

  void complete_link(const SolidContact& contact, Index solid, SolidRim& rim) {
    WallLink& link = all_->mesh->links[contact.number];
    const Point size = all_->size_of(link.cell);
    const double standoff =
        greater(all_->wetted_at(link.cell).standoff, least_share * lesser(size.x, size.y));
    link.contact = static_cast<int>(all_->mesh->contacts.size());
    link.conductance = contact.area / (standoff + contact.resistance);
    link.pull = standoff / (standoff + contact.resistance);
    double* sum = link.cell == solid ? &rim.own_link : &rim.far_link;
    for (int face = 0; face < CellFace::count && link.cell != solid; ++face) {
      if (all_->image_of(CellFace(solid, face).neighbor) == link.cell) sum = &rim.bridges.at(face);
    }
    *sum += link.conductance;
  }

  void pass_in_solid() {
    const auto shift_at = [&](Index cell) {
      const auto found = all_->rims.find(all_->materials->offset_of(cell));
      return found == all_->rims.end() ? 0 : found->second.shift;
    };
    // Neighbours get drafts of their own on the way, which voids no iterator of a map.
    for (auto& [offset, draft] : all_->rims) {
      if (draft.shift == 0) continue;
      const SolidCell& solid = all_->mesh->cells[all_->mesh->numbers[offset]];
      const auto neighbor = [&](int face) {
        return all_->mesh->cells[solid.neighbors.at(face)].cell;
      };
      for (int face = 0; face < CellFace::count; ++face) {
        draft.rim.passed.at(face) =
            solid.conductances.at(face) / all_->conductors[solid.body]->conductivity *
            greater(draft.shift - shift_at(neighbor(face)), 0.0) / draft.shifted_area;
      }
      limit_passed(draft.rim.passed);
      for (int face = 0; face < CellFace::count; ++face) {
        if (const double share = draft.rim.passed.at(face); share > 0)
          all_->draft_at(neighbor(face)).rim.received.at(opposite_face(face)) = share;
      }
    }
  }

  void pass_in_fluid() {
    for (WallLink& link : all_->mesh->links) {
      if (link.contact < 0) continue;
      const WettedCell wet = all_->wetted_at(link.cell);
      const auto next = [&](int face) {
        return all_->image_of(CellFace(link.cell, face).neighbor);
      };
      PerFace<double> shares{};
      for (int face = 0; face < CellFace::count; ++face) {
        const WettedCell other = all_->wetted_at(next(face));
        if (other.is_wet && other.is_conductors)
          shares.at(face) =
              wet.conductances.at(face) * greater(wet.shift - other.shift, 0.0) / wet.area;
      }
      limit_passed(shares);
      for (int face = 0; face < CellFace::count; ++face) {
        if (shares.at(face) == 0) continue;
        WallLink& other =
            all_->mesh->links[link_numbers_.at(all_->materials->offset_of(next(face)))];
        link.passed += shares.at(face);
        other.sources.at(opposite_face(face)) = link.contact;
        other.received.at(opposite_face(face)) = shares.at(face);
      }
    }
  }

  MeshDraft* all_;
  std::map<std::size_t, int> link_numbers_;  // by the cells' offsets in the box
};

}  // namespace

void close_walls(MeshDraft& all, std::span<const Index> near) {
  WallCloser(all).close(near);
}

}  // namespace eddyline
