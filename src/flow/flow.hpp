// Incompressible Navier-Stokes on a staggered grid:
//
//     ∂u/∂t + ∇·(u u) = −∇p + ∇·(2ν·S) + f,    ∇·u = 0
//
// flow_step.hpp has the step, and operations.hpp what is done to a flow between steps.
#pragma once

#include <memory>

#include "flow/bodies/body_coupling.hpp"
#include "flow/medium/medium.hpp"
#include "flow/momentum/momentum.hpp"
#include "flow/scalars/scalar_coupling.hpp"
#include "flow/stepping/stage_values.hpp"

namespace eddyline {

template <class Backend, class Real>
class Flow {
 public:
  /// Builds the parts, for a state that is then started, resumed or remapped to `time`.
  Flow(Backend& backend, FlowSetup given, double time);
  Flow(const Flow&) = delete;  // the parts and the graphs point into this object
  Flow& operator=(const Flow&) = delete;

  /// Starts one of the equal steps that lead to `target`, short enough to follow `speed` too.
  void launch(double target, double speed = 0, bool ramps = false);
  /// Waits for it. Throws Diverged or SetupError.
  const StepReport& finish();

  [[nodiscard]] TimeStep plan(double target, double speed) const;
  [[nodiscard]] double cfl_rate() const;
  /// The speed that the initial state, the boundaries, the forcing and the mounts account for.
  [[nodiscard]] double own_speed() const;
  /// Builds and records what a step needs, unless that has been done.
  void prepare(const Scheme& scheme, double typical_dt);
  /// Queues the prediction of a stage.
  void predict(const StageFields<Real>& stage);

  FlowSetup setup;
  FlowState<Backend, Real> state;
  Domain<Backend, Real> domain;
  Controls<Backend, Real> controls;
  std::unique_ptr<Spectral<Backend, Real>> spectral;  ///< In a periodic box.
  StepControl step_control;
  Workspace<Backend, Real> workspace;
  GraphCache<Backend> graphs;
  Boundaries<Backend, Real> boundaries;
  Medium<Backend, Real> medium;
  Momentum<Backend, Real> momentum;
  Projection<Backend, Real> projection;
  Diagnostics<Backend, Real> diagnostics;
  BodyCoupling<Backend, Real> bodies;
  ScalarCoupling<Backend, Real> scalars;
  /// Other steps then report stale probes.
  bool probes_only_at_target = false;

 private:
  void launch_part(bool ramps);
  void finish_part();
  void launch_stages();
  void queue_stages(const Scheme& scheme);
  void queue_spectral_stages(const Scheme& scheme);
  void converge();
  void report_part();

  StepInHand<Real> step_;
};

}  // namespace eddyline
