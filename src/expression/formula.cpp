#include "expression/formula.hpp"

#include <algorithm>
#include <cmath>

#include "expression/function_table.hpp"

namespace eddyline {
namespace {

bool is_number(const Instruction& instruction) {
  return instruction.operation == Operation::constant;
}

/// Keeps only the branch that is taken, if the condition tells.
bool fold_choice(std::vector<Instruction>& code) {
  const auto at = [&](std::size_t place) {
    return code.begin() + static_cast<std::ptrdiff_t>(place);
  };
  const std::size_t otherwise = start_of_operand(code, code.size());
  const std::size_t then = start_of_operand(code, otherwise);
  const Instruction condition = code[then - 1];
  if (!is_number(condition) || std::isnan(condition.value)) return false;
  if (condition.value != 0) code.resize(otherwise);
  code.erase(at(then - 1), at(condition.value != 0 ? then : otherwise));
  return true;
}

/// One beyond the table's ends is kept, so that it can be found and refused.
void append_look_up(std::vector<Instruction>& code, std::span<const Instruction> look_up) {
  if (is_number(code.back()) && covers(look_up, code.back().value)) {
    code.back().value = value_in(look_up, code.back().value);
  } else {
    code.insert(code.end(), look_up.begin(), look_up.end());
  }
}

}  // namespace

std::size_t start_of_operand(const std::vector<Instruction>& code, std::size_t end) {
  for (int wanted = 1; wanted > 0;) wanted += operand_count(code[--end].operation) - 1;
  return end;
}

void append_folding(std::vector<Instruction>& code, Instruction instruction) {
  if (instruction.operation == Operation::choose && fold_choice(code)) return;
  if (instruction.operation == Operation::power &&
      code.back() == Instruction{Operation::constant, 2}) {
    instruction.operation = Operation::square;
    code.pop_back();
  }
  const int operands = operand_count(instruction.operation);
  const bool is_known = operands > 0 && std::all_of(code.end() - operands, code.end(), is_number);
  code.push_back(instruction);
  if (!is_known) return;
  const double value = Program{&code.back() - operands, operands + 1}(0, 0, 0);
  code.resize(code.size() - operands);
  code.back().value = value;
}

std::vector<Instruction> Formula::bound_to(const Parameters& values) const {
  std::vector<Instruction> bound;
  bound.reserve(code.size());
  for (std::size_t at = 0; at < code.size(); at += whole_instruction(code, at).size()) {
    Instruction instruction = code[at];
    if (instruction.operation == Operation::look_up) {
      append_look_up(bound, whole_instruction(code, at));
      continue;
    }
    if (instruction.operation == Operation::parameter) {
      const std::string& name = names[static_cast<std::size_t>(instruction.value)];
      instruction = {Operation::constant, values.find(name)->second};
    }
    append_folding(bound, instruction);
  }
  bound.shrink_to_fit();
  return bound;
}

}  // namespace eddyline
