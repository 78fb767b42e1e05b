#include "run/recorders/mean_flow.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <system_error>
#include <utility>

#include "output/fields/field_file.hpp"
#include "output/layout.hpp"
#include "setup/derived/setup_sequence.hpp"

namespace eddyline {
namespace {

/// Samples begin two steps apart, for the sake of a short window, and draw apart by two more steps
/// at a time. The flow moves about a cell in a step, so the last stride still resolves an eddy of
/// some 50 cells, and samples smaller ones at random.
constexpr std::int64_t samples_per_stride = 32;
constexpr std::int64_t longest_half_stride = 7;

}  // namespace

MeanFlow::MeanFlow(const Setup& setup, Simulation& simulation, double begin,
                   PeriodFinder find_period)
    : setup_(&setup),
      simulation_(&simulation),
      needs_(average_needs(setup)),
      find_period_(std::move(find_period)),
      planned_begin_(begin) {
  begin_at(begin);
}

void MeanFlow::fit_whole_periods() {
  const std::optional<double> period = find_period_ ? find_period_() : std::nullopt;
  const double span = SetupSequence(*setup_).end - planned_begin_;
  if (!period || *period >= span) return;
  delay_ = std::fmod(span, *period);
  begin_at(planned_begin_ + delay_);
}

void MeanFlow::begin_now() {
  has_own_plan_ = true;
  planned_begin_ = time_;
  delay_ = 0;
  begin_at(time_);
}

void MeanFlow::begin_at(double time) {
  begin_ = covered_ = time;
  samples_ = 0;
  average_.reset();
}

void MeanFlow::notice_changes() {
  const std::shared_ptr<const Setup>& setup = simulation_->setup();
  const std::vector<Body>& bodies = simulation_->bodies();
  const bool glide = &bodies != &setup->flow.bodies;
  if (setup == seen_setup_ && &bodies == seen_bodies_ && !glide) return;
  if (!seen_setup_ || setup->flow.grid != seen_setup_->flow.grid || bodies != bodies_) {
    if (seen_setup_) begin_at(std::max(begin_, time_));
    bodies_ = bodies;
  }
  seen_setup_ = setup;
  seen_bodies_ = &bodies;
}

void MeanFlow::follow(const StepReport& report) {
  if (!needs_) return;
  notice_changes();
  if (time_ < planned_begin_ && report.time >= planned_begin_) fit_whole_periods();
  time_ = report.time;
  const auto half_stride =
      static_cast<double>(std::min(1 + samples_ / samples_per_stride, longest_half_stride));
  // Spans often end at a step or midway between two, where rounding must not decide.
  constexpr double slack = 0.75;
  if (time_ - covered_ <= (half_stride - slack) * report.dt) return;

  const Snapshot now = simulation_->snapshot();
  if (!average_) average_ = FlowAverage::create(now, *needs_);
  const double end = 2 * time_ - covered_;
  average_->add(now, (end - covered_) / (end - begin_));
  covered_ = end;
  ++samples_;
}

Snapshot MeanFlow::snapshot() {
  notice_changes();
  const Snapshot now = simulation_->snapshot();
  return has_samples() ? average_->mean(now, closing_share()) : now;
}

std::optional<FieldSet> MeanFlow::fields() {
  notice_changes();
  if (!settled_ && time_ < begin_) return std::nullopt;
  const Snapshot now = simulation_->snapshot();
  const auto blank = has_samples() ? nullptr : FlowAverage::create(now, *needs_);
  FlowAverage& average = blank ? *blank : *average_;

  FieldSet set{.time = time_,
               .window = {{settled_ ? time_ : begin_, time_}},
               .grid = seen_setup_->flow.grid,
               .precision = setup_->precision};
  const bool single = set.precision == Precision::single_precision;
  const Levels& levels = levels_of(now);
  for (const FieldVariable variable : levels.needed_for(variables_needed(*setup_->mean_fields))) {
    std::vector<std::byte> rows(set.grid.extent().count() *
                                (single ? sizeof(float) : sizeof(double)));
    average.download(variable, now, blank ? 1 : closing_share(), rows);
    set.arrays.push_back(
        FieldArray::owning(name_of(variable, setup_->flow.scalars), variable, std::move(rows)));
    set.arrays.back().level = levels.of(variable);
  }
  return set;
}

std::optional<std::string> MeanFlow::write(const std::filesystem::path& folder) {
  if (!setup_->mean_fields) return std::nullopt;
  const std::filesystem::path name = layout::mean_fields(setup_->mean_fields->format);
  const std::optional<FieldSet> set = fields();
  if (!set) {
    std::error_code error;
    std::filesystem::remove(folder / name, error);  // that of an earlier end of a resumed run
    return fmt::format("there is no {}, because averaging was to begin at t = {:g}", name.string(),
                       begin_);
  }
  write_field_file(folder / name, *set, *setup_->mean_fields);
  if (settled_ || begin_ == planned_begin_ + delay_) return std::nullopt;
  return fmt::format(
      "{} covers only t = {:g} to {:g}, because the grid, the bodies or the scene changed inside "
      "the statistics window",
      name.string(), begin_, time_);
}

void MeanFlow::archive(const Archive& to) {
  if (!needs_) return;
  if (to.restoring()) seen_setup_.reset();
  notice_changes();
  if (to.restoring() && !to.has("samples")) {  // the run has kept no averages so far
    time_ = simulation_->report().time;
    begin_at(std::max(planned_begin_, time_));
    return;
  }
  const double planned_now = planned_begin_;
  to("planned_begin", planned_begin_);
  to("begin", begin_);
  if (!to.restoring() || to.has("delay")) to("delay", delay_);
  to("covered", covered_);
  to("time", time_);
  to("samples", samples_);
  if (!to.restoring() || to.has("has_own_plan")) to("has_own_plan", has_own_plan_);
  if (samples_ > 0) {
    if (to.restoring()) average_ = FlowAverage::create(simulation_->snapshot(), *needs_);
    average_->archive(to.at("sums"));
  }
  // The plan may have moved: see WindowRule.
  const bool keeps_start = has_own_plan_ || (time_ > planned_begin_ && time_ > planned_now);
  if (planned_now == planned_begin_ || keeps_start) return;
  planned_begin_ = std::max(planned_now, time_);
  delay_ = 0;
  begin_at(planned_begin_);
}

}  // namespace eddyline
