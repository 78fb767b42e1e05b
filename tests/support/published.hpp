// Holding a run against published figures. Each figure is recorded, for --gtest_output to print.
#pragma once

#include <cmath>
#include <string>

#include "support/trial.hpp"

namespace eddyline {

inline void expect_within(double share, double published, double computed,
                          const std::string& name) {
  EXPECT_NEAR(computed, published, share * std::abs(published)) << name;
  ::testing::Test::RecordProperty(
      name, fmt::format("{:.6g} ({:+.3f}%)", computed, 100 * (computed / published - 1)));
}

inline void expect_between(double least, double most, double computed, const std::string& name) {
  EXPECT_GE(computed, least) << name;
  EXPECT_LE(computed, most) << name;
  ::testing::Test::RecordProperty(name, fmt::format("{:.6g}", computed));
}

}  // namespace eddyline
