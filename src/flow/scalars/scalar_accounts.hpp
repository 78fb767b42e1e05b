// One scalar's budget and its report, as jobs for its ScalarGroup to launch.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include "flow/scalars/conduction/conduction.hpp"
#include "flow/scalars/place_sums.hpp"
#include "flow/scalars/scalar_budget.hpp"
#include "flow/scalars/scalar_layout.hpp"
#include "flow/scalars/scalars.hpp"

namespace eddyline {

template <class Real>
struct ScalarViews {
  ScalarKernel<Real> kernel;
  FieldView<Real> values;
  FieldView<const Real> source;
  std::array<FieldView<Real>, 2> scratch;
};

template <class Backend, class Real>
class ScalarAccounts {
 public:
  /// `conduction` must outlive it.
  ScalarAccounts(const ScalarHost<Backend, Real>& host, int number, const ScalarViews<Real>& views,
                 std::optional<Conduction<Backend, Real>>& conduction)
      : host_(host),
        number_(number),
        views_(views),
        conduction_(&conduction),
        gained_(backend(), host.geometry->window()),
        intake_(backend(), row_of(static_cast<int>(host.layout->pieces.size()))),
        piece_states_(backend(), intake_.box()),
        places_(backend(), pieces_of_places(setup(), *host.layout)),
        at_sides_(backend(), places_.size()),
        holdings_(backend(), 1),
        extent_(backend(), 1),
        centrifugal_(backend(), scalar().is_swirl ? 1 : 0) {}

  // The scalar's steps write these three, and make the two notes.
  [[nodiscard]] FieldView<Real> gained() { return gained_.view(); }
  [[nodiscard]] FieldView<Intake> intake() { return intake_.view(); }
  [[nodiscard]] FieldView<PieceState> piece_states() { return piece_states_.view(); }
  void note_implicit_span() { was_implicit_ = true; }
  void note_reactions(double amount) { reacted_ = amount; }

  /// The two jobs that follow must be launched too.
  void begin_step(double middle, double dt) {
    middle_ = middle;
    dt_ = dt;
    reacted_ = 0;
    was_implicit_ = false;
  }
  [[nodiscard]] Visit<FillValues<Real>> clearing_gains() {
    return {gained_.box(), {0, gained_.view()}};
  }
  [[nodiscard]] Visit<FillValues<Intake>> clearing_intake() {
    return {intake_.box(), {{}, intake_.view()}};
  }

  [[nodiscard]] Reduction<SurveyScalar<Real>> survey() {
    return {setup().grid.cells(),
            host_.geometry->mask(),
            {views_.kernel, views_.values, views_.source, views_.scratch[0], views_.scratch[1],
             holdings_.data()}};
  }
  [[nodiscard]] Reductions<Backend, SumOverSides> side_sums() {
    return {&places_, {intake_.view(), piece_states_.view(), at_sides_.data()}};
  }
  [[nodiscard]] Reductions<Backend, SumOverWalls<Real>> wall_sums(
      const Footprints<Backend>& footprints) {
    const auto pieces = static_cast<std::size_t>(footprints.boxes->size());
    if (at_walls_.span().size() != pieces) at_walls_ = {backend(), pieces};
    return {footprints.boxes,
            {views_.kernel.meshes.cut, host_.geometry->owners(), footprints.bodies, views_.values,
             gained_.view(), at_walls_.data()}};
  }
  /// Queues what only some scalars need.
  void survey_more(bool ends_step) {
    if (*conduction_) (*conduction_)->survey(middle_, ends_step ? dt_ : 0);
    if (!scalar().is_swirl) return;
    backend().reduce(setup().grid.cells(), host_.geometry->mask(),
                     SurveySwirl<Real>{views_.kernel.meshes, views_.values, centrifugal_.data()});
  }

  // These two go by what those have found.

  void open_budget(const Footprints<Backend>& footprints, ScalarReport& report) {
    budget() = {holdings_->amount, holdings_->capacity, holdings_->capacity,
                budget().reaction_rate};
    report_places(sums_at_places(footprints), report);
  }

