// Dye, overlays and events, as a file gives them.
#include <gmock/gmock.h>

#include <numbers>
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

constexpr std::string_view events_fixture =
#include "events-1.inc"
    ;

const eddyline::Setup& after(const Event& event) {
  return *std::get<Change>(event.action).setup;
}

/// The fixture as written, and as a run saves it.
class EventsOne : public testing::TestWithParam<bool> {
 protected:
  Scene scene = parse_scene(
      GetParam() ? parse_scene(events_fixture, "a.yaml").yaml : std::string(events_fixture),
      "e.yaml");
  const std::vector<Event>& events = scene.setup.events;
};

INSTANTIATE_TEST_SUITE_P(WrittenAndSaved, EventsOne, testing::Bool());

TEST_P(EventsOne, GivesDyeAndOverlays) {
  EXPECT_THAT(scene.warnings, IsEmpty());
  EXPECT_EQ(scene.setup.description, "Dye, overlays and events");
  const DyeSetup& dye = scene.setup.dye;
  EXPECT_EQ(dye.refinement, 2);
  EXPECT_EQ(dye.fade, 0.5);
  using testing::FieldsAre;
  EXPECT_THAT(dye.sources,
              ElementsAre(FieldsAre(Field(&Body::name, "smoke"), Color{255, 136, 0}, 0, HUGE_VAL),
                          FieldsAre(Field(&Body::name, "dye2"), Color{16, 32, 255}, 0, 0),
                          FieldsAre(Field(&Body::name, "dye3"), Color{255, 255, 255}, 1, 2)));
  EXPECT_EQ(dye.sources[0].region.angle, std::numbers::pi / 2);
  const PictureSetup& picture = scene.setup.frames.at(0).picture;
  EXPECT_EQ(picture.quantity, Quantity::dye);
  EXPECT_EQ(picture.overlays, (Overlays{true, Spacing{}, TracerSetup{500, 0.2}, Spacing{0.25}}));
}

TEST_P(EventsOne, SortsByTimeAndKeepsTheOrderOfTies) {
  std::vector<double> times;
  times.reserve(events.size());
  for (const Event& event : events) times.push_back(event.time);
  ASSERT_THAT(times, ElementsAre(0.25, 0.5, 1, 1.25, 1.25, 3));
  EXPECT_THAT(after(events[3]).flow.bodies, ElementsAre(Field(&Body::name, "body2")));
  EXPECT_THAT(after(events[4]).flow.bodies,
              ElementsAre(Field(&Body::name, "body2"), Field(&Body::name, "body3")));
  EXPECT_TRUE(std::holds_alternative<Stop>(events[5].action));
}

TEST_P(EventsOne, AParameterReachesAllButWhatCountsOnlyAtTheStart) {
  const eddyline::Setup& setup = after(events.at(0));
  EXPECT_EQ(setup.reference.velocity, 2);
  EXPECT_EQ(setup.flow.fluid.viscosity, 2 * 0.4 / 100);
  EXPECT_EQ(setup.flow.time.end, 4);
  EXPECT_EQ(setup.flow.initial.velocity.x(0, 0, 0), 1);
  EXPECT_EQ(setup.frames.size(), 1);
  EXPECT_THAT(setup.events, IsEmpty());
  EXPECT_THAT(std::get<Stir>(events.at(2).action),
              testing::FieldsAre(1.5, Point{3, 1}, 0.2, Point{0, -1}, Color{0, 255, 0}, IsEmpty()));
}

TEST_P(EventsOne, LaterEventsFindADraggedBodyWhereItWasLeft) {
  const auto& drag = std::get<Drag>(events.at(1).action);
  EXPECT_EQ(drag.until, 0.75);
  EXPECT_EQ(drag.body, "body2");
  // Its centroid was at [2.2, 0.7].
  for (const Body& body : {drag.arrived->flow.bodies.at(1), after(events[4]).flow.bodies.at(0)}) {
    EXPECT_THAT(std::get<Polygon>(body.shape).points,
                ElementsAre(Point{2.1, 1}, Point{2.7, 1}, Point{2.1, 1.6}));
    EXPECT_EQ(body.angle, std::numbers::pi / 2);
  }
}

