// How fast an expression of time changes.
#pragma once

#include "expression/expression.hpp"

namespace eddyline {

/// The derivative by t, exact but for rounding. A jump counts for nothing, and at a kink it is that
/// of the side that comes after.
double rate_of(const Expression& expression, double t);

}  // namespace eddyline
