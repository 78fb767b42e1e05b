// The bundled benchmark scenes with stretched grids, against published values. At full size they
// take a CPU minutes, so there they run on coarser grids.

#include <algorithm>
#include <span>

#include "support/published.hpp"
#include "support/trial.hpp"

namespace eddyline {
namespace {

class StretchedBenchmarks : public Physics {
 protected:
  static bool is_full_size() { return GetParam() == BackendKind::cuda; }

  /// The places along a line, which runs in x, at which a quantity changes sign.
  static std::vector<double> zeros(const Trial& trial, int line, double Sample::* quantity) {
    std::span<const Sample> samples = trial.simulation->sample_lines().flow;
    for (int before = 0; before < line; ++before) {
      samples = samples.subspan(trial.setup.lines[before].points);
    }
    const std::vector<Point> points = points_of(trial.setup.lines[line]);
    std::vector<double> places;
    for (std::size_t n = 1; n < points.size(); ++n) {
      const double a = samples[n - 1].*quantity;
      const double b = samples[n].*quantity;
      if (a * b < 0) places.push_back(std::lerp(points[n - 1].x, points[n].x, a / (a - b)));
    }
    return places;
  }
};

// Fornberg (1980), J. Fluid Mech. 98, 819.
TEST_P(StretchedBenchmarks, CylinderWithASteadyWake) {
  const Overrides coarse{"Re=40", "N=16", "domain.refine.growth=1.12", "initial.v=0",
                         "time.end=60"};
  const Trial trial = run(bundled("cylinder", is_full_size() ? Overrides{"Re=40"} : coarse));
  EXPECT_LE(trial.setup.flow.grid.extent().count(), 250'000);
  const double share = is_full_size() ? 0.02 : 0.04;
  expect_within(share, 1.498, trial.coefficient(trial.last().bodies[0].force.x), "cd");
  const std::vector<double> ends = zeros(trial, 0, &Sample::u);
  ASSERT_EQ(ends.size(), 1);
  expect_within(share, 2.24, ends[0] - 0.5, "wake");
}

// The range of the computations that Qu et al. (2013), J. Fluids Struct. 39, 347, collect.
TEST_P(StretchedBenchmarks, CylinderThatShedsVortices) {
  if (!is_full_size()) GTEST_SKIP() << "too slow without a GPU";
  const Trial trial = run(bundled("cylinder"));
  const auto [begin, end] = last_lift_period(trial);
  double impulse = 0;
  for (const StepReport& step : trial.history) {
    const double overlap = std::min(step.time, end) - std::max(step.time - step.dt, begin);
    impulse += step.bodies[0].force.x * std::max(overlap, 0.0);
  }
  const double lift = trial.largest([begin = begin](const StepReport& step) {
    return step.time > begin ? std::abs(step.bodies[0].force.y) : 0;
  });
  expect_between(1.31, 1.35, trial.coefficient(impulse / (end - begin)), "cd");
  expect_between(0.163, 0.167, 1 / (end - begin), "strouhal");
  expect_between(0.31, 0.34, trial.coefficient(lift), "cl_amplitude");
}

// Kurtulus (2015) and Di Ilio et al. (arXiv:2006.10487). The values were read off plots.
TEST_P(StretchedBenchmarks, Naca0012) {
  const auto coefficients = [](const std::string& alpha) {
    const Overrides coarse{alpha, "N=80", "domain.refine.growth=1.15", "time.end=8"};
    const Trial trial = run(bundled("naca-0012", is_full_size() ? Overrides{alpha} : coarse));
    return trial.last().bodies[0].force * trial.coefficient(1);
  };
  const double share = is_full_size() ? 0.05 : 0.1;
  const Point level = coefficients("alpha=0");
  expect_within(share, 0.12, level.x, "cd_0");
  EXPECT_NEAR(level.y, 0, 1e-3);
  const Point raised = coefficients("alpha=4");
  expect_within(share, 0.125, raised.x, "cd_4");
  expect_within(share, 0.204, raised.y, "cl_4");
}

// Gartling (1990), Int. J. Numer. Meth. Fluids 11, 953.
TEST_P(StretchedBenchmarks, BackwardFacingStep) {
  if (!is_full_size()) GTEST_SKIP() << "too slow without a GPU";
  const Trial trial = run(bundled("backward-step"));
  EXPECT_TRUE(trial.last().steady);
  const std::vector<double> lower = zeros(trial, 0, &Sample::vorticity);
  const std::vector<double> upper = zeros(trial, 1, &Sample::vorticity);
  ASSERT_FALSE(lower.empty());  // a small eddy in the corner comes first
  ASSERT_EQ(upper.size(), 2);
  expect_within(0.02, 6.10, lower.back(), "lower_reattachment");
  expect_within(0.02, 4.85, upper[0], "upper_separation");
  expect_within(0.02, 10.48, upper[1], "upper_reattachment");
}

ON_EACH_BACKEND(StretchedBenchmarks);

}  // namespace
}  // namespace eddyline
