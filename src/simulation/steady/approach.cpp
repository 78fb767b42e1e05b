#include "simulation/steady/approach.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>
#include <utility>

namespace eddyline {
namespace {

// Cosines between two changes in a row.
constexpr double swinging_alignment = 0.3;
constexpr double drifting_alignment = 0.9;
constexpr double leaping_alignment = 0.98;
constexpr double most_change_of_decay = 0.5;

// A leap, in changes. A shorter one gains less than its disturbance costs.
constexpr double shortest_leap = 3;
constexpr double longest_leap = 30;
/// Beyond that share of the flow, its modes are no longer the same.
constexpr double largest_leap = 0.2;

double dot_of(const std::vector<double>& a, const std::vector<double>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

}  // namespace

double Approach::Look::decay_since(const Look& then) const {
  return std::log(then.change / then.steps / (change / steps)) /
         (end - steps / 2 - (then.end - then.steps / 2));
}

// Looks draw apart with the flow's age, so that a slow change stands out from the noise.
double Approach::steps_to_next_look() const {
  constexpr double share = 0.08;
  return std::max(least_spacing_, share * std::max(steps_, slowest_));
}

bool Approach::swings() const {
  constexpr double fewest_looks = 6;
  return steps_ - headway_ > std::max(patience_, fewest_looks * steps_to_next_look());
}

double Approach::remaining() const {
  constexpr std::size_t span = 3;
  if (looks_.size() <= span) return HUGE_VAL;
  Look now = looks_.back();
  now.change = std::max(now.change, looks_[looks_.size() - 2].change / 2);
  if (now.change == 0) return 0;
  // A flow that only swings about its steady state is no farther from it than it swings.
  const auto last = looks_ | std::views::reverse | std::views::take(span);
  if (std::ranges::none_of(last, &Look::goes_on))
    return std::ranges::max(last, {}, &Look::change).change * std::max(slowest_ / now.steps, 1.0);
  const double decay = now.decay_since(looks_[looks_.size() - 1 - span]);
  if (decay <= 0) return HUGE_VAL;
  return now.change * std::max({1 / std::expm1(decay * now.steps), slowest_ / now.steps, 1.0});
}

double Approach::add(std::vector<double> change, double steps_taken) {
  const double size = std::sqrt(dot_of(change, change));
  const double alignment =
      looks_.empty() ? drifting_alignment : dot_of(last_, change) / (size * last_change_);
  const bool is_first = steps_ == 0;
  steps_ += steps_taken;
  if (alignment > drifting_alignment || size < least_change_ / 2 || is_first) {
    least_change_ = size;
    headway_ = steps_;
  }
  last_ = std::move(change);
  last_change_ = size;
  looks_.push_back({steps_, steps_taken, size, !(alignment < swinging_alignment)});
  aligned_ = alignment > leaping_alignment ? aligned_ + 1 : 0;
  if (aligned_ < 2) return 0;

  // A mode that grows must be followed: it leads away from a state that is not stable. One whose
  // decay changes is a slow oscillation.
  const auto now = looks_.rbegin();
  const double decay = now[0].decay_since(now[1]);
  if (!(std::abs(decay - now[1].decay_since(now[2])) < most_change_of_decay * decay)) return 0;
  const double to_come = std::min(1 / std::expm1(decay * steps_taken), longest_leap);
  const double leap = std::min(to_come, largest_leap / size);
  if (leap < shortest_leap) return 0;
  slowest_ = to_come * steps_taken;
  looks_.clear();
  return leap;
}

}  // namespace eddyline
