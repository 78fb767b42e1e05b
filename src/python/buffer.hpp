// Arrays that Python shares, on the host or on a GPU.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "compute/exchange.hpp"

namespace eddyline {

namespace nb = nanobind;

/// Floats or doubles, in rows that may have padding.
struct Buffer {
  std::shared_ptr<const void> owner;
  void* data = nullptr;
  std::vector<std::size_t> shape;
  std::size_t value_bytes = 0;
  std::size_t pitch = 0;  ///< In values.
  Gpu gpu;
};

/// An object that keeps something alive.
nb::capsule keeping(std::shared_ptr<const void> owner);

/// A new NumPy array, which fill(values) fills.
template <class Fill>
nb::ndarray<nb::numpy, double> new_table(std::initializer_list<std::size_t> shape,
                                         const Fill& fill) {
  std::size_t count = 1;
  for (const std::size_t size : shape) count *= size;
  const auto values = std::make_shared<std::vector<double>>(count);
  fill(std::span(*values));
  return {values->data(), shape, keeping(values)};
}

void define_buffers(nb::module_& module);

}  // namespace eddyline
