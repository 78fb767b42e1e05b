#include "shapes/polygon_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <ranges>

#include "expression/spelling.hpp"
#include "shapes/point_table.hpp"
#include "shapes/shape_error.hpp"
#include "shapes/text.hpp"

namespace eddyline {
namespace {

using Columns = PerAxis<std::size_t>;
using Rows = std::vector<const TableRow*>;

std::vector<std::size_t> numeric_columns(const TableRow& row) {
  std::vector<std::size_t> columns;
  for (std::size_t n = 0; n < row.cells.size(); ++n) {
    if (row.cells[n].number) columns.push_back(n);
  }
  return columns;
}

std::optional<double> number_at(const TableRow& row, std::size_t column) {
  return column < row.cells.size() ? row.cells[column].number : std::nullopt;
}

/// The only column with a heading such as x, X (mm) or x/c.
std::optional<std::size_t> column_headed(const TableRow& header, char letter) {
  std::optional<std::size_t> found;
  for (std::size_t n = 0; n < header.cells.size(); ++n) {
    const std::string name = lower_case(header.cells[n].text) + ' ';
    if (name[0] != letter || std::isalpha(static_cast<unsigned char>(name[1])) != 0) continue;
    if (found) return std::nullopt;
    found = n;
  }
  return found;
}

/// From the last of the rows above the points that heads two columns of numbers x and y.
std::optional<Columns> headed_columns(const Table& table, const TableRow& first) {
  std::optional<Columns> columns;
  for (const TableRow* row = table.rows.data(); row != &first; ++row) {
    const auto x = column_headed(*row, 'x');
    const auto y = column_headed(*row, 'y');
    // Where blanks separate, a heading of two words would shift the rest.
    const bool aligned = table.separator != ' ' || row->cells.size() == first.cells.size();
    if (x && y && aligned && number_at(first, *x) && number_at(first, *y)) {
      const bool all_headed = numeric_columns(first).back() < row->cells.size();
      if (all_headed) columns = Columns{*x, *y};
    }
  }
  return columns;
}

[[noreturn]] void refuse_as_ambiguous(const TableRow& row, char separator) {
  throw ShapeError(
      row.line,
      fmt::format("{} holds {} numbers, so it is unclear which are x and y; {}head their columns x "
                  "and y",
                  row.text, numeric_columns(row).size(),
                  separator == ','
                      ? "separate numbers that have decimal commas with semicolons, or "
                      : "keep only those two, or "));
}

/// Each row must have just two numbers, or a third that is the same z throughout.
Columns unheaded_columns(const Rows& rows, char separator) {
  const std::vector<std::size_t> columns = numeric_columns(*rows.front());
  std::optional<double> z;
  // Between commas, any other z than 0 could be the decimals of y.
  if (columns.size() == 3) z = separator == ',' ? 0 : number_at(*rows.front(), columns[2]);
  for (const TableRow* row : rows) {
    const std::size_t count = numeric_columns(*row).size();
    const bool planar = count == 3 && z && number_at(*row, columns[2]) == z;
    if (count > 2 && !planar) refuse_as_ambiguous(*row, separator);
  }
  return {columns[0], columns[1]};
}

Point point_in(const TableRow& row, Columns columns) {
  const auto x = number_at(row, columns.x);
  const auto y = number_at(row, columns.y);
  if (!x || !y) {
    throw ShapeError(row.line, fmt::format("{} is not a point; write two numbers, x and y, as the "
                                           "other lines do, or start a comment with #",
                                           row.text));
  }
  if (row.cells[columns.x].text.starts_with('(') || row.cells[columns.y].text.starts_with('(')) {
    throw ShapeError(
        row.line,
        fmt::format("parentheses in {} may or may not mean a negative number; write it with a sign",
                    row.text));
  }
  return {*x, *y};
}

/// Whether a row above or below the points is more likely a mistyped point than a title or a note.
bool is_mistyped_point(const TableRow& row, const TableRow& neighbour, Columns columns,
                       char separator) {
  if (std::abs(row.line - neighbour.line) > 1) return false;
  if (row.cells.size() > neighbour.cells.size()) return false;
  return number_at(row, columns.x) || (separator != ' ' && number_at(row, columns.y));
}

}  // namespace

Loop read_polygon(std::string_view text) {
  const Table table = read_table(text);
  const auto holds_point = [&](const TableRow& row) {
    // Blanks split a title such as "Hull 3 of 5" into words and numbers too.
    const std::vector<std::size_t> columns = numeric_columns(row);
    return columns.size() >= 2 && (table.separator != ' ' || columns[1] == columns[0] + 1);
  };
  const auto first = std::ranges::find_if(table.rows, holds_point);
  if (first == table.rows.end()) {
    throw ShapeError(table.rows.front().line,
                     "the file has no points; list one on each line, as two numbers with a comma, "
                     "a semicolon, a tab or a space between them");
  }
  const auto end = std::ranges::find_if(table.rows | std::views::reverse, holds_point).base();
  Rows rows;
  for (auto row = first; row != end; ++row) rows.push_back(&*row);
  check_decimal_marks(rows, table.separator);

  const std::optional<Columns> headed = headed_columns(table, *first);
  const Columns columns = headed ? *headed : unheaded_columns(rows, table.separator);
  if (first != table.rows.begin()) {
    const TableRow& above = first[-1];
    const bool is_count = above.cells.size() == 1 && above.cells[0].number == rows.size();
    if (!is_count && is_mistyped_point(above, *first, columns, table.separator)) {
      rows.insert(rows.begin(), &above);
    }
  }
  if (end != table.rows.end() && is_mistyped_point(*end, end[-1], columns, table.separator)) {
    rows.push_back(&*end);
  }

  const std::size_t last_column = numeric_columns(*first).back();
  std::vector<ListedPoint> points;
  for (const TableRow* row : rows) {
    points.push_back({point_in(*row, columns), row->line});
    if (table.separator == ',' && numeric_columns(*row).back() > last_column) {
      refuse_as_ambiguous(*row, table.separator);
    }
  }
  return checked_outline(points);
}

}  // namespace eddyline
