// A flow's scalars, if it has any, and what their buoyancy and their centrifugal force do to its
// steps.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "flow/diagnostics/diagnostics.hpp"
#include "flow/medium/medium.hpp"
#include "flow/scalars/scalar_layout.hpp"
#include "flow/turbulence/wall_law.hpp"

namespace eddyline {

template <class Backend, class Real>
class ScalarCoupling {
 public:
  /// The arguments must outlive it.
  ScalarCoupling(const Domain<Backend, Real>& domain, const Controls<Backend, Real>& controls,
                 Boundaries<Backend, Real>& boundaries, const Medium<Backend, Real>& medium,
                 Diagnostics<Backend, Real>& diagnostics, StepControl& step_control,
                 FlowState<Backend, Real>& state, const std::vector<double>* flow_rates)
      : domain_(&domain),
        outlets_(&boundaries.open().layout()),
        diagnostics_(&diagnostics),
        step_control_(&step_control),
        state_(&state) {
    if (domain.setup.scalars.empty()) return;
    std::optional<EddyFields<Real>> eddies;
    if (medium.turbulence()) eddies = medium.turbulence()->fields();
    scalars_ =
        make_scalars<Backend, Real>({&domain.backend, &domain.setup, &controls, &domain.geometry,
                                     &domain.layout, boundaries.sides(), &state, &state.budgets,
                                     &state.report.scalars, &state.conductors, flow_rates, eddies});
  }

  explicit operator bool() const { return scalars_ != nullptr; }
  Scalars<Backend, Real>* operator->() const { return scalars_.get(); }
  Scalars<Backend, Real>& operator*() const { return *scalars_; }

  /// The buoyancy of a scalar's level belongs to the pressure's datum, so both move together.
  /// Returns whether they have; the forcing must then be evaluated anew.
  bool follow_levels() {
    if (!scalars_ || !scalars_->follow_levels(time(), state_->report.scalars) ||
        !has_buoyancy(setup().scalars))
      return false;
    PressureDatum datum = state_->datum;
    datum.lift = step_control_->surroundings().datum(time(), state_->levels).lift;
    state_->rebase(domain_->backend, domain_->geometry.metric(), datum);
    return true;
  }

  void advance_first_half(double dt) {
    if (scalars_) scalars_->begin_step(time(), dt, turnover());
  }

  void advance_second_half() {
    if (scalars_) {
      scalars_->end_step(time(), turnover(), domain_->swept(), diagnostics_->loads.pieces(),
                         state_->report.scalars);
    }
    if (scalars_ || setup().forcing.varies_in_time()) read();
  }

  /// After anything but a step has set the scalars. Rates stay as they were, or start at 0.
  void reset_budgets() {
    if (scalars_)
      scalars_->reset_budget(time(), diagnostics_->loads.pieces(), state_->report.scalars);
    for (ScalarReport& scalar : state_->report.scalars)
      scalar.rates.resize(scalar_places(setup()).size());
    read();
  }

  /// After the state has been replaced, or the controls have changed.
  void resume() {
    if (scalars_) scalars_->resume(time());
    read();
  }

 private:
  [[nodiscard]] const FlowSetup& setup() const { return domain_->setup; }
  [[nodiscard]] double time() const { return state_->clock.time; }

  /// Eddies mix a cell's fluid with its neighbours' too, and so count as the flow through it does.
  [[nodiscard]] double turnover() const {
    const double mixing = setup().is_turbulent() ? state_->clock.viscous_rate : 0;
    return diagnostics_->integrals().turnover + 2 * mixing / turbulent_prandtl;
  }

  void read() {
    Sampler<Backend, Real>& probes = diagnostics_->probes;
    if (!probes.scalars().empty()) {
      probes.measure(*scalars_);
      domain_->backend.synchronize();
    }
    state_->report.scalars_at_probes.assign(probes.scalars().begin(), probes.scalars().end());
    feel_buoyancy();
  }

  /// Differences of a scalar move the fluid. Its own distance from the reference does so only along
  /// a periodic axis, and through the openings' heads.
  void feel_buoyancy() {
    double buoyancy = 0;
    std::vector<double> middles = state_->levels;
    for (std::size_t n = 0; const ScalarReport& now : state_->report.scalars) {
      const Scalar& scalar = setup().scalars[n];
      const double excess = greater(now.highest - scalar.reference, scalar.reference - now.lowest);
      const bool drives = (scalar.buoyancy.x != 0 && setup().grid.x.periodic()) ||
                          (scalar.buoyancy.y != 0 && setup().grid.y.periodic());
      buoyancy +=
          length(scalar.buoyancy) * (drives ? excess : lesser(excess, now.highest - now.lowest));
      buoyancy += state_->budgets[n].centrifugal;
      middles[n++] = clamped(scalar.reference, now.lowest, now.highest);
    }
    step_control_->feel_buoyancy(
        buoyancy, outlets_->head_difference(step_control_->surroundings().datum(time(), middles)));
  }

  const Domain<Backend, Real>* domain_;
  const OutletLayout* outlets_;
  Diagnostics<Backend, Real>* diagnostics_;
  StepControl* step_control_;
  FlowState<Backend, Real>* state_;
  std::unique_ptr<Scalars<Backend, Real>> scalars_;
};

}  // namespace eddyline
