#include "simulation/time_loop.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace eddyline {

TimeLoop::TimeLoop(Simulation& simulation, EventSource& events, std::vector<Recorder*> recorders,
                   const std::vector<Schedule>& schedules)
    : simulation_(&simulation),
      events_(&events),
      recorders_(std::move(recorders)),
      timeline_(schedules, simulation.setup()->flow.time.end),
      setup_(simulation.setup()) {}

void TimeLoop::play_events() {
  if (!events_->play(*simulation_) && simulation_->setup() == setup_) return;
  setup_ = simulation_->setup();
  timeline_.set_end(setup_->flow.time.end);
  for (Recorder* recorder : recorders_) recorder->follow_events(*simulation_);
}

const StepReport& TimeLoop::step() {
  play_events();
  start_step();
  finish();
  return simulation_->report();
}

void TimeLoop::start_step() {
  step_ = {};
  simulation_->launch(timeline_.target());
}

void TimeLoop::finish() {
  simulation_->finish();
  stepping_seconds_ += step_.seconds();
  record();
}

void TimeLoop::record() {
  const std::vector<DueOutput> due = timeline_.take_due(simulation_->report().time);
  for (Recorder* recorder : recorders_) recorder->record(*simulation_, due);
}

std::optional<Ending> TimeLoop::launch(bool wants_stop) {
  // A checkpoint holds the flow that events have left, and not the one that they acted on. A drag
  // needs both for its next step, so a run that is to go on stops before any event that is due.
  if (wants_stop && events_->has_more(simulation_->report().time)) return Ending::interrupted;
  play_events();
  const StepReport& report = simulation_->report();
  const double end = setup_->flow.time.end;
  if (events_->stopped()) return Ending::at_stop_event;
  if (report.steady && !events_->has_more(end)) return Ending::steady;
  if (std::ranges::any_of(recorders_, &Recorder::has_enough) && !events_->has_more(end))
    return Ending::settled;
  if (report.time >= end) return Ending::at_end_time;
  if (wants_stop) return Ending::interrupted;
  start_step();
  return std::nullopt;
}

Ending TimeLoop::run(const std::function<bool()>& wants_stop) {
  for (;; finish()) {
    if (const std::optional<Ending> ending = launch(wants_stop())) return *ending;
  }
}

std::vector<DueOutput> TimeLoop::last_outputs(Ending ending) const {
  const double time = simulation_->report().time;
  const bool is_early = ending == Ending::steady || ending == Ending::settled;
  return timeline_.last_outputs(is_early ? std::optional(time) : std::nullopt);
}

}  // namespace eddyline
