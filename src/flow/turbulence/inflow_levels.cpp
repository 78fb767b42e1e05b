#include "flow/turbulence/inflow_levels.hpp"

#include <algorithm>
#include <cmath>

#include "setup/derived/boundary_pieces.hpp"

namespace eddyline {

double quiet_level(const FlowSetup& setup) {
  constexpr double trips_at_once = 3;
  constexpr double stays_laminar = 0.02;
  return setup.has_transition() ? stays_laminar : trips_at_once;
}

// From k = 1.5·(I·u)² and ν_t = C_μ^¼·√k·ℓ, with C_μ = 0.09. With transition, the intensity acts
// through the onset alone.
double inflow_length(const FlowSetup& setup, const Boundary& boundary) {
  constexpr double factor = 0.671;
  if (!boundary.turbulence || setup.has_transition()) return 0;
  return factor * boundary.turbulence->intensity * boundary.turbulence->length;
}

double ambient_level(const FlowSetup& setup) {
  double level = quiet_level(setup) * setup.fluid.viscosity;
  for (const Boundary& boundary : setup.boundaries) {
    const Point at = point_on(boundary.side, setup.grid, (boundary.from + boundary.to) / 2);
    const double speed = boundary.velocity[normal_of(boundary.side)](at.x, at.y, 0);
    level = std::max(level, inflow_length(setup, boundary) * std::abs(speed));
  }
  return level;
}

// The correlation of Menter and others (2006), for no pressure gradient.
double onset_of_transition(const FlowSetup& setup) {
  if (!setup.has_transition()) return 0;
  double intensity = 0.001;  // of a quiet wind tunnel
  for (const Boundary& boundary : setup.boundaries) {
    if (boundary.turbulence) intensity = std::max(intensity, boundary.turbulence->intensity);
  }
  return 803.73 * std::pow(100 * intensity + 0.6067, -1.027);
}

}  // namespace eddyline
