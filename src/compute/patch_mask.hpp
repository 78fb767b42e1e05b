// Lets a kernel have a fast form for most of a grid and a general form for the rest.
#pragma once

#include <cstdint>

#include "compute/field_view.hpp"

namespace eddyline {

/// A masked launch passes one of these tags to its kernel, which so has a compiled form for each.
struct Plain {};
struct Graded {};  ///< Only for a kernel that says `has_graded_form`. Any other takes it as Marked.
struct Marked {};

/// One flag for each patch of indices. Patch {0, 0} starts at index {0, 0}.
struct PatchMask {
  static constexpr int width = 32;  // a warp, or a few SIMD vectors
  static constexpr int height = 8;

  /// The flags of the Plain and the Graded form. All others mean Marked.
  static constexpr std::uint8_t plain = 0;
  static constexpr std::uint8_t graded = 255;

  FieldView<const std::uint8_t> flags;

  /// Of an index that is not negative, which makes the divisions shifts.
  [[nodiscard]] EDDY_KERNEL std::uint8_t mark(Index at) const {
    return flags(static_cast<int>(static_cast<unsigned>(at.i) / width),
                 static_cast<int>(static_cast<unsigned>(at.j) / height));
  }
  [[nodiscard]] EDDY_KERNEL bool marked(Index at) const { return mark(at) != plain; }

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

/// A masked kernel that has this as its constant `strip` is given that many Plain rows at a time on
/// a large grid on a GPU. A reduction must then store nothing; any other has evaluate(index, form),
/// which only reads, and store(index, form, value), in place of a call operator. It may also have
/// prefetch(index), which is called some microseconds before its turn comes to that index.
template <class Real>
inline constexpr int strip_rows = 16 / sizeof(Real);

/// A masked kernel's work at one index.
template <class Kernel, class Form>
EDDY_KERNEL inline void work_at(const Kernel& kernel, Index at, Form form) {
  if constexpr (requires { kernel.evaluate(at, form); }) {
    kernel.store(at, form, kernel.evaluate(at, form));
  } else {
    kernel(at, form);
  }
}

template <class Kernel>
concept HasGradedForm = Kernel::has_graded_form;

template <class Kernel, class Task>
EDDY_KERNEL inline auto with_form(std::uint8_t mark, const Task& task) {
  if (mark == PatchMask::plain) return task(Plain{});
  if constexpr (HasGradedForm<Kernel>) {
    if (mark == PatchMask::graded) return task(Graded{});
  }
  return task(Marked{});
}

}  // namespace eddyline
