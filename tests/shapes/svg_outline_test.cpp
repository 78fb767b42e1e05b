// How closely the outlines of an SVG drawing follow its shapes.
#include <fmt/format.h>

#include <numbers>
#include <random>

#include "svg_drawings.hpp"

namespace eddyline {
namespace {

using std::numbers::pi;

std::string polygon(const Loop& corners, const std::string& attributes = "") {
  std::string points;
  for (const Point corner : corners) points += fmt::format("{},{} ", corner.x, corner.y);
  return fmt::format("<polygon points='{}' {}/>", points, attributes);
}

TEST(SvgOutline, APolygonKeepsItsCornersAndGainsNone) {
  std::mt19937 random(5);
  std::uniform_real_distribution<double> unit(0, 1);
  for (int trial = 0; trial < 24; ++trial) {
    const int count = 3 + trial % 8;
    Loop corners;
    for (int n = 0; n < count; ++n) {
      const double angle = 2 * pi * (n + 0.4 * unit(random)) / count;
      corners.push_back(Point{50, 50} +
                        Point{std::cos(angle), std::sin(angle)} * (15 + 30 * unit(random)));
    }
    // A pale colour is as sharp as a dark one.
    const Loop loop = outline_in(drawing(polygon(corners, trial % 2 == 0 ? "" : "fill='#fffff0'")));
    EXPECT_EQ(loop.size(), corners.size()) << trial;
    EXPECT_LT(gap_between(loop, corners), svg_pixel) << trial;
  }
}

TEST(SvgOutline, ATipThinnerThanAPixelKeepsItsPoint) {
  for (const Loop& wedge : {Loop{{5, 20}, {95, 71}, {5, 20.6}}, {{5, 50}, {95, 51}, {5, 52.3}}}) {
    const Loop loop = outline_in(drawing(polygon(wedge)));
    EXPECT_EQ(loop.size(), 3);
    EXPECT_LT(gap_between(loop, wedge), svg_pixel);
  }
}

TEST(SvgOutline, ACircleIsRoundHoweverItIsDrawn) {
  // librsvg draws a quarter of a circle as a cubic, which lies up to 2.7e-4 of the radius outside.
  constexpr double cubic = 3e-4;
  for (const char* content : {
           "<circle cx='50' cy='50' r='40'/>",
           "<circle cx='50%' cy='37.5pt' r='40%'/>",
           "<ellipse rx='20' ry='80' transform='translate(50 50) rotate(30) scale(2 .5)'/>",
           "<rect x='10' y='10' width='80' height='80' ry='99'/>",
           "<path d='M90 50A40 40 0 0 1 10 50A40 40 0 0 1 90 50z'/>",
           "<path d='M90 50a40 40 25 10-40 40 40 40 0 0040-40'/>",
       }) {
    const Loop loop = outline_in(drawing(content));
    EXPECT_LT(radius_error(loop, {50, 50}, 40), 40 * cubic) << content;
    EXPECT_NEAR(net_area({loop}) / (pi * 1600), 1, cubic) << content;
    EXPECT_LT(loop.size(), 500) << content;
  }
}

TEST(SvgOutline, ASmallCircleInALargeDrawingTurnsSmoothly) {
  for (const double radius : {3.0, 1.0, 0.3}) {
    const Loop loop = outlines_in(drawing(fmt::format("<circle cx='0.723' cy='0.546' r='{}'/>"
                                                      "<path d='M100 100h-1v-1z'/>",
                                                      radius)))
                          .at(0);
    EXPECT_LT(radius_error(loop, {0.723, 0.546}, radius), 3e-4 * radius + svg_pixel / 4);
    for (std::size_t n = 0; n < loop.size(); ++n) {
      const Point from = loop[(n + 1) % loop.size()] - loop[n];
      const Point to = loop[(n + 2) % loop.size()] - loop[(n + 1) % loop.size()];
      const double turn = std::atan2(cross(from, to), dot(from, to)) * 180 / pi;
      ASSERT_THAT(turn, testing::AllOf(testing::Gt(0), testing::Lt(8))) << radius;
    }
  }
}

TEST(SvgOutline, CurvesAndRoundedCornersEncloseTheirExactAreas) {
  EXPECT_NEAR(area_in("<path d='M0 0Q30 60 60 0'/>"), 2.0 / 3 * 60 * 30, 0.5);
  EXPECT_NEAR(area_in("<path d='M0 0C0 40 60 40 60 0'/>"), 0.6 * 60 * 40, 0.5);
  EXPECT_NEAR(area_in("<rect width='60' height='40' rx='10' ry='5'/>"), 2400 - (4 - pi) * 50, 0.1);
}

TEST(SvgOutline, AStraightSideBetweenRoundedCornersIsOneEdge) {
  const Loop loop = outline_in(drawing("<rect x='10' y='10' width='60' height='40' rx='10'/>"));
  const auto is_along_the_top = [](Point at) { return at.y < 20 && at.x > 21 && at.x < 59; };
  EXPECT_EQ(std::ranges::count_if(loop, is_along_the_top), 0);
  EXPECT_LT(gap_to(loop, {40, 10}), svg_pixel / 10);
}

TEST(SvgOutline, AStrokeIsUnbrokenHoweverThin) {
  for (const char* path :
       {"M5 5L95 33", "M5 50.001H95", "M5 50L95 50.01", "M5 5C90 5 5 90 95 95"}) {
    for (const char* color : {"black", "#eee"}) {
      const Loop loop = outline_in(drawing(
          fmt::format("<path d='{}' fill='none' stroke='{}' stroke-width='1e-5'/>", path, color)));
      EXPECT_NEAR(bounds_of_points(loop).size().x, 90, 3 * svg_pixel) << path;
      EXPECT_FALSE(find_crossing(loop)) << path;
    }
  }
}

TEST(SvgOutline, ShapesThatAbutLeaveNoSeamAndNoFilm) {
  EXPECT_EQ(
      outline_in(drawing("<path d='M10 10H90V70z'/><path d='M10 10V70H90z' fill='red'/>")).size(),
      4);
  // The white notch opens exactly on a slanting edge.
  const Loop notched = outline_in(
      drawing("<path d='M10 10L90 31 50 90z'/><path d='M30 15.25L70 25.75 50 50z' fill='white'/>"));
  EXPECT_LT(
      gap_between(notched, {{10, 10}, {30, 15.25}, {50, 50}, {70, 25.75}, {90, 31}, {50, 90}}),
      svg_pixel);
}

TEST(SvgOutline, WhatReachesThePagesEdgeDoesSoExactly) {
  const Page page = read_svg(drawing("<rect width='100%' height='100%'/>",
                                     "width='210.3mm' height='97.1mm' viewBox='0 0 210.3 97.1'"));
  EXPECT_EQ(bounds_of(fitted(page, {{-1, 0.1}, {2, 0.7}})), (Bounds{{-1, 0.1}, {2, 0.7}}));
}

TEST(SvgOutline, AShapeOverThePagesEdgeIsWhole) {
  EXPECT_NEAR(area_in("<rect x='-50' y='80' width='200' height='50'/>"), 10'000, svg_rounding);
  EXPECT_NEAR(area_in("<rect x='-50' width='60' height='10' opacity='.5'/>"), 600, svg_rounding);
  EXPECT_NEAR(area_in("<path d='M0 0h10v10H0zM-50 0h10v10h-10z'/>"), 200, svg_rounding);
  const std::vector<Loop> loops =
      outlines_in(drawing(square_of_10 + "<rect x='-5000' y='90' width='10000' height='20'/>"));
  ASSERT_EQ(loops.size(), 2);
  EXPECT_LT(gap_between(loops[0], {{0, 0}, {10, 0}, {10, 10}, {0, 10}}), svg_rounding);
  EXPECT_LT(gap_between(loops[1], {{-5000, 90}, {5000, 90}, {5000, 110}, {-5000, 110}}),
            svg_rounding);
}

TEST(SvgOutline, WhatIsFarOffThePageOrWhiteCostsNoDetail) {
  const Loop speck{{10, 10}, {11, 10.3}, {10.2, 11}};
  for (const char* other : {"<rect x='900' y='900' width='50' height='50'/>",
                            "<rect x='-999' y='-999' width='3000' height='3000' fill='#fff'/>"}) {
    EXPECT_LT(gap_between(outline_in(drawing(other + polygon(speck))), speck), svg_pixel) << other;
  }
}

TEST(SvgOutline, ARoundStrokeCoversAllWithinHalfItsWidth) {
  std::mt19937 random(2);
  std::uniform_real_distribution<double> place(30, 70);
  for (int trial = 0; trial < 15; ++trial) {
    Loop line;
    for (int n = 0; n < 3 + trial % 4; ++n) line.push_back({place(random), place(random)});
    const double width = 2 + 2 * trial;
    const Figure figure = figure_of(
        outlines_in(drawing(polygon(
            line, fmt::format("fill='none' stroke='red' stroke-width='{}' stroke-linejoin='round'",
                              width)))),
        FillRule::nonzero);
    for (int sample = 0; sample < 200; ++sample) {
      const Point at{2 * place(random) - 50, 2 * place(random) - 50};
      const double beyond = gap_to(line, at) - width / 2;
      if (std::abs(beyond) < 0.05) continue;
      ASSERT_EQ(covers(figure, at), beyond < 0) << trial;
    }
  }
}

TEST(SvgOutline, IsTheSameEachTime) {
  const std::string text = drawing(
      "<filter id='f'><feGaussianBlur stdDeviation='.1'/></filter>"
      "<text y='50' filter='url(#f)'>Flow</text>");
  EXPECT_EQ(outlines_in(text), outlines_in(text));
}

}  // namespace
}  // namespace eddyline
