// What the keys of a scene mean, and their defaults.
#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <numbers>
#include <random>

#include "scene/bundled.hpp"
#include "scene/small_scene.hpp"

namespace eddyline {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;
using testing::ThrowsMessage;

constexpr std::string_view fixture =
#include "version-1.inc"
    ;

/// The fixture as written, and as a run saves it.
class VersionOne : public testing::TestWithParam<bool> {
 protected:
  Scene scene = parse_scene(GetParam() ? parse_scene(fixture, "a.yaml").yaml : std::string(fixture),
                            "folder/all.yaml");
  const FlowSetup& flow = scene.setup.flow;
};

INSTANTIATE_TEST_SUITE_P(Saved, VersionOne, testing::Bool());

TEST_P(VersionOne, KeepsItsFlow) {
  EXPECT_EQ(scene.setup.name, "Every key");
  EXPECT_EQ(scene.stem, "all");
  EXPECT_THAT(scene.warnings, IsEmpty());
  EXPECT_EQ(flow.grid.extent(), (Extent{48, 20}));
  EXPECT_EQ(flow.grid.bounds().low, (Point{-1, 0}));
  EXPECT_EQ(flow.grid.bounds().high, (Point{3, 2}));
  EXPECT_EQ(flow.fluid.viscosity, 0.02);
  EXPECT_EQ(flow.fluid.density, 1000);
  EXPECT_EQ(scene.setup.reference.length, 0.4);
  EXPECT_EQ(scene.setup.reference.velocity, 2.0 / 3);
  EXPECT_EQ(scene.setup.reference.pressure, 5);
  EXPECT_EQ(flow.initial.velocity.x(1, 2, 0), 0.2);
  EXPECT_EQ(flow.initial.velocity.y(1, 2, 0), 0.01);
  EXPECT_EQ(flow.initial.noise->amplitude, 0.01);
  EXPECT_EQ(flow.initial.noise->length, 0.5);
  EXPECT_EQ(flow.initial.noise->seed, 7);
  EXPECT_EQ(flow.forcing.acceleration.x(0, 0, 2), 0.2);
  EXPECT_EQ(flow.forcing.acceleration.y.constant(), -0.2);
  EXPECT_EQ(flow.forcing.linear_damping, 0.3);
  EXPECT_EQ(flow.time.end, 0.2);
  EXPECT_EQ(flow.time.cfl, 0.8);
  EXPECT_EQ(flow.time.steady_tolerance, 1e-4);
  EXPECT_EQ(scene.setup.precision, Precision::double_precision);
  EXPECT_EQ(flow.solver.tolerance, 1e-7);
  EXPECT_EQ(flow.solver.advection, Advection::upwind);
}

TEST_P(VersionOne, KeepsItsBoundaries) {
  const auto is = [](const char* name, Side side, double from, double to, BoundaryType type) {
    return testing::FieldsAre(name, side, from, to, type, testing::_, testing::_, Expression{}, 0,
                              std::nullopt);
  };
  ASSERT_THAT(flow.boundaries, ElementsAre(is("jet", Side::left, 0.5, 1.5, BoundaryType::inflow),
                                           is("left2", Side::left, 1.5, 2, BoundaryType::slip),
                                           is("right", Side::right, 0, 2, BoundaryType::outflow),
                                           is("bottom", Side::bottom, -1, 3, BoundaryType::wall),
                                           is("top1", Side::top, 2, 2.5, BoundaryType::pressure)));
  EXPECT_EQ(flow.boundaries[0].velocity.x(0, 0, 0.05), 0.5);
  EXPECT_EQ(flow.boundaries[0].velocity.y(0, 2, 0), 0.1);
  EXPECT_EQ(flow.boundaries[3].velocity.x(2, 0, 0), 0.2);
  EXPECT_EQ(flow.boundaries[4].pressure(0, 0, 2), 6);
}

TEST_P(VersionOne, KeepsItsBodies) {
  using testing::FieldsAre;
  using testing::VariantWith;
  ASSERT_EQ(flow.bodies.size(), 4);
  EXPECT_THAT(flow.bodies[0],
              FieldsAre("disc", VariantWith<Circle>(FieldsAre(Point{0, 1}, 0.2)), 0, Point{0, 1},
                        false, Movement{}, testing::IsEmpty(), Expression{}, 0));
  EXPECT_THAT(flow.bodies[1],
              FieldsAre("body2", VariantWith<Rectangle>(FieldsAre(Point{1, 0.5}, Point{0.4, 0.2})),
                        std::numbers::pi / 2, Point{1.1, 0.5}, false, Movement{},
                        testing::IsEmpty(), Expression{}, 0));
  EXPECT_THAT(flow.bodies[2].shape,
              VariantWith<Ellipse>(FieldsAre(Point{1, 1.5}, Point{0.3, 0.15})));
  EXPECT_THAT(std::get<Polygon>(flow.bodies[3].shape).points,
              ElementsAre(Point{2, 0.5}, Point{2.6, 0.5}, Point{2, 1.1}));
  EXPECT_LT(length(flow.bodies[3].pivot - Point{2.2, 0.7}), 1e-14);  // the centroid, to rounding
}

TEST_P(VersionOne, KeepsItsOutput) {
  using testing::FieldsAre;
  using testing::Optional;
  EXPECT_EQ(scene.setup.statistics_from, 0.15);
  EXPECT_THAT(flow.probes, ElementsAre(FieldsAre("nose", Point{-0.2, 1})));
  EXPECT_THAT(scene.setup.lines, ElementsAre(FieldsAre("exit", Point{3, 0}, Point{3, 2}, 11)));
  EXPECT_THAT(scene.setup.fields->schedule, FieldsAre(0.1, 0.1));
  ASSERT_EQ(scene.setup.frames.size(), 2);
  EXPECT_EQ(scene.setup.frames[0].name, "whole");
  EXPECT_EQ(scene.setup.frames[0].picture.quantity, Quantity::vorticity);
  const FrameSequence& close_up = scene.setup.frames[1];
  EXPECT_THAT(close_up.schedule, FieldsAre(0.05, 0.1));
  EXPECT_EQ(close_up.picture.quantity, Quantity::pressure);
  EXPECT_EQ(close_up.picture.colormap, Colormap::daybreak);
  EXPECT_EQ(close_up.picture.width, 64);
  EXPECT_THAT(close_up.picture.range, Optional(FieldsAre(-500, 1000)));
  EXPECT_THAT(close_up.picture.region, Optional(FieldsAre(Point{-0.5, 0.5}, Point{0.5, 1.5})));
}

TEST(Defaults, AreAClosedBoxWithNoPictures) {
  const Scene scene = read_small("bodies:\nprobes:\noutput:\n");
  EXPECT_EQ(scene.setup.name, "s");
  ASSERT_EQ(scene.setup.flow.boundaries.size(), 4);
  for (const Boundary& boundary : scene.setup.flow.boundaries) {
    EXPECT_EQ(boundary.type, BoundaryType::wall);
    EXPECT_EQ(boundary.name, name_of(boundary.side));
  }
  EXPECT_EQ(scene.setup.reference.length, 2);
  EXPECT_EQ(scene.setup.reference.velocity, std::nullopt);
  EXPECT_THAT(scene.setup.frames, IsEmpty());
  EXPECT_FALSE(scene.setup.fields);
  EXPECT_EQ(read_small("output: {frames: {}}").setup.frames.at(0).schedule.every, std::nullopt);
}

TEST(Defaults, OfTolerancesFollowThePrecision) {
  EXPECT_EQ(read_small("").setup.flow.solver.tolerance, 1e-5);
  EXPECT_EQ(read_small("solver: {precision: double}").setup.flow.solver.tolerance, 1e-8);
  EXPECT_EQ(read_small("", {"time.until=steady"}).setup.flow.time.steady_tolerance, 1e-5);
}

TEST(Reference, VelocityIsTheMeanInflowOrElseTheFastestWall) {
  const auto velocity = [](const std::string& sides) {
    return read_small("boundaries: {" + sides + "}").setup.reference.velocity;
  };
  EXPECT_EQ(velocity("left: {type: inflow, u: 1.5*y*(2 - y)}, top: {u: 9}"), 1);
  EXPECT_EQ(velocity("right: {type: inflow, u: -3, v: 4}"), 5);
  EXPECT_EQ(velocity("top: [{type: inflow, v: -1, to: 3}, {type: inflow, v: -5, from: 3}]"), 2);
  EXPECT_EQ(velocity("top: {u: 2}, bottom: {u: -x*(4 - x)}"), 4);
  EXPECT_EQ(velocity("left: {type: inflow, u: 1 + t}, top: {u: 2}"), std::nullopt);
  EXPECT_EQ(velocity("top: {u: sin(t)}"), std::nullopt);
}

TEST(Reference, LengthIsTheFirstBodysUnturnedHeightAndSetsTheViscosity) {
  const Scene scene = read_small(
      "boundaries: {top: {u: 2}}\n"
      "bodies: [{ellipse: {center: [1, 0.7], radii: [0.4, 0.05]}, angle: 40}]",
      {"fluid={reynolds: 50}"});
  EXPECT_EQ(scene.setup.reference.length, 0.1);
  EXPECT_DOUBLE_EQ(scene.setup.flow.fluid.viscosity, 0.004);
}

TEST(Domain, CellSizeRoundsCountsUpButNotForRoundingErrors) {
  const auto cells = [](const std::string& domain) {
    return read_small("", {"domain=" + domain}).setup.flow.grid.extent();
  };
  EXPECT_EQ(cells("{x: [0, 2.2], y: [0, 0.41], cell_size: 0.0025}"), (Extent{880, 164}));
  EXPECT_EQ(cells("{x: [0, 0.07], y: [0, 0.0701], cell_size: 0.01}"), (Extent{7, 8}));
  EXPECT_EQ(cells("{x: [0, 1], y: [0, 1], cells: [0.07/0.01, 010]}"), (Extent{7, 10}));
}

TEST(Boundaries, MakeAnAxisPeriodic) {
  const Grid grid = read_small("boundaries: {bottom: periodic, top: periodic}").setup.flow.grid;
  EXPECT_FALSE(grid.x.periodic());
  EXPECT_TRUE(grid.y.periodic());
}

TEST(Boundaries, MeetThoughRoundingMakesThemOverlap) {
  const auto boundaries =
      read_small("boundaries: {left: [{to: 0.1 + 0.2}, {from: 0.3}]}").setup.flow.boundaries;
  EXPECT_EQ(boundaries[0].to, boundaries[1].from);
}

TEST(Polygon, IsAcceptedIfStarShapedAndRefusedIfItsLoopIsTwisted) {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> jitter(0.2, 0.9);
  const auto scene_of = [](const std::vector<Point>& points) {
    std::string text;
    for (const Point p : points)
      text += "[" + std::to_string(p.x) + "," + std::to_string(p.y) + "],";
    return small_scene("bodies: [{polygon: {points: [" + text + "]}}]");
  };
  for (int count = 5; count < 60; ++count) {
    std::vector<Point> star;
    std::vector<Point> twisted;
    for (int n = 0; n < count; ++n) {
      const double angle = 2 * std::numbers::pi * (n + jitter(random)) / count;
      twisted.push_back({std::cos(angle), std::sin(angle)});
      star.push_back(twisted.back() * jitter(random));
    }
    star.push_back(star.front());
    const std::size_t n = random() % count;
    std::swap(twisted[n], twisted[(n + 1) % count]);
    EXPECT_EQ(refusal(scene_of(star)), "accepted");
    EXPECT_THAT(refusal(scene_of(twisted)), HasSubstr("crosses or touches itself"));
  }
}

TEST(Warnings, NameWhatIsAllowedButDoubtful) {
  const auto warns = [](const char* text) { return ElementsAre(HasSubstr(text)); };
  EXPECT_THAT(read_small("", {"time.cfl=3"}).warnings, warns("time.cfl is above the stable 1.2"));
  EXPECT_THAT(read_small("solver: {viscosity: explicit}", {"time.step=0.3"}).warnings,
              warns("above 0.26,"));
  EXPECT_THAT(read_small("", {"time.step=0.3"}).warnings, IsEmpty());
  EXPECT_THAT(read_small("reference: {velocity: 0.3}", {"time.step=0.5"}).warnings,
              warns("above 0.4,"));
  EXPECT_THAT(read_small("", {"time.step=0.2"}).warnings, IsEmpty());
  EXPECT_THAT(read_small("solver: {tolerance: 1e-12}").warnings, warns("below the rounding"));
  EXPECT_THAT(read_small("bodies: [{circle: {center: [6, 1], radius: 1}}]").warnings,
              warns("s.yaml:4:10: bodies.body1 lies outside the domain"));
  EXPECT_THAT(read_small("bodies: [{circle: {center: [1, 1], radius: 0.5}}]\n"
                         "probes: {wall: [0.5, 1], core: [1, 1]}")
                  .warnings,
              warns("probes.core lies inside the body 'body1'"));
  const Scene shortened = read_small("statistics: {from: 7}");
  EXPECT_THAT(shortened.warnings, warns("statistics.from is not before time.end"));
  EXPECT_EQ(shortened.setup.statistics_from, std::nullopt);
}

TEST(Scene, LocatesALaterErrorAtItsKeyOrTheNearestParent) {
  const Scene scene = parse_scene(fixture, "f.yaml", {"forcing.x=1"});
  EXPECT_EQ(scene.locate({"boundaries.right", "no"}), "f.yaml:13:3: no");
  EXPECT_EQ(scene.locate({"boundaries.jet", "no"}), "f.yaml:11:7: no");
  EXPECT_EQ(scene.locate({"bodies.body3.angle", "no"}), "f.yaml:28:5: no");
  EXPECT_EQ(scene.locate({"forcing.x", "no"}), "--set forcing.x=1: no");
}

TEST(Bundled, ScenesLoadByNameWithNoWarning) {
  ASSERT_GE(bundled_scenes().size(), 6);
  for (const BundledScene& bundled : bundled_scenes()) {
    const Scene scene = load_scene(std::string(bundled.name));
    EXPECT_EQ(scene.stem, bundled.name);
    EXPECT_EQ(scene.setup.name, bundled.title);
    EXPECT_THAT(scene.warnings, IsEmpty());
  }
}

TEST(LoadScene, ReadsAFileOrSaysWhyNot) {
  const std::string path =
      testing::TempDir() + "écoulement " + std::to_string(std::random_device()());
  std::ofstream(path) << small_scene("name: From a file");
  EXPECT_EQ(load_scene(path).setup.name, "From a file");
  std::filesystem::remove(path);
  EXPECT_THAT([&] { load_scene(path); }, ThrowsMessage<InputError>(StartsWith(path + ": no such")));
  EXPECT_THAT([] { load_scene("vortex_street"); },
              ThrowsMessage<InputError>(HasSubstr("did you mean 'vortex-street'?")));
  EXPECT_THAT([] { load_scene("."); }, ThrowsMessage<InputError>(HasSubstr("is a folder")));
}

}  // namespace
}  // namespace eddyline
