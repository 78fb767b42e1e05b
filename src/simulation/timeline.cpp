#include "simulation/timeline.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>

namespace eddyline {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

/// Relative. It is far above what a scene's expressions lose, and far below any real step.
constexpr double rounding = 1e-12;

bool no_later(double time, double limit) {
  return time <= limit * (1 + rounding);
}

double time_of(const Schedule& schedule, std::int64_t number, double end) {
  if (!schedule.every) return never;
  const double time = tidied_time(schedule.from + static_cast<double>(number) * *schedule.every);
  if (!no_later(time, end)) return never;
  return no_later(end, time) ? end : time;
}

}  // namespace

double tidied_time(double time) {
  using Limits = std::numeric_limits<double>;
  std::array<char, 32> text{};
  const auto written = std::to_chars(text.data(), text.data() + text.size(), time,
                                     std::chars_format::general, Limits::digits10);
  double decimal = time;
  std::from_chars(text.data(), written.ptr, decimal);
  return std::abs(decimal - time) <= 2 * Limits::epsilon() * time ? decimal : time;
}

Timeline::Timeline(const std::vector<Schedule>& schedules, double end) : end_(end) {
  for (const Schedule& schedule : schedules) {
    cursors_.push_back({.schedule = schedule, .next = time_of(schedule, 0, end)});
  }
  aim();
}

void Timeline::set_end(double end) {
  if (end == end_) return;
  end_ = end;
  for (Cursor& cursor : cursors_) cursor.next = time_of(cursor.schedule, cursor.taken, end);
  aim();
}

void Timeline::skip_to(double time) {
  for (Cursor& cursor : cursors_) {
    if (!cursor.schedule.every) continue;
    // The count may be one out by rounding, so the times themselves decide.
    cursor.taken = std::max<std::int64_t>(count_outputs(cursor.schedule, time) - 2, 0);
    cursor.next = time_of(cursor.schedule, cursor.taken, end_);
    while (no_later(cursor.next, time)) {
      cursor.previous = cursor.next;
      cursor.next = time_of(cursor.schedule, ++cursor.taken, end_);
    }
  }
  aim();
}

std::vector<DueOutput> Timeline::take_due(double time) {
  std::vector<DueOutput> outputs;
  if (time < target_) return outputs;
  for (std::size_t index = 0; index < cursors_.size(); ++index) {
    Cursor& cursor = cursors_[index];
    if (!no_later(cursor.next, target_)) continue;
    outputs.push_back({index, cursor.taken});
    cursor.previous = target_;
    cursor.next = time_of(cursor.schedule, ++cursor.taken, end_);
  }
  aim();
  return outputs;
}

std::vector<DueOutput> Timeline::last_outputs(std::optional<double> steady_at) const {
  std::vector<DueOutput> outputs;
  for (std::size_t index = 0; index < cursors_.size(); ++index) {
    const Cursor& cursor = cursors_[index];
    if (!cursor.schedule.every ||
        (steady_at && cursor.next != never && cursor.previous < *steady_at))
      outputs.push_back({index, cursor.taken});
  }
  return outputs;
}

void Timeline::aim() {
  target_ = end_;
  for (const Cursor& cursor : cursors_) target_ = std::min(target_, cursor.next);
}

std::vector<Schedule> schedules_of(const Setup& setup) {
  std::vector<Schedule> schedules;
  schedules.reserve(setup.frames.size() + 1);
  for (const FrameSequence& sequence : setup.frames) schedules.push_back(sequence.schedule);
  if (setup.fields) schedules.push_back(setup.fields->schedule);
  return schedules;
}

std::int64_t count_outputs(const Schedule& schedule, double end) {
  if (!schedule.every) return 1;
  constexpr double most = 1e18;  // fits the result's type
  const double intervals = std::floor((end * (1 + rounding) - schedule.from) / *schedule.every);
  return static_cast<std::int64_t>(std::clamp(intervals + 1, 0.0, most));
}

}  // namespace eddyline
