#include "control/steered_flow.hpp"

#include <algorithm>
#include <cmath>

#include "setup/derived/setup_sequence.hpp"

namespace eddyline {
namespace {

/// Relative. Times that differ by less are one, since a sliver of a step would disturb the forces.
constexpr double time_rounding = 1e-11;

/// Moves a mean a share of the way to a new load.
void blend(BodyLoad& mean, const BodyLoad& load, double share) {
  mean.force = mean.force + (load.force - mean.force) * share;
  mean.moment += (load.moment - mean.moment) * share;
  mean.power += (load.power - mean.power) * share;
  for (std::size_t n = 0; n < mean.displacement.size(); ++n)
    mean.displacement.at(n) += (load.displacement.at(n) - mean.displacement.at(n)) * share;
}

}  // namespace

SteerableScene::SteerableScene(Scene read)
    : scene(std::move(read)), tuning(start_stage(*scene.document, scene.library)) {}

template <class Work>
void SteeredFlow::locating(const Work& work) const {
  try {
    work();
  } catch (const SetupError& error) {
    throw InputError(progress_.start->scene.locate(error));
  }
}

template <class Work>
void SteeredFlow::stepping(const Work& work) {
  try {
    locating(work);
  } catch (const std::exception&) {
    fault_ = std::current_exception();
  }
}

SteeredFlow::SteeredFlow(const std::shared_ptr<const SteerableScene>& start, Placement placement)
    : placement_(std::move(placement)),
      progress_{start,
                start->tuning,
                {schedules_of(start->scene.setup), start->scene.setup.flow.time.end}} {
  locating([&] { simulation_ = Simulation::create(start->scene.setup, placement_); });
  progress_.timeline.skip_to(0);
  progress_.mean_loads = simulation_->report().bodies;
}

void SteeredFlow::set(const Parameters& values, bool is_signal) {
  Tuning next = progress_.tuning.with(values);
  if (next.setup() != progress_.tuning.setup() && !fault_)
    locating(
        [&] { simulation_->apply({simulation_->report().time, Change{next.setup(), is_signal}}); });
  progress_.tuning = std::move(next);
}

void SteeredFlow::project() {
  if (fault_) return;
  stepping([&] {
    try {
      simulation_->write_values({});
    } catch (const SetupError&) {
      throw Diverged("a value that was written to the state is not a finite number");
    }
  });
}

void SteeredFlow::begin(const Stride& stride, Parameters goals) {
  stride_ = stride;
  began_ = simulation_->report().time;
  ends_ = stride.duration ? tidied_time(began_ + *stride.duration) : HUGE_VAL;
  averaged_ = 0;
  goals_ = std::move(goals);
  if (!goals_.empty() && stride.time_constant == 0) set(std::exchange(goals_, {}));
  starts_.clear();
  for (const auto& [name, goal] : goals_) {
    Tuning::check(name, goal, parameters());
    starts_[name] = parameters().at(name);
  }
  on_the_way_ = starts_;
  if (!fault_) simulation_->probe_only_at_targets(stride.duration.has_value());
}

bool SteeredFlow::launch() {
  const double time = simulation_->report().time;
  if (fault_ || (stride_.duration ? time >= ends_ * (1 - time_rounding) : stride_.steps-- <= 0))
    return false;
  stepping([&] { play_events(); });
  if (fault_) return false;
  const double target = next_target();
  if (!goals_.empty()) approach_goals(target);
  stepping([&] { simulation_->launch(target); });
  return !fault_;
}

void SteeredFlow::finish() {
  stepping([&] {
    const StepReport& report = simulation_->finish();
    progress_.timeline.take_due(report.time);
    is_unconverged_ = is_unconverged_ || !report.converged;
    std::vector<BodyLoad>& means = progress_.mean_loads;
    if (averaged_ == 0 || means.size() != report.bodies.size()) {
      means = report.bodies;
      averaged_ = 0;
    }
    averaged_ += report.dt;
    for (std::size_t n = 0; n < means.size(); ++n)
      blend(means[n], report.bodies[n], report.dt / averaged_);
  });
}

void SteeredFlow::end() {
  if (!fault_) simulation_->probe_only_at_targets(false);
}

/// Those that change the scene are read anew, since its parameters may have been set meanwhile.
void SteeredFlow::play_events() {
  const Scene& scene = progress_.start->scene;
  const std::vector<Event>& events = scene.setup.events;
  for (std::size_t& n = progress_.events_played;
       n < events.size() && events[n].time <= simulation_->report().time; ++n) {
    if (setup_after(events[n]) == nullptr) {
      simulation_->apply(events[n]);
      continue;
    }
    Event event;
    const Node& item = scene.document->entry("events")->children[scene.event_items[n]];
    Tuning next = progress_.tuning.after(item, event);
    simulation_->apply(event);
    progress_.tuning = std::move(next);
  }
}

/// Steps end on the times of the scene's outputs, as in a run. Past its end they aim at the end of
/// the stride, or else at whole multiples of the scene's length.
double SteeredFlow::next_target() {
  const double time = simulation_->report().time;
  const double end = simulation_->setup()->flow.time.end;
  if (time >= end * (1 - time_rounding))
    return stride_.duration ? ends_ : end * (std::floor(time / end * (1 + time_rounding)) + 1);
  progress_.timeline.set_end(end);
  const double output = progress_.timeline.target();
  return output <= ends_ * (1 + time_rounding) ? output : ends_;
}

/// A change is made as a ramp over the next step, so each takes its value at that step's likely
/// end.
void SteeredFlow::approach_goals(double target) {
  const StepReport& last = simulation_->report();
  const double remaining = target - last.time;
  const double usual = last.dt > 0 ? last.dt : simulation_->step_limit();
  const double steps = std::max(std::round(remaining / usual), 1.0);
  const double passed = (steps == 1 ? target : last.time + remaining / steps) - began_;
  const double left = stride_.time_constant ? std::exp(-passed / *stride_.time_constant)
                                            : std::max(1 - passed / (ends_ - began_), 0.0);
  for (auto& [name, value] : on_the_way_)
    value = goals_.at(name) + (starts_.at(name) - goals_.at(name)) * left;
  set(on_the_way_, true);
}

SteeredFlow::Saved SteeredFlow::save() const {
  if (fault_) std::rethrow_exception(fault_);
  Saved saved{simulation_, simulation_->copy_state(), progress_, placement_,
              simulation_->setup()->precision};
  simulation_->synchronize();
  return saved;
}

void SteeredFlow::restore(const Saved& saved) {
  if (saved.placement.backend != placement_.backend ||
      saved.placement.device != placement_.device ||
      saved.precision != simulation_->setup()->precision)
    throw InputError("this state was saved on another back end or GPU, or in another precision");
  simulation_->restore_state(saved.state);
  progress_ = saved.progress;
  fault_ = nullptr;
}

}  // namespace eddyline
