#include "flow/bodies/contacts.hpp"

#include <algorithm>

#include "geometry/periodic.hpp"
#include "grid/side.hpp"

namespace eddyline {
namespace {

constexpr double cells_of_gap = 1.5;  // more than a cell's diagonal
constexpr double cells_ahead = 6;     // that gap, and three steps' travel
constexpr double cells_of_overlap = 0.25;

double cell_size_at(Point at, const Grid& grid) {
  return std::max(grid.x.width(grid.x.cell_at(at.x)), grid.y.width(grid.y.cell_at(at.y)));
}

}  // namespace

Contacts::Contacts(const Movers& movers) : movers_(&movers) {
  for (const Approach& one : approaches(motions_of(std::vector<BodyState>(movers.count())))) {
    double& gap = drawn_gaps_.try_emplace(one.pair, one.distance).first->second;
    gap = std::min(gap, one.distance);
  }
}

std::vector<RigidMotion> Contacts::motions_of(std::span<const BodyState> states) const {
  std::vector<RigidMotion> motions;
  motions.reserve(states.size());
  for (int n = 0; n < movers_->count(); ++n) motions.push_back(movers_->motion(n, states[n]));
  return motions;
}

void Contacts::look_from(int mover, Point at, double reach, const MoversView& view,
                         std::vector<Approach>& found) const {
  const Grid& grid = movers_->grid();
  const Point inside = brought_inside(at, grid);
  const double cell = cell_size_at(inside, grid);
  const auto add = [&](int obstacle, double distance, const auto& distance_at) {
    if (distance >= reach) return;
    const auto slope = [&](Point aside) {
      return distance_at(inside + aside) - distance_at(inside - aside);
    };
    const Point gradient{slope({1e-3 * cell, 0}), slope({0, 1e-3 * cell})};
    const Point normal = length(gradient) > 0 ? gradient * (1 / length(gradient)) : Point{};
    found.push_back({{mover, obstacle}, at, normal, distance, cell});
  };

  const NearestBody still = view.still.within(inside, reach);
  add(still.body, still.distance, [&](Point to) { return view.still.within(to, reach).distance; });
  view.tree().visit(grown({inside, inside}, reach), [&](int other) {
    if (other == mover || !view.movers[other].moves_through_grid) return;
    // A mover is felt only a few cells off, which here is not far enough.
    const auto distance_at = [&](Point to) {
      const Point arm = turned_back(view.arm_to(other, to), view.motions[other].direction);
      return view.movers[other].solids.within(view.movers[other].pivot + arm, reach).distance;
    };
    add(view.movers[other].body, distance_at(inside), distance_at);
  });
  for (const Side side : all_sides) {
    const GridAxis& line = grid[normal_of(side)];
    const auto distance_at = [&](Point to) {
      return inward_of(side) > 0 ? to[normal_of(side)] - line.low()
                                 : line.high() - to[normal_of(side)];
    };
    if (!line.periodic()) add(-1 - static_cast<int>(side), distance_at(inside), distance_at);
  }
}

std::vector<Contacts::Approach> Contacts::approaches(std::span<const RigidMotion> motions) const {
  const Grid& grid = movers_->grid();
  const MoverTree tree(movers_->view(motions).tree(), motions);
  const MoversView view = movers_->view(motions).with(tree);
  std::vector<Approach> found;
  for (int mover = 0; mover < view.count; ++mover) {
    const RigidMotion& motion = motions[mover];
    const double radius = movers_->reach(mover);
    if (!movers_->body(mover).movement.is_mounted()) continue;

    // Most of the time nothing is near, and one look from the pivot says so.
    const double cell = std::max(cell_size_at(motion.pivot - Point{radius, radius}, grid),
                                 cell_size_at(motion.pivot + Point{radius, radius}, grid));
    std::vector<Approach> around;
    look_from(mover, motion.pivot, radius + cells_ahead * cell, view, around);
    if (around.empty() && (view.period == Point{} || view.still.solid.shapes == no_tree)) continue;

    for (const SurfacePoint& point : movers_->outline(mover)) {
      const Point arm = point.at;
      const Point at = motion.pivot + turned(arm, motion.direction);
      look_from(mover, at, cells_ahead * cell_size_at(brought_inside(at, grid), grid), view, found);
    }
  }
  return found;
}

std::vector<Contact> Contacts::near(std::span<const BodyState> states) const {
  const std::vector<RigidMotion> motions = motions_of(states);
  const MoversView view = movers_->view(motions);
  std::vector<Contact> contacts;
  for (const auto& [pair, at, normal, distance, cell] : approaches(motions)) {
    double gap = cells_of_gap * cell;
    if (const auto drawn = drawn_gaps_.find(pair); drawn != drawn_gaps_.end()) {
      if (drawn->second < -cells_of_overlap * cell) continue;
      gap = std::min(gap, drawn->second);
    }
    const auto party = [](int mover, Point arm, Point way) {
      return Contact::Party{mover, {way.x, way.y, cross(arm, way)}};
    };
    const auto [mover, obstacle] = pair;
    const int other = obstacle < 0 ? -1 : view.mover_of_body[obstacle];
    contacts.push_back(
        {{party(mover, at - motions[mover].pivot, normal),
          other < 0 ? Contact::Party{} : party(other, view.arm_to(other, at), normal * -1)},
         distance - gap});
  }
  return contacts;
}

}  // namespace eddyline
