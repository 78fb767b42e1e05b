#include "compute/block_cache.hpp"

#include <algorithm>
#include <iterator>

#include "compute/errors.hpp"

namespace eddyline {

PitchedAllocation BlockCache::lend(Shape shape, const std::function<Block()>& create) {
  std::optional<Block> block = take(shape);
  try {
    if (!block) block = create();
  } catch (const ResourceError&) {
    trim(0);
    block = create();
  }
  const auto give_back = [home = weak_from_this(), free = free_,
                          entry = Entry{shape, *block}](void* memory) {
    const std::shared_ptr<BlockCache> cache = home.lock();
    if (cache && entry.bytes() <= cache->most_bytes_) {
      cache->keep(entry);
    } else {
      free(memory);
    }
  };
  return {{block->memory, give_back}, block->pitch_bytes};
}

std::optional<BlockCache::Block> BlockCache::take(Shape shape) {
  const std::scoped_lock lock(mutex_);
  const auto newest = std::ranges::find(idle_.rbegin(), idle_.rend(), shape, &Entry::shape);
  if (newest == idle_.rend()) return std::nullopt;
  const Entry entry = *newest;
  idle_.erase(std::next(newest).base());
  idle_bytes_ -= entry.bytes();
  return entry.block;
}

void BlockCache::keep(const Entry& entry) {
  {
    const std::scoped_lock lock(mutex_);
    idle_.push_back(entry);
    idle_bytes_ += entry.bytes();
  }
  trim(most_bytes_);
}

void BlockCache::trim(std::size_t bytes) {
  // A flow has some 150. This keeps the search through them short.
  constexpr std::size_t most_blocks = 1024;
  const std::scoped_lock lock(mutex_);
  while (!idle_.empty() && (idle_bytes_ > bytes || idle_.size() > most_blocks)) {
    free_(idle_.front().block.memory);
    idle_bytes_ -= idle_.front().bytes();
    idle_.pop_front();
  }
}

}  // namespace eddyline
