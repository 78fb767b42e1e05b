// The keys of scalars, and of bodies that move.
#include <gmock/gmock.h>

#include <numbers>
#include <utility>

#include "scene/small_scene.hpp"

namespace eddyline {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

constexpr const char* rod =
    "boundaries: {left: [{name: jet, type: inflow, to: 1, u: 1}], right: outflow}\n"
    "bodies: [{name: rod, circle: {center: [1, 1], radius: 0.3}}]\n";

void expect_each_refused(const std::vector<std::pair<std::string, std::string>>& cases) {
  for (const auto& [change, message] : cases) {
    EXPECT_THAT(refusal(small_scene(rod), {change}), HasSubstr(message)) << change;
  }
}

TEST(ScalarKeys, AreReadInTheirOrderWithTheirDefaults) {
  const auto scalars =
      read_small(rod,
                 {"scalars={T: {diffusivity: 0.1, reference: 20, buoyancy: [0, 2], source: "
                  "x*t, boundaries: {jet: 25, Top: {flux: y}}, bodies: {rod: 30 + t}}, age: {}}"})
          .setup.flow.scalars;
  ASSERT_EQ(scalars.size(), 2);
  const Scalar& heat = scalars[0];
  EXPECT_EQ(heat.initial.constant(), 20);
  EXPECT_EQ(heat.buoyancy, (Point{0, 2}));
  EXPECT_EQ(heat.source(2, 0, 3), 6);
  EXPECT_TRUE(heat.boundaries.at("jet").fixed);
  EXPECT_FALSE(heat.boundaries.at("top").fixed);
  EXPECT_EQ(heat.bodies.at("rod").given(0, 0, 1), 31);
  EXPECT_EQ(scalars[1].name, "age");
  EXPECT_EQ(scalars[1].diffusivity, 0);
}

TEST(ScalarKeys, AreRefusedWithTheirCause) {
  expect_each_refused({
      {"scalars={u: {}}", "outputs use that name"},
      {"scalars={Speed: {}}", "outputs use that name"},
      {"scalars={c_rms: {}}", "outputs use that name"},
      {"scalars={'a,b': {}}", "ASCII letters"},
      {"scalars={c: {diffusivity: -1}}", "scalars.c.diffusivity"},
      {"scalars={c: {difusivity: 1}}", "did you mean 'diffusivity'"},
      {"scalars={c: {initial: t}}", "cannot depend on t"},
      {"scalars={c: {bodies: {rod: 1}}}", "give scalars.c.diffusivity"},
      {"scalars={c: {boundaries: {top: 1}}}", "give scalars.c.diffusivity"},
      {"scalars={c: {diffusivity: 1, bodies: {rods: 1}}}", "did you mean 'rod'"},
      {"scalars={c: {diffusivity: 1, boundaries: {jets: 1}}}", "did you mean 'jet'"},
      {"scalars={c: {diffusivity: 1, boundaries: {top: {flow: 1}}}}", "unknown key 'flow'"},
      {"events=[{t: 0.5, set: {scalars: {c: {}}}}]", "keep their names"},
      {"events=[{t: 0.5, stir: {at: [1, 1], radius: 1, scalars: {c: 1}}}]", "scalar named 'c'"},
      {"output.frames.field=heat", "heat"},
  });
  EXPECT_THAT(refusal(small_scene("boundaries: {left: periodic, right: periodic}\n"
                                  "scalars: {c: {diffusivity: 1, boundaries: {left: 1}}}")),
              AllOf(StartsWith("s.yaml:5:"), HasSubstr("is periodic")));
  EXPECT_THAT(refusal(small_scene(rod), {"bodies.rod.name=jet", "scalars={c: {}}"}),
              HasSubstr("different names"));
}

TEST(MovementKeys, MayMixAPathAndAMountByCoordinate) {
  const Movement movement =
      read_small(rod, {"bodies.rod.motion={y: 0.1*t}",
                       "bodies.rod.mount={mass: 2, inertia: 3, x: free, angle: {stiffness: 4, "
                       "damping: 5, load: 6, velocity: 90}}"})
          .setup.flow.bodies[0]
          .movement;
  EXPECT_EQ(movement.paths[1].value()(0, 0, 2), 0.2);
  EXPECT_EQ(movement.springs[0], Spring{});
  EXPECT_EQ(movement.springs[turning], (Spring{4, 5, 6, std::numbers::pi / 2}));
  EXPECT_EQ(movement.mass, 2);
  EXPECT_EQ(movement.inertia, 3);
}

TEST(MovementKeys, AreRefusedWithTheirCause) {
  expect_each_refused({
      {"bodies.rod.motion={}", "at least one of x, y and angle"},
      {"bodies.rod.motion={x: y}", "cannot depend on y"},
      {"bodies.rod.motion={x: sqrt(t)}", "its rate"},
      {"bodies.rod.mount={mass: 1}", "at least one of x, y and angle"},
      {"bodies.rod.mount={x: free}", "'mass'"},
      {"bodies.rod.mount={mass: 1, angle: free}", "'inertia'"},
      {"bodies.rod.mount={mass: 0, x: free}", "mount.mass"},
      {"bodies.rod.mount={mass: 1, x: {stiffness: -1}}", "stiffness"},
      {"bodies.rod={circle: {center: [1, 1], radius: 0.3}, motion: {x: t}, mount: {mass: 1, x: "
       "free}}",
       "only one of the two"},
  });
}

}  // namespace
}  // namespace eddyline
