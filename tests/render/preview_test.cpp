// The preview shows everything where it is, and large enough to be seen.
#include "render/preview.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "render/preview_layout.hpp"
#include "support/trial.hpp"

namespace eddyline {
namespace {

constexpr const char* l_in_open_air = R"yaml(
domain: {x: [-60, 140], y: [-90, 110], cell_size: 0.02, refine: {x: [2, 14], y: [-4, 2]}}
fluid: {reynolds: 20}
boundaries:
  left: [{type: inflow, u: 1, from: 0, to: 110}]
  right: outflow
bodies: [{name: L, polygon: {points: [[3, -2], [5, -2], [5, -1.5], [3.5, -1.5], [3.5, 0.5], [3, 0.5]]}}]
time: {end: 1}
)yaml";

Index pixel_at(const PreviewPanel& panel, Point at) {
  const auto along = [&](Axis axis) {
    return static_cast<int>(std::round(panel.viewport.pixels_to(axis, at[axis])));
  };
  return panel.corner + Index{along(Axis::x), along(Axis::y)};
}

TEST(Preview, ShowsTheFineBoxTheBodyAndItsCells) {
  const eddyline::Setup setup = setup_of(l_in_open_air);
  const Image image = draw_preview(setup);
  const std::vector<PreviewPanel> panels = lay_out_preview(setup.flow).panels;
  ASSERT_GE(panels.size(), 3);
  const auto is_dark = [&](Point at) { return image.at(pixel_at(panels[1], at)).b < 80; };
  EXPECT_TRUE(is_dark({4.75, -1.75}));
  EXPECT_TRUE(is_dark({3.25, 0.25}));
  EXPECT_FALSE(is_dark({4.75, 0.25}));
  EXPECT_GT(12 / panels[1].viewport.pixel_size(), 400) << "pixels along the fine box";

  // Lines that lie on cell edges are darker than the cells' middles.
  const GridAxis& x = setup.flow.grid.x;
  const GridAxis& y = setup.flow.grid.y;
  const Index cell{x.cell_at(2.9), y.cell_at(panels.back().viewport.region.center().y)};
  EXPECT_EQ(image.at(pixel_at(panels.back(), {x.center(cell.i), y.center(cell.j)})).r, 255);
  EXPECT_LT(image.at(pixel_at(panels.back(), {x.edge(cell.i), y.center(cell.j)})).r, 215);
}

TEST(Preview, ColoursEachStretchOfASideByItsType) {
  const eddyline::Setup setup = setup_of(l_in_open_air);
  const Image image = draw_preview(setup);
  const PreviewPanel whole = lay_out_preview(setup.flow).panels.front();
  const Rgba inflow = image.at(pixel_at(whole, {-60, 50}) - Index{3, 0});
  const Rgba wall = image.at(pixel_at(whole, {-60, -50}) - Index{3, 0});
  const Rgba outflow = image.at(pixel_at(whole, {140, 0}) + Index{3, 0});
  EXPECT_GT(inflow.b, inflow.r + inflow.g);
  EXPECT_LT(wall.r + wall.g + wall.b, 60);
  EXPECT_GT(outflow.g, outflow.r + outflow.b);
}

TEST(Preview, PanelsStayInThePictureAndApartForAnyDomain) {
  std::mt19937 random(5);
  const auto power = [&](double from, double to) {
    return std::pow(10, std::uniform_real_distribution(from, to)(random));
  };
  for (int trial = 0; trial < 200; ++trial) {
    const Point size{power(-2, 2), power(-2, 2)};
    FlowSetup flow{.grid = {{0, size.x, static_cast<int>(power(0.7, 4))},
                            {0, size.y, static_cast<int>(power(0.7, 4))}}};
    if (trial % 4 > 0) flow.bodies.push_back({"rod", Circle{size * 0.3, size.y * power(-3, 0)}});
    const auto [picture, panels] = lay_out_preview(flow);
    std::vector<Box> taken;
    for (const auto& [viewport, corner] : panels) {
      const Box box{corner, corner + Index{viewport.size.nx, viewport.size.ny}};
      ASSERT_FALSE(box.empty());
      ASSERT_EQ(box.within(box_of(picture)), box) << trial;
      for (const Box& other : taken) ASSERT_TRUE(box.within(other).empty()) << trial;
      taken.push_back(box);
    }
  }
}

}  // namespace
}  // namespace eddyline
