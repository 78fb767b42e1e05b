#include "shapes/polygon_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "shapes/point_table.hpp"
#include "shapes/shape_error.hpp"
#include "shapes/tables/cell_numbers.hpp"

namespace eddyline {
namespace {

using Rows = std::vector<const TableRow*>;

[[noreturn]] void refuse_as_ambiguous(const TableRow& row, char separator) {
  throw ShapeError(
      row.line,
      fmt::format("{} holds {} numbers, so it is unclear which are x and y; {}head their columns x "
                  "and y",
                  row.text, row.numeric_columns().size(),
                  separator == ','
                      ? "separate numbers that have decimal commas with semicolons, or "
                      : "keep only those two, or "));
}

/// Each row must have just two numbers, or a third that is the same z throughout.
Columns unheaded_columns(const Rows& rows, char separator) {
  const std::vector<std::size_t> columns = rows.front()->numeric_columns();
  std::optional<double> z;
  // Between commas, any other z than 0 could be the decimals of y.
  if (columns.size() == 3) z = separator == ',' ? 0 : rows.front()->number_at(columns[2]);
  for (const TableRow* row : rows) {
    const std::size_t count = row->numeric_columns().size();
    const bool planar = count == 3 && z && row->number_at(columns[2]) == z;
    if (count > 2 && !planar) refuse_as_ambiguous(*row, separator);
  }
  return {columns[0], columns[1]};
}

Point point_in(const TableRow& row, Columns columns) {
  const auto x = row.number_at(columns.x);
  const auto y = row.number_at(columns.y);
  if (!x || !y) {
    check_thousands(row);
    throw ShapeError(row.line, fmt::format("{} is not a point; write two numbers, x and y, as the "
                                           "other lines do, or start a comment with #",
                                           row.text));
  }
  for (const std::size_t column : {columns.x, columns.y}) check_sign(row.cells[column], row);
  return {*x, *y};
}

/// Whether a row above or below the points is more likely a mistyped point than a title or a note.
bool is_mistyped_point(const TableRow& row, const TableRow& neighbour, Columns columns,
                       char separator) {
  if (std::abs(row.line - neighbour.line) > 1) return false;
  if (row.cells.size() > neighbour.cells.size()) return false;
  if (std::ranges::any_of(row.cells, joins_numbers)) return true;
  return row.number_at(columns.x) || (separator != ' ' && row.number_at(columns.y));
}

}  // namespace

Loop read_polygon(std::string_view text) {
  const Table table = read_point_table(text);
  const std::span<const TableRow> listed = rows_of_points(table);
  if (listed.empty()) {
    check_thousands(table.rows.back());
    throw ShapeError(table.rows.front().line,
                     "the file has no points; list one on each line, as two numbers with a comma, "
                     "a semicolon, a tab or a space between them");
  }
  const TableRow* first = &listed.front();
  const TableRow* last = &listed.back();
  Rows rows;
  for (const TableRow& row : listed) rows.push_back(&row);
  check_decimal_marks(rows, table.separator);
  check_for_totals(*last);

  const std::optional<Columns> headed = headed_columns(table, *first);
  const Columns columns = headed ? *headed : unheaded_columns(rows, table.separator);
  if (first != &table.rows.front()) {
    const TableRow& above = first[-1];
    check_thousands(above);
    const bool is_count = above.cells.size() == 1 && above.cells[0].number == rows.size();
    if (!is_count && is_mistyped_point(above, *first, columns, table.separator)) {
      rows.insert(rows.begin(), &above);
    }
  }
  if (last != &table.rows.back()) {
    const TableRow& below = last[1];
    check_thousands(below);
    if (is_mistyped_point(below, *last, columns, table.separator)) rows.push_back(&below);
  }

  const std::size_t last_column = first->numeric_columns().back();
  std::vector<ListedPoint> points;
  for (const TableRow* row : rows) {
    points.push_back({point_in(*row, columns), row->line});
    if (table.separator == ',' && row->numeric_columns().back() > last_column) {
      refuse_as_ambiguous(*row, table.separator);
    }
  }
  return checked_outline(points);
}

}  // namespace eddyline
