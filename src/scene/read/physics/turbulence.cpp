// `turbulence`: the model, and what it adds to the scalars and the inflows. It is read after all
// that `auto` goes by.
#include "scene/read/physics/turbulence.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>

#include "expression/spelling.hpp"
#include "scene/read/sections.hpp"
#include "setup/derived/inlets.hpp"

namespace eddyline {
namespace {

constexpr std::string_view model_word = "spalart-allmaras";
constexpr std::string_view transitional_word = "transitional";
constexpr const char* eddy_viscosity_name = "eddy_viscosity";

/// The usual guesses for a duct: the mixing length of developed flow in a pipe is 0.07 diameters.
constexpr double inlet_intensity = 0.05;
constexpr double mixing_length_in_widths = 0.07;

void note_need_of_model(const Value& value) {
  std::optional<Warning>& first = value.reading().needs_model;
  if (first) return;
  first = {
      value.node().key_location,
      fmt::format("{} needs a turbulence model; add 'turbulence: {}' to the scene, or remove it",
                  value.path(), model_word)};
}

/// A run keeps the choice that it has started with.
TurbulenceModel choose_model(const Value& value, Setup& setup) {
  const SceneReading& reading = value.reading();
  if (reading.earlier != nullptr) return reading.earlier->flow.turbulence;
  if (!setup.reference.velocity) {
    value.fail(
        fmt::format("is auto, which goes by the Reynolds number, and no inflow or sliding wall "
                    "gives a constant "
                    "velocity for that; set reference.velocity, or choose none or {}",
                    model_word));
  }
  const FlowKind kind = reading.stream ? FlowKind::past_bodies : kind_of(setup.flow);
  const Regime regime = regime_of(setup, kind, *setup.reference.velocity);
  setup.choices.push_back(choice_of_model(regime));
  return regime.is_turbulent() ? TurbulenceModel::spalart_allmaras : TurbulenceModel::none;
}

TurbulenceModel wanted_model(const Value& value, Setup& setup) {
  const SceneReading& reading = value.reading();
  if (reading.root->entry("turbulence") != nullptr)
    value.require_one_of({"none", model_word, transitional_word, "auto"});
  if (value.is("auto")) return choose_model(value, setup);
  TurbulenceModel model = TurbulenceModel::none;
  if (value.is(model_word)) model = TurbulenceModel::spalart_allmaras;
  if (value.is(transitional_word)) model = TurbulenceModel::transitional;
  const bool is_wanted = model != TurbulenceModel::none;
  if (reading.earlier != nullptr && model != reading.earlier->flow.turbulence) {
    const char* if_wanted = reading.earlier->flow.is_turbulent() ? "over" : "on";
    value.fail(
        fmt::format("cannot be switched {} while the flow runs; start a new run, with initial.from "
                    "to keep the flow",
                    is_wanted ? if_wanted : "off"));
  }
  if (!is_wanted && reading.needs_model)
    reading.needs_model->location.fail(reading.needs_model->message);
  return model;
}

/// An open stream is as wide as the far field, which says nothing of its eddies.
void give_levels(const SceneReading& reading, Setup& setup) {
  FlowSetup& flow = setup.flow;
  for (std::size_t n = 0; n < flow.boundaries.size(); ++n) {
    Boundary& inflow = flow.boundaries[n];
    if (inflow.type != BoundaryType::inflow) continue;
    const bool is_open_stream =
        (reading.stream && is_whole_side(inflow, flow.grid)) || !is_inlet(inflow, flow);
    const auto given = std::ranges::find(reading.turbulence_levels, n, &GivenLevel::boundary);
    const GivenLevel level = given != reading.turbulence_levels.end()
                                 ? *given
                                 : GivenLevel{n, is_open_stream ? 0 : inlet_intensity};
    if (level.intensity == 0) continue;
    const double width =
        is_open_stream ? setup.reference.length : size_of_inlet(inflow, flow).width;
    inflow.turbulence = {level.intensity, level.length.value_or(mixing_length_in_widths * width)};
  }
}

bool holds_key_for_model(const Node& node) {
  // In an event's `set` a key is a dotted path.
  const std::string key = '.' + lower_case(node.key);
  return key.ends_with(".roughness") || key.ends_with(".turbulence") ||
         key.find(".turbulence.") != std::string::npos ||
         std::ranges::any_of(node.children, holds_key_for_model);
}

}  // namespace

double read_roughness(const Section& keys) {
  const auto roughness = keys.find("roughness");
  if (!roughness) return 0;
  note_need_of_model(*roughness);
  return roughness->non_negative();
}

void read_turbulence_level(const Value& value, std::size_t boundary) {
  note_need_of_model(value);
  const auto read_intensity = [](const Value& given) {
    const double intensity = given.non_negative();
    if (intensity >= 1)
      given.fail(fmt::format(
          "is a share of the speed, as 0.05 for 5%, and must be below 1, not {:g}", intensity));
    return intensity;
  };
  GivenLevel level{boundary, inlet_intensity};
  if (value.is(Node::Kind::map)) {
    const Section keys(value, {"intensity", "length"});
    if (const auto intensity = keys.find("intensity")) level.intensity = read_intensity(*intensity);
    if (const auto length = keys.find("length")) level.length = length->positive();
  } else {
    level.intensity = read_intensity(value);
  }
  value.reading().turbulence_levels.push_back(level);
}

std::optional<std::string_view> obstacle_to_model(const FlowSetup& flow) {
  const auto conducts = [](const Scalar& scalar) { return !scalar.conductors.empty(); };
  const auto has_its_name = [](const Scalar& scalar) {
    return lower_case(scalar.name) == eddy_viscosity_name;
  };
  if (std::ranges::any_of(flow.scalars, has_its_name))
    return "a scalar named 'eddy_viscosity', since it writes that itself";
  if (flow.fluid.rheology) return "a viscosity that varies";
  if (has_swirl(flow.scalars)) return "swirl";
  if (std::ranges::any_of(flow.scalars, conducts)) return "a body that conducts";
  if (flow.solver.viscosity == Stepping::implicit_term) return "'solver.viscosity: implicit'";
  return std::nullopt;
}

std::string choice_of_model(const Regime& regime) {
  return fmt::format("{}: {}.",
                     regime.is_turbulent() ? "The turbulence model is Spalart-Allmaras"
                                           : "The flow is taken as laminar",
                     regime.description());
}

bool has_keys_for_model(const Node& root) {
  return std::ranges::any_of(std::array{"boundaries", "bodies", "events"}, [&](const char* key) {
    return root.entry(key) != nullptr && holds_key_for_model(*root.entry(key));
  });
}

std::string_view word_for_choice(const Node& root, bool is_turbulent) {
  if (is_turbulent) return model_word;
  return has_keys_for_model(root) ? "auto" : "none";  // `none` would refuse those keys
}

void read_turbulence(const Value& value, Setup& setup) {
  const TurbulenceModel model = wanted_model(value, setup);
  if (model == TurbulenceModel::none) return;
  FlowSetup& flow = setup.flow;
  if (const auto obstacle = obstacle_to_model(flow)) {
    value.fail(fmt::format("{} cannot go with {}; change that, or set 'turbulence: none'",
                           value.is("auto") ? "is auto and this flow is turbulent, but the model"
                                            : fmt::format("is {}, which", value.text()),
                           *obstacle));
  }
  flow.turbulence = model;
  flow.scalars.push_back({.name = eddy_viscosity_name, .is_eddy_viscosity = true});
  value.reading().scalars = flow.scalars;
  spread_flow_rates(value, setup);  // anew, for the turbulent profile
  give_levels(value.reading(), setup);
}

}  // namespace eddyline
