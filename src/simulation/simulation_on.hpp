// The Simulation of one back end and precision.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include "flow/diagnostics/wall_sampler.hpp"
#include "markers/markers.hpp"
#include "simulation/changing_flow.hpp"
#include "simulation/factory.hpp"
#include "simulation/flow_archive.hpp"
#include "simulation/glides.hpp"
#include "simulation/snapshots/snapshot_taker.hpp"
#include "simulation/state_values.hpp"
#include "simulation/steady/steady_watch.hpp"
#include "simulation/stirring.hpp"

namespace eddyline {

template <class Backend, class Real>
class SimulationOn final : public Simulation {
 public:
  explicit SimulationOn(const SimulationStart& start)
      : backend_(start.placement),
        course_{start.setup, {}, SteadyWatch<Backend, Real>(backend_)},
        flow_(first_flow(start)),
        markers_(make_markers<Backend, Real>(backend_)) {
    lead_markers(*start.setup, *flow_);
    follow_flow();
    if (start.saved != nullptr) {
      archive_all_but_flow(*start.saved);
    } else {
      markers_->set_tracers(tracers_for_frames(*start.setup));
      course_.steady_watch.begin(*start.setup, flow_->state, 0);
      course_.late_disturbance = LateDisturbance(start.setup->flow);
    }
    backend_.free_idle_memory();  // most runs never change, and would only hold it
  }

  void launch(double target) override {
    risky_step_.reset();
    release_bodies();
    if (glided_) target = next_arrival(flow_->setup.bodies, report_.time, target, report_.dt);
    double speed = 0;
    if (!course_.stirring.strokes().empty()) {
      speed = course_.stirring.speed();
      // They act for the step that is about to be taken, so that nothing lags behind the hand.
      stir_fluid(flow_->plan(target, speed).end_time);
    } else if (!any_glides(flow_->setup.bodies)) {
      course_.steady_watch.begin(*setup(), flow_->state, report_.time);
    }
    if (snapshots_) snapshots_->outdate();
    if (flow_->domain.moving && flow_->domain.moving->may_ram(report_.time))
      risky_step_.emplace(RiskyStep{flow_.copy(), target, speed});
    flow_->probes_only_at_target = probes_only_at_targets_;
    target_ = target;
    flow_.launch(target, speed);
  }

  void probe_only_at_targets(bool only) override {
    if (!std::exchange(probes_only_at_targets_, only) || only || report_.time == target_) return;
    sample(*flow_, flow_->diagnostics.probes);
    flow_->diagnostics.probes.read(flow_->state.datum, flow_->state.report.probes);
    report_.probes = flow_->state.report.probes;
  }

  const StepReport& finish() override {
    const double from = report_.time;
    report_ = risky_step_ ? finish_risky_step() : flow_.finish();
    follow_bodies();
    markers_->advance(from, report_.time, report_.max_speed);
    disturb(course_.late_disturbance.take(setup()->flow, report_));
    report_.steady = course_.steady_watch.is_steady(*setup(), flow_->state, report_);
    if (report_.steady) disturb(course_.steady_watch.take_test(*setup()));
    return report_;
  }

  void apply(const Event& event) override {
    const double start = std::min(event.time, report_.time);
    std::visit([&](const auto& action) { act(action, event.time, start); }, event.action);
  }

  void set_tracers(const std::optional<TracerSetup>& tracers) override {
    markers_->set_tracers(tracers);
  }

  SimulationState copy_state() override {
    return std::make_shared<const State>(
        State{course_, flow_.copy(), markers_->copy_state(), report_.steady});
  }

  void restore_state(const SimulationState& copy) override {
    const State& state = *static_cast<const State*>(copy.get());
    flow_.restore(state.flow, [&](const Solver& flow) { lead_markers(*state.course.setup, flow); });
    course_ = state.course;
    course_.steady_watch.move_to(backend_);
    markers_->restore_state(state.markers);
    follow_flow();
    report_.steady = state.steady;
  }

  StateValues read_values() override {
    return eddyline::read_values(flow_->state, flow_->setup.grid);
  }

  StateRows state_rows() override {
    const auto [nx, ny] = flow_->setup.grid.extent();
    const FaceView<Real> velocity = flow_->state.velocity.view();
    return {{rows_of(velocity.x, {nx + 1, ny}), rows_of(velocity.y, {nx, ny + 1})},
            rows_of(flow_->state.pressure.view(), {nx, ny}),
            flow_.present().flow};
  }

