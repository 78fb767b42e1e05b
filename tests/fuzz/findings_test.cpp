// What the fuzzers have found, each cut down to its cause.
#include <gmock/gmock.h>

#include <limits>

#include "fuzz/trials.hpp"

namespace eddyline {
namespace {

using testing::HasSubstr;

TEST(Fuzzing, StartsFromInputsThatAreAccepted) {
  EXPECT_EQ(try_scene("{domain: {x: [0, 1], y: [0, 1], cells: [4, 4]}, fluid: {viscosity: 1}, "
                      "time: {end: 1}}"),
            "accepted");
  EXPECT_EQ(try_shape("0 0\n1 0\n0 1\n"), "accepted");
  EXPECT_EQ(try_shape("<svg><circle r='1'/></svg>"), "accepted");
  EXPECT_THAT(try_checkpoint("Eddyline checkpoint\nbytes 9"), HasSubstr("checksum"));
  for (const bool lively : {false, true})
    EXPECT_EQ(try_entries(sample_entries(lively)), "accepted");
}

TEST(Fuzzing, ACheckpointsClockMustBeATimeAndACount) {
  using Limits = std::numeric_limits<double>;
  const auto outcome_with = []<class T>(const std::string& path, T value) {
    ArchiveEntries entries = sample_entries(false);
    entries.at(path).elements<T>().front() = value;
    return try_entries(std::move(entries));
  };
  for (const std::string path : {"time", "simulation/flow/clock/time"}) {
    for (const double time : {Limits::quiet_NaN(), Limits::infinity(), -1.0})
      EXPECT_THAT(outcome_with(path, time), HasSubstr("its '" + path + "' does not fit"));
  }
  for (const std::string path : {"step", "simulation/flow/clock/steps"})
    EXPECT_THAT(outcome_with(path, std::int64_t{-1}), HasSubstr("its '" + path + "' does not fit"));
}

}  // namespace
}  // namespace eddyline
