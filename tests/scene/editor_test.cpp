// Edits, their undoing, and the recording of a live run.
#include <gmock/gmock.h>

#include <numbers>

#include "scene/edit/inspection.hpp"
#include "scene/played_scene.hpp"
#include "scene/read/limits.hpp"
#include "scene/stage.hpp"
#include "scene/yaml/layout.hpp"
#include "scene/yaml/node.hpp"
#include "scene/yaml/yaml.hpp"

namespace eddyline {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Field;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;
using testing::StrEq;
using testing::ThrowsMessage;

std::string tunnel(const std::string& more = "") {
  return "parameters: {Re: 100, D: 2*r, r: 0.25}\n"
         "domain: {x: [0, 4], y: [0, 2], cells: [40, 20]}\n"
         "fluid: {reynolds: Re}\n"
         "boundaries: {left: {type: inflow, u: 1}, right: outflow}\n"
         "bodies:\n"
         "  - {name: disc, circle: {center: [1, 1], radius: r}}\n"
         "time: {end: 10}\n" +
         more;
}

Body circle(const std::string& name, Point center, double radius) {
  return {name, Circle{center, radius}, 0, center};
}

TEST(Editor, RoundsWhatTheMouseGivesAndNamesNewBodies) {
  PlayedScene scene(tunnel());
  scene.edit(AddBody{circle("", {2.123456789, 1.0 / 3}, 0.1000001)});
  scene.edit(AddBody{circle("disc", {3, 1}, 0.1)});
  scene.edit(MoveBody{"circle2", {std::numbers::pi, 1.00001}, std::numbers::pi / 7, 0.5});
  EXPECT_EQ(text_at(*scene.editor.current(), "bodies.circle1"),
            "{name: circle1, circle: {center: [2.123, 0.333], radius: 0.1}}");
  EXPECT_EQ(text_at(*scene.editor.current(), "bodies.circle2"),
            "{name: circle2, circle: {center: [3.142, 1], radius: 0.1}, angle: 25.71}");
}

TEST(Editor, AnOutlineKeepsShortDecimalsHoweverOftenItIsDragged) {
  PlayedScene scene(tunnel());
  const Polygon outline{{{2, 0.5}, {2.7, 0.5}, {2, 1}}};
  const Point home = center_of(outline);
  scene.edit(AddBody{{"", outline, 0, home}});
  for (int n = 1; n <= 300; ++n) {
    scene.edit(MoveBody{"polygon1", home + Point{std::sin(n), std::cos(n)} * 0.3}, 1);
  }
  scene.edit(MoveBody{"polygon1", home + Point{0.1, 0}}, 1);
  EXPECT_EQ(text_at(*scene.editor.current(), "bodies.polygon1"),
            "{name: polygon1, polygon: {points: [[2.1, 0.5], [2.8, 0.5], [2.1, 1]]}}");
}

TEST(Editor, ReshapingKeepsTheExpressionsThatStillHold) {
  PlayedScene scene(tunnel());
  scene.edit(ReshapeBody{circle("disc", {2, 1}, 0.25)});
  EXPECT_EQ(text_at(*scene.editor.current(), "bodies.disc.circle"), "{center: [2, 1], radius: r}");
}

TEST(Editor, ReshapingKeepsTheRoughness) {
  PlayedScene scene(tunnel("turbulence: spalart-allmaras"), {"bodies.disc.roughness=0.01"});
  scene.edit(ReshapeBody{circle("disc", {2, 1}, 0.25)});
  EXPECT_EQ(text_at(*scene.editor.current(), "bodies.disc.roughness"), "0.01");
}

TEST(Editor, ARefusedEditLeavesNoTraceAndNamesNoPlace) {
  PlayedScene scene(tunnel("output: {frames: {region: {x: [0, 4]}}}"), {"fluid.reynolds=50"});
  const auto before = scene.editor.current();
  EXPECT_THAT(
      [&] { scene.set("r", "-1"); },
      ThrowsMessage<InputError>(StrEq("bodies.disc.circle.radius must be above zero, not -1")));
  EXPECT_THAT([&] { scene.set("fluid.viscosity", "1"); },
              ThrowsMessage<InputError>(AllOf(StartsWith("fluid."), Not(HasSubstr("--set")))));
  EXPECT_THAT([&] { scene.set("Re", " "); }, ThrowsMessage<InputError>(StrEq("Re needs a value")));
  EXPECT_THAT([&] { scene.set("domain.x", "[0, 3]"); },
              ThrowsMessage<InputError>(HasSubstr("could not start again")));
  const auto refuse = [](const Event&) { throw SetupError("bodies", "it blocks the inflow"); };
  EXPECT_THAT([&] { scene.editor.edit(RemoveBody{"disc"}, 0, no_gesture, refuse); },
              ThrowsMessage<SetupError>(StrEq("it blocks the inflow")));
  EXPECT_EQ(scene.editor.current(), before);
  EXPECT_FALSE(scene.editor.can_undo() || scene.editor.is_edited());
  EXPECT_THAT(scene.replayed(), IsEmpty());
}

TEST(Editor, AGestureIsOneStepAndAStirIsNone) {
  PlayedScene scene(tunnel());
  scene.edit(StirFluid{{2, 1}, 0.2, Point{1, 0}, Color{}, 0.1});
  EXPECT_FALSE(scene.editor.can_undo() || scene.editor.is_edited());
  for (const double x : {1.1, 1.2, 1.3}) scene.edit(MoveBody{"disc", {x, 1}}, 7);
  EXPECT_TRUE(scene.editor.is_edited());
  scene.undo();
  EXPECT_EQ(scene.setup().flow.bodies.at(0).pivot.x, 1);
  EXPECT_FALSE(scene.editor.can_undo() || scene.editor.is_edited());
  scene.redo();
  EXPECT_EQ(scene.setup().flow.bodies.at(0).pivot.x, 1.3);
  EXPECT_EQ(scene.editor.interactions(), 6);
  scene.editor.mark_saved();
  EXPECT_FALSE(scene.editor.is_edited());
}

TEST(Editor, ACopyIsAPointToGoBackTo) {
  PlayedScene scene(tunnel());
  for (int n = 0; n < 300; ++n) scene.edit(StirFluid{{2, 1}, 0.2, std::nullopt, Color{}});
  const PlayedScene copy = scene;
  scene.set("Re", "5");
  EXPECT_EQ(copy.setup().flow.fluid.viscosity, 0.005);
  EXPECT_EQ(copy.replayed(), copy.applied);
  EXPECT_EQ(scene.replayed().size(), 301);
}

TEST(Editor, GoingOnPastTheEndIsRecordedButNeitherUndoneNorSaved) {
  PlayedScene scene(tunnel());
  scene.set("time.cfl", "0.5");
  scene.editor.extend(scene.time = 10, scene.apply());
  scene.undo();
  EXPECT_EQ(scene.setup().flow.time.end, 20);
  EXPECT_EQ(scene.editor.scene_text(), tunnel());
  EXPECT_EQ(scene.replayed(), scene.applied);
}

TEST(Editor, ARestartKeepsTheEditsTheirUndoingAndTheViscosity) {
  PlayedScene scene(tunnel("initial: {u: Re/100}\n"));
  scene.set("Re", "200");
  scene.edit(RemoveBody{"disc"});
  scene.restart();
  EXPECT_EQ(scene.setup().flow.fluid.viscosity, 0.5 / 200);
  EXPECT_EQ(scene.setup().flow.initial.velocity.x(0, 0, 0), 2);
  EXPECT_THAT(scene.replayed(), IsEmpty());
  scene.undo();
  EXPECT_THAT(scene.setup().flow.bodies, ElementsAre(Field(&Body::name, "disc")));
  EXPECT_EQ(scene.setup().flow.fluid.viscosity, 0.5 / 200);
}

TEST(Editor, AReloadGivesThePhysicsOfTheFileAndCanBeUndone) {
  PlayedScene scene(tunnel());
  const std::string before = physics_of(scene.setup());
  std::string text = tunnel("forcing: {drag: k}  # new\n");
  text.replace(text.find("r: 0.25"), 7, "r: 0.5, k: 2");
  ASSERT_TRUE(scene.reload(text));
  EXPECT_EQ(physics_of(scene.setup()), physics_of(parse_scene(text, "s.yaml").setup));
  EXPECT_FALSE(scene.editor.is_edited());
  EXPECT_EQ(scene.editor.scene_text(), text);
  scene.undo();
  EXPECT_EQ(physics_of(scene.setup()), before);
  EXPECT_EQ(scene.replayed(), scene.applied);
}

TEST(Editor, AReloadThatNoEventCanMakeStartsAgain) {
  PlayedScene scene(tunnel());
  EXPECT_FALSE(scene.reload(tunnel("solver: {precision: double}")));
  EXPECT_THAT(scene.applied, IsEmpty());
  EXPECT_EQ(scene.setup().precision, Precision::double_precision);
}

TEST(Editor, ReloadingASaveDoesNotBringOverridesBack) {
  PlayedScene scene(tunnel(), {"Re=40"});
  scene.set("Re", "50");
  const std::string text = scene.editor.scene_text();
  EXPECT_TRUE(scene.editor.reload(parse_scene(text, "s.yaml", {"Re=40"}), 0, scene.apply()));
  EXPECT_EQ(scene.setup().flow.fluid.viscosity, 0.01);
}

const std::string own_events =
    "events:\n"
    "  - {t: 1, add: {name: late, circle: {center: [3, 1], radius: 0.1}}}  # a surprise\n"
    "  - {t: 2, set: {Re: 50}}\n"
    "  - {t: 3, stop: true}\n"
    "  - {t: 4, drag: {body: disc, to: [2, 1]}}\n"
    "  - {t: 5, drag: {body: disc, to: [2, 1.5]}}\n";

TEST(Editor, UndoLeavesTheScenesOwnEventsAlone) {
  PlayedScene scene(tunnel(own_events));
  scene.edit(MoveBody{"disc", {1.5, 1}}, 1);
  EXPECT_FALSE(scene.play_until(1.5).stopped);
  scene.edit(MoveBody{"disc", {1.6, 1}}, 1);
  scene.set("r", "0.3");
  EXPECT_TRUE(scene.play_until(3).stopped);
  scene.undo();
  scene.undo();
  EXPECT_THAT(scene.setup().flow.bodies,
              ElementsAre(Field(&Body::pivot, Point{1, 1}), Field(&Body::name, "late")));
  EXPECT_EQ(scene.setup().flow.fluid.viscosity, 0.01);
  EXPECT_EQ(scene.editor.scene_text(), tunnel(own_events));
  EXPECT_EQ(scene.replayed(), scene.applied);
}

TEST(Editor, OwnEventsThatEditsHaveMadeImpossibleAreLeftOut) {
  PlayedScene scene(tunnel(own_events));
  scene.time = 1.5;  // before the first event has been played
  scene.edit(RemoveBody{"disc"});
  EXPECT_THAT(scene.play_until(6).problems,
              ElementsAre(AllOf(StartsWith("s.yaml:12:"), HasSubstr("no body named 'disc'"))));
  EXPECT_EQ(scene.replayed(), scene.applied);
  EXPECT_EQ(scene.saved().events.size(), 3);
  EXPECT_THAT(scene.editor.scene_text(), HasSubstr("# a surprise"));
}

TEST(Recording, KeepsTheSchedulesAndShowsThePicture) {
  const PlayedScene scene(
      tunnel("output:\n"
             "  frames: [{name: it's, every: 0.3, width: 64, colormap: gray}, {name: b}]\n"
             "  fields: {every: 0.7}\n"),
      {"time.until=steady", "time.tolerance=1e-3"});
  PictureSetup picture{Quantity::speed, Colormap::automatic, ValueRange{0, 2}};
  picture.region = Bounds{{-5, 0.5}, {1.5, 7}};
  picture.overlays = {true, Spacing{0.5}, TracerSetup{10, 0}, Spacing{}};
  const std::string text = scene.editor.recording_text(0.1 + 0.2, picture);
  EXPECT_THAT(text, HasSubstr("--set 'domain.cells=[80, 40]' "
                              "--set 'output.frames.it'\\''s.width=3840'\n"));
  const Scene replay = parse_scene(text, "r.yaml", {"output.frames.it's.width=3840"});
  picture.region = Bounds{{0, 0.5}, {1.5, 2}};
  picture.width = 3840;
  EXPECT_EQ(replay.setup.frames.at(0).picture, picture);
  EXPECT_EQ(replay.setup.frames[0].schedule.every, 0.3);
  EXPECT_EQ(replay.setup.frames.size(), 2);
  EXPECT_EQ(replay.setup.fields->schedule.every, 0.7);
  EXPECT_EQ(replay.setup.flow.time.steady_tolerance, std::nullopt);
  EXPECT_THAT(replay.setup.events, ElementsAre(Field(&Event::time, 0.1 + 0.2)));
}

TEST(Recording, AddsOneFrameAtTheEndAndNeverStopsForBeingSteady) {
  PlayedScene scene(tunnel());
  scene.edit(SetKeys{{{"time.until", "steady"}, {"time.tolerance", "0.1"}}});
  const eddyline::Setup replay = parse_scene(scene.editor.recording_text(1, {}), "r.yaml").setup;
  EXPECT_EQ(replay.frames.at(0).schedule.every, std::nullopt);
  EXPECT_FALSE(std::get<Change>(replay.events.at(0).action).setup->flow.time.steady_tolerance);
}

TEST(Recording, IsRefusedWhereItCouldNotBeReadAgain) {
  const Scene scene = parse_scene(tunnel(), "s.yaml");
  const SceneStage start = start_stage(*scene.document, scene.library);
  Recording recording;
  recording.add(1, map_node("", {text_node("remove", std::string(largest_scene, '#'))}));
  EXPECT_THAT(recording.text(start, 0.5, {}, "."), Not(HasSubstr("remove")));
  EXPECT_THAT([&] { return recording.text(start, 1, {}, "."); },
              ThrowsMessage<InputError>(HasSubstr("too long")));
}

TEST(Inspection, GivesTheScenesOwnWords) {
  const Scene scene = parse_scene(tunnel(), "s.yaml");
  EXPECT_THAT(parameters_of(scene),
              ElementsAre(FieldsAre("Re", "100", 100), FieldsAre("D", "2*r", 0.5),
                          FieldsAre("r", "0.25", 0.25)));
  EXPECT_EQ(text_at(scene, "fluid.reynolds"), "Re");
  EXPECT_EQ(text_at(scene, "boundaries.left"), "{type: inflow, u: 1}");
  EXPECT_EQ(text_at(scene, "fluid.viscosity"), std::nullopt);
}

TEST(Inspection, AnyNameSurvivesEditsSavesAndRecordings) {
  for (const std::string name :
       {"null", "~", "a: b", "a, b", "#1", " x ", "-", "- a", "\"q'\\", "*a", "<<", "{", "f(", "é→",
        "nose.tip", "0012", "a #b", "?", "---"}) {
    PlayedScene scene(tunnel("probes: {nose: [0.5, 1]}\n"));
    scene.edit(PlaceProbe{name, Point{2, 1}});
    scene.set("bodies.disc", "{name: b, circle: {center: [1, 1], radius: 1}}");
    scene.set("description", scalar_text(name));
    EXPECT_EQ(scene.saved().flow.probes.at(1).name, name);
    EXPECT_EQ(scene.saved().description, name);
    scene.edit(PlaceProbe{name, std::nullopt});
    EXPECT_EQ(scene.setup().flow.probes.size(), 1) << name;
    EXPECT_EQ(scene.replayed(), scene.applied);
  }
}

}  // namespace
}  // namespace eddyline
