// Contours and grid lines lie where they should.
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "compute/cpu/cpu.hpp"
#include "render/made_flow.hpp"

namespace eddyline {
namespace {

/// Of a square of side 2 about the origin, at 200 pixels to the unit. Opacity is ink.
Image drawing(const Grid& grid, const Overlays& overlays, const FlowFormula& formula,
              int width = 400) {
  return picture_of(setup_on(grid),
                    {.quantity = Quantity::none,
                     .width = width,
                     .overlays = overlays,
                     .background = {.transparent = true}},
                    formula);
}

const Grid even_grid{{-1, 1, 50}, {-1, 1, 50}};
const Grid stretched_grid{stretched_axis(-1, 1, 60, 1.03), stretched_axis(-1, 1, 70, 0.98)};

FlowFormula vorticity(double (*value)(Point)) {
  return [=](Point at) { return Variables<double>{.vorticity = value(at)}; };
}

/// Where a line crosses a row or a column, in pixels from the picture's edge, and its ink.
struct Crossing {
  double place = 0;
  double ink = 0;
};

std::vector<Crossing> crossings(const Image& image, Axis along, int line) {
  std::vector<Crossing> found;
  bool within = false;
  for (int n = 0; n < image.size[along]; ++n) {
    const double ink = image.at(unit(along) * n + unit(other(along)) * line).a / 255.0;
    if (ink > 0 && !within) found.emplace_back();
    within = ink > 0;
    if (!within) continue;
    found.back().place += (n + 0.5) * ink;
    found.back().ink += ink;
  }
  for (Crossing& crossing : found) crossing.place /= crossing.ink;
  return found;
}

TEST(Contours, OfALinearFieldAreStraightAndEvenOnAnyGrid) {
  const std::vector<double> levels{-0.6, 0, 0.13, 0.5};
  for (const Grid& grid : {even_grid, stretched_grid}) {
    const Image image = drawing(grid, {.contours = ContourSetup{.levels = levels, .dashed = false}},
                                vorticity([](Point at) { return at.x + at.y / 4; }));
    for (int row = 20; row < 380; ++row) {
      const std::vector<Crossing> found = crossings(image, Axis::x, row);
      ASSERT_EQ(found.size(), levels.size());
      for (std::size_t n = 0; n < levels.size(); ++n) {
        const double y = 1 - (row + 0.5) / 200;
        // Pixels sample the profile of a line that is less than one of them wide.
        EXPECT_NEAR(found[n].place, 200 * (levels[n] - y / 4 + 1), 0.1);
        EXPECT_NEAR(found[n].ink, 0.7, 0.1);
      }
    }
  }
}

TEST(Contours, OfARadialFieldAreCirclesAboutItsCentre) {
  const Image image =
      drawing(stretched_grid, {.contours = ContourSetup{.count = 2, .range = ValueRange{0, 0.4}}},
              vorticity([](Point at) { return square(at.x - 0.2) + square(at.y + 0.3); }));
  double ink = 0;
  for (int j = 0; j < 400; ++j) {
    for (int i = 0; i < 400; ++i) {
      if (image.at({i, j}).a == 0) continue;
      ink += image.at({i, j}).a / 255.0;
      const double radius = std::hypot(i + 0.5 - 240, j + 0.5 - 260);
      // Half a line reaches 0.9 pixels, and the spline moves it by (Δx² + Δy²)/8r, or 0.38.
      ASSERT_LT(std::min(std::abs(radius - 200 * std::sqrt(0.1)),
                         std::abs(radius - 200 * std::sqrt(0.3))),
                0.9 + 0.38);
    }
  }
  EXPECT_NEAR(ink / (2 * std::numbers::pi * 200 * (std::sqrt(0.1) + std::sqrt(0.3))), 0.7, 0.05);
}

TEST(Contours, BelowZeroAreDashed) {
  const Image image = drawing(even_grid, {.contours = ContourSetup{.levels = {-0.5025, 0.5025}}},
                              vorticity([](Point at) { return at.y; }));
  EXPECT_EQ(crossings(image, Axis::x, 99).size(), 1U);
  EXPECT_GT(crossings(image, Axis::x, 300).size(), 40U);
}

TEST(Contours, DoNotDrawTheNoiseOfACalmField) {
  const Image image = drawing(even_grid, {.contours = ContourSetup{.levels = {0}}}, [](Point at) {
    return Variables<double>{.u = 1, .vorticity = 1e-7 * std::sin(40 * at.x) * std::sin(31 * at.y)};
  });
  EXPECT_TRUE(std::ranges::all_of(image.pixels, [](Rgba pixel) { return pixel.a == 0; }));
}

TEST(Contours, MayBeOfAnotherFieldAndWidenWithThePicture) {
  const auto line = [](int width) {
    const Overlays overlays{.contours = ContourSetup{Quantity::pressure, {0.5}}};
    const auto flow = [](Point at) {
      return Variables<double>{.pressure = at.x, .vorticity = at.y};
    };
    return crossings(drawing(even_grid, overlays, flow, width), Axis::x, width / 3).at(0);
  };
  const Crossing small = line(720);
  const Crossing large = line(1440);
  EXPECT_NEAR(small.place, 540, 0.1);
  EXPECT_NEAR(large.place, 1080, 0.1);
  EXPECT_NEAR(large.ink / small.ink, std::pow(2, 0.8), 0.05);
}

TEST(GridLines, LieOnTheEdgesOfTheCells) {
  const Grid grid{stretched_axis(-1, 1, 12, 1.2), stretched_axis(-1, 1, 9, 0.8)};
  const Image image = drawing(grid, {.grid = GridLines{}}, vorticity([](Point) { return 0.0; }));
  const std::vector<Crossing> columns = crossings(image, Axis::x, 5);
  const std::vector<Crossing> rows = crossings(image, Axis::y, 5);
  ASSERT_EQ(columns.size(), 13U);
  ASSERT_EQ(rows.size(), 10U);
  for (int n = 0; n <= 12; ++n) EXPECT_NEAR(columns[n].place, 200 * (grid.x.edge(n) + 1), 0.51);
  for (int n = 0; n <= 9; ++n) EXPECT_NEAR(rows[9 - n].place, 200 * (1 - grid.y.edge(n)), 0.51);
}

TEST(GridLines, AreThinnedWhereTheyWouldRunTogether) {
  const auto count = [](std::optional<int> every) {
    const Image image = drawing({{-1, 1, 320}, {-1, 1, 8}}, {.grid = GridLines{every}},
                                vorticity([](Point) { return 0.0; }));
    return crossings(image, Axis::x, 5).size();
  };
  EXPECT_EQ(count({}), 81U);
  EXPECT_EQ(count(10), 33U);
}

}  // namespace
}  // namespace eddyline
