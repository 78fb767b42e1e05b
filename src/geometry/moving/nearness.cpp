#include "geometry/moving/nearness.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "geometry/periodic.hpp"

namespace eddyline {
namespace {

constexpr double cells_apart = 2.5;  // a diagonal, and the points' spacing

/// What may be near to a mover, to judge by the circle that it turns in.
struct Neighbors {
  std::vector<int> movers;
  int sides = 0;
  bool has_others = false;  ///< Still solids, or its own images.

  [[nodiscard]] bool empty() const { return movers.empty() && sides == 0 && !has_others; }
};

Neighbors neighbors_of(int mover, const Movers& movers, const MoversView& view, double near) {
  const RigidMotion& motion = view.motions[mover];
  const Grid& grid = movers.grid();
  const double radius = movers.reach(mover) + near;
  Neighbors found{.has_others =
                      view.still.within(brought_inside(motion.pivot, grid), radius).distance <
                      radius};
  for (const Axis axis : {Axis::x, Axis::y}) {
    const int crossed = (motion.felt.low[axis] <= grid[axis].low() ? 1 : 0) +
                        (motion.felt.high[axis] >= grid[axis].high() ? 1 : 0);
    if (!grid[axis].periodic()) {
      found.sides += crossed;
    } else if ((crossed > 0 && !movers.still().empty()) || 4 * radius >= grid[axis].span()) {
      found.has_others = true;  // in a short period, it may meet another mover at both ends too
    }
  }
  view.tree().visit(motion.felt, [&](int other) {
    if (other == mover || !view.movers[other].moves_through_grid) return;
    if (view.movers[other].inverted ||
        length(view.arm_to(other, motion.pivot)) < radius + movers.reach(other))
      found.movers.push_back(other);
  });
  return found;
}

bool is_near_others(int mover, const Movers& movers, const MoversView& view, double near) {
  const RigidMotion& motion = view.motions[mover];
  const Grid& grid = movers.grid();
  for (const Axis axis : {Axis::x, Axis::y}) {
    if (grid[axis].periodic() && !view.movers[mover].inverted &&
        motion.felt.size()[axis] >= grid[axis].span())
      return true;  // to its own image
  }
  const auto clearance = [&](Point at, double limit) {
    at = brought_inside(at, grid);
    double least = view.still.within(at, limit).distance;
    view.tree().visit({at, at}, [&](int other) {
      if (other != mover && view.movers[other].moves_through_grid)
        least = std::min(least, view.distance_to(other, at, limit));
    });
    for (const Axis axis : {Axis::x, Axis::y}) {
      if (grid[axis].periodic()) continue;
      least = std::min({least, at[axis] - grid[axis].low(), grid[axis].high() - at[axis]});
    }
    return least;
  };

  // Others are known only as far as they are felt, which is a little beyond `near`.
  const double limit = near * cells_felt / cells_apart;
  const Point* looked = nullptr;
  double spare = 0;
  for (const SurfacePoint& point : movers.outline(mover)) {
    const Point& arm = point.at;
    if (looked != nullptr && length(arm - *looked) < spare) continue;
    spare = clearance(motion.pivot + turned(arm, motion.direction), limit) - near;
    if (spare < 0) return true;
    looked = &arm;
  }
  return false;
}

/// Two convex bodies touch in one place at most, so only a ring of them can shut fluid in.
class Chains {
 public:
  /// The sides together count as one more.
  explicit Chains(int movers) : leaders_(movers + 1) {
    std::iota(leaders_.begin(), leaders_.end(), 0);
  }

  /// Returns whether that closes a ring.
  bool link(int one, int other) {
    one = first_of(one);
    other = first_of(other);
    leaders_[one] = other;
    return one == other;
  }

 private:
  int first_of(int member) {
    while (leaders_[member] != member) member = leaders_[member] = leaders_[leaders_[member]];
    return member;
  }

  std::vector<int> leaders_;
};

}  // namespace

Nearness survey_nearness(const Movers& movers, std::span<RigidMotion> motions) {
  const MoverTree tree(movers.view(motions).tree(), motions);
  const MoversView view = movers.view(motions).with(tree);
  Chains chains(movers.count());
  Nearness nearness = Nearness::apart;
  for (int mover = 0; mover < movers.count(); ++mover) {
    if (!view.movers[mover].moves_through_grid) continue;
    RigidMotion& motion = motions[mover];
    const double near = cells_apart * movers.widest_cell_near(mover, motion.pivot);
    const Neighbors neighbors = neighbors_of(mover, movers, view, near);
    if (neighbors.empty() || !is_near_others(mover, movers, view, near)) {
      motion.is_clear = movers.is_open(mover, motion.pivot);
      continue;
    }
    bool encloses = neighbors.has_others || !movers.is_convex(mover);
    for (int side = 0; side < neighbors.sides; ++side)
      encloses = chains.link(mover, movers.count()) || encloses;
    for (const int other : neighbors.movers)
      encloses =
          !movers.is_convex(other) || (other > mover && chains.link(mover, other)) || encloses;
    nearness = std::max(nearness, encloses ? Nearness::enclosing : Nearness::touching);
  }
  return nearness;
}

}  // namespace eddyline
