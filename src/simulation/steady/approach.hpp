// Judges from the changes between looks at a flow how far it is from its steady state.
#pragma once

#include <vector>

namespace eddyline {

class Approach {
 public:
  /// All are in steps: the least between two looks, the most for which the flow may swing with no
  /// headway, and the time scale of its slowest mode as far as that is known.
  Approach(double least_spacing, double patience, double slowest)
      : least_spacing_(least_spacing), patience_(patience), slowest_(slowest) {}

  [[nodiscard]] double steps() const { return steps_; }
  [[nodiscard]] double slowest() const { return slowest_; }
  [[nodiscard]] double steps_to_next_look() const;
  [[nodiscard]] double last_change() const { return last_change_; }
  [[nodiscard]] bool swings() const;
  /// What the changes still to come add up to, if they go on shrinking as they have.
  [[nodiscard]] double remaining() const;

  /// The length of `change` is its size. If a single slow mode is left, as when friction brings a
  /// duct's flow to its speed, this returns how many times that change the flow must now leap.
  [[nodiscard]] double add(std::vector<double> change, double steps_taken);

 private:
  struct Look {
    double end;
    double steps;
    double change;
    bool goes_on;  // at all in the direction of the one before

    /// For each step since an earlier look.
    [[nodiscard]] double decay_since(const Look& then) const;
  };

  double least_spacing_;
  double patience_;
  double slowest_;
  double steps_ = 0;
  std::vector<Look> looks_;  // since the last leap
  std::vector<double> last_;
  int aligned_ = 0;  // changes in a row that went the way of the one before
  double last_change_ = 0;
  double least_change_ = 0;
  double headway_ = 0;  // when the change last halved, or went on in one direction
};

}  // namespace eddyline
