// A short cut to a steady state: from coarse grids to the flow's own, with jumps forwards in time.
//
// It only finds where a run starts. The run itself then decides whether that is steady and stable.
// For `until: settled`, a flow that will not be steady starts as the coarser grids have left it.
#pragma once

#include <cstdint>
#include <functional>

#include "simulation/simulation.hpp"

namespace eddyline {

/// Whether a scene asks for a steady state, and for nothing of the way there.
bool searches_for_steady_state(const Setup& setup);

/// The most that a search takes of the host's memory, besides the coarse flows.
double steady_search_bytes(const Setup& setup);

struct SteadySearch {
  std::int64_t steps = 0;     ///< Or 0 if it has found nothing, and the start is as it was.
  bool has_given_up = false;  ///< On a turbulent flow, whose steps in pseudo-time did not settle.
};

/// Moves the start of a simulation that has taken no step to about its steady state. `goes_on` sees
/// it at each step, or every so many in pseudo-time.
SteadySearch search_for_steady_state(Simulation& simulation, const Placement& placement,
                                     const std::function<bool(const StepReport&)>& goes_on);

}  // namespace eddyline
