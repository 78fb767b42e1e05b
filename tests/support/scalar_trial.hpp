// What tests read of the first scalar of a trial.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "setup/derived/boundary_pieces.hpp"
#include "support/trial.hpp"

namespace eddyline {

inline std::size_t place_number(const Trial& trial, const std::string& place) {
  const std::vector<std::string> places = scalar_places(trial.setup.flow);
  return std::ranges::find(places, place) - places.begin();
}

inline double rate_at(const Trial& trial, const std::string& place) {
  return trial.last().scalars[0].rates.at(place_number(trial, place));
}

inline ScalarAtPlace scalar_at(const Trial& trial, const std::string& place) {
  return trial.last().scalars[0].places.at(place_number(trial, place));
}

/// The mean of |value − exact(centre)| over the cells that no wall cuts, in bodies too if asked.
template <class Exact>
double mean_scalar_error(const Trial& trial, const Exact& exact, bool in_bodies = false) {
  const HostSnapshot now = trial.simulation->host_snapshot();
  double sum = 0;
  int count = 0;
  for (Index at; at.j < now.extent.ny; ++at.j) {
    for (at.i = 0; at.i < now.extent.nx; ++at.i) {
      const double solid = now.value(now.fields.solid, at);
      if (solid > 0 && (!in_bodies || solid != 1)) continue;
      const Point center{now.grid.x.center(at.i), now.grid.y.center(at.j)};
      sum += std::abs(now.value(now.scalars[0], at) - exact(center));
      ++count;
    }
  }
  return sum / count;
}

/// Keeps a figure with a test's result, and returns it.
inline double noted(const std::string& name, double value) {
  ::testing::Test::RecordProperty(name, fmt::format("{:.4g}", value));
  return value;
}

}  // namespace eddyline
