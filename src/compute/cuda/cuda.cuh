// The CUDA back end: one stream, launches queued on it, and graphs recorded from it.
//
// Its members mean what those of Cpu do. A kernel's type is its name in a profiler.
#pragma once

#include <cuda_runtime.h>

#include <array>
#include <cstddef>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <shared_mutex>
#include <string>
#include <type_traits>
#include <vector>

#include "compute/commons.hpp"
#include "compute/cuda/cuda_check.cuh"
#include "compute/cuda/cuda_loops.cuh"
#include "compute/cuda/cuda_panels.cuh"
#include "compute/cuda/cuda_teams.cuh"
#include "compute/cuda/cuda_zip.cuh"
#include "compute/devices.hpp"
#include "compute/jobs.hpp"
#include "compute/memory.hpp"

namespace eddyline {

namespace gpu {

struct Caches {
  std::shared_ptr<BlockCache> device;
  std::shared_ptr<BlockCache> pinned;
};

/// Captures share it. A wait for a whole GPU would spoil them, and so holds it alone.
std::shared_mutex& capture_mutex();

}  // namespace gpu

class Cuda {
 public:
  static constexpr BackendKind kind = BackendKind::cuda;

  /// The shared memory that a block gets on any supported GPU. Turing has the least.
  static constexpr std::size_t sure_scratch_bytes = std::size_t{64} * 1024;

  using Graph = std::function<void()>;

  explicit Cuda(const Placement& placement = {});
  Cuda(const Cuda&) = delete;
  Cuda& operator=(const Cuda&) = delete;
  ~Cuda();

  [[nodiscard]] std::string name() const { return name_; }

  Allocation allocate(std::size_t bytes);
  Allocation allocate_pinned(std::size_t bytes);
  PitchedAllocation allocate_rows(std::size_t row_bytes, std::size_t rows);
  void free_idle_memory();
  [[nodiscard]] Commons& commons();
  void copy_rows(const RowCopy& copy);
  void synchronize();
  /// Like record(), for work that tells the host of its end, or that a Batch zips.
  Graph record_awaited(std::function<void()> work);
  /// Like synchronize(), but sooner if such work was the last to be launched.
  void await();

  /// Captures the launches of `work`, with their arguments as they are now, as one CUDA graph.
  Graph record(std::function<void()> work);

  /// In a graph the GPU runs the loop by itself; otherwise the host reads the flag at each turn.
  void repeat_while(const int* flag, const std::function<void()>& body);

  /// In a graph the jobs become parallel branches.
  void side_by_side(std::initializer_list<std::function<void()>> jobs);

  template <class Kernel>
  void for_each(Box box, const Kernel& kernel) {
    start(job_of(Visit<Kernel>{box, kernel}));
  }

  template <class Kernel>
  void for_each(Box box, PatchMask mask, const Kernel& kernel) {
    with_strip<Kernel>(
        box, [&]<int Strip>() { start(visiting(box, gpu::Masked<Kernel, Strip>{mask, kernel})); });
  }

  template <class Kernel>
  void reduce(Box box, const Kernel& kernel) {
    start(reducing<decltype(kernel(Index{}))>(box, gpu::Unmasked<Kernel>{kernel}));
  }

  template <class Kernel>
  void reduce(Box box, PatchMask mask, const Kernel& kernel) {
    at_once(Reduction<Kernel>{box, mask, kernel});
  }

  template <class Kernel>
  void for_each(const Array<Box, Cuda>& boxes, const Kernel& kernel) {
    const int each = boxes.size() <= multiprocessors_ ? parts_of<Kernel>() : 1;
    start(gpu::VisitingBoxes<Kernel>{each * boxes.size(), each, boxes.data(), kernel});
  }

  template <class Kernel>
  void reduce(const Array<Box, Cuda>& boxes, const Kernel& kernel) {
    start(job_of(Reductions<Cuda, Kernel>{&boxes, kernel}));
  }

  template <class Kernel, class... Jobs>
  void at_once(const Reduction<Kernel>& main, const Jobs&... jobs) {
    using Summand = decltype(main.kernel(Index{}, Plain{}));
    with_strip<Kernel>(main.box, [&]<int Strip>() {
      start(gpu::joined(job_of(jobs)..., reducing<Summand>(main.box, gpu::Masked<Kernel, Strip>{
                                                                         main.mask, main.kernel})));
    });
  }

  template <class Main, class... Jobs>
  void at_once(const Main& main, const Jobs&... jobs) {
    start(gpu::joined(job_of(jobs)..., job_of(main)));
  }

