#include "run/recorders/settling_watch.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "setup/derived/forcing_bounds.hpp"
#include "setup/derived/setup_sequence.hpp"

namespace eddyline {
namespace {

/// A look costs a few spectra, so looks draw apart: a run overshoots by 3% at most.
constexpr std::int64_t steps_between_looks = 16;
constexpr std::int64_t looks_in_its_age = 32;
/// A shorter period is the solver's chatter.
constexpr double fewest_steps_in_a_period = 12;

/// The mean speed of the boundaries and bodies, and the mean acceleration.
Point mean_drive(const ForcingBounds& forcing, double from, double span) {
  constexpr int looks = 211;  // a prime, to meet no period's zeros
  Point sum;
  for (int look = 0; look < looks; ++look) {
    const ForcingLevel level = forcing.at(from + span * (look + 0.5) / looks);
    sum = sum + Point{level.speed, level.acceleration};
  }
  return sum * (1.0 / looks);
}

/// Whether what drives the flow is as strong in windows up to the run's end as it was in this one.
bool keeps_its_drive(const FlowSetup& flow, Window window) {
  constexpr int windows = 16;
  constexpr double sampling_error = 0.05;
  const ForcingBounds forcing(flow);
  const double span = window.end - window.begin;
  if (!forcing.varies_in_time()) return true;
  const Point now = mean_drive(forcing, window.begin, span);
  for (int n = 1; n <= windows; ++n) {
    const double end = std::lerp(window.end, flow.time.end, static_cast<double>(n) / windows);
    const Point change = mean_drive(forcing, end - span, span) - now;
    if (std::abs(change.x) > sampling_error * now.x || std::abs(change.y) > sampling_error * now.y)
      return false;
  }
  return true;
}

}  // namespace

SettlingWatch::SettlingWatch(const Setup& setup, const Simulation& simulation,
                             const Measurements& measurements, SnapshotWriter& snapshots)
    : simulation_(&simulation), measurements_(&measurements), snapshots_(&snapshots) {
  const auto settles = [](const Setup* stage) { return stage->settling_tolerance.has_value(); };
  if (setup.statistics_from && std::ranges::any_of(SetupSequence(setup).setups, settles)) {
    throw SetupError("statistics.from",
                     "statistics.from cannot go with 'until: settled', which finds its own window; "
                     "remove it, or give a time.end and no time.until");
  }
}

void SettlingWatch::archive(const Archive& to) {
  if (to.restoring() && !to.has("next_look")) return;
  to("next_look", next_look_);
  to("times", last_event_, stop_time_);
  to("met", met_);
  // A resumed run may have a tighter tolerance, or none.
  if (met_ && *met_ > simulation_->setup()->settling_tolerance.value_or(0)) met_.reset();
}

void SettlingWatch::record(Simulation& simulation, std::span<const DueOutput> /*due*/) {
  const Setup& setup = *simulation.setup();
  const StepReport& report = simulation.report();
  if (!setup.settling_tolerance || met_ || report.step == 0) return;
  const bool is_due = report.step >= next_look_;
  if (!is_due && report.time < setup.flow.time.end) return;
  if (is_due)
    next_look_ = report.step + std::max(steps_between_looks, report.step / looks_in_its_age);
  const Averaging averaging = measurements_->averaging().value();
  if (doubt(averaging)) return;
  met_ = setup.settling_tolerance;
  stop_time_ = snapshots_->average_anew(averaging);
}

void SettlingWatch::follow_events(Simulation& simulation) {
  last_event_ = simulation.report().time;
  met_.reset();
}

bool SettlingWatch::has_enough() const {
  return met_ && simulation_->report().time >= stop_time_;
}

std::optional<std::string> SettlingWatch::doubt() const {
  return doubt(measurements_->averaging().value());
}

std::optional<std::string> SettlingWatch::doubt(const Averaging& averaging) const {
  const Setup& setup = *simulation_->setup();
  if (auto why = why_unsettled(measurements_->leading_signals(), averaging,
                               setup.settling_tolerance.value()))
    return why;
  const auto [begin, end] = averaging.window;
  if (static_cast<double>(averaging.periods) * fewest_steps_in_a_period * simulation_->report().dt >
      end - begin)
    return "it swings from step to step";
  if (last_event_ > std::midpoint(begin, end)) return "its last event was too late";
  if (!keeps_its_drive(setup.flow, averaging.window)) return "what drives it changes later";
  return std::nullopt;
}

}  // namespace eddyline
