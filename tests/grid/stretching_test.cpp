#include "grid/stretching.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

namespace eddyline {
namespace {

TEST(StretchedAxis, HasEqualCellsOnTheStretchAndAGeometricSeriesBesideIt) {
  // 1.5 + 2.25 + 3.375 on the left, and 1.5 + 2.25 on the right.
  const GridAxis axis = stretched_axis(-7.125, 5.75, {0, 2, 1, 1.5});
  const std::vector<double> edges{-7.125, -3.75, -1.5, 0, 1, 2, 3.5, 5.75};
  ASSERT_EQ(axis.cells(), 7);
  for (int edge = 0; edge <= 7; ++edge) EXPECT_NEAR(axis.edge(edge), edges[edge], 1e-13);
}

TEST(StretchedAxis, IsUniformIfNoRoomIsLeftToGrowIn) {
  EXPECT_EQ(stretched_axis(0, 1, {0, 1, 0.1, 1.05}), GridAxis(0, 1, 10));
  EXPECT_EQ(stretched_axis(0, 1, {1e-12, 0.85, 0.1, 1.05}), GridAxis(0, 1, 10));
}

TEST(StretchedAxis, AnyStretchGivesSmoothCellsWithNoSliver) {
  std::mt19937 random(3);
  const auto between = [&](double low, double high) {
    return low * std::pow(high / low, std::generate_canonical<double, 53>(random));
  };
  for (int trial = 0; trial < 500; ++trial) {
    const Stretching fine{0, 1, between(0.01, 1), 1 + between(0.002, 0.5)};
    const double low = -between(1e-3, 100);
    const double high = 1 + between(1e-3, 100);
    const GridAxis axis = stretched_axis(low, high, fine);
    ASSERT_EQ(axis.edge(0), low);
    ASSERT_EQ(axis.edge(axis.cells()), high);
    const double h = axis.width(axis.cell_at(0.5));
    constexpr double rounding = 1 + 1e-8;
    ASSERT_LE(h, fine.cell_size * rounding);
    ASSERT_GE(axis.smallest_width() * rounding, h) << trial;
    for (int cell = 1; cell < axis.cells(); ++cell) {
      const double ratio = axis.width(cell) / axis.width(cell - 1);
      ASSERT_LE(std::max(ratio, 1 / ratio), fine.growth * rounding) << trial;
      if (axis.center(cell) > 0 && axis.center(cell) < 1) {
        ASSERT_NEAR(axis.width(cell), h, 1e-12);
      }
    }
  }
}

}  // namespace
}  // namespace eddyline
