// The queue between the solver and the encoders.

#include "output/encoding_queue.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <stdexcept>

namespace eddyline {
namespace {

/// The most jobs that were ever accepted and not done, when jobs are slow.
int longest_backlog(int threads, std::size_t bytes) {
  constexpr int jobs = 40;
  std::atomic<int> done = 0;
  int longest = 0;
  EncodingQueue queue(threads);
  for (int pushed = 1; pushed <= jobs; ++pushed) {
    queue.push(bytes, [&] {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
      ++done;
    });
    longest = std::max(longest, pushed - done);
  }
  queue.finish();
  EXPECT_EQ(done, jobs);
  return longest;
}

TEST(EncodingQueue, HoldsFewJobsAndFewBytes) {
  EXPECT_LE(longest_backlog(1, 1), 3);
  EXPECT_LE(longest_backlog(4, EncodingQueue::byte_limit / 2), 2);
  EXPECT_LE(longest_backlog(4, EncodingQueue::byte_limit * 2), 1);
}

TEST(EncodingQueue, FinishesItsJobsBeforeItGoes) {
  std::atomic<int> done = 0;
  {
    EncodingQueue queue(2);
    for (int job = 0; job < 100; ++job) queue.push(1, [&] { ++done; });
  }
  EXPECT_EQ(done, 100);
}

TEST(EncodingQueue, HandsAFailureToTheSolversThread) {
  EncodingQueue queue(1);
  queue.push(1, [] { throw std::range_error("full"); });
  EXPECT_THROW(queue.finish(), std::range_error);
  EXPECT_THROW(queue.check(), std::range_error);
  EXPECT_THROW(queue.push(1, [] {}), std::range_error);
}

}  // namespace
}  // namespace eddyline
