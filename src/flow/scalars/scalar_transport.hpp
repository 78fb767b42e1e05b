// One scalar's steps and budget, as jobs for its ScalarGroup to launch.
//
// A span is crossed in K Euler steps, and one more whose result is averaged with the start. That
// is of second order, and keeps the bounds that each Euler step keeps (Kraaijevanger, 1991).
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <optional>
#include <vector>

#include "flow/scalars/implicit_diffusion.hpp"
#include "flow/scalars/scalar_budget.hpp"
#include "flow/scalars/scalar_layout.hpp"
#include "flow/scalars/scalars.hpp"
#include "flow/scalars/wall_layer.hpp"
#include "geometry/moving/patch_launch.hpp"

namespace eddyline {

struct ScalarPlan {
  int count;
  bool is_implicit;
  bool keeps_its_bounds;
  const void* residue;  ///< If it creeps.

  auto operator<=>(const ScalarPlan&) const = default;
};

template <class Backend, class Real>
class ScalarTransport {
 public:
  using Values = Field<Real, Backend>;

  /// Scalars of different groups may share their scratch, which is as large as the state's values.
  ScalarTransport(const ScalarHost<Backend, Real>& host, int number, std::array<Values, 2>& scratch)
      : host_(host),
        number_(number),
        scalar_(&host.setup->scalars[number]),
        values_(host.state->scalars[number].view()),
        level_(&host.state->levels[number]),
        residue_(&host.state->residues[number]),
        scratch_{scratch[0].view(), scratch[1].view()},
        on_sides_(compile(conditions_on_sides(*scalar_, setup()))),
        on_bodies_(compile(conditions_on_bodies(*scalar_, setup()))),
        surroundings_(host.controls->program(scalar_->surroundings)),
        source_(backend(),
                scalar_->source.depends_on(Variable::y) ? cells() : row_of(cells().end.i)),
        source_terms_(backend(), scalar_->source, host.controls->program(scalar_->source),
                      source_.box()),
        passage_{{backend(), walls_box()}, {backend(), walls_box()}},
        standoff_(backend(), walls_box()),
        layer_gain_(backend(), walls_box()),
        capacity_(backend(), walls_box()),
        terms_{{backend(), walls_box()}, {backend(), walls_box()}, {backend(), walls_box()}},
        gained_(backend(), geometry().window()),
        intake_(backend(), row_of(static_cast<int>(host.layout->pieces.size()))),
        places_(backend(), pieces_of_places(setup(), *host.layout)),
        intakes_(backend(), places_.size()),
        any_value_(backend(), {{-std::numeric_limits<Real>::infinity(),
                                std::numeric_limits<Real>::infinity()}}),
        moment_(backend(), row_of(1)),
        holdings_(backend(), 1),
        extent_(backend(), 1) {
    std::vector<Box> pieces;
    cut_into_pieces(walls_box(), pieces);
    whole_window_ = {backend(), pieces};
  }

  /// Takes the geometry as it is, and the given values of a time.
  void prepare(double time) {
    fit(whole_window_, time);
    evaluate_source(time, false);
  }

  void uncover() { follow_walls(whole_window_); }

  bool follow_level(double time, const ScalarReport& report) {
    const auto shift =
        static_cast<Real>(level_for(report.lowest, report.highest, *level_) - *level_);
    if (*level_ + shift == *level_) return false;
    backend().for_each(cells(), ShiftLevel<Real>{geometry().mesh(), shift, values_});
    *level_ += shift;
    budget().amount -= shift * budget().capacity;
    fit(whole_window_, time);
    backend().in_lockstep(std::vector{posting(time)});
    fill_ghosts(values_, 0);
    return true;
  }

  void begin_step(double time, double dt) {
    middle_ = time + dt / 2;
    dt_ = dt;
    was_implicit_ = false;
    if (walls_vary()) fit(whole_window_, middle_);
    if (scalar_->source.depends_on(Variable::t)) evaluate_source(middle_, true);
  }

  [[nodiscard]] Visit<FillValues<Real>> clearing_gains() {
    return {gained_.box(), {0, gained_.view()}};
  }
  [[nodiscard]] Visit<FillValues<Intake>> clearing_intake() {
    return {intake_.box(), {{}, intake_.view()}};
  }

  void follow_walls(const Array<Box, Backend>& swept) {
    backend().for_each(swept,
                       Within<UncoverScalar<Real>>{
                           cells(), {geometry().mesh(), walls_box(), capacity_.view(), values_}});
    fit(swept, middle_);
  }

