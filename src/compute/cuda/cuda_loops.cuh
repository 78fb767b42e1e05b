// The loops that GPU threads run around a kernel.
#pragma once

#include <cuda_runtime.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "compute/accumulator.hpp"
#include "compute/float_pair.hpp"
#include "compute/jobs.hpp"
#include "compute/patch_mask.hpp"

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

/// Each kernel is started while the one before it still runs, which hides the time that starting
/// takes. It must call this before it touches memory, but for flags that pick its form: the launch
/// before must not write those.
__device__ inline void wait_for_turn() {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  cudaGridDependencySynchronize();
  cudaTriggerProgrammaticLaunchCompletion();
#endif
}

/// How blocks cover a box: each takes `rows` rows of `width` columns. A thread takes a strip of
/// rows at a time, one above the other.
struct Sweep {
  static constexpr int width = 64;
  static constexpr int height = block_size / width;

  Box box;
  int columns;  ///< Blocks side by side.
  int rows;

  Sweep() = default;
  /// A strip for each thread.
  Sweep(Box whole, int strip)
      : box(whole), columns(greater(1, divide_up(box.extent().nx, width))), rows(height * strip) {}

  static dim3 threads() { return {width, height}; }
  [[nodiscard]] int blocks() const {
    return columns * greater(1, divide_up(box.extent().ny, rows));
  }

  /// Waits for its turn, and calls task(lowest index, rows, mark) for each of this thread's strips.
  /// Each mark is loaded while the work before it goes on.
  template <class Call, class Task>
  __device__ void visit(int block, const Call& call, const Task& task) const {
    constexpr int strip = Call::strip;
    const int i = box.begin.i + block % columns * width + static_cast<int>(threadIdx.x);
    const int first = box.begin.j + block / columns * rows;
    const int end = i < box.end.i ? lesser(first + rows, box.end.j) : first;
    const auto mark_of = [&](int j) { return j < end ? call.mark({i, j}) : std::uint8_t{}; };
    int j = first + static_cast<int>(threadIdx.y) * strip;
    std::uint8_t next = mark_of(j);
    wait_for_turn();
#pragma unroll 1
    for (; j < end; j += height * strip) {
      const std::uint8_t mark = next;
      next = mark_of(j + height * strip);
      Index at{i, j};
      // This hides the place from the compiler, which would keep the column's address in every
      // field from one strip to the next, and spill.
      if constexpr (strip > 1) asm volatile("" : "+r"(at.i));
      task(at, strip == 1 ? 1 : lesser(strip, end - j), mark);
    }
  }
};

/// A masked kernel may do more before or after its own work, whatever its form. Only a GPU does so.
template <class Kernel>
concept HasBeforehand = requires(Kernel kernel) { kernel.beforehand(Index{}, 1); };
template <class Kernel>
concept HasAfterwards = requires(Kernel kernel) { kernel.afterwards(Index{}, 1); };

/// The rows of a strip in a large launch. They share loads, addresses and what passes between them.
template <class Kernel>
constexpr int strip_of() {
  if constexpr (requires { Kernel::strip; }) {
    static_assert(PatchMask::height % Kernel::strip == 0);
    return Kernel::strip;
  } else {
    return 1;
  }
}

template <class Kernel>
struct Unmasked {
  static constexpr int strip = 1;
  static constexpr int resident = resident_blocks<Kernel>();

  Kernel kernel;

  __device__ static std::uint8_t mark(Index /*at*/) { return PatchMask::plain; }
  __device__ void visit(Index at, int /*rows*/, std::uint8_t /*mark*/) const { kernel(at); }
  __device__ void add(Index at, int /*rows*/, std::uint8_t /*mark*/, auto& sum) const {
    sum.add(kernel(at));
  }
};

/// Picks a kernel's form by the mask. A warp lies within one patch, so it does not diverge.
template <class Kernel, int Strip>
struct Masked {
  static constexpr int strip = Strip;
  static constexpr int resident = resident_blocks<Kernel>();

