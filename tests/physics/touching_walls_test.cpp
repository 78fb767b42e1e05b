// Walls that slide along other walls, or close on them.

#include <gmock/gmock.h>

#include <numbers>

#include "support/trial.hpp"

namespace eddyline {
namespace {

using std::numbers::pi;
using testing::HasSubstr;
using testing::ThrowsMessage;

class TouchingWalls : public Physics {};
ON_EACH_BACKEND(TouchingWalls);

/// A piston of width w in a bore of width 0.97, at the angle a.
constexpr const char* bore = R"yaml(
parameters: {N: 16, a: 0, w: 1.2, length: 0.5, speed: 0.3}
domain: {x: [-1.5, 1.5], y: [-1.5, 1.5], cell_size: 1/N}
fluid: {viscosity: 0.05}
boundaries: {left: outflow, right: outflow}
bodies:
  - {name: bore, rectangle: {center: [0, 0], size: [9, 0.97]}, angle: a, invert: true}
  - name: piston
    rectangle: {center: [0, 0], size: [length, w]}
    angle: a
    motion: {x: speed*t*cos(rad(a)), y: speed*t*sin(rad(a))}
time: {end: 1.2}
)yaml";

double inflow(const Trial& trial, const StepReport& report) {
  const auto& boundaries = trial.setup.flow.boundaries;
  return report.boundaries
      .at(std::ranges::find(boundaries, "left", &Boundary::name) - boundaries.begin())
      .flow_rate;
}

TEST_P(TouchingWalls, APistonThatMovesWithItsFluidFeelsNothing) {
  for (const double height : {1.0, 1.2}) {
    const Trial trial = run(fmt::format(R"yaml(
domain: {{x: [0, 4], y: [0, 1], cell_size: 1/16}}
fluid: {{viscosity: 0.05}}
boundaries: {{left: {{type: pressure, p: 0}}, right: {{type: pressure, p: 0}}, top: slip, bottom: slip}}
initial: {{u: 0.5}}
bodies: [{{rectangle: {{center: [1, 0.5], size: [0.5, {}]}}, motion: {{x: 0.5*t}}}}]
time: {{end: 1}}
)yaml",
                                        height));
    EXPECT_LT(
        trial.largest([&](const StepReport& step) { return std::abs(inflow(trial, step) - 0.5); }),
        1e-5);
    EXPECT_LT(trial.largest([](const StepReport& step) { return length(step.bodies[0].force); }),
              1e-3);
  }
}

TEST_P(TouchingWalls, APistonDisplacesExactlyAtAnyAngle) {
  for (const char* angle : {"a=0", "a=7", "a=20", "a=-29"}) {
    for (const char* width : {"w=0.97", "w=1.2"}) {
      const Trial trial = run(bore, {angle, width});
      EXPECT_LT(trial.largest([&](const StepReport& step) {
        return std::abs(inflow(trial, step) / (0.3 * 0.97) - 1);
      }),
                2e-4)
          << angle << ", " << width;
      // Poiseuille's drag is 0.5, and the corners add some ten times μU.
      EXPECT_LT(trial.largest([](const StepReport& step) {
        return step.time > 0.6 ? length(step.bodies[1].force) : 0;
      }),
                1)
          << angle << ", " << width;
    }
  }
}

TEST_P(TouchingWalls, AGapNarrowerThanACellLeaksAndDragsAsLubricationTheorySays) {
  for (const int angle : {0, 20}) {
    for (const double cells : {0.1, 0.3, 0.7}) {
      SCOPED_TRACE(fmt::format("{} cells at {}°", cells, angle));
      const double gap = cells / 12;
      const Overrides shape{"N=12",
                            "length=1.6",
                            "fluid.viscosity=1",
                            "time.end=0.5",
                            fmt::format("a={}", angle),
                            fmt::format("w={}", 0.97 - 2 * gap)};
      Overrides pressed = shape;
      pressed.insert(pressed.end(),
                     {"bodies.piston.motion=null", "boundaries.left={type: pressure, p: 1000}",
                      "solver.precision=double"});
      const Trial still = run(bore, pressed);
      // The gap's mouths add about its own width to its length.
      EXPECT_NEAR(inflow(still, still.last()) / (1000 * gap * gap * gap / 6 / 1.6), 1, 0.07);

      const Trial moving = run(bore, shape);
      const Point way{std::cos(angle * pi / 180), std::sin(angle * pi / 180)};
      const double in_bore = 12 * 0.3 * (3 / way.x - 1.6) / 0.97;
      // The corners add a few tens of μU.
      EXPECT_NEAR(-dot(moving.last().bodies[1].force, way), 2 * 0.3 * 1.6 / gap + in_bore + 4,
                  4 + 0.02 / gap);
    }
  }
}

