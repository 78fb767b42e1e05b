// A function that is given by a table, which expressions call by its name.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "expression/expression.hpp"

namespace eddyline {

struct FunctionTable {
  std::string name;
  std::vector<double> entries;  ///< x and y in turn, of at least two rows, with x rising.
  bool periodic = false;        ///< Whether it repeats from its last x on.

  [[nodiscard]] double first() const { return entries.front(); }
  [[nodiscard]] double last() const { return entries[entries.size() - 2]; }

  /// Adds its call to code that ends with the argument.
  void call(std::vector<Instruction>& code) const;
};

/// The instruction at this place, with the entries that follow it if it is a look-up.
std::span<const Instruction> whole_instruction(std::span<const Instruction> code, std::size_t at);

/// Whether a look-up, with its entries, has rows on both sides of x. Rounding does not count.
bool covers(std::span<const Instruction> look_up, double x);
/// The first row whose x is above this one, or with `or_equal` is not below it.
std::size_t row_after(std::span<const Instruction> look_up, double x, bool or_equal);
double value_in(std::span<const Instruction> look_up, double x);
/// Of the piece that x moves along when it rises, or else when it falls.
double slope_in(std::span<const Instruction> look_up, double x, bool rises);

/// Every triple of these is a sample.
struct SampleGrid {
  std::span<const double> x;
  std::span<const double> y;
  std::span<const double> t;
  /// If not, look-ups of x or y are let be, since it is not known where they will be needed.
  bool are_places_known = true;
};

struct Overrun {
  const FunctionTable* table = nullptr;
  double argument = 0;
};

/// The farthest that the result depends on a table beyond its ends. Look-ups of the flow's values
/// are let be.
std::optional<Overrun> find_overrun(const Expression& expression,
                                    const std::vector<FunctionTable>& tables,
                                    const SampleGrid& samples);

}  // namespace eddyline
