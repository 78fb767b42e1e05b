// One body gives one flow, whatever kind of file it comes from.

#include <numbers>

#include "output/readers.hpp"
#include "shapes/png_writer.hpp"
#include "support/trial.hpp"

namespace eddyline {
namespace {

/// Re 20, with 20 cells across a cylinder that is centred on no grid line.
constexpr const char* shape_channel = R"yaml(
domain: {x: [-2.02, 3.98], y: [-1.49, 1.51], cells: [120, 60]}
fluid: {viscosity: 0.05}
boundaries: {left: {type: inflow, u: 1}, right: outflow, bottom: slip, top: slip}
time: {end: 3}
bodies:
  - )yaml";

class ShapeFiles : public Physics {
 protected:
  [[nodiscard]] double drag_of(const std::string& body) const {
    write_text(folder / "scene.yaml", shape_channel + body);
    return run(load_scene(folder / "scene.yaml").setup).last().bodies.at(0).force.x;
  }

  ScratchFolder folder;
};

ON_EACH_BACKEND(ShapeFiles);

TEST_P(ShapeFiles, ACircleHasTheSameDragFromEachOfThem) {
  std::string points = "x,y\n";
  for (int n = 0; n < 200; ++n) {
    const double angle = 2 * std::numbers::pi * n / 200;
    points += fmt::format("{:.6f},{:.6f}\n", std::cos(angle) / 2, std::sin(angle) / 2);
  }
  write_text(folder / "circle.csv", points);
  write_text(
      folder / "circle.svg",
      "<svg width='40mm' height='40mm' viewBox='0 0 40 40'><circle cx='20' cy='20' r='20'/></svg>");
  const auto disc = [](Point at) { return length(at - Point{200, 200}) < 200; };
  write_text(folder / "smooth.png", png_of({400, 400}, disc, {.samples = 4}));
  write_text(folder / "hard.png", png_of({400, 400}, disc, {.bits = 1, .samples = 1}));

  const double exact = drag_of("circle: {center: [0, 0], radius: 0.5}");
  ASSERT_GT(exact, 1);  // it is 1 in open flow, and walls add to that
  for (const char* body :
       {"polygon: {file: circle.csv}", "svg: {file: circle.svg, x: [-0.5, 0.5], y: -0.5}",
        "image: {file: smooth.png, x: [-0.5, 0.5], y: -0.5}",
        "image: {file: hard.png, x: -0.5, y: [-0.5, 0.5]}", "implicit: x^2 + y^2 - 0.25"}) {
    // The drag goes about as the diameter, which all have right to a part in a thousand.
    EXPECT_NEAR(drag_of(body) / exact, 1, 0.001) << body;
  }
}

}  // namespace
}  // namespace eddyline
