#include "geometry/cut_cells.hpp"

#include <gtest/gtest.h>

#include <numbers>
#include <random>

#include "compute/cpu.hpp"

namespace eddyline {
namespace {

using std::numbers::pi;

struct Cut {
  Grid grid;
  Cpu backend{{.threads = 1}};
  CutCells<Cpu, double> cells;

  Cut(Grid on, const std::vector<Body>& bodies)
      : grid(std::move(on)), cells(backend, grid, Solids(bodies, grid)) {}

  [[nodiscard]] Regions regions() const { return {grid, cells.open_faces()}; }
};

Grid unit_square(int cells, bool periodic = false) {
  return {{0, 1, cells, periodic}, {0, 1, cells, periodic}};
}

TEST(CutCells, AFlatWallGivesTheExactApertureAndFriction) {
  constexpr double h = 1.0 / 16;
  for (const double wet : {0.1, 0.5, 0.9}) {
    const Cut cut(unit_square(16), {{"", Rectangle{{0.5, 0}, {4, 2 * (5 - wet) * h}}}});
    const AnyMesh<double> mesh = cut.cells.mesh();
    EXPECT_NEAR(mesh.aperture(Axis::x, {8, 4}), wet, 1e-12);
    EXPECT_EQ(mesh.aperture(Axis::y, {8, 4}), 0);
    // In plane shear, u is the height above the wall and has no Laplacian.
    const std::array u{0.0, wet / 2 * h, (wet + 0.5) * h, (wet + 1.5) * h};
    for (const int n : {1, 2}) {
      const double five_point = (u[n - 1] - 2 * u[n] + u[n + 1]) / square(h);
      EXPECT_NEAR(five_point - mesh.wall_rate(Axis::x, {8, 3 + n}) * u[n], 0, 1e-9);
    }
  }
}

TEST(CutCells, SolidFractionsAddUpToTheArea) {
  const Cut cut(unit_square(64), {{"", Ellipse{{0.43, 0.55}, {0.3, 0.15}}, 0.4, {0.43, 0.55}}});
  double area = 0;
  for (int j = 0; j < 64; ++j) {
    for (int i = 0; i < 64; ++i) area += cut.cells.mesh().solid({i, j}) / square(64);
  }
  EXPECT_NEAR(area, pi * 0.3 * 0.15, 1e-5);  // second order in the sub-cell, 1/512
}

TEST(CutCells, AThinWallAtAnyAngleSplitsTheFluid) {
  std::mt19937 random(3);
  std::uniform_real_distribution<double> uniform(0, 1);
  for (int trial = 0; trial < 200; ++trial) {
    const Point center{0.4 + 0.2 * uniform(random), 0.4 + 0.2 * uniform(random)};
    const double angle = trial < 8 ? trial * pi / 4 : pi * uniform(random);
    const double thickness = (trial % 2 == 0 ? 0.3 : 0.01) / 24;
    const Cut cut(unit_square(24), {{"", Rectangle{center, {4, thickness}}, angle, center}});
    const auto region_at = [&](double offset) {
      const Point at = center + Point{-std::sin(angle), std::cos(angle)} * offset;
      return cut.regions().at({cut.grid.x.cell_at(at.x), cut.grid.y.cell_at(at.y)});
    };
    EXPECT_EQ(cut.regions().count(), 2) << "trial " << trial;
    EXPECT_NE(region_at(0.2), region_at(-0.2)) << "trial " << trial;
  }
}

TEST(Regions, PeriodicSidesJoinWhatAWallParts) {
  const std::vector<Body> wall{{"", Rectangle{{0.5, 0.5}, {0.2, 3}}}};
  EXPECT_EQ(Cut(unit_square(20), wall).regions().count(), 2);
  const Cut periodic(unit_square(20, true), wall);
  const Regions regions = periodic.regions();
  ASSERT_EQ(regions.count(), 1);
  EXPECT_EQ(regions.at({10, 3}), -1);
  std::int64_t cells = 0;
  const auto boxes = regions.boxes();
  for (const Box box : boxes[0]) cells += box.extent().count();
  EXPECT_EQ(cells, 16 * 20);
}

}  // namespace
}  // namespace eddyline
