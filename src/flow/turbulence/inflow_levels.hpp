// What the turbulence of the inflows means for the model.
#pragma once

#include "setup/flow_setup.hpp"

namespace eddyline {

/// ν̃/ν in a quiet stream.
double quiet_level(const FlowSetup& setup);

/// ν̃ over the speed of an inflow, where that gives more than the quiet level.
double inflow_length(const FlowSetup& setup, const Boundary& boundary);

/// The ν̃ that a flow starts with: that of its most turbulent inflow.
double ambient_level(const FlowSetup& setup);

/// See SpalartAllmaras::onset.
double onset_of_transition(const FlowSetup& setup);

}  // namespace eddyline