  /// The jobs that follow go by this time, and by the scalar as it is now.
  [[nodiscard]] Visit<FillValues<ScalarMoment<Real>>> posting(double time) {
    const double diffusivity = scalar_->diffusivity;
    return {moment_.box(),
            {{time, *level_, diffusivity, euler_span(), static_cast<Real>(diffusivity)},
             moment_.view()}};
  }

  /// Lays out half of the step.
  void plan_half(double cfl_rate) {
    half_ = plan_scalar_steps(*scalar_, setup(), dt_ / 2, cfl_rate);
    creeps_ = is_single && !half_.implicit && is_creeping(*scalar_, setup(), middle_, dt_);
    if (creeps_ && residue_->box().empty()) *residue_ = {backend(), cells()};
  }

  /// Queues its diffusion, if that is implicit.
  void diffuse() {
    if (half_.implicit) diffuse_implicitly(dt_ / 2, euler_span());
  }

  /// All that the jobs of its Euler steps depend on.
  [[nodiscard]] ScalarPlan plan() const {
    return {half_.count, half_.implicit, keeps_its_bounds(*scalar_),
            creeps_ ? &residue_->view()(0, 0) : nullptr};
  }

  [[nodiscard]] int euler_steps() const { return half_.count + 1; }
  [[nodiscard]] bool creeps() const { return creeps_; }
  [[nodiscard]] bool has_wall_layer() const {
    return std::ranges::any_of(scalar_->bodies,
                               [](const auto& named) { return named.second.fixed; });
  }

  // Euler step n is the first two of these, and then one of the others.

  [[nodiscard]] Visit<FillScalarGhosts<Real>> ghosts_before(int n) {
    return ghosts(start_of(n), weight(), half_.implicit ? 0 : weight());
  }

  [[nodiscard]] MaskedVisit<CarryWallLayer<Real>> wall_layer(int n) {
    return {geometry().window().within(cells()),
            geometry().mask(),
            {kernel(), standoff_.view(), start_of(n), layer_gain_.view()}};
  }

  [[nodiscard]] MaskedVisit<StepScalar<Real>> euler_step(int n) {
    const bool is_last = n == half_.count;
    const bool is_held = is_last && half_.implicit && keeps_its_bounds(*scalar_);
    return {cells(),
            geometry().mask(),
            {kernel(), &moment_.view()(0, 0), half_.implicit ? Real{0} : Real{1},
             is_last ? static_cast<Real>(weight()) : 1, static_cast<Real>(weight()),
             is_held ? diffusion_->range() : any_value_.data(),
             half_.implicit ? diffusion_->rate() : source(), start_of(n),
             is_last ? values_ : start_of(n), is_last ? values_ : start_of(n + 1),
             layer_gain_.view(), gained_.view()}};
  }

  [[nodiscard]] MaskedVisit<StepCreepingScalar<Real>> creeping_step(int n) {
    return {cells(),
            geometry().mask(),
            {euler_step(n).kernel, n == half_.count ? Real{1} : Real{0}, residue_->view()}};
  }

  [[nodiscard]] Visit<FillScalarGhosts<Real>> ghosts() { return ghosts(values_, 0, 0); }
  [[nodiscard]] double middle() const { return middle_; }

  [[nodiscard]] Reduction<SurveyScalar<Real>> survey() {
    return {cells(),
            geometry().mask(),
            {kernel(), values_, source(), scratch_[0], scratch_[1], holdings_.data()}};
  }

  [[nodiscard]] Reductions<Backend, SumIntake> intake_sums() {
    return {&places_, {intake_.view(), intakes_.data()}};
  }

  [[nodiscard]] Reductions<Backend, SumGains<Real>> gain_sums(
      const Footprints<Backend>& footprints) {
    const auto pieces = static_cast<std::size_t>(footprints.boxes->size());
    if (gains_.span().size() != pieces) gains_ = {backend(), pieces};
    return {footprints.boxes,
            {geometry().forms().cut, geometry().owners(), footprints.bodies, gained_.view(),
             gains_.data()}};
  }

  // These two go by what those have found.

  void open_budget() { budget() = {holdings_->amount, holdings_->capacity, holdings_->capacity}; }

