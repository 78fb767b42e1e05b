// Separation of variables: an expression as a combination of terms f(x, t) and g(y, t).
#pragma once

#include <vector>

#include "compute/box.hpp"
#include "expression/expression.hpp"

namespace eddyline {

/// A run of a Separation's code.
struct Term {
  Axis along = Axis::x;
  int first = 0;
  int size = 0;
  bool varies_in_time = false;
};

/// Most expressions of t are a short sum of products f(x, t)·g(y, t)·h(x, y). Travelling waves and
/// moving Gaussians are too, by the identities for the sine and the exponential of a sum.
inline constexpr int most_products = 4;

struct Separation {
  /// In place of its value, a constant has its place in the expression's code, where it may change.
  /// The place -1 stands for 1.
  std::vector<Instruction> code;
  std::vector<Term> terms;
  /// For a sum of products, the h of each, which has no code if it is 1. The terms are then its f
  /// and its g in turn.
  std::vector<Term> shapes;
  /// For anything else. Each x or y in this stands for the next term, which varies along that axis.
  std::vector<Instruction> combination;
};

Separation separate(const Expression& expression);

}  // namespace eddyline
