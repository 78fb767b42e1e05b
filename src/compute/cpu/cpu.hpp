// The CPU back end: OpenMP over bands of rows, and SIMD along each row.
//
// A kernel is a small struct of views with a call operator; see docs/development/architecture.md
// for what each kind of launch asks of it. Cuda has the same members as Cpu.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "compute/commons.hpp"
#include "compute/cpu/cpu_loops.hpp"
#include "compute/devices.hpp"
#include "compute/jobs.hpp"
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
  static std::size_t pitch_for(std::size_t row_bytes);
  /// Each field starts elsewhere in a page, which keeps a kernel's fields out of one another's
  /// cache sets.
  static constexpr std::size_t page_bytes = 4096;
  /// Gives the system the freed blocks that are being kept for reuse.
  void free_idle_memory();
  [[nodiscard]] Commons& commons() { return commons_; }
  static void copy_rows(const RowCopy& copy);
  static void synchronize() {}

  static Graph record(std::function<void()> work) { return work; }
  /// The same, for work that await() is to wait for.
  static Graph record_awaited(std::function<void()> work) { return work; }
  static void await() {}

  /// Repeats `body` while a flag that kernels write is not zero.
  template <class Body>
  static void repeat_while(const int* flag, Body body) {
    while (*flag != 0) body();
  }

  /// Runs jobs that touch nothing of one another's; a GPU overlaps them. Only the first two may
  /// reduce over a single box, and the second then may not fork again.
  static void side_by_side(std::initializer_list<std::function<void()>> jobs) {
    for (const auto& job : jobs) job();
  }

  /// Calls kernel(index) for each index of a box, in any order.
  template <class Kernel>
  void for_each(Box box, const Kernel& kernel) {
    // A box as flat as that of the sides has too few bands to go round.
    constexpr int slice_width = 128;
    const int bands = count_bands(box);
    const int slices = bands < threads_ ? divide_up(box.extent().nx, slice_width) : 1;
    const int width = slices > 1 ? slice_width : box.extent().nx;
    for_each_task(bands * slices, box.extent().count(), [&](int n) EDDY_INLINE {
      const Index first = box.begin + Index{n / bands * width, n % bands * PatchMask::height};
      cpu::visit(box.within({first, first + Index{width, PatchMask::height}}), kernel);
    });
  }

  /// Calls kernel(index, form), with the form that the mask gives each patch.
  template <class Kernel>
  void for_each(Box box, PatchMask mask, const Kernel& kernel) {
    for_each_band(box, [&](Box band, int) EDDY_INLINE {
      cpu::split_by_mask<Kernel>(band, mask, [&](Box part, auto tag) EDDY_INLINE {
        cpu::visit(part, [kernel, tag](Index at) EDDY_INLINE { work_at(kernel, at, tag); });
      });
    });
  }

  /// Adds up the accumulators kernel(index) in a fixed order, then calls kernel.finish(total) once.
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
      cpu::split_by_mask<Kernel>(
          band, mask, [&](Box part, auto tag) EDDY_INLINE { lanes.gather(part, kernel, tag); });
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

  /// Like side_by_side, for single launches. On a GPU they are one kernel, which starts sooner than
  /// the branches of a graph do.
  template <class Main, class... Jobs>
  void at_once(const Main& main, const Jobs&... jobs) {
    run(main);
    (run(jobs), ...);
  }

  /// The same for lists of a few jobs each, which have one type and the same indices. Only the
  /// first list may reduce over a single box.
  template <class... Jobs>
  void in_lockstep(const std::vector<Jobs>&... lists) {
    const auto run_all = [this](const auto& jobs) {
      for (const auto& job : jobs) run(job);
    };
    (run_all(lists), ...);
  }

  /// Calls kernel(team, scratch, tile, form) for each tile, with Marked where its mark is not 0.
  /// Here a team is one thread, and its Kernel::Scratch stays in that core's cache.
  template <class Kernel>
  void for_each_tile(Extent tiles, FieldView<const std::uint8_t> marks, const Kernel& kernel) {
    const int count = static_cast<int>(tiles.count());
    for_each_task(count, count * parallel_threshold / 4, [&](int n) EDDY_INLINE {
      alignas(64) typename Kernel::Scratch scratch;
      const Kernel local = kernel;
      const Index tile{n % tiles.nx, n / tiles.nx};
      marks(tile) != 0 ? local(cpu::Team{}, scratch, tile, Marked{})
                       : local(cpu::Team{}, scratch, tile, Plain{});
    });
  }

  /// Calls kernel(team, scratch) once.
  template <class Kernel>
  void in_one_team(const Kernel& kernel) {
    for_each_task(1, 0, [&](int /*only*/) EDDY_INLINE {
      alignas(64) typename Kernel::Scratch scratch;
      const Kernel local = kernel;
      local(cpu::Team{}, scratch);
    });
  }

  /// Calls kernel(team, scratch, n) for each team, where the phases and the scratch memory have
  /// sizes that are known only at run time.
  template <class Kernel>
  void for_each_team(Teams teams, const Kernel& kernel) {
    using Scratch = typename Kernel::Scratch;
    for_each_task(teams.count, std::int64_t{teams.count} * teams.indices, [&](int n) EDDY_INLINE {
      const Kernel local = kernel;
      local(cpu::LooseTeam{},
            static_cast<Scratch*>(cpu::scratch_of_thread(teams.scratch * sizeof(Scratch))), n);
    });
  }
  /// What stays in a core's cache.
  static constexpr std::size_t sure_scratch_bytes = std::size_t{256} * 1024;
  static std::size_t most_scratch_bytes() { return sure_scratch_bytes; }

  /// Multiplies each block by the values kernel.read(kernel.inputs[n]) of its columns, and calls
  /// kernel.write(n, kernel.outputs[n], sum) for its rows. Those two lists must never change.
  template <class Real, class Kernel>
  void multiply(const DenseBlocks<Real, Cpu>& dense, const Kernel& kernel) {
    for_each_task(dense.blocks.size(), dense.entries.size() / DenseBlock::panel,
                  [&](int n) EDDY_INLINE {
                    cpu::multiply(dense.blocks.data()[n], dense.entries.data(), kernel);
                  });
  }

 private:
  /// The fewest indices that repay waking other threads.
  static constexpr std::int64_t parallel_threshold = 8192;

  template <class Kernel>
  void run(const Visit<Kernel>& job) {
    for_each(job.box, job.kernel);
  }
  template <class Kernel>
  void run(const MaskedVisit<Kernel>& job) {
    for_each(job.box, job.mask, job.kernel);
  }
  template <class Kernel>
  void run(const Reduction<Kernel>& job) {
    reduce(job.box, job.mask, job.kernel);
  }
  template <class Kernel>
  void run(const Reductions<Cpu, Kernel>& job) {
    reduce(*job.boxes, job.kernel);
  }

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
  Commons commons_;
};

}  // namespace eddyline
