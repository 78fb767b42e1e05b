#include "shapes/point_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <ranges>

#include "expression/spelling.hpp"
#include "shapes/outline.hpp"
#include "shapes/shape_error.hpp"
#include "shapes/tables/cell_numbers.hpp"
#include "shapes/text.hpp"

namespace eddyline {
namespace {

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

bool holds_point(const TableRow& row, char separator) {
  // Blanks split a title such as "Hull 3 of 5" into words and numbers too.
  const std::vector<std::size_t> columns = row.numeric_columns();
  return columns.size() >= 2 && (separator != ' ' || columns[1] == columns[0] + 1);
}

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

}  // namespace

bool is_mistyped_point(const TableRow& row, const TableRow& neighbour, Columns columns,
                       char separator) {
  if (std::abs(row.line - neighbour.line) > 1) return false;
  if (row.cells.size() > neighbour.cells.size()) return false;
  if (std::ranges::any_of(row.cells, joins_numbers)) return true;
  return row.number_at(columns.x) || (separator != ' ' && row.number_at(columns.y));
}

Table read_point_table(std::string_view bytes) {
  Table table = read_number_table(bytes);
  if (table.rows.empty()) {
    throw ShapeError(1, "the file is empty; list one point, x y, on each line");
  }
  return table;
}

std::span<const TableRow> rows_of_points(const Table& table) {
  const auto is_point = [&](const TableRow& row) { return holds_point(row, table.separator); };
  const auto first = std::ranges::find_if(table.rows, is_point);
  if (first == table.rows.end()) return {};
  return {first, std::ranges::find_if(table.rows | std::views::reverse, is_point).base()};
}

std::optional<Columns> headed_columns(const Table& table, const TableRow& first) {
  std::optional<Columns> columns;
  for (const TableRow* row = table.rows.data(); row != &first; ++row) {
    const auto x = column_headed(*row, 'x');
    const auto y = column_headed(*row, 'y');
    // Where blanks separate, a heading of two words would shift the rest.
    const bool aligned = table.separator != ' ' || row->cells.size() == first.cells.size();
    if (x && y && aligned && first.number_at(*x) && first.number_at(*y)) {
      const bool all_headed = first.numeric_columns().back() < row->cells.size();
      if (all_headed) columns = Columns{*x, *y};
    }
  }
  return columns;
}

void check_thousands(const TableRow& row) {
  const auto is_grouped = [](const TableCell& cell) {
    return !cell.number && has_thousands_marks(cell.text);
  };
  const auto grouped = std::ranges::find_if(row.cells, is_grouped);
  if (grouped == row.cells.end()) return;
  if (std::ranges::count_if(row.cells, is_grouped) + row.numeric_columns().size() < 2) return;
  throw ShapeError(
      row.line, fmt::format("{} is not a point; write {} with no separator of thousands", row.text,
                            quoted_excerpt(grouped->text)));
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