  void copy_rows(const RowCopy& copy) override { backend_.copy_rows(copy); }
  void synchronize() override { backend_.synchronize(); }

  void write_values(const StateValues& values) override {
    check_values(flow_->state, flow_->setup.grid, values);
    eddyline::write_values(flow_.go_on().state, flow_->setup.grid, values);
    reproject(*flow_);
    course_.steady_watch.interrupt();
    follow_flow();
  }

  void leap_to(const StateValues& values, double span) override {
    const StepHistory clock = flow_->state.clock;
    write_values(values);
    flow_->state.clock = clock;
    find_pressure(*flow_);
    follow_flow();
    course_.steady_watch.begin(*setup(), flow_->state, report_.time);
    course_.steady_watch.follow_leap(span);
    if (report_.step == 0) course_.late_disturbance = {};
  }

  void relax(const RelaxationPace& pace) override {
    eddyline::relax(flow_.go_on(), pace);
    follow_flow();
  }

  void save(const Archive& to) override {
    archive_glides(to, flow_->setup.bodies);
    save_flow(to.at("flow"), flow_);
    archive_all_but_flow(to);
  }

  [[nodiscard]] const std::shared_ptr<const Setup>& setup() const override { return course_.setup; }
  [[nodiscard]] const std::vector<Body>& bodies() const override {
    return glided_ ? *glided_ : setup()->flow.bodies;
  }
  [[nodiscard]] const StepReport& report() const override { return report_; }
  [[nodiscard]] double step_limit() const override {
    return setup()->flow.time.step.value_or(flow_->step_control.stable_step(flow_->cfl_rate()));
  }
  [[nodiscard]] const Areas& areas() const override { return areas_; }
  [[nodiscard]] std::string device_name() const override { return backend_.name(); }

  LineSamples sample_lines() override {
    if (!lines_) lines_ = sampler(line_points());
    sample(*flow_, *lines_);
    lines_->read(flow_->state.datum, line_samples_);
    return {line_samples_, lines_->scalars()};
  }

  std::span<const WallSample> sample_walls(const WallSites& sites) override {
    return walls_.measure(sites, flow_->domain.geometry.mesh(), flow_->domain.movers(),
                          flow_->state, setup()->flow, flow_->medium.turbulence());
  }

  std::optional<PointSample> sample_at(Point at) override {
    const Grid& grid = flow_->setup.grid;
    const auto [low, high] = grid.bounds();
    const bool in_domain = at.x >= low.x && at.x <= high.x && at.y >= low.y && at.y <= high.y;
    if (!in_domain || flow_->domain.walls().within(at, grid.smallest_width()).distance < 0)
      return std::nullopt;
    Sampler<Backend, Real> point = sampler({at});
    sample(*flow_, point);
    std::vector<Sample> samples;
    point.read(flow_->state.datum, samples);
    return PointSample{samples[0], {point.scalars().begin(), point.scalars().end()}};
  }

  Snapshot snapshot() override {
    SnapshotOn<Backend, Real> snapshot = snapshots().take(*flow_, bodies());
    snapshot.revision = revision_;
    snapshot.setup = setup().get();
    snapshot.markers = markers_->views();
    return snapshot;
  }

  HostSnapshot download(const FieldVariables& variables) override {
    return snapshots().download(*flow_, bodies(), variables, markers_->views().dye);
  }

 private:
  using Solver = Flow<Backend, Real>;

  /// All that later steps depend on, besides the flow and the markers.
  struct Course {
    std::shared_ptr<const Setup> setup;
    Stirring stirring;
    SteadyWatch<Backend, Real> steady_watch;
    LateDisturbance late_disturbance;
  };

  struct State {
    Course course;
    typename ChangingFlow<Backend, Real>::Copy flow;
    MarkerState markers;
    bool steady = false;
  };

  struct RiskyStep {
    typename ChangingFlow<Backend, Real>::Copy start;
    double target = 0;
    double speed = 0;
  };

