#include "expression/expression.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <utility>

#include "expression/parser.hpp"

namespace eddyline {

Expression Expression::parse(std::string_view text, const Scope& scope) {
  static const Parameters none;
  return of(std::make_shared<const Formula>(compile(text, scope)),
            scope.parameters != nullptr ? *scope.parameters : none);
}

Expression Expression::of(std::shared_ptr<const Formula> formula, const Parameters& values) {
  Expression expression;
  expression.code_ = formula->bound_to(values);
  if (!formula->names.empty()) expression.formula_ = std::move(formula);
  for (int depth = 0; const Instruction& instruction : expression.code_) {
    depth += 1 - operand_count(instruction.operation);
    if (depth > Program::stack_size) throw ExpressionError(0, nested_too_deeply);
  }
  if (const auto value = expression.constant(); value && !std::isfinite(*value)) {
    throw ExpressionError(0, std::isnan(*value) ? "the result is not finite: it is undefined"
                                                : "the result is not finite: it is infinite");
  }
  return expression;
}

bool Expression::depends_on(Variable variable) const {
  constexpr std::array loads{Operation::x, Operation::y, Operation::t};
  const Operation load = loads.at(static_cast<std::size_t>(variable));
  return std::ranges::find(code_, load, &Instruction::operation) != code_.end();
}

double Expression::operator()(double x, double y, double t, std::span<const double> values) const {
  return program().run<double>([&](const Instruction& load) {
    return load.operation == Operation::input ? values[static_cast<std::size_t>(load.value)]
                                              : Program{&load, 1}(x, y, t);
  });
}

std::vector<int> Expression::inputs() const {
  std::set<int> used;
  for (const Instruction& instruction : code_) {
    if (instruction.operation == Operation::input) used.insert(static_cast<int>(instruction.value));
  }
  return {used.begin(), used.end()};
}

bool Expression::has_form_of(const Expression& other) const {
  return std::ranges::equal(code_, other.code_, [](const Instruction& a, const Instruction& b) {
    return a.operation == b.operation && (a.operation == Operation::constant || a == b);
  });
}

std::optional<double> Expression::constant() const {
  if (code_.size() != 1 || code_.front().operation != Operation::constant) return std::nullopt;
  return code_.front().value;
}

}  // namespace eddyline
