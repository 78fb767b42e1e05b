// Compiles the text of an expression to instructions. From the loosest binding to the tightest:
//
//   disjunction = conjunction {"or" conjunction}
//   conjunction = negation {"and" negation}
//   negation    = "not" negation | comparison
//   comparison  = sum [("<" | "<=" | ">" | ">=" | "==" | "!=") sum]
//   sum         = product {("+" | "-") product}
//   product     = signed {("*" | "/") signed}
//   signed      = ("+" | "-") signed | power
//   power       = operand [("^" | "**") signed]
//   operand     = number | name | name "(" disjunction {"," disjunction} ")" | "(" disjunction ")"
#pragma once

#include <string_view>

#include "expression/expression.hpp"

namespace eddyline {

inline constexpr const char* nested_too_deeply = "the expression is nested too deeply";

/// Throws ExpressionError.
Formula compile(std::string_view text, const Scope& scope);

/// Whether the language itself gives the name a meaning: x, y and t, or in any letter case pi, a
/// function or a logical operator.
bool is_reserved(std::string_view name);

}  // namespace eddyline
