#include "compute/slabs.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <random>
#include <span>
#include <vector>

namespace eddyline {
namespace {

class SlabsOfMemory : public testing::Test {
 protected:
  static constexpr std::size_t slab_bytes = 8 * Slabs::alignment;

  int alive = 0;
  Slabs slabs{slab_bytes, [this](std::size_t bytes) {
                ++alive;
                return Allocation(std::calloc(bytes, 1), [this](void* memory) {
                  --alive;
                  std::free(memory);
                });
              }};
};

TEST_F(SlabsOfMemory, GiveBuffersOfZerosThatDoNotOverlap) {
  std::mt19937 random(1);
  std::vector<Allocation> kept;
  for (int n = 0; n < 200; ++n) {
    const std::size_t size = 1 + random() % (slab_bytes / 3);
    kept.push_back(slabs.cut(size));
    const std::span bytes(static_cast<char*>(kept.back().get()), size);
    ASSERT_THAT(bytes, testing::Each(0));
    std::ranges::fill(bytes, 1);
    if (random() % 2 == 0) kept.pop_back();
  }
}

TEST_F(SlabsOfMemory, AreFreedWithTheirLastBuffer) {
  std::vector<Allocation> buffers(9);
  for (Allocation& buffer : buffers) buffer = slabs.cut(1);
  EXPECT_EQ(alive, 2);
  for (int n = 0; n < 7; ++n) buffers[n].reset();
  EXPECT_EQ(alive, 2);
  buffers[7].reset();
  EXPECT_EQ(alive, 1);
}

}  // namespace
}  // namespace eddyline
