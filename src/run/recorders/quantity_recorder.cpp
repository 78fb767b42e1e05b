#include "run/recorders/quantity_recorder.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <optional>

#include "output/layout.hpp"

namespace eddyline {
namespace {

WindowRule rule_of_quantities(const Setup& setup) {
  constexpr std::size_t bins = 2048;  // which tell some hundred periods apart
  WindowRule rule = WindowRule::of(setup);
  if (!rule.given) rule.bins = bins;
  return rule;
}

std::optional<double> if_finite(double value) {
  return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

}  // namespace

void QuantityRecorder::Record::add(double time, double value, bool is_step_mean) {
  const double before = statistics.window().end;
  if (is_step_mean || before == gap_until) statistics.add(before, {&value, 1});
  statistics.add(time, {&value, 1});
}

void QuantityRecorder::Record::pass(double time) {
  if (time <= statistics.window().end) return;
  statistics.pass(time);
  gap_until = time;
}

QuantityRecorder::QuantityRecorder(const Setup& setup, Simulation& simulation,
                                   const StepTables& tables, SurfaceProfiles& surfaces)
    : simulation_(&simulation),
      tables_(&tables),
      surfaces_(&surfaces),
      rule_(rule_of_quantities(setup)),
      table_(layout::quantities, "t,quantity,value") {
  check_results(setup);
  follow_events(simulation);
}

QuantityRecorder::Record QuantityRecorder::blank() const {
  return {{1, rule_, Sampling::instants}};
}

void QuantityRecorder::follow_events(Simulation& simulation) {
  if (setup_ == simulation.setup()) return;
  setup_ = simulation.setup();
  quantities_.clear();
  paths_.clear();
  shear_.clear();
  const auto add = [&](std::vector<StepQuantity> more) {
    for (const StepQuantity& one : more) paths_.push_back(one.name.path());
    std::ranges::move(more, std::back_inserter(quantities_));
  };
  add(result_quantities(*setup_));
  add(usual_quantities(*setup_));
  records_.follow(paths_, [&] { return blank(); });
  records_.pass(simulation.report().time);
  add(duct_quantities(setup_->flow));
  values_.resize(quantities_.size());
  needs_shear_ = std::ranges::any_of(quantities_, &StepQuantity::needs_shear);
}

void QuantityRecorder::archive(const Archive& to) {
  if (to.restoring() && !to.has("records")) return;
  table_.archive(to);
  const std::size_t present = records_.present();
  records_.archive(to.at("records"), blank(), [](const Archive& own, Record& record) {
    record.statistics.archive(own);
    own("gap_until", record.gap_until);
    own.require(record.statistics.signals() == 1, "latest");
  });
  to.require(records_.present() == present, "records");
}

void QuantityRecorder::evaluate() {
  const StepState now{*setup_, simulation_->report(), simulation_->areas(),
                      needs_shear_ ? surfaces_->shear() : std::span<const WallShear>(), values_};
  for (std::size_t n = 0; n < values_.size(); ++n) values_[n] = quantities_[n].value(now);
}

void QuantityRecorder::record(Simulation& simulation, std::span<const DueOutput> /*due*/) {
  const StepReport& report = simulation.report();
  if (report.step == 0) return;  // it has no loads and no rates
  evaluate();
  for (std::size_t n = 0; n < records_.present(); ++n) {
    if (std::isfinite(values_[n])) {
      records_[n].add(report.time, values_[n], quantities_[n].is_step_mean);
    } else {
      records_[n].pass(report.time);
    }
  }
  if (!tables_->has_rows()) return;
  add_rows();
  // Sampling the walls costs a fair part of a step.
  if (setup_->table_interval || surfaces_->has_shear()) add_shear_rows();
}

void QuantityRecorder::add_rows() {
  for (std::size_t n = 0; n < values_.size(); ++n)
    table_.add_row(simulation_->report().time, paths_[n], if_finite(values_[n]));
}

void QuantityRecorder::add_shear_rows() {
  if (setup_->flow.bodies.empty()) return;
  if (shear_.empty()) shear_ = shear_quantities(setup_->flow);
  const StepState now{*setup_, simulation_->report(), simulation_->areas(), surfaces_->shear(), {}};
  for (const StepQuantity& one : shear_)
    table_.add_row(now.report.time, one.name.path(), if_finite(one.value(now)));
}

void QuantityRecorder::conclude(const RunFolder& /*folder*/, const Conclusion& conclusion) {
  const StepReport& report = simulation_->report();
  if (conclusion.steady) records_.settle(report.time);
  if (report.step == 0 || tables_->has_rows()) return;
  evaluate();
  add_rows();
  add_shear_rows();
}

std::vector<DerivedSummary> QuantityRecorder::summaries(Window window,
                                                        const Averaging* found) const {
  std::vector<DerivedSummary> all;
  records_.for_each_present([&](const std::string& /*path*/, const Record& record) {
    const bool is_known = record.gap_until <= window.begin && record.gap_until < window.end;
    all.push_back({quantities_[all.size()].name,
                   is_known ? std::optional(record.statistics.of(0, found)) : std::nullopt});
  });
  return all;
}

}  // namespace eddyline
