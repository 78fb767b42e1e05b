// A short run with dye and tracers in it, for tests that nvcc compiles.
#pragma once

#include <memory>

#include "simulation/simulation.hpp"

namespace eddyline {

/// Its steps are fixed and in double precision, so that the two back ends agree closely.
std::unique_ptr<Simulation> marked_run(BackendKind backend);

}  // namespace eddyline