  PatchMask mask;
  Kernel kernel;

  [[nodiscard]] __device__ std::uint8_t mark(Index at) const { return mask.mark(at); }

  __device__ void visit(Index at, int rows, std::uint8_t mark) const {
    if constexpr (HasBeforehand<Kernel>) kernel.beforehand(at, rows);
    if (Strip > 1 && mark == PatchMask::plain && rows == Strip) {
      visit_strip(at);
    } else {
      row_by_row(at, rows, mark,
                 [&](Index one, auto form) EDDY_INLINE { work_at(kernel, one, form); });
    }
    if constexpr (HasAfterwards<Kernel>) kernel.afterwards(at, rows);
  }

  __device__ void add(Index at, int rows, std::uint8_t mark, auto& sum) const {
    asm volatile("{ .reg .b32 over_the_grid; }");  // by which a test finds this loop in the PTX
    const auto add_one = [&](Index one, auto form) EDDY_INLINE { sum.add(kernel(one, form)); };
    if (Strip > 1 && mark == PatchMask::plain && rows == Strip) {
#pragma unroll
      for (int n = 0; n < Strip; ++n) add_one(at + Index{0, n}, Plain{});
    } else {
      row_by_row(at, rows, mark, add_one);
    }
  }

 private:
  /// Nothing is stored until all is worked out, since a store would make the compiler load again.
  __device__ void visit_strip(Index at) const {
    if constexpr (Strip > 1) {
      std::array<decltype(kernel.evaluate(at, Plain{})), Strip> values;
#pragma unroll
      for (int n = 0; n < Strip; ++n) values[n] = kernel.evaluate(at + Index{0, n}, Plain{});
#pragma unroll
      for (int n = 0; n < Strip; ++n) kernel.store(at + Index{0, n}, Plain{}, values[n]);
    }
  }

  template <class Task>
  __device__ static void row_by_row(Index at, int rows, std::uint8_t mark, const Task& task) {
#pragma unroll 1
    for (int n = 0; n < rows; ++n)
      with_form<Kernel>(mark, [&](auto form) EDDY_INLINE { task(at + Index{0, n}, form); });
  }
};

enum class Order : std::uint8_t { forwards, backwards };

__device__ inline int own_block(Order order) {
  return static_cast<int>(order == Order::forwards ? blockIdx.x : gridDim.x - 1 - blockIdx.x);
}

__device__ inline int thread_in_block() {
  return static_cast<int>(threadIdx.y * blockDim.x + threadIdx.x);
}

inline constexpr int warps_in_block = block_size / warp_size;

template <class Value>
__device__ Value from_lane_above(Value own, int distance) {
  return __shfl_down_sync(~0U, own, distance);
}

__device__ inline FloatPair from_lane_above(FloatPair own, int distance) {
  return {from_lane_above(narrow(own), distance), from_lane_above(own.low(), distance)};
}

/// Only lane 0 gets it.
template <class Summand, class Value>
__device__ Value warp_total(int entry, Value part) {
  for (int distance = warp_size / 2; distance > 0; distance /= 2)
    part = Summand::combine(entry, part, from_lane_above(part, distance));
  return part;
}

/// The total of a block's accumulators, in a fixed order. The first threads get one entry each.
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
      total = Summand::combine(thread, total, static_cast<double>(entries[thread]));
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

template <class Call>
struct Visiting {
  static constexpr int resident = Call::resident;
  static constexpr bool stays_alone = Call::strip > 1;

  int blocks;
  Sweep sweep;
  Call call;
  int rows_ahead;  ///< Of the rows that are prefetched, in the direction in which blocks start.

  __device__ void run(int block) const {
    sweep.visit(block, call, [&](Index at, int rows, std::uint8_t mark) {
      if constexpr (Call::strip > 1 && requires { call.kernel.prefetch(at); }) {
        // Neighbours take the strip's rows in turn, since they get each other's values too.
        const int j = at.j + rows_ahead + static_cast<int>(threadIdx.x % Call::strip);
        call.kernel.prefetch({at.i, clamped(j, sweep.box.begin.j, sweep.box.end.j - 1)});
      }
      call.visit(at, rows, mark);
    });
  }
};

