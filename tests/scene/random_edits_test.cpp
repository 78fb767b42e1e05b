// Whatever is done to a scene, its recording repeats it and its text ends in the same physics.
#include <gmock/gmock.h>

#include <array>
#include <random>
#include <regex>

#include "scene/played_scene.hpp"

namespace eddyline {
namespace {

/// Much the same scene in three layouts. Each has a comment that no edit is near.
const std::array<std::string, 3> layouts{
    R"(parameters: {U: 1, r: 0.25}
domain: {x: [0, 4], y: [0, 2], cells: [40, 20]}  # kept
fluid: {reynolds: 100}
boundaries: {left: {type: inflow, u: U}, right: outflow}
bodies: [{circle: {center: [1, 1], radius: r}},  # first
         {polygon: {points: [[2, 0.5], [2.6, 0.5], [2, 1.1]]}, pivot: [2, r]},]
probes:
time: {end: 1})",
    R"(---
Description: >
  Folded
  text
parameters:
    U: !!float 1
    "r": "0.25"
Domain:  # kept
    x:
    - 0
    - 4
    y: [0, 2]
    cells:
    - 40
    - 20
fluid:
    Reynolds: 50
      + 50
boundaries:
    left:
    -   type: inflow
        u: U
    right: outflow
solver:
    precision: double
bodies:
-   angle: 10  # turned
    circle:
        center: [1, 1]
        radius: r
-
    name: a.b
    Rectangle: {center: [2, 1], size: [r, r]}
probes:
    p0: [3, 1]
time:
    end: 1
...
)",
    R"({parameters: {U: 1, r: 0.25},
 "domain": {"x":[0, 4], "y":[0, 2], "cells":[40, 20]},  # kept
 fluid: {reynolds: 100}, time: {end: 1}, bodies: ~,
 boundaries: {left: {type: inflow, u: U}, right: outflow}}
)"};

class Player {
 public:
  explicit Player(unsigned seed) : random_(seed) {}

  std::size_t below(std::size_t count) { return random_() % count; }
  double fraction() { return static_cast<double>(random_()) / 0x1p32; }

  Edit edit(const Setup& setup) {
    const std::vector<Body>& bodies = setup.flow.bodies;
    const std::string name = bodies.empty() ? "none" : bodies[below(bodies.size())].name;
    const std::string probe = "p" + std::to_string(below(3));
    const std::array<Edit, 10> edits{AddBody{body("")},
                                     ReshapeBody{body(name)},
                                     RemoveBody{name},
                                     MoveBody{name, point(), fraction(), fraction()},
                                     MoveBody{name, point()},
                                     PlaceProbe{probe, point()},
                                     PlaceProbe{probe, std::nullopt},
                                     StirFluid{point(), 0.1, point(), Color{}, fraction()},
                                     keys(),
                                     keys()};
    return edits[below(edits.size())];
  }

 private:
  Point point() { return {4 * fraction(), 2 * fraction()}; }

  Body body(const std::string& name) {
    const Point at = point();
    Polygon outline;
    for (std::size_t n = 0, count = 3 + below(12); n < count; ++n) {
      const double angle = 6.2 * static_cast<double>(n) / static_cast<double>(count);
      outline.points.push_back(at + Point{std::cos(angle), std::sin(angle)} * 0.3);
    }
    const std::array<Shape, 4> shapes{Circle{at, fraction()}, Rectangle{at, point()},
                                      Ellipse{at, point()}, outline};
    const Shape& shape = shapes[below(shapes.size())];
    return {name, shape, below(2) == 0 ? 0 : fraction(),
            below(3) == 0 ? point() : center_of(shape)};
  }

  SetKeys keys() {
    const std::string number = std::to_string(0.1 + fraction());
    const std::vector<std::vector<SetKeys::Assignment>> choices{
        {{"U", number}},
        {{"r", number + "/4"}},
        {{"fluid.reynolds", "null"}, {"fluid.viscosity", number}},
        {{"fluid", "{reynolds: \"max(5, " + number + ")\"}"}},
        {{"boundaries.left", "wall"}},
        {{"boundaries.left", "{type: inflow, u: 2*U}"}},
        {{"boundaries.top", "slip"}},
        {{"domain.cells", "[" + std::to_string(8 + below(90)) + ", 16]"}},
        {{"reference.length", number}},
        {{"reference", "null"}},
        {{"solver.dye.fade", number}},
        {{"solver", "{advection: upwind}"}},
        {{"time.cfl", number}},
        {{"description", number}},
        {{"dye", "[{circle: {center: [1, 1], radius: r}, color: \"#123\"}]"}}};
    return {choices[below(choices.size())]};
  }

  std::mt19937 random_;
};

/// A scene, and someone who plays with it at random.
class Game {
 public:
  Game(const std::string& text, unsigned seed) : scene(text), player_(seed) {}

