#include "run/check/resolution.hpp"

#include <gmock/gmock.h>

#include "run/check/blockage.hpp"
#include "run/check/result_warnings.hpp"
#include "scene/bundled.hpp"
#include "support/trial.hpp"

namespace eddyline {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Optional;

std::vector<std::string> resolution_warnings(const eddyline::Setup& setup) {
  std::vector<std::string> texts;
  for (const ResultWarning& warning : result_warnings(setup)) {
    if (warning.brief == coarse_grid_warning) texts.push_back(warning.text);
  }
  return texts;
}

std::optional<std::string> coarseness_warning(const eddyline::Setup& setup) {
  const std::vector<std::string> texts = resolution_warnings(setup);
  return texts.empty() ? std::nullopt : std::optional(texts.front());
}

TEST(Coarseness, NoBundledSceneDrawsAWarning) {
  for (const BundledScene& scene : bundled_scenes()) {
    const eddyline::Setup setup = bundled(std::string(scene.name));
    for (const ResultWarning& warning : result_warnings(setup))
      ADD_FAILURE() << scene.name << ": " << warning.text;
  }
}

constexpr const char* rod_scene = R"yaml(
domain: {x: [0, 8], y: [0, 4], cells: [128, 64]}
fluid: {reynolds: 10000}
boundaries: {left: {type: inflow, u: 1}, right: outflow}
bodies: [{name: rod, circle: {center: [2, 2], radius: 0.5}}]
time: {end: 1}
)yaml";

TEST(Coarseness, AThinLayerGetsAdviceThatWorks) {
  // 5/√10000 is 0.8 of a cell of 1/16.
  EXPECT_THAT(
      coarseness_warning(setup_of(rod_scene)),
      Optional(AllOf(HasSubstr("0.8 cells"), HasSubstr("640 x 320"), HasSubstr("below 400"))));
  EXPECT_EQ(coarseness_warning(setup_of(rod_scene, {"domain.cells=[640, 320]"})), std::nullopt);
  EXPECT_EQ(coarseness_warning(setup_of(rod_scene, {"fluid.reynolds=399"})), std::nullopt);
  // No Reynolds number would do for a body that is so much smaller than a cell.
  EXPECT_THAT(coarseness_warning(setup_of(rod_scene, {"bodies.rod.circle.radius=0.01"})),
              Optional(AllOf(HasSubstr("boundary layers"), testing::Not(HasSubstr("below")))));
}

TEST(Coarseness, ThereAreNoLayersWithoutWalls) {
  EXPECT_NE(coarseness_warning(setup_of(rod_scene, {"bodies=[]", "fluid.reynolds=1e6"})),
            std::nullopt);
  EXPECT_EQ(
      coarseness_warning(setup_of(rod_scene, {"bodies=[]", "fluid.reynolds=1e6",
                                              "boundaries.top=slip", "boundaries.bottom=slip"})),
      std::nullopt);
}

TEST(Coarseness, ASmallBodyIsNamed) {
  EXPECT_THAT(coarseness_warning(
                  setup_of(rod_scene, {"fluid.reynolds=10", "bodies.rod.circle.radius=0.125"})),
              Optional(AllOf(HasSubstr("'rod'"), HasSubstr("4 cells"), HasSubstr("256 x 128"))));
}

const std::string open_air =
    "domain={x: [-50, 100], y: [-50, 50], cell_size: 0.05, refine: {x: [1, 3], y: [1, 3]}}";

TEST(Coarseness, OnAStretchedGridItGoesByTheCellsAtTheBody) {
  EXPECT_EQ(coarseness_warning(setup_of(rod_scene, {open_air, "fluid.reynolds=600"})),
            std::nullopt);
  EXPECT_THAT(coarseness_warning(setup_of(rod_scene, {open_air})),
              Optional(HasSubstr("cell_size of 0.012,")));
  EXPECT_EQ(coarseness_warning(setup_of(rod_scene, {open_air, "domain.cell_size=0.012"})),
            std::nullopt);
  EXPECT_THAT(resolution_warnings(setup_of(
                  rod_scene, {open_air, "fluid.reynolds=600", "bodies.rod.circle.center=[20, 2]"})),
              testing::AllOf(testing::SizeIs(2),
                             testing::Each(HasSubstr("Extend domain.refine over 'rod',"))));
}

TEST(Coarseness, AThousandSmallBodiesGetOneWarning) {
  eddyline::Setup setup = setup_of(rod_scene, {"fluid.reynolds=10"});
  for (int n = 0; n < 1000; ++n) {
    setup.flow.bodies.push_back(
        {fmt::format("grain{}", n), Circle{{4 + n / 300.0, 1}, n == 7 ? 0.05 : 0.1}});
  }
  EXPECT_THAT(resolution_warnings(setup),
              testing::ElementsAre(AllOf(HasSubstr("'grain7'"), HasSubstr("1,000 bodies"))));
}

TEST(Coarseness, CopiesAreJudgedOneByOne) {
  EXPECT_THAT(coarseness_warning(
                  setup_of(rod_scene, {"fluid.reynolds=1", "bodies.rod.circle.radius=0.125",
                                       "bodies.rod.repeat={count: [8, 2], step: [0.5, 0.5]}"})),
              Optional(HasSubstr("4 cells")));
}

double blocked_share(const Overrides& overrides) {
  const std::optional<Blockage> blockage = blockage_of(setup_of(rod_scene, overrides).flow);
  return blockage ? blockage->frontal / blockage->span : 0;
}

TEST(Blockage, IsWhatTheBodiesCoverAcrossTheStream) {
  EXPECT_NEAR(blocked_share({}), 0.25, 1e-3);
  EXPECT_NEAR(blocked_share({"bodies.rod.angle=45"}), 0.25, 1e-3);
  EXPECT_NEAR(blocked_share({"bodies.rod.repeat={count: [3, 1], step: [2, 0]}"}), 0.25, 1e-3);
  EXPECT_NEAR(blocked_share({"bodies.rod.repeat={count: [1, 2], step: [0, 1.2]}"}), 0.5, 1e-3);
  EXPECT_NEAR(blocked_share({"boundaries={bottom: {type: inflow, v: 1}, top: outflow}"}), 0.125,
              1e-3);
}

TEST(Blockage, WallsThatAreMeantAreNotCounted) {
  EXPECT_EQ(blocked_share({"boundaries.left.u=y*(4-y)"}), 0);
  EXPECT_EQ(blocked_share({"boundaries.top=periodic", "boundaries.bottom=periodic"}), 0);
  EXPECT_EQ(blocked_share({"bodies.rod.circle.center=[2, 0]"}), 0);
  EXPECT_EQ(blocked_share({"bodies.rod.invert=true"}), 0);
  EXPECT_EQ(blocked_share({"boundaries={top: {type: wall, u: 1}}"}), 0);
}

}  // namespace
}  // namespace eddyline
