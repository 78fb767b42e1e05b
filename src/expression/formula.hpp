// An expression whose parameters still have their names, so that it can take other values for them
// without being parsed again.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "expression/program.hpp"

namespace eddyline {

using Parameters = std::map<std::string, double, std::less<>>;

struct Formula {
  /// The value of an Operation::parameter is its place among the names.
  std::vector<Instruction> code;
  std::vector<std::string> names;

  /// The code for those values. Parts that depend on no variable are folded to constants.
  [[nodiscard]] std::vector<Instruction> bound_to(const Parameters& values) const;
};

/// Adds an instruction to code that ends with its operands, and carries it out now as far as those
/// are known.
void append_folding(std::vector<Instruction>& code, Instruction instruction);

/// Where the instructions begin that give the value which ends before `end`.
std::size_t start_of_operand(const std::vector<Instruction>& code, std::size_t end);

}  // namespace eddyline
