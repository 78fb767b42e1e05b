#include "compute/cuda/cuda.cuh"

#include <atomic>
#include <cstring>
#include <map>
#include <mutex>
#include <set>
#include <shared_mutex>
#include <string>
#include <utility>

#include "compute/block_cache.hpp"
#include "compute/cuda/cuda_batch.cuh"
#include "compute/cuda/gpu_sharing.hpp"
#include "compute/errors.hpp"

namespace eddyline {
namespace gpu {

void check(cudaError_t status, const char* file, int line) {
  if (status == cudaSuccess) return;
  static_cast<void>(cudaGetLastError());  // clears it, if it can be cleared
  if (status == cudaErrorMemoryAllocation) {
    throw ResourceError("out of GPU memory; use fewer cells, single precision, or --backend cpu");
  }
  const char* folder_end = std::strrchr(file, '/');
  throw ResourceError(std::string("CUDA failed at ") +
                      (folder_end != nullptr ? folder_end + 1 : file) + ":" + std::to_string(line) +
                      ": " + cudaGetErrorString(status));
}

std::shared_mutex& capture_mutex() {
  static std::shared_mutex mutex;
  return mutex;
}

}  // namespace gpu

namespace {

using gpu::check;

/// Enough for a flow of some ten million cells, and for the small records of many.
constexpr std::size_t most_idle_device_bytes = std::size_t{1} << 30U;
constexpr std::size_t most_idle_pinned_bytes = std::size_t{16} << 20U;

/// Those that a multiprocessor runs at once, at 64 registers each.
constexpr std::int64_t threads_in_wave = 1024;

// Nothing can be done about a failure to free, and a destructor may not throw.
void free_device(void* memory) {
  static_cast<void>(cudaFree(memory));
}

void free_pinned(void* memory) {
  static_cast<void>(cudaFreeHost(memory));
}

/// The caches that back ends have left to later ones, by device.
class Legacy {
 public:
  static Legacy& of_process() {
    // Never destroyed, since the driver may have gone by then.
    static auto* const legacy = new Legacy;
    return *legacy;
  }

  gpu::Caches take(int device) {
    constexpr std::size_t share = 32;  // since there are about so many at once
    const std::scoped_lock lock(mutex_);
    if (const auto left = caches_.find(device); left != caches_.end())
      return caches_.extract(left).mapped();
    return {std::make_shared<BlockCache>(free_device,
                                         most_idle_device_bytes / (gpus_are_shared() ? share : 1)),
            std::make_shared<BlockCache>(free_pinned, most_idle_pinned_bytes)};
  }

  void leave(int device, const gpu::Caches& caches) {
    const std::scoped_lock lock(mutex_);
    caches_.emplace(device, caches);
  }

