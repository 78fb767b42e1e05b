// The viscosity of a fluid as a function of the shear rate, on the host.
#pragma once

#include "setup/flow_setup.hpp"

namespace eddyline {

bool depends_on_shear_rate(const FlowSetup& setup);

/// Whether it depends on that and on nothing else.
bool has_flow_curve(const FlowSetup& setup);

/// Kinematic. If it depends on more, that is as in the middle of the domain at the start, with the
/// scalars at their reference values.
double viscosity_at(const FlowSetup& setup, double shear_rate);

/// The most by which the stress's slope exceeds the viscosity. For a power law that is n, or 1 if
/// that is more.
double greatest_thickening(const FlowSetup& setup);

}  // namespace eddyline
