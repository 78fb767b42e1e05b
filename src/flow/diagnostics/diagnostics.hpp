// How a flow is measured and sampled.
#pragma once

#include <optional>
#include <vector>

#include "flow/diagnostics/axial_load.hpp"
#include "flow/diagnostics/buoyancy.hpp"
#include "flow/diagnostics/loads.hpp"
#include "flow/diagnostics/sampler.hpp"
#include "flow/pressure/projection.hpp"
#include "flow/stepping/blow_up.hpp"

namespace eddyline {

template <class Backend, class Real>
class Diagnostics {
 public:
  /// The arguments must outlive them.
  Diagnostics(const Domain<Backend, Real>& domain, const Controls<Backend, Real>& controls,
              Boundaries<Backend, Real>& boundaries, Projection<Backend, Real>& projection,
              Spectral<Backend, Real>* spectral, Workspace<Backend, Real>& workspace,
              FlowState<Backend, Real>& state)
      : loads(domain.backend, domain.setup, domain.solids, domain.geometry, workspace.impulse()),
        probes(domain.backend, domain.setup, domain.walls(), domain.geometry.mesh(),
               probe_points(domain.setup)),
        domain_(&domain),
        stages_(controls.stage(0)),
        boundaries_(&boundaries),
        projection_(&projection),
        spectral_(spectral),
        state_(&state),
        buoyancy_(domain.backend, domain.setup),
        integrals_(domain.backend, 1) {}

  /// Queues all that a report needs, as one kernel.
  void measure(PendingCheck pending = PendingCheck::none, bool is_pressure_moved = false) {
    const Integrate<Real> integrate{domain_->geometry.forms(), domain_->setup.grid.extent(),
                                    state_->velocity.view(), integrals_.data()};
    boundaries_->open().measure(stages_, state_->velocity.view());
    domain_->backend.at_once(
        projection_->measurement(integrate, stages_ + stage_count - 1, pending),
        probes.measurement(*state_, &stages_->skips_probes),
        loads.measurement(is_pressure_moved ? nullptr : stages_, state_->pressure.view()),
        boundaries_->measurement(*state_));
    if (spectral_) probes.measure(*spectral_);
  }

  // The rest go by the last measurement, and write to the state.

  [[nodiscard]] const Integrals& integrals() const { return integrals_[0]; }
  [[nodiscard]] bool is_finite() const { return std::isfinite(integrals_->kinetic_energy); }

  /// `gradient` is that of the pressure's datum.
  void read_loads(double dt, Point gradient) {
    loads.read(dt, state_->report.bodies);
    buoyancy_.add(loads, gradient, state_->datum.origin, domain_->walls_cross_cells(),
                  state_->report.bodies);
    for (BodyLoad& load : state_->report.bodies) keep_to_axis(domain_->setup.grid, load);
  }

  void read_areas() {
    state_->areas.clear();
    for (const AreaMoments& moments : loads.moments()) state_->areas.push_back(moments.area);
  }

  /// All but dt, the loads and the scalars.
  void read_report() {
    const SolveStatus& solves = projection_->report();
    StepReport& report = state_->report;
    // A drag may take a body out of the domain, or into another.
    if (domain_->moving && domain_->moving->glide_speed(report.time) > 0) read_areas();
    report.step = state_->clock.steps;
    report.time = state_->clock.time;
    report.kinetic_energy =
        spectral_ ? spectral_->integrals().kinetic_energy : integrals_->kinetic_energy;
    report.enstrophy = spectral_ ? spectral_->integrals().enstrophy : integrals_->enstrophy;
    report.mean_velocity = integrals_->momentum * (1 / state_->fluid_area(domain_->setup.grid));
    report.max_speed = solves.max_speed;
    report.divergence = solves.divergence;
    report.cycles = solves.cycles;
    report.converged = solves.failures == 0;
    state_->peak_speed = solves.peak_speed;
    if (domain_->moving) domain_->moving->tell_places(report.bodies);
    read_samples();
  }

  void read_samples() {
    probes.read(state_->datum, state_->report.probes);
    boundaries_->read(state_->datum, state_->report.boundaries);
  }

  /// `speed` is what the flow's start, forcing and bodies account for. Throws Diverged.
  void check_growth(double speed) const {
    if (!has_blown_up(domain_->setup, state_->report, speed + state_->imposed_speed)) return;
    FastestFace fastest;
    for (const Axis axis : {Axis::x, Axis::y})
      fastest.search(domain_->setup.grid, axis, state_->velocity[axis].box(),
                     state_->velocity[axis].to_host());
    throw explain_blow_up(domain_->setup, state_->report, fastest, stable_step);
  }

  Loads<Backend, Real> loads;
  Sampler<Backend, Real> probes;
  double stable_step = 0;  ///< As of the start or the last change, for advice after a blow-up.

 private:
  static std::vector<Point> probe_points(const FlowSetup& setup) {
    std::vector<Point> points;
    points.reserve(setup.probes.size());
    for (const Probe& probe : setup.probes) points.push_back(probe.at);
    return points;
  }

  const Domain<Backend, Real>* domain_;
  const Stage<Real>* stages_;
  Boundaries<Backend, Real>* boundaries_;
  Projection<Backend, Real>* projection_;
  Spectral<Backend, Real>* spectral_;  // if the flow has one
  FlowState<Backend, Real>* state_;
  Buoyancy<Backend, Real> buoyancy_;
  Pinned<Integrals, Backend> integrals_;
};

}  // namespace eddyline
