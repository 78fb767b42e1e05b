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

void check_call(const TableCall& call, const std::vector<FunctionTable>& tables,
                const SampleGrid& samples) {
  const std::optional<Overrun> overrun = find_overrun(call.expression, tables, samples);
  if (!overrun) return;
  const FunctionTable& table = *overrun->table;
  const bool is_late = overrun->argument > table.last();
  call.location.fail(fmt::format(
      "{} needs {}({:g}), but that table {} at {:g}; extend it, {}give it 'periodic: true', or "
      "hold its value with {}()",
      call.path, table.name, overrun->argument, is_late ? "ends" : "starts",
      is_late ? table.last() : table.first(),
      is_late && call.expression.depends_on(Variable::t) ? "end the run sooner with time.end, "
                                                         : "",
      is_late ? "min" : "max"));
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

void check_table_calls(const SceneReading& reading, const FlowSetup& flow) {
  const Places places = cell_centers(flow.grid);
  const std::vector<double> times = sample_times(flow.time.end);
  for (const TableCall& call : reading.table_calls) {
    const bool fills_domain = call.path.starts_with("fluid.") || call.path.ends_with(".initial") ||
                              call.path.ends_with(".source");
    check_call(call, *reading.tables, {places.x, places.y, times, fills_domain});
  }
}

Expression read_varying(const Value& value, const Places& places, std::optional<double> end_time) {
  Expression expression = value.expression(end_time.has_value());
  const auto needed = [&](const std::vector<double>& samples, Variable variable) {
    return std::span(samples).first(expression.depends_on(variable) ? samples.size() : 1);
  };
  const std::vector<double> times = sample_times(end_time.value_or(0));
  if (const SharedTables& tables = value.reading().tables; tables && !value.reading().is_trial) {
    check_call({expression, value.path(), value.node().location}, *tables,
               {places.x, places.y, times});
  }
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
