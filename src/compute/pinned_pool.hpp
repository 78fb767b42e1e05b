// Reuses download buffers, because pinning memory takes longer than filling it.
#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "compute/memory.hpp"

namespace eddyline {

/// Lends pinned buffers of one size. A buffer returns when its last holder lets go, on any thread,
/// and may outlive the pool.
template <class T, class Backend>
class PinnedPool {
 public:
  using Buffer = Pinned<T, Backend>;

  PinnedPool(Backend& backend, std::size_t size) : backend_(&backend), size_(size) {}

  std::shared_ptr<Buffer> borrow() {
    std::unique_ptr<Buffer> buffer = shelf_->take();
    if (!buffer) buffer = std::make_unique<Buffer>(*backend_, size_);
    return {buffer.release(),
            [shelf = shelf_](Buffer* used) { shelf->put(std::unique_ptr<Buffer>(used)); }};
  }

 private:
  class Shelf {
   public:
    std::unique_ptr<Buffer> take() {
      const std::scoped_lock lock(mutex_);
      if (idle_.empty()) return nullptr;
      std::unique_ptr<Buffer> buffer = std::move(idle_.back());
      idle_.pop_back();
      return buffer;
    }

    void put(std::unique_ptr<Buffer> buffer) {
      const std::scoped_lock lock(mutex_);
      idle_.push_back(std::move(buffer));
    }

   private:
    std::mutex mutex_;
    std::vector<std::unique_ptr<Buffer>> idle_;
  };

  Backend* backend_;
  std::size_t size_;
  std::shared_ptr<Shelf> shelf_ = std::make_shared<Shelf>();
};

}  // namespace eddyline
