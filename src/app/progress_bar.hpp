// A line on standard error that shows how far the work has come and how long it will take yet.
#pragma once

#include <deque>
#include <optional>
#include <string>

#include "compute/stopwatch.hpp"

namespace eddyline {

/// Judges by the recent pace, since the steps of a young flow are seldom like its later ones.
class TimeLeft {
 public:
  /// `fraction` of the work was done after `seconds`.
  void add(double seconds, double fraction);
  /// None until there is a pace to judge by.
  [[nodiscard]] std::optional<double> seconds() const;

 private:
  struct Mark {
    double seconds = 0;
    double fraction = 0;
  };

  std::deque<Mark> marks_;
};

/// Fewer than `columns` characters, so that it never wraps. `detail` is ASCII.
std::string format_progress(double fraction, const std::string& detail, int columns, bool unicode);

/// It draws only on a terminal, and wipes itself when it goes.
class ProgressBar {
 public:
  explicit ProgressBar(bool wanted);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { wipe(); }

  /// Whether it is time to draw. Cheap enough to ask after every step.
  [[nodiscard]] bool due() const { return enabled_ && stopwatch_.seconds() >= next_drawing_; }
  /// `upper_bound` says that the work may end before `fraction` reaches 1.
  void draw(double fraction, std::string detail, bool upper_bound = false);
  /// For work of no known length: only the text.
  void draw(const std::string& detail);
  /// Makes room for other text. The next drawing brings the bar back.
  void wipe();

 private:
  bool enabled_;
  bool visible_ = false;
  Stopwatch stopwatch_;
  double next_drawing_ = 0;
  TimeLeft time_left_;
};

}  // namespace eddyline
