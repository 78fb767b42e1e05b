// The scalars that a flow carries, as against the eddy viscosity, which only shares their outputs.
#pragma once

#include <span>

#include "setup/flow_setup.hpp"

namespace eddyline {

/// They keep their numbers, since the eddy viscosity comes last.
inline std::span<const Scalar> carried_scalars(const FlowSetup& flow) {
  return std::span(flow.scalars).first(flow.scalars.size() - (flow.is_turbulent() ? 1 : 0));
}

}  // namespace eddyline
