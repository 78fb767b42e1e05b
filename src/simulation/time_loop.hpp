// Plays events, takes steps, and tells recorders of both.
//
// A headless run and the window both go through it, which is why a replay takes the very steps that
// the window took.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "compute/stopwatch.hpp"
#include "simulation/recorder.hpp"

namespace eddyline {

class EventSource {
 public:
  virtual ~EventSource() = default;

  /// Applies those that are due at the simulation's time, and tells whether there were any.
  virtual bool play(Simulation& simulation) = 0;
  /// Whether any is still to come by a time.
  [[nodiscard]] virtual bool has_more(double until) const = 0;
  /// Whether it has come to a `stop`.
  [[nodiscard]] virtual bool stopped() const = 0;
};

enum class Ending : std::uint8_t { at_end_time, at_stop_event, steady, settled, interrupted };

/// A copy is a point to go back to, together with the simulation, the events and the recorders.
class TimeLoop {
 public:
  /// Steps end on the times of the `schedules`. All that it refers to must outlive the loop.
  TimeLoop(Simulation& simulation, EventSource& events, std::vector<Recorder*> recorders = {},
           const std::vector<Schedule>& schedules = {});

  /// Records the initial state. Call this or the next before all else.
  void start() { record(); }
  /// For a restored simulation, whose present state has been recorded.
  void resume() { timeline_.skip_to(simulation_->report().time); }

  /// Plays the events that are due. The recorders also hear of a set-up that the caller has
  /// changed.
  void play_events();
  /// Does that, and then takes one step and records it.
  const StepReport& step();
  /// The two halves of a step of run(). The first plays the events; and then starts the step, or
  /// else tells how the run has ended.
  std::optional<Ending> launch(bool wants_stop);
  void finish();
  /// Steps until the run ends. `wants_stop` is asked before each step.
  Ending run(const std::function<bool()>& wants_stop = [] { return false; });

  /// The outputs that a run has left to make once it has ended so.
  [[nodiscard]] std::vector<DueOutput> last_outputs(Ending ending) const;
  /// On the wall clock, without events and recorders.
  [[nodiscard]] double stepping_seconds() const { return stepping_seconds_; }

 private:
  void start_step();
  void record();

  Simulation* simulation_;
  EventSource* events_;
  std::vector<Recorder*> recorders_;
  Timeline timeline_;
  std::shared_ptr<const Setup> setup_;  // the one that the recorders and the timeline know of
  Stopwatch step_;
  double stepping_seconds_ = 0;
};

}  // namespace eddyline