  void close_budget(bool walls_cross_cells, const Footprints<Backend>& footprints,
                    ScalarReport& report) {
    const std::vector<PlaceSums> sums = sums_at_places(footprints);
    report_rates(sums, report);
    report_places(sums, report);
    const Holdings now = holdings_[0];
    const double mean = budget().amount / budget().capacity;
    budget().amount += now.source * dt_ + reacted_ + mean * (now.capacity - budget().capacity);
    for (const Side side : all_sides) {
      if (setup().grid[normal_of(side)].periodic()) continue;
      const auto [amount, volume] = at_sides_[static_cast<std::size_t>(side)].intake;
      budget().amount += amount - mean * volume;
    }
    for (const PlaceSums& wall : at_walls_.span()) budget().amount += wall.intake.amount;
    for (const double rate : blown_by_bodies()) budget().amount -= mean * rate * dt_;
    budget().capacity = now.capacity;
    if (!walls_cross_cells || is_vented(setup())) budget().area = now.capacity;
    // What a fixed value has given in an implicit step is known only as well as that was solved.
    // Swirl is not conserved.
    if ((was_implicit_ && has_fixed_values(scalar())) || scalar().is_swirl)
      budget().amount = now.amount;
  }

  /// Puts back what the fluid then lacks.
  [[nodiscard]] Reduction<RestoreScalar<Real>> restoration(double time, ScalarReport& report) {
    constexpr double most_share = 0.25;
    const Holdings now = holdings_[0];
    const double lack = budget().amount - now.amount;
    if (!std::isfinite(now.amount + now.source + lack)) {
      throw SetupError("scalars." + scalar().name,
                       fmt::format("{} is not a finite number everywhere at t = {:g}; check its "
                                   "initial value, source, boundaries and bodies",
                                   scalar().name, time));
    }
    const double room = lack > 0 ? now.room_above : now.room_below;
    report.restored = std::clamp(lack, -most_share * room, most_share * room);
    budget().amount -= lack - report.restored;
    return {setup().grid.cells(),
            host_.geometry->mask(),
            {views_.kernel.meshes, static_cast<Real>(room > 0 ? report.restored / room : 0),
             static_cast<Real>(now.amount / now.capacity), views_.scratch.at(lack > 0 ? 0 : 1),
             views_.values, extent_.data()}};
  }

  /// Once that is done.
  void report_extent(ScalarReport& report) const {
    report.total = (extent_->amount / holdings_->capacity + level()) * budget().area;
    if (*conduction_) report.total += (*conduction_)->total();
    report.lowest = extent_->low + level();
    report.highest = extent_->high + level();
  }

 private:
  [[nodiscard]] Backend& backend() const { return *host_.backend; }
  [[nodiscard]] const FlowSetup& setup() const { return *host_.setup; }
  [[nodiscard]] const Scalar& scalar() const { return setup().scalars[number_]; }
  [[nodiscard]] double level() const { return host_.state->levels[number_]; }
  [[nodiscard]] ScalarBudget& budget() const { return (*host_.budgets)[number_]; }

  /// At each of scalar_places().
  [[nodiscard]] std::vector<PlaceSums> sums_at_places(const Footprints<Backend>& footprints) const {
    std::vector<PlaceSums> sums(at_sides_.span().begin(), at_sides_.span().end());
    sums.resize(sums.size() + setup().bodies.size());
    for (std::size_t piece = 0; const int body : footprints.bodies_on_host)
      sums[places_.size() + body].add(at_walls_[piece++]);
    if (*conduction_) (*conduction_)->add_to(sums);
    return sums;
  }

  void report_rates(const std::vector<PlaceSums>& sums, ScalarReport& report) const {
    report.rates.clear();
    for (const PlaceSums& place : sums)
      report.rates.push_back((place.intake.amount + level() * place.intake.volume) / dt_);
    for (int place = places_.size(); const double rate : blown_by_bodies())
      report.rates[place++] += level() * rate;
  }

  void report_places(const std::vector<PlaceSums>& sums, ScalarReport& report) const {
    report.places.clear();
    for (const PlaceSums& place : sums) report.places.push_back(place.reported(level()));
    if (scalar().is_swirl) budget().centrifugal = centrifugal_[0];
  }

  [[nodiscard]] std::span<const double> blown_by_bodies() const {
    return host_.flow_rates ? *host_.flow_rates : std::span<const double>{};
  }

  ScalarHost<Backend, Real> host_;
  int number_;
  ScalarViews<Real> views_;
  std::optional<Conduction<Backend, Real>>* conduction_;

  Field<Real, Backend> gained_;  // this and the next over the step in hand
  Field<Intake, Backend> intake_;
  Field<PieceState, Backend> piece_states_;
  Array<Box, Backend> places_;
  Pinned<PlaceSums, Backend> at_sides_;
  Pinned<PlaceSums, Backend> at_walls_;  // for each piece of the footprints
  Pinned<Holdings, Backend> holdings_;
  Pinned<ScalarExtent, Backend> extent_;
  Pinned<double, Backend> centrifugal_;

  double middle_ = 0;  // this and the rest of the step in hand
  double dt_ = 0;
  double reacted_ = 0;
  bool was_implicit_ = false;
};

}  // namespace eddyline
