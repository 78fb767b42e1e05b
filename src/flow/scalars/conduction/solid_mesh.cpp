#include "flow/scalars/conduction/solid_mesh.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>
#include <ranges>
#include <utility>

#include "flow/scalars/scalar_layout.hpp"
#include "geometry/solid/blunting.hpp"

namespace eddyline {
namespace {

/// Of a cell: shorter contacts are dropped, and no value lies nearer to a wall.
constexpr double least_share = 1e-3;
/// A straight wall passes on half of its heat. With more than all, that would feed on itself.
constexpr double most_passed = 0.75;
/// Of the fluid's, for a conductor that is hastened. Its slowest mode is then quicker than those of
/// the fluid around it.
constexpr double hastened_capacity = 0.1;

template <class Visit>
void for_each_cell_in(Box box, const Visit& visit) {
  for (Index cell = box.begin; cell.j < box.end.j; ++cell.j) {
    for (cell.i = box.begin.i; cell.i < box.end.i; ++cell.i) visit(cell);
  }
}

void limit_passed(PerFace<double>& shares) {
  const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) share *= most_passed / greater(sum, most_passed);
}

/// A contact whose resistance is not yet known.
struct WallPiece {
  SolidContact contact;
  double length = 0;
  Point normal;       // out of the solid
  double center = 0;  // how far beyond it the cell's centre lies
};

/// What is known of a solid cell near a wall while the mesh is made.
struct RimDraft {
  SolidRim rim;
  std::vector<WallPiece> walls;
  double shift = 0;  // σ
  double shifted_area = 0;
};

class SolidMesher {
 public:
  SolidMesher(SolidMesh& mesh, const FlowSetup& setup, const Scalar& scalar,
              const BoundaryLayout& layout, const Materials& materials)
      : mesh_(&mesh),
        grid_(&setup.grid),
        layout_(&layout),
        materials_(&materials),
        on_bodies_(conditions_on_bodies(scalar, setup)),
        is_hastened_(scalar.hastens_conductors) {
    for (const Body& body : setup.bodies) {
      const auto found = scalar.conductors.find(body.name);
      conductors_.push_back(found == scalar.conductors.end() ? nullptr : &found->second);
    }
  }

  void build(std::span<const WettedCell> wetted) {
    const std::vector<Index> near = cells_near_walls(*materials_);
    for (std::size_t n = 0; n < near.size(); ++n)
      wetted_[materials_->offset_of(near[n])] = wetted[n];
    list_cells();
    for (int n = 0; n < std::ssize(mesh_->cells); ++n) join(n);
    for (const Index cell : near) link_fluid(cell);
    for (auto& [offset, draft] : drafts_) measure_walls(mesh_->numbers[offset], draft);
    pass_in_solid();
    pass_in_fluid();
    mesh_->rims.emplace_back();
    for (const auto& [offset, draft] : drafts_) {
      mesh_->cells[mesh_->numbers[offset]].rim = static_cast<int>(mesh_->rims.size());
      mesh_->rims.push_back(draft.rim);
    }
  }

 private:
  [[nodiscard]] bool conducts(int body) const { return body >= 0 && conductors_[body] != nullptr; }
  [[nodiscard]] bool has_condition(int body) const {
    return body >= 0 && !conducts(body) && on_bodies_[body + 1] != nullptr;
  }
  [[nodiscard]] Point size_of(Index cell) const {
    return {grid_->x.width(cell.i), grid_->y.width(cell.j)};
  }
  [[nodiscard]] Point center_of(Index cell) const { return materials_->point_at(cell, {0.5, 0.5}); }
  [[nodiscard]] Index image_of(Index cell) const {
    return {grid_->x.periodic() ? wrapped(cell.i, grid_->x.cells()) : cell.i,
            grid_->y.periodic() ? wrapped(cell.j, grid_->y.cells()) : cell.j};
  }
  [[nodiscard]] int number_at(Index cell) const {
    cell = image_of(cell);
    return mesh_->box.contains(cell) ? mesh_->numbers[materials_->offset_of(cell)] : -1;
  }
  [[nodiscard]] WettedCell wetted_at(Index cell) const {
    cell = image_of(cell);
    const auto found =
        mesh_->box.contains(cell) ? wetted_.find(materials_->offset_of(cell)) : wetted_.end();
    return found == wetted_.end() ? WettedCell{} : found->second;
  }
  RimDraft& draft_at(Index cell) { return drafts_[materials_->offset_of(image_of(cell))]; }

