// What the fuzzers have found, each cut down to its cause.
#include <gmock/gmock.h>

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

}  // namespace
}  // namespace eddyline
