// What is chosen for a `stream`.
#include <gmock/gmock.h>

#include <cmath>

#include "scene/edit/scene_editor.hpp"
#include "scene/overrides.hpp"
#include "setup/derived/focus.hpp"
#include "small_scene.hpp"

namespace eddyline {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* rod_in_stream = R"yaml(
fluid: {reynolds: 100}
stream: {speed: 2}
bodies: [{name: rod, circle: {center: [3, 5], radius: 0.25}}]
)yaml";

Scene streamed(const std::vector<std::string>& overrides = {}) {
  return parse_scene(rod_in_stream, "s.yaml", overrides);
}

TEST(Stream, SuppliesAGridAroundTheBodyAndSaysSo) {
  const Scene scene = streamed();
  const FlowSetup& flow = scene.setup.flow;
  EXPECT_THAT(scene.warnings, IsEmpty());
  EXPECT_THAT(scene.setup.choices, Contains(HasSubstr("The fine cells cover")));
  EXPECT_EQ(scene.setup.reference.velocity, 2);
  EXPECT_DOUBLE_EQ(flow.fluid.viscosity, 0.01);
  EXPECT_TRUE(scene.setup.settling_tolerance);
  EXPECT_EQ(flow.initial.velocity.x.constant(), 2);
  EXPECT_NEAR(flow.grid.bounds().center().y, 5, 1e-9);
  EXPECT_GT(flow.grid.y.span(), 100 * 0.5);
  const Bounds fine = fine_region(flow.grid);
  EXPECT_LT(fine.low.x, 2.75);
  EXPECT_GT(fine.high.x, 4.25);
  EXPECT_NEAR(fine.center().y, 5, 1e-6);
}

TEST(Stream, TheSceneAsRunHoldsTheChoiceAndStillFollowsTheStream) {
  const Scene scene = streamed({"stream.resolution=draft"});
  EXPECT_THAT(scene.yaml, HasSubstr("cell_size"));
  const Scene again = parse_scene(scene.yaml, "s.yaml");
  EXPECT_TRUE(again.setup.flow == scene.setup.flow);
  EXPECT_THAT(again.warnings, IsEmpty());
  EXPECT_EQ(parse_scene(scene.yaml, "s.yaml", {"stream.speed=3"}).setup.reference.velocity, 3);
  EXPECT_THAT(parse_scene(scene.yaml, "s.yaml", {"stream.resolution=fine"}).warnings,
              Contains(HasSubstr("has no effect")));
}

TEST(Stream, KeepsWhatTheSceneGives) {
  const Scene scene =
      streamed({"domain.y=[4, 9]", "boundaries.bottom=wall", "time.end=3", "output.frames=null"});
  const FlowSetup& flow = scene.setup.flow;
  EXPECT_EQ(flow.grid.y.low(), 4);
  EXPECT_EQ(flow.boundaries.at(2).type, BoundaryType::wall);
  EXPECT_EQ(flow.boundaries.at(1).type, BoundaryType::outflow);
  EXPECT_FALSE(scene.setup.settling_tolerance);
  EXPECT_THAT(scene.setup.frames, IsEmpty());
}

TEST(Stream, ASavedSceneLeavesTheChoiceToIt) {
  const std::string saved = SceneEditor(streamed({"domain.cell_size=0.02"})).scene_text();
  EXPECT_THAT(saved, HasSubstr("cell_size: 0.02"));
  EXPECT_THAT(saved, testing::Not(testing::AnyOf(HasSubstr("refine"), HasSubstr("inflow"))));
}

TEST(Stream, ItsGridCanBeRefined) {
  const Scene scene = streamed();
  const Grid& coarse = scene.setup.flow.grid;
  const Grid fine = streamed(refined_by(scene, 2)).setup.flow.grid;
  EXPECT_EQ(fine.bounds().low, coarse.bounds().low);
  EXPECT_NEAR(coarse.smallest_width() / fine.smallest_width(), 2, 1e-6);
}

TEST(Stream, AnAngleTurnsTheDragTheWakeAndTheOutflow) {
  const Scene scene = streamed({"stream.angle=90 deg"});
  EXPECT_EQ(scene.setup.reference.angle, 90);
  EXPECT_EQ(scene.setup.flow.boundaries.at(3).type, BoundaryType::outflow);
  EXPECT_GT(fine_region(scene.setup.flow.grid).high.y, 6.25);
}

TEST(Stream, AboutAnAxisTheLengthIsTheDiameterOfAWholeOrAHalvedBody) {
  for (const char* body : {"bodies=[{circle: {center: [0, 0], radius: 2}}]",
                           "bodies=[{polygon: {points: [[-2, 0], [2, 0], [0, 2]]}}]"}) {
    const Scene scene = streamed({"domain.axisymmetric=true", body});
    EXPECT_TRUE(scene.setup.flow.grid.reaches_axis());
    EXPECT_EQ(scene.setup.reference.length, 4);
    EXPECT_EQ(scene.setup.reference.velocity, 2);
  }
}

TEST(Stream, TheFineCellsHoldABodysPath) {
  const Bounds fine = fine_region(streamed({"bodies.rod.motion={y: sin(t)}"}).setup.flow.grid);
  EXPECT_LT(fine.low.y, 3.75);
  EXPECT_GT(fine.high.y, 6.25);
}

TEST(Stream, AHighReynoldsNumberGetsABoundedGridAndAWarning) {
  for (const char* reynolds : {"fluid.reynolds=2e5", "fluid.reynolds=1e12"}) {
    const Scene scene = streamed({reynolds, "turbulence=none"});
    EXPECT_LT(scene.setup.flow.grid.extent().count(), 250'000);
    EXPECT_THAT(scene.warnings, Contains(HasSubstr("so its forces are rough")));
  }
}

TEST(Stream, WhatItChoosesIsAValidSceneForAnyShapeAndScale) {
  for (const std::string resolution : {"draft", "normal", "fine"}) {
    for (const std::string reynolds : {"1e-4", "3", "777", "1e7"}) {
      for (const char* setting : {"domain.axisymmetric=true", "stream.angle=-33",
                                  "stream.angle=170", "domain.x=[-1/3, 2]"}) {
        for (const char* body : {"bodies=[{ellipse: {center: [1e-4/3, 0], radii: [1e-6, 7e-6]}}]",
                                 "bodies=[{plate: {from: [0, 0], to: [1/7, 0], thickness: 1e-4}}]",
                                 "bodies=[{circle: {center: [0, 9], radius: 0.1}, repeat: {count: "
                                 "[3, 40], step: [1, 1]}}]"}) {
          const std::vector<std::string> changes{"stream.resolution=" + resolution,
                                                 "fluid.reynolds=" + reynolds, setting, body};
          EXPECT_EQ(refusal(rod_in_stream, changes), "accepted") << testing::PrintToString(changes);
        }
      }
    }
  }
}

TEST(Stream, RefusesWhatIsNoOpenFlow) {
  EXPECT_THAT(refusal(rod_in_stream, {"bodies=[]"}), HasSubstr("needs a body"));
  EXPECT_THAT(refusal(rod_in_stream, {"bodies.rod.invert=true"}), HasSubstr("'rod' is inverted"));
  EXPECT_THAT(refusal(rod_in_stream, {"bodies=[{implicit: x^2 + y^2 - 1}]"}),
              HasSubstr("give domain.x and domain.y"));
  EXPECT_THAT(refusal(rod_in_stream, {"domain.axisymmetric=true", "stream.angle=3"}),
              HasSubstr("stream.angle must be 0"));
}

}  // namespace
}  // namespace eddyline
