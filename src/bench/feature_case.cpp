// `eddyline bench features`: what each feature adds to a step.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <vector>

#include "bench/cases.hpp"
#include "run/text_table.hpp"
#include "run/units.hpp"

namespace eddyline {
namespace {

/// The cell Péclet number is 6 on any grid.
constexpr std::string_view stream = R"(parameters: {N: 1, nu: 8/N/6}
domain: {x: [-4, 12], y: [-4, 4], cells: [2*N, N]}
fluid: {viscosity: nu}
boundaries: {left: {type: inflow, u: 1}, right: outflow, bottom: slip, top: slip}
initial: {u: 1}
time: {end: 100}
)";

using Overrides = std::vector<std::string>;

struct Feature {
  std::string_view name;
  std::string_view plain;  ///< The name of what it is compared with, which comes before it.
  Overrides overrides;
  Precision precision = Precision::single_precision;
};

std::string ellipse(std::string_view more = {}) {
  return fmt::format(
      "bodies=[{{name: b, ellipse: {{center: [0, 0], radii: [0.8, 0.4]}}, angle: -20, {}}}]", more);
}

std::string foil(std::string_view more = {}) {
  return fmt::format("bodies=[{{name: b, airfoil: {{naca: 2415, chord: 2}}, {}}}]", more);
}

/// In staggered rows of five, and smaller if they are to be more.
std::string discs(int count, std::string_view more = {}) {
  const double scale = std::sqrt(30.0 / count);
  const auto rows = static_cast<int>(5 / scale);
  std::string list = "bodies=[";
  for (int n = 0; n < count; ++n) {
    const auto [column, row] = std::div(n, rows);
    list += fmt::format("{{name: b{}, circle: {{center: [{}, {}], radius: {}}}, {}}},", n,
                        -2.5 + 1.3 * scale * column, -2.9 + 1.3 * scale * (row + column % 2 * 0.5),
                        0.3 * scale, more);
  }
  return list + "]";
}

std::string free_discs(int count) {
  return discs(count, fmt::format("mount: {{mass: {}, inertia: {}, x: free, y: free, angle: free}}",
                                  30.0 / count, 40.0 / count / count));
}

std::string scalars(int count) {
  std::string map = "scalars={";
  for (int n = 0; n < count; ++n)
    map += fmt::format("c{}: {{diffusivity: nu, bodies: {{b: 1}}}},", n);
  return map + "}";
}

std::vector<Feature> features() {
  const std::string half_ellipse = "bodies=[{ellipse: {center: [0, 0], radii: [0.8, 0.6]}}]";
  return {
      {"An ellipse", "", {ellipse()}},
      {"Double precision", "An ellipse", {ellipse()}, Precision::double_precision},
      {"One scalar", "An ellipse", {ellipse(), scalars(1)}},
      {"Four scalars", "An ellipse", {ellipse(), scalars(4)}},
      {"A force of x, y and t",
       "An ellipse",
       {ellipse(), "forcing={x: 0.1*sin(y)*cos(x - t), y: 0.1*exp(-(x^2 + y^2))*sin(t)}"}},
      {"Implicit viscosity", "An ellipse", {ellipse(), "solver.viscosity=implicit"}},
      {"Shear thinning",
       "An ellipse",
       {ellipse(), "fluid.viscosity=nu*(1 + shear_rate^2)^(-0.25)"}},
      {"A porous zone",
       "An ellipse",
       {ellipse(), "zones=[{rectangle: {center: [4, 0], size: [1, 3]}, permeability: nu/10}]"}},
      {"Heaving", "An ellipse", {ellipse("motion: {y: 0.3*sin(t)}")}},
      {"On a spring", "An ellipse", {ellipse("mount: {mass: 3, y: {stiffness: 4}}")}},
      {"Conducting, over one scalar",
       "One scalar",
       {ellipse(),
        "scalars.c={diffusivity: nu, bodies: {b: {solid: {conductivity: 100, source: 1}}}}"}},
      {"Half an ellipse", "", {half_ellipse, "domain.y=[0, 8]"}},
      {"Axisymmetric",
       "Half an ellipse",
       {half_ellipse, "domain.y=[0, 8]", "domain.axisymmetric=true"}},
      {"A foil", "", {foil()}},
      {"Pitching", "A foil", {foil("motion: {angle: 12*sin(t)}")}},
      {"30 discs", "", {discs(30)}},
      {"Free", "30 discs", {free_discs(30)}},
  };
}

/// Of the steps after those in which the start dies away.
Timing time_steps(const Feature& feature, int rows, const Placement& placement) {
  constexpr int warm_up_steps = 60;
  const int steps = placement.backend == BackendKind::cuda ? 300 : 60;
  Overrides overrides = feature.overrides;
  overrides.push_back(fmt::format("N={}", rows));
  const Setup setup = benchmark_setup(stream, feature.precision, overrides);
  const auto simulation = start_benchmark(setup, placement);
  Timing warm_up;
  Timing timing{.cells = setup.flow.grid.extent()};
  for (int step = 0; step < warm_up_steps + steps; ++step)
    (step < warm_up_steps ? warm_up : timing).step(*simulation, setup.flow.time.end);
  return timing;
}

}  // namespace

BenchResult bench_features(const Bench& bench) {
  std::vector<int> sizes{173};
  if (bench.on_gpu()) sizes.push_back(1162);
  const std::vector<Feature> all = features();
  std::vector<TextRow> table{{"Feature"}};
  for (const Feature& feature : all)
    table.push_back({fmt::format("{}{}", feature.plain.empty() ? "" : "  ", feature.name)});
  auto figures = nlohmann::ordered_json::array();
  for (const int rows : sizes) {
    table[0].insert(table[0].end(), {format_count(2 * rows * rows) + " cells", "cycles", "ratio"});
    std::map<std::string_view, double> costs;
    for (std::size_t n = 1; const Feature& feature : all) {
      bench.progress(static_cast<double>(figures.size()) / (all.size() * sizes.size()));
      const Timing timing = time_steps(feature, rows, bench.placement);
      const double cost = costs[feature.name] = timing.seconds_per_step();
      const double ratio = feature.plain.empty() ? 1 : cost / costs.at(feature.plain);
      TextRow& row = table[n++];
      row.insert(row.end(),
                 {fmt::format("{:.1f} µs", cost * 1e6),
                  fmt::format("{:.2f}", timing.cycles_per_step()), fmt::format("{:.2f}", ratio)});
      figures.push_back(json_of(timing));
      figures.back().update({{"feature", feature.name}, {"ratio", ratio}});
    }
  }
  return {": a step's cost over that of the plain one\n" + format_table(table, 1), figures};
}

}  // namespace eddyline
