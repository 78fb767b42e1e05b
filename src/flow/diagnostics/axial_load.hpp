// The load on a body of revolution.
#pragma once

#include "flow/step_report.hpp"
#include "grid/grid.hpp"

namespace eddyline {

/// Over a whole revolution, radial forces and moments cancel.
inline void keep_to_axis(const Grid& grid, BodyLoad& load) {
  if (grid.axisymmetric) load.force.y = load.buoyancy.y = load.moment = 0;
}

}  // namespace eddyline
