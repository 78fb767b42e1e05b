// The Reynolds-averaged equations, closed by an eddy viscosity:
//
//     ∂u/∂t + u·∇u = −∇p + ∇·(2(ν + ν_t)·S) + f
//
// spalart_allmaras.hpp has the model, wall_model.hpp what stands in for the thin layer on a wall,
// and relaxation_kernels.hpp the way to a steady state.
#pragma once

#include <memory>

#include "flow/boundary/boundaries.hpp"
#include "flow/diagnostics/wall_site.hpp"
#include "flow/turbulence/relaxation_pace.hpp"
#include "flow/turbulence/wall_cell.hpp"

namespace eddyline {

template <class Backend, class Real>
class Turbulence {
 public:
  Turbulence() = default;
  Turbulence(const Turbulence&) = delete;
  Turbulence& operator=(const Turbulence&) = delete;
  virtual ~Turbulence() = default;

  /// As update() leaves them. See TurbulentChange.
  [[nodiscard]] virtual FaceView<const Real> tendency() const = 0;
  [[nodiscard]] virtual FaceView<const Real> into_walls() const = 0;
  [[nodiscard]] virtual EddyFields<Real> fields() const = 0;

  // These only queue work.

  /// After walls have been cut anew, at a moment of the step in hand.
  virtual void follow_walls(int moment) = 0;
  /// Before a stage's prediction. A first stage changes nothing of the state's ν̃ but the walls'.
  virtual void update(const StageFields<Real>& stage) = 0;
  /// After it, while walls that move are still where the stage found them.
  virtual void extend_slip(const StageFields<Real>& stage) = 0;
  /// Puts the wall law's friction and y⁺ into the samples that have a pressure.
  virtual void sample_walls(const WallSite* sites, int count, WallSample* samples) const = 0;

  // These wait for the back end, and write the state's viscous rate and the eddy viscosity's
  // report. `now` has the state's velocity.

  virtual void end_step(const StageFields<Real>& now) = 0;
  /// After anything but a step has set the velocity or the eddy viscosity.
  virtual void adopt_state(const StageFields<Real>& now) = 0;
  /// Takes steps in pseudo-time. The velocity then has a divergence, unless it is steady.
  virtual void relax(const StageFields<Real>& now, FaceView<const Real> acceleration,
                     const RelaxationPace& pace) = 0;
};

/// Defined in turbulence_on.hpp, and compiled for each back end and precision. The arguments must
/// outlive it.
template <class Backend, class Real>
std::unique_ptr<Turbulence<Backend, Real>> make_turbulence(Domain<Backend, Real>& domain,
                                                           Boundaries<Backend, Real>& boundaries,
                                                           FlowState<Backend, Real>& state);

}  // namespace eddyline
