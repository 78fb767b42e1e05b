// A Flow whose set-up can be replaced, and that can be taken back to an earlier moment.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "flow/operations.hpp"

namespace eddyline {

/// A change of controls that follows one in the step before is part of a signal, and is made as a
/// ramp over the next step if it is small. Any other is a jump.
struct Steering {
  std::int64_t step = -2;  ///< The count of steps at the last one.
  bool ramps = false;      ///< Of the sides and the paths. Surfaces need not be told.
};

/// Changes that follow one another with no step or stir between them all start from the same flow,
/// the origin. A body that is moved about in a pause therefore leaves no trace on its way, and it
/// does not matter into how many changes an edit is split.
template <class Backend, class Real>
class ChangingFlow {
 public:
  using Solver = Flow<Backend, Real>;
  using SharedSetup = std::shared_ptr<const FlowSetup>;

  struct Moment {
    std::shared_ptr<Solver> flow;
    SharedSetup setup;
    Steering steering;
    /// Whether the state is from a release that cut the bodies otherwise. It must then be projected
    /// before it goes on, or the first step's forces would hold that impulse.
    bool was_cut_otherwise = false;
  };

  struct Copy {
    Moment origin;  ///< With no flow.
    FlowState<Backend, Real> state;
    SharedSetup setup;
  };

  explicit ChangingFlow(Moment moment) : origin_(moment), present_(std::move(moment)) {}

  Solver& operator*() const { return *present_.flow; }
  Solver* operator->() const { return present_.flow.get(); }
  [[nodiscard]] const Moment& present() const { return present_; }

  /// The flow, for a stir or the like. Later changes start from what that leaves.
  Solver& go_on() {
    if (std::exchange(present_.was_cut_otherwise, false)) {
      stir(*present_.flow, {});
      paint(*present_.flow, {});
    }
    if (origin_.flow != present_.flow) before_jump_.reset();
    origin_ = present_;
    has_other_controls_ = has_jumped_ = false;
    return *present_.flow;
  }

  void launch(double target, double speed) {
    Solver& flow = go_on();
    is_stepping_ = true;
    flow.launch(target, speed,
                present_.steering.ramps && present_.steering.step == flow.state.clock.steps);
  }

  const StepReport& finish() {
    const StepReport& report = present_.flow->finish();
    is_stepping_ = false;
    return report;
  }

  /// The next change counts as part of a signal, even if it is its first.
  void expect_signal() {
    origin_.steering.step = std::max(origin_.steering.step, origin_.flow->state.clock.steps - 1);
  }

  /// accept(flow) sees the flow that results. If anything throws, nothing has changed.
  template <class Accept>
  void change(SharedSetup setup, const Accept& accept) {
    if (present_.setup != origin_.setup && *setup == *present_.setup) return accept(*present_.flow);
    try {
      Moment next = changed(std::move(setup));
      accept(*next.flow);
      present_ = std::move(next);
    } catch (...) {
      present_.flow == origin_.flow ? void(changed(present_.setup)) : return_to_origin();
      throw;
    }
  }

  [[nodiscard]] Copy copy() const {
    Backend& backend = origin_.flow->domain.backend;
    Copy copy{origin_, {backend, *origin_.setup}, present_.setup};
    copy.origin.flow.reset();
    copy.state.copy(backend, has_jumped_ ? *before_jump_ : origin_.flow->state);
    return copy;
  }

  /// It builds a flow only if this one differs in more than its controls, or a step has failed in
  /// it.
  template <class Accept>
  void restore(const Copy& copy, const Accept& accept) {
    Backend& backend = origin_.flow->domain.backend;
    Moment moment = copy.origin;
    const bool fits = !is_stepping_ && copy.setup == moment.setup &&
                      set_controls(*present_.flow, *moment.setup, *present_.setup);
    moment.flow = fits ? present_.flow
                       : std::make_shared<Solver>(backend, *moment.setup, copy.state.clock.time);
    moment.flow->state.copy(backend, copy.state);
    resume(*moment.flow);
    ChangingFlow restored(std::move(moment));
    restored.change(copy.setup, accept);
    *this = std::move(restored);
  }

 private:
  Moment changed(SharedSetup setup) {
    return_to_origin();
    Solver& flow = *origin_.flow;
    const StepHistory& clock = flow.state.clock;
    const bool is_signal = origin_.steering.step >= clock.steps - 1;
    const ForcingLevel before =
        is_signal ? flow.step_control.forcing_at(clock.time) : ForcingLevel{};
    Moment next = origin_;
    next.setup = std::move(setup);
    has_other_controls_ = true;
    const std::optional<ControlChanges> changes = set_controls(flow, *next.setup, *origin_.setup);
    if (!changes) {
      next.flow = std::make_shared<Solver>(flow.domain.backend, *next.setup, clock.time);
      remap(*next.flow, flow);
    } else if (changes->any()) {
      const bool ramps = is_signal && ramp_to_controls(flow, *changes, before);
      next.steering = {clock.steps, ramps && changes->any_but_surfaces()};
      if (ramps) return next;
      if (!before_jump_) before_jump_.emplace(flow.domain.backend, flow.setup);
      before_jump_->copy(flow.domain.backend, flow.state);
      has_jumped_ = true;
      jump_to_controls(flow, *changes);
    }
    return next;
  }

  void return_to_origin() {
    if (!std::exchange(has_other_controls_, false)) return;
    Solver& flow = *origin_.flow;
    const bool had_jumped = std::exchange(has_jumped_, false);
    if (had_jumped) flow.state.copy(flow.domain.backend, *before_jump_);
    const ControlChanges undone = set_controls(flow, *origin_.setup, *origin_.setup).value();
    if (had_jumped || ramp_leaves_traces(flow, undone)) resume(flow);
  }

  Moment origin_;
  Moment present_;
  // The origin's flow takes a change of controls itself, so these tell how to undo that.
  bool has_other_controls_ = false;
  bool has_jumped_ = false;
  std::optional<FlowState<Backend, Real>> before_jump_;
  bool is_stepping_ = false;
};

}  // namespace eddyline