TEST_P(EventsOne, RemovingTheFirstBodyLeavesTheViscosity) {
  EXPECT_EQ(after(events.at(4)).reference.length, 0.4);
  EXPECT_EQ(after(events.at(4)).flow.fluid.viscosity, after(events[0]).flow.fluid.viscosity);
}

TEST(Events, TheReferenceVelocityOutlastsTheInflow) {
  const Scene scene = read_small(
      "boundaries: {left: {type: inflow, u: 3}, right: outflow}\n"
      "events: [{t: 0, set: {boundaries.left.u: 5}}, {t: 0, set: {boundaries: ~}}]");
  EXPECT_EQ(after(scene.setup.events.at(1)).reference.velocity, 5);
  EXPECT_EQ(after(scene.setup.events.at(1)).flow.boundaries.at(0).type, BoundaryType::wall);
}

TEST(Events, SeveralKeysAreSetBeforeTheSceneIsRead) {
  const Scene scene = read_small(
      "solver: {precision: double}\n"
      "events:\n"
      "  - {t: 0, set: {fluid.reynolds: 8, reference.velocity: 2, fluid.viscosity: null}}\n"
      "  - {t: 0, set: {solver: {advection: upwind}}}");
  const eddyline::Setup& setup = after(scene.setup.events.at(1));
  EXPECT_EQ(setup.flow.fluid.viscosity, 0.5);
  EXPECT_EQ(setup.precision, Precision::double_precision);
  EXPECT_EQ(setup.flow.solver.tolerance, 1e-8);
}

TEST(Events, ADragCarriesThePivotAlongAndJumpsByDefault) {
  const Scene scene = read_small(
      "bodies: [{circle: {center: [1, 1], radius: 0.2}, pivot: [1.5, 1], angle: 30}]\n"
      "events: [{t: 0.5, drag: {body: body1, to: [2, 1.25]}}]");
  const auto& drag = std::get<Drag>(scene.setup.events.at(0).action);
  const Body& body = drag.arrived->flow.bodies.at(0);
  EXPECT_EQ(drag.until, 0.5);
  EXPECT_EQ(body.pivot, (Point{2, 1.25}));
  EXPECT_EQ(center_of(body.shape), (Point{1.5, 1.25}));
  EXPECT_EQ(body.angle, scene.setup.flow.bodies[0].angle);
}

TEST(Events, WarnOnceOfWhatComesTooLate) {
  EXPECT_THAT(read_small("events:\n- {t: 2, set: {time.end: 2.5}}\n- {t: 3, stop: true}").warnings,
              ElementsAre(AllOf(StartsWith("s.yaml:5:3: "), HasSubstr("later than time.end"))));
  EXPECT_THAT(read_small("events: [{t: 1, set: {time.end: 3}}, {t: 3, stop: true}]").warnings,
              IsEmpty());
}

TEST(Events, AFaultInApplyingOneIsPlacedAtIt) {
  EXPECT_EQ(parse_scene(events_fixture, "e.yaml").locate({"events.0", "no"}), "e.yaml:29:5: no");
}