 private:
  std::mutex mutex_;
  std::multimap<int, gpu::Caches> caches_;
};

__global__ void continue_if(cudaGraphConditionalHandle loop, const int* flag) {
  gpu::wait_for_turn();
  cudaGraphSetConditional(loop, *flag);
}

__global__ void tell_end(int* has_ended) {
  gpu::wait_for_turn();
  __threadfence_system();  // so that the host sees the results no later than this
  *has_ended = 1;
}

/// Runs `work` on a stream that is being captured, and ends the capture even if it throws.
cudaGraph_t finish_capture(cudaStream_t stream, const std::function<void()>& work) {
  cudaGraph_t graph = nullptr;
  try {
    work();
  } catch (...) {
    static_cast<void>(cudaStreamEndCapture(stream, &graph));
    throw;
  }
  check(cudaStreamEndCapture(stream, &graph));
  return graph;
}

}  // namespace

Cuda::Stream Cuda::create_stream(int device) {
  survey_gpus().require(device);
  check(cudaSetDevice(device));
  // There are then more threads than cores, so one that waits must let the others run.
  if (gpus_are_shared()) check(cudaSetDeviceFlags(cudaDeviceScheduleYield));
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  return {stream, cudaStreamDestroy};
}

Cuda::Cuda(const Placement& placement)
    : batch_(placement.batch),
      device_(placement.device),
      graphs_(placement.graphs),
      stream_(batch_ ? batch_->host().stream_ : create_stream(device_)),
      loop_stream_(batch_ ? batch_->host().loop_stream_ : create_stream(device_)),
      name_(batch_ ? batch_->host().name_ : survey_gpus().gpus[device_].name),
      blocks_(batch_ ? gpu::Caches{} : Legacy::of_process().take(device_)),
      partials_(*this, most_in_lockstep * most_partials),
      finished_blocks_(*this, most_in_lockstep),
      flag_copy_(*this, 1),
      has_ended_(*this, 1) {
  check(cudaDeviceGetAttribute(&multiprocessors_, cudaDevAttrMultiProcessorCount, device_));
  check(cudaDeviceGetAttribute(&most_shared_bytes_, cudaDevAttrMaxSharedMemoryPerBlockOptin,
                               device_));
  most_shared_bytes_ = lesser(most_shared_bytes_, 100 * 1024);  // so that two blocks fit on Hopper
  cudaFuncAttributes compiled{};
  check(cudaFuncGetAttributes(&compiled, continue_if));
  can_start_early_ = compiled.ptxVersion >= 90;  // as in wait_for_turn()
}

Cuda::~Cuda() {
  if (batch_ || !gpus_are_shared() || cudaStreamSynchronize(stream_.get()) != cudaSuccess) return;
  Legacy::of_process().leave(device_, blocks_);
}

cudaStream_t Cuda::stream() {
  if (batch_) batch_->make_way(round_);
  return stream_.get();
}

Commons& Cuda::commons() {
  if (!batch_) return commons_;
  static std::vector<Commons> of_batches(survey_gpus().gpus.size());
  return of_batches[device_];
}

// Work that was queued for a block's last owner is on this same stream, and so comes before the
// block is cleared.
Allocation Cuda::allocate(std::size_t bytes) {
  return allocate_rows(bytes, 1).memory;
}

PitchedAllocation Cuda::allocate_rows(std::size_t row_bytes, std::size_t rows) {
  if (batch_) return batch_->allocate_rows(row_bytes, rows);
  PitchedAllocation allocation = blocks_.device->lend({row_bytes, rows}, [&] {
    BlockCache::Block block{nullptr, row_bytes};
    check(cudaSetDevice(device_));
    check(rows == 1 ? cudaMalloc(&block.memory, row_bytes)
                    : cudaMallocPitch(&block.memory, &block.pitch_bytes, row_bytes, rows));
    return block;
  });
  check(cudaMemsetAsync(allocation.memory.get(), 0, allocation.pitch_bytes * rows, stream()));
  return allocation;
}

Allocation Cuda::allocate_pinned(std::size_t bytes) {
  if (batch_) return batch_->allocate_pinned(bytes);
  PitchedAllocation allocation = blocks_.pinned->lend({bytes, 1}, [&] {
    BlockCache::Block block{nullptr, bytes};
    check(cudaSetDevice(device_));
    check(cudaHostAlloc(&block.memory, bytes, cudaHostAllocMapped));
    return block;
  });
  synchronize();  // queued work may still use the block for its last owner
  std::memset(allocation.memory.get(), 0, bytes);
  return std::move(allocation.memory);
}

void Cuda::free_idle_memory() {
  if (batch_ || gpus_are_shared()) return;
  blocks_.device->free_idle();
  blocks_.pinned->free_idle();
}

void Cuda::copy_rows(const RowCopy& copy) {
  if (taping_) {
    taping_->is_whole = false;
    return;
  }
  check(cudaMemcpy2DAsync(copy.to, copy.to_pitch, copy.from, copy.from_pitch, copy.row_bytes,
                          copy.rows, cudaMemcpyDefault, stream()));
}

void Cuda::synchronize() {
  will_tell_end_ = false;
  batch_ ? batch_->synchronize() : check(cudaStreamSynchronize(stream_.get()));
}

Cuda::Graph Cuda::record(std::function<void()> work) {
  if (!graphs_) return work;
  const std::shared_lock lock(gpu::capture_mutex());
  check(cudaStreamBeginCapture(stream(), cudaStreamCaptureModeRelaxed));
  const std::shared_ptr<CUgraph_st> graph(finish_capture(stream_.get(), work), cudaGraphDestroy);
  cudaGraphExec_t instance = nullptr;
  check(cudaGraphInstantiate(&instance, graph.get(), cudaGraphInstantiateFlagUseNodePriority));
  const std::shared_ptr<CUgraphExec_st> owned(instance, cudaGraphExecDestroy);
  check(cudaGraphUpload(instance, stream_.get()));
  return [this, owned] { check(cudaGraphLaunch(owned.get(), stream())); };
}

std::shared_ptr<const gpu::Tape> Cuda::tape_of(const std::function<void()>& work) {
  taping_ = Taping{};
  try {
    work();
  } catch (...) {
    taping_.reset();
    throw;
  }
  Taping taped = std::exchange(taping_, std::nullopt).value();
  return taped.is_whole ? std::make_shared<const gpu::Tape>(std::move(taped.tape)) : nullptr;
}

Cuda::Graph Cuda::record_awaited(std::function<void()> work) {
  if (const auto tape = batch_ && graphs_ ? tape_of(work) : nullptr) {
    return [this, tape] {
      batch_->make_way(round_);
      round_ = batch_->submit(tape);
    };
  }
  // Where threads outnumber cores, they must wait in the driver, which lets the others run.
  if (batch_ || gpus_are_shared()) return record(std::move(work));
  Graph graph = record([this, work = std::move(work)] {
    work();
    launch(tell_end, 1, 1, 0, has_ended_.data());
  });
  return [this, graph = std::move(graph)] {
    std::atomic_ref(has_ended_[0]).store(0, std::memory_order_relaxed);
    graph();
    will_tell_end_ = true;
  };
}

void Cuda::await() {
  // They take some hundred microseconds. Only the driver can tell of an error.
  constexpr int most_looks = 1 << 20;
  const std::atomic_ref<int> has_ended(has_ended_[0]);
  for (int look = std::exchange(will_tell_end_, false) ? most_looks : 0; look > 0; --look) {
    if (has_ended.load(std::memory_order_acquire) != 0) return;
  }
  synchronize();
}

bool Cuda::is_capturing() const {
  cudaStreamCaptureStatus status{};
  check(cudaStreamIsCapturing(stream_.get(), &status));
  return status == cudaStreamCaptureStatusActive;
}

std::vector<cudaGraphNode_t> Cuda::last_nodes() const {
  cudaStreamCaptureStatus status{};
  const cudaGraphNode_t* nodes = nullptr;
  std::size_t count = 0;
  check(
      cudaStreamGetCaptureInfo(stream_.get(), &status, nullptr, nullptr, &nodes, nullptr, &count));
  return {nodes, nodes + count};
}

bool Cuda::may_start_early() const {
  if (!can_start_early_ || is_one_of_many_ || !is_capturing()) return false;
  const std::vector<cudaGraphNode_t> before = last_nodes();
  if (before.size() != 1) return false;
  cudaGraphNodeType type{};
  check(cudaGraphNodeGetType(before[0], &type));
  return type == cudaGraphNodeTypeKernel;
}

std::vector<cudaLaunchAttribute> Cuda::attributes_of(unsigned blocks,
                                                     std::size_t shared_bytes) const {
  std::vector<cudaLaunchAttribute> attributes;
  const auto add = [&](cudaLaunchAttributeID id) -> cudaLaunchAttributeValue& {
    return attributes.emplace_back(cudaLaunchAttribute{.id = id}).val;
  };
  const int each = divide_up(static_cast<int>(blocks), multiprocessors_);
  // A small launch goes ahead of a large one that runs beside it, and so ends within its time.
  add(cudaLaunchAttributePriority).priority = each <= 4 ? -1 : 0;
  if (may_start_early())
    add(cudaLaunchAttributeProgrammaticStreamSerialization).programmaticStreamSerializationAllowed =
        1;
  // A multiprocessor must run dry before it can give more of its cache to shared memory. So all the
  // launches of a small grid ask for the same, which has room for one tile.
  constexpr int percent_for_one_tile = 25;
  if (each <= (shared_bytes > 0 ? 1 : 16) && !is_one_of_many_ && !gpus_are_shared())
    add(cudaLaunchAttributePreferredSharedMemoryCarveout).sharedMemCarveout = percent_for_one_tile;
  return attributes;
}

void Cuda::launch(const void* function, dim3 blocks, dim3 threads, std::size_t shared_bytes,
                  void** arguments) {
  if (shared_bytes > default_shared_bytes)
    check(cudaFuncSetAttribute(function, cudaFuncAttributeMaxDynamicSharedMemorySize,
                               most_shared_bytes_));
  std::vector<cudaLaunchAttribute> attributes = attributes_of(blocks.x * blocks.y, shared_bytes);
  const cudaLaunchConfig_t config{
      blocks,   threads,           shared_bytes,
      stream(), attributes.data(), static_cast<unsigned>(attributes.size())};
  check(cudaLaunchKernelExC(&config, function, arguments));
}

void Cuda::continue_after(std::vector<cudaGraphNode_t> nodes) {
  check(cudaStreamUpdateCaptureDependencies(stream_.get(), nodes.data(), nullptr, nodes.size(),
                                            cudaStreamSetCaptureDependencies));
}

void Cuda::side_by_side(std::initializer_list<std::function<void()>> jobs) {
  if (!is_capturing()) {
    for (const auto& job : jobs) job();
    return;
  }
  const std::vector<cudaGraphNode_t> fork = last_nodes();
  std::set<cudaGraphNode_t> ends;
  for (const auto& job : jobs) {
    continue_after(fork);
    const bool outer =
        std::exchange(is_second_branch_, is_second_branch_ || &job == jobs.begin() + 1);
    job();
    is_second_branch_ = outer;
    // A job that launches nothing adds nothing to wait for, which would prevent an early start.
    if (const auto last = last_nodes(); last != fork) ends.insert(last.begin(), last.end());
  }
  continue_after(ends.empty() ? fork : std::vector(ends.begin(), ends.end()));
}

void Cuda::repeat_while(const int* flag, const std::function<void()>& body) {
  if (taping_) {
    taping_->is_whole = false;
    return;
  }
  if (is_capturing()) {
    capture_loop(flag, body);
    return;
  }
  while (true) {
    check(cudaMemcpyAsync(flag_copy_.data(), flag, sizeof(int), cudaMemcpyDefault, stream()));
    synchronize();
    if (flag_copy_[0] == 0) return;
    body();
  }
}

void Cuda::capture_loop(const int* flag, const std::function<void()>& body) {
  cudaStreamCaptureStatus status{};
  cudaGraph_t graph = nullptr;
  check(cudaStreamGetCaptureInfo(stream_.get(), &status, nullptr, &graph));
  cudaGraphConditionalHandle loop{};
  check(cudaGraphConditionalHandleCreate(&loop, graph, 0, 0));
  launch(continue_if, 1, 1, 0, loop, flag);

  const std::vector<cudaGraphNode_t> before = last_nodes();
  cudaGraphNodeParams parameters{};
  parameters.type = cudaGraphNodeTypeConditional;
  parameters.conditional.handle = loop;
  parameters.conditional.type = cudaGraphCondTypeWhile;
  parameters.conditional.size = 1;
  cudaGraphNode_t node = nullptr;
  check(cudaGraphAddNode(&node, graph, before.data(), nullptr, before.size(), &parameters));
  continue_after({node});

  std::swap(stream_, loop_stream_);
  check(cudaStreamBeginCaptureToGraph(stream_.get(), parameters.conditional.phGraph_out[0], nullptr,
                                      nullptr, 0, cudaStreamCaptureModeRelaxed));
  finish_capture(stream_.get(), [&] {
    body();
    launch(continue_if, 1, 1, 0, loop, flag);
  });
  std::swap(stream_, loop_stream_);
}

bool Cuda::is_large(Box box) const {
  return box.extent().count() > 3 * threads_in_wave * multiprocessors_ &&
         box.begin.j % PatchMask::height == 0;  // or strips would straddle patches
}

/// A launch that takes several waves starts where the last such one ended, whose rows are still in
/// the cache.
gpu::Order Cuda::next_order(std::int64_t threads) {
  using gpu::Order;
  if (threads <= threads_in_wave * multiprocessors_ * 3 / 2) return Order::forwards;
  return last_order_ = last_order_ == Order::forwards ? Order::backwards : Order::forwards;
}

gpu::Sweep Cuda::plan(Box box, int strip) const {
  // Small boxes get an index for each thread, which has the least latency. Large ones get several,
  // which spreads the cost of starting a block.
  constexpr int blocks_per_multiprocessor = 32;
  constexpr int most_rows = 32;
  gpu::Sweep sweep(box, strip);
  if (batch_ && batch_->fills_gpu() && box.extent().ny > most_rows) sweep.rows = most_rows / 2;
  while (sweep.rows < most_rows && sweep.blocks() > blocks_per_multiprocessor * multiprocessors_)
    sweep.rows *= 2;
  return sweep;
}

/// A block's part in a reduction costs as much as several rows, so they are as few as fill whole
/// waves, but not so long that those over a body end far behind the rest.
gpu::Sweep Cuda::plan_reduction(Box box, int strip, int resident) const {
  constexpr int most_rows = 64;
  gpu::Sweep sweep(box, strip);
  if (sweep.columns > most_reducing_blocks)
    throw ResourceError("the grid is too wide for the GPU back end");
  const int wave = resident * multiprocessors_;
  const int step = sweep.rows;
  sweep.rows = most_rows;
  const int blocks = lesser(divide_up(sweep.blocks(), wave) * wave, most_reducing_blocks);
  const int rows = divide_up(box.extent().ny, blocks / sweep.columns);
  sweep.rows = step * greater(1, divide_up(rows, step));
  return sweep;
}

}  // namespace eddyline
