// The loops that GPU threads run around a kernel.
#pragma once

#include <cuda_runtime.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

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
  [[nodiscard]] int blocks() const {
    return columns * greater(1, divide_up(box.extent().ny, rows));
  }

  template <class Task>
  __device__ void visit(int block, const Task& task) const {
    const int i = box.begin.i + block % columns * width + static_cast<int>(threadIdx.x);
    const int first = box.begin.j + block / columns * rows;
    const int end = lesser(first + rows, box.end.j);
    if (i >= box.end.i) return;
#pragma unroll 1
    for (int j = first + static_cast<int>(threadIdx.y); j < end; j += height) task(Index{i, j});
  }
};

/// A masked kernel may do more before or after its own work, whatever its form. Only a GPU does so.
template <class Kernel>
concept HasBeforehand = requires(Kernel kernel) { kernel.beforehand(Index{}); };
template <class Kernel>
concept HasAfterwards = requires(Kernel kernel) { kernel.afterwards(Index{}); };

/// Picks a kernel's form by the mask. A warp lies within one patch, so it does not diverge.
template <class Kernel>
struct Masked {
  static constexpr int registers = register_file / (block_size * resident_blocks<Kernel>());

  PatchMask mask;
  Kernel kernel;

  EDDY_KERNEL auto operator()(Index at) const {
    const auto in_form = [&](auto form) EDDY_INLINE { return kernel(at, form); };
    const std::uint8_t mark = mask.mark(at);
    if constexpr (HasBeforehand<Kernel>) kernel.beforehand(at);
    if constexpr (HasAfterwards<Kernel>) {
      with_form<Kernel>(mark, in_form);
      kernel.afterwards(at);
    } else {
      return with_form<Kernel>(mark, in_form);
    }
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

inline constexpr int warps_in_block = block_size / warp_size;

/// Only lane 0 gets it.
template <class Summand, class Value>
__device__ Value warp_total(int entry, Value part) {
  for (int distance = warp_size / 2; distance > 0; distance /= 2)
    part = Summand::combine(entry, part, __shfl_down_sync(~0U, part, distance));
  return part;
}

/// The total of a block's tallies, in a fixed order. The first threads get one entry each.
template <class Summand>
__device__ double block_total(Summand part) {
  __shared__ std::array<std::array<typename Summand::Value, Summand::size>, warps_in_block> of_warp;
  const int thread = thread_in_block();
  for (int entry = 0; entry < Summand::size; ++entry)
    part[entry] = warp_total<Summand>(entry, part[entry]);
  if (thread % warp_size == 0) of_warp[thread / warp_size] = part.entries;
  __syncthreads();
  double total = 0;
  if (thread < Summand::size) {
    for (const auto& entries : of_warp)
      total = Summand::template combine<double>(thread, total, entries[thread]);
  }
  return total;
}

/// Brings the entries that some threads hold together, for all.
template <class Total>
__device__ Total gathered(bool holds, int entry, double value) {
  __shared__ std::array<double, Total::size> entries;
  if (holds) entries[entry] = value;
  __syncthreads();
  return {entries};
}

template <class Kernel>
struct Visiting {
  static constexpr int resident = resident_blocks<Kernel>();

  int blocks;
  Sweep sweep;
  Kernel kernel;

  __device__ void run(int block) const { sweep.visit(block, kernel); }
};

/// Each block leaves its total in `partials`, and the block that ends last adds those up.
template <class Kernel>
struct Reducing {
  static constexpr int resident = resident_blocks<Kernel>();

  int blocks;
  Sweep sweep;
  Kernel kernel;
  double* partials;
  unsigned* finished_blocks;

  __device__ void run(int block) const {
    using Summand = decltype(kernel(Index{}));
    Summand part;
    sweep.visit(block, [&](Index at) { part.add(kernel(at)); });
    const double own = block_total(part);

    const int thread = thread_in_block();
    bool last = false;
    if (thread < warp_size) {
      if (thread < Summand::size) partials[thread * blocks + block] = own;
      __threadfence();
      __syncwarp();
      const unsigned others = blocks - 1;
      if (thread == 0) last = atomicInc(finished_blocks, others) == others;  // and wraps to 0
      if (last) __threadfence();
    }
    if (__syncthreads_or(static_cast<int>(last)) == 0) return;

    static_assert(Summand::size <= warps_in_block, "each entry has a warp");
    const int entry = lesser(thread / warp_size, Summand::size - 1);
    double total = 0;
    constexpr int batch = 10;  // loads that are in flight together
    for (int first = thread % warp_size; first < blocks; first += batch * warp_size) {
      std::array<double, batch> parts;
      for (int n = 0; n < batch; ++n) {
        const int other = first + n * warp_size;
        parts[n] = other < blocks ? __ldcg(&partials[entry * blocks + other]) : 0;
      }
      for (const double one : parts) total = Summand::combine(entry, total, one);
    }
    const auto all = gathered<typename Summand::Total>(thread == entry * warp_size, entry,
                                                       warp_total<Summand>(entry, total));
    if (thread == 0) kernel.finish(all);
  }
};

template <class Task>
__device__ void visit_with_block(Box box, const Task& task) {
  const Extent extent = box.extent();
  for (int n = thread_in_block(); n < extent.count(); n += block_size) {
    task(box.begin + Index{n % extent.nx, n / extent.nx});
  }
}

template <class Kernel>
struct VisitingBoxes {
  static constexpr int resident = 1;

  int blocks;
  const Box* boxes;
  Kernel kernel;

  __device__ void run(int n) const {
    visit_with_block(boxes[n], [&](Index at) { kernel(at, n); });
  }
};

template <class Kernel>
struct ReducingBoxes {
  static constexpr int resident = 1;

  int blocks;
  const Box* boxes;
  Kernel kernel;

  __device__ void run(int n) const {
    using Summand = decltype(kernel(Index{}, n));
    Summand part;
    visit_with_block(boxes[n], [&](Index at) { part.add(kernel(at, n)); });
    const int thread = thread_in_block();
    const auto total =
        gathered<typename Summand::Total>(thread < Summand::size, thread, block_total(part));
    if (thread == 0) kernel.finish(total, n);
  }
};

/// The blocks of one job, and then those of another.
template <class First, class Second>
struct Both {
  static constexpr int resident = greater(First::resident, Second::resident);

  int blocks;
  First first;
  Second second;

  __device__ void run(int block) const {
    block < first.blocks ? first.run(block) : second.run(block - first.blocks);
  }
};

template <class First, class... Rest>
auto joined(const First& first, const Rest&... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return first;
  } else {
    const auto second = joined(rest...);
    return Both<First, std::remove_const_t<decltype(second)>>{first.blocks + second.blocks, first,
                                                              second};
  }
}

template <class Job>
__global__ void __launch_bounds__(block_size, Job::resident)
    run_job(const __grid_constant__ Job job) {
  wait_for_turn();
  job.run(static_cast<int>(blockIdx.x));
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
