// Teams on a GPU: blocks of threads that work in phases on their shared memory.
#pragma once

#include "compute/cuda/cuda_loops.cuh"

namespace eddyline::gpu {

/// Kernels are compiled for the host too, where this is never called.
EDDY_KERNEL inline void end_phase() {
#ifdef __CUDA_ARCH__
  __syncthreads();
#endif
}

template <class T>
__device__ T* shared_memory() {
  extern __shared__ double2 shared_values[];  // NOLINT(*-avoid-c-arrays): the only form CUDA has
  return reinterpret_cast<T*>(shared_values);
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
    end_phase();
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
      end_phase();
    }
  };

  template <class Record>
  EDDY_KERNEL Held<Record> hold(const Record* records) const {
    return {records[rank()]};
  }

 private:
  EDDY_KERNEL static Index place() {
#ifdef __CUDA_ARCH__
    return {static_cast<int>(threadIdx.x), static_cast<int>(threadIdx.y)};
#else
    return {};
#endif
  }

  EDDY_KERNEL static int rank() { return place().j * warp_size + place().i; }
};

template <class Kernel>
struct Tiling {
  static constexpr int most_threads = warp_size * Kernel::warps;
  static constexpr int resident = 0;

  int blocks;
  int columns;
  FieldView<const std::uint8_t> marks;
  Kernel kernel;

  __device__ void run(int block) const {
    const Index tile{block % columns, block / columns};
    const bool is_marked = marks(tile) != 0;
    wait_for_turn();
    auto& scratch = *shared_memory<typename Kernel::Scratch>();
    const Team<Kernel::warps, Kernel::rows> team;
    is_marked ? kernel(team, scratch, tile, Marked{}) : kernel(team, scratch, tile, Plain{});
  }
};

template <class Kernel>
struct OneTeam {
  static constexpr int most_threads = warp_size * Kernel::warps;
  static constexpr int resident = 0;

  int blocks;
  Kernel kernel;

  __device__ void run(int /*block*/) const {
    wait_for_turn();
    kernel(Team<Kernel::warps, Kernel::rows>{}, *shared_memory<typename Kernel::Scratch>());
  }
};

/// A team whose phases may have any size, up to some million indices.
struct LooseTeam {
  static constexpr int most_threads = 512;

  int rank;
  int threads;

  template <int Together = 1, class Task>
  EDDY_KERNEL void for_each(int count, const Task& task) const {
    int n = rank;
    if constexpr (Together > 1) {
      for (; n + (Together - 1) * threads < count; n += Together * threads) {
        EDDY_UNROLL
        for (int more = 0; more < Together; ++more) task(n + more * threads);
      }
    }
    EDDY_ROLLED
    for (; n < count; n += threads) task(n);
    end_phase();
  }

  template <class Task>
  EDDY_KERNEL void for_each(Extent extent, const Task& task) const {
    const float per_row = reciprocal(static_cast<float>(extent.nx));  // an integer division is slow
    for_each(extent.nx * extent.ny, [&](int n) EDDY_INLINE {
      const auto j = static_cast<int>((static_cast<float>(n) + 0.5F) * per_row);
      task(Index{n - j * extent.nx, j});
    });
  }
};

template <class Kernel>
struct LooseTeams {
  static constexpr int most_threads = LooseTeam::most_threads;
  static constexpr int resident = sizeof(typename Kernel::Scratch) == 4 ? 2 : 1;

  int blocks;
  Kernel kernel;

  __device__ void run(int block) const {
    wait_for_turn();
    kernel(LooseTeam{static_cast<int>(threadIdx.x), static_cast<int>(blockDim.x)},
           shared_memory<typename Kernel::Scratch>(), block);
  }
};

}  // namespace eddyline::gpu
