// What sets the fluid moving, sampled on the host so that a step can be chosen to follow it.
#pragma once

#include <cmath>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "setup/derived/surroundings.hpp"
#include "setup/flow_setup.hpp"

namespace eddyline {

struct ForcingLevel {
  double speed = 0;         ///< The fastest boundary or body.
  double cfl_rate = 0;      ///< The most cells that a boundary's velocity crosses in unit time.
  double acceleration = 0;  ///< By forcing and given pressures, less what is hydrostatic.

  bool operator==(const ForcingLevel&) const = default;
};

/// The range that a value which varies in time has had so far.
struct Swing {
  double lowest = HUGE_VAL;
  double highest = -HUGE_VAL;
};

class ForcingBounds {
 public:
  explicit ForcingBounds(const FlowSetup& setup);

  /// Call it when the set-up's controls have changed.
  void follow_controls();

  [[nodiscard]] bool varies_in_time() const { return !varying_.empty(); }

  [[nodiscard]] const Surroundings& surroundings() const { return surroundings_; }

  /// `other_head` adds to the differences between the open boundaries' pressures, over the density.
  /// Throws a SetupError if a value is not finite at that time.
  [[nodiscard]] ForcingLevel at(double time, double other_head = 0) const;

  /// The most that the open boundaries' pressures accelerate fluid at rest between their ends, as
  /// at a corner where two of them meet.
  [[nodiscard]] double steepest_start() const;

  /// Whether, from now to the run's end, each value stays within that share of its swing so far.
  [[nodiscard]] bool has_settled(double time, double tolerance) const;

  // A list of swings has one for each value that varies in time.
  [[nodiscard]] std::vector<Swing> no_swings() const { return std::vector<Swing>(varying_.size()); }
  /// Whether each value is near a straight line from `time` to `time + dt`, for its swing.
  [[nodiscard]] bool is_smooth(double time, double dt, std::span<const Swing> swings) const;
  /// Adds the values of a time.
  void widen(std::span<Swing> swings, double time) const;
  /// Those of the values that it has in common with another.
  [[nodiscard]] std::vector<Swing> inherited(const ForcingBounds& before,
                                             std::span<const Swing> swings) const;

 private:
  enum class Kind : std::uint8_t { velocity, pressure, acceleration, scalar, path };

  struct Samples {
    double time;
    std::vector<double> values;  // one for each point
  };

  /// An expression, and the points at which it is sampled.
  struct Source {
    Kind kind;
    Axis axis;
    const Expression* expression;
    std::string key;
    std::vector<Point> points;
    std::optional<Point> outlet;  // where a pressure holds, if that is hydrostatic along its side
    double arm = 1;               // from the rate of a path, or an amplitude, to a wall's speed
    const Expression* amplitude = nullptr;  // of t, by which it is multiplied
    mutable std::deque<Samples> recent;  // since choosing a step asks often for the same few times
  };

  struct Extremes {
    ForcingLevel level;
    double lowest_head = HUGE_VAL;
    double highest_head = -HUGE_VAL;
  };

  void add(Source source);
  void add_scalar(const Scalar& scalar);
  void add_paths(const Body& body);
  void add_surface(const Body& body);
  void include(const Source& source, double time, Point gravity, Extremes& extremes) const;
  [[nodiscard]] bool stays(const Source& source, Point point, double time, double allowed) const;
  static double value(const Source& source, Point point, double time);
  static std::vector<double> values(const Source& source, double time);

  const FlowSetup* setup_;
  Surroundings surroundings_;
  PerAxis<double> smallest_width_;
  std::vector<Source> constant_;
  Extremes steady_;  // of those
  std::vector<Source> varying_;
};

}  // namespace eddyline
