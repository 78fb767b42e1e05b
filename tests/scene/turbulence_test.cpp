// The keys of the turbulence model, what `auto` chooses, and the grid that a stream gives it.
#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "scene/edit/scene_editor.hpp"
#include "setup/derived/focus.hpp"
#include "setup/derived/setup_sequence.hpp"
#include "small_scene.hpp"

namespace eddyline {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using Changes = std::vector<std::string>;

/// Its hydraulic diameter is 4, so its Reynolds number is 40,000.
constexpr const char* turbulent_duct = R"yaml(
domain: {x: [0, 8], y: [0, 2], cells: [40, 20]}
fluid: {viscosity: 1e-4}
boundaries: {left: {type: inflow, u: 1}, right: outflow}
turbulence: spalart-allmaras
time: {end: 1}
)yaml";

constexpr const char* fast_wing = R"yaml(
fluid: {reynolds: 6e6}
stream: {speed: 1, angle: 10}
bodies: [{name: wing, airfoil: {naca: 0012}}]
)yaml";

constexpr const char* a_rod = "bodies=[{name: rod, circle: {center: [3, 1], radius: 0.25}}]";

Scene duct_with(const Changes& changes) {
  return parse_scene(turbulent_duct, "s.yaml", changes);
}

Scene wing_with(const Changes& changes) {
  return parse_scene(fast_wing, "s.yaml", changes);
}

std::optional<TurbulenceLevel> level_with(const Changes& changes) {
  return duct_with(changes).setup.flow.boundaries.front().turbulence;
}

TEST(Turbulence, AddsTheEddyViscosityAsTheLastScalarForTheOutputs) {
  const auto setup =
      duct_with({"scalars.c.diffusivity=1", "output={fields: {}, frames: {field: eddy_viscosity}}"})
          .setup;
  EXPECT_EQ(setup.flow.turbulence, TurbulenceModel::spalart_allmaras);
  ASSERT_EQ(setup.flow.scalars.size(), 2);
  EXPECT_EQ(setup.flow.scalars[1], (Scalar{.name = "eddy_viscosity", .is_eddy_viscosity = true}));
  EXPECT_EQ(setup.frames.at(0).picture.quantity, quantity_of_scalar(1));
  EXPECT_THAT(setup.fields.value().variables, Contains(variable_of_scalar(1)));
  for (const char* off : {"turbulence=none", "turbulence=null"})
    EXPECT_THAT(duct_with({off}).setup.flow.scalars, IsEmpty());
}

TEST(Turbulence, WallsAndBodiesTakeARoughnessWhichIsALength) {
  const FlowSetup flow =
      duct_with({"boundaries.top.roughness=2 mm", a_rod, "bodies.rod.roughness=1 mm"}).setup.flow;
  EXPECT_EQ(flow.boundaries.at(3).roughness, 2e-3);
  EXPECT_EQ(flow.bodies.at(0).roughness, 1e-3);
  EXPECT_THAT(refusal(turbulent_duct, {"boundaries.top.roughness=1 s"}), HasSubstr("a length"));
  EXPECT_THAT(refusal(turbulent_duct, {"boundaries.top.roughness=-1"}), HasSubstr("zero or more"));
  EXPECT_THAT(refusal(turbulent_duct, {"boundaries.left.roughness=1"}), HasSubstr("unknown key"));
}

TEST(Turbulence, AnInletHasALevelByItsWidthAndAnOpenStreamHasNone) {
  EXPECT_EQ(level_with({}), (TurbulenceLevel{0.05, 0.07 * 2}));
  EXPECT_EQ(level_with({"domain.axisymmetric=true"}), (TurbulenceLevel{0.05, 0.07 * 4}));
  EXPECT_EQ(level_with({"boundaries.left=[{type: inflow, u: 1, from: 1.5}]"}),
            (TurbulenceLevel{0.05, 0.07 * 0.5}));
  EXPECT_EQ(level_with({"boundaries.top=slip"}), std::nullopt);
  const Changes lid{"boundaries.top=slip", "bodies=[{rectangle: {center: [4, 2], size: [9, 2]}}]"};
  EXPECT_NEAR(level_with(lid).value().length, 0.07, 1e-9);
  for (const Boundary& side : wing_with({}).setup.flow.boundaries)
    EXPECT_EQ(side.turbulence, std::nullopt);
}

TEST(Turbulence, AnInflowTakesAnIntensityAndALength) {
  EXPECT_EQ(level_with({"boundaries.left.turbulence=0.1"}), (TurbulenceLevel{0.1, 0.07 * 2}));
  EXPECT_EQ(level_with({"boundaries.left.turbulence={intensity: 0.01, length: 5 cm}"}),
            (TurbulenceLevel{0.01, 0.05}));
  EXPECT_EQ(level_with({"boundaries.left.turbulence=0"}), std::nullopt);
  EXPECT_EQ(wing_with({"boundaries.left={type: inflow, turbulence: 0.01}"})
                .setup.flow.boundaries.front()
                .turbulence,
            (TurbulenceLevel{0.01, 0.07}));
  EXPECT_THAT(refusal(turbulent_duct, {"boundaries.left.turbulence=5"}), HasSubstr("0.05 for 5%"));
}

