// What a kernel sees of a field.
#pragma once

#include <cstddef>
#include <type_traits>

#include "compute/box.hpp"

namespace eddyline {

/// Indexes pitched rows of T. It owns nothing and checks nothing.
template <class T>
class FieldView {
 public:
  FieldView() = default;
  /// `first` points to the element with index `begin`, and rows lie `pitch` elements apart.
  EDDY_KERNEL FieldView(T* first, std::ptrdiff_t pitch, Index begin = {})
      : origin_(first - (begin.j * pitch + begin.i)),
        pitch_bytes_(static_cast<int>(pitch * sizeof(T))) {}

  /// A view that writes can stand in for one that reads.
  template <class Writable>
    requires std::is_same_v<const Writable, T>
  EDDY_KERNEL FieldView(FieldView<Writable> view)
      : origin_(view.origin_), pitch_bytes_(view.pitch_bytes_) {}

  EDDY_KERNEL T& operator()(int i, int j) const {
    using Byte = std::conditional_t<std::is_const_v<T>, const char, char>;
    return *reinterpret_cast<T*>(reinterpret_cast<Byte*>(origin_ + i) + offset_of_row(j));
  }
  EDDY_KERNEL T& operator()(Index at) const { return (*this)(at.i, at.j); }

  /// Starts to bring a value into a GPU's shared cache, with the 32 bytes around it.
  EDDY_KERNEL void prefetch([[maybe_unused]] Index at) const {
#ifdef __CUDA_ARCH__
    asm volatile("prefetch.global.L2 [%0];" : : "l"(&(*this)(at)));
#endif
  }

  /// A view in which every row is this one's row 0.
  [[nodiscard]] FieldView repeating_row() const { return {origin_, 0}; }

  [[nodiscard]] std::size_t pitch_bytes() const { return pitch_bytes_; }

 private:
  template <class>
  friend class FieldView;

  /// It has 64 bits, but its factors have 32, so a GPU finds a row in one instruction. Left to
  /// itself, the compiler would derive one row from another in three.
  [[nodiscard]] EDDY_KERNEL std::ptrdiff_t offset_of_row(int j) const {
#ifdef __CUDA_ARCH__
    std::ptrdiff_t offset;
    asm("mul.wide.s32 %0, %1, %2;" : "=l"(offset) : "r"(j), "r"(pitch_bytes_));
    return offset;
#else
    return std::ptrdiff_t{j} * pitch_bytes_;
#endif
  }

  T* origin_ = nullptr;  // where index {0, 0} is, or would be
  int pitch_bytes_ = 0;
};

}  // namespace eddyline
