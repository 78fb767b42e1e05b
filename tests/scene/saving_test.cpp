// A save changes a person's text only where the scene has been edited.
#include <gmock/gmock.h>

#include "scene/bundled.hpp"
#include "scene/played_scene.hpp"
#include "scene/small_scene.hpp"

namespace eddyline {
namespace {

using testing::HasSubstr;

const std::string commented = R"(# My tunnel.
parameters:
  Re: 200   # Reynolds number

  # The grid:
  N: 10     # cells in a unit
domain: {x: [0, 4], y: [0, 2],   cell_size: 1/N}  # small
fluid: {reynolds: Re}
boundaries:
  left: {type: inflow, u: '1'}
  right: outflow   # open
bodies:   # the solids
  # The big one.
  - name: disc
    circle: {center: [1, 2/2], radius: 0.25}   # in the middle
  - {name: speck, circle: {center: [3, 1], radius: 0.1}}  # dust
time: {end: 60}
# The end.
)";

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

TEST(Saving, LeavesAnUneditedSceneAsItIs) {
  EXPECT_EQ(PlayedScene(commented).editor.scene_text(), commented);
  for (const BundledScene& bundled : bundled_scenes()) {
    EXPECT_EQ(SceneEditor(load_scene(std::string(bundled.name))).scene_text(), bundled.text);
  }
}

TEST(Saving, ChangesOnlyTheValuesThatWereEditedOrOverridden) {
  PlayedScene scene(commented, {"N=20"});
  scene.set("Re", "1e3");
  scene.edit(MoveBody{"disc", {1.5, 1}});
  std::string expected = replaced(commented, "Re: 200", "Re: 1e3");
  expected = replaced(replaced(expected, "N: 10", "N: 20"), "[1, 2/2]", "[1.5, 2/2]");
  EXPECT_EQ(scene.editor.scene_text(), expected);
}

TEST(Saving, AddsAndRemovesEntriesInTheLayoutOfTheirNeighbours) {
  PlayedScene scene(commented);
  scene.edit(RemoveBody{"speck"});
  scene.edit(AddBody{{"", Ellipse{{3, 1}, {0.2, 0.1}}, 0, {3, 1}}});
  scene.edit(SetKeys{{{"domain.cell_size", "null"}, {"domain.cells", "[8, 4]"}}});
  scene.set("boundaries.right", "{type: pressure, p: 1}");
  scene.edit(PlaceProbe{"wake", Point{2, 1}});
  std::string expected =
      replaced(commented, "speck, circle: {center: [3, 1], radius: 0.1}}  # dust",
               "ellipse1, ellipse: {center: [3, 1], radii: [0.2, 0.1]}}");
  expected = replaced(expected, "   cell_size: 1/N", " cells: [8, 4]");
  expected = replaced(expected, "outflow", "{type: pressure, p: 1}");
  expected = replaced(expected, "# The end", "probes:\n  wake: [2, 1]\n# The end");
  EXPECT_EQ(scene.editor.scene_text(), expected);
}

TEST(Saving, WritesTheReferenceWhereItsDefaultWouldDiffer) {
  PlayedScene scene(commented);
  scene.edit(RemoveBody{"disc"});
  scene.edit(RemoveBody{"speck"});
  scene.set("boundaries.left", "wall");
  EXPECT_THAT(scene.editor.scene_text(),
              HasSubstr("fluid: {reynolds: Re}\nreference: {length: 0.5, velocity: 1}\n"));
  EXPECT_THAT(scene.editor.scene_text(),
              HasSubstr("bodies: []   # the solids\n  # The big one.\n"));
  EXPECT_EQ(scene.saved().flow.fluid.viscosity, 0.5 / 200);
}

TEST(Saving, WrapsALongOutline) {
  PlayedScene scene(small_scene("# mine\n"));
  Polygon outline;
  for (int n = 0; n < 60; ++n)
    outline.points.push_back({2 + std::cos(n / 10.0), 1 + std::sin(n / 10.0)});
  scene.edit(AddBody{{"", outline, 0, center_of(outline)}});
  std::istringstream text(scene.editor.scene_text());
  int lines = 0;
  for (std::string line; std::getline(text, line); ++lines) EXPECT_LE(line.size(), 100) << line;
  EXPECT_LT(lines, 25);
  EXPECT_THAT(text.str(), HasSubstr("# mine"));
  EXPECT_EQ(physics_of(scene.saved()), physics_of(scene.setup()));
}

TEST(Saving, KeepsWhatWindowsWrites) {
  const auto windows = [](const std::string& text) {
    std::string result = "\xef\xbb\xbf";
    for (const char letter : text) result += letter == '\n' ? "\r\n" : std::string(1, letter);
    return result;
  };
  PlayedScene scene(windows(commented));
  scene.set("boundaries.top", "slip");
  EXPECT_EQ(scene.editor.scene_text(),
            windows(replaced(commented, "open\n", "open\n  top: slip\n")));
}

TEST(Saving, SpellsOutAnAliasOnceItDiffersFromItsAnchor) {
  const std::string text = small_scene(
      "bodies:\n"
      "- circle: &c {center: [1, 1], radius: 0.1}  # one\n"
      "- circle: *c  # two\n"
      "- circle: {<<: *c, radius: 0.2}  # three\n");
  PlayedScene scene(text);
  scene.edit(MoveBody{"body1", {2, 1}});
  std::string expected = replaced(text, "[1, 1]", "[2, 1]");
  expected = replaced(expected, "*c  #", "{center: [1, 1], radius: 0.1}  #");
  expected = replaced(expected, "<<: *c, radius: 0.2", "radius: 0.2, center: [1, 1]");
  EXPECT_EQ(scene.editor.scene_text(), expected);
}

TEST(Saving, KeepsJsonAsJsonWithItsEscapesAndTabs) {
  const std::string text =
      "{\n\t\"name\": \"\\ud83c\\udf00 a\\/b\", \"time\": {\"end\": 1},\n"
      "\t\"domain\": {\"x\": [0, 4], \"y\": [0, 2], \"cells\": [40, 20]},\n"
      "\t\"fluid\": {\n\t\t\"viscosity\": 1e-05\n\t}\n}\n";
  PlayedScene scene(text, {"time.end=2"});
  scene.set("fluid.density", "2.");
  scene.set("boundaries.left", "{type: inflow, u: 'max(y, 1)', v: -0.5}");
  scene.set("boundaries.right", "outflow");
  std::string expected = replaced(text, "\"end\": 1", "\"end\": 2");
  expected =
      replaced(expected, "1e-05\n\t}",
               "1e-05,\n\t\t\"density\": \"2.\"\n\t},\n\t\"boundaries\": {\"left\": {\"type\": "
               "\"inflow\", \"u\": \"max(y, 1)\", \"v\": -0.5}, \"right\": \"outflow\"}");
  EXPECT_EQ(scene.editor.scene_text(), expected);
  EXPECT_EQ(physics_of(scene.saved()), physics_of(scene.setup()));
  EXPECT_EQ(scene.replayed(), scene.applied);
}

TEST(Saving, KeepsTheCommentsOfUtf16AndOfTabs) {
  std::string utf16 = "\xff\xfe";
  for (const char letter : commented) utf16 += {letter, '\0'};
  PlayedScene wide(utf16);
  wide.set("boundaries.top", "slip");
  EXPECT_EQ(wide.editor.scene_text(), replaced(commented, "open\n", "open\n  top: slip\n"));

  PlayedScene tabbed(small_scene("initial:\n\tu: 1  # mine\n"));
  tabbed.set("forcing.drag", "2");
  EXPECT_THAT(tabbed.editor.scene_text(), HasSubstr("\n  u: 1  # mine\n"));
  EXPECT_EQ(physics_of(tabbed.saved()), physics_of(tabbed.setup()));
}

}  // namespace
}  // namespace eddyline
