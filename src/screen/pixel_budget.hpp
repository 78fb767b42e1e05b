// How many pixels a solver on the CPU can afford in a picture while it plays.
#pragma once

#include <optional>

#include "compute/box.hpp"

namespace eddyline {

class PixelBudget {
 public:
  /// With the share of the solver's time that pictures have, this gives 30 of them a second.
  static constexpr double seconds_for_a_picture = 0.013;
  /// Fewer would look poor, and save little: a picture also costs a pass over the grid.
  static constexpr double fewest_pixels = 640 * 360;

  /// The wanted size, or a smaller one of the same shape.
  [[nodiscard]] Extent afford(Extent wanted) const;
  /// Learns from a picture that was painted during play.
  void painted(Extent size, double seconds, double steps_per_second);

 private:
  std::optional<double> most_pixels_;
  int dear_in_a_row_ = 0;
  int cheap_in_a_row_ = 0;
};

}  // namespace eddyline
