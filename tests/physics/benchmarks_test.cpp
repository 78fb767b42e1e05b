// The bundled benchmark scenes, at full size, against published values.

#include <array>

#include "support/published.hpp"
#include "support/trial.hpp"

namespace eddyline {
namespace {

class Benchmarks : public Physics {};

// Schäfer and Turek (1996), with the later and finer values of Nabh (1998).
TEST_P(Benchmarks, SchaeferTurekSteady) {
  const Trial trial = run(bundled("schaefer-turek-2d1"));
  const StepReport& end = trial.last();
  EXPECT_TRUE(end.steady);
  expect_within(0.001, 5.57954, trial.coefficient(end.bodies[0].force.x), "cd");
  expect_within(0.05, 0.010619, trial.coefficient(end.bodies[0].force.y),
                "cl");  // 0.2% of the force
  expect_within(0.01, 0.11752, end.probes[0].pressure - end.probes[1].pressure, "dp");
}

// The same paper's periodic case, with the values of FeatFlow (TU Dortmund).
TEST_P(Benchmarks, SchaeferTurekPeriodic) {
  const Trial trial = run(bundled("schaefer-turek-2d2"));
  const auto [begin, end] = last_lift_period(trial);
  const double period = end - begin;
  const auto largest = [&](Axis axis) {
    return trial.coefficient(trial.largest([&](const StepReport& step) {
      return step.time > 8 - period ? step.bodies[0].force[axis] : 0;
    }));
  };
  expect_within(0.01, 3.22739, largest(Axis::x), "cd_max");
  expect_within(0.015, 0.98657, largest(Axis::y), "cl_max");
  expect_within(0.01, 0.30184, 0.1 / period, "strouhal");
}

// Botella and Peyret (1998), tables 9 and 10, mirrored for a lid that moves to the right.
TEST_P(Benchmarks, LidDrivenCavity) {
  struct Station {
    double at;
    double velocity;
  };
  constexpr std::array<Station, 15> u{{{0.0547, -0.1812881},
                                       {0.0625, -0.2023300},
                                       {0.0703, -0.2228955},
                                       {0.1016, -0.3004561},
                                       {0.1719, -0.3885691},
                                       {0.2813, -0.2803696},
                                       {0.4531, -0.1081999},
                                       {0.5000, -0.0620561},
                                       {0.6172, 0.0570178},
                                       {0.7344, 0.1886747},
                                       {0.8516, 0.3372212},
                                       {0.9531, 0.4723329},
                                       {0.9609, 0.5169277},
                                       {0.9688, 0.5808359},
                                       {0.9766, 0.6644227}}};
  constexpr std::array<Station, 15> v{{{0.0625, 0.2807056},
                                       {0.0703, 0.2962703},
                                       {0.0781, 0.3099097},
                                       {0.0938, 0.3330442},
                                       {0.1563, 0.3769189},
                                       {0.2266, 0.3339924},
                                       {0.2344, 0.3253592},
                                       {0.5000, 0.0257995},
                                       {0.8047, -0.3202137},
                                       {0.8594, -0.4264545},
                                       {0.9063, -0.5264392},
                                       {0.9453, -0.4103754},
                                       {0.9531, -0.3553213},
                                       {0.9609, -0.2936869},
                                       {0.9688, -0.2279225}}};
  eddyline::Setup setup = bundled("lid-driven-cavity");
  for (std::size_t n = 0; n < u.size(); ++n) {
    setup.flow.probes.push_back({"", {0.5, u[n].at}});
    setup.flow.probes.push_back({"", {v[n].at, 0.5}});
  }
  const Trial trial = run(setup);
  EXPECT_TRUE(trial.last().steady);
  Point worst;
  for (std::size_t n = 0; n < u.size(); ++n) {
    worst.x = std::max(worst.x, std::abs(trial.last().probes[2 * n].u - u[n].velocity));
    worst.y = std::max(worst.y, std::abs(trial.last().probes[2 * n + 1].v - v[n].velocity));
  }
  EXPECT_LT(worst.x, 0.005);
  EXPECT_LT(worst.y, 0.005);
  RecordProperty("errors", fmt::format("u {:.4f}, v {:.4f} at t = {:.1f}", worst.x, worst.y,
                                       trial.last().time));
}

ON_EACH_BACKEND(Benchmarks);

}  // namespace
}  // namespace eddyline
