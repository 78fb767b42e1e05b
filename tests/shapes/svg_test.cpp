// Outlines from SVG drawings.
#include "shapes/drawing/svg.hpp"

#include <fmt/format.h>

#include <numbers>
#include <random>

#include "measures.hpp"

namespace eddyline {
namespace {

using std::numbers::pi;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

/// The content starts on line 2.
std::string drawing(const std::string& content, const std::string& page = "viewBox='0 0 100 100'") {
  return "<svg " + page + ">\n" + content + "\n</svg>";
}

const std::string square_of_10 = "<rect width='10' height='10'/>";

double area_in(const std::string& content) {
  std::vector<std::string> warnings;
  const Page page = read_svg(drawing(content), &warnings);
  EXPECT_THAT(warnings, testing::IsEmpty()) << content;
  double area = 0;
  for (std::size_t n = 0; n < page.shapes.parts.size(); ++n) area += net_area(loops_in(page, n));
  return area;
}

/// With y down again, as in the file.
Loop outline_in(const std::string& text) {
  const Page page = read_svg(text);
  Loop loop = loops_in(page).at(0);
  for (Point& point : loop) point.y = page.size.y - point.y;
  return loop;
}

Loop path(const std::string& data) {
  return outline_in(drawing("<path d='" + data + "'/>"));
}

std::string refusal(const std::string& text) {
  return refusal_of([&] { read_svg(text); });
}

TEST(Svg, ReadsAnLAsInkscapeSavesIt) {
  std::vector<std::string> warnings;
  const Page page = read_svg(R"svg(<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<!-- A comment -->
<svg width="200mm" height="100mm" viewBox="0 0 200 100" xmlns="http://www.w3.org/2000/svg">
  <sodipodi:namedview pagecolor="#ffffff"><inkscape:grid/></sodipodi:namedview>
  <defs><rect id="unused" width="50" height="50"/></defs>
  <g inkscape:groupmode="layer" style="display:none"><text>notes</text><circle r="9"/></g>
  <g inkscape:groupmode="layer" transform="translate(-10,-20)" style="display:inline">
    <rect style="fill:#ffffff" x="10" y="20" width="200" height="100"/>
    <path style="fill:#000080;stroke:none;stroke-width:0.264583;marker:none"
          d="m 30,30 h 10 v 40 H 70 V 80 H 30 Z"/>
  </g>
</svg>)svg",
                             &warnings);
  EXPECT_THAT(warnings, testing::IsEmpty());
  EXPECT_NEAR(page.size.x, 200 / 25.4 * 96, 1e-9);
  const Figure figure = std::get<Figure>(fitted(page, {{0, 0}, {20, 10}}));
  EXPECT_LT(gap_between(figure.loops->at(0), {{2, 9}, {3, 9}, {3, 5}, {6, 5}, {6, 4}, {2, 4}}),
            1e-12);
}

TEST(Svg, ACircleIsRoundHoweverItIsDrawn) {
  for (const char* content : {
           "<circle cx='50' cy='50' r='40'/>",
           "<circle cx='50%' cy='37.5pt' r='40%'/>",
           "<ellipse rx='20' ry='80' transform='translate(50 50) rotate(30) scale(2 .5)'/>",
           "<rect x='10' y='10' width='80' height='80' ry='99'/>",
           "<path d='M90 50A40 40 0 0 1 10 50A40 40 0 0 1 90 50z'/>",
           "<path d='M90 50a40 40 25 10-40 40 40 40 0 0040-40'/>",
           "<path d='M90 50a1 1 0 0 0-80 0a1 1 0 0 0 80 0'/>",
       }) {
    const Loop loop = outline_in(drawing(content));
    EXPECT_LT(radius_error(loop, {50, 50}, 40), 40 * 1e-4) << content;
    EXPECT_NEAR(net_area({loop}) / (pi * 1600), 1, 2e-4) << content;
  }
}

TEST(Svg, ArcFlagsChooseAmongTheFourArcs) {
  const double on = 20 / std::numbers::sqrt2;
  EXPECT_LT(gap_to(path("M40 60A20 20 0 0 1 60 40"), {60 - on, 60 - on}), 0.01);
  EXPECT_LT(gap_to(path("M40 60A20 20 0 0 0 60 40"), {40 + on, 40 + on}), 0.01);
  EXPECT_LT(gap_to(path("M40 60A20 20 0 1 1 60 40"), {40 - on, 40 - on}), 0.01);
  EXPECT_LT(gap_to(path("M40 60A20 20 0 1 0 60 40"), {60 + on, 60 + on}), 0.01);
  EXPECT_LT(gap_to(path("M50 10A40 10 90 0 1 50 90"), {60, 50}), 0.01);
  EXPECT_EQ(path("M0 0A0 5 0 0 1 9 0a5 5 0 1 1 0 0V9"), path("M0 0H9V9"));
}

TEST(Svg, CurvesAndRoundedCornersEncloseTheirExactAreas) {
  EXPECT_NEAR(area_in("<path d='M0 0Q30 60 60 0'/>"), 2.0 / 3 * 60 * 30, 0.5);
  EXPECT_NEAR(area_in("<path d='M0 0C0 40 60 40 60 0'/>"), 0.6 * 60 * 40, 0.5);
  EXPECT_NEAR(area_in("<rect width='60' height='40' rx='10' ry='5'/>"), 2400 - (4 - pi) * 50, 0.1);
  EXPECT_EQ(area_in("<polygon points='0,0 10,0 0,10'/><polyline points='20 0 30 0 20 4'/>"), 70);
}

TEST(Svg, ShortFormsOfPathsMeanTheLongOnes) {
  for (const auto& [brief, full] : std::vector<std::pair<const char*, const char*>>{
           {"m10 10 20 0-5.5.5e1z", "M10,10 L30,10 L24.5,15 Z"},
           {"m9 9c0 9 9 9 9 0s9-9 9 0v40", "M9 9C9 18 18 18 18 9C18 0 27 0 27 9L27 49"},
           {"m9 9q5 9 9 0t9 0 9 0v40", "M9 9Q14 18 18 9Q22 0 27 9Q32 18 36 9L36 49"},
           {"M9 9q5 9 9 0s9 9 9 0v40", "M9 9Q14 18 18 9C18 9 27 18 27 9L27 49"},
           {"M9 9h5zl9 0 0 9", "M9 9L18 9L18 18"},
       }) {
    EXPECT_LT(gap_between(path(brief), path(full)), 1e-9) << brief;
  }
}

TEST(Svg, TransformsApplyFromTheInsideOut) {
  const Loop loop = outline_in(
      drawing("<g transform='matrix(1,0,0,2,50,0)'><g transform='rotate(90,10,10) , skewX(45)'>" +
              square_of_10 + "</g></g>"));
  EXPECT_LT(gap_between(loop, {{70, 0}, {70, 20}, {60, 40}, {60, 20}}), 1e-12);
}

TEST(Svg, TheViewBoxFitsThePageAsItsRuleSays) {
  const auto bounds = [](const std::string& page) {
    return bounds_of_points(outline_in(drawing(square_of_10, page)));
  };
  const std::string page = "width='1in' height='48' viewBox='-2 0 12 12' ";
  EXPECT_EQ(bounds(page), (Bounds{{32, 0}, {72, 40}}));
  EXPECT_EQ(bounds(page + "preserveAspectRatio='none'"), (Bounds{{16, 0}, {96, 40}}));
  EXPECT_EQ(bounds(page + "preserveAspectRatio='xMinYMax slice'"), (Bounds{{16, -48}, {96, 32}}));
  EXPECT_EQ(read_svg(drawing(square_of_10, "width='100%' viewBox='0 0 30 20'")).size,
            (Point{30, 20}));
  EXPECT_EQ(read_svg(drawing("<circle r='4'/>", "")).size, (Point{8, 8}));
}

TEST(Svg, ClonesTakeTheirPlaceAndStyleFromWhereTheyAreUsed) {
  const std::string originals =
      "<defs fill='none'><rect id='a' width='10' height='10'/><symbol id='b' viewBox='0 0 10 10'>"
      "<use href='#a'/></symbol></defs>";
  EXPECT_EQ(bounds_of_points(outline_in(
                drawing("<use xlink:href='#a' x='5' transform='scale(2)'/>" + originals))),
            (Bounds{{10, 0}, {30, 20}}));
  EXPECT_EQ(
      area_in(originals + "<use href='#b' width='30' height='30'/><use href='#a' fill='none'/>"),
      900);
}

TEST(Svg, TheFillRuleDecidesWhatIsAHole) {
  const auto centre_is_solid = [](const std::string& style) {
    const Page page =
        read_svg(drawing("<g " + style + "><path d='M0 0H90V90H0zM9 9H80V80H9z'/></g>"));
    return covers(std::get<Figure>(page.shapes.parts.at(0).shape), {50, 50});
  };
  EXPECT_TRUE(centre_is_solid(""));
  EXPECT_FALSE(centre_is_solid("style='fill-rule: evenodd'"));
}

TEST(Svg, OnlyWhatShowsIsSolid) {
  const auto adds = [](const std::string& attributes) {
    return area_in("<style>/* a */ .off, #gone {fill: none} .on {fill: red}</style>" +
                   square_of_10 + "<rect x='50' width='1' height='1' " + attributes + "/>") > 100;
  };
  for (const char* hidden :
       {"fill='none'", "fill='red' style='fill:none'", "fill='red' class='a off'",
        "id='gone' class='on'", "display='none'", "visibility='hidden'", "opacity='0'",
        "style='fill-opacity:0'", "fill='#FFF'", "fill='rgb(100%, 99%, 100%)'", "fill='#00000000'",
        "fill='currentColor' color='white'"}) {
    EXPECT_FALSE(adds(hidden)) << hidden;
  }
  for (const char* shown : {"", "fill='yellow'", "fill='#ccc' opacity='.3'", "class='on off'",
                            "class='off' style='fill:blue'"}) {
    EXPECT_TRUE(adds(shown)) << shown;
  }
}

TEST(Svg, WhiteCutsAHoleInWhatIsUnderIt) {
  const std::string block = "<rect width='50' height='50'/>";
  const std::string white = "<rect x='20' y='20' width='10' height='10' fill='white'/>";
  const std::string speck = "<rect x='22' y='22' width='1' height='1'/>";
  EXPECT_EQ(area_in(block + white), 2400);
  EXPECT_EQ(area_in(block + "<path d='M20 20v10h10V20' fill='white'/>"), 2400);
  EXPECT_EQ(area_in(white + block), 2500);
  EXPECT_EQ(area_in(block + speck + white), 2400);
  EXPECT_EQ(area_in(block + white + speck), 2401);
  EXPECT_EQ(area_in("<path d='M0 0H30L0 30'/>" + white), 450);
  EXPECT_EQ(area_in(block + "<g fill-opacity='30%'>" + white + "</g>"), 2500);
}

TEST(Svg, StrokesHaveTheirWidthCapsAndJoins) {
  const auto stroked = [](const std::string& element) {
    return area_in("<g fill='none' stroke='black' stroke-width='4'><" + element + "/></g>");
  };
  const std::string line = "line x1='10' y1='10' x2='40' y2='50' ";
  const std::string box = "rect x='10' y='10' width='30' height='20' ";
  EXPECT_NEAR(stroked(line), 200, 1e-9);
  EXPECT_NEAR(stroked(line + "transform='scale(2 1)'"), 400, 1e-9);
  EXPECT_NEAR(stroked(line + "stroke-linecap='square'"), 216, 1e-9);
  EXPECT_NEAR(stroked(line + "stroke-linecap='round'"), 200 + 4 * pi, 0.01);
  EXPECT_NEAR(stroked(box), 400, 1e-9);
  EXPECT_NEAR(stroked(box + "stroke-linejoin='bevel'"), 392, 1e-9);
  EXPECT_NEAR(stroked(box + "stroke-miterlimit='1.4'"), 392, 1e-9);
  EXPECT_NEAR(stroked(box + "stroke-linejoin='round'"), 384 + 4 * pi, 0.01);
  EXPECT_NEAR(stroked("circle cx='50' cy='50' r='20'"), 160 * pi, 0.2);
}

TEST(Svg, ARoundStrokeCoversAllWithinHalfItsWidth) {
  std::mt19937 random(2);
  std::uniform_real_distribution<double> place(30, 70);
  for (int trial = 0; trial < 100; ++trial) {
    const bool closed = trial % 2 == 0;
    Loop line;
    std::string points;
    for (int n = 0; n < 3 + trial % 4; ++n) {
      line.push_back({place(random), place(random)});
      points += fmt::format("{},{} ", line.back().x, 100 - line.back().y);
    }
    if (!closed) std::ranges::reverse_copy(Loop(line), std::back_inserter(line));
    const double width = 2 + trial % 30;
    const Page page =
        read_svg(drawing(fmt::format("<{} points='{}' fill='none' stroke='red' stroke-width='{}' "
                                     "stroke-linejoin='round' stroke-linecap='round'/>",
                                     closed ? "polygon" : "polyline", points, width)));
    for (int sample = 0; sample < 200; ++sample) {
      const Point at{2 * place(random) - 50, 2 * place(random) - 50};
      const double beyond = gap_to(line, at) - width / 2;
      if (std::abs(beyond) < 0.05) continue;
      ASSERT_EQ(covers(std::get<Figure>(page.shapes.parts.at(0).shape), at), beyond < 0) << trial;
    }
  }
}

TEST(Svg, WarnsOfAllThatIsDrawnOtherwiseThanItIsRead) {
  for (const auto& [content, words] : std::vector<std::pair<std::string, std::string>>{
           {"<text>A</text>", "Object to Path"},
           {"<image href='a.png'/>", "Trace Bitmap"},
           {"<use href='other.svg#a'/>", "clone"},
           {"<circle r='5' fill='white'/>", "Difference"},
           {"<circle r='5' clip-path='url(#c)'/>", "Intersection"},
           {"<circle r='5' style='filter:url(#f)'/>", "filter"},
           {"<circle r='5' fill='url(#p)'/>", "pattern"},
           {"<circle r='5' cx='-9'/>", "off the page"},
           {"<path d='M0 0H9' marker-end='url(#m)'/>", "markers"},
           {"<path d='M0 5H9' stroke='red' stroke-dasharray='1 1'/>", "dashed"},
           {"<path d='M0 5H9' stroke='red' vector-effect='non-scaling-stroke'/>", "hairline"},
           {"<style>g > rect {fill: none}</style>", "style rules"},
       }) {
    std::vector<std::string> warnings;
    read_svg(drawing(fmt::format("{}\n{}", square_of_10, content)), &warnings);
    EXPECT_THAT(warnings, ElementsAre(AllOf(StartsWith("line 3: "), HasSubstr(words))));
  }
}

TEST(Svg, NamesTheLineOfAFault) {
  EXPECT_THAT(refusal(""), at_line(1, "empty"));
  EXPECT_THAT(refusal("\n<html/>"), at_line(2, "<svg>"));
  EXPECT_THAT(refusal("<svg>\r\n<g>\r\n</svg>"), at_line(3, "XML"));
  EXPECT_THAT(refusal(drawing("")), at_line(1, "nothing"));
  EXPECT_THAT(refusal(drawing("<text>A</text>")), at_line(2, "Object to Path"));
  for (const auto& [content, words] : std::vector<std::pair<std::string, std::string>>{
           {"<path d='M0 0L5'/>", "number is missing"},
           {"<path d='L5 5'/>", "start with M"},
           {"<path d='M0 0H5V5z 1'/>", "command is missing"},
           {"<path d='M0 0A1 1 0 2 0 5 5'/>", "flag"},
           {"<polygon points='0 0 1 1 2'/>", "no y"},
           {"<circle r='-1'/>", "negative"},
           {"<circle r='1,5'/>", "not a length"},
           {"<g transform='turn(5)'/>", "not a transform"},
           {"<circle r='1e30' transform='scale(1e30)'/>", "too far"},
           {"<g id='a'><use href='#a'/></g>", "clone of itself"},
       }) {
    EXPECT_THAT(refusal(drawing(content)), at_line(2, words));
  }
}

TEST(Svg, StopsAtDeepGroupsAndAtClonesOfClones) {
  std::string opening;
  std::string closing;
  for (int depth = 0; depth < 100'000; ++depth) {
    opening += "<g>";
    closing += "</g>";
  }
  EXPECT_THAT(refusal(drawing(opening + square_of_10 + closing)), at_line(2, "nested"));
  std::string doubling = "<g id='g0'/>";
  for (int n = 1; n < 60; ++n) {
    doubling += fmt::format("<g id='g{0}'><use href='#g{1}'/><use href='#g{1}'/></g>", n, n - 1);
  }
  EXPECT_THAT(refusal(drawing(doubling)), at_line(1, "too many"));
  // What is only defined is not drawn.
  EXPECT_NO_THROW(read_svg(drawing("<defs>" + doubling + "</defs>" + square_of_10)));
}

}  // namespace
}  // namespace eddyline
