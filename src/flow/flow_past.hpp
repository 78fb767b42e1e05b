// All that a flow's later steps depend on, besides its fields.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "flow/clock.hpp"
#include "flow/moving_bodies.hpp"
#include "flow/scalars.hpp"
#include "flow/step_report.hpp"
#include "flow/upstream_flow.hpp"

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
  std::vector<Ledger> ledgers;
  UpstreamFlow upstream;
  std::optional<MotionPast> motion;  ///< If any body moves.
  /// Of the bodies. They are measured once, where the set-up finds them.
  std::vector<double> areas;

  void archive(const Archive& to);
};

}  // namespace eddyline
