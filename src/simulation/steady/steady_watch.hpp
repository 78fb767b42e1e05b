// Compares a flow with itself from time to time, for a SteadyJudge.
#pragma once

#include <cmath>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "compute/accumulator.hpp"
#include "flow/fields.hpp"
#include "flow/step_report.hpp"
#include "simulation/steady/steady_judge.hpp"
#include "storage/field_archive.hpp"

namespace eddyline {

/// Finds the largest change since the last look, and keeps the velocity for the next.
template <class Real>
struct CompareVelocity {
  Extent cells;
  FaceView<const Real> velocity;
  FaceView<Real> earlier;
  double* largest_change;

  EDDY_KERNEL Accumulator<Real, 0, 1> operator()(Index at) const {
    return {{greater(change(Axis::x, at), change(Axis::y, at))}};
  }

  [[nodiscard]] EDDY_KERNEL Real change(Axis axis, Index face) const {
    const Real difference = std::abs(velocity[axis](face) - earlier[axis](face));
    earlier[axis](face) = velocity[axis](face);
    return choose(face[other(axis)] < cells[other(axis)], difference, Real{0});
  }

  EDDY_KERNEL void finish(const Accumulator<double, 0, 1>& largest) const {
    *largest_change = largest[0];
  }
};

template <class Real>
struct CompareScalar {
  FieldView<const Real> values;
  Real rise;  ///< Of the level since then.
  FieldView<Real> earlier;
  double* largest_change;

  EDDY_KERNEL Accumulator<Real, 0, 1> operator()(Index at) const {
    const Real difference = std::abs(values(at) - (earlier(at) - rise));
    earlier(at) = values(at);
    return {{difference}};
  }

  EDDY_KERNEL void finish(const Accumulator<double, 0, 1>& largest) const {
    *largest_change = largest[0];
  }
};

/// A copy goes on as the original would.
template <class Backend, class Real>
class SteadyWatch {
 public:
  explicit SteadyWatch(Backend& backend) : backend_(&backend) {}

  /// Forgets the last look, after the flow has been disturbed.
  void interrupt() { earlier_.reset(); }

  /// For a copy that another simulation takes over, which then looks anew.
  void move_to(Backend& backend) {
    if (std::exchange(backend_, &backend) != &backend) interrupt();
  }

  /// Call it before each step that is to be judged.
  void begin(const Setup& setup, const FlowFields<Backend, Real>& state, double time) {
    if (earlier_ || !setup.flow.time.steady_tolerance) return;
    earlier_ = std::make_shared<Earlier>(*backend_, setup.flow);
    judge_.begin(setup, time);
    look(setup.flow, state);
  }

  bool is_steady(const Setup& setup, const FlowFields<Backend, Real>& state,
                 const StepReport& report) {
    if (!earlier_ || !judge_.is_due(setup, report)) return false;
    look(setup.flow, state);
    return judge_.is_steady(setup, report, earlier_->change.span());
  }

  /// See SteadyJudge. The disturbance counts as part of the next change.
  std::optional<Disturbance> take_test(const Setup& setup) { return judge_.take_test(setup); }
  void follow_leap(double span) { judge_.follow_leap(span); }

  void archive(const Archive& to, const Setup& setup, const FlowFields<Backend, Real>& state) {
    judge_.archive(to);
    levels_.resize(state.levels.size());
    if (to.restoring() && !to.has("levels")) {
      levels_ = state.levels;
    } else {
      to.array<double>("levels", levels_, {levels_.size()});
    }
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

  void look(const FlowSetup& flow, const FlowFields<Backend, Real>& state) {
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
    levels_.resize(state.levels.size());
    backend_->reduce(grid.corners(),
                     CompareVelocity<Real>{grid.extent(), state.velocity.view(),
                                           earlier_->velocity.view(), earlier_->change.data()});
    for (std::size_t n = 0; n < flow.scalars.size(); ++n) {
      backend_->reduce(grid.cells(),
                       CompareScalar<Real>{state.scalars[n].view(),
                                           static_cast<Real>(state.levels[n] - levels_[n]),
                                           earlier_->scalars[n].view(), &earlier_->change[1 + n]});
    }
    levels_ = state.levels;
    backend_->synchronize();
  }

  Backend* backend_;
  std::shared_ptr<Earlier> earlier_;  // copies share it until one of them looks
  std::vector<double> levels_;        // of those scalars
  SteadyJudge judge_;
};

}  // namespace eddyline
