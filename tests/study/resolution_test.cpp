#include "study/resolution.hpp"

#include <gmock/gmock.h>

#include "scene/bundled.hpp"
#include "support/trial.hpp"

namespace eddyline {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Optional;

TEST(Coarseness, NoBundledSceneIsTooCoarse) {
  for (const BundledScene& scene : bundled_scenes()) {
    EXPECT_EQ(coarseness_warning(bundled(std::string(scene.name))), std::nullopt) << scene.name;
  }
}

constexpr const char* rod = R"yaml(
domain: {x: [0, 8], y: [0, 4], cells: [128, 64]}
fluid: {reynolds: 10000}
boundaries: {left: {type: inflow, u: 1}, right: outflow}
bodies: [{name: rod, circle: {center: [2, 2], radius: 0.5}}]
time: {end: 1}
)yaml";

TEST(Coarseness, AThinLayerGetsAdviceThatWorks) {
  // 5/√10000 is 0.8 of a cell of 1/16.
  EXPECT_THAT(
      coarseness_warning(setup_of(rod)),
      Optional(AllOf(HasSubstr("0.8 cells"), HasSubstr("640 x 320"), HasSubstr("below 400"))));
  EXPECT_EQ(coarseness_warning(setup_of(rod, {"domain.cells=[640, 320]"})), std::nullopt);
  EXPECT_EQ(coarseness_warning(setup_of(rod, {"fluid.reynolds=399"})), std::nullopt);
}

TEST(Coarseness, ThereAreNoLayersWithoutWalls) {
  EXPECT_NE(coarseness_warning(setup_of(rod, {"bodies=[]", "fluid.reynolds=1e6"})), std::nullopt);
  EXPECT_EQ(coarseness_warning(setup_of(rod, {"bodies=[]", "fluid.reynolds=1e6",
                                              "boundaries.top=slip", "boundaries.bottom=slip"})),
            std::nullopt);
}

TEST(Coarseness, ASmallBodyIsNamed) {
  EXPECT_THAT(
      coarseness_warning(setup_of(rod, {"fluid.reynolds=10", "bodies.rod.circle.radius=0.125"})),
      Optional(AllOf(HasSubstr("'rod'"), HasSubstr("4 cells"), HasSubstr("256 x 128"))));
}

}  // namespace
}  // namespace eddyline
