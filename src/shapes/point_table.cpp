#include "shapes/point_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "shapes/outline.hpp"
#include "shapes/shape_error.hpp"
#include "shapes/text.hpp"

namespace eddyline {
namespace {

constexpr int most_lines = 1'000'000;
constexpr std::size_t most_cells = 8'000'000;
constexpr std::size_t most_columns = 1000;

bool is_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

/// Puts plain signs for those that a web page or a PDF gives.
std::string with_plain_signs(std::string_view text) {
  constexpr auto signs = std::to_array<std::pair<std::string_view, char>>(
      {{"\u2212", '-'}, {"\u2013", '-'}, {"\u00A0", ' '}});
  std::string plain;
  plain.reserve(text.size());
  while (!text.empty()) {
    const auto* const sign = std::ranges::find_if(
        signs, [&](const auto& entry) { return text.starts_with(entry.first); });
    plain += sign == signs.end() ? text.front() : sign->second;
    text.remove_prefix(sign == signs.end() ? 1 : sign->first.size());
  }
  return plain;
}

std::optional<double> number_in(std::string_view cell) {
  if (cell.starts_with('(') && cell.ends_with(')')) cell = cell.substr(1, cell.size() - 2);
  if (cell.ends_with(',')) return std::nullopt;
  std::string plain(cell);
  std::ranges::replace(plain, ',', '.');
  std::ranges::replace_if(plain, [](char letter) { return letter == 'D' || letter == 'd'; }, 'e');
  std::string_view rest = plain;
  const std::optional<double> number = take_number(rest);
  return rest.empty() ? number : std::nullopt;
}

std::vector<TableCell> split(std::string_view line, char separator) {
  std::vector<TableCell> cells;
  std::string cell;
  const auto finish = [&] {
    const std::string_view text = without_blanks(cell);
    if (separator != ' ' || !text.empty()) cells.push_back({std::string(text), number_in(text)});
    cell.clear();
  };
  bool in_quotes = false;
  for (const char letter : line) {
    if (cells.size() == most_columns) break;
    if (letter == '"') {
      in_quotes = !in_quotes;
    } else if (!in_quotes && (letter == separator || (separator == ' ' && letter == '\t'))) {
      finish();
    } else {
      cell += letter;
    }
  }
  finish();
  while (!cells.empty() && cells.back().text.empty()) cells.pop_back();
  return cells;
}

/// Takes the next line from the text, and returns it without its comment.
std::string_view take_line(std::string_view& text) {
  const std::string_view line = take_until(text, '\n');
  // A spreadsheet's errors, such as #DIV/0!, are not comments.
  const std::size_t hash = line.find('#');
  if (hash == std::string_view::npos) return line;
  const std::string_view rest = line.substr(hash + 1);
  const bool error =
      std::ranges::any_of(std::array{"DIV/0!", "N/A", "NAME?", "NUM!", "REF!", "VALUE!"},
                          [&](const char* name) { return rest.starts_with(name); });
  return error ? line : line.substr(0, hash);
}

/// Whether the cells hold two numbers, and nothing like 5;3, which is a part each of two others.
bool splits_well(const std::vector<TableCell>& cells) {
  int numbers = 0;
  for (const TableCell& cell : cells) {
    if (cell.number) {
      ++numbers;
    } else if (cell.text.find_first_of(";\t ") != std::string::npos &&
               cell.text.find_first_not_of(";\t 0123456789+-.,") == std::string::npos) {
      return false;
    }
  }
  return numbers >= 2;
}

char separator_of(std::string_view text) {
  constexpr std::string_view separators = ";\t ,";  // the earlier wins a tie
  constexpr int enough_lines = 1000;
  std::array<int, separators.size()> scores{};
  for (int tried = 0; !text.empty() && tried < enough_lines;) {
    const std::string_view line = take_line(text);
    if (std::ranges::none_of(line, is_digit)) continue;
    ++tried;
    for (std::size_t n = 0; n < separators.size(); ++n) {
      if (splits_well(split(line, separators[n]))) ++scores[n];
    }
  }
  return separators[std::ranges::max_element(scores) - scores.begin()];
}

/// Such as 1,250, but neither 0,250 nor 1,25.
bool may_group_thousands(std::string_view number) {
  if (number.starts_with('-') || number.starts_with('+')) number.remove_prefix(1);
  const std::string_view whole = take_until(number, ',');
  return !whole.empty() && whole.size() <= 3 && whole.front() != '0' && number.size() == 3 &&
         std::ranges::all_of(number, is_digit);
}

/// Counts before anything is stored, so that a refusal is quick.
void check_size(std::string_view text, char separator) {
  std::size_t cells = 0;
  for (int line = 1; !text.empty(); ++line) {
    bool in_cell = false;
    for (const char letter : take_line(text)) {
      const bool separates = letter == separator || (separator == ' ' && letter == '\t');
      if (!std::exchange(in_cell, !separates) && !separates) ++cells;
    }
    if (line > most_lines || cells > most_cells) {
      throw ShapeError(line, "the file is too long: the limit is a million lines of 8 columns");
    }
  }
}

}  // namespace

Table read_table(std::string_view bytes) {
  const std::string whole = with_plain_signs(decoded_text(bytes));
  Table table{separator_of(whole)};
  check_size(whole, table.separator);
  std::string_view text = whole;
  for (int line = 1; !text.empty(); ++line) {
    const std::string_view content = take_line(text);
    TableRow row{line, quoted_excerpt(content), split(content, table.separator)};
    if (!row.cells.empty()) table.rows.push_back(std::move(row));
  }
  if (table.rows.empty())
    throw ShapeError(1, "the file is empty; list one point, x y, on each line");
  return table;
}

void check_decimal_marks(const std::vector<const TableRow*>& rows, char separator) {
  struct Example {
    int line = 0;
    std::string_view text;
  };
  Example comma;
  Example point;
  // Spreadsheets separate with semicolons where the comma is the decimal mark.
  bool surely_decimal = separator == ';';
  for (const TableRow* row : rows) {
    for (const TableCell& cell : row->cells) {
      if (!cell.number) continue;
      if (point.line == 0 && cell.text.find('.') != std::string::npos)
        point = {row->line, cell.text};
      if (cell.text.find(',') == std::string::npos) continue;
      if (comma.line == 0) comma = {row->line, cell.text};
      surely_decimal = surely_decimal || !may_group_thousands(cell.text);
    }
  }
  if (comma.line == 0) return;
  if (point.line != 0) {
    throw ShapeError(
        std::max(comma.line, point.line),
        fmt::format("{} on line {} has a comma and {} on line {} a point; use one decimal mark, "
                    "and no separator of thousands",
                    quoted_excerpt(comma.text), comma.line, quoted_excerpt(point.text),
                    point.line));
  }
  if (!surely_decimal) {
    throw ShapeError(comma.line,
                     fmt::format("the comma in {} may mark decimals or thousands; write decimal "
                                 "points, and no separator of thousands",
                                 quoted_excerpt(comma.text)));
  }
}

Loop checked_outline(const std::vector<ListedPoint>& listed) {
  Loop loop;
  for (const ListedPoint& point : listed) loop.push_back(point.at);
  drop_repeated_points(loop);
  if (loop.size() < 3) {
    throw ShapeError(listed.back().line, "an outline needs at least 3 different points");
  }
  if (is_flat(loop)) {
    throw ShapeError(listed.front().line, "the points lie on one line, and enclose no area");
  }
  const auto edges = find_crossing(loop);
  if (!edges) return loop;

  std::vector<int> lines;
  for (const ListedPoint& point : listed) {
    if (lines.size() < loop.size() && point.at == loop[lines.size()]) lines.push_back(point.line);
  }
  const auto [first, second] = std::minmax(lines[edges->first], lines[edges->second]);
  throw ShapeError(second, fmt::format("the outline crosses or touches itself, on the edges that "
                                       "start at lines {} and {}; list the points in order around "
                                       "one body",
                                       first, second));
}

}  // namespace eddyline