/// The rotors' pitch radius is 20.5, and the tips of their teeth clear the casing by a quarter of a
/// cell.
TEST_P(TouchingWalls, AGearPumpDeliversWhatItsTeethSweep) {
  for (const std::string shift : {"0", "0.2"}) {
    const Trial trial = run("parameters: {R: 20, a: 4, pitch: 20.5, shift: " + shift + "}" + R"yaml(
domain: {x: [-40, 40], y: [-48 - shift, 48 - shift], cell_size: 0.8}
fluid: {viscosity: 100}
boundaries: {left: {type: pressure, p: 0}, right: {type: pressure, p: 0}}
bodies:
  - invert: true
    shapes:
      - circle: {center: [0, pitch], radius: R + a + 0.2}
      - circle: {center: [0, -pitch], radius: R + a + 0.2}
      - rectangle: {center: [0, 0], size: [100, 16]}
  - implicit: hypot(x, y - pitch) - R - a*cos(6*atan2(y - pitch, x))
    pivot: [0, pitch]
    motion: {angle: -360*t}
  - implicit: hypot(x, y + pitch) - R + a*cos(6*atan2(y + pitch, x))
    pivot: [0, -pitch]
    motion: {angle: 360*t}
time: {end: 1/6}
)yaml");
    // A rotor feels some 10⁶. With the gap at one tooth shut, it would feel over 10⁸.
    EXPECT_LT(trial.largest([](const StepReport& step) {
      return std::max(std::abs(step.bodies[1].force.x), std::abs(step.bodies[2].force.x));
    }),
              4e7)
        << shift;
    double volume = 0;
    for (const StepReport& step : trial.history) volume += inflow(trial, step) * step.dt;
    EXPECT_NEAR(6 * volume / (2 * pi * (square(24) - square(20.5) - square(4.0) / 2)), 1, 0.05);
  }
}

TEST_P(TouchingWalls, APocketThatKeepsItsVolumeIsCarriedAlong) {
  Trial trial =
      run(bore, {"a=13", "bodies.piston.rectangle=null",
                 "bodies.piston.shapes=[{rectangle: {center: [-0.6, 0], size: [0.3, 1.2]}}, "
                 "{rectangle: {center: [0.4, 0], size: [0.3, 1.2]}}]",
                 "bodies.piston.pivot=[0, 0]"});
  EXPECT_NEAR(inflow(trial, trial.last()), 0.3 * 0.97, 1e-4);
  EXPECT_LT(trial.largest(&StepReport::max_speed), 0.6);
}

TEST_P(TouchingWalls, OnlySealedFluidThatIsSqueezedIsAnError) {
  const auto is_named = ThrowsMessage<SetupError>(
      testing::AllOf(HasSubstr("sealed fluid is squeezed"), HasSubstr("'piston'")));
  EXPECT_THAT([] { run(bore, {"boundaries.right=wall"}); }, is_named);
  EXPECT_THAT([] { run(bore, {"boundaries=null"}); }, is_named);
  EXPECT_THAT([] { run(bore, {"boundaries=null", "length=2", "bodies.piston.offset=[-2, 0]"}); },
              is_named);
  EXPECT_THAT([] { run(bore, {"boundaries.left={type: inflow, u: 1}"}); }, is_named);
  EXPECT_NO_THROW(run(bore, {"boundaries.left={type: inflow, u: 0.3}"}));
  EXPECT_NO_THROW(run(bore, {"boundaries.right=wall", "w=0.94", "speed=0.003"}));
}

TEST_P(TouchingWalls, AProbeReadsAMovingWallAsItDoesOneAtRest) {
  constexpr const char* scene = R"yaml(
domain: {x: [-2, 4], y: [-2, 2], cell_size: 1/16}
fluid: {reynolds: 20}
boundaries: {left: {type: inflow, u: 1}, right: outflow, bottom: slip, top: slip}
bodies: [{name: rod, circle: {center: [0, 0], radius: 0.5}, motion: {y: 1e-6*sin(t)}}]
time: {end: 3}
probes: {top: [0, 0.5], near: [-0.37, 0.37]}
)yaml";
  const Trial moving = run(scene);
  const Trial still = run(scene, {"bodies.rod.motion=null"});
  for (const int probe : {0, 1}) {
    const Sample expected = still.last().probes[probe];
    EXPECT_NEAR(moving.last().probes[probe].u, expected.u, 1e-3);
    EXPECT_NEAR(moving.last().probes[probe].pressure, expected.pressure, 2e-3);
    EXPECT_NEAR(moving.last().probes[probe].vorticity, expected.vorticity, 1e-2);
  }
}

TEST_P(TouchingWalls, VorticityBesideASpinningWallIsCouettes) {
  const Trial trial = run(R"yaml(
domain: {x: [-1.1, 1.1], y: [-1.1, 1.1], cells: [66, 66]}
fluid: {viscosity: 0.1}
bodies:
  - {circle: {center: [0, 0], radius: 0.5}, motion: {angle: deg(t)}}
  - {circle: {center: [0, 0], radius: 1}, invert: true}
probes: {wall: [0.5, 0]}
time: {end: 3}
)yaml");
  EXPECT_LT(trial.largest_in_fluid(
                [](Point, const Sample& flow) { return std::abs(1.5 * flow.vorticity + 1); }),
            0.05);
  EXPECT_NEAR(trial.last().enstrophy, pi / 6, 0.005);
  EXPECT_NEAR(trial.last().probes[0].v, 0.5, 1e-6);
}

}  // namespace
}  // namespace eddyline
