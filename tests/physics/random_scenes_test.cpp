// Whatever the sizes, boundaries, bodies and Reynolds number, a run stays bounded and
// divergence-free.

#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <array>
#include <random>

#include "simulation/steady/steady_search.hpp"
#include "support/trial.hpp"

namespace eddyline {
namespace {

class SceneDealer {
 public:
  explicit SceneDealer(unsigned seed) : random_(seed) {}

  /// In the unit square, with speeds of about 1.
  std::string deal() {
    std::string yaml = "domain: {x: [0, 1], y: [0, 1], cells: ";
    const int nx = pick(4, 90);
    yaml += fmt::format("[{}, {}]}}\n", nx, pick(0, 1) == 0 ? nx : pick(4, 90));
    yaml +=
        fmt::format("fluid: {{viscosity: {}}}\ntime: {{end: 100}}\n", std::pow(10, uniform(-6, 0)));
    yaml += "boundaries:\n" + pair("left", "right", "u", "v");
    yaml += pair("bottom", "top", "v", "u");
    if (pick(0, 1) == 0) yaml += "initial: {u: 0.5, noise: {amplitude: 0.3, length: 0.3}}\n";
    if (pick(0, 2) == 0) yaml += "forcing: {x: 0.3*sin(6*y), y: -0.3}\n";
    if (pick(0, 3) == 0) yaml += "solver: {precision: double}\n";
    yaml += "bodies: [";
    for (int count = pick(0, 4); count > 0; --count) yaml += body() + ", ";
    return yaml + "]\n";
  }

  /// Puts the fine cells somewhere in that square.
  Overrides stretch() {
    const std::array draws{uniform(0, 0.7), uniform(0, 0.7), uniform(0.005, 0.02),
                           uniform(1.02, 1.5)};
    const auto [x, y, size, growth] = draws;
    return {
        fmt::format("domain={{x: [0, 1], y: [0, 1], cell_size: {2}, refine: {{x: [{0}, {0} + 0.3], "
                    "y: [{1}, {1} + 0.1], growth: {3}}}}}",
                    x, y, size, growth)};
  }

 private:
  int pick(int low, int high) { return std::uniform_int_distribution(low, high)(random_); }
  double uniform(double low, double high) {
    return std::uniform_real_distribution(low, high)(random_);
  }

  std::string pair(const char* low, const char* high, const char* across, const char* along) {
    if (pick(0, 3) == 0) return fmt::format("  {}: periodic\n  {}: periodic\n", low, high);
    const std::string first = side(low, across, along, 1);
    return first + side(high, across, along, -1);
  }

  std::string side(const char* name, const char* across, const char* along, int inward) {
    const std::array kinds{std::string("type: wall"),
                           std::string("type: slip"),
                           std::string("type: outflow"),
                           fmt::format("type: wall, {}: sin(3*t)", along),
                           std::string("type: pressure, p: 0.05"),
                           fmt::format("type: inflow, {}: {}", across, inward),
                           std::string("type: outflow")};
    const std::string& first = kinds[pick(0, 6)];
    if (pick(0, 3) > 0) return fmt::format("  {}: {{{}}}\n", name, first);
    return fmt::format("  {}: [{{{}, from: 0, to: 0.45}}, {{{}, from: 0.55, to: 1}}]\n", name,
                       first, kinds[pick(0, 6)]);
  }

  std::string body() {
    const std::array draws{uniform(0, 1), uniform(0, 1), uniform(0.02, 0.3),
                           std::pow(10, uniform(-3, -0.5)), uniform(0, 180)};
    const auto [x, y, size, thickness, angle] = draws;
    switch (pick(0, 2)) {
      case 0:
        return fmt::format("{{circle: {{center: [{}, {}], radius: {}}}}}", x, y, size);
      case 1:
        return fmt::format("{{ellipse: {{center: [{}, {}], radii: [{}, {}]}}, angle: {}}}", x, y,
                           size, thickness, angle);
      default:
        return fmt::format("{{rectangle: {{center: [{}, {}], size: [{}, {}]}}, angle: {}}}", x, y,
                           3 * size, thickness, angle);
    }
  }

