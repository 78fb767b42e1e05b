// The times at which a run must stop for output.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "setup/setup.hpp"

namespace eddyline {

/// One output: of which schedule, and which of that schedule's, from 0.
struct DueOutput {
  std::size_t schedule = 0;
  std::int64_t number = 0;

  bool operator==(const DueOutput&) const = default;
};

/// Merges several schedules and the run's end into one rising series of targets. Times that differ
/// only by rounding become one target, since a sliver of a step between them would disturb
/// the forces.
class Timeline {
 public:
  Timeline(const std::vector<Schedule>& schedules, double end);

  /// The time of the next output, or the end.
  [[nodiscard]] double target() const { return target_; }

  void set_end(double end);

  /// For a resumed run: passes over the outputs that fall at or before `time`.
  void skip_to(double time);

  /// The repeating outputs that are due. There are none before the target, which then moves on.
  std::vector<DueOutput> take_due(double time);
  /// Those that come once, at the end, however that comes about. If the flow has become steady,
  /// also the next of each schedule that has any left and has had none at that time, since the flow
  /// would look no different then.
  [[nodiscard]] std::vector<DueOutput> last_outputs(std::optional<double> steady_at) const;

 private:
  struct Cursor {
    Schedule schedule;
    std::int64_t taken = 0;
    double next = 0;       // infinite once there are no more
    double previous = -1;  // when the last one was taken
  };

  void aim();

  double end_;
  std::vector<Cursor> cursors_;
  double target_ = 0;
};

/// The short decimal that a computed time stands for, if there is one: 0.3 for 3 × 0.1.
double tidied_time(double time);

/// Those of the frame sequences in their order, then that of the fields.
std::vector<Schedule> schedules_of(const Setup& setup);

/// How many outputs a schedule has in a run that reaches `end`.
std::int64_t count_outputs(const Schedule& schedule, double end);

}  // namespace eddyline
