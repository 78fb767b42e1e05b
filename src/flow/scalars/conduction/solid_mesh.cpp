#include "flow/scalars/conduction/solid_mesh.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <utility>

#include "compute/each_index.hpp"
#include "flow/scalars/conduction/mesh_draft.hpp"
#include "flow/scalars/conduction/solid_walls.hpp"
#include "flow/scalars/scalar_layout.hpp"
#include "geometry/solid/blunting.hpp"

namespace eddyline {
namespace {

/// Of the fluid's, for a conductor that is hastened. Its slowest mode is then quicker than those of
/// the fluid around it.
constexpr double hastened_capacity = 0.1;

/// Lists the solid cells, joins them, and notes where they meet sides and other bodies.
class SolidMesher {
 public:
  SolidMesher(MeshDraft& all, const FlowSetup& setup, const Scalar& scalar,
              const BoundaryLayout& layout)
      : all_(&all),
        layout_(&layout),
        on_bodies_(conditions_on_bodies(scalar, setup)),
        is_hastened_(scalar.hastens_conductors) {}

  void build() {
    list_cells();
    for (int n = 0; n < std::ssize(all_->mesh->cells); ++n) join(n);
  }

 private:
  [[nodiscard]] bool has_condition(int body) const {
    return body >= 0 && !all_->conducts(body) && on_bodies_[body + 1] != nullptr;
  }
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
    return all_->materials->point_at(cell, face < 2 ? Point{across, along} : Point{along, across});
  }
  [[nodiscard]] double face_length(Index cell, int face) const {
    return all_->size_of(cell)[face < 2 ? Axis::y : Axis::x];
  }
  [[nodiscard]] std::vector<MaterialRun> runs_inside(Index cell, int face) const {
    return all_->materials->trace(cell, on_face(face, 0), on_face(face, 1));
  }

