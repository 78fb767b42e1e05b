// Bodies are drawn from their outlines, whatever the grid.
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <numeric>
#include <random>

#include "compute/cpu/cpu.hpp"
#include "render/color/palette.hpp"
#include "render/layers/coverage.hpp"
#include "render/made_flow.hpp"

namespace eddyline {
namespace {

using std::numbers::pi;
constexpr int side = 100;
/// Distance gives a pixel's share to within 0.04, and the outlines here are about 100 pixels long.
constexpr double area_tolerance = 3;

/// The covered share of each pixel of a picture whose pixels are unit squares.
std::vector<double> coverage_of(const std::vector<Body>& bodies, bool periodic = false) {
  const Grid grid{{0, side, 4, periodic}, {0, side, 4, periodic}};
  Cpu cpu({.threads = 1});
  Field<std::uint8_t, Cpu> coverage(cpu, box_of({side, side}));
  const Solids solids(bodies, grid);
  const Viewport viewport{grid.bounds(), {side, side}};
  Field<float, Cpu> tiles(cpu, box_of({side / MeasureTiles::side, side / MeasureTiles::side}));
  const CoverBodies cover{solids.view(), viewport, tiles.view(), coverage.view()};
  cpu.for_each(coverage.box(), cover);  // tiles at a distance of zero spare no pixel
  const std::vector<std::uint8_t> exact = coverage.to_host();
  cpu.for_each(tiles.box(), MeasureTiles{solids.view(), viewport, tiles.view()});
  cpu.for_each(coverage.box(), cover);
  EXPECT_EQ(coverage.to_host(), exact);

  std::vector<double> shares;
  for (const double level : coverage.to_host()) shares.push_back(level / full_coverage);
  return shares;
}

double area_of(const std::vector<Body>& bodies, bool periodic = false) {
  const std::vector<double> shares = coverage_of(bodies, periodic);
  return std::reduce(shares.begin(), shares.end());
}

TEST(Bodies, CoverTheirAreaAtAnyPlaceAndAngle) {
  std::mt19937 random(3);
  std::uniform_real_distribution<double> unit(0, 1);
  for (int trial = 0; trial < 10; ++trial) {
    const Point c{45 + 10 * unit(random), 45 + 10 * unit(random)};
    const double angle = 2 * pi * unit(random);
    const Polygon triangle{{c, c + Point{30, 0}, c + Point{0, 20}}};
    EXPECT_NEAR(area_of({{"", Circle{c, 20}, angle, c}}), pi * 400, area_tolerance);
    EXPECT_NEAR(area_of({{"", Ellipse{c, {30, 10}}, angle, c}}), pi * 300, area_tolerance);
    EXPECT_NEAR(area_of({{"", Rectangle{c, {40, 13}}, angle, c}}), 520, area_tolerance);
    EXPECT_NEAR(area_of({{"", triangle, angle, c}}), 300, area_tolerance);
  }
}

TEST(Bodies, ComeBackAcrossAPeriodicCorner) {
  EXPECT_NEAR(area_of({{"", Circle{{3, 98}, 20}}}, true), pi * 400, area_tolerance);
}

TEST(Bodies, ThinWallsAreUnbrokenLinesOnePixelThick) {
  for (const double thickness : {1e-3, 0.3, 0.9}) {
    for (const double angle : {0.0, 0.03, 0.4, pi / 4}) {
      for (const double y : {50.0, 50.25, 50.5}) {
        const Point c{50, y};
        const std::vector<double> shares =
            coverage_of({{"", Rectangle{c, {80, thickness}}, angle, c}});
        for (int i = 30; i < 70; ++i) {
          double across = 0;
          for (int j = 0; j < side; ++j) across += shares[j * side + i] * std::cos(angle);
          // A slanted line meets the pixels of a column unevenly.
          ASSERT_NEAR(across, 1, 0.25) << thickness << " thick at " << angle << " through " << y;
        }
      }
    }
  }
}

TEST(Bodies, ThatTouchShowNoSeam) {
  const std::vector<double> shares =
      coverage_of({{"", Rectangle{{40.4, 50}, {20, 20}}}, {"", Rectangle{{60.4, 50}, {20, 20}}}});
  for (int i = 35; i < 65; ++i) EXPECT_EQ(shares[50 * side + i], 1) << i;
}

TEST(Bodies, ThatOverlapOrAreInvertedCoverTheAreaOfTheirUnion) {
  const Group slabs{{{Rectangle{{35.2, 50}, {30, 40.6}}},
                     {Rectangle{{60.2, 50}, {20, 40.6}}},
                     {Rectangle{{70.2, 50}, {20, 40.6}}}}};
  for (const double angle : {0.0, 0.4}) {
    const Body whole{"", Rectangle{{50.2, 50}, {60, 40.6}}, angle, {50, 50}};
    const std::vector<double> expected = coverage_of({whole});
    const std::vector<double> solid = coverage_of({{"", slabs, angle, {50, 50}}});
    const std::vector<double> hollow = coverage_of({{"", slabs, angle, {50, 50}, true}});
    int unlike = 0;
    for (std::size_t n = 0; n < expected.size(); ++n) {
      ASSERT_NEAR(solid[n], expected[n], 0.02) << n;
      unlike += std::abs(hollow[n] + expected[n] - 1) > 0.02 ? 1 : 0;
    }
    EXPECT_LE(unlike, 12) << "only at its corners is the rectangle drawn as a thin thing";
  }
}

TEST(Bodies, AFigureShowsItsHoles) {
  const Figure frame = figure_of(
      {{{20, 20}, {80, 20}, {80, 80}, {20, 80}}, {{40.3, 40}, {60.3, 40}, {60.3, 60}, {40.3, 60}}});
  EXPECT_NEAR(area_of({{"", frame, 0.3, {50, 50}}}), 3600 - 400, area_tolerance);
}

TEST(Bodies, LeaveTheFluidBesideThemItsOwnColour) {
  const Circle circle{{0.3, 0.65}, 0.2};
  const Palette palette = palette_of(Colormap::ember, Quantity::u);
  const Image image = picture_of(setup_on({{0, 1, 20}, {0, 1, 20}}, {{"", circle}}),
                                 {Quantity::u, Colormap::ember, ValueRange{0, 2}, 200},
                                 [](Point) { return Variables<double>{.u = 1}; });
  int blended = 0;
  for (int j = 0; j < 200; ++j) {
    for (int i = 0; i < 200; ++i) {
      const Point at{(i + 0.5) / 200, 1 - (j + 0.5) / 200};
      const double pixels_outside = 200 * (length(at - circle.center) - circle.radius);
      const Rgba fluid = palette.shades[Palette::shade_count / 2];
      const Rgba color = image.at({i, j});
      if (std::abs(pixels_outside) > 0.5) {
        ASSERT_EQ(color, pixels_outside > 0 ? fluid : palette.body) << i << ", " << j;
      }
      blended += color != fluid && color != palette.body ? 1 : 0;
    }
  }
  EXPECT_NEAR(blended, 2 * pi * 40, 25) << "the rim is one pixel wide";
}

}  // namespace
}  // namespace eddyline
