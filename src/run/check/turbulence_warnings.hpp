// Whether a flow and its grid lie in the range in which the turbulence model has been validated.
#pragma once

#include <optional>
#include <string>

#include "output/summary.hpp"

namespace eddyline {

// Each is for a flow with the model and of this `speed`. Those that take what a run has `found`
// go by the friction on its bodies, and otherwise by that of a flat plate or a smooth duct.

/// If a real flow would be laminar.
std::optional<std::string> laminar_flow_warning(const Setup& setup, double speed);

/// If a slender body's drag depends on where its boundary layer turns turbulent.
std::optional<std::string> transition_warning(const Setup& setup, double speed);

/// If the transition model has too few cells in the laminar layer of a body.
std::optional<std::string> laminar_layer_warning(const Setup& setup, double speed);

/// If the wall law takes the velocity too far from a wall,
std::optional<std::string> high_y_plus_warning(const Setup& setup, double speed,
                                               const Findings* found);
/// or too near.
std::optional<std::string> low_y_plus_warning(const Setup& setup, double speed,
                                              const Findings* found);

/// If the boundary layer at the end of a slender body has too few cells.
std::optional<std::string> turbulent_layer_warning(const Setup& setup, double speed,
                                                   const Findings* found);

/// If a duct has too few across.
std::optional<std::string> narrow_duct_warning(const FlowSetup& flow);

}  // namespace eddyline
