// What the keys of shapes mean, and how their faults are told.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numbers>

#include "scene/shapes_fixture.hpp"
#include "scene/small_scene.hpp"

namespace eddyline {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;
using testing::ThrowsMessage;

using Shapes = ShapesFixture;

using std::numbers::pi;

TEST_F(Shapes, OfVersionOneKeepTheirMeaning) {
  const Scene scene = load();
  const auto body = [&](const char* name) { return body_named(scene.setup, name); };
  const auto bounds = [&](const char* name) { return bounds_of(body(name).shape); };
  EXPECT_THAT(scene.warnings, IsEmpty());
  EXPECT_EQ(scene.setup.reference.length, 2);

  // Nose up: the trailing edge, 1.5 behind the pivot, is the lowest point.
  EXPECT_TRUE(are_near(body("naca").pivot, {1.5, 1}));
  EXPECT_NEAR(bounds("naca").low.y, 1 - 1.5 * std::sin(pi / 18), 0.005);
  EXPECT_NEAR(area_of(body("naca").shape), 4 * 0.082, 0.002);
  EXPECT_TRUE(are_near(body("table").pivot, {1.25, 3}));
  EXPECT_TRUE(are_near(bounds("table"), {{1, 2.9}, {2, 3.1}}, 1e-3));
  EXPECT_TRUE(are_near(bounds("wedge"), {{4, 0.5}, {5.5, 1.1}}));
  EXPECT_TRUE(are_near(body("wedge").pivot, {4.5, 0.7}));
  EXPECT_TRUE(are_near(body("plate").pivot, {5.5, 5}));
  EXPECT_NEAR(area_of(body("plate").shape), 0.5, 1e-12);
  // To a fifth of a pixel, and to a twentieth of a cell.
  EXPECT_TRUE(are_near(bounds("ring"), {{8.25, 1.25}, {9.75, 2.75}}, 0.0125));
  EXPECT_TRUE(are_near(bounds("blob"), {{9, 5}, {11, 7}}, 0.005));
  EXPECT_TRUE(are_near(bounds("pair"), {{12.5, 0.5}, {13.5, 4}}));
  EXPECT_TRUE(are_near(bounds("bed"), {{12.9, 4.9}, {15.1, 5.6}}));
  EXPECT_TRUE(are_near(body("bed").pivot, {14, 5.25}));
  EXPECT_TRUE(are_near(bounds("rotor"), {{0, 4.5}, {3, 7.5}}));
  EXPECT_DOUBLE_EQ(body("rotor").angle, pi / 4);
  EXPECT_TRUE(body("tank").inverted);
  EXPECT_FALSE(body("bed").inverted);
  EXPECT_EQ(scene.setup.dye.sources.size(), 1);

  const Body mark = body_named(*std::get<Change>(scene.setup.events.at(0).action).setup, "mark");
  EXPECT_TRUE(are_near(bounds_of(mark.shape), {{6.2, 1.5}, {7.6, 1.9}}, 1e-6));
}

TEST(ReferenceLength, IsAChordOrAHeightAndOfOneCopy) {
  const auto length_of = [](const std::string& body) {
    return read_small("bodies: [{" + body + "}]").setup.reference.length;
  };
  const std::string disc = "circle: {center: [1, 1], radius: 0.1}";
  const std::string wing = "airfoil: {naca: 23012, chord: 0.7, angle_of_attack: 20}";
  EXPECT_EQ(length_of(wing), 0.7);
  EXPECT_EQ(length_of("plate: {from: [1, 1], to: [1.4, 1.3], thickness: 0.01}"), 0.5);
  EXPECT_EQ(length_of(disc + ", repeat: {count: [3, 3], step: [0.3, 0.3]}"), 0.2);
  EXPECT_EQ(length_of(disc + ", pivot: [1.5, 1], repeat: {around: 5}"), 0.2);
  EXPECT_EQ(length_of("shapes: [{" + wing + "}, {" + disc + "}]"), 0.7);
  EXPECT_EQ(length_of("shapes: [{" + disc + "}, {" + disc + ", offset: [0, 0.5]}]"), 0.7);
  EXPECT_NEAR(length_of("implicit: y - 0.55"), 0.55, 1e-6);
}

TEST(ShapeKeys, AreRefusedWithTheirPlaceAndCause) {
  const std::string disc = "circle: {center: [1, 1], radius: 0.1}, ";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"airfoil: {naca: 12}", "bodies.body1.airfoil.naca: "},
      {"airfoil: {chord: 1}", "needs the key naca or file"},
      {"airfoil: {naca: 0012, file: a.dat}", "cannot go with"},
      {"airfoil: {naca: 0012, chord: 0}", "above zero"},
      {"airfoil: {naca: 0012, angle: 4}", "unknown key 'angle'"},
      {"airfoil: {file: none.dat}", "none.dat: no such file"},
      {"airfoil: {file: .}", "not a file"},
      {"airfoil: {file: /dev/zero}", "not a file"},
      {R"(airfoil: {file: "a\0b"})", "one line of UTF-8"},
      {R"(image: {file: "bundled:none.png", x: [0, 1], y: 0})", "no bundled scene has"},
      {"plate: {from: [1, 1], to: [1, 1], thickness: 1}", "another point"},
      {"polygon: {points: [[0, 0], [1, 0], [0, 1]], scale: 2}", "only with 'file'"},
      {"implicit: x - t", "cannot depend on t"},
      {"implicit: -1", "must depend on x or y"},
      {"implicit: x + 100", "bodies.body1.implicit: "},
      {"implicit: sqrt(x - 1) - 1", "not finite"},
      {"shapes: []", "at least one"},
      {"shapes: [{" + disc + "invert: true}]", "unknown key 'invert'"},
      {disc + "shapes: []", "cannot go with"},
      {disc + "invert: yes", "true or false"},
      {disc + "offset: [9, 0], invert: true", "fill all"},
      {disc + "repeat: {around: 3}", "give a 'pivot'"},
      {disc + "repeat: {around: 3, step: [1, 1]}", "cannot go with"},
      {disc + "repeat: {count: [2, 0], step: [1, 1]}", "from 1 to"},
      {disc + "repeat: {count: [2, 2], step: [1, 0]}", "must not be 0"},
      {disc + "repeat: {count: [9, 1], step: [1e308, 0]}", "too large"},
      {disc + "repeat: {count: [10000, 10000], step: [1, 1]}", "it may have 200000"},
  };
  for (const auto& [body, message] : cases) {
    EXPECT_THAT(refusal(small_scene("bodies: [{" + body + "}]")),
                AllOf(StartsWith("s.yaml:4:"), HasSubstr(message)))
        << body;
  }
}

