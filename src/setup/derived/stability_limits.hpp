// The longest steps at which the Runge-Kutta scheme is stable. `cfl_rate` is the most cells that
// the flow crosses in unit time.
#pragma once

#include "setup/derived/forcing_bounds.hpp"

namespace eddyline {

/// That of `solver.viscosity`, but an eddy viscosity is always explicit.
Stepping viscous_stepping(const FlowSetup& setup);

/// Of explicit viscosity alone.
double viscous_step(const FlowSetup& setup);

class StabilityLimits {
 public:
  /// The set-up must outlive them.
  explicit StabilityLimits(const FlowSetup& setup);

  /// For a viscosity that varies, given its largest ν/h². They are the same if that is 0.
  [[nodiscard]] StabilityLimits with_viscous_rate(double rate) const;

  [[nodiscard]] double viscous_step() const { return viscous_step_; }
  [[nodiscard]] double stable_step(double cfl_rate, const ForcingLevel& forcing,
                                   bool implicit) const;
  /// The longest `time.step`, with the viscosity that such a step would get.
  [[nodiscard]] double longest_fixed_step(double cfl_rate, const ForcingLevel& forcing) const;

 private:
  const FlowSetup* setup_;
  double smallest_width_;
  double viscous_step_;
};

}  // namespace eddyline
