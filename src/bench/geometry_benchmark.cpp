#include "bench/geometry_benchmark.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <numbers>
#include <utility>
#include <vector>

#include "bench/benchmarks.hpp"
#include "compute/stopwatch.hpp"
#include "render/renderer.hpp"
#include "run/check/memory_budget.hpp"
#include "simulation/simulation.hpp"

namespace eddyline {
namespace {

constexpr const char* square_tunnel = R"yaml(
domain: {x: [0, 1], y: [0, 1], cells: [4, 4]}
fluid: {viscosity: 1e-5}
boundaries: {left: {type: inflow, u: 1}, right: outflow, bottom: slip, top: slip}
time: {end: 1}
)yaml";

std::vector<Body> wavy_outline() {
  constexpr int points = 10'000;
  constexpr Point center{0.45, 0.5};
  Loop loop;
  for (int n = 0; n < points; ++n) {
    const double angle = 2 * std::numbers::pi * n / points;
    const double radius = 0.28 + 0.05 * std::sin(7 * angle) + 0.01 * std::sin(61 * angle);
    loop.push_back(center + Point{std::cos(angle), std::sin(angle)} * radius);
  }
  return {{"outline", figure_of({std::move(loop)}), 0, center}};
}

std::vector<Body> many_bodies() {
  constexpr int columns = 25;
  constexpr int rows = 40;
  constexpr double r = 0.008;  // a third of the rows' pitch, so that none touch
  std::vector<Body> bodies;
  for (int n = 0; n < columns * rows; ++n) {
    const int row = n / columns;
    const Point at{0.05 + 0.9 * (n % columns + 0.5 * (row % 2)) / columns, (row + 0.5) / rows};
    const std::array<Shape, 4> shapes{
        Circle{at, r}, Ellipse{at, {r, r / 2}}, Rectangle{at, {1.5 * r, r}},
        Polygon{{at + Point{r, 0}, at + Point{-r / 2, r * 0.8}, at + Point{-r / 2, -r * 0.8}}}};
    bodies.push_back({fmt::format("body{}", n + 1), shapes[n % shapes.size()], 1.0 * n, at});
  }
  return bodies;
}

}  // namespace

GeometryBenchmark run_geometry_benchmark(Intricacy intricacy, int side, const Placement& placement,
                                         Precision precision) {
  Setup setup =
      benchmark_setup(square_tunnel, precision, {fmt::format("domain.cells=[{0}, {0}]", side)});
  setup.flow.bodies = intricacy == Intricacy::outline ? wavy_outline() : many_bodies();
  require_memory(setup, placement);  // that makes the CUDA context, which is so not timed

  GeometryBenchmark result{.cells = setup.flow.grid.extent()};
  const Stopwatch since_start;
  const auto simulation = Simulation::create(setup, placement);
  result.setup_seconds = since_start.seconds();

  const Stopwatch since_setup;
  Renderer(setup, {.width = side}).render(simulation->snapshot());
  result.picture_seconds = since_setup.seconds();

  double area = 0;
  for (const Body& body : setup.flow.bodies) area += area_of(body.shape);
  result.area_error = (1 - simulation->areas().fluid) / area - 1;
  return result;
}

}  // namespace eddyline
