// Expressions made of others. They hold their parameters' present values, and no longer the names.
#pragma once

#include "expression/expression.hpp"

namespace eddyline {

Expression operator+(const Expression& a, const Expression& b);
Expression operator*(const Expression& a, const Expression& b);
Expression operator/(const Expression& a, const Expression& b);

}  // namespace eddyline
