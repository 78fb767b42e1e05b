#include "screen/pixel_budget.hpp"

#include <algorithm>
#include <cmath>

namespace eddyline {
namespace {

/// Where steps are rare, so are pictures, and each may take this share of the time between them.
constexpr double share_of_a_step = 0.3;

// A change of sharpness shows, so it needs a run of pictures that are well off the mark. The band
// between the two marks is wider than one growth.
constexpr double dear = 1.3;
constexpr double cheap = 0.6;
constexpr double growth = 1.5;
constexpr int dear_to_shrink = 4;
constexpr int cheap_to_grow = 20;
/// Such pictures come so seldom that a run of four would take seconds.
constexpr double very_dear = 4;
constexpr int very_dear_to_shrink = 2;
/// A picture that would lose only a little is better whole, and exactly as sharp as the screen.
constexpr double leniency = 1.25;

}  // namespace

Extent PixelBudget::afford(Extent wanted) const {
  const auto pixels = static_cast<double>(wanted.count());
  if (!most_pixels_ || pixels <= leniency * *most_pixels_) return wanted;
  const double scale = std::sqrt(*most_pixels_ / pixels);
  const auto scaled = [&](int side) { return std::max(static_cast<int>(side * scale), 1); };
  return {scaled(wanted.nx), scaled(wanted.ny)};
}

void PixelBudget::painted(Extent size, double seconds, double steps_per_second) {
  const double allowed = std::max(seconds_for_a_picture,
                                  steps_per_second > 0 ? share_of_a_step / steps_per_second : 0);
  const double load = seconds / allowed;
  const auto pixels = static_cast<double>(size.count());
  dear_in_a_row_ = load > dear ? dear_in_a_row_ + 1 : 0;
  cheap_in_a_row_ = load < cheap ? cheap_in_a_row_ + 1 : 0;
  if (dear_in_a_row_ >= (load > very_dear ? very_dear_to_shrink : dear_to_shrink)) {
    most_pixels_ = std::max(pixels / load, fewest_pixels);
    dear_in_a_row_ = 0;
  } else if (cheap_in_a_row_ == cheap_to_grow) {
    if (most_pixels_)
      most_pixels_ = std::max(*most_pixels_, pixels * std::max(growth, cheap / load));
    cheap_in_a_row_ = 0;
  }
}

}  // namespace eddyline