  /// In shares of the cell, just inside a face.
  static Point on_face(int face, double along) {
    const double across = face % 2 == 0 ? Materials::inset : 1 - Materials::inset;
    return face < 2 ? Point{across, along} : Point{along, across};
  }
  static Point outward_of(int face) {
    const CellFace side({}, face);
    return {static_cast<double>(side.neighbor.i), static_cast<double>(side.neighbor.j)};
  }
  [[nodiscard]] Point point_on_face(Index cell, int face, double along) const {
    const auto across = static_cast<double>(face % 2);
    return materials_->point_at(cell, face < 2 ? Point{across, along} : Point{along, across});
  }
  [[nodiscard]] double face_length(Index cell, int face) const {
    return size_of(cell)[face < 2 ? Axis::y : Axis::x];
  }
  [[nodiscard]] std::vector<MaterialRun> runs_inside(Index cell, int face) const {
    return materials_->trace(cell, on_face(face, 0), on_face(face, 1));
  }

  void list_cells() {
    mesh_->box = materials_->box();
    mesh_->volumes.resize(conductors_.size());
    for_each_cell_in(mesh_->box, [&](Index cell) { add_cell(cell); });
    std::ranges::stable_sort(mesh_->cells, {}, &SolidCell::body);
    mesh_->numbers.assign(mesh_->box.extent().count(), -1);
    for (int n = 0; SolidCell& solid : mesh_->cells) {
      solid.neighbors.fill(n);
      mesh_->numbers[materials_->offset_of(solid.cell)] = n++;
    }
    for (auto& [offset, draft] : drafts_) {
      const Index cell = mesh_->cells[mesh_->numbers[offset]].cell;
      draft.rim.is_wet = wetted_at(cell).is_wet;
      for (int face = 0; face < CellFace::count && draft.rim.is_wet; ++face) {
        const Index next = CellFace(cell, face).neighbor;
        if (number_at(next) >= 0 && !wetted_at(next).is_wet)
          draft.rim.to_donor = image_of(next) - cell;
      }
    }
  }

  struct Content {
    std::map<int, double> volumes;  // of each conductor
    double fraction = 0;
    Point moment;
  };

  /// Along lines that cross the cell's walls as steeply as they can.
  [[nodiscard]] Content content_of(Index cell) const {
    const Point size = size_of(cell);
    Content content;
    const auto add = [&](int body, Point middle, double share) {
      if (!conducts(body)) return;
      const Point at = materials_->point_at(cell, middle);
      content.volumes[body] += share * size.x * size.y * grid_->depth(at.y);
      content.fraction += share;
      content.moment = content.moment + (at - center_of(cell)) * share;
    };
    if (materials_->walls_near(cell).empty()) {
      add(materials_->body_at(cell, {0.5, 0.5}), {0.5, 0.5}, 1);
      return content;
    }
    PerAxis<std::size_t> changes{0, 0};
    for (int face = 0; face < CellFace::count; ++face) {
      const std::vector<MaterialRun> runs = runs_inside(cell, face);
      changes[face < 2 ? Axis::y : Axis::x] += runs.size();
      // A corner that the lines miss still counts.
      for (const MaterialRun& run : runs) add(run.bodies.first, on_face(face, run.middle()), 1e-9);
    }
    const int lines = changes.x + changes.y > CellFace::count ? 8 : 2;
    for (int line = 0; line < lines; ++line) {
      const auto at = [&](double along) {
        const double across = (line + 0.5) / lines;
        return changes.y >= changes.x ? Point{across, along} : Point{along, across};
      };
      for (const MaterialRun& run : materials_->trace(cell, at(0), at(1)))
        add(run.bodies.first, at(run.middle()), run.share() / lines);
    }
    return content;
  }

  void add_cell(Index cell) {
    const Content content = content_of(cell);
    if (content.volumes.empty()) return;
    std::vector<std::pair<int, double>> parts(content.volumes.begin(), content.volumes.end());
    std::ranges::stable_sort(parts, std::greater(), &std::pair<int, double>::second);
    SolidCell solid{.cell = cell, .body = parts[0].first};
    double capacity = 0;
    double stepped = 0;
    for (const auto& [body, volume] : parts) {
      const Conductor& own = *conductors_[body];
      const double most =
          is_hastened_ ? hastened_capacity * lesser(own.conductivity, 1.0) : HUGE_VAL;
      solid.volume += volume;
      capacity += volume * own.capacity;
      stepped += volume * lesser(own.capacity, most);
    }
    solid.capacity = static_cast<float>(capacity / solid.volume);
    solid.stepped_capacity = static_cast<float>(stepped / solid.volume);
    mesh_->cells.push_back(solid);
    parts.resize(2, {solid.body, 0.0});
    mesh_->volumes[solid.body] += solid.volume - parts[1].second;
    mesh_->volumes[parts[1].first] += parts[1].second;
    if (materials_->walls_near(cell).empty()) return;
    SolidRim& rim = draft_at(cell).rim;
    rim.fraction = lesser(content.fraction, 1.0);
    rim.to_centroid = content.moment * (1 / content.fraction);
    rim.second_body = parts[1].first;
    rim.second_share = parts[1].second / solid.volume;
  }

