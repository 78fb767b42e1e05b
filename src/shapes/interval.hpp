// Bounds on an expression over a rectangle, by interval arithmetic.
#pragma once

#include <cmath>

#include "expression/expression.hpp"
#include "grid/point.hpp"

namespace eddyline {

/// The default, with ends that are not numbers, says nothing: even a NaN may lie in it.
struct Interval {
  double low = NAN;
  double high = NAN;
};

/// Holds every value that the expression takes within the bounds at t = 0, and maybe more.
Interval interval_of(const Expression& expression, Bounds bounds);

}  // namespace eddyline