  template <class Main, class... Jobs>
  void in_lockstep(const std::vector<Main>& main, const std::vector<Jobs>&... lists) {
    start(gpu::joined(lockstep_of(lists)..., lockstep_of(main)));
  }

  template <class Kernel>
  void in_lockstep(const std::vector<MaskedVisit<Kernel>>& jobs) {
    if (jobs.empty()) return;
    with_strip<Kernel>(jobs[0].box, [&]<int Strip>() {
      start(lockstep_of(jobs, std::integral_constant<int, Strip>{}));
    });
  }

  /// A team is a block of 32 × Kernel::warps threads, and Kernel::Scratch is its shared memory.
  template <class Kernel>
  void for_each_tile(Extent tiles, FieldView<const std::uint8_t> marks, const Kernel& kernel) {
    start(gpu::Tiling<Kernel>{static_cast<int>(tiles.count()), tiles.nx, marks, kernel},
          dim3(gpu::warp_size, Kernel::warps), scratch_of<Kernel>());
  }

  template <class Kernel>
  void in_one_team(const Kernel& kernel) {
    start(gpu::OneTeam<Kernel>{1, kernel}, dim3(gpu::warp_size, Kernel::warps),
          scratch_of<Kernel>());
  }

  /// The caller must check at compile time that its least need is within `sure_scratch_bytes`.
  template <class Kernel>
  void for_each_team(Teams teams, const Kernel& kernel) {
    const int threads = lesser(divide_up(teams.threads, gpu::warp_size) * gpu::warp_size,
                               gpu::LooseTeam::most_threads);
    start(gpu::LooseTeams<Kernel>{teams.count, kernel}, threads,
          teams.scratch * sizeof(typename Kernel::Scratch));
  }
  [[nodiscard]] std::size_t most_scratch_bytes() const { return most_shared_bytes_; }

  template <class Real, class Kernel>
  void multiply(const DenseBlocks<Real, Cuda>& dense, const Kernel& kernel) {
    using Job = gpu::Multiplying<Real, Kernel>;
    const int warps = divide_up(dense.most_columns, gpu::chunk_columns);
    start(Job{dense.most_panels * dense.blocks.size(), dense.most_panels, dense.blocks.data(),
              dense.entries.data(), kernel},
          lesser(warps * gpu::warp_size, Job::most_threads));
  }

 private:
  friend class Batch;

  using Stream = std::shared_ptr<std::remove_pointer_t<cudaStream_t>>;

  struct Taping {
    gpu::Tape tape;
    bool is_whole = true;
  };

  static constexpr int largest_accumulator = 8;
  static constexpr int most_reducing_blocks = 8192;
  static constexpr std::size_t most_partials = largest_accumulator * most_reducing_blocks;
  static constexpr std::size_t default_shared_bytes = std::size_t{48} * 1024;

  static Stream create_stream(int device);
  /// For work that is to follow all that has been started.
  cudaStream_t stream();
  /// None if some of the work cannot be zipped.
  std::shared_ptr<const gpu::Tape> tape_of(const std::function<void()>& work);
  [[nodiscard]] gpu::Sweep plan(Box box, int strip) const;
  [[nodiscard]] gpu::Sweep plan_reduction(Box box, int strip, int resident) const;
  [[nodiscard]] bool is_large(Box box) const;
  gpu::Order next_order(std::int64_t threads);
  [[nodiscard]] bool is_capturing() const;
  /// The nodes that the next launch being captured will wait for.
  [[nodiscard]] std::vector<cudaGraphNode_t> last_nodes() const;
  [[nodiscard]] bool may_start_early() const;
  [[nodiscard]] std::vector<cudaLaunchAttribute> attributes_of(unsigned blocks,
                                                               std::size_t shared_bytes) const;
  void continue_after(std::vector<cudaGraphNode_t> nodes);
  void capture_loop(const int* flag, const std::function<void()>& body);

  template <class Kernel>
  static constexpr std::size_t scratch_of() {
    static_assert(sizeof(typename Kernel::Scratch) <= sure_scratch_bytes);
    return sizeof(typename Kernel::Scratch);
  }

  /// A box that does not fill the GPU several times over is done soonest by a thread for each
  /// index.
  template <class Kernel, class Launch>
  void with_strip(Box box, const Launch& launch) {
    if (is_large(box)) {
      launch.template operator()<gpu::strip_of<Kernel>()>();
    } else {
      launch.template operator()<1>();
    }
  }

