#include "study/measurements.hpp"

#include <algorithm>
#include <cmath>

#include "output/coefficients.hpp"
#include "study/oscillation.hpp"

namespace eddyline {
namespace {

constexpr std::size_t fluid_signals = 2;
constexpr std::size_t signals_per_probe = 4;
constexpr std::size_t signals_per_boundary = 2;
constexpr std::size_t signals_per_body = 3;

/// Lift that varies by less than this part of the whole force is the pressure solve's residue.
constexpr double noise_in_force = 1e-4;
/// And so is a lift coefficient below this, where the whole force is next to nothing.
constexpr double noise_in_coefficient = 1e-6;

/// How many steps of lift are kept: 32 MB of them, but enough for several periods on a fine grid.
std::size_t lift_capacity(std::size_t bodies) {
  constexpr std::size_t values = std::size_t{1} << 22U;
  constexpr std::size_t fewest_steps = std::size_t{1} << 14U;
  return std::max(values / (bodies + 1), fewest_steps);
}

Statistics scaled(const Statistics& of, double factor) {
  return {of.mean * factor, of.deviation * factor, of.min * factor, of.max * factor,
          of.last * factor};
}

}  // namespace

Measurements::Measurements(const Setup& setup)
    : setup_(&setup),
      state_(fluid_signals + signals_per_probe * setup.flow.probes.size() +
                 signals_per_boundary * setup.flow.boundaries.size(),
             WindowRule::of(setup), Sampling::instants),
      loads_(signals_per_body * setup.flow.bodies.size(), WindowRule::of(setup),
             Sampling::step_averages),
      lift_capacity_(lift_capacity(setup.flow.bodies.size())) {}

void Measurements::add(const StepReport& report) {
  steps_ = report.step;
  max_divergence_ = std::max(max_divergence_, report.divergence);
  add_state(report);
  if (report.step > 0 && !report.bodies.empty()) add_loads(report);
}

void Measurements::add_state(const StepReport& report) {
  values_.assign({report.mean_velocity.x, report.mean_velocity.y});
  for (const Sample& probe : report.probes) {
    values_.insert(values_.end(), {probe.u, probe.v, probe.pressure, probe.vorticity});
  }
  for (const BoundaryFlux& boundary : report.boundaries) {
    values_.insert(values_.end(), {boundary.flow_rate, boundary.pressure});
  }
  state_.add(report.time, values_);
}

void Measurements::add_loads(const StepReport& report) {
  values_.clear();
  for (const BodyLoad& load : report.bodies) {
    values_.insert(values_.end(), {load.force.x, load.force.y, load.moment});
    lifts_.push_back(load.force.y);
  }
  loads_.add(report.time, values_);

  lift_times_.push_back(report.time - report.dt / 2);
  const double begin = loads_.window().begin;
  while (!lift_times_.empty() &&
         (lift_times_.size() > lift_capacity_ || lift_times_.front() < begin)) {
    lift_times_.pop_front();
    lifts_.erase(lifts_.begin(), lifts_.begin() + std::ssize(report.bodies));
  }
}

void Measurements::settle() {
  state_.settle();
  loads_.settle();
  lift_times_.clear();
  lifts_.clear();
}

Findings Measurements::findings(const Areas& areas) const {
  const FlowSetup& flow = setup_->flow;
  Findings findings{.steps = steps_,
                    .time = state_.window().end,
                    .max_divergence = max_divergence_,
                    .window = state_.window()};
  std::size_t signal = 0;
  const auto next = [&] { return state_.of(signal++); };  // braces evaluate from left to right
  findings.fluid = {areas.fluid, next(), next()};
  for (const Probe& probe : flow.probes) {
    findings.probes.push_back({probe.name, next(), next(), next(), next()});
  }
  for (const Boundary& boundary : flow.boundaries) {
    findings.boundaries.push_back({boundary.name, next(), next()});
  }
  for (std::size_t body = 0; body < flow.bodies.size(); ++body) {
    findings.bodies.push_back(summary_of(body, areas.bodies[body]));
  }
  return findings;
}

BodySummary Measurements::summary_of(std::size_t body, double area) const {
  BodySummary summary{.name = setup_->flow.bodies[body].name, .area = area};
  if (steps_ == 0) return summary;
  const std::size_t first = signals_per_body * body;
  const LoadStatistics loads{loads_.of(first), loads_.of(first + 1), loads_.of(first + 2)};
  summary.loads = loads;
  summary.power = Statistics{};  // no work is done on a fixed body
  if (const auto factors = coefficient_factors(*setup_)) {
    summary.coefficients = {scaled(loads.x, factors->force), scaled(loads.y, factors->force),
                            scaled(loads.moment, factors->moment)};
    summary.strouhal = strouhal_of(body, loads);
  }
  return summary;
}

std::optional<double> Measurements::strouhal_of(std::size_t body,
                                                const LoadStatistics& loads) const {
  const std::vector<double> times(lift_times_.begin(), lift_times_.end());
  std::vector<double> lifts(times.size());
  for (std::size_t step = 0; step < lifts.size(); ++step) {
    lifts[step] = lifts_[step * setup_->flow.bodies.size() + body];
  }
  const double force = std::hypot(loads.x.mean, loads.x.deviation, loads.y.mean);
  const double noise =
      std::max(noise_in_force * force, noise_in_coefficient / coefficient_factors(*setup_)->force);
  const std::optional<Oscillation> oscillation = find_oscillation(times, lifts, noise);
  if (!oscillation) return std::nullopt;
  return oscillation->frequency * setup_->reference.length / *setup_->reference.velocity;
}

}  // namespace eddyline