TEST(Turbulence, ADevelopedInflowHasTheOneSeventhPowerLaw) {
  const Changes developed{"boundaries.left={type: inflow, flow_rate: 2, profile: developed}"};
  constexpr double quadrature = 1e-4;  // of a profile that is steep at the wall
  const auto slot = duct_with(developed).setup;
  const Expression& across = slot.flow.boundaries.front().velocity.x;
  EXPECT_NEAR(across(0, 1, 0), 8.0 / 7, quadrature);
  EXPECT_NEAR(across(0, 2 - 1.0 / 128, 0), 4.0 / 7, quadrature);
  EXPECT_EQ(slot.reference.velocity, 1);
  const auto pipe = duct_with({developed[0], "domain.axisymmetric=true"}).setup;
  EXPECT_NEAR(pipe.flow.boundaries.front().velocity.x(0, 0, 0),
              60.0 / 49 * 2 / (4 * std::numbers::pi), quadrature);
}

TEST(Turbulence, ItsKeysNeedAModelUnlessItIsAuto) {
  for (const Changes& keys :
       {Changes{"boundaries.top.roughness=0.01"}, Changes{"boundaries.left.turbulence=0.1"},
        Changes{a_rod, "bodies.rod.roughness=0.01"}}) {
    const auto with = [&](Changes more) {
      more.insert(more.end(), keys.begin(), keys.end());
      return more;
    };
    for (const char* off : {"turbulence=none", "turbulence=null"})
      EXPECT_THAT(refusal(turbulent_duct, with({off})), HasSubstr("needs a turbulence model"));
    const Scene slow = duct_with(with({"turbulence=auto", "fluid.viscosity=1"}));
    EXPECT_FALSE(slow.setup.flow.is_turbulent());
    EXPECT_EQ(parse_scene(slow.yaml, "s.yaml").setup.flow, slow.setup.flow);
  }
}

TEST(Turbulence, RefusesWhatTheModelCannotGoWith) {
  const auto refused = [](const Changes& changes) { return refusal(turbulent_duct, changes); };
  EXPECT_THAT(refused({"fluid.viscosity=1e-4*(1 + shear_rate)"}),
              HasSubstr("viscosity that varies"));
  EXPECT_THAT(refused({"domain.axisymmetric=true", "initial.w=y"}), HasSubstr("swirl"));
  EXPECT_THAT(refused({a_rod, "scalars.T={diffusivity: 1, bodies: {rod: {solid: {}}}}"}),
              HasSubstr("a body that conducts"));
  EXPECT_THAT(refused({"solver.viscosity=implicit", "turbulence=auto"}), HasSubstr("implicit"));
  EXPECT_THAT(refused({"scalars.eddy_viscosity={}"}), HasSubstr("named 'eddy_viscosity'"));
  EXPECT_EQ(refused({"scalars.eddy_viscosity={}", "turbulence=none"}), "accepted");
  EXPECT_THAT(refused({"turbulence=k-epsilon"}),
              HasSubstr("none, spalart-allmaras, transitional or auto"));
}

TEST(Turbulence, HoldsForAWholeRun) {
  const auto refused = [](const Changes& changes) { return refusal(turbulent_duct, changes); };
  EXPECT_THAT(refused({"events=[{t: 0.5, set: {turbulence: none}}]"}), HasSubstr("switched off"));
  EXPECT_THAT(refused({"events=[{t: 0.5, set: {turbulence: transitional}}]"}),
              HasSubstr("switched over"));
  EXPECT_THAT(
      refused({"turbulence=null", "events=[{t: 0.5, set: {turbulence: spalart-allmaras}}]"}),
      HasSubstr("switched on"));
  EXPECT_THAT(
      refused({"events=[{t: 0, stir: {at: [1, 1], radius: 1, scalars: {eddy_viscosity: 1}}}]"}),
      HasSubstr("no scalar named"));
  const Scene slowed =
      duct_with({"turbulence=auto", "events=[{t: 0.5, set: {fluid.viscosity: 1}}]"});
  EXPECT_TRUE(setup_after(slowed.setup.events.at(0))->flow.is_turbulent());
}

