// A compiled expression: a flat program for a stack machine that runs on the CPU and on the GPU.
#pragma once

#include <cmath>
#include <cstdint>

#include "compute/portable.hpp"

namespace eddyline {

/// Grouped by the number of operands, which operand_count relies on.
enum class Operation : std::uint8_t {
  constant,
  x,
  y,
  t,

  negate,
  logical_not,
  square,
  abs,
  sign,
  floor,
  ceil,
  sqrt,
  exp,
  log,
  log10,
  sin,
  cos,
  tan,
  asin,
  acos,
  atan,
  sinh,
  cosh,
  tanh,
  erf,
  deg,
  rad,

  add,
  subtract,
  multiply,
  divide,
  power,
  less,
  less_or_equal,
  greater,
  greater_or_equal,
  equal,
  unequal,
  logical_and,
  logical_or,
  min,
  max,
  mod,
  hypot,
  atan2,

  choose,
};

EDDY_KERNEL constexpr int operand_count(Operation operation) {
  if (operation < Operation::negate) return 0;
  if (operation < Operation::add) return 1;
  return operation < Operation::choose ? 2 : 3;
}

/// Takes its operands off the stack and puts its result there.
struct Instruction {
  Operation operation = Operation::constant;
  double value = 0;  ///< Of a constant.

  bool operator==(const Instruction&) const = default;
};

/// A view of instructions in host or device memory.
///
/// A NaN always reaches the result, so that a caller can find the fault, unless it arises in the
/// branch of `if` that is not taken or to the right of an `and` or `or` that is already decided.
struct Program {
  /// Expression::parse refuses what needs more.
  static constexpr int stack_size = 32;

  const Instruction* code = nullptr;
  int size = 0;

  EDDY_KERNEL double operator()(double x, double y, double t) const {
    // NOLINTNEXTLINE(*-avoid-c-arrays): std::array has no device functions.
    double stack[stack_size];
    int below = 0;
    double top = 0;  // kept out of the array, so that it stays in a register
    for (int n = 0; n < size; ++n) {
      const Operation operation = code[n].operation;
      const int operands = operand_count(operation);
      if (operands == 0) {
        stack[below++] = top;
        top = load(code[n], x, y, t);
      } else if (operands == 1) {
        top = apply(operation, top);
      } else {
        // NOLINTBEGIN(clang-analyzer-core.*): the parser pushes operands before their operation.
        below -= operands - 1;
        top = operands == 2 ? apply(operation, stack[below], top)
                            : choose(stack[below], stack[below + 1], top);
        // NOLINTEND(clang-analyzer-core.*)
      }
    }
    return top;
  }

 private:
  static constexpr double degrees_per_radian = 57.295779513082320876798;

  EDDY_KERNEL static double truth(bool holds) { return holds ? 1 : 0; }

  EDDY_KERNEL static double load(const Instruction& instruction, double x, double y, double t) {
    switch (instruction.operation) {
        // clang-format off
      case Operation::x: return x;
      case Operation::y: return y;
      case Operation::t: return t;
      default: return instruction.value;
        // clang-format on
    }
  }

  EDDY_KERNEL static double choose(double condition, double a, double b) {
    if (std::isnan(condition)) return condition;
    return condition != 0 ? a : b;
  }

  EDDY_KERNEL static double apply(Operation operation, double a) {
    if (std::isnan(a)) return a;
    switch (operation) {
        // clang-format off
      case Operation::negate: return -a;
      case Operation::logical_not: return truth(a == 0);
      case Operation::square: return a * a;
      case Operation::abs: return std::fabs(a);
      case Operation::sign: return truth(a > 0) - truth(a < 0);
      case Operation::floor: return std::floor(a);
      case Operation::ceil: return std::ceil(a);
      case Operation::sqrt: return std::sqrt(a);
      case Operation::exp: return std::exp(a);
      case Operation::log: return std::log(a);
      case Operation::log10: return std::log10(a);
      case Operation::sin: return std::sin(a);
      case Operation::cos: return std::cos(a);
      case Operation::tan: return std::tan(a);
      case Operation::asin: return std::asin(a);
      case Operation::acos: return std::acos(a);
      case Operation::atan: return std::atan(a);
      case Operation::sinh: return std::sinh(a);
      case Operation::cosh: return std::cosh(a);
      case Operation::tanh: return std::tanh(a);
      case Operation::erf: return std::erf(a);
      case Operation::deg: return a * degrees_per_radian;
      case Operation::rad: return a / degrees_per_radian;
      default: return a;
        // clang-format on
    }
  }

  EDDY_KERNEL static double apply(Operation operation, double a, double b) {
    if (std::isnan(a)) return a;
    if (operation == Operation::logical_and && a == 0) return 0;
    if (operation == Operation::logical_or && a != 0) return 1;
    if (std::isnan(b)) return b;
    switch (operation) {
        // clang-format off
      case Operation::add: return a + b;
      case Operation::subtract: return a - b;
      case Operation::multiply: return a * b;
      case Operation::divide: return a / b;
      case Operation::power: return std::pow(a, b);
      case Operation::less: return truth(a < b);
      case Operation::less_or_equal: return truth(a <= b);
      case Operation::greater: return truth(a > b);
      case Operation::greater_or_equal: return truth(a >= b);
      case Operation::equal: return truth(a == b);
      case Operation::unequal: return truth(a != b);
      case Operation::logical_and:
      case Operation::logical_or: return truth(b != 0);
      case Operation::min: return lesser(a, b);
      case Operation::max: return greater(a, b);
      case Operation::mod: return floored_remainder(a, b);
      case Operation::hypot: return std::hypot(a, b);
      case Operation::atan2: return std::atan2(a, b);
      default: return a;
        // clang-format on
    }
  }

  /// It has the sign of the divisor, so that mod(x, period) repeats across zero.
  EDDY_KERNEL static double floored_remainder(double a, double b) {
    const double remainder = std::fmod(a, b);
    return remainder != 0 && (remainder < 0) != (b < 0) ? remainder + b : remainder;
  }
};

}  // namespace eddyline
