#include "live/traces/trace_recorder.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "output/coefficients.hpp"
#include "statistics/oscillation.hpp"

namespace eddyline {
namespace {

/// Of the time since the last change. The rest is the flow's answer to that change.
constexpr double counted_share = 0.6;
/// In reference times: the least over which a mean is taken, and the least that a plot spans.
constexpr double shortest_window = 2;
constexpr double shortest_plot = 5;
constexpr double means_in_span = 120;
/// A mean needs so many periods, or a steady force, and may drift by this share of the force.
constexpr double fewest_periods = 2;
constexpr double most_drift = 0.005;
/// Over so many reference times even an irregular force has one.
constexpr double long_window = 35;

/// Gives `records` the names and the order of `wanted`.
template <class Record, class Named>
void match_names(std::vector<Record>& records, const std::vector<Named>& wanted) {
  if (std::ranges::equal(records, wanted, {}, &Record::name, &Named::name)) return;
  std::vector<Record> matched;
  matched.reserve(wanted.size());
  for (const Named& named : wanted) {
    const auto found = std::ranges::find(records, named.name, &Record::name);
    matched.push_back(found != records.end() ? std::move(*found) : Record{.name = named.name});
  }
  records = std::move(matched);
}

void append(PlotTrace& trace, double time, std::optional<double> value) {
  if (!value || (!trace.times.empty() && trace.times.back() >= time)) return;
  trace.times.push_back(time);
  trace.values.push_back(*value);
}

void drop_before(PlotTrace& trace, double time) {
  const auto count = std::ranges::lower_bound(trace.times, time) - trace.times.begin();
  trace.times.erase(trace.times.begin(), trace.times.begin() + count);
  trace.values.erase(trace.values.begin(), trace.values.begin() + count);
}

double length_for(const Body& body, const Setup& setup, const Setup& opened) {
  const double own = reference_length(body.shape);
  if (body.inverted || !std::isnormal(own)) return setup.reference.length;
  const auto first = std::ranges::find(opened.flow.bodies, body.name, &Body::name);
  if (first == opened.flow.bodies.end()) return own;
  // A parameter may have resized the reference length with it.
  const double growth = own / reference_length(first->shape);
  const bool has_followed = setup.reference.length != opened.reference.length;
  return setup.reference.length * (has_followed || std::abs(growth - 1) < 1e-9 ? 1 : growth);
}

}  // namespace

double TraceRecorder::reference_time(const Setup& setup) const {
  const double length = setup.reference.length;
  return length / std::max(setup.reference.velocity.value_or(peak_speed_),
                           setup.flow.fluid.viscosity / length);
}

void TraceRecorder::unsettle(double until) {
  settled_from_ = std::max(settled_from_, until);
}

void TraceRecorder::mark_discontinuity(double until) {
  unsettle(until);
  discontinuous_until_ = std::max(discontinuous_until_, until);
  steps_to_skip_ = steps_of_a_discontinuity;
}

void TraceRecorder::unsettle(const Event& event, double time) {
  if (std::holds_alternative<Change>(event.action)) mark_discontinuity(time);
  if (const auto* drag = std::get_if<Drag>(&event.action)) mark_discontinuity(drag->until);
  if (const auto* stir = std::get_if<Stir>(&event.action); stir && stir->velocity) {
    unsettle(stir->until);
    if (stir->until <= time) mark_discontinuity(time);
  }
}

void TraceRecorder::record(Simulation& simulation, std::span<const DueOutput> /*due*/) {
  if (simulation.report().step > 0) add(simulation.report(), *simulation.setup());
}

void TraceRecorder::add(const StepReport& report, const Setup& setup) {
  const std::optional<CoefficientFactors> factors = coefficient_factors(setup);
  if (std::exchange(coefficients_, factors.has_value()) != factors.has_value()) bodies_.clear();
  match_names(bodies_, setup.flow.bodies);
  match_names(probes_, setup.flow.probes);

  const bool is_discontinuous = steps_to_skip_ > 0;
  if (is_discontinuous && time_ >= discontinuous_until_) --steps_to_skip_;
  time_ = report.time;
  if (is_discontinuous) unsettle(time_);
  peak_speed_ = std::max(peak_speed_, report.max_speed);

  const double span = reference_times * reference_time(setup);
  const auto record = [&](Series& series, double value) {
    series.add(report.time, report.dt, value, span);
  };
  const auto record_load = [&](Load& load, double force) {
    load.last = factors ? force * factors->force : force;
    if (!is_discontinuous) record(load.series, load.last);
  };
  record(energy_, report.kinetic_energy);
  for (std::size_t n = 0; n < bodies_.size(); ++n) {
    const Point force = factors.value_or(CoefficientFactors{}).resolved(report.bodies.at(n).force);
    record_load(bodies_[n].drag, force.x);
    record_load(bodies_[n].lift, force.y);
  }
  for (std::size_t n = 0; n < probes_.size(); ++n) {
    const Sample& sample = report.probes.at(n);
    record(probes_[n].u, sample.u);
    record(probes_[n].v, sample.v);
    record(probes_[n].vorticity, sample.vorticity);
    if (!is_discontinuous) record(probes_[n].pressure, sample.pressure - setup.reference.pressure);
  }
  if (time_ - last_mean_ >= span / means_in_span) extend_running_means(setup);
}

void TraceRecorder::extend_running_means(const Setup& setup) {
  last_mean_ = time_;
  const double oldest = time_ - reference_times * reference_time(setup);
  for (BodyRecord& body : bodies_) {
    const Findings findings = findings_of(body, setup);
    append(body.drag.running_mean, time_, findings.drag);
    append(body.lift.running_mean, time_, findings.lift);
    drop_before(body.drag.running_mean, oldest);
    drop_before(body.lift.running_mean, oldest);
  }
}

TraceRecorder::Findings TraceRecorder::findings_of(const BodyRecord& body,
                                                   const Setup& setup) const {
  const double unit = reference_time(setup);
  const double window = counted_share * std::min(time_ - settled_from_, reference_times * unit);
  if (window < shortest_window * unit) return {};
  const auto means_over = [&](double span) {
    return Findings{body.drag.series.mean(time_ - span), body.lift.series.mean(time_ - span)};
  };
  const Findings all = means_over(window);
  const PlotTrace lift = body.lift.series.means(time_ - window);
  if (!all.drag || !all.lift || lift.times.size() < 2) return {};

  const double force = std::hypot(*all.drag, *all.lift);
  const double noise = std::max(noise_in_force * force, coefficients_ ? noise_in_coefficient : 0);
  const std::optional<Oscillation> oscillation = find_oscillation(lift.times, lift.values, noise);
  const double periods = oscillation ? std::floor(window * oscillation->frequency) : 0;
  const bool is_periodic = periods >= fewest_periods;
  Findings found = is_periodic ? means_over(periods / oscillation->frequency) : all;
  if (is_periodic) found.frequency = oscillation->frequency;
  if (window >= long_window * unit) return found;

  // Until then, a mean must hold for its own latest part too.
  const auto [lowest, highest] = std::ranges::minmax(lift.values);
  const double allowed = most_drift * std::max(force, is_periodic ? highest - lowest : 0);
  const Findings late =
      means_over(is_periodic ? std::floor(periods / 2) / oscillation->frequency : window / 4);
  const bool holds = found.drag && found.lift && late.drag && late.lift &&
                     std::hypot(*late.drag - *found.drag, *late.lift - *found.lift) <= allowed &&
                     (is_periodic || highest - lowest <= 4 * allowed);
  return holds ? found : Findings{};
}

Traces TraceRecorder::traces(const Setup& setup, const Setup& opened) const {
  const double unit = reference_time(setup);
  Traces traces{.coefficients = setup.reference.velocity.has_value(),
                .begin = std::max(time_ - reference_times * unit, 0.0),
                .end = std::max(time_, std::min(shortest_plot * unit, setup.flow.time.end)),
                .energy = energy_.peaks()};

  const auto trace_of = [&](const Load& load, std::optional<double> mean, double factor) {
    LoadTrace trace{load.series.peaks(), load.running_mean, load.last, mean};
    append(trace.running_mean, time_, mean);
    for (PlotTrace* plot : {&trace.trace, &trace.running_mean}) {
      for (double& value : plot->values) value *= factor;
    }
    trace.last *= factor;
    if (trace.mean) *trace.mean *= factor;
    return trace;
  };
  for (const Body& body : setup.flow.bodies) {
    BodyTraces& shown = traces.bodies.emplace_back(BodyTraces{.name = body.name});
    shown.length = length_for(body, setup, opened);
    const double ratio = traces.coefficients ? setup.reference.length / shown.length : 1;
    const double factor = setup.flow.grid.axisymmetric ? ratio * ratio : ratio;
    const auto record = std::ranges::find(bodies_, body.name, &BodyRecord::name);
    if (record == bodies_.end() || coefficients_ != traces.coefficients) continue;
    const Findings findings = findings_of(*record, setup);
    shown.drag = trace_of(record->drag, findings.drag, factor);
    shown.lift = trace_of(record->lift, findings.lift, factor);
    if (findings.frequency && setup.reference.velocity) {
      shown.strouhal = *findings.frequency * shown.length / *setup.reference.velocity;
    }
  }
  for (const Probe& probe : setup.flow.probes) {
    const auto record = std::ranges::find(probes_, probe.name, &ProbeRecord::name);
    traces.probes.push_back(record == probes_.end()
                                ? ProbeTraces{.name = probe.name}
                                : ProbeTraces{probe.name, record->u.peaks(), record->v.peaks(),
                                              record->pressure.peaks(), record->vorticity.peaks()});
  }
  return traces;
}

}  // namespace eddyline
