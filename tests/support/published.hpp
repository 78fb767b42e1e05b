// Holding a run against published figures. Each figure is recorded, for --gtest_output to print.
#pragma once

#include <cmath>
#include <string>
#include <utility>
#include <vector>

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

/// The last two times at which the first body's lift rose through zero. Throws if there are fewer.
inline std::pair<double, double> last_lift_period(const Trial& trial) {
  std::vector<double> rises;
  for (std::size_t n = 1; n < trial.history.size(); ++n) {
    const double before = trial.history[n - 1].bodies[0].force.y;
    const StepReport& step = trial.history[n];
    const double after = step.bodies[0].force.y;
    if (before < 0 && after >= 0) rises.push_back(step.time - step.dt * after / (after - before));
  }
  return {rises.at(rises.size() - 2), rises.at(rises.size() - 1)};
}

}  // namespace eddyline
