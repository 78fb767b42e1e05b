// What a kernel sees of a field.
#pragma once

#include <cstddef>
#include <type_traits>

#include "compute/box.hpp"

namespace eddyline {

/// Indexes rows of T that lie `pitch` elements apart. It owns nothing and checks nothing.
template <class T>
class FieldView {
 public:
  FieldView() = default;
  /// `first` points to the element with index `begin`.
  EDDY_KERNEL FieldView(T* first, std::ptrdiff_t pitch, Index begin = {})
      : first_(first), pitch_(pitch), offset_(-(begin.j * pitch + begin.i)) {}

  /// A view that writes can stand in for one that reads.
  template <class Writable>
    requires std::is_same_v<const Writable, T>
  EDDY_KERNEL FieldView(FieldView<Writable> view)
      : first_(view.first_), pitch_(view.pitch_), offset_(view.offset_) {}

  EDDY_KERNEL T& operator()(int i, int j) const { return first_[offset_ + j * pitch_ + i]; }
  EDDY_KERNEL T& operator()(Index at) const { return (*this)(at.i, at.j); }

  /// A view in which every row is this one's row 0.
  [[nodiscard]] FieldView repeating_row() const { return {&(*this)(0, 0), 0}; }

  [[nodiscard]] std::size_t pitch_bytes() const { return pitch_ * sizeof(T); }

 private:
  template <class>
  friend class FieldView;

  T* first_ = nullptr;
  std::ptrdiff_t pitch_ = 0;
  std::ptrdiff_t offset_ = 0;
};

}  // namespace eddyline
