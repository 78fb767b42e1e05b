#include "screen/pixel_budget.hpp"

#include <gtest/gtest.h>

#include <random>

namespace eddyline {
namespace {

constexpr Extent screen{3840, 2160};

/// Paints pictures whose times scatter by a fifth. Returns how often their size changed.
int paint(PixelBudget& budget, double seconds_for_screen, double steps_per_second = 200) {
  std::mt19937 random(1);
  std::uniform_real_distribution scatter(0.8, 1.2);
  int changes = 0;
  for (int n = 0; n < 500; ++n) {
    const Extent size = budget.afford(screen);
    const double share = static_cast<double>(size.count()) / screen.count();
    budget.painted(size, seconds_for_screen * share * scatter(random), steps_per_second);
    changes += budget.afford(screen) != size ? 1 : 0;
  }
  return changes;
}

TEST(PixelBudget, SettlesOnWhatItCanAffordAndRecovers) {
  PixelBudget budget;
  EXPECT_LE(paint(budget, 0.13), 2);
  EXPECT_EQ(paint(budget, 0.13), 0);
  const Extent size = budget.afford(screen);
  EXPECT_NEAR(static_cast<double>(size.count()) / screen.count(), 0.1, 0.03);
  EXPECT_NEAR(static_cast<double>(size.nx) / size.ny, 16.0 / 9, 0.01);
  EXPECT_EQ(budget.afford({800, 600}), (Extent{800, 600}));

  paint(budget, 0.005);
  EXPECT_EQ(budget.afford(screen), screen);
}

TEST(PixelBudget, KeepsAPictureFitToSee) {
  PixelBudget budget;
  paint(budget, 100);
  EXPECT_NEAR(budget.afford(screen).nx, 640, 1);
}

TEST(PixelBudget, SavesNothingWhereStepsAreRare) {
  PixelBudget budget;
  EXPECT_EQ(paint(budget, 0.13, 1), 0);
}

}  // namespace
}  // namespace eddyline
