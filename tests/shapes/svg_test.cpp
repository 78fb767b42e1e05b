// What is solid in an SVG drawing, and what the user is told of it.
#include <fmt/format.h>

#include <numbers>

#include "svg_drawings.hpp"

namespace eddyline {
namespace {

using std::numbers::pi;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

/// Of area 2500.
std::string block(const std::string& attributes = "") {
  return "<rect x='10' y='10' width='50' height='50' " + attributes + "/>";
}

/// Of area 100, within the block.
std::string inset(const std::string& attributes) {
  return "<rect class='inset' x='20' y='20' width='10' height='10' " + attributes + "/>";
}

/// Each drawing has exactly its area, and no warning.
void expect_areas(const std::vector<std::pair<std::string, double>>& cases) {
  for (const auto& [content, area] : cases) {
    EXPECT_NEAR(area_in(content), area, svg_rounding) << content;
  }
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
            svg_rounding);
}

TEST(Svg, ReadsTheEntitiesThatIllustratorSaves) {
  const std::string text =
      "<!DOCTYPE svg [<!ENTITY ns_svg 'http://www.w3.org/2000/svg'><!ENTITY st0 \"fill:#FFF;\">]>" +
      drawing("<title>R&amp;D</title><switch><foreignObject requiredExtensions='ai'/><g>" +
                  block() + inset("style='&st0;'") + "</g></switch>",
              "xmlns='&ns_svg;' x='5px' viewBox='0 0 100 100'");
  EXPECT_NEAR(net_area(outlines_in(text)), 2400, svg_rounding);
  EXPECT_NEAR(bounds_of_points(outlines_in(text).at(0)).low.x, 10, svg_rounding);
}

TEST(Svg, ReadsNamespacesThatAreMissingOrMisspelt) {
  const std::string page =
      "xmlns='https://www.w3.org/2000/svg' xmlns:old='DTD/s odipodi' old:version='1' "
      "inkscape:version='1' sodipodi:version='1' viewBox='0 0 100 100'";
  EXPECT_NEAR(net_area(outlines_in(drawing(block(), page))), 2500, svg_rounding);
}

TEST(Svg, ReadsACodePageAndUtf16) {
  const std::string text = drawing("<title>Fl\xFCgel</title>" + block());
  std::string wide = "\xFF\xFE";
  for (const char letter : text) wide += {letter, '\0'};
  for (const std::string& bytes : {text, wide}) {
    EXPECT_NEAR(net_area(outlines_in(bytes)), 2500, svg_rounding);
  }
}

TEST(Svg, ADiagramHasItsLabelsAndNeitherItsBackgroundNorItsApology) {
  const std::string features =
      "requiredFeatures='http://www.w3.org/TR/SVG11/feature#Extensibility'";
  const std::string label = "<text y='90' font-size='20'>I</text>";
  const std::string diagram =
      "<rect width='100%' height='100%' style='fill: light-dark(#fff, var(--dark, #121212))'/>" +
      block("style='fill: light-dark(rgb(218, 232, 252), #000)'") + "<switch><foreignObject " +
      features + "><div>I</div></foreignObject>" + label + "</switch><switch><g " + features +
      "/><text y='70'>Text is not SVG</text></switch>";
  EXPECT_NEAR(solid_in(diagram), 2500 + solid_in(label), 0.1);
  EXPECT_THAT(warnings_of(diagram), Contains(HasSubstr("HTML")));
}

TEST(Svg, TransformsApplyFromTheInsideOut) {
  const Loop loop = outline_in(
      drawing("<g transform='matrix(1,0,0,2,50,0)'><g transform='rotate(90,10,10) , skewX(45)'>" +
              square_of_10 + "</g></g>"));
  EXPECT_LT(gap_between(loop, {{70, 0}, {70, 20}, {60, 40}, {60, 20}}), svg_pixel);
}

TEST(Svg, TheViewBoxFitsThePageAsItsRuleSays) {
  const auto expect_bounds = [](const std::string& page, Bounds bounds) {
    const Bounds found = bounds_of_points(outline_in(drawing(square_of_10, page)));
    EXPECT_LT(length(found.low - bounds.low) + length(found.high - bounds.high), svg_rounding)
        << page;
  };
  const std::string page = "width='1in' height='48' viewBox='-2 0 12 12' ";
  expect_bounds(page, {{32, 0}, {72, 40}});
  expect_bounds(page + "preserveAspectRatio='none'", {{16, 0}, {96, 40}});
  expect_bounds(page + "preserveAspectRatio='xMinYMax slice'", {{16, -48}, {96, 32}});
  EXPECT_EQ(read_svg(drawing(square_of_10, "width='100%' viewBox='0 0 30 20'")).size,
            (Point{30, 20}));
  const Page pageless = read_svg(drawing("<rect x='-4' y='2' width='8' height='6'/>", ""));
  EXPECT_LT(length(pageless.size - Point{8, 6}), svg_rounding);
}

TEST(Svg, ClonesTakeTheirPlaceSizeAndStyleFromWhereTheyAreUsed) {
  const std::string originals =
      "<defs fill='none'><rect id='a' width='10' height='10'/>"
      "<symbol id='b' viewBox='0 0 10 10' width='20' height='20'><use href='#a'/></symbol>"
      "<symbol id='c' viewBox='0 0 5 5'><use href='#a'/></symbol>"
      "<svg id='d' viewBox='0 0 10 10' width='5' height='5'><use href='#a'/></svg></defs>";
  EXPECT_LT(gap_between(outline_in(drawing("<use xlink:href='#a' x='5' transform='scale(2)'/>" +
                                           originals)),
                        {{10, 0}, {30, 0}, {30, 20}, {10, 20}}),
            svg_rounding);
  expect_areas({
      {originals + "<use href='#b' width='30' height='30'/><use href='#a' x='50' fill='none'/>",
       900},
      {originals + "<use href='#b'/>", 400},
      {originals + "<use href='#c' width='30' height='30'/>", 900},
      {originals + "<use href='#d' width='30' height='30'/>", 900},
  });
}

TEST(Svg, TheFillRuleDecidesWhatIsAHole) {
  const std::string frame = "<path d='M0 0H90V90H0zM10 10H80V80H10z'/></g>";
  expect_areas({{"<g>" + frame, 8100}, {"<g style='fill-rule: evenodd'>" + frame, 3200}});
}

TEST(Svg, OverlappingShapesAreOneBody) {
  const Page page = read_svg(drawing(block() + block("transform='translate(25)' fill='red'")));
  EXPECT_NEAR(area_of(page.shapes), 3750, svg_rounding);
}

TEST(Svg, OnlyWhatShowsIsSolid) {
  const auto adds = [](const std::string& attributes) {
    return area_in("<style>/* a */ .off, #gone {fill: none} .on {fill: red}</style>" +
                   square_of_10 + "<rect x='50' width='1' height='1' " + attributes + "/>") > 100.5;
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

TEST(Svg, WhiteErasesWhatIsUnderIt) {
  const std::string white = inset("fill='white'");
  const std::string speck = "<rect x='22' y='22' width='1' height='1'/>";
  expect_areas({
      {block() + white, 2400},
      {white + block(), 2500},
      {block() + speck + white, 2400},
      {block() + white + speck, 2401},
      {block() + "<g fill-opacity='30%'>" + white + "</g>", 2500},
      {block() + "<g opacity='0.1'>" + white + "</g>", 2500},
      {block() + "<rect x='50' y='20' width='40' height='10' fill='#fff'/>", 2400},
      {block() + "<path d='M20 20h10v10H20zM40 20h10v10H40z' fill='#fff'/>", 2300},
      {block("stroke='white' stroke-width='10'"), 1600},
  });
}

TEST(Svg, WhiteIsWhiteHoweverItIsWritten) {
  for (const char* style :
       {"fill: hsl(0, 0%, 100%)", "fill: rgb(255 255 255 / 100%)", "FILL: WHITE", "fill: #f3f3f3",
        "fill: var(--paper)", "fill: var(--other, white)"}) {
    const std::string sheet =
        "<style>:root {--paper: #fff} @media (prefers-color-scheme: dark) {:root {--paper: #000}}"
        "</style>";
    expect_areas({{sheet + block() + inset(fmt::format("style='{}'", style)), 2400}});
  }
  expect_areas({{block() + inset("fill='#f2f2f2'"), 2500}});
}

TEST(Svg, StylesCascadeAsInABrowser) {
  const auto styled = [](const std::string& sheet) {
    return sheet + block() + "<g>" + inset("style='stroke: none'") + "</g>";
  };
  expect_areas({
      {styled("<style>g > rect {fill: white}</style>"), 2400},
      {styled("<style>:root > g .inset {fill: white}</style>"), 2400},
      {styled("<style>svg svg rect {fill: white}</style>"), 2500},
      {styled("<style media='print'>.inset {fill: white}</style>"), 2500},
      {"<style>.inset {fill: white !important}</style>" + block() + inset("style='fill: red'"),
       2400},
  });
}

TEST(Svg, AValueThatCannotBeReadIsIgnoredAsInABrowser) {
  EXPECT_NEAR(solid_in(block("style='fill: #231f20 icc-color(Press, 0, 0, 0, 1)'")), 2500,
              svg_rounding);
  EXPECT_NEAR(solid_in(block("stroke='null' stroke-width='10'")), 2500, svg_rounding);
  EXPECT_NEAR(solid_in(block("stroke='red' stroke-width='4 px'")), 51 * 51, svg_rounding);
  EXPECT_NEAR(solid_in("<polygon points='0 0 10 0 10 10 0 10 5'/>"), 100, svg_rounding);
  EXPECT_NEAR(solid_in("<path d='M0 0H10V10H0L5'/>"), 100, svg_rounding);
}

TEST(Svg, ClipsMasksAndNestedPagesCut) {
  const auto clipped = [](const std::string& clip) {
    return "<clipPath id='left'><rect width='30' height='100'/></clipPath><clipPath id='c' " +
           clip + "</clipPath>" + block("clip-path='url(#c)'");
  };
  expect_areas({
      {clipped("><rect width='30' height='100'/>"), 1000},
      {clipped("><path d='M0 0H20V50H100V100H0z'/>"), 900},
      {clipped("><path d='M0 0H40V40H0z'/><path d='M30 30V100H100V30z'/>"), 1700},
      {clipped("clip-path='url(#left)'><rect width='100' height='30'/>"), 400},
      {clipped("><rect width='100' height='30' clip-path='url(#left)' fill='none'/>"), 400},
      {"<style>.cut {clip-path: url(#left)}</style><defs><rect id='r' width='100' "
       "height='30'/></defs>" +
           clipped("class='cut'><use href='#r'/>"),
       400},
      {"<mask id='m'>" + block("fill='white'") + inset("") + "</mask>" + block("mask='url(#m)'"),
       2400},
      {"<svg x='20' y='20' width='30' height='30'><rect width='60' height='60'/></svg>", 900},
  });
}

TEST(Svg, PatternsAndGradientsAreSolidWhereTheyAreNotWhite) {
  // A pattern is a picture of a few thousand pixels across. Its outline here is 320 long.
  EXPECT_NEAR(area_in("<pattern id='p' width='25' height='25' patternUnits='userSpaceOnUse'>" +
                      square_of_10 + "</pattern><rect width='100' height='50' fill='url(#p)'/>"),
              800, 320 * 0.01);
  const std::string stops = "<stop offset='.3' stop-color='#fff'/><stop offset='.3'/>";
  EXPECT_NEAR(
      area_in("<linearGradient id='g'>" + stops + "</linearGradient>" + block("fill='url(#g)'")),
      0.7 * 2500, 50 * svg_pixel);
  // A gradient that is small beside its shape.
  EXPECT_NEAR(area_in("<radialGradient id='g' r='.01'>" + stops + "</radialGradient>" +
                      block("fill='url(#g)'")),
              2500 - pi * 0.15 * 0.15, svg_pixel);
}

TEST(Svg, StrokesHaveTheirWidthCapsJoinsDashesAndMarkers) {
  const auto stroked = [](const std::string& element) {
    return area_in("<marker id='m' markerWidth='2' markerHeight='2'>" + square_of_10 +
                   "</marker><g fill='none' stroke='black' stroke-width='4'><" + element +
                   "/></g>");
  };
  // Half a pixel along a slanting outline of 100.
  constexpr double slanting = 50 * svg_pixel;
  const std::string line = "line x1='10' y1='10' x2='40' y2='50' ";
  const std::string box = "rect x='10' y='10' width='30' height='20' ";
  EXPECT_NEAR(stroked(line), 200, slanting);
  EXPECT_NEAR(stroked(line + "transform='scale(2 1)'"), 400, slanting);
  EXPECT_NEAR(stroked(line + "stroke-linecap='square'"), 216, slanting);
  EXPECT_NEAR(stroked(line + "stroke-linecap='round'"), 200 + 4 * pi, slanting);
  EXPECT_NEAR(stroked(line + "stroke-dasharray='20 10'"), 160, slanting);
  EXPECT_NEAR(stroked("path d='M10 10H40' marker-end='url(#m)'"), 120 + 64, svg_rounding);
  EXPECT_NEAR(stroked(box), 400, svg_rounding);
  EXPECT_NEAR(stroked(box + "stroke-linejoin='bevel'"), 392, slanting);
  EXPECT_NEAR(stroked(box + "stroke-miterlimit='1.4'"), 392, slanting);
  EXPECT_NEAR(stroked(box + "stroke-linejoin='round'"), 384 + 4 * pi, slanting);
  EXPECT_NEAR(stroked("circle cx='50' cy='50' r='20'"), 160 * pi, slanting);
}

TEST(Svg, TextIsSetInTheBuiltInFontAtAnySize) {
  // The capital I of DejaVu Sans, whose em is 2048.
  const auto letter = [](double size) {
    const double unit = size / 2048;
    return Loop{{201 * unit, 50},
                {403 * unit, 50},
                {403 * unit, 50 - 1493 * unit},
                {201 * unit, 50 - 1493 * unit}};
  };
  for (const auto& [attributes, size, unit] : std::vector<std::tuple<std::string, double, double>>{
           {"y='50'", 16, 1},
           {"y='50' font-size='40' font-family='No Such Font'", 40, 1},
           {"y='5' font-size='4' transform='scale(10)'", 40, 10},
       }) {
    // librsvg keeps x and y to 1/256 of the text's own unit.
    EXPECT_LT(gap_between(outline_in(drawing("<text " + attributes + ">I</text>")), letter(size)),
              unit / 128 + svg_pixel)
        << attributes;
  }
  const double plain = solid_in("<text y='50'>I</text>");
  EXPECT_GT(solid_in("<text y='50' font-weight='bold'>I</text>"), 1.3 * plain);
  EXPECT_NEAR(solid_in("<clipPath id='c'><text y='50'>I I</text></clipPath>"
                       "<rect width='100' height='100' clip-path='url(#c)'/>"),
              2 * plain, 0.1);
}

TEST(Svg, WarnsOfWhatABrowserMayShowOtherwise) {
  const std::string triangle = "<path d='M50 0h9v9' ";
  for (const auto& [content, words] : std::vector<std::pair<std::string, std::string>>{
           {"<text y='50'>A</text>", "DejaVu Sans"},
           {"<text y='50' x='9 50'>AB</text>", "one by one"},
           {"<text><textPath href='#p'>A</textPath></text>", "on a path"},
           {"<foreignObject><p>A</p></foreignObject>", "HTML"},
           {"<image href='a.png'/>", "another file"},
           {"<use href='other.svg#a'/>", "another file"},
           {"<use href='#none'/>", "original is missing"},
           {"<style>@import 'a.css';</style>", "other files"},
           {"<style>@media screen {rect {fill: none}}</style>", "'@media screen' is ignored"},
           {"<style>g {--a: red} a {--a: blue} path {fill: var(--a)}</style>", "several values"},
           {"<set attributeName='fill' to='none'/>", "animations"},
           {"<g filter='url(#f)'/>", "shadow"},
           {"<polygon points='0 0 1 1 2'/>", "list of points"},
           {"<circle r='-1'/>", "'r: -1' is ignored"},
           {triangle + "style='fill: oklch(1 0 0)'/>", "'fill: oklch(1 0 0)' is ignored"},
           {triangle + "transform='scale(2)' transform-origin='center'/>", "transform-origin"},
           {triangle + "stroke='red' vector-effect='non-scaling-stroke'/>", "does not scale"},
           {triangle + "stroke='red' stroke-dasharray='1' pathLength='9'/>", "pathLength"},
       }) {
    EXPECT_THAT(warnings_of(fmt::format("{}\n{}", square_of_10, content)),
                Contains(AllOf(StartsWith("line 3: "), HasSubstr(words))));
  }
  for (const auto& [content, words] : std::vector<std::pair<std::string, std::string>>{
           {"<circle r='5' cx='-9'/>", "off the page"},
           {"<circle r='5' cx='-5' cy='50'/>", "off the page"},
           {"<path d='M0 0L5'/>", "a path is drawn only up to"},
           {"<path d='M20 20L90 70v.002L20 20.002z'/>", "thinner"},
           {"<rect y='90' width='1e6' height='9'/>", "pixels across"},
       }) {
    EXPECT_THAT(warnings_of(square_of_10 + content), ElementsAre(HasSubstr(words)));
  }
}

TEST(Svg, NamesTheLineOfAFault) {
  EXPECT_THAT(svg_refusal(""), at_line(1, "empty"));
  EXPECT_THAT(svg_refusal("\n<html/>"), at_line(2, "<svg>"));
  EXPECT_THAT(svg_refusal("<svg>\r\n<g>\r\n</svg>"), at_line(3, "XML"));
  EXPECT_THAT(svg_refusal(drawing(block("x='1'"))), HasSubstr("XML (Attribute x redefined)"));
  EXPECT_THAT(svg_refusal(drawing("")), at_line(1, "nothing"));
  EXPECT_THAT(svg_refusal(drawing("<image href='a.png'/>")), at_line(2, "another file"));
  EXPECT_THAT(svg_refusal(drawing("<circle r='1,5'/>")), at_line(2, "'r: 1,5'"));
  EXPECT_THAT(svg_refusal(drawing("<g id='a'><use href='#a'/></g>")),
              at_line(2, "clone of itself"));
  EXPECT_THAT(svg_refusal(drawing(square_of_10, "width='1,5'")), at_line(1, "not a length"));
  EXPECT_THAT(svg_refusal(drawing(square_of_10, "viewBox='0 0 9'")), at_line(1, "viewBox"));
}

TEST(Svg, ReadsGroupsThatAreNestedDeeperThanLibrsvgGoes) {
  std::string content = square_of_10;
  for (int depth = 0; depth < 160; ++depth) {
    content = fmt::format("<g id='g{}' style='fill: {}' transform='translate(.25)'>{}</g>", depth,
                          depth == 0 ? "red" : "none", content);
  }
  EXPECT_LT(gap_between(outline_in(drawing(content)), {{40, 0}, {50, 0}, {50, 10}, {40, 10}}),
            svg_rounding);
}

TEST(Svg, StopsAtEntitiesAndVariablesThatDouble) {
  EXPECT_THAT(
      svg_refusal("<!DOCTYPE svg [<!ENTITY a 'x'>\n<!ENTITY twice '&a;&a;'>]>" + drawing("")),
      at_line(2, "entity"));
  std::string sheet;
  for (int n = 1; n < 15; ++n) {
    sheet += fmt::format("--v{0}: var(--v{1}) var(--v{1}) var(--v{1}) var(--v{1});", n, n - 1);
  }
  EXPECT_THAT(svg_refusal(drawing("<style>svg {" + sheet + "}</style>")),
              at_line(2, "too much text"));
}

TEST(Svg, StopsAtDeepGroupsAndAtClonesOfClones) {
  std::string opening;
  std::string closing;
  for (int depth = 0; depth < 100'000; ++depth) {
    opening += "<g>";
    closing += "</g>";
  }
  EXPECT_THAT(svg_refusal(drawing(opening + square_of_10 + closing)), at_line(2, "nested"));
  std::string doubling = "<g id='g0'/>";
  for (int n = 1; n < 60; ++n) {
    doubling += fmt::format("<g id='g{0}'><use href='#g{1}'/><use href='#g{1}'/></g>", n, n - 1);
  }
  EXPECT_THAT(svg_refusal(drawing(doubling)), at_line(1, "too many"));
  std::string patterns;
  for (int n = 1; n < 60; ++n) {
    const std::string tile = block(fmt::format("fill='url(#p{})'", n - 1));
    patterns += fmt::format("<pattern id='p{0}' width='1' height='1'>{1}{1}</pattern>", n, tile);
  }
  EXPECT_THAT(svg_refusal(drawing(patterns + block("fill='url(#p59)'"))), at_line(1, "too many"));
  // What is only defined is not drawn.
  EXPECT_NO_THROW(read_svg(drawing("<defs>" + doubling + "</defs>" + square_of_10)));
}

}  // namespace
}  // namespace eddyline
