// A launch over the rim, folded into a masked one over all corners: the thread of each corner on a
// side does that place of the rim too. On a small grid, that saves a GPU a hundredth of a step.
#pragma once

#include "compute/devices.hpp"
#include "grid/rim.hpp"

namespace eddyline {

/// A CPU's loops would no longer vectorise, and its launches cost nothing.
template <class Backend>
inline constexpr bool fuses_rim = Backend::kind == BackendKind::cuda;

template <class RimKernel>
struct FusedRim {
  bool active;
  Extent cells;
  RimKernel kernel;

  EDDY_KERNEL void operator()(Index corner) const {
    const bool in_column = corner.i == 0 || corner.i == cells.nx;
    const bool in_row = corner.j == 0 || corner.j == cells.ny;
    if (!active || !(in_column || in_row)) return;
    const Index of_column{corner.j, static_cast<int>(corner.i == 0 ? Side::left : Side::right)};
    const Index of_row{corner.i, static_cast<int>(corner.j == 0 ? Side::bottom : Side::top)};
    for (int n = in_column ? 0 : 1; n < (in_row ? 2 : 1); ++n) kernel(n == 0 ? of_column : of_row);
  }
};

template <class Kernel, class RimKernel>
struct RimFirst : Kernel {
  FusedRim<RimKernel> beforehand;
};

template <class Kernel, class RimKernel>
struct RimLast : Kernel {
  FusedRim<RimKernel> afterwards;
};

}  // namespace eddyline