  template <class Call>
  gpu::Visiting<Call> visiting(Box box, const Call& call) {
    const gpu::Sweep sweep = plan(box, Call::strip);
    const int half_a_wave = divide_up(Call::resident * multiprocessors_ / 2, sweep.columns);
    return {box.empty() ? 0 : sweep.blocks(), sweep, call, half_a_wave * sweep.rows};
  }

  /// Those of one launch must differ in their `number`.
  template <class Summand, class Call>
  gpu::Reducing<Call, Summand> reducing(Box box, const Call& call, int number = 0) {
    number += is_second_branch_ ? 1 : 0;
    static_assert(Summand::size <= largest_accumulator);
    const gpu::Sweep sweep = plan_reduction(box, Call::strip, Call::resident);
    return {sweep.blocks(), sweep, call, partials_.data() + number * most_partials,
            finished_blocks_.data() + number};
  }

  template <class Kernel>
  auto job_of(const Visit<Kernel>& job) {
    return visiting(job.box, gpu::Unmasked<Kernel>{job.kernel});
  }

  template <class Kernel>
  gpu::ReducingBoxes<Kernel> job_of(const Reductions<Cuda, Kernel>& job) {
    return {job.boxes->size(), job.boxes->data(), job.kernel};
  }

  template <class Kernel, class Strip = std::integral_constant<int, 1>>
  auto job_of(const MaskedVisit<Kernel>& job, Strip /*strip*/ = {}) {
    return visiting(job.box, gpu::Masked<Kernel, Strip::value>{job.mask, job.kernel});
  }

  template <class Job, class... Strip>
  auto lockstep_of(const std::vector<Job>& jobs, Strip... strip) {
    return gpu::lockstep(jobs,
                         [&](const Job& job, int /*number*/) { return job_of(job, strip...); });
  }

  template <class Kernel>
  auto lockstep_of(const std::vector<Reduction<Kernel>>& jobs) {
    using Summand = decltype(jobs[0].kernel(Index{}, Plain{}));
    return gpu::lockstep(jobs, [&](const Reduction<Kernel>& job, int number) {
      return reducing<Summand>(job.box, gpu::Masked<Kernel, 1>{job.mask, job.kernel}, number);
    });
  }

  template <class Job>
  void start(Job job, dim3 threads = gpu::Sweep::threads(), std::size_t shared_bytes = 0) {
    if (job.blocks == 0) return;
    if (taping_) {
      if constexpr (gpu::StaysAlone<Job>) {
        taping_->is_whole = false;
      } else {
        taping_->tape.emplace_back(job, threads, shared_bytes);
      }
      return;
    }
    const gpu::Order order = next_order(std::int64_t{job.blocks} * threads.x * threads.y);
    if constexpr (requires { job.rows_ahead; })
      job.rows_ahead *= order == gpu::Order::forwards ? 1 : -1;
    launch(gpu::run_job<Job>, job.blocks, threads, shared_bytes, order, job);
  }

  template <class... Parameters>
  void launch(void (*function)(Parameters...), dim3 blocks, dim3 threads, std::size_t shared_bytes,
              std::type_identity_t<Parameters>... arguments) {
    std::array<void*, sizeof...(arguments)> addresses{static_cast<void*>(&arguments)...};
    launch(reinterpret_cast<const void*>(function), blocks, threads, shared_bytes,
           addresses.data());
  }
  void launch(const void* function, dim3 blocks, dim3 threads, std::size_t shared_bytes,
              void** arguments);

  std::shared_ptr<Batch> batch_;
  std::int64_t round_ = 0;  // of the batch, in which its last tape is sent
  std::optional<Taping> taping_;
  int device_;
  bool graphs_;
  Stream stream_;
  Stream loop_stream_;  // captures the body of a loop
  std::string name_;
  int multiprocessors_ = 0;
  int most_shared_bytes_ = 0;
  bool can_start_early_ = false;
  bool is_one_of_many_ = false;    // blocks that start early and wait would take the others' room
  bool is_second_branch_ = false;  // which has partial sums of its own
  gpu::Order last_order_ = gpu::Order::backwards;
  gpu::Caches blocks_;
  Commons commons_;
  Array<double, Cuda> partials_;
  Array<unsigned, Cuda> finished_blocks_;
  Pinned<int, Cuda> flag_copy_;
  Pinned<int, Cuda> has_ended_;
  bool will_tell_end_ = false;
};

}  // namespace eddyline
