// `heat`: the scalar `temperature`, given in watts and degrees.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "expression/arithmetic.hpp"
#include "scene/read/names.hpp"
#include "scene/read/physics/fluid.hpp"
#include "scene/read/physics/scalars.hpp"
#include "scene/read/sections.hpp"
#include "scene/read/varying.hpp"

namespace eddyline {
namespace {

constexpr double room_temperature = 20;
constexpr double absolute_zero = -273.15;

ThermalProperties thermal_properties(const Value& heat, const Fluid& fluid) {
  if (!fluid.conductivity || !fluid.heat_capacity) {
    heat.fail(
        "needs the fluid's conductivity and heat_capacity; give them under 'fluid', or name one, "
        "as in 'fluid: water'");
  }
  return {fluid.density, *fluid.conductivity, *fluid.heat_capacity};
}

ThermalProperties read_material(const Value& value) {
  if (!value.is(Node::Kind::map)) {
    value.reading().is_in_si = true;
    return solid_named(value);
  }
  const Section keys(value, {"conductivity", "density", "heat_capacity"});
  return {keys["density"].positive(), keys["conductivity"].positive(),
          keys["heat_capacity"].positive()};
}

Conductor read_solid(const Section& keys, const ThermalProperties& fluid) {
  for (const char* condition : {"flux", "transfer", "ambient"})
    keys.allow_one_of({"material", condition});
  const ThermalProperties solid = read_material(keys["material"]);
  const double capacity = fluid.density * fluid.heat_capacity;
  Conductor conductor{solid.conductivity / fluid.conductivity,
                      solid.density * solid.heat_capacity / capacity};
  if (const auto power = keys.find("power"))
    conductor.total_source = power->expression_of_time() / capacity;
  return conductor;
}

/// Bodies of a material conduct, and the others have conditions as any scalar's do.
void read_heated_bodies(const Value& value, const FlowSetup& flow, const ThermalProperties& fluid,
                        Scalar& scalar) {
  Node others = value.node();
  others.children.clear();
  for (const Value& entry : value.entries()) {
    const Node& node = entry.node();
    if (entry.is(Node::Kind::map)) {
      const Section keys(entry, {"flux", "transfer", "ambient", "material", "power"});
      if (keys.find("material")) {
        index_named(flow.bodies, "body named", node.key, node.key_location);
        scalar.conductors[node.key] = read_solid(keys, fluid);
        continue;
      }
      if (const auto power = keys.find("power"))
        power->fail("needs a 'material' in which it arises; or give the wall a 'flux'");
    }
    others.children.push_back(node);
  }
  read_walls({others, value.path(), value.reading()}, flow, scalar);
}

void check_temperature(const Value& heat, const std::string& place, double temperature,
                       const std::optional<NamedState>& named) {
  if (temperature < absolute_zero)
    heat.fail(fmt::format("at {} is {:g} °C, which is below absolute zero", place, temperature));
  if (const auto fault = named ? outside_range(named->fluid, temperature) : std::nullopt)
    heat.warn(fmt::format("at {} {}; nothing boils or freezes in the model", place, *fault));
}

void check_start(const Value& initial, double temperature, const NamedState& named) {
  if (const auto fault = outside_range(named.fluid, temperature)) initial.fail(*fault);
  constexpr double most_change = 0.1;
  const FluidProperties& taken = named.properties;
  const FluidProperties right = named.fluid.at(temperature);
  const double ratio =
      right.dynamic_viscosity / right.density * taken.density / taken.dynamic_viscosity;
  if (std::abs(ratio - 1) <= most_change) return;
  initial.warn(fmt::format(
      "is {:g} °C, but the fluid has its properties of {:g} °C; set fluid.temperature too",
      temperature, taken.temperature));
}

void warn_of_idle_properties(const Value& fluid) {
  for (const char* key : {"conductivity", "heat_capacity", "expansion"}) {
    if (const auto idle = fluid_keys(fluid).find(key)) idle->warn("has no effect without 'heat'");
  }
}

}  // namespace

void read_heat(const Value& value, Setup& setup) {
  SceneReading& reading = value.reading();
  const Value fluid_value = reading_section(value, "fluid");
  if (reading.root->entry("heat") == nullptr) {
    warn_of_idle_properties(fluid_value);
    return;
  }
  FlowSetup& flow = setup.flow;
  const Section keys(value, {"initial", "boundaries", "bodies"});
  const ThermalProperties fluid = thermal_properties(value, flow.fluid);
  const double capacity = fluid.density * fluid.heat_capacity;
  // All that follows holds the fluid's properties.
  reading.uses.in_structure.insert(reading.uses.in_scales.begin(), reading.uses.in_scales.end());

  const std::optional<NamedState> named = named_state(fluid_value);
  Scalar scalar{
      .name = "temperature", .diffusivity = fluid.conductivity / capacity, .is_heat = true};
  scalar.initial = named ? named->properties.temperature : room_temperature;
  const auto initial = keys.find("initial");
  if (initial) {
    scalar.initial = flow.bodies.empty()
                         ? read_varying(*initial, cell_centers(flow.grid), std::nullopt)
                         : initial->expression(false);
  }
  scalar.surroundings = scalar.initial;
  scalar.reference = median_of(scalar.initial, flow.grid);
  if (initial && named) check_start(*initial, scalar.reference, *named);
  check_temperature(value, "the start", scalar.reference, named);

  if (const auto boundaries = keys.find("boundaries")) read_sides(*boundaries, flow, scalar);
  if (const auto bodies = keys.find("bodies")) read_heated_bodies(*bodies, flow, fluid, scalar);
  for (auto* conditions : {&scalar.boundaries, &scalar.bodies}) {
    for (auto& [place, condition] : *conditions) {
      const auto given = condition.given.constant();
      if (given && condition.fixed)
        check_temperature(value, place, *given, condition.transfer == 0 ? named : std::nullopt);
      if (!condition.fixed) condition.given = condition.given / capacity;
      condition.transfer /= capacity;
    }
  }
  flow.scalars.push_back(std::move(scalar));
}

}  // namespace eddyline
