// Decides when a flow has stopped changing.
#pragma once

#include <cmath>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "compute/tally.hpp"
#include "flow/drive.hpp"
#include "flow/state.hpp"
#include "flow/step_report.hpp"
#include "simulation/setup.hpp"
#include "storage/field_archive.hpp"

namespace eddyline {

/// Finds the largest change since the last look, and keeps the velocity for the next.
template <class Real>
struct CompareVelocity {
  Extent cells;
  FaceView<const Real> velocity;
  FaceView<Real> earlier;
  double* largest_change;

  EDDY_KERNEL Tally<Real, 0, 1> operator()(Index at) const {
    return {{greater(change(Axis::x, at), change(Axis::y, at))}};
  }

  [[nodiscard]] EDDY_KERNEL Real change(Axis axis, Index face) const {
    const Real difference = std::abs(velocity[axis](face) - earlier[axis](face));
    earlier[axis](face) = velocity[axis](face);
    return choose(face[other(axis)] < cells[other(axis)], difference, Real{0});
  }

  EDDY_KERNEL void finish(const Tally<double, 0, 1>& largest) const {
    *largest_change = largest[0];
  }
};

template <class Real>
struct CompareScalar {
  FieldView<const Real> values;
  FieldView<Real> earlier;
  double* largest_change;

  EDDY_KERNEL Tally<Real, 0, 1> operator()(Index at) const {
    const Real difference = std::abs(values(at) - earlier(at));
    earlier(at) = values(at);
    return {{difference}};
  }

  EDDY_KERNEL void finish(const Tally<double, 0, 1>& largest) const {
    *largest_change = largest[0];
  }
};

/// Looks once in each reference time: that in which the flow crosses the reference length, or that
/// in which viscosity does, if shorter. A copy goes on as the original would.
template <class Backend, class Real>
class SteadyWatch {
 public:
  explicit SteadyWatch(Backend& backend) : backend_(&backend) {}

  /// Forgets the last look, after the flow has been disturbed.
  void interrupt() { earlier_.reset(); }

  /// Call it before each step that is to be judged.
  void begin(const Setup& setup, const FlowState<Backend, Real>& state, double time) {
    if (earlier_ || !setup.flow.time.steady_tolerance) return;
    earlier_ = std::make_shared<Earlier>(*backend_, setup.flow);
    waits_for_drive_ = Drive(setup.flow).varies_in_time();
    last_look_ = time;
    look(setup.flow, state);
  }

  bool is_steady(const Setup& setup, const FlowState<Backend, Real>& state,
                 const StepReport& report) {
    peak_speed_ = greater(peak_speed_, report.max_speed);
    peak_spreads_.resize(report.scalars.size());
    for (std::size_t n = 0; const ScalarReport& scalar : report.scalars) {
      const double reference = setup.flow.scalars[n].reference;
      double& peak = peak_spreads_[n++];
      const double spread = scalar.highest - scalar.lowest;
      peak = greater(peak, spread > 0 ? spread : std::abs(scalar.highest - reference));
    }
    if (!earlier_) return false;
    const double length = setup.reference.length;
    const double speed = setup.reference.velocity.value_or(peak_speed_);
    const double reference_time = length / greater(speed, setup.flow.fluid.viscosity / length);
    const double elapsed = report.time - last_look_;
    if (elapsed < reference_time) return false;
    last_look_ = report.time;
    // A step that is longer still says little about how much time its change would take.
    const double share = greater(reference_time, report.dt) / elapsed;
    look(setup.flow, state);
    const double tolerance = *setup.flow.time.steady_tolerance;
    // Against the fastest so far, so that a flow that dies away is steady in the end. A fluid that
    // buoyancy leaves at rest has only the speed at which that scalar diffuses to go by.
    double scale = peak_speed_;
    for (std::size_t n = 0; n < peak_spreads_.size(); ++n) {
      const Scalar& scalar = setup.flow.scalars[n];
      if (earlier_->change[1 + n] * share > tolerance * peak_spreads_[n]) return false;
      if (scalar.buoyancy != Point{}) scale = greater(scale, scalar.diffusivity / length);
    }
    if (peak_speed_ == 0) return !waits_for_drive_;
    return earlier_->change[0] * share < tolerance * scale;
  }

  void archive(const Archive& to, const Setup& setup) {
    to("waits_for_drive", waits_for_drive_);
    to("last_look", last_look_);
    to("peak_speed", peak_speed_);
    if (!setup.flow.scalars.empty()) to("peak_spreads", peak_spreads_);
    // A resumed run may have been told not to watch any more.
    if (to.restoring() && to.has("u") && setup.flow.time.steady_tolerance) {
      earlier_ = std::make_shared<Earlier>(*backend_, setup.flow);
    }
    if (!earlier_) return;
    archive_field(to, "u", earlier_->velocity[Axis::x]);
    archive_field(to, "v", earlier_->velocity[Axis::y]);
    for (std::size_t n = 0; auto& scalar : earlier_->scalars)
      archive_field(to.at("scalars"), std::to_string(n++), scalar);
  }

 private:
  struct Earlier {
    Earlier(Backend& backend, const FlowSetup& flow)
        : velocity(backend, flow.grid.corners()), change(backend, 1 + flow.scalars.size()) {
      while (scalars.size() < flow.scalars.size()) scalars.emplace_back(backend, flow.grid.cells());
    }

    FaceField<Real, Backend> velocity;
    std::vector<Field<Real, Backend>> scalars;
    Pinned<double, Backend> change;  // of the velocity, and then of each scalar
  };

  void look(const FlowSetup& flow, const FlowState<Backend, Real>& state) {
    const Grid& grid = flow.grid;
    if (earlier_.use_count() > 1) {
      auto own = std::make_shared<Earlier>(*backend_, flow);
      backend_->for_each(grid.corners(),
                         CopyFaces<Real>{earlier_->velocity.view(), own->velocity.view()});
      for (std::size_t n = 0; n < flow.scalars.size(); ++n) {
        backend_->for_each(grid.cells(),
                           CopyValues<Real>{earlier_->scalars[n].view(), own->scalars[n].view()});
      }
      earlier_ = std::move(own);
    }
    backend_->reduce(grid.corners(),
                     CompareVelocity<Real>{grid.extent(), state.velocity.view(),
                                           earlier_->velocity.view(), earlier_->change.data()});
    for (std::size_t n = 0; n < flow.scalars.size(); ++n) {
      backend_->reduce(grid.cells(),
                       CompareScalar<Real>{state.scalars[n].view(), earlier_->scalars[n].view(),
                                           &earlier_->change[1 + n]});
    }
    backend_->synchronize();
  }

  Backend* backend_;
  std::shared_ptr<Earlier> earlier_;  // copies share it until one of them looks
  bool waits_for_drive_ = false;
  double last_look_ = 0;
  double peak_speed_ = 0;
  std::vector<double> peak_spreads_;  // of the scalars, from lowest to highest
};

}  // namespace eddyline
