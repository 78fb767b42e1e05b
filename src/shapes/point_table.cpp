#include "shapes/point_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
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

}  // namespace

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

}  // namespace eddyline
