#include "scene/read/varying.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace eddyline {
namespace {

/// Powers of two, so that the ends, the middle and the quarters are among the samples.
constexpr int intervals_in_space = 64;
constexpr int intervals_in_time = 16;

std::vector<double> sample_times(double end) {
  std::vector<double> times;
  for (int n = 0; n <= intervals_in_time; ++n) times.push_back(end * n / intervals_in_time);
  return times;
}

}  // namespace

Places faces_of(const Grid& grid, Axis component) {
  Places places;
  for (const Axis axis : {Axis::x, Axis::y}) {
    const GridAxis& along = grid[axis];
    const int last = axis == component ? along.cells() : along.cells() - 1;
    const int intervals = std::min(last, intervals_in_space);
    for (int n = 0; n <= intervals; ++n) {
      const int index = last * n / intervals;
      places[axis].push_back(axis == component ? along.edge(index) : along.center(index));
    }
  }
  return places;
}

Places cell_centers(const Grid& grid) {
  return {faces_of(grid, Axis::y).x, faces_of(grid, Axis::x).y};
}

std::optional<Value> find_swirl(const Section& keys, const Grid& grid) {
  std::optional<Value> swirl = keys.find("w");
  if (swirl && !grid.axisymmetric)
    swirl->fail("is the swirl about an axis, so it needs 'axisymmetric: true' under domain");
  return swirl;
}

Expression read_varying(const Value& value, const Places& places, std::optional<double> end_time) {
  Expression expression = value.expression(end_time.has_value());
  const auto needed = [&](const std::vector<double>& samples, Variable variable) {
    return std::span(samples).first(expression.depends_on(variable) ? samples.size() : 1);
  };
  const std::vector<double> times = sample_times(end_time.value_or(0));
  const auto xs = needed(places.x, Variable::x);
  const auto ys = needed(places.y, Variable::y);
  for (const double t : needed(times, Variable::t)) {
    for (const double y : ys) {
      for (const double x : xs) {
        if (std::isfinite(expression(x, y, t))) continue;
        value.fail(fmt::format("is not finite at x = {:g}, y = {:g}, t = {:g}", x, y, t));
      }
    }
  }
  return expression;
}

}  // namespace eddyline
