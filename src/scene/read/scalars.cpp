// `scalars`: the quantities that the flow carries, such as heat.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "expression/spelling.hpp"
#include "expression/tokens.hpp"
#include "scene/read/names.hpp"
#include "scene/read/output/picture.hpp"
#include "scene/read/sections.hpp"
#include "scene/read/varying.hpp"
#include "setup/derived/boundary_pieces.hpp"
#include "setup/derived/sample_points.hpp"

namespace eddyline {
namespace {

/// The columns of tables and the arrays of fields that a scalar's stand beside. Pictures' `field`
/// has more.
constexpr auto taken_names = std::to_array<std::string_view>(
    {"t", "x", "y", "p", "probe", "solid", "uv", "velocity", "window", "x_edges", "y_edges",
     "dye_red", "dye_green", "dye_blue"});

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

Places centers_of(const Grid& grid) {
  return {faces_of(grid, Axis::y).x, faces_of(grid, Axis::x).y};
}

ScalarCondition read_condition(const Value& value, const Scalar& scalar, bool needs_diffusion) {
  const bool fixed = !value.is(Node::Kind::map);
  ScalarCondition condition{fixed,
                            (fixed ? value : Section(value, {"flux"})["flux"]).expression(true)};
  const bool is_idle = !fixed && condition.given.constant() == 0;
  if (scalar.diffusivity == 0 && needs_diffusion && !is_idle) {
    value.fail(fmt::format("can reach the fluid only by diffusion; give scalars.{}.diffusivity",
                           scalar.name));
  }
  return condition;
}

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
    scalar.bodies[node.key] = read_condition(entry, scalar, true);
  }
}

double median_of(const Expression& expression, const Grid& grid) {
  const std::vector<double> values = values_across(grid, expression);
  return values.empty() ? 0 : values[values.size() / 2];
}

Scalar read_scalar(const Value& value, const FlowSetup& flow) {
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
    return flow.bodies.empty() ? read_varying(field, centers_of(flow.grid), end_time)
                               : field.expression(end_time.has_value());
  };
  scalar.initial = initial ? read_field(*initial, std::nullopt) : scalar.reference;
  scalar.surroundings = reference ? scalar.reference : scalar.initial;
  if (!reference) scalar.reference = median_of(scalar.initial, flow.grid);
  if (const auto source = keys.find("source")) scalar.source = read_field(*source, flow.time.end);
  if (const auto buoyancy = keys.find("buoyancy")) scalar.buoyancy = buoyancy->point();
  if (const auto boundaries = keys.find("boundaries")) read_sides(*boundaries, flow, scalar);
  if (const auto bodies = keys.find("bodies")) read_walls(*bodies, flow, scalar);
  const bool is_idle =
      scalar.boundaries.empty() && scalar.bodies.empty() && scalar.source.constant() == 0;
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

}  // namespace

void read_scalars(const Value& value, Setup& setup) {
  const std::vector<Value> entries = value.entries();
  if (!entries.empty()) require_distinct_places(value, setup.flow);
  Names names("scalar", Names::Use::label);
  for (const Value& entry : entries) {
    check_scalar_name(entry.node());
    names.add_key_of(entry);
    setup.flow.scalars.push_back(read_scalar(entry, setup.flow));
  }
  const Setup* earlier = value.reading().earlier;
  if (earlier != nullptr && !std::ranges::equal(earlier->flow.scalars, setup.flow.scalars, {},
                                                &Scalar::name, &Scalar::name)) {
    value.fail("must keep their names and their order while the flow runs");
  }
  value.reading().scalars = setup.flow.scalars;
}

}  // namespace eddyline
