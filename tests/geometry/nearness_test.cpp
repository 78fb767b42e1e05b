#include "geometry/moving/nearness.hpp"

#include <gtest/gtest.h>

#include <array>
#include <vector>

#include "compute/cpu/cpu.hpp"
#include "geometry/made_shapes.hpp"
#include "geometry/moving/recut.hpp"
#include "geometry/solid/blunting.hpp"

namespace eddyline {
namespace {

/// Bodies that move, on cells of 0.05.
struct Crowd {
  explicit Crowd(const std::vector<Shape>& shapes, const std::vector<Shape>& at_rest = {})
      : bodies(bodies_of(shapes, at_rest)),
        still(solids_to_cut(bodies, grid, WallMotion::sliding)),
        movers(bodies, grid, still) {
    for (int n = 0; n < movers.count(); ++n) motions.push_back(movers.motion(n, {}));
    nearness = survey_nearness(movers, motions);
  }

  static std::vector<Body> bodies_of(const std::vector<Shape>& shapes,
                                     const std::vector<Shape>& at_rest) {
    std::vector<Body> all;
    for (const Shape& shape : shapes)
      all.emplace_back(Body{.shape = shape, .pivot = center_of(shape)}).movement.paths[0] = 0.0;
    for (const Shape& shape : at_rest) all.push_back({.shape = shape});
    return all;
  }

  Grid grid{{-3, 3, 120}, {-3, 3, 120}};
  std::vector<Body> bodies;
  Solids still;
  Movers movers;
  std::vector<RigidMotion> motions;
  Nearness nearness;
};

Shape disc(double x, double y) {
  return Circle{{x, y}, 0.5};
}

/// It opens upwards, with a slit of that width.
Shape fork(double slit) {
  const double x = slit / 2;
  return Polygon{{{-1, -1}, {1, -1}, {1, 0}, {x, 0}, {x, -0.6}, {-x, -0.6}, {-x, 0}, {-1, 0}}};
}

TEST(Nearness, OnlyARingOfConvexBodiesAndSidesEnclosesFluid) {
  EXPECT_EQ(Crowd({disc(0, 0), disc(1.3, 0)}).nearness, Nearness::apart);
  EXPECT_EQ(Crowd({disc(-1, 0), disc(0, 0), disc(1, 0)}).nearness, Nearness::touching);
  EXPECT_EQ(Crowd({disc(0, 0), disc(1, 0), disc(0.5, 0.87)}).nearness, Nearness::enclosing);
  EXPECT_EQ(Crowd({disc(0, -2.5), disc(0, -1.5)}).nearness, Nearness::touching);
  EXPECT_EQ(Crowd({disc(0, -2.5), disc(1, -2.5)}).nearness, Nearness::enclosing);
  EXPECT_EQ(Crowd({disc(-2.5, -2.5)}).nearness, Nearness::enclosing);
}

TEST(Nearness, ABodyWithAHollowMayEncloseFluidWithOneOther) {
  EXPECT_EQ(Crowd({disc(0, 0.4), fork(0.6)}).nearness, Nearness::enclosing);
  EXPECT_EQ(Crowd({disc(0, 0.4)}, {fork(0.6)}).nearness, Nearness::enclosing);
}

TEST(Nearness, ABodyIsClearOnlyWithNoOtherWallAndNoSlitOfItsOwnNearby) {
  const Crowd crowd({disc(-2, 2), disc(0.9, 2), disc(2, 2), fork(0.05)});
  EXPECT_TRUE(crowd.motions[0].is_clear);
  for (const int mover : {1, 2, 3}) EXPECT_FALSE(crowd.motions[mover].is_clear) << mover;
}

/// The apertures and the friction of all faces.
std::vector<double> cut_of(const Crowd& crowd) {
  Cpu cpu;
  CutCells<Cpu, double> cells(cpu, crowd.grid, crowd.still, WallMotion::moving);
  Recut<Cpu, double> recut(cpu, crowd.movers, cells, WallMotion::moving);
  recut.write(crowd.motions, std::array{crowd.motions[0].felt});
  recut.post();
  recut.find_walls(0, false);
  recut.move_to(0, false);
  std::vector<double> values;
  for (Index at; at.j < crowd.grid.y.cells(); ++at.j) {
    for (at.i = 0; at.i < crowd.grid.x.cells(); ++at.i) {
      for (const Axis axis : {Axis::x, Axis::y})
        values.insert(values.end(),
                      {cells.mesh().aperture(axis, at), cells.mesh().wall_rate(axis, at)});
    }
  }
  return values;
}

TEST(Nearness, AClearBodyThatIsThinIsCutAsWithEverySearch) {
  Chance chance(7);
  for (const Shape& shape :
       std::vector<Shape>{Polygon{{{-1, -0.1}, {1, 0}, {-1, 0.1}}}, Rectangle{{}, {1.5, 0.01}},
                          Ellipse{{}, {1, 0.06}}}) {
    Crowd crowd({shape});
    for (int trial = 0; trial < 8; ++trial) {
      crowd.motions[0] = crowd.movers.motion(0, {{chance(-1, 1), chance(-1, 1), chance(0, 6)}});
      const std::vector<double> searched = cut_of(crowd);
      survey_nearness(crowd.movers, crowd.motions);
      ASSERT_TRUE(crowd.motions[0].is_clear);
      EXPECT_GT(std::ranges::max(searched), 1);
      EXPECT_TRUE(cut_of(crowd) == searched) << trial;
    }
  }
}

}  // namespace
}  // namespace eddyline
