// A compiled expression: a flat program for a stack machine that runs on the CPU and on the GPU.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <type_traits>

#include "compute/float_pair.hpp"
#include "compute/portable.hpp"

namespace eddyline {

/// Grouped by the number of operands, which operand_count relies on.
enum class Operation : std::uint8_t {
  constant,
  x,
  y,
  t,
  input,      ///< A value of the flow. The instruction has its place in Scope::inputs.
  parameter,  ///< Only in a Formula.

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
  look_up,  ///< In the table that follows it. The instruction has the count of its entries.
  entry,    ///< Of a table: x and y in turn, with x rising. It leaves its operand as it is.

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
  double value = 0;  ///< Of a constant or an entry, or the number of an input or of entries.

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
    return run<double>([&](const Instruction& instruction) EDDY_INLINE {
      switch (instruction.operation) {
          // clang-format off
        case Operation::x: return x;
        case Operation::y: return y;
        case Operation::t: return t;
        default: return instruction.value;
          // clang-format on
      }
    });
  }

  /// `Number` is double or FloatPair, and load(instruction) gives those that take no operand. With
  /// FloatPair, exponentials and the like have a float's accuracy.
  template <class Number, class Load>
  [[nodiscard]] EDDY_KERNEL Number run(const Load& load) const {
    // NOLINTNEXTLINE(*-avoid-c-arrays): std::array has no device functions.
    Number stack[stack_size];
    int below = 0;
    Number top = 0;  // kept out of the array, so that it stays in a register
    for (int n = 0; n < size; ++n) {
      const Operation operation = code[n].operation;
      const int operands = operand_count(operation);
      if (operands == 0) {
        stack[below++] = top;
        top = load(code[n]);
      } else if (operation == Operation::look_up) {
        const int entries = static_cast<int>(narrow(value_of<Number>(code[n])));
        top = interpolate(code + n + 1, entries / 2, top);
        n += entries;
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

  template <class Number>
  EDDY_KERNEL static bool is_nan(Number a) {
    return std::isnan(narrow(a));
  }

  template <class Number>
  EDDY_KERNEL static Number choose(Number condition, Number a, Number b) {
    if (is_nan(condition)) return condition;
    return condition == 0 ? b : a;
  }

  /// A pair of floats is put together from the bits, since converting would be double arithmetic.
  template <class Number>
  EDDY_KERNEL static Number value_of(const Instruction& instruction) {
    if constexpr (std::is_same_v<Number, double>) {
      return instruction.value;
    } else {
      constexpr unsigned fraction_bits = 52;
      constexpr unsigned low_bits = 29;  // those that a float has no room for
      constexpr std::uint64_t one = std::uint64_t{1} << fraction_bits;
      const auto bits = std::bit_cast<std::uint64_t>(instruction.value);
      const int exponent = static_cast<int>(bits >> fraction_bits & 0x7ffU) - 1075;
      const std::uint64_t digits = (bits & (one - 1)) | one;
      const auto part = [](std::uint64_t some, int scale) EDDY_INLINE {
        return Number(std::ldexp(static_cast<float>(static_cast<std::uint32_t>(some)), scale));
      };
      const Number size = part(digits >> low_bits, exponent + int{low_bits}) +
                          part(digits & ((1U << low_bits) - 1), exponent);
      return bits >> 63U != 0 ? -size : size;
    }
  }

  /// Linearly, and beyond its ends the table keeps their values.
  template <class Number>
  EDDY_KERNEL static Number interpolate(const Instruction* entries, int rows, Number x) {
    if (is_nan(x)) return x;
    const auto entry = [&](int n) EDDY_INLINE { return value_of<Number>(entries[n]); };
    int low = 0;
    int high = rows - 1;
    if (x <= entry(0)) return entry(1);
    if (x >= entry(2 * high)) return entry(2 * high + 1);
    while (high - low > 1) {
      const int middle = (low + high) / 2;
      (x < entry(2 * middle) ? high : low) = middle;
    }
    const Number share = (x - entry(2 * low)) / (entry(2 * high) - entry(2 * low));
    return entry(2 * low + 1) + share * (entry(2 * high + 1) - entry(2 * low + 1));
  }

  EDDY_KERNEL static int truth(bool holds) { return holds ? 1 : 0; }

  template <class Number>
  EDDY_KERNEL static Number apply(Operation operation, Number a) {
    using std::floor;
    using std::sqrt;
    if (is_nan(a)) return a;
    const auto real = narrow(a);
    switch (operation) {
        // clang-format off
      case Operation::negate: return -a;
      case Operation::logical_not: return truth(a == 0);
      case Operation::square: return a * a;
      case Operation::abs: return std::signbit(real) ? -a : a;
      case Operation::sign: return truth(a > 0) - truth(a < 0);
      case Operation::floor: return floor(a);
      case Operation::ceil: return -floor(-a);
      case Operation::sqrt: return sqrt(a);
      case Operation::exp: return std::exp(real);
      case Operation::log: return std::log(real);
      case Operation::log10: return std::log10(real);
      case Operation::sin: return sine(a);
      case Operation::cos: return cosine(a);
      case Operation::tan: return tangent(a);
      case Operation::asin: return std::asin(real);
      case Operation::acos: return std::acos(real);
      case Operation::atan: return std::atan(real);
      case Operation::sinh: return std::sinh(real);
      case Operation::cosh: return std::cosh(real);
      case Operation::tanh: return std::tanh(real);
      case Operation::erf: return std::erf(real);
      case Operation::deg: return a * Number(degrees_per_radian);
      case Operation::rad: return a / Number(degrees_per_radian);
      default: return a;
        // clang-format on
    }
  }

  template <class Number>
  EDDY_KERNEL static Number apply(Operation operation, Number a, Number b) {
    using std::hypot;
    if (is_nan(a)) return a;
    if (operation == Operation::logical_and && a == 0) return 0;
    if (operation == Operation::logical_or && a != 0) return 1;
    if (is_nan(b)) return b;
    switch (operation) {
        // clang-format off
      case Operation::add: return a + b;
      case Operation::subtract: return a - b;
      case Operation::multiply: return a * b;
      case Operation::divide: return a / b;
      case Operation::power: return std::pow(narrow(a), narrow(b));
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
      case Operation::hypot: return hypot(a, b);
      case Operation::atan2: return std::atan2(narrow(a), narrow(b));
      default: return a;
        // clang-format on
    }
  }

  /// It has the sign of the divisor, so that mod(x, period) repeats across zero.
  template <class Number>
  EDDY_KERNEL static Number floored_remainder(Number a, Number b) {
    using std::fmod;
    const Number remainder = fmod(a, b);
    return remainder != 0 && (remainder < 0) != (b < 0) ? remainder + b : remainder;
  }

  EDDY_KERNEL static double sine(double angle) { return std::sin(angle); }
  EDDY_KERNEL static double cosine(double angle) { return std::cos(angle); }
  EDDY_KERNEL static double tangent(double angle) { return std::tan(angle); }

  /// Half turns are taken off before rounding, so that a wave keeps its phase however late it is.
  EDDY_KERNEL static float sine(FloatPair angle) {
    const FloatPair half_turns = angle * FloatPair(std::numbers::inv_pi);
    const FloatPair whole = floor(half_turns + 0.5f);
    const float sign = floor(whole * 0.5f) * 2 == whole ? 1 : -1;
#ifdef __CUDA_ARCH__
    return sign * sinpif(narrow(half_turns - whole));  // since sinf has a branch in double
#else
    return sign * std::sin(std::numbers::pi_v<float> * narrow(half_turns - whole));
#endif
  }
  EDDY_KERNEL static float cosine(FloatPair angle) {
    return sine(angle + FloatPair(std::numbers::pi / 2));
  }
  EDDY_KERNEL static float tangent(FloatPair angle) { return sine(angle) / cosine(angle); }
};

}  // namespace eddyline
