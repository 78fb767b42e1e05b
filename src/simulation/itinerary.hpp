// What a set-up's events will make of its run, as far as that can be told beforehand.
#pragma once

#include <vector>

#include "simulation/setup.hpp"

namespace eddyline {

/// The set-up that an event puts in force, or null.
const Setup* setup_after(const Event& event);

struct Itinerary {
  explicit Itinerary(const Setup& setup);

  /// The time of the first stop, or else `time.end` as the events leave it.
  double end = 0;
  /// Those that are in force by then, from the first.
  std::vector<const Setup*> setups;
};

}  // namespace eddyline
