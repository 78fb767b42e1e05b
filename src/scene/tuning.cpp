#include "scene/tuning.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <ranges>
#include <utility>

#include "expression/spelling.hpp"
#include "scene/overrides.hpp"
#include "scene/read/events.hpp"
#include "scene/read/sections.hpp"
#include "setup/controls.hpp"

namespace eddyline {
namespace {

/// Copies on several threads share the library of their scene's files.
std::mutex& library_mutex() {
  static std::mutex mutex;
  return mutex;
}

bool has_leaking_wall(const FlowSetup& flow) {
  return std::ranges::any_of(flow.boundaries, [](const Boundary& boundary) {
    return boundary.type == BoundaryType::wall &&
           boundary.velocity[normal_of(boundary.side)].constant() != 0.0;
  });
}

}  // namespace

Tuning::Tuning(SceneStage stage)
    : read_(std::make_shared<const SceneStage>(std::move(stage))),
      values_(read_->parameters),
      defaults_(read_->defaults),
      setup_(read_->setup) {}

void Tuning::check(const std::string& name, double value, const Parameters& known) {
  if (!known.contains(name)) {
    const auto keys = std::views::keys(known);
    const std::vector<std::string_view> names(keys.begin(), keys.end());
    std::string advice = suggestion(name, names);
    if (advice.empty() && !names.empty()) advice = "; use " + alternatives(names);
    throw InputError(fmt::format("the scene has no parameter {}{}", in_quotes(name), advice));
  }
  if (!std::isfinite(value))
    throw InputError(fmt::format("the parameter {} cannot be {}", in_quotes(name), value));
}

Tuning Tuning::with(const Parameters& given) const {
  Tuning next = *this;
  for (const auto& [name, value] : given) {
    check(name, value, values_);
    next.given_[name] = value;
  }
  if (next.rebind(given)) return next;
  next.setup_ = setup_;
  next.defaults_ = defaults_;
  SceneStage whole = next.stage();
  const std::scoped_lock lock(library_mutex());
  reread(whole);
  return Tuning(std::move(whole));
}

Tuning Tuning::after(const Node& item, Event& event) const {
  SceneStage whole = stage();
  const std::scoped_lock lock(library_mutex());
  event = fold_event(item, whole);
  return Tuning(std::move(whole));
}

SceneStage Tuning::stage() const {
  SceneStage whole = *read_;
  for (const auto& [name, value] : given_)
    assign(whole.document, name, number_node(name, value), {});
  whole.parameters = values_;
  whole.defaults = defaults_;
  whole.setup = setup_;
  return whole;
}

bool Tuning::rebind(const Parameters& given) {
  const ParameterUses& uses = read_->uses;
  Parameters changed;
  const auto take = [&](const std::string& name, double value) {
    if (std::exchange(values_[name], value) != value) changed.emplace(name, value);
  };
  const auto changes_any = [&](const auto& names) {
    return std::ranges::any_of(changed, [&](const auto& one) { return names.contains(one.first); });
  };
  try {
    for (const auto& [name, value] : given) take(name, value);
    for (const auto& [name, expression] : uses.derived) {
      if (!given_.contains(name))
        take(name, Expression::of(expression.formula(), values_)(0, 0, 0));
    }
    if (changed.empty()) return true;
    if (changes_any(uses.in_structure)) return false;
    const auto setup = std::make_shared<Setup>(*setup_);
    rebind_expressions(setup->flow, values_, changed);
    if (changes_any(uses.in_scales)) reread_scales(*setup);
    setup_ = setup;
    return !has_leaking_wall(setup->flow);
  } catch (const InputError&) {
    return false;
  }
}

void Tuning::reread_scales(Setup& setup) {
  const Node& root = read_->document;
  const Node absent = make_node(Node::Kind::null, "", "", root.location);
  const Node& reference = root.entry("reference") != nullptr ? *root.entry("reference") : absent;
  SceneReading reading{.parameters = values_,
                       .defaults = defaults_,
                       .earlier = setup_.get(),
                       .tables = read_->tables};
  // The default velocity is an integral over the inflows.
  const auto read = reference.entry("velocity") != nullptr ? read_reference_keys : read_reference;
  read({reference, "reference", reading}, setup);
  const Value fluid(*root.entry("fluid"), "fluid", reading);
  read_fluid(fluid, setup);
  read_viscosity(fluid, setup);
  defaults_ = reading.defaults;
}

}  // namespace eddyline
