// Pictures of known fields: where things land, and how cells become pixels.
#include "render/renderer.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <random>

#include "compute/cpu/cpu.hpp"
#include "render/color/palette.hpp"
#include "render/made_flow.hpp"
#include "render/viewport.hpp"

namespace eddyline {
namespace {

using std::numbers::pi;

PictureSetup gray_picture(int width, Quantity quantity = Quantity::u) {
  return {quantity, Colormap::gray, ValueRange{0, 1}, width};
}

/// The level of the gray that shows a value.
int gray_of(double value) {
  static const Palette palette = palette_of(Colormap::gray, Quantity::u);
  return palette.shades[std::lround(std::clamp(value, 0.0, 1.0) * (Palette::shade_count - 1))].g;
}

/// Compares u with the picture, `margin` away from the sides of the domain.
void expect_shows_u(const SceneSetup& setup, const PictureSetup& picture,
                    const FlowFormula& formula, Point margin, int levels) {
  const Image image = picture_of(setup, picture, formula);
  const Bounds domain = setup.flow.grid.bounds();
  const Bounds region = picture.region.value_or(domain);
  int compared = 0;
  for (int j = 0; j < image.size.ny; ++j) {
    for (int i = 0; i < image.size.nx; ++i) {
      const Point at{region.low.x + (i + 0.5) / image.size.nx * region.size().x,
                     region.high.y - (j + 0.5) / image.size.ny * region.size().y};
      const Point offset = at - domain.center();
      if (std::abs(offset.x) > domain.size().x / 2 - margin.x) continue;
      if (std::abs(offset.y) > domain.size().y / 2 - margin.y) continue;
      ASSERT_NEAR(image.at({i, j}).g, gray_of(formula(at).u), levels) << i << ", " << j;
      ++compared;
    }
  }
  EXPECT_GT(compared, 0);
}

TEST(Renderer, IsNeitherMirroredNorTransposed) {
  const Image image = picture_of(
      setup_on({{0, 4, 40}, {0, 2, 20}}), gray_picture(80),
      [](Point at) { return Variables<double>{.u = at.x < 1 && at.y > 1.5 ? 1.0 : 0.0}; });
  ASSERT_EQ(image.size, (Extent{80, 40}));
  ASSERT_EQ(image.pixels.size(), 80U * 40U);
  EXPECT_EQ(image.pixels[3 * 80 + 16].g, gray_of(1));
  for (const Index dark : {Index{63, 3}, Index{16, 36}, Index{63, 36}, Index{3, 16}}) {
    EXPECT_EQ(image.at(dark).g, gray_of(0));
  }
  for (const Rgba pixel : image.pixels) ASSERT_EQ(pixel.a, 255);
}

TEST(Renderer, ShowsEachQuantity) {
  const SceneSetup setup = setup_on({{0, 1, 4}, {0, 1, 4}});
  const FlowFormula formula = [](Point) { return Variables<double>{0.3, 0.4, 0.7, 0.9, 0}; };
  for (const auto& [quantity, value] :
       {std::pair{Quantity::u, 0.3}, std::pair{Quantity::v, 0.4}, std::pair{Quantity::speed, 0.5},
        std::pair{Quantity::pressure, 0.7}, std::pair{Quantity::vorticity, 0.9}}) {
    EXPECT_EQ(picture_of(setup, gray_picture(8, quantity), formula).at({3, 3}).g, gray_of(value));
  }
}

TEST(Renderer, ShowsALinearFieldExactlyOnAnyGridRegionAndWidth) {
  std::mt19937 random(7);
  const auto between = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(random);
  };
  for (int trial = 0; trial < 40; ++trial) {
    SCOPED_TRACE(trial);
    const auto cells = [&] { return static_cast<int>(between(30, 150)); };
    const SceneSetup setup =
        setup_on({trial % 2 == 0 ? GridAxis(-1, 2, cells()) : stretched_axis(-1, 2, cells(), 1.02),
                  trial % 3 == 0 ? GridAxis(5, 7, cells()) : stretched_axis(5, 7, cells(), 0.98)});
    PictureSetup picture = gray_picture(static_cast<int>(between(15, 200)));
    picture.region = {{between(-1.5, 0), between(4.5, 5.7)}, {between(1, 2.5), between(6.3, 7.5)}};
    const FlowFormula plane = [](Point at) {
      return Variables<double>{.u = 0.2 * (at.x + 1) + 0.2 * (at.y - 5)};
    };
    expect_shows_u(setup, picture, plane, {0.25, 0.25}, 1);  // one level of rounding
  }
}

TEST(Renderer, MagnifiesSmoothlyAndAcrossPeriodicSides) {
  // The spline damps a wave of 24 cells by 0.9% along each axis, which is two levels here.
  expect_shows_u(
      setup_on({{0, 1, 24, true}, {0, 1, 24, true}}), gray_picture(240),
      [](Point at) { return Variables<double>{.u = 0.5 + 0.4 * std::sin(2 * pi * (at.x + at.y))}; },
      {0, 0}, 3);
}

TEST(Renderer, DoesNotWrapAtOtherSides) {
  const Image image = picture_of(setup_on({{0, 1, 8}, {0, 1, 8}}), gray_picture(80), [](Point at) {
    return Variables<double>{.u = at.x + at.y > 1 ? 1.0 : 0.0};
  });
  EXPECT_EQ(image.at({0, 79}).g, gray_of(0));
  EXPECT_EQ(image.at({79, 0}).g, gray_of(1));
}

TEST(Renderer, AveragesWhatIsFinerThanAPixel) {
  const SceneSetup setup = setup_on({{0, 400, 400, true}, {0, 400, 400, true}});
  for (const Axis axis : {Axis::x, Axis::y}) {
    const Image image = picture_of(setup, gray_picture(46), [&](Point at) {
      return Variables<double>{.u = std::fmod(std::floor(at[axis]), 2)};
    });
    // At most a quarter of a stripe is left over among the 8.7 of a pixel.
    for (const Rgba pixel : image.pixels) ASSERT_NEAR(pixel.g, gray_of(0.5), 255 * 0.25 / 8.7);
  }
}

TEST(Renderer, ShowsBackgroundBeyondTheDomain) {
  const SceneSetup setup = setup_on({{0, 1, 8, true}, {0, 1, 8}});
  const Rgba background = palette_of(Colormap::gray, Quantity::u).background;
  const FlowFormula one = [](Point) { return Variables<double>{.u = 1}; };
  PictureSetup picture = gray_picture(30);
  picture.region = {{-1, -1}, {2, 2}};
  const Image image = picture_of(setup, picture, one);
  for (int j = 0; j < 30; ++j) {
    for (int i = 0; i < 30; ++i) {
      const bool inside = Box{{10, 10}, {20, 20}}.contains({i, j});
      ASSERT_EQ(image.at({i, j}).g, inside ? gray_of(1) : background.g);
    }
  }

  picture.region = {{5, 5}, {6, 6}};
  picture.range.reset();
  const Image elsewhere = picture_of(setup, picture, one);
  for (const Rgba pixel : elsewhere.pixels) ASSERT_EQ(pixel, background);
}

TEST(Renderer, GivesTheEndColoursToValuesBeyondTheRange) {
  const SceneSetup setup = setup_on({{0, 1, 4}, {0, 1, 4}});
  const auto shown = [&](double value) {
    return picture_of(setup, gray_picture(8), [&](Point) { return Variables<double>{.u = value}; })
        .at({4, 4})
        .g;
  };
  EXPECT_EQ(shown(7), gray_of(1));
  EXPECT_EQ(shown(-7), gray_of(0));
  EXPECT_EQ(shown(std::numeric_limits<double>::infinity()), gray_of(1));
  EXPECT_EQ(shown(std::numeric_limits<double>::quiet_NaN()), gray_of(0));
}

TEST(Renderer, KeepsDoublePrecisionUnderALargeOffset) {
  PictureSetup picture = gray_picture(8, Quantity::pressure);
  picture.range = {1e9, 1e9 + 1};
  const Image image = picture_of<Cpu, double>(setup_on({{0, 1, 4}, {0, 1, 4}}), picture, [](Point) {
    return Variables<double>{.pressure = 1e9 + 0.25};
  });
  EXPECT_EQ(image.at({4, 4}).g, gray_of(0.25));
}

TEST(Renderer, LeavesAnImageAloneWhileItIsHeld) {
  const SceneSetup setup = setup_on({{0, 1, 4}, {0, 1, 4}});
  MadeFlow flow(setup);
  Renderer renderer(setup, gray_picture(8));
  const Image first =
      renderer.render(flow.snapshot([](Point) { return Variables<double>{.u = 1}; }));
  const Image second = renderer.render(flow.snapshot([](Point) { return Variables<double>{}; }, 1));
  EXPECT_EQ(first.at({4, 4}).g, gray_of(1));
  EXPECT_EQ(second.at({4, 4}).g, gray_of(0));
}

Extent size_of(Point domain, std::optional<int> width = {}) {
  return viewport_of({.width = width}, {{0, domain.x, 4}, {0, domain.y, 4}}).size;
}

TEST(Viewport, HasEvenSidesThatFitAScreenByDefault) {
  EXPECT_EQ(size_of({2.2, 0.41}), (Extent{1600, 298}));
  EXPECT_EQ(size_of({1, 1}), (Extent{900, 900}));
  EXPECT_EQ(size_of({1, 3}), (Extent{300, 900}));
  EXPECT_EQ(size_of({1, 250}), (Extent{16, 4000}));
  EXPECT_EQ(size_of({1, 1e12}), (Extent{16, 16384}));
  EXPECT_EQ(size_of({1e12, 1}), (Extent{1600, 2}));
}

TEST(Viewport, TakesAGivenWidthAsItIs) {
  EXPECT_EQ(size_of({2, 1}, 301), (Extent{301, 150}));
}

TEST(Viewport, RefusesAHugePictureAndNamesAWidthThatFits) {
  EXPECT_EQ(size_of({1, 100}, 163), (Extent{163, 16300}));
  try {
    size_of({1, 100}, 1000);
    FAIL() << "it was accepted";
  } catch (const InputError& error) {
    EXPECT_TRUE(std::string_view(error.what()).ends_with("a width of at most 163")) << error.what();
  }
}

TEST(Renderer, ShowsBothHalvesOfAnAxisymmetricFlow) {
  const SceneSetup setup = setup_on({{0, 4, 32}, {0, 1, 16}, true}, {{"", Circle{{1, 0}, 0.4}}});
  const FlowFormula formula = [](Point at) { return Variables<double>{.u = at.y}; };
  PictureSetup picture = gray_picture(80);
  EXPECT_EQ(picture_of(setup, picture, formula).size, (Extent{80, 40}));

  picture.region = Bounds{{0, -0.5}, {4, 1}};
  const Image image = picture_of(setup, picture, formula);
  EXPECT_NEAR(image.at({70, 28}).g, gray_of(0.425), 2);
  for (int j = 0; j < 10; ++j) {
    for (int i = 0; i < 80; ++i)
      ASSERT_NEAR(image.at({i, 20 + j}).g, image.at({i, 19 - j}).g, 1) << i << ", " << j;
  }
}

}  // namespace
}  // namespace eddyline
