// One scalar's steps, as jobs for its ScalarGroup to launch.
//
// A span is crossed in K Euler steps, and one more whose result is averaged with the start. That
// is of second order, and keeps the bounds that each Euler step keeps (Kraaijevanger, 1991).
#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <vector>

#include "flow/scalars/conduction/conduction.hpp"
#include "flow/scalars/eddy_diffusion.hpp"
#include "flow/scalars/implicit_diffusion.hpp"
#include "flow/scalars/scalar_accounts.hpp"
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
        on_sides_(backend(), compile(conditions_on_sides(*scalar_, setup()))),
        on_bodies_(backend(), compile_bodies()),
        surroundings_(host.controls->program(scalar_->surroundings)),
        source_(backend(), given_source_varies(Variable::y) ? cells() : row_of(cells().end.i)),
        passage_{{backend(), walls_box()}, {backend(), walls_box()}},
        standoff_(backend(), walls_box()),
        in_layer_(backend(), walls_box()),
        capacity_(backend(), walls_box()),
        terms_{{backend(), walls_box()}, {backend(), walls_box()}, {backend(), walls_box()}},
        contact_{{backend(), walls_box()}, {backend(), walls_box()}},
        closenesses_{{backend(), rounded<Real>(closeness_of_faces(setup().grid.x))},
                     {backend(), rounded<Real>(closeness_of_faces(setup().grid.y))}},
        accounts_(host, number, {kernel(), values_, source(), scratch_}, conduction_),
        any_value_(backend(), {{-std::numeric_limits<Real>::infinity(),
                                std::numeric_limits<Real>::infinity()}}),
        moment_(backend(), row_of(1)) {
    std::vector<Box> pieces;
    cut_into_pieces(walls_box(), pieces);
    whole_window_ = {backend(), pieces};
    if (!scalar_->reacts()) {
      source_terms_.emplace(backend(), scalar_->source, host.controls->program(scalar_->source),
                            source_.box());
    }
    if (!scalar_->conductors.empty()) {
      conduction_.emplace(host_, number,
                          FluidSide<Real>{on_sides_.data(), on_bodies_.data(), values_, terms(),
                                          contact_.pull.view(), accounts_.gained()});
    }
  }

  [[nodiscard]] ScalarAccounts<Backend, Real>& accounts() { return accounts_; }

  /// After the initial values have been set in the cells.
  void start_walls(Program initial) {
    if (conduction_) conduction_->start_walls(initial);
  }

  /// After anything but a step has set its values.
  void adopt_state(double time) {
    if (conduction_) conduction_->adopt_values();
    prepare(time);
  }

  /// Takes the geometry as it is, and the given values of a time.
  void prepare(double time) {
    fit(whole_window_, time);
    evaluate_source(time, false);
  }

  void uncover() { follow_walls(whole_window_); }

  bool follow_level(double time, const ScalarReport& report) {
    if (scalar_->is_swirl) return false;
    const auto shift =
        static_cast<Real>(level_for(report.lowest, report.highest, *level_) - *level_);
    if (*level_ + shift == *level_) return false;
    backend().for_each(cells(), ShiftLevel<Real>{geometry().mesh(), shift, values_});
    *level_ += shift;
    if (conduction_) conduction_->write_values();
    budget().amount -= shift * budget().capacity;
    fit(whole_window_, time);
    backend().in_lockstep(std::vector{posting(time)});
    fill_ghosts(values_, 0);
    return true;
  }

  void begin_step(double time, double dt) {
    middle_ = time + dt / 2;
    dt_ = dt;
    accounts_.begin_step(middle_, dt);
    walls_vary() ? fit(whole_window_, middle_) : follow_eddies();
    if (given_source_varies(Variable::t)) evaluate_source(middle_, true);
    if (conduction_) conduction_->write_walls();
  }

  void relax(const RelaxationPace& pace) {
    follow_eddies();
    if (!relaxing_round_) {
      relaxing_round_ = backend().record([this] {
        for (int n = 0; n < RelaxationPace::round; ++n) {
          const FieldView<Real> from = n % 2 == 0 ? values_ : scratch_[0];
          fill_ghosts(from, 0);
          backend().for_each(cells(), geometry().mask(),
                             RelaxScalar<Real>{kernel(), &moment_.view()(0, 0), source(), from,
                                               n % 2 == 0 ? scratch_[0] : values_});
        }
      });
    }
    for (int n = 0; n < pace.rounds; ++n) relaxing_round_();
  }

  /// Between the halves of the step.
  void step_conductors() {
    if (conduction_) conduction_->step(links(), middle_, dt_);
  }

  void follow_walls(const Array<Box, Backend>& swept) {
    backend().for_each(swept,
                       Within<UncoverScalar<Real>>{
                           cells(), {geometry().mesh(), walls_box(), capacity_.view(), values_}});
    fit(swept, middle_);
  }

  /// The jobs that follow go by this time, and by the scalar as it is now.
  [[nodiscard]] Visit<FillValues<ScalarMoment<Real>>> posting(double time) {
    const double diffusivity = this->diffusivity();
    return {moment_.box(),
            {{time, *level_, diffusivity, euler_span(), static_cast<Real>(diffusivity)},
             moment_.view()}};
  }

  /// Lays out half of the step, or a part of that.
  void plan_span(double span, double turnover) {
    span_ = span;
    half_ = plan_scalar_steps(*scalar_, setup(), span, turnover);
    creeps_ = is_single && !half_.implicit && is_creeping(*scalar_, setup(), middle_, dt_);
    if (creeps_ && residue_->box().empty()) *residue_ = {backend(), cells()};
  }

  /// Queues its diffusion, if that is implicit.
  void diffuse() {
    if (half_.implicit) diffuse_implicitly(span_, euler_span());
  }

  /// All that the jobs of its Euler steps depend on.
  [[nodiscard]] ScalarPlan plan() const {
    return {half_.count, half_.implicit, keeps_its_bounds(*scalar_),
            creeps_ ? &residue_->view()(0, 0) : nullptr};
  }

  [[nodiscard]] int euler_steps() const { return half_.count + 1; }
  [[nodiscard]] bool creeps() const { return creeps_; }
  [[nodiscard]] bool has_wall_layer() const {
    const auto is_fixed = [](const auto& named) { return named.second.fixed; };
    return !host_.eddies && (conduction_ || std::ranges::any_of(scalar_->bodies, is_fixed));
  }

  // Euler step n is the first two of these, and then one of the others.

  [[nodiscard]] Visit<FillScalarGhosts<Real>> ghosts_before(int n) {
    return ghosts(start_of(n), weight(), half_.implicit ? 0 : weight());
  }

  [[nodiscard]] MaskedVisit<CarryWallLayer<Real>> wall_layer(int n) {
    return {geometry().window(),
            geometry().mask(),
            {kernel(), standoff_.view(), start_of(n), in_layer_.view()}};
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
             is_last ? values_ : start_of(n), is_last ? values_ : start_of(n + 1), in_layer_.view(),
             accounts_.gained()}};
  }

  [[nodiscard]] MaskedVisit<StepCreepingScalar<Real>> creeping_step(int n) {
    return {cells(),
            geometry().mask(),
            {euler_step(n).kernel, n == half_.count ? Real{1} : Real{0}, residue_->view()}};
  }

  [[nodiscard]] Visit<FillScalarGhosts<Real>> ghosts() { return ghosts(values_, 0, 0); }
  [[nodiscard]] double middle() const { return middle_; }

  [[nodiscard]] SolidValues solids() const {
    return conduction_ ? conduction_->solids() : SolidValues{};
  }

  void show_conductors(double level, FieldView<Real> shown) const {
    if (conduction_) conduction_->show(level, shown);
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

  [[nodiscard]] double diffusivity() const { return diffusivity_of(*scalar_, setup()); }

  [[nodiscard]] std::vector<Condition> compile(
      const std::vector<const ScalarCondition*>& conditions) const {
    std::vector<Condition> compiled;
    compiled.reserve(conditions.size());
    for (const ScalarCondition* given : conditions) {
      // An empty program gives 0.
      compiled.push_back(
          given ? Condition{given->fixed, host_.controls->program(given->given), given->transfer}
                : Condition{});
    }
    return compiled;
  }

  [[nodiscard]] std::vector<Condition> compile_bodies() const {
    std::vector<Condition> compiled = compile(conditions_on_bodies(*scalar_, setup()));
    for (std::size_t n = 1; const Body& body : setup().bodies) {
      if (scalar_->conductors.contains(body.name)) compiled[n] = {.fixed = true, .conducts = true};
      ++n;
    }
    return compiled;
  }

  [[nodiscard]] WallTerms<FieldView<Real>> terms() {
    return {terms_.hold.view(), terms_.value.view(), terms_.supply.view()};
  }

  [[nodiscard]] LinkScalar<Real> links() const {
    return {kernel(), geometry().mask(), host_.sides, on_sides_.data(), diffusivity()};
  }

  /// Reactions are no part of it.
  [[nodiscard]] bool given_source_varies(Variable variable) const {
    return scalar_->source.depends_on(variable) && !scalar_->reacts();
  }

  [[nodiscard]] ScalarKernel<Real> kernel() const {
    const MeshForms<Real> forms = geometry().forms();
    return {{{forms.open},
             {forms.cut,
              {passage_.x.view(), passage_.y.view()},
              capacity_.view(),
              {terms_.hold.view(), terms_.value.view(), terms_.supply.view()},
              {contact_.area.view(), contact_.pull.view()},
              geometry().blowing()}},
            {closenesses_.x.data() + faces_beyond_side, closenesses_.y.data() + faces_beyond_side},
            std::as_const(*host_.state).velocity.view(),
            scalar_->is_swirl ? Real{1} : Real{0}};
  }

  [[nodiscard]] FieldView<const Real> source() const {
    return given_source_varies(Variable::y) ? source_.view() : source_.view().repeating_row();
  }

  [[nodiscard]] bool walls_vary() const {
    return std::ranges::any_of(scalar_->bodies, [](const auto& named) {
      return named.second.given.depends_on(Variable::t);
    });
  }

  void evaluate_source(double time, bool is_only_later) {
    if (!source_terms_) return;
    source_terms_->evaluate(CellsAtTime<Real>{geometry().metric(), time},
                            StoreSource<Real>{geometry().mesh(), source_.view()}, is_only_later);
  }

  [[nodiscard]] FitScalarMesh<Real> fitting(double time) {
    return {geometry().mesh(),
            geometry().owners(),
            on_bodies_.data(),
            *level_,
            time,
            diffusivity(),
            {passage_.x.view(), passage_.y.view()},
            standoff_.view(),
            capacity_.view(),
            terms(),
            {contact_.area.view(), contact_.pull.view()},
            in_layer_.view()};
  }

  void fit(const Array<Box, Backend>& boxes, double time) {
    backend().for_each(boxes, Within<FitScalarMesh<Real>>{walls_box(), fitting(time)});
    if (conduction_) conduction_->follow_fit();
    is_linked_ = false;
    follow_eddies();
  }

  void follow_eddies() {
    if (!host_.eddies) return;
    backend().for_each(setup().grid.corners(),
                       AddEddyDiffusion<Real>{fitting(middle_),
                                              *host_.eddies,
                                              host_.sides.faces,
                                              static_cast<Real>(setup().fluid.viscosity),
                                              static_cast<Real>(diffusivity()),
                                              {static_cast<Real>(scalar_->buoyancy.x),
                                               static_cast<Real>(scalar_->buoyancy.y)},
                                              values_});
    is_linked_ = false;
  }

  [[nodiscard]] Real euler_span() const { return static_cast<Real>(span_ / half_.count); }
  [[nodiscard]] double weight() const { return half_.count / (half_.count + 1.0); }
  [[nodiscard]] FieldView<Real> start_of(int euler_step) const {
    return euler_step == 0 ? values_ : scratch_.at((euler_step - 1) % 2);
  }

  [[nodiscard]] Visit<FillScalarGhosts<Real>> ghosts(FieldView<Real> values, double carrying,
                                                     double diffusing) {
    return {boundary_box(setup().grid.extent()),
            {kernel(), geometry().mask(), host_.sides, on_sides_.data(), surroundings_,
             &moment_.view()(0, 0), carrying, diffusing, values, accounts_.intake(),
             accounts_.piece_states()}};
  }

  void fill_ghosts(FieldView<Real> values, double diffusing) {
    backend().in_lockstep(std::vector{ghosts(values, 0, diffusing)});
  }

  void diffuse_implicitly(double span, Real euler_span) {
    accounts_.note_implicit_span();
    if (!diffusion_) diffusion_.emplace(backend(), setup());
    if (!is_linked_) diffusion_->link(links());
    is_linked_ = true;

    const auto diffusivity = static_cast<Real>(this->diffusivity());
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
                                           accounts_.gained()});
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
  std::optional<ExpressionOnGrid<Backend, Real>> source_terms_;  // unless it reacts
  PerAxis<Values> passage_;
  Values standoff_;
  FaceField<Real, Backend> in_layer_;
  Values capacity_;
  WallTerms<Values> terms_;
  WallContact<Values> contact_;
  Array<Box, Backend> whole_window_;
  PerAxis<Array<Real, Backend>> closenesses_;
  std::optional<Conduction<Backend, Real>> conduction_;
  ScalarAccounts<Backend, Real> accounts_;
  Array<ValueLimits<Real>, Backend> any_value_;
  Field<ScalarMoment<Real>, Backend> moment_;
  std::optional<ImplicitDiffusion<Backend, Real>> diffusion_;  // from the first implicit span on
  typename Backend::Graph relaxing_round_;
  bool is_linked_ = false;
  double middle_ = 0;  // of the step in hand, which is when the given values are taken
  double dt_ = 0;
  double span_ = 0;
  ScalarSteps half_{};
  bool creeps_ = false;
};

}  // namespace eddyline
