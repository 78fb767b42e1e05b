// How a body is being moved.
#pragma once

#include <map>
#include <string>

#include "grid/point.hpp"

namespace eddyline {

struct BodyMotion {
  Point pivot;
  Point velocity;   ///< Of the pivot.
  double spin = 0;  ///< Radians in unit time, counter-clockwise.
};

/// By the bodies' names. Those not in it are at rest.
using BodyMotions = std::map<std::string, BodyMotion>;

}  // namespace eddyline
