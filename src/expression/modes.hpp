// An expression as a sum of fixed shapes, each with an amplitude that time and parameters change.
#pragma once

#include <vector>

#include "expression/expression.hpp"

namespace eddyline {

struct ExpressionMode {
  Expression amplitude;  ///< Of t.
  Expression shape;      ///< Of x and y; and of t too, where the expression does not come apart.

  bool operator==(const ExpressionMode&) const = default;
};

/// `values` are those of the expression's parameters. Both parts keep their formulas. Throws
/// ExpressionError if a part is a constant that is not finite.
std::vector<ExpressionMode> modes_of(const Expression& expression, const Parameters& values);

}  // namespace eddyline
