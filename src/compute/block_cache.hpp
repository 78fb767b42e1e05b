// Keeps freed blocks of memory for the next request of the same shape. A flow that is rebuilt asks
// for much what the last one gave up, and a GPU's allocator is slow and waits for the whole device.
#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>

#include "compute/memory.hpp"

namespace eddyline {

/// Own it by a shared_ptr. Its blocks may be given up on any thread, and may outlive it.
class BlockCache : public std::enable_shared_from_this<BlockCache> {
 public:
  struct Shape {
    std::size_t row_bytes = 0;
    std::size_t rows = 0;

    bool operator==(const Shape&) const = default;
  };

  struct Block {
    void* memory = nullptr;
    std::size_t pitch_bytes = 0;
  };

  using Free = void (*)(void*);

  /// Beyond `most_bytes` of idle blocks, the oldest are freed.
  BlockCache(Free free, std::size_t most_bytes) : free_(free), most_bytes_(most_bytes) {}
  BlockCache(const BlockCache&) = delete;
  BlockCache& operator=(const BlockCache&) = delete;
  ~BlockCache() { trim(0); }

  /// An idle block, with whatever it held, or else one from `create`. If that throws a
  /// ResourceError, it is tried once more with all idle blocks freed.
  PitchedAllocation lend(Shape shape, const std::function<Block()>& create);

  void free_idle() { trim(0); }

 private:
  struct Entry {
    Shape shape;
    Block block;

    [[nodiscard]] std::size_t bytes() const { return block.pitch_bytes * shape.rows; }
  };

  std::optional<Block> take(Shape shape);
  void keep(const Entry& entry);
  void trim(std::size_t bytes);

  Free free_;
  std::size_t most_bytes_;
  std::mutex mutex_;
  std::deque<Entry> idle_;  // the oldest first
  std::size_t idle_bytes_ = 0;
};

}  // namespace eddyline
