#include <gtest/gtest.h>

#include <numbers>
#include <random>

#include "geometry/solid/solids.hpp"

namespace eddyline {
namespace {

/// Two stars that cross, and a plate that is far thinner than a cell.
Figure tangle(std::mt19937& random, FillRule rule) {
  std::uniform_real_distribution<double> radius(0.3, 1);
  std::vector<Loop> loops{{{-1.5, 1.2}, {1.5, 1.3}, {1.5, 1.301}, {-1.5, 1.201}}};
  for (const double middle : {-0.4, 0.4}) {
    Loop& star = loops.emplace_back();
    for (int n = 0; n < 40; ++n) {
      const double angle = n * std::numbers::pi / 20;
      star.push_back(Point{middle, 0} + Point{std::cos(angle), std::sin(angle)} * radius(random));
    }
  }
  return figure_of(loops, rule);
}

TEST(EdgeBins, GiveTheDistancesOfTheTree) {
  const Grid grid{{-2, 2, 80}, {-2, 2, 80}};
  std::mt19937 random(5);
  std::uniform_real_distribution<double> place(-2, 2);
  for (const FillRule rule : {FillRule::even_odd, FillRule::nonzero}) {
    const Solids plain({{.shape = tangle(random, rule), .angle = 0.3}}, grid);
    Solids binned = plain;
    binned.bin_edges(0.05, 0.2);
    EXPECT_GT(std::ranges::count_if(binned.bins, [](EdgeBin bin) { return bin.count > 0; }), 2000);
    for (int n = 0; n < 50000; ++n) {
      const Point at{place(random), place(random)};
      ASSERT_DOUBLE_EQ(binned.view().within(at, 0.1).distance,
                       plain.view().within(at, 0.1).distance)
          << at.x << ' ' << at.y;
    }
  }
}

}  // namespace
}  // namespace eddyline