  std::mt19937 random_;
};

class RandomScenes : public Physics {
 protected:
  static Trial sound_run(eddyline::Setup setup, int steps) {
    Trial trial = start(std::move(setup));
    while (trial.last().step < steps && trial.last().time < 100)
      trial.history.push_back(trial.simulation->step(100));
    EXPECT_LE(trial.largest(&StepReport::divergence), trial.setup.flow.solver.tolerance);
    EXPECT_TRUE(std::ranges::all_of(trial.history, &StepReport::converged));
    return trial;
  }

  static void expect_most_to_run(unsigned scenes, bool stretched, const Overrides& more = {}) {
    unsigned ran = 0;
    for (unsigned seed = 0; seed < scenes; ++seed) {
      SceneDealer dealer(seed);
      const std::string yaml = dealer.deal();
      Overrides overrides = stretched ? dealer.stretch() : Overrides{};
      overrides.insert(overrides.end(), more.begin(), more.end());
      SCOPED_TRACE(fmt::format("seed {}:\n{}{}", seed, yaml, fmt::join(overrides, "\n")));
      try {
        sound_run(setup_of(yaml, overrides), 150);
        ++ran;
      } catch (const SetupError& error) {
        EXPECT_THAT(error.what(), ::testing::HasSubstr("nowhere to go"));
      }
    }
    EXPECT_GT(ran, scenes * 3 / 4);
  }
};

TEST_P(RandomScenes, StayBoundedAndDivergenceFreeOrAreRefusedWithAReason) {
  expect_most_to_run(40, false);
}

TEST_P(RandomScenes, DoSoOnStretchedGridsToo) {
  expect_most_to_run(24, true);
}

TEST_P(RandomScenes, DoSoWithTheTurbulenceModel) {
  expect_most_to_run(40, false, {"turbulence=spalart-allmaras"});
  expect_most_to_run(24, true, {"turbulence=spalart-allmaras", "scalars.c={initial: x}"});
}

TEST_P(RandomScenes, StayBoundedInPseudoTimeAndGoOnFromThere) {
  constexpr unsigned scenes = 24;
  unsigned relaxed = 0;
  for (unsigned seed = 0; seed < scenes; ++seed) {
    const std::string yaml = SceneDealer(seed).deal();
    SCOPED_TRACE(fmt::format("seed {}:\n{}", seed, yaml));
    try {
      Trial trial = start(setup_of(yaml, {"turbulence=spalart-allmaras", "time.until=steady"}));
      if (!searches_for_steady_state(trial.setup)) continue;
      trial.simulation->relax({.rounds = 20, .speed = 1});
      trial.simulation->leap_to({}, 0);
      for (int step = 0; step < 10; ++step) EXPECT_TRUE(trial.simulation->step(100).converged);
      ++relaxed;
    } catch (const SetupError& error) {
      EXPECT_THAT(error.what(), ::testing::HasSubstr("nowhere to go"));
    }
  }
  EXPECT_GT(relaxed, scenes / 3);
}

TEST_P(RandomScenes, StayBoundedAndDivergenceFreeInLongImplicitSteps) {
  constexpr unsigned scenes = 12;
  constexpr int steps = 200;
  unsigned grew = 0;
  for (unsigned seed = 0; seed < scenes; ++seed) {
    const std::string yaml = SceneDealer(seed).deal();
    SCOPED_TRACE(fmt::format("seed {}:\n{}", seed, yaml));
    try {
      const Trial trial =
          sound_run(setup_of(yaml, {fmt::format("fluid.viscosity=1e{}", seed % 4)}), steps);
      if (trial.last().dt > 10 * trial.simulation->step_limit()) ++grew;
    } catch (const SetupError& error) {
      EXPECT_THAT(error.what(), ::testing::HasSubstr("nowhere to go"));
    }
  }
  EXPECT_GT(grew, scenes / 2);
}

ON_EACH_BACKEND(RandomScenes);

}  // namespace
}  // namespace eddyline
