#include "geometry/solid/outlines.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "geometry/made_shapes.hpp"
#include "geometry/moving/placement.hpp"

namespace eddyline {
namespace {

using std::numbers::pi;
using Surface = std::vector<std::vector<SurfacePoint>>;

constexpr double outline_cell = 0.05;

Surface surface_of(const std::vector<Body>& bodies, int body = 0,
                   const Grid& grid = {{-4, 4, 160}, {-4, 4, 160}}) {
  return wetted_surface(bodies, body, grid, Solids(bodies, grid));
}

TEST(Shapes, AFiguresCentroidAndAreaFollowItsFillRule) {
  const Loop outer = loop_around({{0, 0}, {4, 2}});
  const Loop inner = loop_around({{2.5, 0.5}, {3.5, 1.5}});
  const Loop flush = loop_around({{3, 0}, {6, 2}});
  const Figure holed = figure_of({outer, inner});
  EXPECT_NEAR(area_of(holed), 7, 1e-12);
  EXPECT_NEAR(center_of(holed).x, (8 * 2 - 3) / 7.0, 1e-12);
  const Shape merged = shifted(figure_of({outer, inner, flush}, FillRule::nonzero), {1, 1});
  EXPECT_NEAR(area_of(merged), 12, 1e-12);
  EXPECT_LT(length(center_of(merged) - Point{4, 2}), 1e-12);
  EXPECT_NEAR(area_of(figure_of({outer, flush})), 10, 1e-12);
}

TEST(Shapes, AGroupIsMeasuredWithItsPartsTurned) {
  const Group group{{{Rectangle{{2, 0}, {2, 1}}, pi / 2, {0, 0}}, {Circle{{0, -2}, 0.5}}}};
  const Bounds bounds = bounds_of(Shape(group));
  EXPECT_LT(length(bounds.low - Point{-0.5, -2.5}) + length(bounds.high - Point{0.5, 3}), 1e-12);
  EXPECT_NEAR(center_of(group).y, (2 * 2 - 2 * pi / 4) / (2 + pi / 4), 1e-12);
  EXPECT_NEAR(reference_length(group), 5.5, 1e-12);
  const Body moved = moved_to({"", group}, {1, 2});
  EXPECT_LT(length(bounds_of(moved).high - Point{1.5, 5}), 1e-12);
}

TEST(Shapes, ARepeatSharesItsLoopsAndKeepsItsChord) {
  Figure blade = figure_of({Chance(1).star({}, 0.02, 100)});
  blade.length = 0.04;
  Group row;
  for (int n = 0; n < 50; ++n) row.parts.push_back({shifted(blade, {0.1 * n - 2.5, 0})});
  EXPECT_EQ(reference_length(row), 0.04);
  const Solids solids({{"", row}}, {{-4, 4, 160}, {-4, 4, 160}});
  EXPECT_EQ(solids.shapes.size(), 50);
  EXPECT_EQ(solids.edges.size(), 100);
}

TEST(Outlines, LoopsLieOnTheWallsWithNoLongEdge) {
  Chance chance(2);
  const Group group{{{Ellipse{{2, 0}, {1, 0.3}}, 0.4, {2, 1}},
                     {shifted(figure_of({chance.star({}, 1, 7)}), {-2, 0}), 1, {-2, 0.2}},
                     {Rectangle{{0, 2}, {1, 0.5}}}}};
  const Body body{"", group, 2, {0.1, 0.2}};
  const Solids solids({body}, {{-9, 9, 8}, {-9, 9, 8}});
  const std::vector<Loop> loops = loops_of(body, 0.02);
  ASSERT_EQ(loops.size(), 3);
  for (const Loop& loop : loops) {
    for (std::size_t n = 0; n < loop.size(); ++n) {
      ASSERT_NEAR(solids.view().nearest(loop[n], 1).distance, 0, 1e-8);
      ASSERT_LE(length(loop[n] - loop[(n + 1) % loop.size()]), 0.02 + 1e-12);
    }
  }
}

TEST(WettedSurface, IsWhatDistancesAreMeasuredToInAnyHeapOfShapesAtAnyScale) {
  Chance chance(3);
  for (int trial = 0; trial < 18; ++trial) {
    const double scale = std::pow(1000, trial % 3 - 1);
    Group heap;
    for (int n = 0; n < 6; ++n) {
      const Point at = chance.point(-0.4, 0.4) * scale;
      const std::vector<Shape> shapes{Ellipse{at, chance.point(0.05, 0.4) * scale},
                                      Rectangle{at, chance.point(0.002, 0.6) * scale},
                                      figure_of({chance.star(at, 0.3 * scale, 9)})};
      heap.parts.push_back({shapes[n % 3], chance(0, 7), at});
    }
    const std::vector<Body> bodies{{"", heap, 0, {}, trial % 2 == 1},
                                   {"", Circle{chance.point(-0.3, 0.3) * scale, 0.15 * scale}}};
    const Grid fine{{-scale, scale, 1000}, {-scale, scale, 1000}};
    std::vector<Point> walls;
    for (const int body : {0, 1}) {
      for (const auto& loop : surface_of(bodies, body, fine)) {
        for (const SurfacePoint& point : loop) walls.push_back(point.at);
      }
    }
    const Solids solids(bodies, {{-scale, scale, 64}, {-scale, scale, 64}});
    for (int n = 0; n < 50; ++n) {
      const Point at = chance.point(-0.9, 0.9) * scale;
      const auto distance_to = [&](Point wall) { return length(wall - at); };
      // The points are 0.002 apart.
      ASSERT_NEAR(std::abs(solids.view().nearest(at, 9 * scale).distance),
                  distance_to(std::ranges::min(walls, {}, distance_to)), 0.004 * scale)
          << trial;
    }
  }
}

TEST(WettedSurface, RunsCounterClockwiseFromTheRightOfATurnedCircle) {
  for (const bool inverted : {false, true}) {
    const Surface surface = surface_of({{"", Circle{{0, 0}, 2}, 0.7, {}, inverted}});
    ASSERT_EQ(surface.size(), 1);
    EXPECT_NEAR(surface[0].size(), 4 * pi / outline_cell, 1.5);
    EXPECT_EQ(surface[0][0].s, 0);
    for (const SurfacePoint& point : surface[0]) {
      const Point radial{std::cos(point.s / 2), std::sin(point.s / 2)};
      ASSERT_LT(length(point.at - radial * 2), 2e-3);  // s is summed over chords
      ASSERT_NEAR(cross(point.at, point.tangent), 2, 1e-9);
      ASSERT_NEAR(point.length * surface[0].size(), 4 * pi, 2e-3);
      ASSERT_LT(length(point.normal - point.at * (inverted ? -0.5 : 0.5)), 1e-9);
    }
  }
}

TEST(WettedSurface, FacesTheFluidInAHoleAndOnBothSidesOfAThinPlate) {
  const Loop hole = loop_around({{-1, -1}, {1, 1}});
  const Surface frame = surface_of({{"", figure_of({loop_around({{-2, -2}, {2, 2}}), hole}), 0.3}});
  ASSERT_EQ(frame.size(), 2);
  for (const SurfacePoint& point : frame[0]) ASSERT_NEAR(dot(point.normal, point.at), 2, 1e-9);
  for (const SurfacePoint& point : frame[1]) ASSERT_NEAR(dot(point.normal, point.at), -1, 1e-9);

  const Surface plate = surface_of({{"", figure_of({loop_around({{-1, -1e-6}, {1, 1e-6}})})}});
  ASSERT_EQ(plate.at(0).size(), 4 / outline_cell);
  for (const SurfacePoint& point : plate[0]) ASSERT_DOUBLE_EQ(point.normal.y, point.s < 2 ? 1 : -1);
}

TEST(WettedSurface, LeavesOutWhatIsHiddenOrOutside) {
  const std::vector<Body> bodies{{"", rectangle_over({{0, -1e6}, {1, -3}})},
                                 {"", rectangle_over({{1, -5}, {2, -3.5}})}};
  const Surface surface = surface_of(bodies);
  ASSERT_EQ(surface.size(), 1);
  EXPECT_NEAR(surface[0].size(), (0.5 + 1 + 1) / outline_cell, 2);
  for (const SurfacePoint& point : surface[0]) ASSERT_GT(point.at.y, point.at.x == 1 ? -3.5 : -4);
}

TEST(WettedSurface, FollowsTheCellsOfAStretchedGridAndWrapsAround) {
  std::vector<double> edges{0, 0.01};
  while (edges.back() < 10) edges.push_back(edges.back() + 1.1 * (edges.back() - edges.end()[-2]));
  const Grid grid{GridAxis(edges), {0, 1, 20, true}};
  const Surface surface = surface_of({{"", rectangle_over({{0.05, 0.8}, {8, 1.2}})}}, 0, grid);
  std::vector<int> in_cell(grid.x.cells());
  for (const SurfacePoint& point : surface.at(0)) {
    if (point.normal.y < 0.5) continue;
    EXPECT_NEAR(point.at.y, 0.2, 1e-12);
    ++in_cell[grid.x.cell_at(point.at.x)];
  }
  EXPECT_LE(std::ranges::max(in_cell), 2);
  EXPECT_NEAR(std::ranges::count(in_cell, 1), grid.x.cell_at(8) - grid.x.cell_at(0.05), 4);
}

}  // namespace
}  // namespace eddyline
