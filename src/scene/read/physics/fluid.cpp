// `fluid`, `initial` and `forcing`: what flows, how it starts and what pushes it.
#include "scene/read/physics/fluid.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scene/read/bodies/shape_library.hpp"
#include "scene/read/flow_file.hpp"
#include "scene/read/sections.hpp"
#include "scene/read/varying.hpp"

namespace eddyline {
namespace {

Noise read_noise(const Value& value, const Grid& grid) {
  const Section keys(value, {"amplitude", "length", "seed"});
  Noise noise{keys["amplitude"].non_negative(), std::min(grid.x.span(), grid.y.span()) / 10};
  if (const auto length = keys.find("length")) {
    noise.length = length->positive();
    if (noise.length < 2 * grid.smallest_width()) {
      length->warn("is under two cells, so the grid cannot hold its eddies");
    }
  }
  constexpr std::int64_t largest_seed = 0xffff'ffff;
  if (const auto seed = keys.find("seed")) noise.seed = seed->long_integer(0, largest_seed);
  return noise;
}

const FlowFile& flow_file_of(const Value& from) {
  const std::string& name = from.text();
  try {
    return from.reading().library->read_flow(name);
  } catch (const InputError& error) {
    from.fail(fmt::format("cannot be used: {}", error.what()));
  }
}

SharedFlow read_saved_flow(const Value& from, const Grid& grid, bool has_filling) {
  if (from.reading().library == nullptr) return {};
  const FlowFile& file = flow_file_of(from);
  for (const std::string& warning : file.warnings) from.warn("has a fault: " + warning);

  const auto [low, high] = file.flow->grid.bounds();
  const std::string extent = fmt::format("holds a flow for x in [{:g}, {:g}] and y in [{:g}, {:g}]",
                                         low.x, high.x, low.y, high.y);
  bool covers_all = true;
  for (const Axis axis : {Axis::x, Axis::y}) {
    const Box covered = faces_covered(*file.flow, grid, axis);
    if (covered.empty()) from.fail(extent + ", which covers no cell of the domain");
    covers_all = covers_all && covered == Box{{}, grid.cells().end + unit(axis)};
  }
  if (!covers_all && !has_filling) {
    from.warn(extent + " only; the fluid elsewhere starts at rest, unless you give initial.u or v");
  }
  return {file.flow};
}

}  // namespace

Section fluid_keys(const Value& fluid) {
  static const Node no_keys;
  return {fluid.is(Node::Kind::scalar) ? Value(no_keys, fluid.path(), fluid.reading()) : fluid,
          {"name", "temperature", "viscosity", "dynamic_viscosity", "reynolds", "density",
           "conductivity", "heat_capacity", "expansion"}};
}

std::optional<std::string> outside_range(const NamedFluid& fluid, double temperature) {
  const auto [low, high] = fluid.range();
  if (temperature >= low && temperature <= high) return std::nullopt;
  return fmt::format("is {:g} °C, outside the range for {} of {:g} to {:g} °C", temperature,
                     fluid.name, low, high);
}

std::optional<NamedState> named_state(const Value& fluid) {
  const Section keys = fluid_keys(fluid);
  const auto name = fluid.is(Node::Kind::scalar) ? fluid : keys.find("name");
  const auto given = keys.find("temperature");
  if (!name) {
    if (given) given->fail("selects the properties of a named fluid, so it needs fluid.name");
    return std::nullopt;
  }
  const NamedFluid named = fluid_named(*name);
  const double temperature = given ? given->number() : named.usual_temperature;
  if (const auto fault = outside_range(named, temperature))
    given.value().fail(*fault + "; give its properties in place of its name");
  return NamedState{named, named.at(temperature)};
}

void read_fluid(const Value& value, Setup& setup) {
  const Section keys = fluid_keys(value);
  Fluid& fluid = setup.flow.fluid;
  if (const auto named = named_state(value)) {
    value.reading().is_in_si = true;
    fluid.density = named->properties.density;
    fluid.conductivity = named->properties.conductivity;
    fluid.heat_capacity = named->properties.heat_capacity;
    fluid.expansion = named->properties.expansion;
  }
  if (const auto density = keys.find("density")) fluid.density = density->positive();
  if (const auto given = keys.find("conductivity")) fluid.conductivity = given->positive();
  if (const auto given = keys.find("heat_capacity")) fluid.heat_capacity = given->positive();
  if (const auto given = keys.find("expansion")) fluid.expansion = given->number();
}

void read_initial(const Value& value, Setup& setup) {
  const Section keys(value, {"u", "v", "w", "noise", "from"});
  FlowSetup& flow = setup.flow;
  for (const Axis axis : {Axis::x, Axis::y}) {
    if (const auto component = keys.find(axis == Axis::x ? "u" : "v")) {
      flow.initial.velocity[axis] =
          read_varying(*component, faces_of(flow.grid, axis), std::nullopt);
    }
  }
  if (const auto swirl = find_swirl(keys, flow.grid))
    flow.initial.swirl = read_varying(*swirl, cell_centers(flow.grid), std::nullopt);
  if (const auto noise = keys.find("noise")) flow.initial.noise = read_noise(*noise, flow.grid);
  if (const auto from = keys.find("from")) {
    flow.initial.from = read_saved_flow(*from, flow.grid, keys.find("u") || keys.find("v"));
  }
}

void read_forcing(const Value& value, Setup& setup) {
  const Section keys(value, {"x", "y", "drag"});
  FlowSetup& flow = setup.flow;
  for (const Axis axis : {Axis::x, Axis::y}) {
    if (const auto component = keys.find(axis == Axis::x ? "x" : "y")) {
      flow.forcing.acceleration[axis] =
          read_varying(*component, faces_of(flow.grid, axis), flow.time.end);
    }
  }
  if (const auto drag = keys.find("drag")) flow.forcing.linear_damping = drag->non_negative();
}

}  // namespace eddyline
