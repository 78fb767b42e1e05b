// The way of a turbulent flow to its steady state: by steps in pseudo-time, from coarser grids up.
// In time, a wing would take a million steps, since its wake must leave a domain of 500 chords.
#pragma once

#include "simulation/steady/steady_search.hpp"

namespace eddyline {

/// Whether the flow is turbulent, and has nothing that those steps leave out.
bool settles_in_pseudo_time(const Setup& setup);

/// As search_for_steady_state(). A flow that does not settle starts as the steps have left it.
SteadySearch settle_in_pseudo_time(Simulation& simulation, const Placement& placement,
                                   const std::function<bool(const StepReport&)>& goes_on);

}  // namespace eddyline
