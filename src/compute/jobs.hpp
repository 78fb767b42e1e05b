// Launches as values, so that several can be made at once. See Cpu::at_once.
#pragma once

#include "compute/memory.hpp"
#include "compute/patch_mask.hpp"

namespace eddyline {

/// for_each(box, kernel)
template <class Kernel>
struct Visit {
  Box box;
  Kernel kernel;
};

/// for_each(box, mask, kernel)
template <class Kernel>
struct MaskedVisit {
  Box box;
  PatchMask mask;
  Kernel kernel;
};

/// reduce(box, mask, kernel)
template <class Kernel>
struct Reduction {
  Box box;
  PatchMask mask;
  Kernel kernel;
};

/// reduce(boxes, kernel)
template <class Backend, class Kernel>
struct Reductions {
  const Array<Box, Backend>* boxes;
  Kernel kernel;
};

/// Where a GPU has few boxes to visit, a launch takes as long as the longest chain of work at one
/// index. A kernel may so have a count of `parts`, which do not depend on each other, and be called
/// as kernel(index, n, parts) for some of them.
struct Parts {
  int begin;
  int end;

  [[nodiscard]] EDDY_KERNEL bool has(int part) const { return part >= begin && part < end; }
};

template <class Kernel>
constexpr int parts_of() {
  if constexpr (requires { Kernel::parts; }) {
    return Kernel::parts;
  } else {
    return 1;
  }
}

/// Of the jobs of one in_lockstep().
inline constexpr int most_in_lockstep = 4;

/// The size of a launch of for_each_team.
struct Teams {
  int count;
  int threads;  ///< That each could keep busy.
  int indices;  ///< That each works on.
  int scratch;  ///< Values of Kernel::Scratch for each.
};

}  // namespace eddyline
