#include "expression/modes.hpp"

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <ranges>
#include <utility>

namespace eddyline {
namespace {

class ModeSplitter {
 public:
  using Run = std::vector<Instruction>;

  struct Mode {
    Run amplitude{{Operation::constant, 1}};
    Run shape{{Operation::constant, 1}};
  };
  using Modes = std::vector<Mode>;

  static Modes split(const Run& code, int depth = 0) {
    constexpr std::size_t most_modes = 16;
    constexpr int deepest = 200;
    if (!is_of_space(code)) return {{.amplitude = code}};
    if (depth < deepest && uses(code, {Operation::t, Operation::parameter})) {
      const Modes modes = split_operation(code.back().operation, operands_of(code), depth + 1);
      if (!modes.empty() && modes.size() <= most_modes) return modes;
    }
    return {{.shape = code}};
  }

 private:
  using enum Operation;

  static bool uses(const Run& code, std::initializer_list<Operation> loads) {
    return std::ranges::find_first_of(code, loads, {}, &Instruction::operation) != code.end();
  }
  static bool is_of_space(const Run& code) { return uses(code, {x, y}); }

  static std::vector<Run> operands_of(const Run& code) {
    std::vector<Run> operands(operand_count(code.back().operation));
    std::size_t end = code.size() - 1;
    for (Run& operand : std::views::reverse(operands)) {
      const std::size_t start = start_of_operand(code, end);
      operand.assign(code.data() + start, code.data() + end);
      end = start;
    }
    return operands;
  }

  static Run apply(Operation operation, std::initializer_list<Run> operands) {
    Run code;
    for (const Run& operand : operands) code.insert(code.end(), operand.begin(), operand.end());
    append_folding(code, {operation});
    return code;
  }

  /// None if it does not come apart.
  static Modes split_operation(Operation operation, const std::vector<Run>& operands, int depth) {
    if (operation == choose) return split_choice(operands, depth);
    if (operation == sin || operation == cos) return split_wave(operation, operands[0]);
    if (operation != negate && (operation < add || operation > divide)) return {};
    Modes first = operation == negate ? Modes{} : split(operands[0], depth);
    Modes second = split(operands.back(), depth);
    if (operation == multiply || operation == divide) {
      if (operation == divide && second.size() > 1) second = {{.shape = operands[1]}};
      Modes products;
      for (const Mode& a : first) {
        for (const Mode& b : second)
          products.push_back(
              {apply(operation, {a.amplitude, b.amplitude}), apply(operation, {a.shape, b.shape})});
      }
      return products;
    }
    for (Mode& mode : second) {
      if (operation != add) mode.amplitude = apply(negate, {mode.amplitude});
      first.push_back(std::move(mode));
    }
    return first;
  }

  static Modes split_choice(const std::vector<Run>& operands, int depth) {
    const Run zero{{constant, 0}};
    const Run& condition = operands[0];
    Modes modes;
    for (const bool holds : {true, false}) {
      for (Mode& mode : split(operands[holds ? 1 : 2], depth)) {
        if (mode.amplitude == zero) continue;
        Run& part = is_of_space(condition) ? mode.shape : mode.amplitude;
        part = apply(choose, {condition, holds ? part : zero, holds ? zero : part});
        modes.push_back(std::move(mode));
      }
    }
    return modes;
  }

  /// A travelling wave, by the identities for the sine and the cosine of a sum.
  static Modes split_wave(Operation wave, const Run& phase) {
    const Operation operation = phase.back().operation;
    if (operation != add && operation != subtract) return {};
    std::vector<Run> parts = operands_of(phase);
    if (operation == subtract) parts[1] = apply(negate, {parts[1]});
    if (is_of_space(parts[0])) std::swap(parts[0], parts[1]);
    if (is_of_space(parts[0])) return {};
    const Run sine = apply(sin, {parts[0]});
    return {
        {apply(cos, {parts[0]}), apply(wave, {parts[1]})},
        {wave == sin ? sine : apply(negate, {sine}), apply(wave == sin ? cos : sin, {parts[1]})}};
  }
};

}  // namespace

std::vector<ExpressionMode> modes_of(const Expression& expression, const Parameters& values) {
  const Formula whole = expression.formula() ? *expression.formula() : Formula{expression.code()};
  const auto part = [&](std::vector<Instruction> code) {
    std::vector<std::string> names;
    for (Instruction& instruction : code) {
      if (instruction.operation != Operation::parameter) continue;
      names.push_back(whole.names[static_cast<std::size_t>(instruction.value)]);
      instruction.value = static_cast<double>(names.size() - 1);
    }
    return Expression::of(
        std::make_shared<const Formula>(Formula{std::move(code), std::move(names)}), values);
  };
  std::vector<ExpressionMode> modes;
  for (const auto& [amplitude, shape] : ModeSplitter::split(whole.code))
    modes.push_back({part(amplitude), part(shape)});
  return modes;
}

}  // namespace eddyline
