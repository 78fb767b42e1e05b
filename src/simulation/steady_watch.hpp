// Decides when a flow has stopped changing.
#pragma once

#include <cmath>

#include "compute/tally.hpp"
#include "flow/drive.hpp"
#include "flow/state.hpp"
#include "flow/step_report.hpp"
#include "simulation/setup.hpp"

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

/// Looks once in each reference time: that in which the flow crosses the reference length, or that
/// in which viscosity does, if shorter.
template <class Backend, class Real>
class SteadyWatch {
 public:
  SteadyWatch(Backend& backend, const Setup& setup, double tolerance,
              const FlowState<Backend, Real>& state)
      : backend_(&backend),
        setup_(&setup),
        state_(&state),
        tolerance_(tolerance),
        waits_for_drive_(Drive(setup.flow).varies_in_time()),
        earlier_(backend, setup.flow.grid.corners()),
        change_(backend, 1) {
    look();
  }

  bool is_steady(const StepReport& report) {
    peak_speed_ = greater(peak_speed_, report.max_speed);
    const double length = setup_->reference.length;
    const double speed = setup_->reference.velocity.value_or(peak_speed_);
    const double reference_time = length / greater(speed, setup_->flow.fluid.viscosity / length);
    const double elapsed = report.time - last_look_;
    if (elapsed < reference_time) return false;
    last_look_ = report.time;
    const double change = look() * reference_time / elapsed;
    if (peak_speed_ == 0) return !waits_for_drive_;
    // Against the fastest so far, so that a flow that dies away is steady in the end.
    return change < tolerance_ * peak_speed_;
  }

 private:
  double look() {
    const Grid& grid = setup_->flow.grid;
    backend_->reduce(grid.corners(), CompareVelocity<Real>{grid.extent(), state_->velocity.view(),
                                                           earlier_.view(), change_.data()});
    backend_->synchronize();
    return change_[0];
  }

  Backend* backend_;
  const Setup* setup_;
  const FlowState<Backend, Real>* state_;
  double tolerance_;
  bool waits_for_drive_;
  FaceField<Real, Backend> earlier_;
  Pinned<double, Backend> change_;
  double last_look_ = 0;
  double peak_speed_ = 0;
};

}  // namespace eddyline
