// Units, named fluids, viscosity laws, heat and gravity.
#include "scene/read/units/units.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <numbers>

#include "scene/overrides.hpp"
#include "scene/tuning.hpp"
#include "small_scene.hpp"

namespace eddyline {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Units, BecomeSiWithCelsiusAndDegrees) {
  const auto amounts = std::to_array<std::pair<const char*, double>>(
      {{"20 cm", 0.2},        {"20cm", 0.2},           {"54 km/h", 15},    {"1 atm", 101325},
       {"60 rpm", 360},       {"1.8e-5 Pa*s", 1.8e-5}, {"68 degF", 20},    {"32 °F", 0},
       {"300 K", 26.85},      {"-40 degF", -40},       {"6 L/min", 1e-4},  {"3.5 cP", 0.0035},
       {"50 µm", 5e-5},       {"1 cSt", 1e-6},         {"2 1/ms", 2000},   {"1 g/cm3", 1000},
       {"0.6 W/m K", 0.6},    {"4 kJ/(kg*K)", 4000},   {"9 1/degF", 16.2}, {"1 ft^2", 0.09290304},
       {"9.81 m s^-2", 9.81}, {"100 mph", 44.704}});
  for (const auto& [text, value] : amounts)
    EXPECT_EQ(measure_in(text).value().value, value) << text;
  EXPECT_NEAR(measure_in("1 psi").value().value, 6894.757, 1e-3);
  EXPECT_NEAR(measure_in("1 darcy").value().value, 9.869233e-13, 1e-19);
  EXPECT_EQ(dimension_of("W/m K"), dimension_of("W/(m*K)"));
  for (const char* text : {"2", "2*m", "1/s", "2 and m", "2 m + 1", "2 m^", "2 (m", "2 m^99", "m"})
    EXPECT_FALSE(measure_in(text)) << text;
}

TEST(Units, MillimetresAndInchesGiveTheSameNumbers) {
  const auto flow = [](const std::string& radius, const std::string& speed) {
    return parse_scene("fluid: glycerol\ntime: {end: 1 s}\nstream: {speed: " + speed +
                           "}\nbodies: [{circle: {center: [0, 0], radius: " + radius + "}}]",
                       "s.yaml")
        .setup.flow;
  };
  EXPECT_TRUE(flow("7.62 mm", "1778 mm/s") == flow("0.3 in", "70 in/s"));
}

TEST(Units, ReachParametersAndOverridesAndMarkTheScene) {
  EXPECT_FALSE(read_small("").setup.is_in_si);
  const Scene scene = read_small("parameters: {T: 1, m: 2 m}", {"T=2 min", "time.end=T/m"});
  EXPECT_TRUE(scene.setup.is_in_si);
  EXPECT_EQ(scene.setup.flow.time.end, 60);
  const Scene coarse = read_small("", {"domain={x: [0, 4], y: [0, 2], cell_size: 10 cm}"});
  EXPECT_THAT(refined_by(coarse, 2), ElementsAre("domain.cell_size=5 cm"));
}

TEST(Units, OneOfTheWrongKindIsRefused) {
  const auto faults = std::to_array<std::pair<const char*, const char*>>({
      {"time.end=3 m", "time.end is '3 m', but must be a time, as in s, not a length"},
      {"time.end=V", "time.end is 'V', but must be a time, as in s, not a speed"},
      {"time.cfl=1 s", "must be a plain number"},
      {"fluid.viscosity=1 cP", "give that as fluid.dynamic_viscosity"},
      {"boundaries.left={type: inflow, flow_rate: 1 L/s}", "for each metre of span, as in m^2/s"},
      {"time.end=3 secs", "unknown unit 'secs'"},
      {"U=20 C", "did you mean 'degC'"},
      {"time.end=2*3 s", "only a whole value may have a unit"},
      {"time.end=2L", "an operator such as '*' is missing"},
  });
  for (const auto& [change, message] : faults)
    EXPECT_THAT(refusal(small_scene("parameters: {U: 1 m/s, V: U, L: 1}"), {change}),
                HasSubstr(message));
}