  void close_budget(bool walls_cross_cells, const Footprints<Backend>& footprints,
                    ScalarReport& report) {
    report_rates(footprints, report);
    const Holdings now = holdings_[0];
    const double mean = budget().amount / budget().capacity;
    budget().amount += now.source * dt_ + mean * (now.capacity - budget().capacity);
    for (const Side side : all_sides) {
      if (setup().grid[normal_of(side)].periodic()) continue;
      const auto [amount, volume] = intakes_[static_cast<std::size_t>(side)];
      budget().amount += amount - mean * volume;
    }
    for (const double gain : gains_.span()) budget().amount += gain;
    for (const double rate : blown_by_bodies()) budget().amount -= mean * rate * dt_;
    budget().capacity = now.capacity;
    if (!walls_cross_cells || is_vented(setup())) budget().area = now.capacity;
    // What a fixed value has given in an implicit step is known only as well as that was solved.
    if (was_implicit_ && has_fixed_values(*scalar_)) budget().amount = now.amount;
  }

  /// Puts back what the fluid then lacks.
  [[nodiscard]] Reduction<RestoreScalar<Real>> restoration(double time, ScalarReport& report) {
    constexpr double most_share = 0.25;
    const Holdings now = holdings_[0];
    const double lack = budget().amount - now.amount;
    if (!std::isfinite(now.amount + now.source + lack)) {
      throw SetupError("scalars." + scalar_->name,
                       fmt::format("{} is not a finite number everywhere at t = {:g}; check its "
                                   "initial value, source, boundaries and bodies",
                                   scalar_->name, time));
    }
    const double room = lack > 0 ? now.room_above : now.room_below;
    report.restored = std::clamp(lack, -most_share * room, most_share * room);
    budget().amount -= lack - report.restored;
    return {cells(),
            geometry().mask(),
            {kernel().meshes, static_cast<Real>(room > 0 ? report.restored / room : 0),
             static_cast<Real>(now.amount / now.capacity), scratch_.at(lack > 0 ? 0 : 1), values_,
             extent_.data()}};
  }

  /// Once that is done.
  void report_extent(ScalarReport& report) const {
    report.total = (extent_->amount / holdings_->capacity + *level_) * budget().area;
    report.lowest = extent_->low + *level_;
    report.highest = extent_->high + *level_;
  }

  [[nodiscard]] int number() const { return number_; }

 private:
  static constexpr bool is_single = sizeof(Real) < sizeof(double);

  [[nodiscard]] Backend& backend() const { return *host_.backend; }
  [[nodiscard]] const FlowSetup& setup() const { return *host_.setup; }
  [[nodiscard]] const CutCells<Backend, Real>& geometry() const { return *host_.geometry; }
  [[nodiscard]] ScalarBudget& budget() const { return (*host_.budgets)[number_]; }
  [[nodiscard]] Box cells() const { return setup().grid.cells(); }
  [[nodiscard]] Box walls_box() const { return geometry().around(-1); }

  Array<Condition, Backend> compile(const std::vector<const ScalarCondition*>& conditions) {
    std::vector<Condition> compiled;
    compiled.reserve(conditions.size());
    for (const ScalarCondition* given : conditions) {
      // An empty program gives 0.
      compiled.push_back(given ? Condition{given->fixed, host_.controls->program(given->given)}
                               : Condition{});
    }
    return {backend(), compiled};
  }

  [[nodiscard]] ScalarKernel<Real> kernel() const {
    const MeshForms<Real> forms = geometry().forms();
    return {{{forms.open},
             {forms.cut,
              {passage_.x.view(), passage_.y.view()},
              capacity_.view(),
              {terms_.hold.view(), terms_.value.view(), terms_.supply.view()},
              geometry().blowing()}},
            SideFaces::of(setup().grid),
            std::as_const(*host_.state).velocity.view()};
  }

  [[nodiscard]] FieldView<const Real> source() const {
    return scalar_->source.depends_on(Variable::y) ? source_.view()
                                                   : source_.view().repeating_row();
  }

  [[nodiscard]] bool walls_vary() const {
    return std::ranges::any_of(scalar_->bodies, [](const auto& named) {
      return named.second.given.depends_on(Variable::t);
    });
  }

  void evaluate_source(double time, bool is_only_later) {
    source_terms_.evaluate(CellsAtTime<Real>{geometry().metric(), time},
                           StoreSource<Real>{geometry().mesh(), source_.view()}, is_only_later);
  }

  void fit(const Array<Box, Backend>& boxes, double time) {
    backend().for_each(boxes, Within<FitScalarMesh<Real>>{walls_box(),
                                                          {geometry().mesh(),
                                                           geometry().owners(),
                                                           on_bodies_.data(),
                                                           *level_,
                                                           time,
                                                           {passage_.x.view(), passage_.y.view()},
                                                           standoff_.view(),
                                                           capacity_.view(),
                                                           {terms_.hold.view(), terms_.value.view(),
                                                            terms_.supply.view()}}});
    is_linked_ = false;
  }

