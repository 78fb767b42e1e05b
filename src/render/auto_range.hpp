// Chooses the range of a sequence of pictures from the frames so far; see docs/pictures.md.
#pragma once

#include <deque>
#include <span>

#include "render/survey.hpp"
#include "simulation/setup.hpp"

namespace eddyline {

class AutoRange {
 public:
  AutoRange(const Setup& setup, Quantity quantity);

  /// The range for the next frame, which is later than the last.
  ValueRange next(double time, std::span<const Reading> readings);

 private:
  struct Level {
    double time = 0;
    double value = 0;
  };

  /// Notes a frame's level, and returns the highest that still counts.
  double highest_level(Level latest);
  /// The least amplitude worth showing, below which rounding errors would fill the picture.
  [[nodiscard]] double least_amplitude() const;

  Quantity quantity_;
  double center_;
  double density_;
  double length_;  // of eddies: a thin plate's reference length says nothing of that
  bool driven_;
  double speed_scale_;
  std::deque<Level> levels_;  // rising in time and falling in value
  double amplitude_ = 0;      // from the centre to the high end
  double last_time_ = 0;
};

}  // namespace eddyline
