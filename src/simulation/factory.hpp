// Each pairing of back end and precision is compiled in a file of its own.
#pragma once

#include <memory>

#include "simulation/simulation.hpp"

namespace eddyline {

struct SimulationStart {
  std::shared_ptr<const Setup> setup;
  Placement placement;
  const Archive* saved = nullptr;  ///< Null for the set-up's initial state.
};

template <class Backend, class Real>
std::unique_ptr<Simulation> make_simulation(const SimulationStart& start);

}  // namespace eddyline
