// The loops that GPU threads run around a kernel.
#pragma once

#include <cuda_runtime.h>

#include <array>
#include <cstddef>

#include "compute/patch_mask.hpp"
#include "compute/tally.hpp"

namespace eddyline::gpu {

inline constexpr int warp_size = 32;
inline constexpr int block_size = 256;

/// How blocks cover a box: each takes `rows` rows of `width` columns, `height` rows at a time.
struct Sweep {
  static constexpr int width = 64;
  static constexpr int height = block_size / width;

  Box box;
  int columns = 1;  ///< Blocks side by side.
  int rows = height;

  static dim3 threads() { return {width, height}; }
  [[nodiscard]] dim3 blocks() const {
    return static_cast<unsigned>(columns) * greater(1, divide_up(box.extent().ny, rows));
  }

  template <class Task>
  __device__ void visit(const Task& task) const {
    const int block = static_cast<int>(blockIdx.x);
    const int i = box.begin.i + block % columns * width + static_cast<int>(threadIdx.x);
    const int first = box.begin.j + block / columns * rows;
    const int end = lesser(first + rows, box.end.j);
    if (i >= box.end.i) return;
#pragma unroll 1
    for (int j = first + static_cast<int>(threadIdx.y); j < end; j += height) task(Index{i, j});
  }
};

/// Picks a kernel's form by the mask. A warp lies within one patch, so it does not diverge.
template <class Kernel>
struct Masked {
  PatchMask mask;
  Kernel kernel;

  EDDY_KERNEL auto operator()(Index at) const {
    return mask.marked(at) ? kernel(at, Marked{}) : kernel(at, Plain{});
  }

  template <class Total>
  EDDY_KERNEL void finish(const Total& total) const {
    kernel.finish(total);
  }
};

__device__ inline int thread_in_block() {
  return static_cast<int>(threadIdx.y * blockDim.x + threadIdx.x);
}

/// The total of a block's tallies, in a fixed order. Only thread 0 gets it.
template <class Part>
__device__ typename Part::Total block_total(Part part) {
  constexpr int warps = block_size / warp_size;
  __shared__ std::array<std::array<typename Part::Value, Part::size>, warps> of_warp;
  const int thread = thread_in_block();
  for (int distance = warp_size / 2; distance > 0; distance /= 2) {
    Part neighbor;
    for (int entry = 0; entry < Part::size; ++entry) {
      neighbor[entry] = __shfl_down_sync(~0U, part[entry], distance);
    }
    part.add(neighbor);
  }
  if (thread % warp_size == 0) of_warp[thread / warp_size] = part.entries;
  __syncthreads();
  typename Part::Total total;
  if (thread == 0) {
    for (const auto& entries : of_warp) total.add(Part{entries});
  }
  return total;
}

template <class Kernel>
__global__ void __launch_bounds__(block_size)
    for_each_index(const Sweep sweep, const __grid_constant__ Kernel kernel) {
  sweep.visit(kernel);
}

/// Each block leaves its total in `partials`, and the block that ends last adds those up.
template <class Kernel>
__global__ void __launch_bounds__(block_size)
    reduce_indices(const Sweep sweep, const __grid_constant__ Kernel kernel, double* partials,
                   unsigned* finished_blocks) {
  using Part = decltype(kernel(Index{}));
  Part part;
  sweep.visit([&](Index at) { part.add(kernel(at)); });
  typename Part::Total total = block_total(part);

  const int thread = thread_in_block();
  bool last = false;
  if (thread == 0) {
    for (int entry = 0; entry < Part::size; ++entry) {
      partials[entry * gridDim.x + blockIdx.x] = total[entry];
    }
    __threadfence();
    last = atomicInc(finished_blocks, gridDim.x - 1) == gridDim.x - 1;  // and wraps to 0
    __threadfence();
  }
  if (__syncthreads_or(static_cast<int>(last)) == 0) return;

  total = {};
#pragma unroll 4
  for (unsigned block = thread; block < gridDim.x; block += block_size) {
    for (int entry = 0; entry < Part::size; ++entry) {
      total[entry] =
          Part::combine(entry, total[entry], __ldcg(&partials[entry * gridDim.x + block]));
    }
  }
  total = block_total(total);
  if (thread == 0) kernel.finish(total);
}

template <class Task>
__device__ void visit_with_block(Box box, const Task& task) {
  const Extent extent = box.extent();
  for (int n = thread_in_block(); n < extent.count(); n += block_size) {
    task(box.begin + Index{n % extent.nx, n / extent.nx});
  }
}

template <class Kernel>
__global__ void __launch_bounds__(block_size)
    for_each_in_boxes(const Box* boxes, const __grid_constant__ Kernel kernel) {
  const int n = static_cast<int>(blockIdx.x);
  visit_with_block(boxes[n], [&](Index at) { kernel(at, n); });
}

template <class Kernel>
__global__ void __launch_bounds__(block_size)
    reduce_boxes(const Box* boxes, const __grid_constant__ Kernel kernel) {
  const int n = static_cast<int>(blockIdx.x);
  decltype(kernel(Index{}, n)) part;
  visit_with_block(boxes[n], [&](Index at) { part.add(kernel(at, n)); });
  const auto total = block_total(part);
  if (thread_in_block() == 0) kernel.finish(total, n);
}

/// The threads that share a tile: a block. Each phase ends with a barrier. A phase's box lies
/// within `warp_size` columns and `Rows` rows from {0, 0}, so each thread's share of it unrolls.
template <int Warps, int Rows>
struct Team {
  template <class Task>
  EDDY_KERNEL void for_each([[maybe_unused]] Box box, [[maybe_unused]] const Task& task) const {
#ifdef __CUDA_ARCH__
#pragma unroll
    for (int first = 0; first < Rows; first += Warps) {
      const Index at{static_cast<int>(threadIdx.x), first + static_cast<int>(threadIdx.y)};
      if (box.contains(at)) task(at);
    }
    __syncthreads();
#endif
  }

  template <class Task>
  EDDY_KERNEL void for_each(Box box, Box plain, const Task& task) const {
    if (plain.within(box) == box) {
      for_each(box, [&](Index at) { task(at, Plain{}); });
    } else {
      for_each(box, [&](Index at) { task(at, Marked{}); });
    }
  }

  template <class Task>
  EDDY_KERNEL void for_each([[maybe_unused]] int count, [[maybe_unused]] const Task& task) const {
#ifdef __CUDA_ARCH__
    for (int n = thread_in_block(); n < count; n += warp_size * Warps) task(n);
    __syncthreads();
#endif
  }
};

template <class Kernel>
__global__ void __launch_bounds__(warp_size* Kernel::warps)
    run_tiles(int columns, const __grid_constant__ Kernel kernel) {
  extern __shared__ double shared_memory[];  // NOLINT(*-avoid-c-arrays): the only form CUDA has
  auto& scratch = *reinterpret_cast<typename Kernel::Scratch*>(shared_memory);
  const int tile = static_cast<int>(blockIdx.x);
  kernel(Team<Kernel::warps, Kernel::rows>{}, scratch, Index{tile % columns, tile / columns});
}

}  // namespace eddyline::gpu