  /// A dragged body that all but shuts a stream in makes a jet that no step can follow. It is then
  /// put down where it is bound for, and the step is taken again.
  const StepReport& finish_risky_step() {
    constexpr double times_the_hand = 5;
    const RiskyStep step = *std::exchange(risky_step_, std::nullopt);
    const double most_speed = std::max(report_.max_speed, times_the_hand * most_body_speed());
    try {
      const StepReport& report = flow_.finish();
      if (report.converged && report.max_speed <= most_speed) return report;
    } catch (const Diverged&) {  // NOLINT(bugprone-empty-catch): it counts as too fast
    }
    flow_.restore(step.start, [](const Solver& /*flow*/) {});
    change_to(course_.setup, {});
    flow_.launch(step.target, step.speed);
    flow_->state.report.last_flick = flow_.finish().time;
    return flow_->state.report;
  }

  ChangingFlow<Backend, Real> first_flow(const SimulationStart& start) {
    const auto first = std::make_shared<FlowSetup>(start.setup->flow);
    if (start.saved != nullptr) {
      archive_glides(*start.saved, first->bodies);
      return restore_flow<Backend, Real>(start.saved->at("flow"), backend_, first);
    }
    const auto flow = std::make_shared<Solver>(backend_, *first, 0);
    eddyline::start(*flow);
    return ChangingFlow<Backend, Real>({flow, first});
  }

  void archive_all_but_flow(const Archive& to) {
    course_.stirring.archive(to);
    if (!to.restoring() || to.has("late_disturbance"))
      to("late_disturbance", course_.late_disturbance);
    course_.steady_watch.archive(to.at("steady_watch"), *course_.setup, flow_->state);
    // A resumed run may have another tolerance, for which the flow has yet to prove steady.
    const std::optional<double>& tolerance = course_.setup->flow.time.steady_tolerance;
    std::optional<double> met = report_.steady ? tolerance : std::nullopt;
    to("steady_to", met);
    report_.steady = met && tolerance && *met <= *tolerance;
    markers_->archive(to.at("markers"));
  }

  void act(const Change& change, double /*time*/, double /*start*/) {
    if (change.is_signal) flow_.expect_signal();
    change_to(change.setup, flow_->setup.bodies);
  }

  void act(const Drag& drag, double time, double start) {
    std::vector<Body> held = flow_->setup.bodies;
    grab(held, drag.body,
         {.start = start,
          .until = drag.until > time ? drag.until : start,
          .most_speed = most_body_speed()});
    change_to(drag.arrived, held);
  }

  void act(const Stir& stir, double time, double start) {
    blot(stir);
    if (stir.until > time) {
      course_.stirring.begin(stir, start, report_.max_speed);
    } else if (stir.velocity) {
      push({{stir.at, stir.radius, *stir.velocity, 1}});
    }
    course_.steady_watch.interrupt();
    report_.steady = false;
  }

  void act(const Stop& /*stop*/, double /*time*/, double /*start*/) {}

  /// Those of `held` that glide go on doing so. Whatever can fail comes before anything is changed.
  void change_to(const std::shared_ptr<const Setup>& goal, const std::vector<Body>& held) {
    std::shared_ptr<const FlowSetup> next{goal, &goal->flow};
    if (any_glides(held)) {
      const auto gliding = std::make_shared<FlowSetup>(goal->flow);
      gliding->bodies = retargeted(held, std::move(gliding->bodies), report_.time);
      if (!arrive_in_the_open(gliding->bodies, goal->flow)) check_bodies(*flow_, goal->flow);
      next = gliding;
    }
    flow_.change(std::move(next), [&](const Solver& flow) { lead_markers(*goal, flow); });
    course_.setup = goal;
    course_.steady_watch.interrupt();
    follow_flow();
  }

  void lead_markers(const Setup& setup, const Solver& flow) {
    markers_->follow(setup, {flow.domain.geometry.mesh(), flow.state.velocity.view()},
                     flow.state.report.time, flow.state.report.max_speed);
  }

  /// Call it when anything but a step has changed the flow.
  void follow_flow() {
    if (followed_.lock() != flow_.present().flow) {
      followed_ = flow_.present().flow;
      lines_.reset();
      ++revision_;
    }
    if (snapshots_) snapshots_->outdate();
    report_ = flow_->state.report;
    follow_bodies(true);
  }

