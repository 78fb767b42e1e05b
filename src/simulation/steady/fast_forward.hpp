// Guesses where a flow is bound for, from how it has gone of late.
//
// Near a steady state, each interval maps the flow's departure from it by one matrix A. Pairs of
// states before and after an interval show A within the space that they span, which is where the
// slow modes lie: a dynamic mode decomposition (Schmid, 2010). If the last interval changed the
// flow by f, the next K will change it by (A + A² + … + A^K)·f.
//
// Unlike Anderson's or Newton's method, that goes forwards in time, and so away from an unstable
// state. An oscillation that is hardly damped is left alone, since it may in truth be growing.
#pragma once

#include <deque>
#include <functional>
#include <vector>

namespace eddyline {

class FastForward {
 public:
  using Values = std::vector<double>;

  /// The pairs that it keeps, and those that it takes over to another grid.
  static constexpr int most_pairs = 32;
  static constexpr int most_inherited = 24;

  /// `before` and `after` are a few linear measures of the states, the same on any grid. `whole` is
  /// all of the latter.
  void add(Values before, Values after, const Values& whole);

  /// The change to come. `weights` make those measures alike in size.
  [[nodiscard]] Values jump(const Values& weights) const;

  /// Goes on with intervals that are twice as long. The pairs that it was given must have come in
  /// twos, with no jump in between.
  void double_interval();

  /// Goes on to a finer grid, whose slow modes are much the same.
  void inherit(const std::function<Values(const Values&)>& on_new_grid);

 private:
  struct Pair {
    Values before;
    Values after;
  };
  /// From one pair to the next, so that `after` is A times `before`.
  struct Difference : Pair {
    std::vector<float> whole;
  };

  Pair last_;
  Values last_whole_;
  std::deque<Difference> own_;
  std::deque<Difference> inherited_;
};

}  // namespace eddyline
