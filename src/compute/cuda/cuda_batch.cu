#include "compute/cuda/cuda_batch.cuh"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

namespace eddyline {
namespace {

/// Fewer are done sooner one by one.
constexpr std::size_t fewest_pooled = 6;

/// Some batches of so many keep a GPU busy.
constexpr int fewest_that_fill = 16;
/// Each holds the buffers of a few members.
constexpr std::size_t slab_bytes = std::size_t{16} << 20U;
constexpr std::size_t pinned_slab_bytes = std::size_t{1} << 20U;

}  // namespace

std::shared_ptr<Batch> make_batch(int device, int members) {
  return std::make_shared<Batch>(device, members);
}

Batch::Batch(int device, int members)
    : host_({.backend = BackendKind::cuda, .device = device}),
      fills_gpu_(members >= fewest_that_fill),
      memory_(slab_bytes, [this](std::size_t bytes) { return host_.allocate(bytes); }),
      pinned_(pinned_slab_bytes,
              [this](std::size_t bytes) { return host_.allocate_pinned(bytes); }) {
  host_.is_one_of_many_ = true;
}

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
    std::vector<gpu::TapedLaunch::Kind> kinds;
    for (const gpu::TapedLaunch& one : *left.front()) kinds.push_back(one.kind);
    const auto is_alike = [&](const auto& tape) {
      return std::ranges::equal(*tape, kinds, {}, &gpu::TapedLaunch::kind);
    };
    const auto others = std::ranges::stable_partition(left, is_alike).begin();
    const auto known = std::ranges::find(graphs_, kinds, &Zipped::kinds);
    is_busy_ = true;
    launch(known != graphs_.end() ? *known : graphs_.emplace_back(Zipped{kinds}),
           {left.begin(), others});
    left.erase(left.begin(), others);
  }
}

void Batch::launch(Zipped& zipped, const Tapes& due) {
  if (!std::ranges::all_of(due, [&](const auto& tape) { return zipped.members.contains(tape); }))
    record(zipped, due);
  std::vector<std::uint8_t> is_due(zipped.members.size());
  for (const auto& tape : due) is_due[zipped.members.find(tape)->second] = 1;
  if (is_due != zipped.was_due) {
    const std::size_t bytes = is_due.size();
    zipped.was_due = std::move(is_due);
    host_.copy_rows({zipped.is_due.get(), bytes, zipped.was_due.data(), bytes, bytes, 1});
  }
  zipped.graph();
}

void Batch::record(Zipped& zipped, Tapes tapes) {
  for (const auto& known : std::views::keys(std::exchange(zipped.members, {}))) {
    const auto tape = known.lock();
    if (tape && std::ranges::find(tapes, tape) == tapes.end()) tapes.push_back(tape);
  }
  zipped.was_due.clear();
  zipped.is_due = host_.allocate(tapes.size());
  zipped.graph = host_.record([&] {
    for (std::size_t step = 0; step < zipped.kinds.size(); ++step) {
      std::map<const void*, std::vector<int>> pools;
      for (int member = 0; const auto& tape : tapes)
        pools[(*tape)[step].pooling.pool].push_back(member++);
      std::vector<int> alone;
      for (const auto& [pool, members] : pools) {
        if (pool != nullptr && members.size() >= fewest_pooled) {
          queue(zipped, tapes, step, members, true);
        } else {
          alone.insert(alone.end(), members.begin(), members.end());
        }
      }
      if (!alone.empty()) queue(zipped, tapes, step, alone, false);
    }
  });
  for (int member = 0; const auto& tape : tapes) zipped.members.emplace(tape, member++);
}

void Batch::queue(const Zipped& zipped, const Tapes& tapes, std::size_t step,
                  const std::vector<int>& members, bool is_pooled) {
  const auto [function, most_jobs, threads_x, threads_y, shared_bytes] = zipped.kinds[step];
  const gpu::TapedLaunch& model = (*tapes[members.front()])[step];
  const auto count = static_cast<int>(members.size());
  const int share = divide_up(count, divide_up(count, most_jobs));
  for (int first = 0; first < count; first += share) {
    gpu::Roll roll{std::min(share, count - first), static_cast<const bool*>(zipped.is_due.get())};
    int blocks = 0;
    std::vector<std::byte> jobs;
    for (int n = 0; n < roll.count; ++n) {
      const gpu::TapedLaunch& own = (*tapes[roll.members.at(n) = members[first + n]])[step];
      blocks = std::max(blocks, own.blocks);
      jobs.insert(jobs.end(), own.job.begin(), own.job.end());
    }
    jobs.resize(most_jobs * model.job.size());
    std::array<void*, 2> arguments{&roll, jobs.data()};
    if (is_pooled) {
      host_.launch(model.pooling.function, model.pooling.blocks, gpu::block_size, 0,
                   arguments.data());
    } else {
      host_.launch(function, dim3(blocks, roll.count), {threads_x, threads_y}, shared_bytes,
                   arguments.data());
    }
  }
}

}  // namespace eddyline