TEST(Turbulence, AutoGoesByTheKindOfFlowAndSaysWhy) {
  const auto chosen = [](Changes changes) {
    changes.emplace_back("turbulence=auto");
    const Scene scene = duct_with(changes);
    EXPECT_THAT(scene.setup.choices,
                ElementsAre(HasSubstr(scene.setup.flow.is_turbulent() ? "Spalart" : "laminar")));
    EXPECT_THAT(scene.yaml, Not(HasSubstr("auto")));
    EXPECT_EQ(parse_scene(scene.yaml, "s.yaml").setup.flow, scene.setup.flow);
    return scene.setup.flow.is_turbulent();
  };
  EXPECT_TRUE(chosen({"fluid.viscosity=4/4000"}));
  EXPECT_FALSE(chosen({"fluid.viscosity=4/3900"}));
  EXPECT_TRUE(chosen({a_rod, "fluid={reynolds: 5e4}"}));
  EXPECT_FALSE(chosen({a_rod, "fluid={reynolds: 4.9e4}"}));
  EXPECT_THAT(
      refusal(turbulent_duct, {"turbulence=auto", "boundaries.left={type: pressure, p: 1}"}),
      HasSubstr("set reference.velocity"));
}

TEST(Turbulence, AStreamChoosesItAndItsRunsSceneHoldsTheChoice) {
  const Scene scene = wing_with({"output.frames.field=eddy_viscosity"});
  EXPECT_TRUE(scene.setup.flow.is_turbulent());
  EXPECT_THAT(scene.warnings, IsEmpty());
  EXPECT_THAT(scene.setup.choices, Contains(HasSubstr("Spalart-Allmaras")));
  EXPECT_THAT(scene.yaml, HasSubstr("turbulence: spalart-allmaras"));
  EXPECT_EQ(parse_scene(scene.yaml, "s.yaml").setup.flow, scene.setup.flow);
  EXPECT_THAT(SceneEditor(scene).scene_text(), Not(HasSubstr("turbulence")));
  EXPECT_EQ(wing_with({"turbulence=auto"}).setup.flow, scene.setup.flow);
  EXPECT_EQ(wing_with({"bodies.wing.roughness=1e-4"}).setup.flow.grid, scene.setup.flow.grid);

  const Scene slow = wing_with({"fluid.reynolds=1000"});
  EXPECT_FALSE(slow.setup.flow.is_turbulent());
  EXPECT_THAT(slow.setup.choices, Not(Contains(HasSubstr("laminar"))));
  EXPECT_FALSE(
      wing_with({"fluid.reynolds=1000", "bodies.wing.roughness=1e-4"}).setup.flow.is_turbulent());
}

TEST(Turbulence, AStreamStaysLaminarWhereTheModelWouldRefuseAndSaysSo) {
  const Scene scene = wing_with({"solver.viscosity=implicit"});
  EXPECT_THAT(scene.setup.choices, Contains(AllOf(HasSubstr("laminar"), HasSubstr("implicit"))));
  EXPECT_EQ(scene.setup.flow,
            wing_with({"solver.viscosity=implicit", "turbulence=none"}).setup.flow);
  EXPECT_THAT(refusal(fast_wing, {"solver.viscosity=implicit", "bodies.wing.roughness=1e-4"}),
              HasSubstr("cannot go with"));
}

TEST(Turbulence, TheSceneOfARunThatNamesNoModelStaysLaminar) {
  const Scene laminar = wing_with({"turbulence=none"});
  EXPECT_EQ(parse_scene(laminar.yaml, "s.yaml", {"turbulence=null"}).setup.flow,
            laminar.setup.flow);
}

TEST(Turbulence, AWingGetsAFarFieldAndFineCellsThatHugItsLayer) {
  struct Wanted {
    std::string resolution;
    double cells_in_chord;
    int most_cells;
  };
  for (const auto& [resolution, cells, most] :
       {Wanted{"draft", 250, 50'000}, {"normal", 500, 130'000}, {"fine", 1000, 400'000}}) {
    for (const std::string angle : {"-15", "0", "20"}) {
      const Grid grid =
          wing_with({"stream.resolution=" + resolution, "stream.angle=" + angle}).setup.flow.grid;
      EXPECT_NEAR(grid.smallest_width() * cells, 1, 1e-6);
      EXPECT_LT(grid.extent().count(), most);
      EXPECT_GE(grid.x.high(), 500);
      EXPECT_LE(grid.y.low(), -500);
      const auto [low, high] = fine_region(grid);
      EXPECT_LT(low.x, -0.005);
      EXPECT_GT(high.x, 1.03);
      EXPECT_GT(std::min(high.y, -low.y), 0.07);
    }
  }
}

TEST(Turbulence, ABluntBodyGetsCellsAcrossItsWidthAndItsWake) {
  const Grid grid = wing_with({a_rod, "stream.angle=0"}).setup.flow.grid;
  EXPECT_NEAR(grid.smallest_width(), 0.5 / 100, 1e-9);
  EXPECT_LT(grid.extent().count(), 130'000);
  EXPECT_LT(grid.x.high(), 3 + 20 * 0.5);
  EXPECT_GT(fine_region(grid).high.x, 3.25 + 2 * 0.5);
}

}  // namespace
}  // namespace eddyline
