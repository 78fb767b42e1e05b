// Which flows are solved by the spectral method.
#pragma once

#include <cstddef>

#include "elliptic/fourier/fourier_plan.hpp"
#include "setup/setup.hpp"

namespace eddyline {

/// Equal cells, no walls of any kind, and no choice of a finite-volume scheme.
inline bool is_periodic_box(const FlowSetup& setup) {
  const Grid& grid = setup.grid;
  return grid.x.periodic() && grid.y.periodic() && grid.uniform() && setup.bodies.empty() &&
         setup.zones.empty() && !setup.fluid.rheology && !setup.is_turbulent() &&
         setup.solver.advection == Advection::automatic &&
         setup.solver.viscosity == Stepping::automatic;
}

/// Along a side. A team holds two complex columns in its scratch memory.
constexpr int most_spectral_cells(std::size_t value_bytes) {
  return static_cast<int>(most_line_bytes / 2 / value_bytes);
}

inline bool is_spectral(const FlowSetup& setup, std::size_t value_bytes) {
  const auto [nx, ny] = setup.grid.extent();
  return is_periodic_box(setup) && has_fast_transform(nx) && has_fast_transform(ny) &&
         greater(nx, ny) <= most_spectral_cells(value_bytes);
}

inline bool is_spectral(const Setup& setup) {
  return is_spectral(
      setup.flow, setup.precision == Precision::single_precision ? sizeof(float) : sizeof(double));
}

}  // namespace eddyline
