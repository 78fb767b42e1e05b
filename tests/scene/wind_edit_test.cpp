// An edit of the wind leaves the fluid as it is, and the scales follow it.
#include <gtest/gtest.h>

#include "scene/played_scene.hpp"

namespace eddyline {
namespace {

Setup in_a_wind_of_3(const std::string& fluid, const std::string& reference) {
  PlayedScene scene(
      "parameters: {Re: 180}\n"
      "domain: {x: [0, 8], y: [0, 4], cells: [40, 20]}\n"
      "boundaries: {left: {type: inflow, u: 1}, right: outflow}\n"
      "bodies: [{circle: {center: [2, 2], radius: 0.5}}]\n"
      "time: {end: 10}\n"
      "fluid: " +
      fluid + "\nreference: " + reference + "\n");
  scene.edit(SetKeys{{{"boundaries.left.u", "3"}}});
  return scene.editor.current()->setup;
}

TEST(WindEdit, TriplesTheReynoldsNumberHoweverTheSceneGivesItsScales) {
  for (const char* fluid : {"{reynolds: Re}", "{reynolds: 180}", "{viscosity: 1/180}"}) {
    for (const char* reference : {"{length: 1}", "{length: 1, velocity: 1}"}) {
      SCOPED_TRACE(std::string(fluid) + reference);
      const eddyline::Setup setup = in_a_wind_of_3(fluid, reference);
      EXPECT_EQ(setup.reference.velocity, 3);
      EXPECT_NEAR(setup.flow.fluid.viscosity, 1.0 / 180, 1e-12);
    }
  }
}

}  // namespace
}  // namespace eddyline