  void follow_bodies(bool is_other_flow = false) {
    if (is_other_flow || glided_)
      areas_ = {flow_->state.fluid_area(flow_->setup.grid), flow_->state.areas};
    if (flow_->domain.moving) ++revision_;
    glided_.reset();
    if (any_glides(flow_->setup.bodies))
      glided_ = glided(flow_->setup.bodies, setup()->flow.bodies, report_.time);
  }

  /// The step and the fluid follow a drag only up to a few times the flow's own speed.
  [[nodiscard]] double most_body_speed() const {
    constexpr double times_the_flow = 3;
    constexpr double crossings_in_a_run = 1000;  // for a fluid that has no speed of its own
    const double given =
        std::max(setup()->reference.velocity.value_or(0), flow_->state.clock.driven_speed());
    const double own = given > 0 ? given : flow_->own_speed();
    const FlowSetup& flow = setup()->flow;
    return own > 0 ? times_the_flow * own
                   : crossings_in_a_run * length(flow.grid.bounds().size()) / flow.time.end;
  }

  /// Grabbing a body and letting it go each build a flow, so it is held through a hand's short
  /// rests.
  void release_bodies() {
    constexpr double steps_held = 50;
    if (!glided_) return;
    const double arrived_by = report_.time - steps_held * report_.dt;
    const auto is_due = [&](const Body& body) {
      return body.movement.glide && body.movement.glide->until <= arrived_by;
    };
    if (std::ranges::none_of(flow_->setup.bodies, is_due)) return;
    std::vector<Body> held = flow_->setup.bodies;
    std::erase_if(held, is_due);
    change_to(course_.setup, held);
  }

  void blot(const Stir& stir) {
    if (stir.color) markers_->inject(stir.at, stir.radius, *stir.color);
    std::vector<ScalarBrush> brushes;
    for (const auto& [scalar, value] : stir.scalars) {
      if (scalar >= 0 && scalar < std::ssize(report_.scalars))
        brushes.push_back({stir.at, stir.radius, scalar, value});
    }
    if (brushes.empty()) return;
    paint(flow_.go_on(), brushes);
    follow_flow();
  }

  void stir_fluid(double time) {
    for (const Stirring::Stroke& stroke : course_.stirring.strokes()) blot(stroke.stir);
    for (const std::vector<Brush>& round : course_.stirring.take(time)) push(round);
  }

  void push(const std::vector<Brush>& brushes) {
    stir(flow_.go_on(), brushes);
    follow_flow();
  }

  void disturb(const std::optional<Disturbance>& disturbance) {
    if (!disturbance) return;
    eddyline::disturb(flow_.go_on(), *disturbance);
    follow_flow();
  }

  [[nodiscard]] Sampler<Backend, Real> sampler(const std::vector<Point>& points) {
    return {backend_, flow_->setup, flow_->domain.walls(), flow_->domain.geometry.mesh(), points};
  }

  [[nodiscard]] std::vector<Point> line_points() const {
    std::vector<Point> all;
    for (const Line& line : setup()->lines) {
      const std::vector<Point> points = points_of(line);
      all.insert(all.end(), points.begin(), points.end());
    }
    return all;
  }

  /// A run that takes none never pays for their memory.
  SnapshotTaker<Backend, Real>& snapshots() {
    const Extent extent = setup()->flow.grid.extent();
    if (!snapshots_ || snapshots_->extent() != extent) snapshots_.emplace(backend_, setup()->flow);
    return *snapshots_;
  }

  Backend backend_;
  Course course_;
  ChangingFlow<Backend, Real> flow_;
  Areas areas_;
  StepReport report_;
  std::unique_ptr<Markers<Backend, Real>> markers_;
  std::uint64_t revision_ = 0;
  bool probes_only_at_targets_ = false;
  double target_ = 0;  // of the last step
  std::weak_ptr<Solver> followed_;
  std::optional<std::vector<Body>> glided_;  // while any is held
  std::optional<RiskyStep> risky_step_;      // while it is under way
  std::optional<Sampler<Backend, Real>> lines_;
  std::vector<Sample> line_samples_;
  WallSampler<Backend, Real> walls_{backend_};
  std::optional<SnapshotTaker<Backend, Real>> snapshots_;
};

template <class Backend, class Real>
std::unique_ptr<Simulation> make_simulation(const SimulationStart& start) {
  return std::make_unique<SimulationOn<Backend, Real>>(start);
}

}  // namespace eddyline
