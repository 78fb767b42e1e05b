// `scalars`: the quantities that the flow carries, such as heat.
#include "scene/read/physics/scalars.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <set>
#include <span>

#include "expression/spelling.hpp"
#include "expression/tokens.hpp"
#include "scene/read/names.hpp"
#include "scene/read/output/picture.hpp"
#include "scene/read/sections.hpp"
#include "scene/read/varying.hpp"
#include "setup/derived/boundary_pieces.hpp"
#include "setup/derived/carried_scalars.hpp"
#include "setup/derived/sample_points.hpp"

namespace eddyline {
namespace {

/// The columns of tables and the arrays of fields that a scalar's stand beside. Pictures' `field`
/// has more.
constexpr auto taken_names = std::to_array<std::string_view>(
    {"t", "x", "y", "p", "probe", "solid", "uv", "velocity", "window", "x_edges", "y_edges",
     "dye_red", "dye_green", "dye_blue"});

constexpr const char* swirl_name = "w";

void check_scalar_name(const Node& entry) {
  const auto refuse = [&](std::string_view reason) {
    entry.key_location.fail(
        fmt::format("a scalar may not be named {}: {}", in_quotes(entry.key), reason));
  };
  if (!is_name(entry.key)) refuse("use ASCII letters, digits and '_', and no digit first");
  const std::string word = lower_case(entry.key);
  // T is the usual name of a temperature, and no output is named so.
  const bool is_column =
      entry.key != "T" && std::ranges::find(taken_names, word) != taken_names.end();
  if (is_column || word == "timevalue" || word.ends_with("_rms") ||
      std::ranges::find(quantity_words, word, &Choice<Quantity>::word) != quantity_words.end()) {
    refuse("outputs use that name already");
  }
}

ScalarCondition read_flux_or_transfer(const Value& value) {
  const Section keys(value, {"flux", "transfer", "ambient"});
  if (keys.one_of({"flux", "transfer"}) == 1)
    return {true, keys["ambient"].expression(true), keys["transfer"].positive()};
  if (const auto ambient = keys.find("ambient"))
    ambient->fail("has a meaning only with 'transfer'");
  return {false, keys["flux"].expression(true)};
}

void require_diffusion(const Value& value, const Scalar& scalar) {
  if (scalar.diffusivity > 0) return;
  value.fail(fmt::format("can reach the fluid only by diffusion; give scalars.{}.diffusivity",
                         scalar.name));
}

ScalarCondition read_condition(const Value& value, const Scalar& scalar, bool needs_diffusion) {
  ScalarCondition condition = value.is(Node::Kind::map)
                                  ? read_flux_or_transfer(value)
                                  : ScalarCondition{true, value.expression(true)};
  const bool is_idle = !condition.fixed && condition.given.constant() == 0;
  if ((needs_diffusion && !is_idle) || condition.transfer > 0) require_diffusion(value, scalar);
  return condition;
}

Conductor read_conductor(const Value& value) {
  const Section keys(value, {"conductivity", "capacity", "source"});
  Conductor conductor;
  if (const auto conductivity = keys.find("conductivity"))
    conductor.conductivity = conductivity->positive();
  if (const auto capacity = keys.find("capacity")) conductor.capacity = capacity->positive();
  if (const auto source = keys.find("source")) conductor.source = source->expression(true);
  return conductor;
}

}  // namespace

void read_sides(const Value& value, const FlowSetup& flow, Scalar& scalar) {
  std::vector<std::string> names = scalar_places(flow);
  names.resize(names.size() - flow.bodies.size());
  for (const Value& entry : value.entries()) {
    const Node& node = entry.node();
    const auto* const side =
        std::ranges::find(all_sides, lower_case(node.key), [](Side one) { return name_of(one); });
    const std::string name = side != all_sides.end() ? std::string(name_of(*side)) : node.key;
    if (std::ranges::find(names, name) == names.end()) {
      refuse_name("side or boundary named", name, {names.begin(), names.end()}, node.key_location);
    }
    bool lets_in = false;
    for (const Boundary& boundary : flow.boundaries) {
      if (boundary.name != name && name_of(boundary.side) != name) continue;
      if (boundary.type == BoundaryType::periodic)
        entry.fail("is periodic, so nothing can be given there");
      if (flow.grid.reaches_axis() && boundary.side == Side::bottom)
        entry.fail("is the axis, so nothing can be given there");
      lets_in =
          lets_in || (boundary.type != BoundaryType::wall && boundary.type != BoundaryType::slip);
    }
    if (!scalar.boundaries.emplace(name, read_condition(entry, scalar, !lets_in)).second)
      entry.fail("is given twice");
  }
}

void read_walls(const Value& value, const FlowSetup& flow, Scalar& scalar) {
  for (const Value& entry : value.entries()) {
    const Node& node = entry.node();
    index_named(flow.bodies, "body named", node.key, node.key_location);
    if (entry.is(Node::Kind::map)) {
      const Section keys(entry, {"flux", "transfer", "ambient", "solid"});
      if (const auto solid = keys.find("solid")) {
        for (const char* condition : {"flux", "transfer", "ambient"})
          keys.allow_one_of({"solid", condition});
        require_diffusion(entry, scalar);
        scalar.conductors[node.key] = read_conductor(*solid);
        continue;
      }
    }
    scalar.bodies[node.key] = read_condition(entry, scalar, true);
  }
}

double median_of(const Expression& expression, const Grid& grid) {
  const std::vector<double> values = values_across(grid, expression);
  return values.empty() ? 0 : values[values.size() / 2];
}

namespace {

Scalar read_scalar(const Value& value, const FlowSetup& flow, std::span<const std::string> inputs) {
  const Section keys(
      value, {"diffusivity", "initial", "source", "buoyancy", "reference", "boundaries", "bodies"});
  Scalar scalar{.name = value.node().key};
  if (const auto diffusivity = keys.find("diffusivity"))
    scalar.diffusivity = diffusivity->non_negative();
  const auto reference = keys.find("reference");
  if (reference) scalar.reference = reference->number();
  const auto initial = keys.find("initial");
  // With bodies, a value need not be finite where they are, and only the grid can tell.
  const auto read_field = [&](const Value& field, std::optional<double> end_time) {
    return flow.bodies.empty() ? read_varying(field, cell_centers(flow.grid), end_time)
                               : field.expression(end_time.has_value());
  };
  scalar.initial = initial ? read_field(*initial, std::nullopt) : scalar.reference;
  scalar.surroundings = reference ? scalar.reference : scalar.initial;
  if (!reference) scalar.reference = median_of(scalar.initial, flow.grid);
  if (const auto source = keys.find("source")) {
    scalar.source = source->expression_of(inputs);
    if (!scalar.reacts()) scalar.source = read_field(*source, flow.time.end);
  }
  if (const auto buoyancy = keys.find("buoyancy")) scalar.buoyancy = buoyancy->point();
  if (const auto boundaries = keys.find("boundaries")) read_sides(*boundaries, flow, scalar);
  if (const auto bodies = keys.find("bodies")) read_walls(*bodies, flow, scalar);
  const bool is_idle = scalar.boundaries.empty() && scalar.bodies.empty() &&
                       scalar.conductors.empty() && scalar.source.constant() == 0;
  if (!reference && is_idle && scalar.initial.constant().value_or(0) != 0 && is_vented(flow)) {
    initial->warn(
        "is also what flows in, so the scalar will never change; to wash it out, give 'reference: "
        "0'");
  }
  return scalar;
}

/// A scalar's rates are reported by the names of sides and bodies together.
void require_distinct_places(const Value& value, const FlowSetup& flow) {
  std::set<std::string> seen;
  for (const std::string& name : scalar_places(flow)) {
    if (seen.insert(name).second) continue;
    value.fail(
        fmt::format("needs bodies and boundaries to have different names, but {} names one of each",
                    in_quotes(name)));
  }
}

/// A run that has had swirl keeps it, even when all walls have stopped.
bool swirls(const FlowSetup& flow, const Setup* earlier) {
  if (earlier != nullptr && has_swirl(earlier->flow.scalars)) return true;
  const auto turns = [](const auto& part) { return part.swirl.constant() != 0; };
  const SavedFlow* saved = flow.initial.from.flow.get();
  return turns(flow.initial) || std::ranges::any_of(flow.boundaries, turns) ||
         std::ranges::any_of(flow.bodies, turns) ||
         (flow.grid.axisymmetric && saved != nullptr && saved->scalars.contains(swirl_name));
}

/// Walls, inflows and bodies hold it. Other sides are free of stress, and let in fluid with none.
Scalar swirl_of(const FlowSetup& flow, const Initial& initial) {
  Scalar swirl{.name = swirl_name, .initial = initial.swirl, .is_swirl = true};
  for (const Side side : all_sides) swirl.boundaries[std::string(name_of(side))] = {.fixed = true};
  for (const Boundary& boundary : flow.boundaries) {
    const bool is_held =
        boundary.type == BoundaryType::wall || boundary.type == BoundaryType::inflow;
    swirl.boundaries[boundary.name] = {is_held, boundary.swirl};
  }
  if (flow.grid.reaches_axis()) swirl.boundaries[std::string(name_of(Side::bottom))] = {};
  for (const Body& body : flow.bodies) swirl.bodies[body.name] = {true, body.swirl};
  return swirl;
}

/// Whether its steady state owes nothing to what the conductors can store: it has a way out, and
/// nothing that drives it varies.
bool forgets_capacity(const Scalar& scalar, const FlowSetup& flow) {
  bool has_way_out = is_vented(flow);
  bool varies = scalar.source.depends_on(Variable::t);
  for (const auto* conditions : {&scalar.boundaries, &scalar.bodies}) {
    for (const ScalarCondition& condition : std::views::values(*conditions)) {
      has_way_out = has_way_out || condition.fixed;
      varies = varies || condition.given.depends_on(Variable::t);
    }
  }
  for (const Conductor& conductor : std::views::values(scalar.conductors)) {
    varies = varies || conductor.source.depends_on(Variable::t) ||
             conductor.total_source.depends_on(Variable::t);
  }
  return has_way_out && !varies;
}

void hasten_conductors(Setup& setup) {
  if (!setup.flow.time.steady_tolerance || !setup.accelerates) return;
  for (Scalar& scalar : setup.flow.scalars) {
    scalar.hastens_conductors = !scalar.conductors.empty() && forgets_capacity(scalar, setup.flow);
    if (!scalar.hastens_conductors) continue;
    setup.choices.push_back(fmt::format(
        "The solids take up {} faster than real ones, since only their final state is asked for; "
        "'time.accelerate: false' follows their true course.",
        scalar.name));
  }
}

}  // namespace

void read_scalars(const Value& value, Setup& setup) {
  const std::vector<Value> entries = value.entries();
  FlowSetup& flow = setup.flow;
  const Setup* earlier = value.reading().earlier;
  const bool is_swirling = swirls(flow, earlier);
  Names names("scalar", Names::Use::label);
  std::vector<std::string> inputs;
  for (const Scalar& scalar : flow.scalars)
    names.add(inputs.emplace_back(scalar.name), value.node().location);
  for (const Value& entry : entries) {
    check_scalar_name(entry.node());
    if (flow.grid.axisymmetric && lower_case(entry.node().key) == swirl_name)
      entry.node().key_location.fail("a scalar may not be named 'w' here: that is the swirl");
    names.add_key_of(entry);
    inputs.push_back(entry.node().key);
  }
  if (is_swirling) inputs.emplace_back(swirl_name);
  if (!inputs.empty()) require_distinct_places(value, flow);

  for (const Value& entry : entries) flow.scalars.push_back(read_scalar(entry, flow, inputs));
  if (is_swirling)
    flow.scalars.push_back(swirl_of(flow, (earlier != nullptr ? earlier->flow : flow).initial));
  if (const auto count = std::ssize(species_of(flow.scalars)); count > most_species)
    value.fail(
        fmt::format("has {} that take part in reactions, but at most {} may", count, most_species));
  hasten_conductors(setup);
  if (earlier != nullptr && is_swirling && !has_swirl(earlier->flow.scalars))
    value.fail(
        "cannot gain swirl while the flow runs; give 'w' from the start, as in 'if(t < 1, 0, y)'");
  if (earlier != nullptr && !std::ranges::equal(carried_scalars(earlier->flow), setup.flow.scalars,
                                                {}, &Scalar::name, &Scalar::name)) {
    value.fail("must keep their names and their order while the flow runs");
  }
  value.reading().scalars = setup.flow.scalars;
}

}  // namespace eddyline
