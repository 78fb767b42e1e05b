// Incompressible Navier-Stokes on a staggered grid:
//
//     ∂u/∂t + ∇·(u u) = −∇p + ν·∇²u + f,    ∇·u = 0
//
// The members are defined in flow_start.hpp and flow_step.hpp, and compiled once for each back end
// and precision.
#pragma once

#include <limits>
#include <vector>

#include "flow/acceleration.hpp"
#include "flow/blow_up.hpp"
#include "flow/boundaries.hpp"
#include "flow/clock.hpp"
#include "flow/closed_regions.hpp"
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
  /// The back end and the set-up must outlive the flow.
  Flow(Backend& backend, const FlowSetup& setup);
  Flow(const Flow&) = delete;  // the recorded step points into this object
  Flow& operator=(const Flow&) = delete;
  Flow(Flow&&) = delete;
  Flow& operator=(Flow&&) = delete;
  ~Flow() = default;

  /// Takes one of the equal steps that lead to `target`.
  const StepReport& step(double target);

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
  // These only queue work, so they can be recorded.
  void queue_step();
  template <int Number>
  void advance_stage();
  template <int Number>
  void predict_velocity();
  void project(int number);
  void measure();

  void post(const Stages<Real>& stages);
  void check_inflows();
  void set_initial_state();
  void set_initial_pressure();
  void read_report(double dt);
  [[nodiscard]] Diverged explain_divergence() const;

  [[nodiscard]] const Stage<Real>* stage(int number) const { return stages_.data() + number; }
  [[nodiscard]] Transport<Real> transport() const;
  [[nodiscard]] std::vector<Point> probe_points() const;

  Backend* backend_;
  const FlowSetup* setup_;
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
  Sampler<Backend, Real> probes_;
  Pinned<Integrals, Backend> integrals_;
  typename Backend::Graph recorded_step_;
  StepReport report_;
  std::vector<double> body_areas_;
  double fluid_area_ = 0;
  double initial_speed_ = 0;
  double initial_stable_step_ = 0;
};

}  // namespace eddyline
