// All that a flow's later steps depend on, besides its fields.
#pragma once

#include <memory>

#include "flow/clock.hpp"
#include "flow/step_report.hpp"

namespace eddyline {

/// Speeds that the clock does not know of, and that are no sign of a blow-up.
struct KnownSpeeds {
  double initial = 0;
  double upset = 0;  ///< The highest that a stir or a change has left.
};

struct FlowPast {
  std::shared_ptr<const FlowSetup> setup;  ///< The clock points into it.
  Clock clock;
  StepReport report;
  KnownSpeeds speeds;
  double peak_speed = 0;  ///< Of all pressure solves.

  void archive(const Archive& to);
};

}  // namespace eddyline
