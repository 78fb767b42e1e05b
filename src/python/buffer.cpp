#include "python/buffer.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

#include <cstdint>
#include <utility>

namespace eddyline {
namespace {

using HostArray = nb::ndarray<nb::ro, nb::c_contig, nb::device::cpu>;

template <class Framework>
nb::ndarray<Framework> view_of(const Buffer& buffer) {
  std::vector<std::int64_t> strides(buffer.shape.size(), 1);
  for (auto axis = std::ssize(strides) - 2; axis >= 0; --axis) {
    const bool is_row = axis + 2 == std::ssize(strides);
    strides[axis] = strides[axis + 1] * (is_row ? buffer.pitch : buffer.shape[axis + 1]);
  }
  return {buffer.data,
          buffer.shape.size(),
          buffer.shape.data(),
          keeping(buffer.owner),
          strides.data(),
          buffer.value_bytes == sizeof(float) ? nb::dtype<float>() : nb::dtype<double>(),
          buffer.gpu ? nb::device::cuda::value : nb::device::cpu::value,
          buffer.gpu.value_or(0)};
}

void write(const Buffer& buffer, const HostArray& values) {
  std::size_t count = 1;
  for (const std::size_t size : buffer.shape) count *= size;
  if (values.size() != count || values.itemsize() != buffer.value_bytes)
    throw nb::value_error("the values do not fit the array");
  if (count == 0) return;
  const std::size_t row_bytes = buffer.shape.back() * buffer.value_bytes;
  wait_for_all_streams(buffer.gpu);
  copy_rows_now(buffer.gpu, {buffer.data, buffer.pitch * buffer.value_bytes, values.data(),
                             row_bytes, row_bytes, count / buffer.shape.back()});
}

Buffer upload(const HostArray& values, int gpu) {
  if (values.ndim() == 0 ||
      (values.dtype() != nb::dtype<float>() && values.dtype() != nb::dtype<double>()))
    throw nb::type_error("only arrays of float32 and float64 can go to a GPU");
  const std::shared_ptr<void> memory = allocate_on(gpu, values.nbytes());
  Buffer buffer{memory, memory.get(), {}, values.itemsize(), values.shape(values.ndim() - 1), gpu};
  for (std::size_t axis = 0; axis < values.ndim(); ++axis)
    buffer.shape.push_back(values.shape(axis));
  const std::size_t bytes = values.nbytes();
  if (bytes > 0) copy_rows_now(gpu, {buffer.data, bytes, values.data(), bytes, bytes, 1});
  return buffer;
}

/// It takes all from the first value to the last, so any strides will do.
nb::ndarray<nb::numpy> download(const nb::ndarray<nb::ro, nb::device::cuda>& values) {
  std::vector<std::size_t> shape;
  std::int64_t lowest = 0;
  std::int64_t highest = 0;
  for (std::size_t axis = 0; axis < values.ndim(); ++axis) {
    shape.push_back(values.shape(axis));
    const std::int64_t reach = values.stride(axis) * (static_cast<std::int64_t>(shape.back()) - 1);
    (reach < 0 ? lowest : highest) += reach;
  }
  const auto size = static_cast<std::int64_t>(values.itemsize());
  const auto bytes = static_cast<std::size_t>((highest - lowest + 1) * size);
  const std::shared_ptr<void> memory = allocate_on(std::nullopt, bytes);
  const std::byte* const first = static_cast<const std::byte*>(values.data()) + lowest * size;
  if (values.size() > 0)
    copy_rows_now(values.device_id(), {memory.get(), bytes, first, bytes, bytes, 1});
  return {static_cast<std::byte*>(memory.get()) - lowest * size,
          shape.size(),
          shape.data(),
          keeping(memory),
          values.stride_ptr(),
          values.dtype()};
}

}  // namespace

nb::capsule keeping(std::shared_ptr<const void> owner) {
  using Owner = std::shared_ptr<const void>;
  return {new Owner(std::move(owner)),
          [](void* kept) noexcept { delete static_cast<Owner*>(kept); }};
}

void define_buffers(nb::module_& module) {
  nb::class_<Buffer>(module, "Buffer")
      .def_ro("shape", &Buffer::shape)
      .def_ro("itemsize", &Buffer::value_bytes)
      .def_ro("gpu", &Buffer::gpu)
      .def("on_host",
           [](const Buffer& buffer) {
             if (buffer.gpu) throw nb::value_error("the array is on a GPU");
             return view_of<nb::numpy>(buffer);
           })
      .def("shared", view_of<nb::array_api>)
      .def("padded",
           [](Buffer buffer) {
             buffer.shape.back() = buffer.pitch;
             return buffer;
           })
      .def("write", write);
  module.def("upload", upload);
  module.def("download", download);
  module.def(
      "wait_for_gpu", [](int gpu) { wait_for_all_streams(gpu); },
      nb::call_guard<nb::gil_scoped_release>());
}

}  // namespace eddyline