TEST(NewWords, MayStillNameParameters) {
  for (const std::string name : {"stream", "heat", "zones", "results", "tables", "gravity", "m",
                                 "s", "shear_rate", "air", "w", "temperature"}) {
    const Scene scene = read_small(
        fmt::format("parameters: {{{0}: 1}}\nevents: [{{t: 0.5, set: {{{0}: 8}}}}]", name),
        {name + "=4", "fluid.viscosity=1/" + name});
    EXPECT_EQ(scene.setup.flow.fluid.viscosity, 0.25) << name;
    EXPECT_FALSE(scene.setup.is_in_si || scene.setup.flow.fluid.rheology) << name;
  }
}

TEST(NamedFluids, HaveTheHandbooksPropertiesBetweenTheirRows) {
  const auto fluid = [](const std::string& text) {
    return read_small("", {text}).setup.flow.fluid;
  };
  constexpr double scatter = 0.01;  // among handbooks
  EXPECT_NEAR(fluid("fluid=air").viscosity / 1.516e-5, 1, scatter);
  EXPECT_NEAR(fluid("fluid={name: air, temperature: 300 K}").density / 1.177, 1, scatter);
  EXPECT_NEAR(fluid("fluid={name: water, temperature: 37}").viscosity / 0.696e-6, 1, scatter);
  EXPECT_NEAR(fluid("fluid=glycerol").viscosity * 1261 / 1.412, 1, scatter);
  EXPECT_NEAR(fluid("fluid=seawater").density / 1025, 1, scatter);
  EXPECT_NEAR(fluid("fluid={name: engine-oil, temperature: 300 K}").viscosity / 550e-6, 1, scatter);
  const Fluid heavy = read_small("", {"fluid=water", "fluid.density=2000"}).setup.flow.fluid;
  EXPECT_NEAR(heavy.viscosity * 2000 / 1.002e-3, 1, scatter);
}

TEST(NamedFluids, AreRefusedOutsideTheirRange) {
  EXPECT_THAT(refusal(small_scene(), {"fluid={name: water, temperature: 120}"}),
              HasSubstr("fluid.temperature is 120 °C, outside the range for water of 0 to 99.9"));
  EXPECT_THAT(refusal(small_scene("heat: {initial: 300}"), {"fluid=water"}),
              HasSubstr("heat.initial is 300 °C, outside the range"));
  EXPECT_THAT(refusal(small_scene(), {"fluid=watter"}), HasSubstr("did you mean 'water'"));
  EXPECT_THAT(refusal(small_scene(), {"fluid.temperature=30"}), HasSubstr("needs fluid.name"));
}

TEST(NamedFluids, BloodThinsFromItsViscosityAtRestToThatInArteries) {
  const Fluid blood = read_small("", {"fluid=blood"}).setup.flow.fluid;
  const auto dynamic = [&](double rate) {
    return blood.rheology.value()(0, 0, 0, std::array{rate}) * blood.density;
  };
  EXPECT_NEAR(dynamic(0), 0.056, 1e-12);
  EXPECT_NEAR(dynamic(1e12), 0.00345, 1e-8);
  EXPECT_NEAR(dynamic(1 / 3.313), 0.00345 + 0.05255 * std::pow(2, -0.3216), 1e-12);
}

TEST(ViscosityLaws, TakeTheScalarsAndThenTheShearRate) {
  const std::string more = "reference: {length: 1, velocity: 4}\nscalars: {c: {reference: 3}}";
  const Fluid fluid = read_small(more, {"fluid={density: 2, dynamic_viscosity: c*shear_rate^-0.5}"})
                          .setup.flow.fluid;
  EXPECT_DOUBLE_EQ(fluid.rheology.value()(0, 0, 0, std::array{8.0, 16.0}), 1);
  EXPECT_DOUBLE_EQ(fluid.viscosity, 0.75);
  EXPECT_EQ(
      read_small(more, {"fluid.viscosity=c", "reference.viscosity=7"}).setup.flow.fluid.viscosity,
      7);
  EXPECT_THAT(refusal(small_scene(more), {"fluid.viscosity=1 - shear_rate/100"}),
              HasSubstr("fluid.viscosity is negative at shear_rate = 126.5"));
  EXPECT_THAT(refusal(small_scene(more), {"fluid.viscosity=5 - c", "scalars.c.boundaries.left=6",
                                          "scalars.c.diffusivity=1"}),
              HasSubstr("is negative at c = 6"));
  EXPECT_THAT(refusal(small_scene(more), {"reference.viscosity=1"}), HasSubstr("goes only with"));
}

