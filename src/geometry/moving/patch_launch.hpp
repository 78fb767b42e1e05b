// Kernels over some patches of the grid.
#pragma once

#include <cstdint>

#include "compute/jobs.hpp"
#include "geometry/cut/cut_fields.hpp"

namespace eddyline {

/// Runs a kernel of one index over those of a list of boxes that lie within a limit.
template <class Kernel>
struct Within {
  static constexpr int parts = parts_of<Kernel>();

  Box limit;
  Kernel kernel;

  EDDY_KERNEL void operator()(Index at, int /*box*/,
                              [[maybe_unused]] Parts some = {0, parts}) const {
    if (!limit.contains(at)) return;
    if constexpr (parts > 1) {
      kernel(at, some);
    } else {
      kernel(at);
    }
  }
};

/// Runs a kernel in the patches that are marked, but not swept.
template <class Kernel>
struct WhereStill {
  static constexpr bool has_graded_form = true;

  FieldView<const std::uint8_t> marks;
  Kernel kernel;

  EDDY_KERNEL void operator()(Index /*at*/, Plain /*form*/) const {}
  EDDY_KERNEL void operator()(Index /*at*/, Graded /*form*/) const {}
  EDDY_KERNEL void operator()(Index at, Marked /*form*/) const {
    if (marks(at.i / PatchMask::width, at.j / PatchMask::height) != swept_mark) kernel(at);
  }
};

/// Two kernels in one launch.
template <class First, class Second>
struct OneAfterOther {
  First first;
  Second second;

  EDDY_KERNEL void operator()(Index at) const {
    first(at);
    second(at);
  }
};

}  // namespace eddyline
