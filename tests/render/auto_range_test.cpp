// The automatic range, over sequences of snapshots that behave as real flows do.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

#include "compute/cpu/cpu.hpp"
#include "render/color/ranking.hpp"
#include "render/made_flow.hpp"

namespace eddyline {
namespace {

using std::numbers::pi;

using History = std::function<Variables<double>(Point, double time)>;

SceneSetup free_box() {
  return setup_on({{0, 1, 64}, {0, 1, 64}});
}

/// With an inflow of unit speed.
SceneSetup ranged_tunnel() {
  SceneSetup setup = free_box();
  setup.flow.boundaries.push_back({.type = BoundaryType::inflow, .velocity = {1.0, 0.0}});
  setup.reference.velocity = 1;
  return setup;
}

/// The ranges of frames at times 0, 1, 2 and so on.
std::vector<ValueRange> ranges_of(const SceneSetup& setup, PictureSetup picture, int frames,
                                  const History& history) {
  picture.width = 4;
  MadeFlow flow(setup);
  Renderer renderer(setup, picture);
  std::vector<ValueRange> ranges;
  for (int frame = 0; frame < frames; ++frame) {
    renderer.render(flow.snapshot([&](Point at) { return history(at, frame); }, frame));
    ranges.push_back(renderer.range());
  }
  return ranges;
}

double eddies(Point at) {
  return std::sin(4 * pi * at.x) * std::sin(4 * pi * at.y);
}

TEST(AutoRange, FitsASmoothFieldAndIsSymmetric) {
  const auto lopsided = [](Point at, double) {
    return Variables<double>{.u = 7 * std::abs(eddies(at)),
                             .vorticity = -30 * std::abs(eddies(at))};
  };
  const ValueRange vorticity = ranges_of(ranged_tunnel(), {Quantity::vorticity}, 1, lopsided)[0];
  EXPECT_NEAR(vorticity.high, 30, 1);
  EXPECT_EQ(vorticity.low, -vorticity.high);
  const ValueRange speed = ranges_of(ranged_tunnel(), {Quantity::speed}, 1, lopsided)[0];
  EXPECT_NEAR(speed.high, 7, 0.25);
  EXPECT_EQ(speed.low, 0);
}

TEST(AutoRange, CentresPressureOnItsReference) {
  SceneSetup setup = ranged_tunnel();
  setup.reference.pressure = 1000;
  const ValueRange range = ranges_of(setup, {Quantity::pressure}, 1, [](Point at, double) {
    return Variables<double>{.pressure = 1000 + 3 * eddies(at)};
  })[0];
  EXPECT_NEAR(range.low, 997, 0.1);
  EXPECT_NEAR(range.high, 1003, 0.1);
}

TEST(AutoRange, KeepsTheDetailOfALowInPressure) {
  // A twentieth of the area is more than twice as strong as the rest, as it is behind a cylinder.
  const ValueRange range =
      ranges_of(ranged_tunnel(), {Quantity::pressure}, 1, [](Point at, double) {
        return Variables<double>{.pressure = length(at - Point{0.5, 0.5}) < 0.125 ? -0.5 : 0.2};
      })[0];
  EXPECT_EQ(range.low, -0.5);
}

TEST(AutoRange, PassesOverCornersAndSheetsAlongWalls) {
  const ValueRange range = ranges_of(free_box(), {}, 1, [](Point at, double) {
    const double corner = length(at - Point{1, 1}) < 0.07 ? 1e6 : 0;
    const double sheet = at.y < 1.0 / 64 ? 1e4 : 0;
    return Variables<double>{.vorticity = 5 * eddies(at) + corner + sheet};
  })[0];
  EXPECT_NEAR(range.high, 5, 0.25);
}

TEST(AutoRange, FindsAThinLayerInCalmFluid) {
  const ValueRange range = ranges_of(free_box(), {}, 1, [](Point at, double) {
    return Variables<double>{.vorticity = 40 * std::exp(-square((at.y - 0.3) / 0.03))};
  })[0];
  EXPECT_NEAR(range.high, 40, 2);
}

TEST(AutoRange, HeedsOnlyTheRegion) {
  const ValueRange range =
      ranges_of(ranged_tunnel(), {.region = Bounds{{0.5, -3}, {4, 1}}}, 1, [](Point at, double) {
        return Variables<double>{.vorticity = (at.x < 0.5 ? 100 : 2) * eddies(at)};
      })[0];
  EXPECT_NEAR(range.high, 2, 0.1);
}

TEST(AutoRange, DoesNotMagnifyRoundingErrors) {
  std::mt19937 random(1);
  const auto noise = [&] { return std::uniform_real_distribution(-1e-6, 1e-6)(random); };
  const auto stream = [&](Point, double) {
    return Variables<double>{1, noise(), noise(), 64 * noise(), 0};
  };
  const auto held_by_gravity = [&](Point at, double) {
    return Variables<double>{noise(), noise(), -9.81 * at.y, 0, 0};
  };
  // The noise stays within a hundredth of the range, with or without a reference velocity.
  for (const SceneSetup& setup : {ranged_tunnel(), free_box()}) {
    EXPECT_GT(ranges_of(setup, {Quantity::vorticity}, 1, stream)[0].high, 64e-4);
    EXPECT_GT(ranges_of(setup, {Quantity::pressure}, 1, stream)[0].high, 1e-4);
    EXPECT_GT(ranges_of(setup, {Quantity::v}, 1, stream)[0].high, 1e-4);
    EXPECT_GT(ranges_of(setup, {Quantity::speed}, 1, held_by_gravity)[0].high, 1e-4);
  }
}

TEST(AutoRange, IsNotDimmedByATinyReferenceLength) {
  SceneSetup setup = ranged_tunnel();
  setup.reference.length = 1e-4;
  const auto flow = [](Point at, double) {
    return Variables<double>{.vorticity = 30 * eddies(at)};
  };
  EXPECT_NEAR(ranges_of(setup, {Quantity::vorticity}, 1, flow)[0].high, 30, 1);
}

TEST(AutoRange, StartsFromRestAtAnyScale) {
  for (const double scale : {1e-9, 1.0, 1e9}) {
    const auto ranges = ranges_of(free_box(), {}, 2, [&](Point at, double time) {
      return Variables<double>{.vorticity = scale * time * eddies(at)};
    });
    EXPECT_LT(ranges[0].low, ranges[0].high);
    EXPECT_NEAR(ranges[1].high / scale, 1, 0.03);
  }
}

TEST(AutoRange, StandsStillThroughACycle) {
  const auto ranges = ranges_of(ranged_tunnel(), {}, 150, [](Point at, double time) {
    return Variables<double>{.vorticity = (10 + 3 * std::sin(time / 2)) * eddies(at)};
  });
  EXPECT_NEAR(ranges[40].high, 13, 1);
  for (int frame = 40; frame < 150; ++frame) ASSERT_EQ(ranges[frame].high, ranges[40].high);
}

TEST(AutoRange, OutgrowsTheShockOfASuddenStart) {
  const auto ranges = ranges_of(ranged_tunnel(), {}, 60, [](Point at, double time) {
    return Variables<double>{.vorticity = (10 + 1000 * std::exp(-time)) * eddies(at)};
  });
  EXPECT_NEAR(ranges.back().high, 10, 0.6);
}

TEST(AutoRange, EasesIntoALateChange) {
  const auto ranges = ranges_of(ranged_tunnel(), {}, 110, [](Point at, double time) {
    return Variables<double>{.vorticity = (time < 60 ? 10 : 15) * eddies(at)};
  });
  for (int frame = 1; frame < 110; ++frame) {
    ASSERT_NEAR(ranges[frame].high / ranges[frame - 1].high, 1, 0.05) << frame;
  }
  EXPECT_NEAR(ranges.back().high, 15, 1.1);
}

TEST(AutoRange, LetsAFlowThatNothingDrivesFade) {
  const auto ranges = ranges_of(free_box(), {}, 30, [](Point at, double time) {
    return Variables<double>{.vorticity = 10 * std::exp(-time / 5) * eddies(at)};
  });
  EXPECT_NEAR(ranges.front().high, 10, 0.3);
  EXPECT_EQ(ranges.back().high, ranges.front().high);
}

TEST(AutoRange, OfALiveViewIsNotDrownedByTheFarFieldOfAStretchedGrid) {
  const GridAxis axis = stretched_axis(0, 200, 100, 1.07);
  const SceneSetup setup = setup_on({axis, axis});
  MadeFlow flow(setup);
  Snapshot snapshot = flow.snapshot(
      [](Point at) { return Variables<double>{.vorticity = at.x < 2 && at.y < 2 ? 5 : 0.01}; });
  std::visit([&](auto& on) { on.setup = &setup; }, snapshot);
  Renderer renderer(setup, {});
  renderer.aim({}, {40, 40});
  renderer.render(snapshot);
  EXPECT_NEAR(renderer.range().high, 5, 1e-6);
}

TEST(AutoRange, GivesWayToAGivenRange) {
  const ValueRange range = ranges_of(
      ranged_tunnel(), {.range = ValueRange{-1, 4}}, 1,
      [](Point at, double) { return Variables<double>{.vorticity = 100 * eddies(at)}; })[0];
  EXPECT_EQ(range.low, -1);
  EXPECT_EQ(range.high, 4);
}

TEST(Ranking, AgreesWithSorting) {
  std::mt19937 random(3);
  std::normal_distribution<double> normal;
  for (const double spread : {0.0, 1e-3, 1.0, 100.0}) {
    std::vector<double> values{0, 0};
    for (int n = 0; n < 300; ++n) values.push_back(std::exp(spread * normal(random)));
    std::vector<double> sorted = values;
    std::ranges::sort(sorted);
    const Ranking ranking(values);
    for (std::size_t n = 0; n < sorted.size(); ++n) ASSERT_EQ(ranking.at(n), sorted[n]);
  }
}

}  // namespace
}  // namespace eddyline
