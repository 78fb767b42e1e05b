#include "simulation/steady/steady_judge.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "setup/derived/forcing_bounds.hpp"
#include "storage/archive.hpp"

namespace eddyline {
namespace {

constexpr std::size_t spans_kept = 3;
/// Looks draw apart with the flow's age, so that a slow change stands out from the noise.
constexpr double spacing_by_age = 0.04;
/// Loads that are constant to this share of the tolerance, which by default is to seven digits,
/// stand in for the velocity.
constexpr double share_for_loads = 0.05;
/// Of a pattern between two looks, over the tolerance. A travelling wave goes much farther.
constexpr double most_drift = 100;
/// A test's disturbance, over the tolerance.
constexpr double test_strength = 100;

/// That in which the flow crosses the reference length, or in which viscosity does, if shorter.
double reference_time(const Setup& setup, double peak_speed) {
  const double length = setup.reference.length;
  const double speed = setup.reference.velocity.value_or(peak_speed);
  return length / std::max(speed, setup.flow.fluid.viscosity / length);
}

}  // namespace

void SteadyJudge::begin(const Setup& setup, double time) {
  since_ = last_look_ = time;
  spans_.clear();
  readings_.clear();
  confirming_span_ = 0;
  // A start tests a flow only if that has its full strength at once.
  const FlowSetup& flow = setup.flow;
  const ForcingBounds drive(flow);
  const bool is_undisturbed = flow.initial.noise && flow.initial.noise->amplitude == 0;
  is_tested_ = time == 0 && !is_undisturbed && !has_buoyancy(flow.scalars) &&
               !drive.varies_in_time() && drive.at(0).acceleration == 0;
}

bool SteadyJudge::is_due(const Setup& setup, const StepReport& report) {
  peak_speed_ = std::max(peak_speed_, report.max_speed);
  peak_spreads_.resize(report.scalars.size());
  for (std::size_t n = 0; const ScalarReport& scalar : report.scalars) {
    peak_spreads_[n] = std::max(peak_spreads_[n], scalar.highest - scalar.lowest);
    ++n;
  }

  const double elapsed = report.time - last_look_;
  readings_.resize(std::max<std::size_t>(3 * report.bodies.size(), 1) + 2 * report.probes.size() +
                   report.boundaries.size());
  auto reading = readings_.begin();
  const auto note = [&](double value) {
    reading->mean += (value - reading->mean) * std::min(report.dt / elapsed, 1.0);
    reading->lowest = std::min(reading->lowest, value);
    reading->highest = std::max(reading->highest, value);
    ++reading;
  };
  for (const BodyLoad& load : report.bodies) {
    const Point force = load.force - load.buoyancy;
    for (const double value : {force.x, force.y, load.moment / setup.reference.length}) note(value);
  }
  if (report.bodies.empty()) note(report.kinetic_energy);
  for (const Sample& probe : report.probes) {
    for (const double value : {probe.u, probe.v}) note(value);
  }
  for (std::size_t n = 0; const Boundary& boundary : setup.flow.boundaries)
    note(report.boundaries[n++].flow_rate / (boundary.to - boundary.from));
  if (confirming_span_ > 0) return elapsed >= confirming_span_;
  return elapsed >=
         std::max(reference_time(setup, peak_speed_), spacing_by_age * (report.time - since_));
}

/// With no bodies, the kinetic energy stands for them. It is infinite if anything that is reported
/// swings by the tolerance.
double SteadyJudge::change_of_loads(const StepReport& report, double speed,
                                    double tolerance) const {
  const auto loads = std::span(readings_).first(std::max<std::size_t>(3 * report.bodies.size(), 1));
  double size = 0;
  double change = 0;
  for (const Reading& load : loads) {
    size = std::max(size, std::abs(load.mean));
    change = std::max(change, std::abs(load.mean - load.mean_before));
  }
  for (std::size_t n = 0; const Reading& reading : readings_) {
    if (reading.highest - reading.lowest > tolerance * (n++ < loads.size() ? size : speed))
      return HUGE_VAL;
  }
  return size > 0 ? change / size : HUGE_VAL;
}

bool SteadyJudge::has_arrived(std::size_t field, double tolerance, double rounding) const {
  const Span& last = spans_.back();
  if (last.changes[field] <= rounding) return true;
  if (spans_.size() < spans_kept || last.changes[field] > tolerance) return false;
  double slowest = HUGE_VAL;
  for (std::size_t n = 1; n < spans_.size(); ++n) {
    const auto pace = [&](const Span& span) { return span.changes[field] / span.length; };
    const double decay = std::log(pace(spans_[n - 1]) / pace(spans_[n]));
    slowest = std::min(slowest, 2 * decay / (spans_[n - 1].length + spans_[n].length));
  }
  return last.changes[field] <= tolerance * std::expm1(slowest * last.length);
}

bool SteadyJudge::is_steady(const Setup& setup, const StepReport& report,
                            std::span<const double> changes) {
  const FlowSetup& flow = setup.flow;
  const double tolerance = flow.time.steady_tolerance.value();
  const double rounding =
      std::min(tolerance / 4, 4 * (setup.precision == Precision::single_precision
                                       ? double{std::numeric_limits<float>::epsilon()}
                                       : std::numeric_limits<double>::epsilon()));
  const auto share = [](double change, double scale) { return change > 0 ? change / scale : 0; };

  // Against the fastest so far, so that a flow that dies away is steady in the end. A fluid that
  // buoyancy leaves at rest has only the speed at which that scalar diffuses to go by.
  double speed = peak_speed_;
  for (const Scalar& scalar : flow.scalars) {
    if (scalar.buoyancy != Point{})
      speed = std::max(speed, scalar.diffusivity / setup.reference.length);
  }
  Span span{report.time - last_look_,
            {share(changes[0], speed)},
            change_of_loads(report, speed, tolerance)};
  for (std::size_t n = 0; n < flow.scalars.size(); ++n)
    span.changes.push_back(share(changes[1 + n], peak_spreads_[n]));
  if (spans_.size() == spans_kept) spans_.erase(spans_.begin());
  spans_.push_back(std::move(span));
  last_look_ = report.time;
  for (Reading& reading : readings_) reading = {.mean_before = reading.mean};
  if (std::exchange(confirming_span_, 0) > 0) {
    // Steps in pseudo-time have judged the whole, and have tested it by their unevenness.
    is_tested_ = is_tested_ || flow.is_turbulent();
    return flow.is_turbulent() || std::ranges::max(spans_.back().changes) <= tolerance;
  }

  const bool loads_are_constant =
      spans_.size() == spans_kept &&
      std::max(spans_[1].of_loads, spans_[2].of_loads) <= share_for_loads * tolerance;
  // Nothing holds a pattern of rolls in its place along a periodic axis, so it may creep for ever.
  const std::vector<double>& last = spans_.back().changes;
  const bool only_drifts =
      loads_are_constant && flow.bodies.empty() && has_buoyancy(flow.scalars) &&
      (flow.grid.x.periodic() || flow.grid.y.periodic()) && last[0] <= most_drift * tolerance;
  const bool has_constant_forces = loads_are_constant && !flow.bodies.empty();
  if (!has_constant_forces && !only_drifts && !has_arrived(0, tolerance, rounding)) return false;
  for (std::size_t n = 0; n < flow.scalars.size(); ++n) {
    const bool drifts_along =
        only_drifts && flow.scalars[n].buoyancy != Point{} && last[1 + n] <= 2 * last[0];
    if (!drifts_along && !has_arrived(1 + n, tolerance, rounding)) return false;
  }
  return ForcingBounds(flow).has_settled(report.time, tolerance);
}

std::optional<Disturbance> SteadyJudge::take_test(const Setup& setup) {
  if (std::exchange(is_tested_, true)) return std::nullopt;
  const std::optional<Disturbance> disturbance = disturbance_of_symmetry(setup.flow, peak_speed_);
  if (!disturbance) return std::nullopt;
  spans_.clear();
  return disturbance->at_most(test_strength * setup.flow.time.steady_tolerance.value());
}

void SteadyJudge::archive(const Archive& to) {
  to("last_look", last_look_);
  to("peak_speed", peak_speed_);
  if (!to.restoring() || to.has("peak_spreads")) to("peak_spreads", peak_spreads_);
  if (to.restoring() && !to.has("since")) return;
  to("since", since_);
  to("is_tested", is_tested_);
  if (!to.restoring() || to.has("confirming_span")) to("confirming_span", confirming_span_);
  to.table("readings", readings_, [](Reading& one) {
    return std::tie(one.mean, one.lowest, one.highest, one.mean_before);
  });
  const Archive spans = to.at("spans");
  spans_.resize(std::min(spans.count(spans_.size()), spans_kept));
  for (std::size_t n = 0; Span& span : spans_) {
    const Archive own = spans.at(n++);
    own("numbers", span.length, span.of_loads);
    own("changes", span.changes);
    own.require(span.changes.size() == 1 + peak_spreads_.size(), "changes");
  }
}

}  // namespace eddyline
