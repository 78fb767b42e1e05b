#include "expression/interval.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <numbers>

#include "expression/function_table.hpp"

namespace eddyline {
namespace {

using std::numbers::pi;

bool is_known(Interval a) {
  return a.low <= a.high;
}

bool holds_zero(Interval a) {
  return a.low <= 0 && a.high >= 0;
}

Interval hull(std::initializer_list<double> values) {
  if (std::ranges::any_of(values, [](double value) { return !std::isfinite(value); })) return {};
  return {std::min(values), std::max(values)};
}

/// The operation as a Program carries it out.
double value_of(Operation operation, double a, double b = 0) {
  const std::array<Instruction, 3> code{{{Operation::y}, {Operation::x}, {operation}}};
  const bool unary = operand_count(operation) == 1;
  return Program{code.data(), 3}(unary ? a : b, a, 0);
}

Interval magnitude(Interval a) {
  return {std::max({a.low, -a.high, 0.0}), std::max(-a.low, a.high)};
}

Interval truth_of(Interval a) {
  return {holds_zero(a) ? 0.0 : 1.0, a.low == 0 && a.high == 0 ? 0.0 : 1.0};
}

/// Whether the interval holds `phase` plus some multiple of the period.
bool holds_phase(Interval a, double phase, double period) {
  return std::ceil((a.low - phase) / period) <= (a.high - phase) / period;
}

/// For an operation that only rises or only falls.
Interval at_ends(Operation operation, Interval a) {
  return hull({value_of(operation, a.low), value_of(operation, a.high)});
}

/// For an operation that only rises or only falls with each operand.
Interval at_corners(Operation operation, Interval a, Interval b) {
  return hull({value_of(operation, a.low, b.low), value_of(operation, a.low, b.high),
               value_of(operation, a.high, b.low), value_of(operation, a.high, b.high)});
}

Interval apply(Operation operation, Interval a) {
  if (!is_known(a)) return {};
  switch (operation) {
    case Operation::logical_not:
    case Operation::square:
    case Operation::abs:
    case Operation::cosh:
      return at_ends(operation, magnitude(a));
    case Operation::sin:
    case Operation::cos: {
      const double peak = operation == Operation::sin ? pi / 2 : 0;
      const Interval ends = at_ends(operation, a);
      return {holds_phase(a, peak + pi, 2 * pi) ? -1 : ends.low,
              holds_phase(a, peak, 2 * pi) ? 1 : ends.high};
    }
    case Operation::tan:
      return holds_phase(a, pi / 2, pi) ? Interval{} : at_ends(operation, a);
    case Operation::negate:
    case Operation::sign:
    case Operation::floor:
    case Operation::ceil:
    case Operation::sqrt:
    case Operation::exp:
    case Operation::log:
    case Operation::log10:
    case Operation::asin:
    case Operation::acos:
    case Operation::atan:
    case Operation::sinh:
    case Operation::tanh:
    case Operation::erf:
    case Operation::deg:
    case Operation::rad:
      return at_ends(operation, a);
    default:
      return {};
  }
}

Interval power(Interval base, Interval exponent) {
  const bool whole = exponent.low == exponent.high && exponent.low == std::floor(exponent.low);
  if (whole && std::fmod(exponent.low, 2) == 0) base = magnitude(base);
  const bool monotonic = base.low >= 0 || (whole && (exponent.low > 0 || base.high < 0));
  return monotonic ? at_corners(Operation::power, base, exponent) : Interval{};
}

Interval remainder(Interval a, Interval divisor) {
  if (holds_zero(divisor)) return {};
  if (divisor.low == divisor.high && a.high - a.low < std::abs(divisor.low) / 2) {
    const Interval ends{value_of(Operation::mod, a.low, divisor.low),
                        value_of(Operation::mod, a.high, divisor.low)};
    if (ends.low <= ends.high) return ends;
  }
  return hull({0, divisor.low, divisor.high});
}

Interval apply(Operation operation, Interval a, Interval b) {
  if (!is_known(a)) return {};
  if (operation == Operation::logical_and && truth_of(a).high == 0) return {0, 0};
  if (operation == Operation::logical_or && truth_of(a).low == 1) return {1, 1};
  if (!is_known(b)) return {};
  switch (operation) {
    case Operation::add:
      return hull({a.low + b.low, a.high + b.high});
    case Operation::subtract:
      return hull({a.low - b.high, a.high - b.low});
    case Operation::multiply:
      return hull({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
    case Operation::less:
    case Operation::less_or_equal:
    case Operation::greater:
    case Operation::greater_or_equal:
    case Operation::min:
    case Operation::max:
      return at_corners(operation, a, b);
    case Operation::divide:
      return holds_zero(b) ? Interval{} : at_corners(operation, a, b);
    case Operation::power:
      return power(a, b);
    case Operation::equal:
    case Operation::unequal:
      return at_corners(operation, magnitude({a.low - b.high, a.high - b.low}), {0, 0});
    case Operation::logical_and:
    case Operation::logical_or:
    case Operation::hypot:
      return at_corners(operation, magnitude(a), magnitude(b));
    case Operation::mod:
      return remainder(a, b);
    case Operation::atan2:
      return holds_zero(a) && b.low <= 0 ? Interval{-pi, pi} : at_corners(operation, a, b);
    default:
      return {};
  }
}

Interval either(Interval condition, Interval a, Interval b) {
  if (!is_known(condition)) return {};
  const Interval truth = truth_of(condition);
  if (truth.low == truth.high) return truth.low == 1 ? a : b;
  return hull({a.low, a.high, b.low, b.high});
}

Interval values_in(std::span<const Instruction> look_up, Interval a) {
  if (!is_known(a)) return {};
  Interval values = hull({value_in(look_up, a.low), value_in(look_up, a.high)});
  const std::size_t end = row_after(look_up, a.high, true);
  for (std::size_t row = row_after(look_up, a.low, false); row < end; ++row)
    values = hull({values.low, values.high, look_up[2 * row + 2].value});
  return values;
}

Interval load(const Instruction& instruction, Interval x, Interval y, Interval t) {
  if (instruction.operation == Operation::x) return x;
  if (instruction.operation == Operation::y) return y;
  return instruction.operation == Operation::t ? t : hull({instruction.value});
}

}  // namespace

Interval interval_of(const Expression& expression, Interval x, Interval y, Interval t) {
  std::array<Interval, Program::stack_size + 1> stack;
  std::size_t size = 0;
  const std::vector<Instruction>& code = expression.code();
  for (std::size_t at = 0; at < code.size(); at += whole_instruction(code, at).size()) {
    const Instruction& instruction = code[at];
    const Operation operation = instruction.operation;
    if (operation == Operation::look_up) {
      stack[size - 1] = values_in(whole_instruction(code, at), stack[size - 1]);
      continue;
    }
    const int operands = operand_count(operation);
    size -= operands;
    Interval& first = stack[size++];
    if (operands == 0) first = load(instruction, x, y, t);
    if (operands == 1) first = apply(operation, first);
    if (operands == 2) first = apply(operation, first, stack[size]);
    if (operands == 3) first = either(first, stack[size], stack[size + 1]);
  }
  return stack[0];
}

}  // namespace eddyline