constexpr const char* heated_scene = R"yaml(
parameters: {rho: 2, P: 30, push: 1}
domain: {x: [0, 4], y: [0, 2], cells: [40, 20]}
fluid: {viscosity: 0.01, density: rho, conductivity: 0.5, heat_capacity: 5, expansion: 0.01}
gravity: [0, -10 m/s^2]
forcing: {y: push*x}
bodies:
  - {name: chip, circle: {center: [1, 1], radius: 0.3}}
  - {name: bob, circle: {center: [3, 1], radius: 0.3}, mount: {mass: 3, y: {load: 1}}}
heat:
  initial: 86 degF
  boundaries: {left: 350 K, top: {flux: 2 kW/m^2}, bottom: {transfer: 40, ambient: 15}}
  bodies: {chip: {material: {conductivity: 100, density: 4, heat_capacity: 20}, power: P}}
time: {end: 1}
)yaml";

TEST(Heat, IsDividedByTheFluidsCapacity) {
  const Scene scene = parse_scene(heated_scene, "s.yaml");
  EXPECT_THAT(scene.warnings, IsEmpty());
  const Scalar& heat = scene.setup.flow.scalars.at(0);
  EXPECT_TRUE(heat.is_heat);
  EXPECT_EQ(heat.name, "temperature");
  EXPECT_DOUBLE_EQ(heat.diffusivity, 0.05);
  EXPECT_EQ(heat.reference, 30);
  EXPECT_EQ(heat.boundaries.at("left"), (ScalarCondition{true, 76.85}));
  EXPECT_EQ(heat.boundaries.at("top"), (ScalarCondition{false, 200}));
  EXPECT_EQ(heat.boundaries.at("bottom"), (ScalarCondition{true, 15, 4}));
  EXPECT_EQ(heat.conductors.at("chip"), (Conductor{200, 8, 0, 3}));
}

TEST(Heat, RefusesWhatItCannotUse) {
  EXPECT_EQ(refusal(small_scene("heat: null\nstream: null\ngravity: null")), "accepted");
  EXPECT_THAT(refusal(small_scene("heat: {}")), HasSubstr("needs the fluid's conductivity"));
  EXPECT_THAT(refusal(heated_scene, {"heat.bodies.chip.material=null"}),
              HasSubstr("needs a 'material'"));
  EXPECT_THAT(refusal(heated_scene, {"P=5 W"}), HasSubstr("for each metre of span, as in W/m"));
  EXPECT_THAT(refusal(heated_scene, {"heat.boundaries.left=-300"}),
              HasSubstr("below absolute zero"));
  EXPECT_THAT(refusal(heated_scene, {"scalars.temperature={}"}), HasSubstr("already named"));
}

TEST(Gravity, ActsOnTheFluidOnHeatAndOnMountedBodies) {
  const FlowSetup flow = parse_scene(heated_scene, "s.yaml").setup.flow;
  EXPECT_EQ(flow.forcing.acceleration.y(3, 0, 0), -7);
  EXPECT_DOUBLE_EQ(flow.scalars[0].buoyancy.y, 0.1);
  EXPECT_EQ(flow.bodies[1].movement.springs[1].value().load, -29);
}

TEST(Heat, FollowsParametersThatAreSetLater) {
  const Scene scene = parse_scene(heated_scene, "s.yaml");
  const Tuning tuning(start_stage(*scene.document, scene.library));
  for (const std::string name : {"rho", "P", "push"}) {
    EXPECT_TRUE(tuning.with({{name, 7}}).setup()->flow ==
                parse_scene(heated_scene, "s.yaml", {name + "=7"}).setup.flow)
        << name;
  }
}

}  // namespace
}  // namespace eddyline
