#include "geometry/solid/blunting.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

namespace eddyline {
namespace {

constexpr double fine_cell = 1.0 / 64;

std::vector<Tip> tips_of(const std::vector<Body>& bodies) {
  return BluntBodies(bodies, {{0, 1, 64}, {0, 1, 64}}).tips;
}

TEST(Tips, AreFoundOnEveryKindOfShapeAtAnyAngle) {
  const Point middle{0.5, 0.5};
  const Loop diamond{{0.2, 0.5}, {0.5, 0.47}, {0.8, 0.5}, {0.5, 0.53}};
  const std::vector<Shape> shapes{Rectangle{middle, {0.6, 0.4 * fine_cell}},
                                  Ellipse{middle, {0.3, 0.5 * fine_cell}}, Polygon{diamond},
                                  figure_of({diamond}), Group{{{Polygon{diamond}}}}};
  std::mt19937 random(3);
  for (const Shape& shape : shapes) {
    const double angle = std::uniform_real_distribution(0.0, 6.0)(random);
    const std::vector<Tip> tips = tips_of({{"", shape, angle, middle}});
    ASSERT_EQ(tips.size(), 2) << shape.index();
    for (const Tip& tip : tips) {
      EXPECT_NEAR(std::abs(dot(tip.direction, {std::cos(angle), std::sin(angle)})), 1, 1e-6);
      EXPECT_LT(length(tip.at - middle - tip.direction * 0.3), 1e-3 * fine_cell) << shape.index();
    }
  }
}

TEST(Tips, AreCutBackByAQuarterOfACell) {
  const Solids solids = solids_to_cut({{"", Rectangle{{0.5, 0.5}, {0.6, 1e-4}}}},
                                      {{0, 1, 64}, {0, 1, 64}}, WallMotion::at_rest);
  EXPECT_NEAR(solids.view().nearest({0.8, 0.5}, 1).distance, fine_cell / 4, 1e-9);
}

TEST(Tips, AreNoneWhereCuttingWouldOpenAGap) {
  const Body plate{"", Rectangle{{0.5, 0.25}, {1e-3, 0.5}}};
  EXPECT_EQ(tips_of({plate}).size(), 1);
  EXPECT_EQ(tips_of({plate, {"", Circle{{0.5, 0.6}, 0.1}}}).size(), 0);
}

TEST(Tips, AreNotWideCornersOrCracks) {
  EXPECT_TRUE(tips_of({{"", Rectangle{{0.5, 0.5}, {0.6, 3 * fine_cell}}}}).empty());
  const Polygon cracked{
      {{0.2, 0.2}, {0.8, 0.2}, {0.8, 0.49}, {0.4, 0.5}, {0.8, 0.51}, {0.8, 0.8}, {0.2, 0.8}}};
  EXPECT_TRUE(tips_of({{"", cracked}}).empty());
  // Inverted, the crack is a fin.
  EXPECT_EQ(tips_of({{"", cracked, 0, {}, true}}).size(), 1);
}

}  // namespace
}  // namespace eddyline
