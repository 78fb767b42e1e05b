// Watches the force on the bodies between steps in pseudo-time. Their pressure is full of sound, so
// a second simulation projects the flow, and takes a few steps in time.
#pragma once

#include <memory>
#include <vector>

#include "simulation/simulation.hpp"

namespace eddyline {

class LoadGauge {
 public:
  /// Throws a ResourceError if there is no memory for it.
  LoadGauge(const Setup& setup, const Placement& placement);

  void look(const StateValues& values);
  void forget() { forces_.clear(); }
  /// How far the drag has ranged in the last few looks, over itself; or the lift over the whole
  /// force or a small lift, if that is more.
  [[nodiscard]] double range() const;

 private:
  std::unique_ptr<Simulation> twin_;
  std::vector<Point> forces_;  // along the stream and across it
};

}  // namespace eddyline
