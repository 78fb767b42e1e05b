// The CPU back end: OpenMP over bands of rows, and SIMD along each row.
//
// A kernel is a small struct of views with a call operator; see docs/architecture.md for what each
// kind of launch asks of it. Cuda has the same members as Cpu.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "compute/cpu_loops.hpp"
#include "compute/devices.hpp"
#include "compute/memory.hpp"
#include "compute/patch_mask.hpp"

namespace eddyline {

class Cpu {
 public:
  static constexpr BackendKind kind = BackendKind::cpu;

  /// Work that is set down once and run many times.
  using Graph = std::function<void()>;

  explicit Cpu(const Placement& placement = {});

  [[nodiscard]] static std::string name() { return survey_cpu().name; }

  static Allocation allocate(std::size_t bytes);
  static Allocation allocate_pinned(std::size_t bytes) { return allocate(bytes); }
  PitchedAllocation allocate_rows(std::size_t row_bytes, std::size_t rows);
  /// Gives the system the freed blocks that are being kept for reuse.
  void free_idle_memory();
  static void copy_rows(const RowCopy& copy);
  static void synchronize() {}

  static Graph record(std::function<void()> work) { return work; }

  /// Repeats `body` while a flag that kernels write is not zero.
  template <class Body>
  static void repeat_while(const int* flag, Body body) {
    while (*flag != 0) body();
  }

  /// Runs jobs that touch nothing of one another's; a GPU overlaps them. At most one may reduce
  /// over a single box.
  static void side_by_side(std::initializer_list<std::function<void()>> jobs) {
    for (const auto& job : jobs) job();
  }

  /// Calls kernel(index) for each index of a box, in any order.
  template <class Kernel>
  void for_each(Box box, const Kernel& kernel) {
    for_each_band(box, [&](Box band, int) EDDY_INLINE { cpu::visit(band, kernel); });
  }

  /// Calls kernel(index, Marked{}) in marked patches, and kernel(index, Plain{}) elsewhere.
  template <class Kernel>
  void for_each(Box box, PatchMask mask, const Kernel& kernel) {
    for_each_band(box, [&](Box band, int) EDDY_INLINE {
      cpu::split_by_mask(band, mask,
                         [&](Box part, auto tag) EDDY_INLINE { cpu::visit(part, kernel, tag); });
    });
  }

  /// Adds up the tallies kernel(index) in a fixed order, then calls kernel.finish(total) once.
  template <class Kernel>
  void reduce(Box box, const Kernel& kernel) {
    using Summand = decltype(kernel(Index{}));
    reduce_bands<Summand>(box, kernel, [&](Box band, cpu::Lanes<Summand>& lanes) EDDY_INLINE {
      lanes.gather(band, kernel);
    });
  }

  template <class Kernel>
  void reduce(Box box, PatchMask mask, const Kernel& kernel) {
    using Summand = decltype(kernel(Index{}, Plain{}));
    reduce_bands<Summand>(box, kernel, [&](Box band, cpu::Lanes<Summand>& lanes) EDDY_INLINE {
      cpu::split_by_mask(band, mask,
                         [&](Box part, auto tag) EDDY_INLINE { lanes.gather(part, kernel, tag); });
    });
  }

  /// Calls kernel(index, n) for each index of each of some small boxes, n being the box's number.
  template <class Kernel>
  void for_each(const Array<Box, Cpu>& boxes, const Kernel& kernel) {
    for_each_task(boxes.size(), count_indices(boxes),
                  [&](int n) EDDY_INLINE { cpu::visit(boxes.data()[n], kernel, n); });
  }

  /// Adds up kernel(index, n) over each box by itself, then calls kernel.finish(total, n).
  template <class Kernel>
  void reduce(const Array<Box, Cpu>& boxes, const Kernel& kernel) {
    for_each_task(boxes.size(), count_indices(boxes), [&](int n) EDDY_INLINE {
      cpu::Lanes<decltype(kernel(Index{}, n))> lanes;
      lanes.gather(boxes.data()[n], kernel, n);
      kernel.finish(lanes.total(), n);
    });
  }

  /// Calls kernel(team, scratch, tile) for each tile. Here a team is one thread, and its
  /// Kernel::Scratch stays in that core's cache.
  template <class Kernel>
  void for_each_tile(Extent tiles, const Kernel& kernel) {
    const int count = static_cast<int>(tiles.count());
    for_each_task(count, count * parallel_threshold / 4, [&](int n) EDDY_INLINE {
      alignas(64) typename Kernel::Scratch scratch;
      const Kernel local = kernel;
      local(cpu::Team{}, scratch, Index{n % tiles.nx, n / tiles.nx});
    });
  }

 private:
  /// The fewest indices that repay waking other threads.
  static constexpr std::int64_t parallel_threshold = 8192;

  static std::int64_t count_indices(const Array<Box, Cpu>& boxes);

  template <class Task>
  void for_each_task(int count, std::int64_t indices, const Task& task) const {
    // All threads or one: OpenMP ends and starts threads whenever the size of its team changes.
    if (threads_ == 1 || count == 1 || indices < parallel_threshold) {
      cpu::run_tasks(wide_, 0, count, task);
      return;
    }
    // The same thread gets the same rows in every launch, and finds them in its cache.
#pragma omp parallel for num_threads(threads_) schedule(static)
    for (std::int64_t thread = 0; thread < threads_; ++thread) {
      cpu::run_tasks(wide_, static_cast<int>(count * thread / threads_),
                     static_cast<int>(count * (thread + 1) / threads_), task);
    }
  }

  static int count_bands(Box box) { return divide_up(box.extent().ny, PatchMask::height); }

  /// Bands do not depend on the number of threads, so neither do sums.
  template <class Task>
  void for_each_band(Box box, const Task& task) const {
    for_each_task(count_bands(box), box.extent().count(), [&](int n) EDDY_INLINE {
      const int first = box.begin.j + n * PatchMask::height;
      task(box.within({{box.begin.i, first}, {box.end.i, first + PatchMask::height}}), n);
    });
  }

  template <class Summand, class Kernel, class Gather>
  void reduce_bands(Box box, const Kernel& kernel, const Gather& gather) {
    const std::size_t bands = count_bands(box);
    if (partials_.size() < bands * Summand::size) partials_.resize(bands * Summand::size);
    for_each_band(box, [&](Box band, std::size_t n) EDDY_INLINE {
      cpu::Lanes<Summand> lanes;
      gather(band, lanes);
      const auto part = lanes.total();
      for (int entry = 0; entry < Summand::size; ++entry)
        partials_[n * Summand::size + entry] = part[entry];
    });
    typename Summand::Total total;
    for (std::size_t n = 0; n < bands; ++n) {
      for (int entry = 0; entry < Summand::size; ++entry) {
        total[entry] = Summand::combine(entry, total[entry], partials_[n * Summand::size + entry]);
      }
    }
    kernel.finish(total);
  }

  int threads_;
  bool wide_;
  std::shared_ptr<BlockCache> field_blocks_;
  std::size_t fields_ = 0;  // allocated so far
  std::vector<double> partials_;
};

}  // namespace eddyline
