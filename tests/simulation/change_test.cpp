// A flow that carries over to another set-up.

#include <numbers>

#include "simulation/eventful.hpp"

namespace eddyline {
namespace {

using std::numbers::pi;

class Changes : public Physics {};

TEST_P(Changes, TaylorGreenDecaysAtTheNewRateAtOnce) {
  Trial trial = start(bundled("taylor-green", {"N=64", "nu=0.02"}));
  const StepReport before = trial.run_to(1).last();
  change(trial, bundled("taylor-green", {"N=64", "nu=0.2"}));
  EXPECT_EQ(trial.simulation->report().step, before.step);
  EXPECT_EQ(trial.simulation->report().kinetic_energy, before.kinetic_energy);
  EXPECT_LE(trial.simulation->step(2).dt, 0.26 * square(2 * pi / 64) / 0.2);
  const double rate = std::log(before.kinetic_energy / trial.run_to(2).last().kinetic_energy);
  EXPECT_NEAR(rate, 4 * 0.2, 0.8 * square(2 * pi / 64) / 10);  // the Laplacian errs by h²/12
}

TEST_P(Changes, ANewGridErrsAtOrderTwo) {
  const auto errors = [](int cells) {
    const auto on = [](int n) {
      return bundled("taylor-green", {fmt::format("N={}", n), "solver.precision=double"});
    };
    Trial trial = start(on(cells));
    change(trial, on(cells * 3 / 2 + 1));
    EXPECT_LT(trial.simulation->report().divergence, 1e-5);
    return std::array{
        trial.largest_in_fluid([](Point at, const Sample& flow) {
          return std::hypot(flow.u - std::sin(at.x) * std::cos(at.y),
                            flow.v + std::cos(at.x) * std::sin(at.y));
        }),
        trial.largest_in_fluid([](Point at, const Sample& flow) {
          return std::abs(flow.pressure - (std::cos(2 * at.x) + std::cos(2 * at.y)) / 4);
        })};
  };
  const auto coarse = errors(32);
  const auto fine = errors(64);
  for (int n = 0; n < 2; ++n) EXPECT_NEAR(std::log2(coarse[n] / fine[n]), 2, 0.15);
}

TEST_P(Changes, PoiseuilleFlowSurvivesAFinerGridAndALongerChannel) {
  constexpr const char* channel = R"yaml(
domain: {x: [0, 2], y: [0, 1], cells: [32, 16]}
fluid: {viscosity: 0.1}
boundaries: {left: {type: inflow, u: 4*y*(1 - y)}, right: outflow}
initial: {u: 4*y*(1 - y)}
time: {end: 10}
)yaml";
  const auto error = [](Point at, const Sample& flow) {
    return std::hypot(flow.u - 4 * at.y * (1 - at.y), flow.v);
  };
  Trial trial = start(setup_of(channel));
  trial.run_to(1);
  change(trial, setup_of(channel, {"domain.cells=[75, 25]", "domain.x=[0, 3]"}));
  constexpr double second_order = 2.0 / (16 * 16);
  EXPECT_LT(trial.largest_in_fluid(error), second_order);
  EXPECT_LT(trial.run_to(1.1).largest_in_fluid(error), second_order);
  EXPECT_NEAR(trial.simulation->sample_at({1, 0.5})->pressure, 0.8 * 2, 0.02);  // 8·ν·U/H² a length
}

TEST_P(Changes, AnAddedBodyReachesTheDragOfOneThatWasAlwaysThere) {
  const double settled = start(setup_of(rod_in_channel)).run_to(20).last().bodies[0].force.x;
  Trial trial = start(setup_of(rod_in_channel, {"bodies=[]"}));
  trial.run_to(1);
  change(trial, setup_of(rod_in_channel));
  EXPECT_EQ(trial.simulation->report().bodies.at(0).force.x, 0);
  EXPECT_NEAR(trial.simulation->areas().bodies.at(0), pi / 4, 0.005);
  EXPECT_FALSE(trial.simulation->sample_at({2, 1.5}));

  // Stopping the fluid in the rod within a step would take some thirty times the drag.
  const double first = trial.simulation->step(21).bodies[0].force.x;
  EXPECT_GT(first, 0);
  EXPECT_LT(first, 4 * settled);
  EXPECT_NEAR(trial.run_to(21).last().bodies[0].force.x, settled, 1e-4 * settled);
}

TEST_P(Changes, ARemovedBodyLeavesAPlainStreamInTheEnd) {
  Trial trial = start(setup_of(rod_in_channel));
  trial.run_to(2);
  const double pressure = trial.simulation->sample_at({1, 1.5})->pressure;
  change(trial, setup_of(rod_in_channel, {"bodies=[]"}));
  EXPECT_EQ(trial.simulation->sample_at({1, 1.5})->pressure, pressure);
  EXPECT_LT(trial.simulation->sample_at({2, 1.5})->u, 0.6);  // at rest, but for the projection
  EXPECT_NEAR(trial.run_to(20).last().probes[0].u, 1, 1e-3);
}

TEST_P(Changes, WallsInPlaceOfPeriodicSidesStopAStreamThroughThem) {
  Trial trial = start(setup_of(still_box, {"initial={u: 1, v: 2}"}));
  change(trial, setup_of(still_box, {"boundaries.left=slip", "boundaries.right=slip"}));
  EXPECT_LT(trial.largest_in_fluid(
                [](Point, const Sample& flow) { return std::hypot(flow.u, flow.v - 2); }),
            1e-3);
  EXPECT_TRUE(trial.simulation->report().converged);
}

TEST_P(Changes, AMuchFasterInflowOrNoneIsNoBlowUp) {
  Trial trial = start(setup_of(rod_in_channel, {"boundaries.left.u=1e-4", "initial.u=1e-4"}));
  trial.run_to(0.1);
  change(trial, setup_of(rod_in_channel, {"boundaries.left.u=5"}));
  EXPECT_NEAR(trial.run_to(0.3).last().boundaries[0].flow_rate, 15, 1e-3);
  change(trial, setup_of(rod_in_channel, {"boundaries.left=wall"}));
  EXPECT_TRUE(trial.run_to(0.5).last().converged);
}

TEST_P(Changes, ProbesAndTheEndDoNotDisturbTheFlow) {
  const Overrides pulsing{"boundaries.left.u=1 + 0.5*sin(9*t)"};
  Trial plain = start(setup_of(rod_in_channel, pulsing));
  Trial probed = start(setup_of(rod_in_channel, pulsing));
  probed.run_to(1);
  change(probed, setup_of(rod_in_channel, {pulsing[0], "probes.more=[5, 1]", "time.end=7"}));
  EXPECT_EQ(probed.simulation->report().probes.at(1).u, probed.simulation->sample_at({5, 1})->u);
  EXPECT_EQ(probed.simulation->report().bodies[0].force, probed.last().bodies[0].force);
  EXPECT_TRUE(bits_of(probed.run_to(2)) == bits_of(plain.run_to(1).run_to(2)));
}

TEST_P(Changes, SeveralAtOneTimeActAsTheLastAlone) {
  const Overrides last{"N=16", "Y=1.2"};
  Trial direct = start(setup_of(rod_in_channel));
  Trial winding = start(setup_of(rod_in_channel));
  change(direct.run_to(0.5), setup_of(rod_in_channel, last));
  winding.run_to(0.5);
  for (const Overrides& step : {Overrides{"N=4"}, Overrides{"X=5"}, Overrides{}, last}) {
    change(winding, setup_of(rod_in_channel, step));
  }
  EXPECT_TRUE(bits_of(direct.run_to(1)) == bits_of(winding.run_to(1)));
}

TEST_P(Changes, OneThatFailsChangesNothing) {
  Trial plain = start(setup_of(rod_in_channel));
  Trial tried = start(setup_of(rod_in_channel));
  const auto in_force = tried.run_to(0.5).simulation->setup();
  EXPECT_THROW(change(tried, setup_of(rod_in_channel, {"bodies.rod.circle.radius=2"})), SetupError);
  EXPECT_THROW(drag(tried, "rod", 1, setup_of(rod_in_channel, {"bodies.rod.circle.radius=2"})),
               SetupError);
  EXPECT_EQ(tried.simulation->setup(), in_force);
  EXPECT_TRUE(bits_of(tried.run_to(1)) == bits_of(plain.run_to(0.5).run_to(1)));
}

TEST_P(Changes, SnapshotsAndSamplesFollowThem) {
  Trial trial = start(setup_of(rod_in_channel));
  const auto revision = [&] {
    return std::visit([](const auto& on) { return on.revision; }, trial.simulation->snapshot());
  };
  const auto first = revision();
  trial.run_to(0.1);
  EXPECT_EQ(revision(), first);
  EXPECT_FALSE(trial.simulation->sample_at({9, 1}));
  change(trial, setup_of(rod_in_channel, {"N=8", "domain.x=[0, 10]"}));
  EXPECT_NE(revision(), first);
  EXPECT_EQ(trial.simulation->host_snapshot().grid, trial.setup.flow.grid);
  EXPECT_NEAR(trial.simulation->sample_at({9, 1})->u, 1, 0.01);
}

ON_EACH_BACKEND(Changes);

}  // namespace
}  // namespace eddyline
