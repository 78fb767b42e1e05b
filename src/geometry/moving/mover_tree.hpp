// Finds the movers that are near a place, so that many cost no more than their number.
#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "geometry/solid/tree.hpp"

namespace eddyline {

struct MoverTreeView {
  int count = 0;
  Point period;                     ///< Or 0.
  const TreeNode* nodes = nullptr;  ///< With none, any mover may be anywhere.
  const int* order = nullptr;

  /// Calls visit(mover) once for each that is felt in a region, and for some others, in any order.
  template <class Visit>
  EDDY_KERNEL void visit(Bounds region, const Visit& visit) const {
    if (nodes == nullptr) {
      for (int n = 0; n < count; ++n) visit(n);
    } else {
      visit_within(nodes, 0, folded(region), [&](int n) EDDY_INLINE { visit(order[n]); });
    }
  }

  /// Into the period that starts at 0. What crosses its end covers all of it.
  [[nodiscard]] EDDY_KERNEL Bounds folded(Bounds region) const {
    for (const Axis axis : {Axis::x, Axis::y}) {
      if (period[axis] == 0) continue;
      const double shift = period[axis] * std::floor(region.low[axis] / period[axis]);
      const bool crosses = region.high[axis] - shift >= period[axis];
      region.low[axis] = crosses ? 0 : region.low[axis] - shift;
      region.high[axis] = crosses ? period[axis] : region.high[axis] - shift;
    }
    return region;
  }
};

struct RigidMotion;

/// It is empty for a few movers, which are as soon looked at one by one.
struct MoverTree {
  /// Of where they are felt at any of some moments. `motions` has one moment after another.
  MoverTree(MoverTreeView all, std::span<const RigidMotion> motions);

  std::vector<TreeNode> nodes;
  std::vector<int> order;
};

}  // namespace eddyline
