// What passes through a duct, and at what cost in pressure.
#pragma once

#include <span>

#include "flow/step_report.hpp"
#include "setup/flow_setup.hpp"

namespace eddyline {

struct ThroughFlow {
  double flow_rate = 0;
  /// Between the boundaries through which fluid enters and those through which it leaves, each
  /// weighted by its flow rate.
  double pressure_drop = 0;
};

ThroughFlow through_flow(std::span<const BoundaryFlux> boundaries);

/// Over unit span, or a whole revolution.
double area_of(const Boundary& boundary, const Grid& grid);

}  // namespace eddyline
