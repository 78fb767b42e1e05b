// Watches the force on the bodies between steps in pseudo-time, which measure none themselves.
#pragma once

#include <vector>

#include "simulation/simulation.hpp"

namespace eddyline {

class LoadGauge {
 public:
  /// The simulation must outlive it, and its bodies must be at rest.
  explicit LoadGauge(Simulation& simulation);

  void look();
  void forget() { forces_.clear(); }
  /// How far the drag has ranged in the last few looks, over itself; or the lift over the whole
  /// force, if that is more.
  [[nodiscard]] double range() const;

 private:
  Simulation* simulation_;
  WallSites sites_;
  std::vector<double> areas_;
  std::vector<Point> forces_;  // along the stream and across it
};

}  // namespace eddyline
