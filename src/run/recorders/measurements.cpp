#include "run/recorders/measurements.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <string>
#include <utility>

#include "expression/spelling.hpp"
#include "run/recorders/through_flow.hpp"
#include "setup/derived/boundary_pieces.hpp"
#include "setup/derived/carried_scalars.hpp"
#include "setup/derived/flow_regime.hpp"
#include "setup/derived/setup_sequence.hpp"

namespace eddyline {
namespace {

constexpr std::size_t fluid_signals = 2;
constexpr std::size_t through_signals = 3;
constexpr std::size_t signals_per_probe = 4;
constexpr std::size_t signals_per_boundary = 2;

/// How many steps of lift are kept: some four million over all bodies, but enough for several
/// periods on a fine grid.
std::size_t lift_capacity(const Setup& setup) {
  constexpr std::size_t values = std::size_t{1} << 22U;
  constexpr std::size_t fewest_steps = std::size_t{1} << 14U;
  const SetupSequence setups(setup);
  std::size_t bodies = 0;
  for (const Setup* one : setups.setups) bodies = std::max(bodies, one->flow.bodies.size());
  return std::max(values / (bodies + 1), fewest_steps);
}

/// About how many signals are traced.
std::size_t count_signals(const FlowSetup& flow) {
  constexpr std::size_t signals_per_body = 10;
  const std::size_t scalars = flow.scalars.size();
  return fluid_signals + through_signals + scalars +
         flow.bodies.size() * (signals_per_body + scalars) +
         flow.probes.size() * (signals_per_probe + scalars) +
         flow.boundaries.size() * (signals_per_boundary + scalars);
}

/// Traces get some 60 MB between them, unless that would leave each too few bins.
WindowRule rule_with_traces(const Setup& setup) {
  constexpr std::size_t all_bins = std::size_t{1} << 21U;
  WindowRule rule = WindowRule::of(setup);
  if (rule.given) return rule;
  rule.bins =
      std::clamp<std::size_t>(std::bit_floor(all_bins / count_signals(setup.flow)), 256, 8192);
  return rule;
}

}  // namespace

Measurements::Measurements(const Setup& setup, Simulation& simulation)
    : rule_(rule_with_traces(setup)),
      lift_capacity_(lift_capacity(setup)),
      fluid_(fluid_signals, rule_, Sampling::instants),
      through_(through_signals, rule_, Sampling::instants),
      spreads_(carried_scalars(setup.flow).size()),
      totals_(spreads_.size(), rule_, Sampling::instants) {
  for (const Scalar& scalar : carried_scalars(setup.flow)) scalar_names_.push_back(scalar.name);
  follow_events(simulation);
}

double Measurements::trace_bytes(const Setup& setup, double steps) {
  const auto bins = static_cast<double>(rule_with_traces(setup).bins);
  return std::min(bins, 2 * steps) *
         static_cast<double>(count_signals(setup.flow) * sizeof(Moments));
}

RunningStatistics Measurements::blank_probe() const {
  return {signals_per_probe + setup_->flow.scalars.size(), rule_, Sampling::instants};
}

RunningStatistics Measurements::blank_boundary() const {
  return {signals_per_boundary, rule_, Sampling::instants};
}

RunningStatistics Measurements::blank_rates() const {
  return {scalar_names_.size(), rule_, Sampling::step_averages};
}

void Measurements::follow_events(Simulation& simulation) {
  setup_ = simulation.setup();
  const Setup& setup = *setup_;
  const StepReport& report = simulation.report();
  fluid_area_ = simulation.areas().fluid;
  probes_.follow(setup.flow.probes, [&] { return blank_probe(); });
  probes_.pass(report.time);
  boundaries_.follow(setup.flow.boundaries, [&] { return blank_boundary(); });
  boundaries_.pass(report.time);
  bodies_.follow(setup.flow.bodies, [&] { return BodyRecord(rule_, lift_capacity_); });
  for (std::size_t n = 0; n < setup.flow.bodies.size(); ++n) {
    bodies_[n].follow(setup, simulation.areas().bodies[n], report.time);
  }
  if (!scalar_names_.empty()) {
    rates_.follow(scalar_places(setup.flow), [&] { return blank_rates(); });
    rates_.pass(report.time);
  }
  if (report.step == 0) max_divergence_ = std::max(max_divergence_, report.divergence);
  add_state(report);
}

void Measurements::record(Simulation& simulation, std::span<const DueOutput> /*due*/) {
  const StepReport& report = simulation.report();
  if (report.step == 0) return;  // it has no loads, and follow_events() has taken the rest
  steps_ = report.step;
  max_divergence_ = std::max(max_divergence_, report.divergence);
  add_state(report);
  for (std::size_t n = 0; n < report.bodies.size(); ++n) bodies_[n].add(report, report.bodies[n]);
  add_rates(report);
}

void Measurements::add_rates(const StepReport& report) {
  for (std::size_t place = 0; place < rates_.present(); ++place) {
    values_.clear();
    for (std::size_t n = 0; n < scalar_names_.size(); ++n)
      values_.push_back(report.scalars[n].rates[place]);
    rates_[place].add(report.time, values_);
  }
}

void Measurements::add_state(const StepReport& report) {
  fluid_.add(report.time, std::array{report.mean_velocity.x, report.mean_velocity.y});
  const auto [flow_rate, pressure_drop] = through_flow(report.boundaries);
  through_.add(report.time, std::array{report.max_speed, flow_rate, pressure_drop});
  fluxes_ = report.boundaries;
  for (std::size_t n = 0; n < spreads_.size(); ++n)
    spreads_[n] = std::max(spreads_[n], report.scalars[n].highest - report.scalars[n].lowest);
  for (std::size_t n = 0; const Sample& probe : report.probes) {
    const auto scalars = std::span(report.scalars_at_probes)
                             .subspan(n * report.scalars.size(), report.scalars.size());
    values_ = {probe.u, probe.v, probe.pressure, probe.vorticity};
    values_.insert(values_.end(), scalars.begin(), scalars.end());
    probes_[n++].add(report.time, values_);
  }
  values_.clear();
  for (std::size_t n = 0; n < scalar_names_.size(); ++n) values_.push_back(report.scalars[n].total);
  totals_.add(report.time, values_);
  for (std::size_t n = 0; const BoundaryFlux& boundary : report.boundaries) {
    boundaries_[n++].add(report.time, std::array{boundary.flow_rate, boundary.pressure});
  }
}

void Measurements::settle() {
  const double time = fluid_.window().end;
  settled_ = true;
  fluid_.settle();
  through_.settle();
  probes_.settle(time);
  boundaries_.settle(time);
  bodies_.settle(time);
  totals_.settle();
  rates_.settle(time);
}

void Measurements::archive(const Archive& to) {
  const auto archive_records = [&](std::string_view name, auto& records, const auto& blank,
                                   const auto& archive_record) {
    const std::size_t present = records.present();
    records.archive(to.at(name), blank, archive_record);
    to.require(records.present() == present, name);
  };
  const auto archive_signals = [](const Archive& own, RunningStatistics& statistics) {
    const std::size_t signals = statistics.signals();
    statistics.archive(own);
    own.require(statistics.signals() == signals, "latest");
  };
  to("steps", steps_);
  to("max_divergence", max_divergence_);
  to("fluid_area", fluid_area_);
  archive_signals(to.at("fluid"), fluid_);
  if (!to.restoring() || to.has("through")) {
    archive_signals(to.at("through"), through_);
    to.array<double>("spreads", spreads_, {spreads_.size()});
  } else {  // they begin where a checkpoint of format 1 ends
    const std::array now{through_.of(0).last, through_.of(1).last, through_.of(2).last};
    through_ = {through_signals, rule_, Sampling::instants};
    through_.pass(fluid_.window().end);
    through_.add(fluid_.window().end, now);
  }
  archive_records("probes", probes_, blank_probe(), archive_signals);
  archive_records("boundaries", boundaries_, blank_boundary(), archive_signals);
  archive_records("bodies", bodies_, BodyRecord(rule_, lift_capacity_),
                  [](const Archive& own, BodyRecord& body) { body.archive(own); });
  if (scalar_names_.empty()) return;
  archive_signals(to.at("totals"), totals_);
  archive_records("rates", rates_, blank_rates(), archive_signals);
}

std::vector<SignalGroup> Measurements::leading_signals() const {
  const FlowSetup& flow = setup_->flow;
  std::vector<SignalGroup> groups;
  const auto add_vector = [&](std::string name, const Trace& trace, Point offset = {}) {
    groups.push_back({std::move(name), {{&trace, 0, offset.x}, {&trace, 1, offset.y}}});
  };
  bodies_.for_each_present([&](const std::string& name, const BodyRecord& body) {
    add_vector("the force on " + in_quotes(name), body.trace(), body.buoyancy());
  });
  probes_.for_each_present([&](const std::string& name, const RunningStatistics& probe) {
    add_vector("the velocity at " + in_quotes(name), probe.trace());
  });
  for (std::size_t n = 0; n < scalar_names_.size(); ++n) {
    groups.push_back({"the flow of " + scalar_names_[n], {}});
    rates_.for_each_present([&](const std::string& place, const RunningStatistics& rates) {
      groups.back().members.push_back(
          {&rates.trace(), n, flow.scalars[n].reference * inflow_at(place)});
    });
  }
  if (is_duct(flow)) {
    groups.push_back({"the flow rate", {}});
    boundaries_.for_each_present(
        [&](const std::string& /*name*/, const RunningStatistics& boundary) {
          groups.back().members.push_back({&boundary.trace(), 0});
        });
    if (is_vented(flow)) groups.push_back({"the pressure drop", {{&through_.trace(), 2}}});
  }
  if (groups.empty()) {
    add_vector("the velocity", fluid_.trace());
    groups.back().members.push_back({&through_.trace(), 0});
  }
  return groups;
}

double Measurements::inflow_at(const std::string& place) const {
  double sum = 0;
  for (std::size_t n = 0; const Boundary& boundary : setup_->flow.boundaries) {
    if (boundary.name == place || name_of(boundary.side) == place) sum += fluxes_[n].flow_rate;
    ++n;
  }
  return sum;
}

std::optional<Averaging> Measurements::averaging() const {
  if (rule_.given || settled_) return std::nullopt;
  return find_averaging(leading_signals(), fluid_.window().end);
}

std::optional<double> Measurements::period() const {
  return rule_.given ? std::nullopt : find_period(leading_signals(), fluid_.window().end);
}

Findings Measurements::findings(const std::optional<Averaging>& averaging) const {
  Findings findings = findings_over(usable(averaging));
  if (averaging) findings.shortfall = averaging->shortfall;
  return findings;
}

Findings Measurements::findings_over(const Averaging* found) const {
  const double time = fluid_.window().end;
  Findings findings{
      .steps = steps_,
      .time = time,
      .max_divergence = max_divergence_,
      .window = found != nullptr ? found->window : fluid_.window(),
      .periods = found != nullptr ? found->periods : 0,
      .fluid = {fluid_area_, fluid_.of(0, found), fluid_.of(1, found), through_.of(0, found)}};
  const FlowSetup& flow = setup_->flow;
  const Reference& reference = setup_->reference;
  const double speed = findings.fluid.max_speed.max;
  findings.units = {setup_->is_in_si, flow.grid.axisymmetric};
  findings.stream_angle = reference.angle;
  findings.pressure_scale =
      flow.fluid.density * speed * (speed + flow.fluid.viscosity / reference.length);
  const bool has_flow = is_duct(flow) && through_.in_window() == fluid_.in_window();
  if (has_flow) findings.fluid.flow_rate = through_.of(1, found);
  if (has_flow && is_vented(flow)) findings.fluid.pressure_drop = through_.of(2, found);
  probes_.for_each(time, [&](const std::string& name, const RunningStatistics& probe) {
    findings.probes.push_back({name, probe.of(0, found), probe.of(1, found),
                               probe.of(2, found, reference.pressure), probe.of(3, found)});
    for (std::size_t n = signals_per_probe; const Scalar& scalar : flow.scalars) {
      findings.probes.back().scalars.push_back(
          {scalar.name, probe.of(n++, found, scalar.reference)});
    }
  });
  for (std::size_t n = 0; n < scalar_names_.size(); ++n) {
    ScalarSummary& scalar = findings.scalars.emplace_back(ScalarSummary{
        scalar_names_[n], totals_.of(n, found), {}, spreads_[n], flow.scalars[n].is_heat});
    rates_.for_each(time, [&](const std::string& place, const RunningStatistics& rates) {
      const auto boundary = std::ranges::find(flow.boundaries, place, &Boundary::name);
      scalar.rates.push_back(
          {place, rates.of(n, found, flow.scalars[n].reference * inflow_at(place)),
           boundary != flow.boundaries.end() && boundary->type == BoundaryType::periodic});
    });
  }
  boundaries_.for_each(time, [&](const std::string& name, const RunningStatistics& boundary) {
    findings.boundaries.push_back(
        {name, boundary.of(0, found), boundary.of(1, found, reference.pressure)});
  });
  bodies_.for_each(time, [&](const std::string& name, const BodyRecord& body) {
    findings.bodies.emplace_back(body.summary(found)).name = name;
  });
  return findings;
}

}  // namespace eddyline
