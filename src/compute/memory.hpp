// Move-only owners of a back end's memory. All start as zeros.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

#include "compute/field_view.hpp"

namespace eddyline {

class BlockCache;

/// A block of memory with the function that frees it.
using Allocation = std::unique_ptr<void, std::function<void(void*)>>;

struct PitchedAllocation {
  Allocation memory{nullptr, nullptr};
  std::size_t pitch_bytes = 0;
  std::size_t offset_bytes = 0;  ///< Of the first row.
};

/// A block of rows to copy.
struct RowCopy {
  void* to = nullptr;
  std::size_t to_pitch = 0;
  const void* from = nullptr;
  std::size_t from_pitch = 0;
  std::size_t row_bytes = 0;
  std::size_t rows = 0;
};

template <class Real>
std::vector<Real> rounded(const std::vector<double>& values) {
  return {values.begin(), values.end()};
}

/// A T for each index of a box, in one pitched allocation. The box may start anywhere, which is how
/// a field has ghost cells, or covers only part of a grid.
template <class T, class Backend>
class Field {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Field() = default;
  Field(Backend& backend, Box box) : backend_(&backend), box_(box) {
    if (box.empty()) return;
    // Columns that are multiples of `aligned` start cache lines, so ghost cells misalign nothing.
    constexpr int aligned = 128 / sizeof(T);
    const int lead = wrapped(box.begin.i, aligned);
    const Extent extent = box.extent();
    rows_ = backend.allocate_rows((std::size_t{1} * extent.nx + lead) * sizeof(T), extent.ny);
    void* const first_row = static_cast<std::byte*>(rows_.memory.get()) + rows_.offset_bytes;
    view_ = {static_cast<T*>(first_row) + lead,
             static_cast<std::ptrdiff_t>(rows_.pitch_bytes / sizeof(T)), box.begin};
  }

  [[nodiscard]] Box box() const { return box_; }
  [[nodiscard]] FieldView<T> view() { return view_; }
  [[nodiscard]] FieldView<const T> view() const { return view_; }

  /// Queues a copy from host rows that have no padding.
  void upload(const T* from) {
    if (box_.empty()) return;
    const std::size_t row_bytes = box_.extent().nx * sizeof(T);
    backend_->copy_rows({&view_(box_.begin), view_.pitch_bytes(), from, row_bytes, row_bytes,
                         static_cast<std::size_t>(box_.extent().ny)});
  }

  /// Queues a copy to host rows that have no padding. It is there once the back end has
  /// synchronized.
  void download(T* to) const {
    if (box_.empty()) return;
    const std::size_t row_bytes = box_.extent().nx * sizeof(T);
    backend_->copy_rows({to, row_bytes, &view_(box_.begin), view_.pitch_bytes(), row_bytes,
                         static_cast<std::size_t>(box_.extent().ny)});
  }

  /// Waits for the copies that are queued.
  void synchronize() const {
    if (backend_ != nullptr) backend_->synchronize();
  }

  /// Waits for the back end, and returns the rows one after another.
  [[nodiscard]] std::vector<T> to_host() const {
    std::vector<T> values(box_.extent().count());
    download(values.data());
    backend_->synchronize();
    return values;
  }

 private:
  Backend* backend_ = nullptr;
  Box box_;
  PitchedAllocation rows_;
  FieldView<T> view_;
};

/// A list of T in the back end's memory.
template <class T, class Backend>
class Array {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Array() = default;
  Array(Backend& backend, std::size_t size) : size_(size) {
    if (size > 0) memory_ = backend.allocate(size * sizeof(T));
  }
  Array(Backend& backend, const std::vector<T>& values) : Array(backend, values.size()) {
    if (size_ == 0) return;
    const std::size_t bytes = size_ * sizeof(T);
    backend.copy_rows({memory_.get(), bytes, values.data(), bytes, bytes, 1});
    backend.synchronize();
  }

  [[nodiscard]] int size() const { return static_cast<int>(size_); }
  [[nodiscard]] T* data() { return static_cast<T*>(memory_.get()); }
  [[nodiscard]] const T* data() const { return static_cast<const T*>(memory_.get()); }

 private:
  std::size_t size_ = 0;
  Allocation memory_{nullptr, nullptr};
};

/// A list of T in pinned host memory, which kernels can read and write too. It carries small
/// records between the two with no copy, and takes downloads at the full speed of the bus. The host
/// may touch it only while no queued work does.
template <class T, class Backend>
class Pinned {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Pinned() = default;
  Pinned(Backend& backend, std::size_t size) : size_(size) {
    if (size > 0) memory_ = backend.allocate_pinned(size * sizeof(T));
  }

  [[nodiscard]] T* data() const { return static_cast<T*>(memory_.get()); }
  [[nodiscard]] std::span<T> span() const { return {data(), size_}; }
  T& operator[](std::size_t index) const { return data()[index]; }
  T* operator->() const { return data(); }

 private:
  std::size_t size_ = 0;
  Allocation memory_{nullptr, nullptr};
};

}  // namespace eddyline