TEST(Events, AreRefusedAtTheirOwnLine) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"{stop: true}", "needs the key 't'"},
      {"{t: -1, stop: true}", "zero or more"},
      {"{t: 0}", "needs the key set, add, remove, drag, stir or stop"},
      {"{t: 0, stop: false}", "must be true"},
      {"{t: 0, stop: true, remove: disc}", "cannot go with"},
      {"{t: 0, until: 1, remove: disc}", "only with drag or stir"},
      {"{t: 0, remove: disk}", "did you mean 'disc'?"},
      {"{t: 0, add: {name: disc, circle: {center: [2, 1], radius: 1}}}", "already named"},
      {"{t: 0, add: disc}", "must be a body"},
      {"{t: 0, set: {}}", "at least one"},
      {"{t: 0, set: {r: -1}}", "after this event, bodies.disc.circle.radius must be above zero"},
      {"{t: 0, set: {r: 2*q}}", "unknown name 'q'"},
      {"{t: 0, set: {fluid.density: }}", "to remove the key, write null"},
      {"{t: 0, set: {fluid.viscocity: null}}", "did you mean 'viscosity'?"},
      {"{t: 0, set: {parameters.s: 1}}", "no parameter 's'"},
      {"{t: 0, set: {fluid.reynolds: 5}}", "set one of them to null"},
      {"{t: 0, set: {domain.x: [0, 3]}}", "no longer holds the line 'exit'"},
      {"{t: 0, set: {Output.frames: {}}}", "output counts only at the start"},
      {"{t: 0, set: {initial.u: 1}}", "only at the start"},
      {"{t: 0, set: {events: []}}", "only at the start"},
      {"{t: 0, set: {solver.precision: double}}", "solver.precision counts only"},
      {"{t: 0, set: {solver: {precision: double}}}", "solver.precision counts only"},
      {"{t: 0, drag: {body: disc}}", "to or angle"},
      {"{t: 1, until: 0.5, drag: {body: disc, angle: 1}}", "must not be before t"},
      {"{t: 0, until: 1, stir: {at: [1, 1], radius: 1}}", "velocity or color"},
      {"{t: 0, stir: {at: [1, 1], radius: 1, velocity: [1, 0]}}", "needs the key 'until'"},
      {"{t: 0, stir: {at: [1, 1], radius: 1, color: #f80}}", "quote it: color: \"#f80\""}};
  for (const auto& [event, message] : cases) {
    EXPECT_THAT(refusal(small_scene("parameters: {r: 0.2}\n"
                                    "bodies: [{name: disc, circle: {center: [1, 1], radius: r}}]\n"
                                    "lines: {exit: {from: [4, 0], to: [4, 2]}}\n"
                                    "events:\n  - " +
                                    event)),
                AllOf(StartsWith("s.yaml:8:"), HasSubstr(message)));
  }
}

TEST(Dye, AndOverlaysRefuseWhatHasNoMeaning) {
  const std::string source = "dye:\n- circle: {center: [1, 1], radius: 1}\n  ";
  const std::vector<std::pair<std::string, std::string>> cases{
      {source + "angle: 0", "needs the key 'color'"},
      {source + "color: #f80  # warm", "quote it: color: \"#f80\""},
      {source + "color: \"#ff80\"", "\"#rrggbb\""},
      {source + "color: \"#-1f\"", "\"#rrggbb\""},
      {source + "color: ornage", "did you mean 'orange'?"},
      {source + "color: red\n  from: 2\n  until: 1", "not be before 'from'"},
      {"solver: {dye: {refine: 5}}", "from 1 to 4"},
      {"solver: {dye: {fade: -1}}", "zero or more"},
      {R"(description: "a\nb")", "one line"},
      {"output: {frames: {overlays: [colourbar]}}", "did you mean 'colorbar'?"},
      {"output: {frames: {overlays: [dye, Dye]}}", "lists dye twice"},
      {"output: {frames: {overlays: [dye: {fade: 1}]}}", "has no settings"},
      {"output: {frames: {overlays: [{dye: {}, arrows: {}}]}}", "an item of its own"},
      {"output: {frames: {overlays: [arrows: {spacing: 0}]}}", "above zero"},
      {"output: {frames: {overlays: [tracers: {count: 0}]}}", "from 1 to 2000000"}};
  for (const auto& [lines, message] : cases) {
    EXPECT_THAT(refusal(small_scene(lines)), HasSubstr(message));
  }
}

TEST(Description, IsStillFreeAsTheNameOfAParameter) {
  const Scene scene =
      read_small("parameters: {description: 1}\nforcing: {drag: description}", {"description=2"});
  EXPECT_EQ(scene.setup.flow.forcing.linear_damping, 2);
}

}  // namespace
}  // namespace eddyline
