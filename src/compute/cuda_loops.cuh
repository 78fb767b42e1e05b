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
inline constexpr int register_file = 65536;

/// How many blocks must fit on a multiprocessor, which bounds a kernel's registers. Unbounded, its
/// general form, which few blocks run, would take so many that its plain form could not keep memory
/// busy. A kernel that needs more than 64 says so with a constant `registers`.
template <class Kernel>
constexpr int resident_blocks() {
  if constexpr (requires { Kernel::registers; }) {
    return register_file / (block_size * Kernel::registers);
  } else {
    return 4;
  }
}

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
  static constexpr int registers = register_file / (block_size * resident_blocks<Kernel>());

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

/// Each kernel is started while the one before it still runs, which hides the time that starting
/// takes. It must call this before it touches memory.
__device__ inline void wait_for_turn() {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  cudaGridDependencySynchronize();
  cudaTriggerProgrammaticLaunchCompletion();
#endif
}

__device__ inline int thread_in_block() {
  return static_cast<int>(threadIdx.y * blockDim.x + threadIdx.x);
}

/// The total of a block's tallies, in a fixed order. Only thread 0 gets it.
template <class Summand>
__device__ typename Summand::Total block_total(Summand part) {
  constexpr int warps = block_size / warp_size;
  __shared__ std::array<std::array<typename Summand::Value, Summand::size>, warps> of_warp;
  const int thread = thread_in_block();
  for (int distance = warp_size / 2; distance > 0; distance /= 2) {
    Summand neighbor;
    for (int entry = 0; entry < Summand::size; ++entry) {
      neighbor[entry] = __shfl_down_sync(~0U, part[entry], distance);
    }
    part.add(neighbor);
  }
  if (thread % warp_size == 0) of_warp[thread / warp_size] = part.entries;
  __syncthreads();
  typename Summand::Total total;
  if (thread == 0) {
    for (const auto& entries : of_warp) total.add(Summand{entries});
  }
  return total;
}

template <class Kernel>
__global__ void __launch_bounds__(block_size, resident_blocks<Kernel>())
    for_each_index(const Sweep sweep, const __grid_constant__ Kernel kernel) {
  wait_for_turn();
  sweep.visit(kernel);
}

/// Each block leaves its total in `partials`, and the block that ends last adds those up.
template <class Kernel>
__global__ void __launch_bounds__(block_size, resident_blocks<Kernel>())
    reduce_indices(const Sweep sweep, const __grid_constant__ Kernel kernel, double* partials,
                   unsigned* finished_blocks) {
  wait_for_turn();
  using Summand = decltype(kernel(Index{}));
  Summand part;
  sweep.visit([&](Index at) { part.add(kernel(at)); });
  typename Summand::Total total = block_total(part);

  const int thread = thread_in_block();
  bool last = false;
  if (thread == 0) {
    for (int entry = 0; entry < Summand::size; ++entry) {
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
    for (int entry = 0; entry < Summand::size; ++entry) {
      total[entry] =
          Summand::combine(entry, total[entry], __ldcg(&partials[entry * gridDim.x + block]));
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
  wait_for_turn();
  const int n = static_cast<int>(blockIdx.x);
  visit_with_block(boxes[n], [&](Index at) { kernel(at, n); });
}

template <class Kernel>
__global__ void __launch_bounds__(block_size)
    reduce_boxes(const Box* boxes, const __grid_constant__ Kernel kernel) {
  wait_for_turn();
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
  EDDY_KERNEL void for_each(Box box, const Task& task) const {
    for (int first = 0; first < Rows; first += Warps) {
      const Index at = place() + Index{0, first};
      if (box.contains(at)) task(at);
    }
    barrier();
  }

  template <class Task>
  EDDY_KERNEL void for_each(Box box, Box plain, const Task& task) const {
    if (plain.within(box) == box) {
      for_each(box, [&](Index at) { task(at, Plain{}); });
    } else {
      for_each(box, [&](Index at) { task(at, Marked{}); });
    }
  }

  /// Each thread keeps one record of the list in its registers, so there must be one for each.
  template <class Record>
  struct Held {
    Record record;

    template <class Task>
    EDDY_KERNEL void for_each(int begin, int end, const Task& task) const {
      if (rank() >= begin && rank() < end) task(rank(), record);
      barrier();
    }
  };

  template <class Record>
  EDDY_KERNEL Held<Record> hold(const Record* records) const {
    return {records[rank()]};
  }

 private:
  // Kernels are compiled for the host too, where these are never called.
  EDDY_KERNEL static Index place() {
#ifdef __CUDA_ARCH__
    return {static_cast<int>(threadIdx.x), static_cast<int>(threadIdx.y)};
#else
    return {};
#endif
  }

  EDDY_KERNEL static int rank() { return place().j * warp_size + place().i; }

  EDDY_KERNEL static void barrier() {
#ifdef __CUDA_ARCH__
    __syncthreads();
#endif
  }
};

template <class Kernel>
__global__ void __launch_bounds__(warp_size* Kernel::warps)
    run_tiles(int columns, const __grid_constant__ Kernel kernel) {
  wait_for_turn();
  extern __shared__ double shared_memory[];  // NOLINT(*-avoid-c-arrays): the only form CUDA has
  auto& scratch = *reinterpret_cast<typename Kernel::Scratch*>(shared_memory);
  const int tile = static_cast<int>(blockIdx.x);
  kernel(Team<Kernel::warps, Kernel::rows>{}, scratch, Index{tile % columns, tile / columns});
}

}  // namespace eddyline::gpu
