#include "expression/rate.hpp"

#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include "expression/function_table.hpp"

namespace eddyline {
namespace {

struct Dual {
  double value = 0;
  double rate = 0;
};

double plain_value(Operation operation, double a, double b) {
  const std::array<Instruction, 3> code{
      {{Operation::constant, a}, {Operation::constant, b}, {operation}}};
  return Program{code.data(), code.size()}(0, 0, 0);
}

/// Of a function of one operand, whose value at `a` is `f`.
double slope(Operation operation, Dual a, double f) {
  const double x = a.value;
  switch (operation) {
      // clang-format off
    case Operation::negate: return -1;
    case Operation::square: return 2 * x;
    case Operation::abs: return std::copysign(1.0, x != 0 ? x : a.rate);
    case Operation::sqrt: return 0.5 / f;
    case Operation::exp: return f;
    case Operation::log: return 1 / x;
    case Operation::log10: return std::numbers::log10e / x;
    case Operation::sin: return std::cos(x);
    case Operation::cos: return -std::sin(x);
    case Operation::tan: return 1 + f * f;
    case Operation::asin: return 1 / std::sqrt(1 - x * x);
    case Operation::acos: return -1 / std::sqrt(1 - x * x);
    case Operation::atan: return 1 / (1 + x * x);
    case Operation::sinh: return std::cosh(x);
    case Operation::cosh: return std::sinh(x);
    case Operation::tanh: return 1 - f * f;
    case Operation::erf: return 2 * std::numbers::inv_sqrtpi * std::exp(-x * x);
    case Operation::deg: return 180 / std::numbers::pi;
    case Operation::rad: return std::numbers::pi / 180;
    default: return 0;
      // clang-format on
  }
}

/// Of a function of two, whose value there is `f`.
double rate_of(Operation operation, Dual a, Dual b, double f) {
  const bool a_is_less = a.value != b.value ? a.value < b.value : a.rate < b.rate;
  switch (operation) {
      // clang-format off
    case Operation::add: return a.rate + b.rate;
    case Operation::subtract: return a.rate - b.rate;
    case Operation::multiply: return a.rate * b.value + a.value * b.rate;
    case Operation::divide: return (a.rate - f * b.rate) / b.value;
    case Operation::min: return a_is_less ? a.rate : b.rate;
    case Operation::max: return a_is_less ? b.rate : a.rate;
    case Operation::mod: return a.rate - b.rate * std::floor(a.value / b.value);
      // clang-format on
    case Operation::power:
      return (a.rate != 0 ? a.rate * b.value * std::pow(a.value, b.value - 1) : 0) +
             (b.rate != 0 ? b.rate * f * std::log(a.value) : 0);
    case Operation::hypot:
      return f > 0 ? (a.value * a.rate + b.value * b.rate) / f : std::hypot(a.rate, b.rate);
    case Operation::atan2:
      return (b.value * a.rate - a.value * b.rate) / (square(a.value) + square(b.value));
    default:
      return 0;
  }
}

}  // namespace

double rate_of(const Expression& expression, double t) {
  std::vector<Dual> stack;
  const auto pop = [&] {
    const Dual top = stack.back();
    stack.pop_back();
    return top;
  };
  const std::vector<Instruction>& code = expression.code();
  for (std::size_t at = 0; at < code.size(); at += whole_instruction(code, at).size()) {
    const auto [operation, constant] = code[at];
    if (operation == Operation::look_up) {
      const auto table = whole_instruction(code, at);
      const auto [value, rate] = stack.back();
      stack.back() = {value_in(table, value), rate * slope_in(table, value, rate >= 0)};
      continue;
    }
    const int operands = operand_count(operation);
    if (operands == 0) {
      stack.push_back(operation == Operation::t ? Dual{t, 1} : Dual{constant, 0});
      continue;
    }
    const Dual b = pop();
    const Dual a = operands > 1 ? pop() : b;
    if (operands == 3) {
      stack.back() = stack.back().value != 0 ? a : b;
      continue;
    }
    Dual& result = stack.emplace_back(Dual{plain_value(operation, a.value, b.value)});
    if (a.rate == 0 && b.rate == 0) continue;
    result.rate = operands == 1 ? a.rate * slope(operation, a, result.value)
                                : rate_of(operation, a, b, result.value);
  }
  return stack.back().rate;
}

}  // namespace eddyline