TEST_F(Shapes, AFaultInAFileGivesBothPlaces) {
  write_text(home / "wedge.csv", "0 0\n1 0\n1 one\n0 1\n");
  EXPECT_THAT([&] { return load(); },
              ThrowsMessage<InputError>(AllOf(HasSubstr("home/scene.yaml:13:21: bodies.wedge"),
                                              HasSubstr("home/wedge.csv:3: "))));
}

TEST_F(Shapes, APictureNeedsASizeAndAMisspeltKeyIsStillCaught) {
  EXPECT_THAT([&] { return load({"bodies.ring.image.x=8"}); },
              ThrowsMessage<InputError>(HasSubstr("needs a range")));
  EXPECT_THAT([&] { return load({"solver.tolerence=null"}); },
              ThrowsMessage<InputError>(HasSubstr("did you mean 'tolerance'")));
}

TEST_F(Shapes, ShareTheirOutlinesAcrossBodiesAndEvents) {
  const auto loops = [](const Body& body) { return std::get<Figure>(body.shape).loops; };
  const Scene scene = load();
  const eddyline::Setup& later = *std::get<Change>(scene.setup.events.at(0).action).setup;
  for (const char* name : {"naca", "table", "wedge", "ring", "blob"}) {
    EXPECT_EQ(loops(body_named(scene.setup, name)), loops(body_named(later, name))) << name;
  }

  std::string text = small_scene("bodies:\n");
  for (int n = 0; n < 1000; ++n) {
    text += fmt::format("- airfoil: {{file: wing.dat, leading_edge: [{}, 1]}}\n", n * 0.003);
  }
  const std::vector<Body> many = parse_scene(text, home / "many.yaml").setup.flow.bodies;
  EXPECT_EQ(loops(many.front()), loops(many.at(999)));
}

}  // namespace
}  // namespace eddyline
