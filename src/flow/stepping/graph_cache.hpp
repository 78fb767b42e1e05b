// Work that is recorded when it is first needed, and from then on only launched.
#pragma once

#include <cstdint>
#include <map>
#include <utility>

#include "flow/stepping/scheme.hpp"

namespace eddyline {

enum class Work : std::uint8_t { second_correction, further_corrections, reprojection, steps };

constexpr Work work_of(const Scheme& scheme, bool walls_may_touch) {
  return static_cast<Work>(static_cast<int>(Work::steps) + 4 * static_cast<int>(scheme.kind) +
                           (scheme.ramps ? 2 : 0) + (walls_may_touch ? 1 : 0));
}

template <class Backend>
class GraphCache {
 public:
  explicit GraphCache(Backend& backend) : backend_(&backend) {}

  /// Unless it has been. `queue` is kept, and must always queue the same launches with the same
  /// arguments.
  template <class Queue>
  void record(Work work, Queue queue) {
    if (graphs_.contains(work)) return;
    graphs_.emplace(work, backend_->record_awaited(std::move(queue)));
    ++recordings_;
  }
  /// The caller awaits it.
  void launch(Work work) const { graphs_.at(work)(); }

  /// Call it when memory that they point into has moved.
  void clear() { graphs_.clear(); }
  /// How often any work has been recorded.
  [[nodiscard]] int recordings() const { return recordings_; }

 private:
  Backend* backend_;
  std::map<Work, typename Backend::Graph> graphs_;
  int recordings_ = 0;
};

}  // namespace eddyline
