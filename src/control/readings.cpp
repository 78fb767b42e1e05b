#include "control/readings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <limits>
#include <variant>

#include "expression/spelling.hpp"
#include "output/coefficients.hpp"
#include "render/renderer.hpp"
#include "scene/read/sections.hpp"
#include "scene/yaml/yaml.hpp"

namespace eddyline {
namespace {

constexpr double no_number = std::numeric_limits<double>::quiet_NaN();

[[noreturn]] void refuse_name(std::string_view kind, std::string_view name,
                              const std::vector<std::string_view>& known) {
  constexpr std::size_t most_listed = 12;
  std::string advice = suggestion(name, known);
  if (advice.empty() && !known.empty() && known.size() <= most_listed)
    advice = "; use " + alternatives(known);
  throw InputError(fmt::format("the flow has no {} {}{}", kind, in_quotes(name), advice));
}

template <class Named>
std::size_t place_of(std::string_view kind, std::string_view name, const std::vector<Named>& all) {
  const auto found = std::ranges::find(all, name, &Named::name);
  if (found != all.end()) return found - all.begin();
  std::vector<std::string_view> names;
  names.reserve(all.size());
  for (const Named& one : all) names.emplace_back(one.name);
  refuse_name(kind, name, names);
}

constexpr std::size_t flow_columns = 4;

double at_probe(const SteeredFlow& flow, const StepReport& report, std::size_t probe,
                std::size_t column) {
  if (flow.fault()) return no_number;
  if (column >= flow_columns)
    return report.scalars_at_probes[probe * report.scalars.size() + column - flow_columns];
  const auto [u, v, pressure, vorticity] = report.probes[probe];
  return std::array{u, v, pressure, vorticity}.at(column);
}

FieldVariable variable_named(std::string_view name, const FlowSetup& flow) {
  std::vector<std::string> names;
  for (const FieldVariable variable : flow_variables(flow.scalars.size())) {
    if (names.emplace_back(name_of(variable, flow.scalars)) == name) return variable;
  }
  if (name == "pressure") return FieldVariable::pressure;
  refuse_name("field", name, {names.begin(), names.end()});
}

template <class Fields>
auto field_in(const Fields& snapshot, FieldVariable variable) {
  if (const auto scalar = scalar_of(variable)) return snapshot.scalars.at(*scalar);
  const auto& [u, v, pressure, vorticity, solid] = snapshot.fields;
  return std::array{u, v, pressure, vorticity, solid}.at(static_cast<std::size_t>(variable));
}

FieldStack stack_for(const Ensemble& flows, Extent extent, std::size_t value_bytes) {
  return {allocate_on(flows.gpu(), flows.size() * extent.count() * value_bytes), extent,
          value_bytes};
}

/// From a member's rows to its layer of a stack.
RowCopy copy_to(const FieldStack& stack, int member, const PitchedRows& rows, const Setup& setup) {
  if (rows.extent != stack.extent || value_bytes_of(setup) != stack.value_bytes)
    throw InputError(
        "its grid or precision is not the first member's, so their fields do not stack");
  const std::size_t row_bytes = stack.extent.nx * stack.value_bytes;
  const auto count = static_cast<std::size_t>(stack.extent.ny);
  return {static_cast<std::byte*>(stack.memory.get()) + member * count * row_bytes,
          row_bytes,
          rows.data,
          rows.pitch_bytes,
          row_bytes,
          count};
}

/// A value whose level is kept apart needs double precision, as in a field file.
FieldStack stack_with_levels(Ensemble& flows, FieldVariable variable, Extent extent) {
  const FieldStack stack = stack_for(flows, extent, sizeof(double));
  flows.for_each([&](SteeredFlow& flow, int member) {
    const HostSnapshot now = flow.simulation()->download({variable, FieldVariable::solid});
    std::vector<double> values;
    for (int j = 0; j < extent.ny; ++j) {
      for (int i = 0; i < extent.nx; ++i) {
        const bool is_wet = now.value(now.fields.solid, {i, j}) < 1;
        values.push_back(now.value(field_in(now, variable), {i, j}) +
                         (is_wet ? now.levels.of(variable) : 0));
      }
    }
    const std::size_t bytes = values.size() * sizeof(double);
    copy_rows_now(flows.gpu(), {static_cast<std::byte*>(stack.memory.get()) + member * bytes, bytes,
                                values.data(), bytes, bytes, 1});
  });
  return stack;
}

}  // namespace

void read_loads(const SteeredFlow& flow, std::string_view body, bool is_mean,
                std::span<double> row) {
  const Setup& setup = *flow.simulation()->setup();
  const std::size_t number = place_of("body", body, setup.flow.bodies);
  const std::vector<BodyLoad>& loads =
      is_mean ? flow.mean_loads() : flow.simulation()->report().bodies;
  std::ranges::fill(row, no_number);
  if (flow.fault() || number >= loads.size()) return;
  std::ranges::copy(load_values(loads[number], setup), row.begin());
}

void read_probe(const SteeredFlow& flow, std::string_view probe, std::span<double> row) {
  const std::size_t place = place_of("probe", probe, flow.simulation()->setup()->flow.probes);
  const StepReport& report = flow.simulation()->report();
  if (row.size() != flow_columns + report.scalars.size())
    throw InputError("the members have different scalars");
  for (std::size_t n = 0; n < row.size(); ++n) row[n] = at_probe(flow, report, place, n);
}

void read_all_probes(const SteeredFlow& flow, std::size_t column, std::span<double> row) {
  const StepReport& report = flow.simulation()->report();
  if (row.size() != report.probes.size() || column >= flow_columns + report.scalars.size())
    throw InputError("the members have different probes or scalars");
  for (std::size_t n = 0; n < row.size(); ++n) row[n] = at_probe(flow, report, n, column);
}

std::size_t value_bytes_of(const Setup& setup) {
  return setup.precision == Precision::single_precision ? sizeof(float) : sizeof(double);
}

FieldStack stack_field(Ensemble& flows, std::string_view name) {
  const Setup& first = *flows[0].simulation()->setup();
  const FieldVariable variable = variable_named(name, first.flow);
  FieldStack stack = stack_for(flows, first.flow.grid.extent(), value_bytes_of(first));
  std::atomic<bool> has_levels = false;
  flows.for_each([&](SteeredFlow& flow, int member) {
    Simulation& simulation = *flow.simulation();
    if (variable_named(name, simulation.setup()->flow) != variable)
      throw InputError("the members have different scalars");
    const Snapshot snapshot = simulation.snapshot();
    const PitchedRows rows = std::visit(
        [&](const auto& now) { return rows_of(field_in(now, variable), now.grid->extent()); },
        snapshot);
    if (levels_of(snapshot).of(variable) != 0) has_levels = true;
    simulation.copy_rows(copy_to(stack, member, rows, *simulation.setup()));
    simulation.synchronize();
  });
  return has_levels ? stack_with_levels(flows, variable, stack.extent) : stack;
}

FieldStack stack_state(Ensemble& flows, const StatePart& part) {
  Simulation& first = *flows[0].simulation();
  FieldStack stack =
      stack_for(flows, part(first.state_rows()).extent, value_bytes_of(*first.setup()));
  flows.for_each([&](SteeredFlow& flow, int member) {
    Simulation& simulation = *flow.simulation();
    simulation.copy_rows(
        copy_to(stack, member, part(simulation.state_rows()), *simulation.setup()));
    simulation.synchronize();
  });
  return stack;
}

void unstack_state(Ensemble& flows, const StatePart& part, const FieldStack& stack) {
  wait_for_all_streams(flows.gpu());
  flows.for_each([&](SteeredFlow& flow, int member) {
    Simulation& simulation = *flow.simulation();
    const PitchedRows rows = part(simulation.state_rows());
    const RowCopy out = copy_to(stack, member, rows, *simulation.setup());
    simulation.copy_rows(
        {rows.data, out.from_pitch, out.to, out.to_pitch, out.row_bytes, out.rows});
    simulation.synchronize();
  });
}

Image draw_picture(const SteeredFlow& flow, std::string_view keys) {
  Simulation& simulation = *flow.simulation();
  Setup setup = *simulation.setup();
  Node frames = read_yaml(keys, {std::make_shared<const std::string>("picture")});
  for (const char* key : {"every", "from", "name", "mean"}) {
    if (frames.entry(key) != nullptr)
      throw InputError(fmt::format("a picture of one moment takes no '{}'", key));
  }
  frames.key = "frames";
  const Node output = map_node("output", {std::move(frames)});
  SceneReading reading{.parameters = flow.parameters(), .scalars = setup.flow.scalars};
  setup.frames.clear();
  try {
    read_output({output, "output", reading}, setup);
  } catch (const LocatedError& error) {
    throw InputError(error.message());
  }
  return Renderer(setup, setup.frames.at(0).picture).render(simulation.snapshot());
}

}  // namespace eddyline
