// Lets a kernel have a fast form for most of a grid and a general form for the rest.
#pragma once

#include <cstdint>

#include "compute/field_view.hpp"

namespace eddyline {

/// A masked launch passes one of these tags to its kernel, which so has two compiled forms.
struct Plain {};
struct Marked {};

/// One flag for each patch of indices. Patch {0, 0} starts at index {0, 0}.
struct PatchMask {
  static constexpr int width = 32;  // a warp, or a few SIMD vectors
  static constexpr int height = 8;

  FieldView<const std::uint8_t> flags;

  [[nodiscard]] EDDY_KERNEL bool marked(Index at) const {
    return flags(at.i / width, at.j / height) != 0;
  }

  /// The patches that cover a box of indices, none of them negative.
  EDDY_KERNEL static Box patches_over(Box box) {
    return {{box.begin.i / width, box.begin.j / height},
            {divide_up(box.end.i, width), divide_up(box.end.j, height)}};
  }

  EDDY_KERNEL static Box indices_in(Box patches) {
    return {{patches.begin.i * width, patches.begin.j * height},
            {patches.end.i * width, patches.end.j * height}};
  }
};

}  // namespace eddyline
