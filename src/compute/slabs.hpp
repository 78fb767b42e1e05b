// Cuts small buffers from large ones. A GPU's driver serves one thread at a time, so the threads
// of a sweep would otherwise queue for each of the hundreds of buffers that a flow has.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <utility>

#include "compute/memory.hpp"

namespace eddyline {

/// No part of a slab is given out twice, so buffers start as zeros if slabs do. A slab is freed
/// with the last of its buffers.
class Slabs {
 public:
  static constexpr std::size_t alignment = 512;  // as that of a pitched row

  Slabs(std::size_t slab_bytes, std::function<Allocation(std::size_t bytes)> allocate)
      : slab_bytes_(slab_bytes), allocate_(std::move(allocate)) {}

  static constexpr std::size_t aligned(std::size_t bytes) {
    return (bytes + alignment - 1) / alignment * alignment;
  }

  Allocation cut(std::size_t bytes) {
    // At most a quarter of a slab is then left over.
    if (bytes > slab_bytes_ / 4) return allocate_(bytes);
    if (!slab_ || used_ + bytes > slab_bytes_) {
      slab_ = allocate_(slab_bytes_);
      used_ = 0;
    }
    const std::size_t start = std::exchange(used_, used_ + aligned(bytes));
    return {static_cast<std::byte*>(slab_.get()) + start,
            [slab = slab_](void*) mutable { slab.reset(); }};
  }

 private:
  std::size_t slab_bytes_;
  std::function<Allocation(std::size_t)> allocate_;
  std::shared_ptr<void> slab_;
  std::size_t used_ = 0;
};

}  // namespace eddyline
