#include "flow/stepping/step_control.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <optional>

#include "flow/scalars/scalar_layout.hpp"
#include "storage/archive.hpp"

namespace eddyline {
namespace {

/// Following a forcing that jumps or starts from nothing shortens a step by at most this factor.
constexpr double most_refinement = 64;
/// A forcing that varies is looked at this often in a run, if the fluid is at rest or steps
/// implicit.
constexpr double looks_at_forcing = 500;
/// An implicit step errs by a share of the flow that goes as (change in the step)·(decay in it).
/// This bound on that product lets a freely decaying flow lose 5% a step.
constexpr double most_change_by_decay = 0.0025;

/// A fixed step needs no parts if it is shorter than this, in times of the flow's viscous decay.
constexpr double harmless_decay = 1;

/// The change of a quadratic measure's root, as a share of that of `peak` if it is larger.
double relative_change(double before, double after, double peak) {
  const double largest = std::max({before, after, peak});
  return largest > 0 ? std::abs(std::sqrt(after) - std::sqrt(before)) / std::sqrt(largest) : 0;
}

}  // namespace

bool expects_implicit_steps(const FlowSetup& setup, double speed) {
  if (const Stepping choice = viscous_stepping(setup); choice != Stepping::automatic)
    return choice == Stepping::implicit_term;
  if (setup.time.step) return *setup.time.step > viscous_step(setup);
  const double worthwhile = implicit_step_cost * viscous_step(setup);
  return worthwhile < (most_growth - 1) * setup.time.end &&
         worthwhile * speed < setup.time.cfl * setup.grid.smallest_width();
}

double count_steps(double span, double limit) {
  constexpr double rounding = 1e-9;  // so that a step that divides the span is kept
  return std::ceil(span / limit * (1 - rounding));
}

void StepHistory::archive(const Archive& to) {
  to("time", time);
  to("steps", steps);
  to("last_limit", last_limit);
  to("reach", implicit_dt_limit);
  to("was_implicit", was_implicit);
  to("typical_dt", typical_dt);
  to("peak_vigor", peak.kinetic_energy, peak.enstrophy);
  to("fastest_boundary", fastest_boundary);
  to("gained_speed", gained_speed);
  if (to.restoring() ? to.has("viscous_rate") : viscous_rate > 0) to("viscous_rate", viscous_rate);
  for (std::size_t n = 0; Swing& swing : swings)
    to.at("drive").at(n++)("swing", swing.lowest, swing.highest);
  to.require(std::isfinite(time) && time >= 0, "time");
  to.require(steps >= 0 && steps < std::numeric_limits<std::int64_t>::max() / 2, "steps");
}

StepControl::StepControl(const FlowSetup& setup, StepHistory& history, bool is_viscosity_exact)
    : setup_(&setup),
      forcing_(setup),
      limits_(setup),
      history_(&history),
      is_viscosity_exact_(is_viscosity_exact) {
  // Steps start as short as the fluid takes to cross a cell under the steepest fall of pressure, or
  // a scalar to diffuse across one, and then grow.
  double limit =
      std::sqrt(setup.time.cfl * setup.grid.smallest_width() / forcing_.steepest_start());
  for (const Scalar& scalar : setup.scalars)
    limit = std::min(limit, 1 / diffusion_rate(scalar, setup));
  history = {.last_limit = limit, .swings = forcing_.no_swings()};
}

void StepControl::take_over(const StepControl& before) {
  *history_ = *before.history_;
  history_->swings = forcing_.inherited(before.forcing_, before.history_->swings);
}

void StepControl::follow_controls() {
  forcing_.follow_controls();
  limits_ = StabilityLimits(*setup_);
}

ForcingLevel StepControl::forcing_at(double time) const {
  ForcingLevel level = forcing_.at(time, head_);
  level.acceleration += buoyancy_;
  for (const Zone& zone : setup_->zones)
    level.acceleration += length(zone.force) / setup_->fluid.density;
  return level;
}

double StepControl::stable_step(double cfl_rate) const {
  return limits().stable_step(cfl_rate, forcing_at(history_->time), false);
}

double StepControl::cruising_step(double cfl_rate) const {
  const double stable = limits().stable_step(cfl_rate, forcing_at(history_->time), true);
  return forcing_.varies_in_time() ? std::min(stable, setup_->time.end / looks_at_forcing) : stable;
}

double StepControl::longest_fixed_step(double cfl_rate) const {
  return limits().longest_fixed_step(cfl_rate, forcing_at(history_->time));
}

/// Shortens a step until it is stable at its end too, and until the forcing is smooth over it or it
/// is down to `shortest`.
double StepControl::follow_forcing(double limit, double shortest, double target, double cfl_rate,
                                   bool implicit) const {
  while (true) {
    const double dt =
        std::min(limit, target - history_->time);  // the scene need not be defined beyond
    const double at_end = limits().stable_step(cfl_rate, forcing_at(history_->time + dt), implicit);
    if (at_end < dt) {
      limit = std::max(at_end * 0.99, dt / 2);  // 0.99, so that a falling forcing ends the search
    } else if (dt > shortest && !forcing_.is_smooth(history_->time, dt, history_->swings)) {
      limit = dt * 0.7;
    } else {
      return limit;
    }
  }
}

double StepControl::explicit_limit(double target, double cfl_rate) const {
  double stable = stable_step(cfl_rate);
  if (!forcing_.varies_in_time()) return std::min(stable, most_growth * history_->last_limit);

  if (cfl_rate == 0) stable = std::min(stable, setup_->time.end / looks_at_forcing);
  return follow_forcing(std::min(stable, most_growth * history_->last_limit),
                        std::min(stable / most_refinement, setup_->time.end / looks_at_forcing),
                        target, cfl_rate, false);
}

/// `shortest` is the explicit limit.
double StepControl::implicit_limit(double target, double cfl_rate, double shortest) const {
  // What holds explicit steps well below their stable length is a jump in the forcing.
  if (shortest < stable_step(cfl_rate) / 2) return shortest;
  double limit = std::min(history_->implicit_dt_limit, cruising_step(cfl_rate));
  if (forcing_.varies_in_time() && limit > shortest)
    limit = follow_forcing(limit, shortest, target, cfl_rate, true);
  return std::max(limit, shortest);
}

/// How many explicit steps an implicit one must stand for. It is less once they have begun, so that
/// a flow near the threshold does not go back and forth.
double StepControl::least_gain() const {
  if (setup_->solver.viscosity == Stepping::implicit_term || is_viscosity_exact_) return 0;
  return implicit_step_cost * (history_->was_implicit ? 0.8 : 1);
}

double StepControl::typical_step(double implicit_dt) const {
  constexpr double leeway = 3;
  const double typical = history_->typical_dt > 0 ? history_->typical_dt : limits().viscous_step();
  if (implicit_dt < typical * leeway && implicit_dt > typical / leeway) return history_->typical_dt;
  return implicit_dt > limits().viscous_step() ? implicit_dt : 0;
}

TimeStep StepControl::plan(double target, double cfl_rate) const {
  const Stepping viscosity = viscous_stepping(*setup_);
  const std::optional<double>& fixed = setup_->time.step;
  const double remaining = target - history_->time;
  const double limit = fixed ? *fixed : explicit_limit(target, cfl_rate);
  double count = count_steps(remaining, limit);
  double implicit_dt_limit = 0;
  bool implicit = false;
  if (viscosity != Stepping::explicit_term && fixed) {
    implicit = viscosity == Stepping::implicit_term ||
               count < count_steps(remaining, limits().viscous_step());
  } else if (viscosity != Stepping::explicit_term) {
    implicit_dt_limit = implicit_limit(target, cfl_rate, limit);
    const double fewer = count_steps(remaining, implicit_dt_limit);
    implicit = count >= least_gain() * fewer;
    if (implicit) count = fewer;
  }
  const double dt = remaining / count;
  const double end_time = count == 1 ? target : history_->time + dt;
  return {dt,
          end_time,
          limit,
          forcing_at(end_time),
          implicit_dt_limit,
          implicit,
          implicit ? typical_step(dt) : 0};
}

TimeStep StepControl::part_of(const TimeStep& whole, const EnergyAndEnstrophy& now) const {
  if (!setup_->time.step || !whole.implicit) return whole;
  // A fluid at rest tells nothing. With no bodies, its narrowest passage is the domain.
  const Point size = setup_->grid.bounds().size();
  const double at_rest =
      setup_->bodies.empty() ? square(std::min(size.x, size.y) / std::numbers::pi) : 0;
  const double harmless = harmless_decay / setup_->fluid.viscosity *
                          (now.enstrophy > 0 ? now.kinetic_energy / now.enstrophy : at_rest);
  const double implicit_dt_limit = std::max(history_->implicit_dt_limit, limits().viscous_step());
  const double remaining = whole.end_time - history_->time;
  const double count = count_steps(remaining, std::max(implicit_dt_limit, harmless));
  TimeStep part = whole;
  part.implicit_dt_limit = std::min(implicit_dt_limit, whole.limit);
  if (count <= 1 && remaining > whole.dt * (1 - 1e-9)) return part;
  part.dt = remaining / count;
  part.is_last_part = count == 1;
  part.end_time = part.is_last_part ? whole.end_time : history_->time + part.dt;
  part.forcing = forcing_at(part.end_time);
  part.typical_dt = typical_step(part.dt);
  return part;
}

void StepControl::advance(const TimeStep& step) {
  history_->time = step.end_time;
  if (step.is_last_part) ++history_->steps;
  history_->last_limit = step.limit;
  // A tenth of the time since the last discontinuity: modes that are too quick for that have died
  // away.
  history_->implicit_dt_limit = step.implicit_dt_limit + (most_growth - 1) * step.dt;
  history_->was_implicit = step.implicit;
  history_->typical_dt = step.typical_dt;
  history_->fastest_boundary = std::max(history_->fastest_boundary, step.forcing.speed);
  history_->gained_speed += step.forcing.acceleration * step.dt;
  forcing_.widen(history_->swings, history_->time);
}

void StepControl::adapt(const TimeStep& step, const EnergyAndEnstrophy& before,
                        const StepReport& after, double peak_speed) {
  // What is left of a flow that has died away, or of a forcing that pressure holds, is noise.
  const double noise = std::max(1e-6 * peak_speed, 1e-4 * step.forcing.acceleration * step.dt);
  if (after.max_speed <= noise || after.kinetic_energy <= 0) return;
  // A flow that is driven to and fro passes through rest, so it is measured against its swing.
  if (forcing_.varies_in_time()) {
    history_->peak = {std::max(history_->peak.kinetic_energy, after.kinetic_energy),
                      std::max(history_->peak.enstrophy, after.enstrophy)};
  }
  const double change = std::max(
      relative_change(before.kinetic_energy, after.kinetic_energy, history_->peak.kinetic_energy),
      relative_change(before.enstrophy, after.enstrophy, history_->peak.enstrophy));
  const double decay = step.dt * setup_->fluid.viscosity * after.enstrophy / after.kinetic_energy;
  const double product = change * std::max(change, decay);
  if (product > 0)
    history_->implicit_dt_limit =
        std::min(history_->implicit_dt_limit, step.dt * std::sqrt(most_change_by_decay / product));
}

}  // namespace eddyline