  void list_cells() {
    all_->mesh->box = all_->materials->box();
    all_->mesh->volumes.resize(all_->conductors.size());
    for_each_in(all_->mesh->box, [&](Index cell) { add_cell(cell); });
    std::ranges::stable_sort(all_->mesh->cells, {}, &SolidCell::body);
    all_->mesh->numbers.assign(all_->mesh->box.extent().count(), -1);
    for (int n = 0; SolidCell& solid : all_->mesh->cells) {
      solid.neighbors.fill(n);
      all_->mesh->numbers[all_->materials->offset_of(solid.cell)] = n++;
    }
    for (auto& [offset, draft] : all_->rims) {
      const Index cell = all_->mesh->cells[all_->mesh->numbers[offset]].cell;
      draft.rim.is_wet = all_->wetted_at(cell).is_wet;
      for (int face = 0; face < CellFace::count && draft.rim.is_wet; ++face) {
        const Index next = CellFace(cell, face).neighbor;
        if (all_->number_at(next) >= 0 && !all_->wetted_at(next).is_wet)
          draft.rim.to_donor = all_->image_of(next) - cell;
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
    const Point size = all_->size_of(cell);
    Content content;
    const auto add = [&](int body, Point middle, double share) {
      if (!all_->conducts(body)) return;
      const Point at = all_->materials->point_at(cell, middle);
      content.volumes[body] += share * size.x * size.y * all_->grid->depth(at.y);
      content.fraction += share;
      content.moment = content.moment + (at - all_->center_of(cell)) * share;
    };
    if (all_->materials->walls_near(cell).empty()) {
      add(all_->materials->body_at(cell, {0.5, 0.5}), {0.5, 0.5}, 1);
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
      for (const MaterialRun& run : all_->materials->trace(cell, at(0), at(1)))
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
      const Conductor& own = *all_->conductors[body];
      const double most =
          is_hastened_ ? hastened_capacity * lesser(own.conductivity, 1.0) : HUGE_VAL;
      solid.volume += volume;
      capacity += volume * own.capacity;
      stepped += volume * lesser(own.capacity, most);
    }
    solid.capacity = static_cast<float>(capacity / solid.volume);
    solid.stepped_capacity = static_cast<float>(stepped / solid.volume);
    all_->mesh->cells.push_back(solid);
    parts.resize(2, {solid.body, 0.0});
    all_->mesh->volumes[solid.body] += solid.volume - parts[1].second;
    all_->mesh->volumes[parts[1].first] += parts[1].second;
    if (all_->materials->walls_near(cell).empty()) return;
    SolidRim& rim = all_->draft_at(cell).rim;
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
    for (const MaterialRun& run : all_->materials->trace(cell, from, to)) {
      const int own = all_->conducts(run.bodies.first) ? run.bodies.first : body;
      resistance += run.share() / all_->conductors[own]->conductivity;
    }
    return resistance * all_->size_of(cell)[axis] / 2;
  }

  /// Finds what lies beyond each face of a solid cell, and which bodies it meets inside.
  void join(int number) {
    const Index cell = all_->mesh->cells[number].cell;
    for (int face = 0; face < CellFace::count; ++face) {
      const Index next = all_->image_of(CellFace(cell, face).neighbor);
      if (!all_->grid->cells().contains(next)) {
        add_side_contacts(cell, face);
        continue;
      }
      double conductance = 0;
      for (const MaterialRun& run : all_->materials->trace(cell, on_face(face, 0), on_face(face, 1),
                                                           next, on_face(opposite_face(face), 0))) {
        const auto [own, other] = run.bodies;
        const Point at = point_on_face(cell, face, run.middle());
        const double length = run.share() * face_length(cell, face);
        if (!all_->conducts(own)) continue;
        if (all_->conducts(other) && face % 2 == 1) {
          conductance += length * all_->grid->depth(at.y) /
                         (half_resistance(cell, face, run.middle(), own) +
                          half_resistance(next, opposite_face(face), run.middle(), other));
        } else if (has_condition(other) && run.share() > least_share) {
          add_body_contact(cell, other, at, outward_of(face), length);
        }
      }
      if (conductance == 0 || all_->number_at(next) < 0) continue;
      SolidCell& own = all_->mesh->cells[number];
      SolidCell& other = all_->mesh->cells[all_->number_at(next)];
      own.neighbors.at(face) = all_->number_at(next);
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
      for (int n = on_side.first_piece; n < on_side.end_piece && all_->conducts(run.bodies.first);
           ++n) {
        const BoundaryPiece& piece = layout_->pieces[n];
        if (piece.type != BoundaryType::wall && piece.type != BoundaryType::slip) continue;
        Point at = point_on_face(cell, face, run.from);
        const double from = greater(at[along], piece.from);
        const double to = lesser(point_on_face(cell, face, run.to)[along], piece.to);
        at[along] = (from + to) / 2;
        const double area = (to - from) * all_->grid->depth(at.y);
        if (area <= 0) continue;
        all_->draft_at(cell).walls.push_back(
            {{SolidContact::Kind::side, condition_number(piece), false, area, 0, at},
             to - from,
             outward_of(face)});
      }
    }
  }

  void add_body_contact(Index cell, int body, Point at, Point normal, double length) {
    all_->draft_at(cell).walls.push_back(
        {{SolidContact::Kind::body, body + 1, on_bodies_[body + 1]->fixed,
          length * all_->grid->depth(at.y), 0, at},
         length,
         normal,
         dot(all_->center_of(cell) - at, normal)});
  }

  /// A wall closes the part of a cell's outline that lies in a body, which gives its length and its
  /// normal. What the outlines of two bodies' parts have in common is the wall between them.
  void add_inner_contacts(Index cell) {
    if (all_->materials->walls_near(cell).empty()) return;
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
        if (all_->conducts(body)) of_conductors = of_conductors + opening;
        if (has_condition(body)) outlines[body].opening = outlines[body].opening + opening;
        if (const int other = all_->conducts(body) ? before : body;
            all_->conducts(body) != all_->conducts(before) && has_condition(other)) {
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

  MeshDraft* all_;
  const BoundaryLayout* layout_;
  std::vector<const ScalarCondition*> on_bodies_;
  bool is_hastened_;
};

}  // namespace

SolidMesh::SolidMesh(const FlowSetup& setup, const Scalar& scalar, const BoundaryLayout& layout,
                     const Materials& materials, std::span<const WettedCell> wetted) {
  MeshDraft all{.mesh = this, .grid = &setup.grid, .materials = &materials};
  for (const Body& body : setup.bodies) {
    const auto found = scalar.conductors.find(body.name);
    all.conductors.push_back(found == scalar.conductors.end() ? nullptr : &found->second);
  }
  const std::vector<Index> near = cells_near_walls(materials);
  for (std::size_t n = 0; n < near.size(); ++n)
    all.wetted[materials.offset_of(near[n])] = wetted[n];
  SolidMesher(all, setup, scalar, layout).build();
  close_walls(all, near);
}

Materials materials_of(const FlowSetup& setup, const Scalar& scalar) {
  std::vector<bool> wanted;
  wanted.reserve(setup.bodies.size());
  for (const Body& body : setup.bodies) wanted.push_back(scalar.conductors.contains(body.name));
  return {BluntBodies(setup.bodies, setup.grid).bodies, wanted, setup.grid};
}

std::vector<Index> cells_near_walls(const Materials& materials) {
  std::vector<Index> cells;
  for_each_in(materials.box(), [&](Index cell) {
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
