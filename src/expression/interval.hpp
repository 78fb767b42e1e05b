// Bounds on an expression over a box in space and time, by interval arithmetic.
#pragma once

#include <cmath>

#include "expression/expression.hpp"

namespace eddyline {

/// The default, with ends that are not numbers, says nothing: even a NaN may lie in it.
struct Interval {
  double low = NAN;
  double high = NAN;
};

/// Holds every value that the expression takes there, and maybe more.
Interval interval_of(const Expression& expression, Interval x, Interval y, Interval t);

}  // namespace eddyline
