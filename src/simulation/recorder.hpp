// Whatever keeps a record of a flow while a TimeLoop steps it.
#pragma once

#include <span>

#include "simulation/simulation.hpp"
#include "simulation/timeline.hpp"

namespace eddyline {

/// It may sample the simulation, and must not change it.
class Recorder {
 public:
  virtual ~Recorder() = default;

  /// Takes the initial state, as step 0, and then each step. `due` has the outputs that fall on it.
  virtual void record(Simulation& simulation, std::span<const DueOutput> due) = 0;
  /// Events have acted since the last step. A scene may have one before every step, so this must
  /// take next to no time where they have changed nothing that is recorded.
  virtual void follow_events(Simulation& /*simulation*/) {}
  /// Whether it has all that the run is for, so that the run may end.
  [[nodiscard]] virtual bool has_enough() const { return false; }
};

}  // namespace eddyline