  [[nodiscard]] Real euler_span() const { return static_cast<Real>(dt_ / 2 / half_.count); }
  [[nodiscard]] double weight() const { return half_.count / (half_.count + 1.0); }
  [[nodiscard]] FieldView<Real> start_of(int euler_step) const {
    return euler_step == 0 ? values_ : scratch_.at((euler_step - 1) % 2);
  }

  [[nodiscard]] Visit<FillScalarGhosts<Real>> ghosts(FieldView<Real> values, double carrying,
                                                     double diffusing) {
    return {boundary_box(setup().grid.extent()),
            {kernel(), geometry().mask(), host_.sides, on_sides_.data(), surroundings_,
             &moment_.view()(0, 0), carrying, diffusing, values, intake_.view()}};
  }

  void fill_ghosts(FieldView<Real> values, double diffusing) {
    backend().in_lockstep(std::vector{ghosts(values, 0, diffusing)});
  }

  void diffuse_implicitly(double span, Real euler_span) {
    was_implicit_ = true;
    if (!diffusion_) diffusion_.emplace(backend(), setup());
    if (!is_linked_) diffusion_->link({kernel(), geometry().mask(), host_.sides, on_sides_.data()});
    is_linked_ = true;

    const auto diffusivity = static_cast<Real>(scalar_->diffusivity);
    const FieldView<Real> diffused = scratch_[0];
    StartDiffusion<Real> start{kernel(),
                               diffusivity,
                               static_cast<Real>(span),
                               euler_span,
                               static_cast<Real>(budget().amount / budget().capacity),
                               values_,
                               source()};
    start.diffused = diffused;
    fill_ghosts(values_, 0);
    diffusion_->diffuse(start, geometry().mask());
    fill_ghosts(diffused, span / euler_span);
    backend().for_each(geometry().window().within(cells()), geometry().mask(),
                       NoteWallGains<Real>{kernel().meshes.cut, diffusivity, start.span, diffused,
                                           gained_.view()});
  }

  void report_rates(const Footprints<Backend>& footprints, ScalarReport& report) const {
    report.rates.assign(places_.size() + setup().bodies.size(), 0);
    for (int place = 0; place < places_.size(); ++place) {
      const auto [amount, volume] = intakes_[place];
      report.rates[place] = (amount + *level_ * volume) / dt_;
    }
    for (std::size_t piece = 0; const int body : footprints.bodies_on_host) {
      report.rates[places_.size() + body] += gains_[piece++] / dt_;
    }
    for (int place = places_.size(); const double rate : blown_by_bodies())
      report.rates[place++] += *level_ * rate;
  }

  [[nodiscard]] std::span<const double> blown_by_bodies() const {
    return host_.flow_rates ? *host_.flow_rates : std::span<const double>{};
  }

  ScalarHost<Backend, Real> host_;
  int number_;
  const Scalar* scalar_;
  FieldView<Real> values_;
  double* level_;
  Values* residue_;
  std::array<FieldView<Real>, 2> scratch_;
  Array<Condition, Backend> on_sides_;
  Array<Condition, Backend> on_bodies_;
  Program surroundings_;
  Values source_;  // one row if it does not depend on y
  ExpressionOnGrid<Backend, Real> source_terms_;
  PerAxis<Values> passage_;
  Values standoff_;
  Values layer_gain_;
  Values capacity_;
  WallTerms<Values> terms_;
  Array<Box, Backend> whole_window_;
  Values gained_;  // this and the next over the step in hand
  Field<Intake, Backend> intake_;
  Array<Box, Backend> places_;
  Pinned<Intake, Backend> intakes_;
  Pinned<double, Backend> gains_;
  Array<ValueLimits<Real>, Backend> any_value_;
  Field<ScalarMoment<Real>, Backend> moment_;
  Pinned<Holdings, Backend> holdings_;
  Pinned<ScalarExtent, Backend> extent_;
  std::optional<ImplicitDiffusion<Backend, Real>> diffusion_;  // from the first implicit span on
  bool is_linked_ = false;
  double middle_ = 0;  // of the step in hand, which is when the given values are taken
  double dt_ = 0;
  bool was_implicit_ = false;
  ScalarSteps half_{};
  bool creeps_ = false;
};

}  // namespace eddyline
