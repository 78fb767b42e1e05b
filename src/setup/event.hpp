// What happens to a flow while it runs, in the scene's units.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "grid/point.hpp"
#include "setup/dye_setup.hpp"

namespace eddyline {

struct Setup;

/// `set`, `add` or `remove`: the flow carries over to another set-up. That has no events, and its
/// precision, initial state, lines and output are those of the start.
struct Change {
  std::shared_ptr<const Setup> setup;
  bool is_signal = false;  ///< Whether it is known to be one of a change in each step.
};

/// A body glides from where it is to where `arrived` has it. What a Change says of its set-up holds
/// for `arrived` too.
struct Drag {
  double until = 0;  ///< At the event's own time, the body jumps.
  std::string body;
  std::shared_ptr<const Setup> arrived;
};

/// A soft, round brush that draws the fluid towards a velocity, leaves a blot of dye, and draws
/// scalars towards values; or some of those.
struct Stir {
  double until = 0;
  Point at;
  double radius = 0;
  std::optional<Point> velocity;
  std::optional<Color> color;
  std::map<int, double> scalars;  ///< By their numbers.
};

/// Ends a run.
struct Stop {};

/// It acts at the start of the first step that begins at or after its time, and never shortens one.
struct Event {
  double time = 0;
  std::variant<Change, Drag, Stir, Stop> action;
};

}  // namespace eddyline