  void take_turn() {
    if (player_.below(2) == 0) scene.play_until(scene.time + player_.fraction() / 7);
    if (scene.time >= scene.setup().flow.time.end) scene.editor.extend(scene.time, scene.apply());
    const std::size_t choice = player_.below(40);
    try {
      if (choice < 7) {
        scene.undo();
      } else if (choice < 11) {
        scene.redo();
      } else if (choice == 11) {
        scene.restart();
      } else {
        scene.edit(player_.edit(scene.setup()), player_.below(3));
      }
    } catch (const InputError& error) {
      refusals.emplace_back(error.what());
    }
  }

  PlayedScene scene;
  std::vector<std::string> refusals;

 private:
  Player player_;
};

TEST(RandomEdits, ReplaySaveAndUndoExactly) {
  for (unsigned seed = 0; seed < 45; ++seed) {
    SCOPED_TRACE(seed);
    Game game(layouts[seed % layouts.size()], seed);
    PlayedScene& scene = game.scene;
    const std::string start = physics_of(scene.setup());
    for (int turn = 0; turn < 40; ++turn) {
      game.take_turn();
      if (turn % 4 != 0) continue;
      const std::string text = scene.editor.scene_text();
      ASSERT_EQ(physics_of(parse_scene(text, "s.yaml").setup), physics_of(scene.setup())) << text;
      ASSERT_THAT(text, testing::HasSubstr("# kept"));
    }
    EXPECT_THAT(game.refusals, testing::Each(testing::ContainsRegex("no (body|probe) named")));
    while (scene.editor.can_undo()) scene.undo();
    EXPECT_EQ(physics_of(scene.setup()), start);
    EXPECT_FALSE(scene.editor.is_edited());
    ASSERT_EQ(scene.replayed(), scene.applied);
  }
}

TEST(RandomEdits, LeaveJsonAsJson) {
  const std::string json =
      R"({"name": "\ud83c\udf00", "parameters": {"U": 1, "r": 0.25}, "fluid": {"reynolds": 100}, )"
      R"("domain": {"x": [0, 4], "y": [0, 2], "cells": [40, 20]}, "time": {"end": 1, "step": null}, )"
      R"("boundaries": {"left": {"type": "inflow", "u": "U"}, "right": "outflow"}, "probes": null, )"
      R"("bodies": [{"circle": {"center": [1, 1], "radius": "r"}, "angle": null}]})";
  const std::regex scalar(R"("([^"\\]|\\.)*"|-?(0|[1-9]\d*)(\.\d+)?(e[-+]?\d+)?|true|false|null)");
  for (unsigned seed = 0; seed < 12; ++seed) {
    Game game(seed % 2 == 0 ? json : std::regex_replace(json, std::regex(", "), ",\n\t"), seed);
    for (int turn = 0; turn < 30; ++turn) game.take_turn();
    const std::string text = game.scene.editor.scene_text();
    ASSERT_EQ(physics_of(game.scene.saved()), physics_of(game.scene.setup())) << text;
    EXPECT_THAT(text, testing::HasSubstr(R"("\ud83c\udf00")"));
    const std::string signs = std::regex_replace(text, scalar, "$$");
    EXPECT_EQ(signs.find_first_not_of("${}[]:, \n\t"), std::string::npos) << text;
    EXPECT_FALSE(std::regex_search(signs, std::regex(R"(\$\$|,\s*[\]},])"))) << text;
  }
}

TEST(RandomEdits, OfARecordingReplayExactlyAndSaveToAValidScene) {
  for (unsigned seed = 0; seed < 15; ++seed) {
    SCOPED_TRACE(seed);
    Game first(layouts[seed % layouts.size()], seed);
    for (int turn = 0; turn < 40; ++turn) first.take_turn();
    const std::string recording = first.scene.editor.recording_text(first.scene.time, {});

    PlayedScene watched(recording);
    EXPECT_TRUE(watched.play_until(first.scene.time).stopped);
    EXPECT_EQ(watched.applied, first.scene.applied);

    Game second(recording, seed + 1000);
    for (int turn = 0; turn < 40; ++turn) second.take_turn();
    ASSERT_EQ(second.scene.replayed(), second.scene.applied);
    const eddyline::Setup saved = second.scene.saved();
    second.scene.restart();
    EXPECT_EQ(physics_of(saved), physics_of(second.scene.setup()));
  }
}

TEST(RandomEdits, ReloadingAnyOtherVersionGivesItsPhysics) {
  for (unsigned seed = 0; seed < 30; ++seed) {
    SCOPED_TRACE(seed);
    Game mine(layouts[seed % layouts.size()], seed);
    Game other(layouts[seed % layouts.size()], seed + 1000);
    for (int turn = 0; turn < 30; ++turn) {
      mine.take_turn();
      other.take_turn();
      if (turn % 10 != 9) continue;
      ASSERT_TRUE(mine.scene.reload(other.scene.editor.scene_text()));
      ASSERT_EQ(physics_of(mine.scene.setup()), physics_of(other.scene.setup()));
    }
    EXPECT_EQ(physics_of(mine.scene.saved()), physics_of(mine.scene.setup()));
    EXPECT_EQ(mine.scene.replayed(), mine.scene.applied);
  }
}

}  // namespace
}  // namespace eddyline
