// The crossing check and the thinning of outlines.
#include <numbers>
#include <random>

#include "measures.hpp"

namespace eddyline {
namespace {

using std::numbers::pi;

/// Exact for whole coordinates.
bool edges_meet(const Loop& loop, std::size_t first, std::size_t second) {
  const Point a = loop[first];
  const Point b = loop[(first + 1) % loop.size()];
  const Point c = loop[second];
  const Point d = loop[(second + 1) % loop.size()];
  const auto lies_on = [](Point at, Point from, Point to) {
    return cross(from - at, to - at) == 0 && dot(from - at, to - at) <= 0;
  };
  return lies_on(a, c, d) || lies_on(b, c, d) || lies_on(c, a, b) || lies_on(d, a, b) ||
         (cross(b - a, c - a) * cross(b - a, d - a) < 0 &&
          cross(d - c, a - c) * cross(d - c, b - c) < 0);
}

bool any_edges_meet(const Loop& loop) {
  for (std::size_t second = 2; second < loop.size(); ++second) {
    for (std::size_t first = second + 1 == loop.size() ? 1 : 0; first + 1 < second; ++first) {
      if (edges_meet(loop, first, second)) return true;
    }
  }
  return false;
}

// A small lattice is full of upright, collinear and touching edges. Each outline grows by a point
// whenever that leaves it sound, so most of those tried have one fault or none.
TEST(Crossing, AgreesWithATestOfEveryPairOfEdges) {
  std::mt19937 random(1);
  int sound = 0;
  for (int trial = 0; trial < 500; ++trial) {
    Loop loop{{2, 2}, {4, 2}, {3, 4}};
    for (int step = 0; step < 100; ++step) {
      Loop next = loop;
      const auto place = static_cast<std::ptrdiff_t>(random() % next.size());
      next.insert(next.begin() + place, {1.0 * (random() % 7), 1.0 * (random() % 7)});
      drop_repeated_points(next);
      const auto found = find_crossing(next);
      ASSERT_EQ(found.has_value(), any_edges_meet(next)) << trial << ' ' << step;
      if (found) {
        ASSERT_TRUE(edges_meet(next, found->first, found->second));
      } else {
        loop = next;
        ++sound;
      }
    }
  }
  EXPECT_GT(sound, 5000);
}

TEST(Crossing, FindsTheOneFaultAmongAHundredThousandLongSpikes) {
  constexpr int count = 100'000;
  Loop star;
  for (int n = 0; n < count; ++n) {
    const double angle = 2 * pi * n / count;
    star.push_back(Point{std::cos(angle), std::sin(angle)} * (n % 2 == 0 ? 1 : 0.05));
  }
  EXPECT_FALSE(find_crossing(star));
  std::swap(star[7000], star[7002]);
  const auto found = find_crossing(star);
  ASSERT_TRUE(found);
  EXPECT_GE(found->first, 6999);
  EXPECT_LE(found->second, 7002);
}

TEST(Thinning, StaysWithinItsToleranceAndKeepsTheBounds) {
  Loop wavy;
  for (int n = 0; n < 3000; ++n) {
    const double angle = 2 * pi * n / 3000;
    wavy.push_back(Point{std::cos(angle), std::sin(angle)} * (1 + 0.2 * std::sin(7 * angle)));
  }
  const Loop thin = thinned(wavy, 1e-3);
  EXPECT_LT(thin.size(), 300);
  EXPECT_LE(gap_between(thin, wavy), 1e-3);
  EXPECT_EQ(bounds_of_points(thin), bounds_of_points(wavy));
}

}  // namespace
}  // namespace eddyline