  /// Of unit area, from a point of a face to the middle of the cell. What does not conduct counts
  /// as the body at that point.
  [[nodiscard]] double half_resistance(Index cell, int face, double along, int body) const {
    const Point from = on_face(face, along);
    const Axis axis = CellFace(cell, face).axis;
    Point to = from;
    to[axis] = 0.5;
    double resistance = 0;
    for (const MaterialRun& run : materials_->trace(cell, from, to)) {
      const int own = conducts(run.bodies.first) ? run.bodies.first : body;
      resistance += run.share() / conductors_[own]->conductivity;
    }
    return resistance * size_of(cell)[axis] / 2;
  }

  /// Finds what lies beyond each face of a solid cell, and which bodies it meets inside.
  void join(int number) {
    const Index cell = mesh_->cells[number].cell;
    for (int face = 0; face < CellFace::count; ++face) {
      const Index next = image_of(CellFace(cell, face).neighbor);
      if (!grid_->cells().contains(next)) {
        add_side_contacts(cell, face);
        continue;
      }
      double conductance = 0;
      for (const MaterialRun& run : materials_->trace(cell, on_face(face, 0), on_face(face, 1),
                                                      next, on_face(opposite_face(face), 0))) {
        const auto [own, other] = run.bodies;
        const Point at = point_on_face(cell, face, run.middle());
        const double length = run.share() * face_length(cell, face);
        if (!conducts(own)) continue;
        if (conducts(other) && face % 2 == 1) {
          conductance += length * grid_->depth(at.y) /
                         (half_resistance(cell, face, run.middle(), own) +
                          half_resistance(next, opposite_face(face), run.middle(), other));
        } else if (has_condition(other) && run.share() > least_share) {
          add_body_contact(cell, other, at, outward_of(face), length);
        }
      }
      if (conductance == 0 || number_at(next) < 0) continue;
      SolidCell& own = mesh_->cells[number];
      SolidCell& other = mesh_->cells[number_at(next)];
      own.neighbors.at(face) = number_at(next);
      other.neighbors.at(opposite_face(face)) = number;
      own.conductances.at(face) = other.conductances.at(opposite_face(face)) =
          static_cast<float>(conductance);
    }
    add_inner_contacts(cell);
  }

  /// Only a closed side acts on a solid. The value on an open one is that of the fluid that enters.
  void add_side_contacts(Index cell, int face) {
    const Axis along = face < 2 ? Axis::y : Axis::x;
    const BoundaryFace& on_side = layout_->face({cell[along], face});
    for (const MaterialRun& run : runs_inside(cell, face)) {
      for (int n = on_side.first_piece; n < on_side.end_piece && conducts(run.bodies.first); ++n) {
        const BoundaryPiece& piece = layout_->pieces[n];
        if (piece.type != BoundaryType::wall && piece.type != BoundaryType::slip) continue;
        Point at = point_on_face(cell, face, run.from);
        const double from = greater(at[along], piece.from);
        const double to = lesser(point_on_face(cell, face, run.to)[along], piece.to);
        at[along] = (from + to) / 2;
        const double area = (to - from) * grid_->depth(at.y);
        if (area <= 0) continue;
        draft_at(cell).walls.push_back(
            {{SolidContact::Kind::side, condition_number(piece), false, area, 0, at},
             to - from,
             outward_of(face)});
      }
    }
  }

  void add_body_contact(Index cell, int body, Point at, Point normal, double length) {
    draft_at(cell).walls.push_back(
        {{SolidContact::Kind::body, body + 1, on_bodies_[body + 1]->fixed,
          length * grid_->depth(at.y), 0, at},
         length,
         normal,
         dot(center_of(cell) - at, normal)});
  }

