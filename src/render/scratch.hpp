// Memory that a picture reuses when it is aimed anew. Allocating makes a GPU wait, so it only
// grows.
#pragma once

#include <cstddef>
#include <span>

#include "compute/memory.hpp"

namespace eddyline {

template <class T, class Backend>
class Scratch {
 public:
  /// Makes it a field over a box. It holds what was last written anywhere in it, or zeros.
  FieldView<T> over(Backend& backend, Box box) {
    constexpr int aligned = 32;
    const std::ptrdiff_t pitch = divide_up(box.extent().nx, aligned) * aligned;
    reserve(backend, pitch * box.extent().ny);
    return {array_.data(), pitch, box.begin};
  }

  /// Makes it a copy of a list, which may then go: a GPU's driver takes its own copy at once.
  const T* hold(Backend& backend, std::span<const T> values) {
    reserve(backend, values.size());
    const std::size_t bytes = values.size_bytes();
    if (bytes > 0) backend.copy_rows({array_.data(), bytes, values.data(), bytes, bytes, 1});
    return array_.data();
  }

 private:
  void reserve(Backend& backend, std::size_t size) {
    if (size <= static_cast<std::size_t>(array_.size())) return;
    // What has grown once is likely to grow again.
    array_ = {backend, array_.size() == 0 ? size : size + size / 2};
  }

  Array<T, Backend> array_;
};

}  // namespace eddyline
