// --set KEY=VALUE, and the scene as it is saved afterwards.
#include <gmock/gmock.h>

#include <utility>

#include "scene/small_scene.hpp"

namespace eddyline {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

const std::string channel =
    "parameters: {U: 1, R: U/10}\n"
    "boundaries:\n"
    "  left: [{name: jet, type: inflow, u: U, to: 1}]\n"
    "  right: outflow\n"
    "  top: wall\n"
    "bodies:\n"
    "  - {name: pin, circle: {center: [1, 1], radius: R}}\n"
    "  - {circle: {center: [2, 1], radius: R}}\n"
    "  - {name: pin.2, circle: {center: [3, 1], radius: R}}\n"
    "lines: {x0.5: {from: [0.5, 0], to: [0.5, 2]}}\n";

/// By way of the saved scene, which must hold every override.
Setup with(const std::vector<std::string>& overrides) {
  return parse_scene(read_small(channel, overrides).yaml, "scene.yaml").setup;
}

double radius(const Setup& setup, int body) {
  return std::get<Circle>(setup.flow.bodies.at(body).shape).radius;
}

TEST(Override, OfAParameterReachesAllThatUsesItEvenInASavedScene) {
  EXPECT_EQ(radius(with({"U=2"}), 0), 0.2);
  EXPECT_EQ(radius(with({"U=2", "parameters.U = 3"}), 0), 0.3);
  EXPECT_EQ(radius(parse_scene(read_small(channel, {"U=2"}).yaml, "scene.yaml", {"U=4"}).setup, 0),
            0.4);
}

TEST(Override, ReplacesOrAddsTheNodeAtAPath) {
  EXPECT_EQ(with({"Domain.Cells=[8, 6]"}).flow.grid.extent(), (Extent{8, 6}));
  EXPECT_EQ(with({"solver.precision=double"}).precision, Precision::double_precision);
  EXPECT_EQ(with({"output.frames.every=0.5"}).frames.at(0).schedule.every, 0.5);
  EXPECT_EQ(with({"probes.y=[1, 2]", "probes.y0.5=[1, 0.5]"}).flow.probes.at(1).name, "y0.5");
  EXPECT_EQ(with({"lines.x0.5.points=7"}).lines.at(0).points, 7);
  EXPECT_EQ(with({"name=a=b, c"}).name, "a=b, c");
  EXPECT_EQ(with({"fluid.density=2", "fluid={viscosity: 1}"}).flow.fluid.density, 1);
}

TEST(Override, FindsListItemsByName) {
  EXPECT_EQ(radius(with({"bodies.pin.circle.radius=0.3"}), 0), 0.3);
  EXPECT_EQ(radius(with({"bodies.body2.circle.radius=0.3"}), 1), 0.3);
  EXPECT_EQ(radius(with({"bodies.pin.2.circle.radius=0.3"}), 2), 0.3);
  EXPECT_EQ(with({"bodies.pin={circle: {center: [1, 1], radius: 1}}"}).flow.bodies[0].name, "pin");
  EXPECT_EQ(with({"boundaries.left.jet.u=2"}).flow.boundaries[0].velocity.x.constant(), 2);
  EXPECT_EQ(with({"boundaries.jet.u=max(3, U)"}).flow.boundaries[0].velocity.x.constant(), 3);
}

TEST(Override, AddsToABoundaryWrittenAsOneWord) {
  EXPECT_EQ(with({"boundaries.top.u=2"}).flow.boundaries[3].velocity.x.constant(), 2);
  EXPECT_EQ(with({"boundaries.bottom.u=2"}).flow.boundaries[2].velocity.x.constant(), 2);
}

TEST(Override, NullRemovesWithoutRenamingWhatIsLeft) {
  EXPECT_THAT(with({"bodies.pin=null"}).flow.bodies,
              ElementsAre(Field(&Body::name, "body2"), Field(&Body::name, "pin.2")));
  EXPECT_THAT(with({"bodies=null"}).flow.bodies, IsEmpty());
  EXPECT_THAT(with({"lines.x0.5=~"}).lines, IsEmpty());
  EXPECT_EQ(with({"boundaries.jet=null"}).flow.boundaries[0].type, BoundaryType::wall);
  EXPECT_THAT(with({"output.frames=null", "output.frames.every=null"}).frames, IsEmpty());
  EXPECT_EQ(with({"domain.cell_size=0.5", "domain.cells=null"}).flow.grid.extent(), (Extent{8, 4}));
}

TEST(Override, IsNamedWhenItIsAtFault) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"U", "write KEY=VALUE"},
      {"=1", "KEY must be"},
      {"time.=1", "KEY must be"},
      {"U=", "to remove the key, write null"},
      {"name=#1", "quote it"},
      {"u=2", "did you mean 'U'?"},
      {"parameters.V=2", "no parameter 'V'"},
      {"domian={}", "did you mean 'domain'?"},
      {"domian.cells=[8, 8]", "did you mean 'domain'?"},
      {"time.ned=2", "did you mean 'end'?"},
      {"solver.precison=null", "did you mean 'precision'?"},
      {"U=0,5", "decimals take a point"},
      {"time.end=-1", "above zero"},
      {"time.end.x=1", "set it as a whole"},
      {"domain.cells.0=8", "set it as a whole"},
      {"domain.cells=[8, 8", "not valid YAML"},
      {"domain.cell_size=0.1", "--set domain.cells=null"},
      {"bodies.Pin.angle=1", "did you mean 'pin'?"},
      {"bodies.cube=null", "expected pin, body2 or pin.2"},
      {"lines.x1.points=3", "no entry in lines named 'x1'"},
      {"probes.a=null", "no entry in probes named 'a'"}};
  for (const auto& [assignment, message] : cases) {
    EXPECT_THAT(refusal(small_scene(channel), {assignment}),
                AllOf(StartsWith("--set " + assignment + ": "), HasSubstr(message)));
  }
}

}  // namespace
}  // namespace eddyline
