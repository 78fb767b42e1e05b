// One level of the multigrid hierarchy. On it, each cell obeys
//
//     Σ c · (x of the neighbour − x) − (s + α·m) · x = b
//
// over its four faces, c being a face's conductance. Beyond a side that is not periodic x is 0, so
// a boundary face with c > 0 fixes the value there, and one with c = 0 lets nothing through. The
// sink s and the mass m are 0 in a Poisson problem.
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
  PerAxis<double> conductance;  ///< The usual one: that of a fully open face between equal cells.
  bool merges_quads = false;    ///< Whether every 2×2 cells merge into one, in both directions.
  bool has_equal_cells = true;
  PerAxis<const int*> parents;  ///< As in Merging.

  [[nodiscard]] EDDY_KERNEL Index parent_of(Index cell) const {
    return {parents.x[cell.i], parents.y[cell.j]};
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

/// What a cell loses by itself, for each unit of x.
template <class Real>
struct Diagonal {
  FieldView<const Real> sinks;
  FieldView<const Real> masses;
  const Real* alpha = nullptr;

  EDDY_KERNEL Real operator()(Index cell) const { return sinks(cell) + *alpha * masses(cell); }
};

template <class Real>
struct Equations {
  Conductances<const Real> faces;
  Diagonal<Real> diagonal;
  FieldView<const Real> b;
};

/// How a level's cells along one axis become those of the next. Only cells 2n and 2n + 1 may merge.
struct Merging {
  std::vector<int> parents;      ///< For each cell, and the last one once more.
  std::vector<int> first_child;  ///< For each coarse cell, and then the number of fine ones.
  /// For each coarse face: the distance between the fine centres beside it, over that between the
  /// coarse ones.
  std::vector<double> gap_ratio;
};

/// The cells that merge into a coarse one.
EDDY_KERNEL inline Box children_of(PerAxis<const int*> first_child, Index cell) {
  return {{first_child.x[cell.i], first_child.y[cell.j]},
          {first_child.x[cell.i + 1], first_child.y[cell.j + 1]}};
}

struct LevelPlan {
  LevelShape shape;  ///< Without its parents, which kernels read from a back end's memory.
  PerAxis<Merging> merging;
  double width = 0;  ///< Of its narrowest cells.
};

/// The levels from a grid down to a single cell. An odd cell is left over as it is, so any size
/// will do. Each level has a width, which doubles from one to the next, and only rows and columns
/// of about that width merge: in oblong cells, a point smoother leaves errors that are smooth only
/// in the narrow direction.
std::vector<LevelPlan> plan_levels(const Grid& grid);

}  // namespace eddyline
