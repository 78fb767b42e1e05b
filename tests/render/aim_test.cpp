// A renderer that is aimed anew for each picture, as in the window.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <stdexcept>

#include "compute/cpu/cpu.hpp"
#include "render/made_flow.hpp"
#include "support/known_flows.hpp"
#include "support/trial.hpp"

namespace eddyline {
namespace {

class Aiming : public Physics {};
ON_EACH_BACKEND(Aiming);

const std::string streak = "dye=[{circle: {center: [0.3, 0.5], radius: 0.1}, color: cyan}]";

TEST_P(Aiming, GivesThePixelsOfAFreshRendererThroughAnyChange) {
  Trial trial = start(setup_of(channel_with_post, {streak}));
  trial.simulation->set_tracers(TracerSetup{.count = 200});
  Renderer live(trial.setup, {});
  std::mt19937 random(7);
  std::uniform_real_distribution<double> any(0, 1);
  PictureSetup picture;
  for (int turn = 0; turn < 60; ++turn) {
    trial.run_to(0.01 * turn);
    if (turn % 4 == 3) {
      const SceneSetup moved = setup_of(
          channel_with_post,
          {streak, fmt::format("bodies.post.circle.center=[{}, 0.5]", 0.7 + any(random) / 2),
           fmt::format("domain.cells=[{}, 24]", 48 + turn / 8),
           fmt::format("solver.dye.refine={}", 1 + turn / 20)});
      trial.simulation->apply(
          {trial.last().time, Change{std::make_shared<const SceneSetup>(moved)}});
    } else {
      const Point low{2.4 * any(random) - 0.7, any(random) - 0.4};
      picture = {.quantity = static_cast<Quantity>(random() % 6),
                 .colormap = static_cast<Colormap>(random() % 6),
                 .range = ValueRange{-2, 2},
                 .width = 20 + random() % 200,
                 .region = Bounds{low, low + Point{0.3 + 2 * any(random), 0.2 + any(random)}},
                 .overlays = {.dye = turn % 2 == 0}};
      if (random() % 2 == 0) picture.overlays.streamlines.emplace();
      if (random() % 2 == 0) picture.overlays.tracers.emplace();
      if (random() % 2 == 0) picture.overlays.arrows.emplace();
    }
    const Image fresh =
        Renderer(*trial.simulation->setup(), picture).render(trial.simulation->snapshot());
    live.aim(picture, fresh.size);
    ASSERT_TRUE(std::ranges::equal(live.render(trial.simulation->snapshot()).pixels, fresh.pixels))
        << turn;
  }
}

FlowFormula scaled_ramp(double scale) {
  return [=](Point at) {
    return Variables<double>{.u = 3 * scale * at.x, .vorticity = 100 * scale * at.x};
  };
}

struct LiveRange : ::testing::Test {
  double high(double time, double scale, const PictureSetup& picture = {}) {
    renderer.aim(picture, {16, 8});
    static_cast<void>(renderer.render(flow.snapshot(scaled_ramp(scale), time)));
    return renderer.range().high;
  }

  SceneSetup setup = setup_on({{0, 1, 32}, {0, 1, 32}});
  MadeFlow<> flow{setup};
  Renderer renderer{setup, {}};
};

TEST_F(LiveRange, StandsStillInAPanAndInAPause) {
  const double first = high(10, 1);
  const PictureSetup calm_corner{.region = Bounds{{0, 0}, {0.1, 0.1}}};
  for (int frame = 0; frame < 50; ++frame) EXPECT_EQ(high(10, 1, calm_corner), first);
  for (int frame = 1; frame < 50; ++frame) EXPECT_EQ(high(10 + frame, 1, calm_corner), first);
}

TEST_F(LiveRange, SuitsAnotherQuantityAtOnce) {
  EXPECT_NEAR(high(10, 1), 100, 6);
  EXPECT_NEAR(high(10, 1, {.quantity = Quantity::u}), 3, 0.18);
  EXPECT_EQ(high(10, 1, {.quantity = Quantity::dye}), 1);
}

TEST_F(LiveRange, StartsAfreshWhenTimeGoesBack) {
  EXPECT_NEAR(high(10, 50), 5000, 300);
  EXPECT_NEAR(high(2, 1), 100, 6);
}

TEST_F(LiveRange, RecoversFromAHardStir) {
  EXPECT_NEAR(high(100, 10), 1000, 60);
  for (int frame = 1; frame < 100; ++frame) high(100 + 0.05 * frame, 1);
  EXPECT_NEAR(renderer.range().high, 100, 10);
}

TEST_F(LiveRange, RefusesWhatCannotBeDrawn) {
  EXPECT_THROW(renderer.aim({}, {0, 8}), InputError);
  EXPECT_THROW(renderer.aim({}, {8, 20000}), InputError);
  EXPECT_THROW(renderer.aim({.region = Bounds{{1, 0}, {1, 1}}}, {8, 8}), InputError);
  EXPECT_THROW(renderer.render_into(flow.snapshot(scaled_ramp(1)), 1), std::invalid_argument);
}

}  // namespace
}  // namespace eddyline