  /// A wall closes the part of a cell's outline that lies in a body, which gives its length and its
  /// normal. What the outlines of two bodies' parts have in common is the wall between them.
  void add_inner_contacts(Index cell) {
    if (materials_->walls_near(cell).empty()) return;
    struct Outline {
      Point opening;  // the sum of its lengths times their outward normals
      Point ends;     // the sum of the points at which it meets a conductor
      int end_count = 0;
    };
    Point of_conductors;
    std::map<int, Outline> outlines;
    for (int face = 0; face < CellFace::count; ++face) {
      int before = Materials::fluid;
      for (const MaterialRun& run : runs_inside(cell, face)) {
        const int body = run.bodies.first;
        const Point opening = outward_of(face) * (run.share() * face_length(cell, face));
        if (conducts(body)) of_conductors = of_conductors + opening;
        if (has_condition(body)) outlines[body].opening = outlines[body].opening + opening;
        if (const int other = conducts(body) ? before : body;
            conducts(body) != conducts(before) && has_condition(other)) {
          outlines[other].ends = outlines[other].ends + point_on_face(cell, face, run.from);
          ++outlines[other].end_count;
        }
        before = body;
      }
    }
    for (const auto& [body, outline] : outlines) {
      Point wall;
      for (const Axis axis : {Axis::x, Axis::y}) {
        const double room = -of_conductors[axis];
        wall[axis] = clamped(outline.opening[axis], lesser(room, 0.0), greater(room, 0.0));
      }
      if (outline.end_count == 0 || length(wall) == 0) continue;
      add_body_contact(cell, body, outline.ends * (1.0 / outline.end_count),
                       wall * (1 / length(wall)), length(wall));
    }
  }

  /// The solid cell behind the wall of a fluid one, without wrapping.
  [[nodiscard]] std::optional<Index> solid_behind(Index cell, const WettedCell& wet) const {
    if (number_at(cell) >= 0) return cell;
    const Point size = size_of(cell);
    const Point goal = wet.middle - Point{wet.normal.x * size.x, wet.normal.y * size.y} * 0.5;
    std::optional<Index> nearest;
    for_each_cell_in(Box{cell, cell + Index{1, 1}}.grown(2), [&](Index next) {
      if (number_at(next) >= 0 &&
          (!nearest || length(center_of(next) - goal) < length(center_of(*nearest) - goal)))
        nearest = next;
    });
    return nearest;
  }

  void link_fluid(Index cell) {
    const WettedCell wet = wetted_at(cell);
    if (!wet.is_wet || !wet.is_conductors) return;
    const auto number = static_cast<int>(mesh_->links.size());
    link_numbers_[materials_->offset_of(cell)] = number;
    mesh_->links.push_back({.cell = cell, .center = center_of(cell) + wet.normal * wet.shift});
    const std::optional<Index> behind = wet.area > 0 ? solid_behind(cell, wet) : std::nullopt;
    if (!behind) return;
    const Point normal =
        length(wet.normal) > 0 ? wet.normal * (1 / length(wet.normal)) : Point{1, 0};
    mesh_->links.back().solid = number_at(*behind);
    const Point image = center_of(image_of(*behind)) - center_of(*behind);
    draft_at(*behind).walls.push_back(
        {{SolidContact::Kind::fluid, number, true, wet.area, 0, wet.middle + image},
         wet.length,
         normal,
         dot(center_of(*behind) - wet.middle, normal)});
  }

  [[nodiscard]] double conductivity_at(const SolidCell& solid, Point at) const {
    const Point size = size_of(solid.cell);
    const Point from = at - materials_->point_at(solid.cell, {});
    const int body = materials_->body_at(
        solid.cell, {clamped(from.x / size.x, 0.0, 1.0), clamped(from.y / size.y, 0.0, 1.0)});
    return conductors_[conducts(body) ? body : solid.body]->conductivity;
  }

  /// Places a cell's value halfway from each wall to its deepest corner, or in the middle of a
  /// sheet that is thinner, and makes its contacts.
  void measure_walls(int number, RimDraft& draft) {
    const SolidCell& solid = mesh_->cells[number];
    const Point size = size_of(solid.cell);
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
    draft.rim.first_contact = static_cast<int>(mesh_->contacts.size());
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
      mesh_->contacts.push_back(contact);
    }
    draft.rim.end_contact = static_cast<int>(mesh_->contacts.size());
  }

