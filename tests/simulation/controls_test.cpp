// Changes that build nothing anew, and states that are copied, restored and written to.

#include <cmath>
#include <numbers>
#include <random>

#include "compute/cpu/cpu.hpp"
#include "setup/derived/sample_points.hpp"
#include "simulation/changing_flow.hpp"
#include "simulation/eventful.hpp"
#include "storage/archive.hpp"

namespace eddyline {
namespace {

/// Each parameter feeds one kind of control.
constexpr const char* plant = R"yaml(
parameters: {inflow: 1, lid: 0.3, pressure: 10, force: 0.2, viscosity: 0.02, damping: 0.1, heating: 0.5, wall_heat: 1,
             diffusivity: 0.02, lift: 0.5, spin: 20, sway: 0.1, stiffness: 4}
domain: {x: [0, 6], y: [0, 3], cell_size: 1/12}
fluid: {viscosity: viscosity}
reference: {length: 1, velocity: 1}
boundaries:
  left: {type: inflow, u: inflow*y*(3 - y)/2}
  right: {type: pressure, p: pressure}
  top: {type: wall, u: lid}
forcing: {x: force*sin(y), drag: damping}
scalars:
  heat: {diffusivity: diffusivity, source: heating*x/6, buoyancy: [0, lift], bodies: {rotor: wall_heat}}
bodies:
  - {name: rotor, circle: {center: [1.2, 1.5], radius: 0.4}, motion: {angle: spin*t}}
  - {name: paddle, circle: {center: [3, 1.5], radius: 0.4}, motion: {y: sway*cos(t)}}
  - {name: bob, circle: {center: [4.6, 1.5], radius: 0.35}, mount: {mass: 2, y: {stiffness: stiffness, velocity: 0.5}}}
time: {end: 100}
probes: {middle: [2, 1.2]}
)yaml";

const std::map<std::string, double> controls{
    {"inflow", 1},         {"lid", 0.3},     {"pressure", 10}, {"force", 0.2},
    {"viscosity", 0.02},   {"damping", 0.1}, {"heating", 0.5}, {"wall_heat", 1},
    {"diffusivity", 0.02}, {"lift", 0.5},    {"spin", 20},     {"sway", 0.1},
    {"stiffness", 4}};

const Overrides at_rest{"bodies=[{name: rotor, circle: {center: [1.2, 1.5], radius: 0.4}}]"};

Setup plant_with(const std::string& name, double factor, Overrides more = {}) {
  more.push_back(fmt::format("{}={}", name, controls.at(name) * factor));
  return setup_of(plant, more);
}

void take_steps(Trial& trial, int count) {
  for (int n = 0; n < count; ++n) trial.history.push_back(trial.simulation->step(100));
}

TEST(Controls, ChangeWithNoNewFlowAndNoNewGraph) {
  for (const Overrides& bodies : {Overrides{}, at_rest}) {
    Cpu backend({.threads = 1});
    const auto first = std::make_shared<const FlowSetup>(setup_of(plant, bodies).flow);
    const auto solver = std::make_shared<Flow<Cpu, float>>(backend, *first, 0);
    start(*solver);
    ChangingFlow<Cpu, float> flow({solver, first});
    // A jump, a ramp, and a step with no change.
    const auto steer = [&](const std::string& name) {
      for (const double factor : {1.02, 1.0, 1.0}) {
        flow.change(std::make_shared<const FlowSetup>(plant_with(name, factor, bodies).flow),
                    [](const auto& /*flow*/) {});
        flow.launch(100, 0);
        flow.finish();
      }
    };
    steer("inflow");
    steer("inflow");
    const int recordings = solver->graphs.recordings();
    for (const auto& [name, value] : controls) {
      steer(name);
      EXPECT_EQ(&*flow, solver.get()) << name;
      EXPECT_EQ(solver->graphs.recordings(), recordings) << name;
    }
  }
}

using Steered = Physics;

/// Another probe makes the same change build a new flow.
TEST_P(Steered, AJumpGivesWhatANewFlowWould) {
  for (const auto& [name, value] : controls) {
    Trial unchanged = start(setup_of(plant));
    Trial steered = start(setup_of(plant));
    Trial rebuilt = start(setup_of(plant));
    change(steered.run_to(0.2), plant_with(name, 1.5));
    change(rebuilt.run_to(0.2), plant_with(name, 1.5, {"probes.other=[5, 1]"}));
    const auto distance = [&](Trial& other) {
      double sum = 0;
      for (const Point at : lattice_over({{0.1, 0.1}, {5.9, 2.9}}, 12)) {
        const auto a = rebuilt.run_to(0.6).simulation->sample_at(at);
        const auto b = other.run_to(0.6).simulation->sample_at(at);
        if (a && b)
          sum += std::abs(a->u - b->u) + std::abs(a->pressure - b->pressure) / 100 +
                 std::abs(a->scalars[0] - b->scalars[0]);
      }
      return sum;
    };
    // What a body uncovers when it jumps is filled in otherwise.
    EXPECT_LT(distance(steered), (name == "sway" ? 0.1 : 0.02) * distance(unchanged.run_to(0.2)))
        << name;
  }
}

/// The force has the added mass's part too, which a jump before each step would leave out.
TEST_P(Steered, AnInflowThatIsSetBeforeEveryStepActsAsOneThatVariesInTime) {
  constexpr double dt = 0.025;
  const auto scene = [&](const std::string& inflow) {
    return setup_of(rod_in_channel, {"boundaries.left.u=" + inflow, fmt::format("time.step={}", dt),
                                     "reference={velocity: 1}"});
  };
  Trial given = start(scene("1 + 0.3*sin(2*t)"));
  Trial steered = start(scene("1"));
  for (int step = 1; step <= 120; ++step) {
    change(steered, scene(fmt::format("{}", 1 + 0.3 * std::sin(2 * step * dt))));
    const double force = given.run_to(step * dt).last().bodies[0].force.x;
    steered.run_to(step * dt);
    EXPECT_NEAR(steered.last().boundaries[0].flow_rate, given.last().boundaries[0].flow_rate, 1e-5);
    if (step > 10) {
      EXPECT_NEAR(steered.last().bodies[0].force.x, force, 0.01) << step;  // of a swing from 1 to 4
    }
  }
}

TEST_P(Steered, APlaceThatIsSetBeforeEveryStepActsAsAPath) {
  constexpr double dt = 0.025;
  const auto scene = [&](const std::string& path) {
    return setup_of(rod_in_channel,
                    {"bodies.rod.motion={x: " + path + "}", fmt::format("time.step={}", dt)});
  };
  Trial given = start(scene("0.1*t^2"));
  Trial steered = start(scene("0"));
  for (int step = 1; step <= 80; ++step) {
    change(steered, scene(fmt::format("{}", 0.1 * square(step * dt))));
    steered.run_to(step * dt);
  }
  const BodyLoad& expected = given.run_to(2).last().bodies[0];
  EXPECT_NEAR(steered.last().bodies[0].displacement[0], expected.displacement[0], 1e-12);
  EXPECT_NEAR(steered.last().bodies[0].force.x, expected.force.x, 0.02 * expected.force.x);
}

TEST_P(Steered, AChangeThatIsRefusedLeavesNoTrace) {
  for (const int steps_since : {0, 1, 2}) {
    Trial plain = start(setup_of(plant));
    Trial trial = start(setup_of(plant));
    for (Trial* one : {&plain, &trial}) {
      change(one->run_to(0.1), plant_with("inflow", 1.05));
      take_steps(*one, steps_since);
    }
    eddyline::Setup bad = plant_with("sway", 2);
    bad.flow.boundaries[0].velocity.x = Expression::parse("1.5*y*(3 - y)/0");
    EXPECT_THROW(change(trial, bad), SetupError);
    EXPECT_TRUE(bits_of(trial.run_to(0.5)) == bits_of(plain.run_to(0.5))) << steps_since;
  }
}

/// One flow is also steered astray and brought back, and now and then goes on from a checkpoint.
TEST_P(Steered, RandomSignalsRepeatBitForBit) {
  for (unsigned seed = 0; seed < 4; ++seed) {
    const Overrides bodies = seed % 2 == 0 ? Overrides{} : at_rest;
    std::mt19937 random(seed);
    const auto deal = [&] {
      const double factor =
          1 + std::uniform_real_distribution(-1.0, 1.0)(random) * (random() % 4 == 0 ? 0.5 : 0.02);
      return plant_with(std::next(controls.begin(), random() % controls.size())->first, factor,
                        bodies);
    };
    Trial plain = start(setup_of(plant, bodies));
    Trial trial = start(setup_of(plant, bodies));
    for (int round = 0; round < 24; ++round) {
      const eddyline::Setup next = deal();
      change(plain, next);
      if (round % 3 == 0) change(trial, deal());
      if (round % 4 == 0) {
        const SimulationState state = trial.simulation->copy_state();
        change(trial, deal());
        take_steps(trial, 3);
        trial.simulation->restore_state(state);
        trial.history.push_back(trial.simulation->report());
      }
      change(trial, next);
      if (round % 5 == 0) {
        ArchiveEntries entries;
        trial.simulation->save(Archive::saving_to(entries));
        trial.simulation = Simulation::restore(Archive::restoring_from(entries),
                                               trial.simulation->setup(), placement());
      }
      const int steps = 1 + round % 7 / 5;
      take_steps(plain, steps);
      take_steps(trial, steps);
      ASSERT_TRUE(bits_of(trial) == bits_of(plain)) << seed << " " << round;
      ASSERT_EQ(trial.last().scalars[0].total, plain.last().scalars[0].total)
          << seed << " " << round;
    }
  }
}

TEST_P(Steered, StepsOfSeveralFlowsMayBeLaunchedBeforeAnyIsAwaited) {
  Trial alone = start(setup_of(plant));
  Trial one = start(setup_of(plant));
  Trial other = start(setup_of(rod_in_channel));
  for (int step = 0; step < 10; ++step) {
    alone.simulation->step(100);
    for (const Trial* trial : {&one, &other}) trial->simulation->launch(100);
    for (const Trial* trial : {&other, &one}) trial->simulation->finish();
  }
  EXPECT_TRUE(bits_of(one) == bits_of(alone));
}

TEST_P(Steered, AWrittenStateLosesItsDivergenceAndDecaysAsItShould) {
  constexpr int cells = 64;
  constexpr double k = 2 * std::numbers::pi;
  Trial trial = start(setup_of(still_box, {"fluid.viscosity=0.01", "solver.advection=blended",
                                           "scalars={heat: {diffusivity: 0.02, initial: 300}}"}));
  StateValues values = trial.simulation->read_values();
  for (int j = 0; j < cells; ++j) {
    const double y = (j + 0.5) / cells;
    // A shear wave, and a gradient.
    for (int i = 0; i <= cells; ++i)
      values.velocity.x.at(j * (cells + 1) + i) = std::sin(k * y) + std::sin(k * i / cells);
    for (int i = 0; i < cells; ++i) values.scalars[0].at(j * cells + i) += std::cos(k * y);
  }
  trial.simulation->write_values(values);
  EXPECT_NEAR(trial.simulation->report().kinetic_energy, 0.25, 1e-5);
  const PointSample later = *trial.run_to(1).simulation->sample_at({0.3, 0.125});
  // Second order in k·h = 0.1.
  EXPECT_NEAR(later.u, std::sqrt(0.5) * std::exp(-0.01 * k * k), 2e-3);
  EXPECT_NEAR(later.scalars[0], 300 + std::sqrt(0.5) * std::exp(-0.02 * k * k), 2e-3);
}

TEST_P(Steered, ValuesThatDoNotFitAreRefusedAndChangeNothing) {
  Trial trial = start(setup_of(rod_in_channel));
  const std::vector<std::byte> before = bits_of(trial);
  const StateValues good = trial.simulation->read_values();
  std::vector<StateValues> bad(3, good);
  for (StateValues& values : bad) values.velocity.x[40] = 5;
  bad[0].velocity.y.pop_back();
  bad[1].velocity.y[7] = std::nan("");
  bad[2].scalars.emplace_back();
  for (const StateValues& values : bad)
    EXPECT_THROW(trial.simulation->write_values(values), InputError);
  EXPECT_TRUE(bits_of(trial) == before);
}

ON_EACH_BACKEND(Steered);

}  // namespace
}  // namespace eddyline
