// Decides from looks at a flow whether it has reached a steady state.
//
// What counts is how far the flow still has to go, and not how fast it goes. Changes that shrink by
// the factor q from look to look add up to q/(1 − q) times the last.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "flow/step_report.hpp"
#include "flow/transfer/disturbance.hpp"
#include "setup/setup.hpp"

namespace eddyline {

class Archive;

class SteadyJudge {
 public:
  /// With a first look: at the start, or after the flow has been disturbed.
  void begin(const Setup& setup, double time);

  /// Takes every step's report. Returns whether it is time for a look.
  bool is_due(const Setup& setup, const StepReport& report);

  /// `changes` are the largest since the last look, of the velocity and then of each scalar.
  bool is_steady(const Setup& setup, const StepReport& report, std::span<const double> changes);

  /// What a steady flow must yet recover from, if it has not shown that it is stable.
  std::optional<Disturbance> take_test(const Setup& setup);
  /// Call it after begin(). See Simulation::leap_to.
  void follow_leap(double span) {
    is_tested_ = false;
    confirming_span_ = span;
  }

  void archive(const Archive& to);

 private:
  struct Span {
    double length = 0;
    std::vector<double> changes;  // as shares of their scales
    double of_loads = 0;          // the same, for the mean loads
  };

  /// The loads, and what the probes and the boundaries read, since the last look.
  struct Reading {
    double mean = 0;
    double lowest = HUGE_VAL;
    double highest = -HUGE_VAL;
    double mean_before = 0;
  };

  [[nodiscard]] double change_of_loads(const StepReport& report, double speed,
                                       double tolerance) const;
  [[nodiscard]] bool has_arrived(std::size_t field, double tolerance, double rounding) const;

  double since_ = 0;
  double last_look_ = 0;
  bool is_tested_ = false;
  double confirming_span_ = 0;  // until the first look
  double peak_speed_ = 0;
  std::vector<double> peak_spreads_;  // of the scalars, from lowest to highest
  std::vector<Span> spans_;           // between the last few looks
  std::vector<Reading> readings_;
};

}  // namespace eddyline
