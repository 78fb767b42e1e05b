// An axis with equal cells over a stretch, and cells that grow away from it.
#pragma once

#include "grid/grid.hpp"

namespace eddyline {

struct Stretching {
  double from = 0;  ///< The stretch of fine cells, within the axis.
  double to = 0;
  double cell_size = 0;  ///< The most that a fine cell may measure.
  double growth = 1;     ///< The most that a cell may measure over its neighbour; above 1.
};

/// How many equal cells, none wider than `cell_size`, a length takes.
double count_cells(double length, double cell_size);

/// The fine cells start and end exactly on the stretch, unless what is left beside it is too short
/// for cells that grow: then they go on to that end.
GridAxis stretched_axis(double low, double high, Stretching stretching);

/// About how many cells that axis has, found without building it.
double count_cells(double low, double high, const Stretching& stretching);

}  // namespace eddyline
