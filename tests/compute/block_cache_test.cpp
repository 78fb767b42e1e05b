#include "compute/block_cache.hpp"

#include <gtest/gtest.h>

#include <cstdlib>

#include "compute/errors.hpp"

namespace eddyline {
namespace {

class BlockCaches : public testing::Test {
 protected:
  static inline int alive = 0;

  static void release(void* memory) {
    --alive;
    std::free(memory);
  }

  Allocation lend(std::size_t bytes, int most_alive = 100) {
    const auto create = [&] {
      if (alive >= most_alive) throw ResourceError("out of memory");
      ++alive;
      return BlockCache::Block{std::malloc(bytes), bytes};
    };
    return cache->lend({bytes, 1}, create).memory;
  }

  void TearDown() override {
    cache.reset();
    EXPECT_EQ(alive, 0);
  }

  std::shared_ptr<BlockCache> cache = std::make_shared<BlockCache>(release, 100);
};

TEST_F(BlockCaches, LendABlockAgainOnlyOnceItIsFreeAndOnlyForItsSize) {
  Allocation first = lend(40);
  const void* address = first.get();
  const Allocation second = lend(40);
  EXPECT_NE(second.get(), address);
  first.reset();
  EXPECT_NE(lend(30).get(), address);
  EXPECT_EQ(lend(40).get(), address);
}

TEST_F(BlockCaches, KeepNoMoreThanTheirLimit) {
  for (const std::size_t bytes : {40, 41, 42, 101}) lend(bytes);
  EXPECT_EQ(alive, 2);
  cache->free_idle();
  EXPECT_EQ(alive, 0);
}

TEST_F(BlockCaches, GiveUpWhatTheyKeepWhenMemoryRunsOut) {
  lend(40);
  const Allocation held = lend(50, 1);
  EXPECT_THROW(lend(60, 1), ResourceError);
}

TEST_F(BlockCaches, MayEndBeforeTheirBlocks) {
  const Allocation held = lend(40);
  cache.reset();
  EXPECT_EQ(alive, 1);
}

}  // namespace
}  // namespace eddyline