/// Each block leaves its total in `partials`, and the block that ends last adds those up.
template <class Call, class Summand>
struct Reducing {
  static constexpr int resident = Call::resident;
  static constexpr bool stays_alone = Call::strip > 1;

  int blocks;
  Sweep sweep;
  Call call;
  double* partials;
  unsigned* finished_blocks;

  __device__ void run(int block) const {
    typename Running<Summand, FloatPair>::Type part;
    sweep.visit(block, call,
                [&](Index at, int rows, std::uint8_t mark) { call.add(at, rows, mark, part); });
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
    if (thread == 0) call.kernel.finish(all);
  }
};

template <class Task>
__device__ void visit_with_block(const Box* boxes, int number, const Task& task) {
  wait_for_turn();
  const Box box = boxes[number];
  const Extent extent = box.extent();
  for (int n = thread_in_block(); n < extent.count(); n += block_size) {
    task(box.begin + Index{n % extent.nx, n / extent.nx});
  }
}

template <class Kernel>
struct VisitingBoxes {
  static constexpr int resident = 1;
  static constexpr bool stays_alone = true;

  int blocks;
  int blocks_per_box;  ///< 1, or one for each of the kernel's parts.
  const Box* boxes;
  Kernel kernel;

  __device__ void run(int block) const {
    if constexpr (constexpr int count = parts_of<Kernel>(); count > 1) {
      const int n = block / blocks_per_box;
      const int first = block % blocks_per_box;
      const Parts own{first, first + count / blocks_per_box};
      visit_with_block(boxes, n, [&](Index at) { kernel(at, n, own); });
    } else {
      visit_with_block(boxes, block, [&](Index at) { kernel(at, block); });
    }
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
    typename Running<Summand, FloatPair>::Type part;
    visit_with_block(boxes, n, [&](Index at) { part.add(kernel(at, n)); });
    const int thread = thread_in_block();
    const auto total =
        gathered<typename Summand::Total>(thread < Summand::size, thread, block_total(part));
    if (thread == 0) kernel.finish(total, n);
  }
};

/// The blocks of one job, and then those of another, which is the larger.
template <class First, class Second>
struct Both {
  static constexpr int resident = Second::resident;
  static constexpr bool stays_alone = Second::stays_alone;

  int blocks;
  First first;
  Second second;

  __device__ void run(int block) const {
    block < first.blocks ? first.run(block) : second.run(block - first.blocks);
  }
};

/// Like jobs take the blocks in turn, so that they find in the cache what they all read.
template <class Job>
struct Lockstep {
  static constexpr int resident = Job::resident;
  static constexpr bool stays_alone = true;

  int blocks;
  int count;
  std::array<Job, most_in_lockstep> jobs;

  __device__ void run(int block) const { jobs[block % count].run(block / count); }
};

/// Of convert(job, its number) for each.
template <class Jobs, class Convert>
auto lockstep(const Jobs& jobs, const Convert& convert) {
  Lockstep<decltype(convert(jobs[0], 0))> all{};
  for (const auto& job : jobs) {
    all.jobs.at(all.count) = convert(job, all.count);
    all.blocks += all.jobs.at(all.count++).blocks;
  }
  return all;
}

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

/// Every launch is a job: a struct with its count of `blocks`, and run(block). These bound its
/// threads and its registers; a `resident` of 0 leaves the latter to the compiler.
template <class Job>
constexpr int most_threads_of() {
  if constexpr (requires { Job::most_threads; }) {
    return Job::most_threads;
  } else {
    return block_size;
  }
}

template <class Job>
__global__ void __launch_bounds__(most_threads_of<Job>(), Job::resident)
    run_job(Order order, const __grid_constant__ Job job) {
  job.run(own_block(order));
}

}  // namespace eddyline::gpu
