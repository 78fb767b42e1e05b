// Flows on one GPU that share their launches, since a small one alone leaves it nearly idle.
//
// A member's recorded work is a tape of launches. Starting that only puts it on a list. When a
// member first needs a result, all tapes on the list that have the same kernels are zipped into one
// graph, which then serves any of them. Work that cannot be taped, such as a loop, runs by itself.
// One thread must drive all members.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "compute/cuda/cuda.cuh"
#include "compute/slabs.hpp"

namespace eddyline {

class Batch {
 public:
  Batch(int device, int members);

  /// Members use its stream.
  [[nodiscard]] Cuda& host() { return host_; }
  /// Its launches are then bound by their number of blocks, and not by the latency of one.
  [[nodiscard]] bool fills_gpu() const { return fills_gpu_; }

  PitchedAllocation allocate_rows(std::size_t row_bytes, std::size_t rows);
  Allocation allocate_pinned(std::size_t bytes) { return pinned_.cut(bytes); }

  /// Returns the round in which it will be sent.
  std::int64_t submit(std::shared_ptr<const gpu::Tape> tape);
  /// Comes before a member queues anything else. `round` is that of its last tape.
  void make_way(std::int64_t round);
  void synchronize();

 private:
  using Tapes = std::vector<std::shared_ptr<const gpu::Tape>>;

  /// The graph of all tapes that have had the same kernels.
  struct Zipped {
    std::vector<gpu::TapedLaunch::Kind> kinds;
    std::map<std::weak_ptr<const gpu::Tape>, int, std::owner_less<>> members;
    std::vector<std::uint8_t> was_due;
    Allocation is_due{nullptr, nullptr};
    Cuda::Graph graph;
  };

  void send();
  void launch(Zipped& zipped, const Tapes& due);
  void record(Zipped& zipped, Tapes tapes);
  void queue(const Zipped& zipped, const Tapes& tapes, std::size_t step,
             const std::vector<int>& members, bool is_pooled);

  Cuda host_;
  bool fills_gpu_;
  Slabs memory_;
  Slabs pinned_;
  Tapes waiting_;
  std::int64_t round_ = 1;
  bool is_busy_ = false;
  std::vector<Zipped> graphs_;
};

}  // namespace eddyline
