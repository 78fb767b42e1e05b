#include "expression/function_table.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace eddyline {
namespace {

bool loads(std::span<const Instruction> code, Operation load) {
  return std::ranges::find(code, load, &Instruction::operation) != code.end();
}

double run_at(std::span<const Instruction> code, double x, double y, double t) {
  return Program{code.data(), static_cast<int>(code.size())}(x, y, t);
}

/// Of the look-up at this place.
std::optional<double> farthest_argument(const std::vector<Instruction>& code, std::size_t at,
                                        const SampleGrid& samples) {
  const std::size_t start = start_of_operand(code, at);
  const auto argument = std::span(code).subspan(start, at - start);
  const bool is_of_space = loads(argument, Operation::x) || loads(argument, Operation::y);
  if (loads(argument, Operation::input) || (is_of_space && !samples.are_places_known)) return {};

  // A NaN reaches the result exactly where the table counts, and not in a branch that is not taken.
  const auto look_up = whole_instruction(code, at);
  std::vector<Instruction> spoilt = code;
  for (std::size_t n = 2; n < look_up.size(); n += 2) spoilt[at + n].value = NAN;

  const double middle = (look_up[1].value + look_up[look_up.size() - 2].value) / 2;
  const auto needed = [&](std::span<const double> all, Operation load) {
    return loads(code, load) ? all : all.first(1);
  };
  const auto xs = needed(samples.x, Operation::x);
  const auto ys = needed(samples.y, Operation::y);
  std::optional<double> farthest;
  for (const double t : needed(samples.t, Operation::t)) {
    for (const double y : ys) {
      for (const double x : xs) {
        const double value = run_at(argument, x, y, t);
        const bool is_farther =
            std::abs(value - middle) > std::abs(farthest.value_or(middle) - middle);
        if (is_farther && !covers(look_up, value) && std::isnan(run_at(spoilt, x, y, t)))
          farthest = value;
      }
    }
  }
  return farthest;
}

}  // namespace

void FunctionTable::call(std::vector<Instruction>& code) const {
  using enum Operation;
  if (periodic) {
    code.insert(code.end(), {{constant, first()},
                             {subtract},
                             {constant, last() - first()},
                             {mod},
                             {constant, first()},
                             {add}});
  }
  code.push_back({look_up, static_cast<double>(entries.size())});
  for (const double value : entries) code.push_back({entry, value});
}

std::span<const Instruction> whole_instruction(std::span<const Instruction> code, std::size_t at) {
  const bool is_look_up = code[at].operation == Operation::look_up;
  return code.subspan(at, is_look_up ? 1 + static_cast<std::size_t>(code[at].value) : 1);
}

std::size_t row_after(std::span<const Instruction> look_up, double x, bool or_equal) {
  const auto rows = std::views::iota(std::size_t{0}, look_up.size() / 2);
  const auto found = std::ranges::partition_point(rows, [&](std::size_t row) {
    const double at = look_up[2 * row + 1].value;
    return or_equal ? at < x : at <= x;
  });
  return found - rows.begin();
}

bool covers(std::span<const Instruction> look_up, double x) {
  const double first = look_up[1].value;
  const double last = look_up[look_up.size() - 2].value;
  const double slack = 1e-9 * (last - first);
  return x >= first - slack && x <= last + slack;
}

double value_in(std::span<const Instruction> look_up, double x) {
  const std::size_t row = std::max<std::size_t>(row_after(look_up, x, false), 1) - 1;
  const double slope = slope_in(look_up, x, true);
  return look_up[2 * row + 2].value + (slope != 0 ? slope * (x - look_up[2 * row + 1].value) : 0);
}

double slope_in(std::span<const Instruction> look_up, double x, bool rises) {
  const std::size_t row = row_after(look_up, x, !rises);
  if (row == 0 || row == look_up.size() / 2) return 0;
  const auto piece = look_up.subspan(2 * row - 1, 4);
  return (piece[3].value - piece[1].value) / (piece[2].value - piece[0].value);
}

std::optional<Overrun> find_overrun(const Expression& expression,
                                    const std::vector<FunctionTable>& tables,
                                    const SampleGrid& samples) {
  const std::vector<Instruction>& code = expression.code();
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code[at].operation != Operation::look_up) continue;
    const std::optional<double> argument = farthest_argument(code, at, samples);
    if (!argument) continue;
    const auto entries = whole_instruction(code, at).subspan(1);
    for (const FunctionTable& table : tables) {
      if (std::ranges::equal(table.entries, entries, {}, {}, &Instruction::value))
        return Overrun{&table, *argument};
    }
  }
  return std::nullopt;
}

}  // namespace eddyline