  void complete_link(const SolidContact& contact, Index solid, SolidRim& rim) {
    WallLink& link = mesh_->links[contact.number];
    const Point size = size_of(link.cell);
    const double standoff =
        greater(wetted_at(link.cell).standoff, least_share * lesser(size.x, size.y));
    link.contact = static_cast<int>(mesh_->contacts.size());
    link.conductance = contact.area / (standoff + contact.resistance);
    link.pull = standoff / (standoff + contact.resistance);
    double* sum = link.cell == solid ? &rim.own_link : &rim.far_link;
    for (int face = 0; face < CellFace::count && link.cell != solid; ++face) {
      if (image_of(CellFace(solid, face).neighbor) == link.cell) sum = &rim.bridges.at(face);
    }
    *sum += link.conductance;
  }

  void pass_in_solid() {
    const auto shift_at = [&](Index cell) {
      const auto found = drafts_.find(materials_->offset_of(cell));
      return found == drafts_.end() ? 0 : found->second.shift;
    };
    // Neighbours get drafts of their own on the way, which voids no iterator of a map.
    for (auto& [offset, draft] : drafts_) {
      if (draft.shift == 0) continue;
      const SolidCell& solid = mesh_->cells[mesh_->numbers[offset]];
      const auto neighbor = [&](int face) { return mesh_->cells[solid.neighbors.at(face)].cell; };
      for (int face = 0; face < CellFace::count; ++face) {
        draft.rim.passed.at(face) =
            solid.conductances.at(face) / conductors_[solid.body]->conductivity *
            greater(draft.shift - shift_at(neighbor(face)), 0.0) / draft.shifted_area;
      }
      limit_passed(draft.rim.passed);
      for (int face = 0; face < CellFace::count; ++face) {
        if (const double share = draft.rim.passed.at(face); share > 0)
          draft_at(neighbor(face)).rim.received.at(opposite_face(face)) = share;
      }
    }
  }

  void pass_in_fluid() {
    for (WallLink& link : mesh_->links) {
      if (link.contact < 0) continue;
      const WettedCell wet = wetted_at(link.cell);
      const auto next = [&](int face) { return image_of(CellFace(link.cell, face).neighbor); };
      PerFace<double> shares{};
      for (int face = 0; face < CellFace::count; ++face) {
        const WettedCell other = wetted_at(next(face));
        if (other.is_wet && other.is_conductors)
          shares.at(face) =
              wet.conductances.at(face) * greater(wet.shift - other.shift, 0.0) / wet.area;
      }
      limit_passed(shares);
      for (int face = 0; face < CellFace::count; ++face) {
        if (shares.at(face) == 0) continue;
        WallLink& other = mesh_->links[link_numbers_.at(materials_->offset_of(next(face)))];
        link.passed += shares.at(face);
        other.sources.at(opposite_face(face)) = link.contact;
        other.received.at(opposite_face(face)) = shares.at(face);
      }
    }
  }

  SolidMesh* mesh_;
  const Grid* grid_;
  const BoundaryLayout* layout_;
  const Materials* materials_;
  std::vector<const ScalarCondition*> on_bodies_;
  bool is_hastened_;
  std::vector<const Conductor*> conductors_;  // of each body, or null
  // By the cells' offsets in the box.
  std::map<std::size_t, WettedCell> wetted_;
  std::map<std::size_t, RimDraft> drafts_;
  std::map<std::size_t, int> link_numbers_;
};

}  // namespace

SolidMesh::SolidMesh(const FlowSetup& setup, const Scalar& scalar, const BoundaryLayout& layout,
                     const Materials& materials, std::span<const WettedCell> wetted) {
  SolidMesher(*this, setup, scalar, layout, materials).build(wetted);
}

Materials materials_of(const FlowSetup& setup, const Scalar& scalar) {
  std::vector<bool> wanted;
  wanted.reserve(setup.bodies.size());
  for (const Body& body : setup.bodies) wanted.push_back(scalar.conductors.contains(body.name));
  return {BluntBodies(setup.bodies, setup.grid).bodies, wanted, setup.grid};
}

std::vector<Index> cells_near_walls(const Materials& materials) {
  std::vector<Index> cells;
  for_each_cell_in(materials.box(), [&](Index cell) {
    if (!materials.walls_near(cell).empty()) cells.push_back(cell);
  });
  return cells;
}

std::vector<int> places_of(const SolidContact& contact, const FlowSetup& setup) {
  const auto sides = static_cast<int>(all_sides.size());
  if (contact.kind == SolidContact::Kind::body) return {place_of_body(setup, contact.number - 1)};
  if (contact.number < sides) return {contact.number};
  const Boundary& boundary = setup.boundaries[contact.number - sides];
  if (!has_own_name(boundary)) return {static_cast<int>(boundary.side)};
  return {static_cast<int>(boundary.side), place_of_stretch(setup, contact.number - sides)};
}

}  // namespace eddyline
