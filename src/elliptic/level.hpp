// One level of the multigrid hierarchy. On it, each cell obeys
//
//     Σ c · (x of the neighbour − x) = b
//
// over its four faces, c being a face's conductance. Beyond a side that is not periodic x is 0, so
// a boundary face with c > 0 fixes the value there, and one with c = 0 lets nothing through.
#pragma once

#include <vector>

#include "compute/field_view.hpp"
#include "grid/grid.hpp"

namespace eddyline {

inline constexpr int red = 0;
inline constexpr int black = 1;

EDDY_KERNEL constexpr int color_of(Index cell) {
  return (cell.i + cell.j) & 1;
}

/// A level's cells, and how they merge into those of the next.
struct LevelShape {
  Extent extent;
  PerAxis<bool> periodic;
  Index merged;                 ///< 1 along an axis where pairs of cells merge, else 0.
  PerAxis<double> conductance;  ///< The usual one: that of a fully open face between equal cells.

  [[nodiscard]] EDDY_KERNEL Index parent_of(Index cell) const {
    return {cell.i >> merged.i, cell.j >> merged.j};
  }

  /// Brings a cell beyond a periodic side back inside. Any other stays where it is.
  [[nodiscard]] EDDY_KERNEL Index image_of(Index cell) const {
    return {periodic.x ? wrapped(cell.i, extent.nx) : cell.i,
            periodic.y ? wrapped(cell.j, extent.ny) : cell.j};
  }

  /// Whether some cell's periodic image has the other colour.
  [[nodiscard]] EDDY_KERNEL bool images_change_color() const {
    return (periodic.x && extent.nx % 2 == 1) || (periodic.y && extent.ny % 2 == 1);
  }

  [[nodiscard]] EDDY_KERNEL bool holds(Index cell) const { return box_of(extent).contains(cell); }
};

/// The conductances of the west and of the south face of each cell.
template <class Real>
using Conductances = PerAxis<FieldView<Real>>;

struct LevelPlan {
  LevelShape shape;
  /// For each face along an axis: the distance between the centres beside it on the next finer
  /// level, over that on this one. Empty on the finest level.
  PerAxis<std::vector<double>> gap_ratio;
};

/// The levels from a grid down to a single cell. n cells merge to ⌈n/2⌉, so any size will do. Only
/// the narrower direction merges while cells are far from square, because a point smoother leaves
/// errors that are smooth only in that direction.
std::vector<LevelPlan> plan_levels(const Grid& grid);

}  // namespace eddyline
