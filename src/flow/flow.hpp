// Incompressible Navier-Stokes on a staggered grid:
//
//     ∂u/∂t + ∇·(u u) = −∇p + ν·∇²u + f,    ∇·u = 0
//
// The members are defined in flow_start.hpp, flow_step.hpp and flow_change.hpp, and compiled once
// for each back end and precision.
#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "flow/acceleration.hpp"
#include "flow/blow_up.hpp"
#include "flow/body_motion.hpp"
#include "flow/boundaries.hpp"
#include "flow/brush.hpp"
#include "flow/clock.hpp"
#include "flow/closed_regions.hpp"
#include "flow/flow_past.hpp"
#include "flow/implicit_viscosity.hpp"
#include "flow/initial.hpp"
#include "flow/integrals.hpp"
#include "flow/loads.hpp"
#include "flow/predictor.hpp"
#include "flow/projection.hpp"
#include "flow/sampler.hpp"

namespace eddyline {

template <class Backend, class Real>
class Flow {
 public:
  using SharedSetup = std::shared_ptr<const FlowSetup>;

  /// Starts from the set-up's initial state. The back end must outlive the flow.
  Flow(Backend& backend, SharedSetup setup);
  /// Goes on exactly as the flow did that had this past and this state.
  Flow(Backend& backend, const FlowPast& past, const FlowState<Backend, Real>& state);
  /// Carries a flow over to another set-up. With the same grid, bodies, boundaries and density, the
  /// fields are not disturbed. Fluid that a body uncovers has that body's motion.
  Flow(const Flow& before, SharedSetup setup, const BodyMotions& motions);
  Flow(const Flow&) = delete;  // the recorded step points into this object
  Flow& operator=(const Flow&) = delete;
  Flow(Flow&&) = delete;
  Flow& operator=(Flow&&) = delete;
  ~Flow() = default;

  /// Takes one of the equal steps that lead to `target`. It is short enough to follow `speed` too.
  const StepReport& step(double target, double speed = 0);
  /// The time at which that step would end, were it taken now.
  [[nodiscard]] double next_time(double target, double speed) const {
    return plan(target, speed).end_time;
  }

  /// Pushes the fluid and makes it divergence-free again. The pressure stays as it is.
  void stir(std::span<const Brush> brushes);
  /// Throws the SetupError that carrying this flow over to `setup` would, if its bodies are at
  /// fault.
  void check_bodies(const SharedSetup& setup) const;
  /// None in a body, or outside the domain.
  std::optional<Sample> sample_at(Point at);

  [[nodiscard]] const SharedSetup& setup() const { return setup_; }
  [[nodiscard]] FlowPast past() const { return {setup_, clock_, report_, speeds_, peak_speed_}; }
  /// The speed that the initial state, the boundaries and the forcing account for.
  [[nodiscard]] double own_speed() const { return speeds_.initial + clock_.driven_speed(); }

  [[nodiscard]] const StepReport& report() const { return report_; }
  [[nodiscard]] double step_limit() const {
    return setup_->time.step.value_or(clock_.stable_step(integrals_->crossing_rate));
  }
  [[nodiscard]] const FlowState<Backend, Real>& state() const { return state_; }
  [[nodiscard]] const CutCells<Backend, Real>& geometry() const { return geometry_; }
  [[nodiscard]] const std::vector<double>& body_areas() const { return body_areas_; }
  [[nodiscard]] double fluid_area() const { return fluid_area_; }

  [[nodiscard]] Sampler<Backend, Real> sampler(const std::vector<Point>& points) const {
    return {*backend_, *setup_, solids_, geometry_.mesh(), points};
  }

 private:
  /// Builds all but the state, going on from `clock` if there is one.
  Flow(Backend& backend, SharedSetup setup, const Clock* clock);

  // These only queue work, so they can be recorded.
  void queue_step(bool implicit);
  template <int Number>
  void advance_stage(bool implicit);
  template <int Number>
  void predict_velocity(bool implicit);
  void project(int number);
  void settle();
  void measure();

  void post(const Stages<Real>& stages);
  void check_inflows();
  void prepare_solver();
  void fit_coarse_levels(double typical_dt);
  const typename Backend::Graph& prepare_step(const TimeStep& next);
  void set_initial_state();
  void set_initial_pressure();
  void resume(const FlowPast& past, const FlowState<Backend, Real>& state);
  void copy_around_bodies(const Flow& before, const BodyMotions& motions);
  void interpolate_from(const Flow& before);
  void read_geometry();
  void read_report(double dt);
  void read_samples();
  void update_report(const FlowSetup& before);
  [[nodiscard]] TimeStep plan(double target, double speed) const;
  [[nodiscard]] Diverged explain_divergence() const;

  [[nodiscard]] const Stage<Real>* stage(int number) const { return stages_.data() + number; }
  [[nodiscard]] Transport<Real> transport() const;
  [[nodiscard]] std::vector<Point> probe_points() const;

  Backend* backend_;
  SharedSetup setup_;
  Solids solids_;
  CutCells<Backend, Real> geometry_;
  BoundaryLayout layout_;
  Clock clock_;
  FlowState<Backend, Real> state_;
  FaceField<Real, Backend> predicted_;
  FaceField<Real, Backend> rate_;
  Pinned<Stages<Real>, Backend> posted_stages_;
  Array<Stage<Real>, Backend> stages_;
  Boundaries<Backend, Real> boundaries_;
  Acceleration<Backend, Real> acceleration_;
  Projection<Backend, Real> projection_;
  ClosedRegions<Backend, Real> closed_regions_;
  Loads<Backend, Real> loads_;
  std::optional<ImplicitViscosity<Backend, Real>> viscosity_;  // from the first implicit step on
  Sampler<Backend, Real> probes_;
  Pinned<Integrals, Backend> integrals_;
  Pinned<Site, Backend> site_;  // of sample_at
  Pinned<Sample, Backend> sample_;
  typename Backend::Graph recorded_step_;
  typename Backend::Graph recorded_implicit_step_;
  typename Backend::Graph recorded_settling_;
  double coarse_friction_ = 0;  // ν times the span for which the pressure's coarse levels are built
  StepReport report_;
  std::vector<double> body_areas_;
  double fluid_area_ = 0;
  KnownSpeeds speeds_;
  double peak_speed_ = 0;
  double initial_stable_step_ = 0;
};

}  // namespace eddyline
