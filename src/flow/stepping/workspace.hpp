// The fields that hold something only during a step.
#pragma once

#include "flow/controls.hpp"
#include "flow/domain.hpp"
#include "flow/stepping/scheme.hpp"

namespace eddyline {

/// A row of a scheme, with the fields that it names.
template <class Real>
struct StageFields {
  int number;
  const Stage<Real>* values;  ///< In the back end's memory.
  bool is_implicit;
  bool starts_ramp;
  Correction correction;
  double slack;  ///< The divergence that it may leave, over the tolerance.
  FaceView<Real> from;
  FaceView<Real> predicted;
  FaceView<Real> to;  ///< The velocity at its end.
  FieldView<Real> pressure;
  FieldView<Real> potential;
  FieldView<Real> search;  ///< For conjugate gradients, in the cells and one ring around them.
  FaceView<Real> impulse;

  [[nodiscard]] bool is_last() const { return number == stage_count - 1; }
};

template <class Backend, class Real>
class Workspace {
 public:
  /// The arguments must outlive it.
  Workspace(const Domain<Backend, Real>& domain, const Controls<Backend, Real>& controls,
            FlowFields<Backend, Real>& state)
      : domain_(&domain),
        controls_(&controls),
        state_(&state),
        predicted_(domain.backend, state.velocity[Axis::x].box()),
        tendency_(domain.backend, domain.setup.grid.corners().grown(1)),
        impulse_(domain.backend, domain.geometry.window()) {}

  /// Allocates what only some schemes need.
  void reserve(const Scheme& scheme) {
    if (scheme.is_fully_projected() && search_.box().empty())
      search_ = {domain_->backend, domain_->setup.grid.cells().grown(1)};
  }

  [[nodiscard]] FaceView<Real> predicted() { return predicted_.view(); }
  /// R of the stage before.
  [[nodiscard]] FaceView<Real> tendency() { return tendency_.view(); }
  /// What the walls take for unit area, summed over the step.
  [[nodiscard]] FaceView<Real> impulse() { return impulse_.view(); }

  [[nodiscard]] StageFields<Real> stage(const Scheme& scheme, int number) {
    const StageRow& row = scheme.rows.at(number);
    const FaceView<Real> velocity = state_->velocity.view();
    const bool from_state = row.from == FaceBuffer::velocity;
    return {.number = number,
            .values = controls_->stage(number),
            .is_implicit = scheme.is_implicit(),
            .starts_ramp = scheme.ramps && number == 0,
            .correction = row.correction,
            .slack = row.slack,
            .from = from_state ? velocity : predicted(),
            .predicted = from_state ? predicted() : velocity,
            .to = row.correction == Correction::none ? predicted() : velocity,
            .pressure = field(row.pressure),
            .potential = field(row.potential),
            .search = row.potential == CellBuffer::tendency ? tendency().x : search_.view(),
            .impulse = impulse()};
  }

  /// For a projection between steps, which is posted as the first stage.
  [[nodiscard]] StageFields<Real> lone_stage() {
    Scheme scheme = scheme_of(StepKind::three_projections);
    scheme.rows[0] = scheme.rows.back();
    scheme.rows[0].potential = CellBuffer::tendency;
    return stage(scheme, 0);
  }

 private:
  [[nodiscard]] FieldView<Real> field(CellBuffer buffer) {
    if (buffer == CellBuffer::tendency) return tendency().y;
    return (buffer == CellBuffer::pressure ? state_->pressure : state_->next_pressure).view();
  }

  const Domain<Backend, Real>* domain_;
  const Controls<Backend, Real>* controls_;
  FlowFields<Backend, Real>* state_;
  FaceField<Real, Backend> predicted_;
  FaceField<Real, Backend> tendency_;
  FaceField<Real, Backend> impulse_;
  Field<Real, Backend> search_;  // where the tendency must outlast a solve
};

}  // namespace eddyline
