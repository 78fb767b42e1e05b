// The keys that go with a turbulence model, and what a scene with one may not have.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "scene/read/value.hpp"
#include "setup/derived/flow_regime.hpp"

namespace eddyline {

/// The key `roughness` of a wall or a body; 0 if it is absent.
double read_roughness(const Section& keys);

/// The key `turbulence` of the inflow with this number.
void read_turbulence_level(const Value& value, std::size_t boundary);

/// What the flow has that the model cannot go with, such as "swirl".
std::optional<std::string_view> obstacle_to_model(const FlowSetup& flow);

/// The sentence on what `auto` chooses for such a flow.
std::string choice_of_model(const Regime& regime);

/// Whether a roughness or an inflow's turbulence is given anywhere, even in an event.
bool has_keys_for_model(const Node& root);

/// The value of `turbulence` that holds what `auto` has chosen for this scene.
std::string_view word_for_choice(const Node& root, bool is_turbulent);

}  // namespace eddyline
