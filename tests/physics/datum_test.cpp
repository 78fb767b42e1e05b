// A pressure level, gravity or a scalar's level costs single precision none of its digits.

#include <numbers>

#include "support/trial.hpp"

namespace eddyline {
namespace {

using std::numbers::pi;

class Datum : public Physics {};

TEST_P(Datum, AtmosphericPressureLeavesPoiseuilleFlowAsItIs) {
  const Trial trial = run(R"yaml(
domain: {x: [0, 0.02], y: [0, 0.01], cells: [16, 32]}
fluid: {viscosity: 1e-6, density: 1000}
boundaries: {left: {type: pressure, p: 101325.08}, right: {type: pressure, p: 101325}}
time: {end: 150}
probes: {middle: [0.01, 0.005]}
)yaml");
  const double exact = 4 * 1e-6 / (12 * 1e-3);
  EXPECT_NEAR(trial.last().boundaries[0].flow_rate, exact * (1 + 2 / square(32.0)), 2e-5 * exact);
  EXPECT_NEAR(trial.last().probes[0].pressure, 101'325.04, 1e-5);
  EXPECT_EQ(trial.setup.reference.pressure, 101'325);
}

TEST_P(Datum, AtmosphericPressureLeavesTheForceAndTheFieldAsTheyAre) {
  const std::string air = R"yaml(
parameters: {P: 0, U: 0.15, D: 0.004}
domain: {x: [-4*D, 8*D], y: [-3*D, 3*D], cell_size: D/8}
fluid: {viscosity: 1.5e-5, density: 1.2}
boundaries: {left: {type: inflow, u: U}, right: {type: pressure, p: P}, bottom: slip, top: slip}
bodies: [{circle: {center: [0, 0], radius: D/2}}]
time: {end: 5*D/U}
)yaml";
  const Trial gauge = run(air);
  const Trial absolute = run(air, {"P=101325"});
  const double drag = gauge.last().bodies[0].force.x;
  EXPECT_NEAR(absolute.last().bodies[0].force.x, drag, 1e-6 * drag);

  const auto pressure_before = [](const Trial& trial) {
    const HostSnapshot now = trial.simulation->host_snapshot();
    return now.levels.pressure + now.value(now.fields.pressure, {26, 24});
  };
  ASSERT_GT(pressure_before(gauge), 0.01);
  EXPECT_NEAR(pressure_before(absolute) - 101'325, pressure_before(gauge), 1e-7);
}

TEST_P(Datum, GravityDoesNotSwampACreepingFlow) {
  const std::string box = R"yaml(
domain: {x: [0, 0.01], y: [0, 0.01], cells: [32, 32]}
fluid: {viscosity: 1e-6, density: 1000}
boundaries: {top: {type: wall, u: 1e-6}}
time: {end: 20}
probes: {middle: [0.005, 0.005], low: [0.005, 0.001]}
)yaml";
  const StepReport weightless = run(box).last();
  const StepReport heavy = run(box, {"forcing.y=-9.81"}).last();
  EXPECT_NEAR(weightless.probes[0].u, -0.205e-6, 0.002e-6);  // that of Stokes flow in a cavity
  EXPECT_NEAR(heavy.probes[0].u, weightless.probes[0].u, 1e-11);
  EXPECT_NEAR(heavy.probes[0].v, weightless.probes[0].v, 1e-11);
  EXPECT_NEAR(heavy.probes[1].pressure - heavy.probes[0].pressure, 9810 * 0.004, 1e-5);
}

TEST_P(Datum, GravityAlongAnOutflowAddsOnlyBuoyancy) {
  const std::string tunnel = R"yaml(
domain: {x: [0, 1], y: [0, 0.4], cell_size: 1/80}
fluid: {viscosity: 5e-4}
boundaries: {left: {type: inflow, u: 0.2}, right: outflow, top: slip, bottom: slip}
bodies: [{circle: {center: [0.4, 0.2], radius: 0.05}}]
time: {end: 2}
probes: {high: [0.99, 0.35], low: [0.99, 0.05]}
)yaml";
  const StepReport weightless = run(tunnel).last();
  const StepReport heavy = run(tunnel, {"forcing.y=-9.81"}).last();
  for (const int n : {0, 1}) EXPECT_NEAR(heavy.probes[n].u, weightless.probes[n].u, 1e-6);
  const Point added = heavy.bodies[0].force - weightless.bodies[0].force;
  EXPECT_NEAR(added.x, 0, 1e-6);
  EXPECT_NEAR(added.y, 9.81 * pi * square(0.05), 0.02 * added.y);  // the grid's polygon is smaller
}

TEST_P(Datum, AKelvinTemperatureConductsAsOneNearZeroDoes) {
  const Trial trial = run(R"yaml(
domain: {x: [0, 1], y: [0, 1], cells: [4, 16]}
fluid: {viscosity: 0.01}
boundaries: {left: periodic, right: periodic, top: {type: wall, u: 1}}
initial: {u: y}
scalars: {T: {diffusivity: 1e-3, initial: 293, boundaries: {top: 294, bottom: 293}}}
time: {end: 1500}
)yaml");
  const ScalarReport& heat = trial.last().scalars[0];
  EXPECT_NEAR(heat.rates[static_cast<int>(Side::top)], 1e-3, 1e-7);
  EXPECT_NEAR(heat.rates[static_cast<int>(Side::bottom)], -1e-3, 1e-7);
  EXPECT_NEAR(heat.total, 293.5, 1e-5);
}

ON_EACH_BACKEND(Datum);

}  // namespace
}  // namespace eddyline
