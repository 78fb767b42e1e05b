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
#include <string>
#include <type_traits>
#include <vector>

#include "compute/cuda_check.cuh"
#include "compute/cuda_loops.cuh"
#include "compute/devices.hpp"
#include "compute/memory.hpp"

namespace eddyline {

namespace gpu {

struct Caches {
  std::shared_ptr<BlockCache> device;
  std::shared_ptr<BlockCache> pinned;
};

}  // namespace gpu

class Cuda {
 public:
  static constexpr BackendKind kind = BackendKind::cuda;

  using Graph = std::function<void()>;

  explicit Cuda(const Placement& placement = {});
  Cuda(const Cuda&) = delete;
  Cuda& operator=(const Cuda&) = delete;
  Cuda(Cuda&&) = delete;
  Cuda& operator=(Cuda&&) = delete;
  ~Cuda();

  [[nodiscard]] std::string name() const { return name_; }

  Allocation allocate(std::size_t bytes);
  Allocation allocate_pinned(std::size_t bytes);
  PitchedAllocation allocate_rows(std::size_t row_bytes, std::size_t rows);
  void free_idle_memory();
  void copy_rows(const RowCopy& copy);
  void synchronize();

  /// Captures the launches of `work`, with their arguments as they are now, as one CUDA graph.
  Graph record(std::function<void()> work);

  /// In a graph the GPU runs the loop by itself; otherwise the host reads the flag at each turn.
  void repeat_while(const int* flag, const std::function<void()>& body);

  /// In a graph the jobs become parallel branches.
  void side_by_side(std::initializer_list<std::function<void()>> jobs);

  template <class Kernel>
  void for_each(Box box, const Kernel& kernel) {
    if (box.empty()) return;
    const gpu::Sweep sweep = plan(box);
    launch(gpu::for_each_index<Kernel>, sweep.blocks(), gpu::Sweep::threads(), 0, sweep, kernel);
  }

  template <class Kernel>
  void for_each(Box box, PatchMask mask, const Kernel& kernel) {
    for_each(box, gpu::Masked<Kernel>{mask, kernel});
  }

  template <class Kernel>
  void reduce(Box box, const Kernel& kernel) {
    static_assert(decltype(kernel(Index{}))::size <= largest_tally);
    const gpu::Sweep sweep = plan(box, most_reducing_blocks);
    launch(gpu::reduce_indices<Kernel>, sweep.blocks(), gpu::Sweep::threads(), 0, sweep, kernel,
           partials_.data(), finished_blocks_.data());
  }

  template <class Kernel>
  void reduce(Box box, PatchMask mask, const Kernel& kernel) {
    reduce(box, gpu::Masked<Kernel>{mask, kernel});
  }

  template <class Kernel>
  void for_each(const Array<Box, Cuda>& boxes, const Kernel& kernel) {
    if (boxes.size() == 0) return;
    launch(gpu::for_each_in_boxes<Kernel>, boxes.size(), gpu::block_size, 0, boxes.data(), kernel);
  }

  template <class Kernel>
  void reduce(const Array<Box, Cuda>& boxes, const Kernel& kernel) {
    if (boxes.size() == 0) return;
    launch(gpu::reduce_boxes<Kernel>, boxes.size(), gpu::block_size, 0, boxes.data(), kernel);
  }

  /// A team is a block of 32 × Kernel::warps threads, and Kernel::Scratch is its shared memory.
  template <class Kernel>
  void for_each_tile(Extent tiles, const Kernel& kernel) {
    constexpr std::size_t scratch_bytes = sizeof(typename Kernel::Scratch);
    if constexpr (scratch_bytes > default_shared_bytes) {
      gpu::check(cudaFuncSetAttribute(gpu::run_tiles<Kernel>,
                                      cudaFuncAttributeMaxDynamicSharedMemorySize, scratch_bytes));
    }
    launch(gpu::run_tiles<Kernel>, static_cast<unsigned>(tiles.count()),
           dim3(gpu::warp_size, Kernel::warps), scratch_bytes, tiles.nx, kernel);
  }

 private:
  using Stream =
      std::unique_ptr<std::remove_pointer_t<cudaStream_t>, cudaError_t (*)(cudaStream_t)>;

  static constexpr int largest_tally = 8;
  static constexpr int most_reducing_blocks = 8192;
  static constexpr std::size_t default_shared_bytes = std::size_t{48} * 1024;

  static Stream create_stream(int device);
  [[nodiscard]] gpu::Sweep plan(Box box, int most_blocks = 1 << 30) const;
  [[nodiscard]] bool is_capturing() const;
  /// The nodes that the next launch being captured will wait for.
  [[nodiscard]] std::vector<cudaGraphNode_t> last_nodes() const;
  [[nodiscard]] bool may_start_early() const;
  void continue_after(std::vector<cudaGraphNode_t> nodes);
  void capture_loop(const int* flag, const std::function<void()>& body);

  template <class... Parameters, class... Arguments>
  void launch(void (*function)(Parameters...), dim3 blocks, dim3 threads, std::size_t shared_bytes,
              const Arguments&... arguments) {
    cudaLaunchConfig_t config{};
    config.gridDim = blocks;
    config.blockDim = threads;
    config.dynamicSmemBytes = shared_bytes;
    config.stream = stream_.get();
    // A small launch goes ahead of a large one that runs beside it, and so ends within its time.
    cudaLaunchAttribute priority{};
    priority.id = cudaLaunchAttributePriority;
    priority.val.priority = blocks.x <= 4 * static_cast<unsigned>(multiprocessors_) ? -1 : 0;
    cudaLaunchAttribute early_start{};
    early_start.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    early_start.val.programmaticStreamSerializationAllowed = 1;
    std::array attributes{priority, early_start};
    config.attrs = attributes.data();
    config.numAttrs = may_start_early() ? 2 : 1;
    gpu::check(cudaLaunchKernelEx(&config, function, arguments...));
  }

  int device_;
  bool graphs_;
  Stream stream_;
  Stream loop_stream_;  // captures the body of a loop
  std::string name_;
  int multiprocessors_ = 0;
  bool can_start_early_ = false;
  gpu::Caches blocks_;
  Array<double, Cuda> partials_;
  Array<unsigned, Cuda> finished_blocks_;
  Pinned<int, Cuda> flag_copy_;
};

}  // namespace eddyline
