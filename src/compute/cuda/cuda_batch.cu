#include "compute/cuda/cuda_batch.cuh"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

namespace eddyline {
namespace {

/// Enough for a few kinds of step, each with and without a member that now and then drops out.
constexpr std::size_t most_graphs = 16;

/// Each holds the buffers of a few members.
constexpr std::size_t slab_bytes = std::size_t{16} << 20U;
constexpr std::size_t pinned_slab_bytes = std::size_t{1} << 20U;

}  // namespace

std::shared_ptr<Batch> make_batch(int device) {
  return std::make_shared<Batch>(device);
}

Batch::Batch(int device)
    : host_({.backend = BackendKind::cuda, .device = device}),
      memory_(slab_bytes, [this](std::size_t bytes) { return host_.allocate(bytes); }),
      pinned_(pinned_slab_bytes,
              [this](std::size_t bytes) { return host_.allocate_pinned(bytes); }) {}

PitchedAllocation Batch::allocate_rows(std::size_t row_bytes, std::size_t rows) {
  const std::size_t pitch_bytes = Slabs::aligned(row_bytes);
  return {memory_.cut(pitch_bytes * rows), pitch_bytes};
}

std::int64_t Batch::submit(std::shared_ptr<const gpu::Tape> tape) {
  waiting_.push_back(std::move(tape));
  return round_;
}

void Batch::make_way(std::int64_t round) {
  if (round == round_) send();
  is_busy_ = true;
}

void Batch::synchronize() {
  send();
  if (std::exchange(is_busy_, false)) host_.synchronize();
}

void Batch::send() {
  ++round_;
  for (Tapes left = std::exchange(waiting_, {}); !left.empty();) {
    const auto is_alike = [first = left.front()](const auto& tape) {
      return std::ranges::equal(*tape, *first, {}, &gpu::TapedLaunch::kind,
                                &gpu::TapedLaunch::kind);
    };
    const auto others = std::ranges::stable_partition(left, is_alike).begin();
    is_busy_ = true;
    graph_of({left.begin(), others})();
    left.erase(left.begin(), others);
  }
}

const Cuda::Graph& Batch::graph_of(const Tapes& tapes) {
  const auto known = std::ranges::find(graphs_, tapes, &Zipped::tapes);
  if (known != graphs_.end()) return known->graph;
  if (graphs_.size() == most_graphs) graphs_.pop_front();
  return graphs_.emplace_back(Zipped{tapes, host_.record([&] { queue(tapes); })}).graph;
}

void Batch::queue(const Tapes& tapes) {
  const auto members = static_cast<int>(tapes.size());
  for (std::size_t n = 0; const gpu::TapedLaunch& model : *tapes.front()) {
    const auto [function, most_jobs, together, threads_x, threads_y, shared_bytes] = model.kind;
    const int share = divide_up(members, divide_up(members, most_jobs));
    for (int first = 0; first < members; first += share) {
      int count = std::min(share, members - first);
      int blocks = 0;
      std::vector<std::byte> jobs;
      for (int member = first; member < first + count; ++member) {
        const gpu::TapedLaunch& own = (*tapes[member])[n];
        blocks = std::max(blocks, own.blocks);
        jobs.insert(jobs.end(), own.job.begin(), own.job.end());
      }
      jobs.resize(most_jobs * model.job.size());
      std::array<void*, 2> arguments{&count, jobs.data()};
      host_.launch(function, dim3(blocks, divide_up(count, together)), {threads_x, threads_y},
                   shared_bytes, arguments.data());
    }
    ++n;
  }
}

}  // namespace eddyline
