// Each pairing of back end and precision is compiled in a file of its own.
#pragma once

#include <memory>

#include "simulation/simulation.hpp"

namespace eddyline {

template <class Backend, class Real>
std::unique_ptr<Simulation> make_simulation(const Setup& setup, const Placement& placement);

}  // namespace eddyline
