#include "shapes/tables/function_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <span>

#include "expression/spelling.hpp"
#include "shapes/point_table.hpp"
#include "shapes/shape_error.hpp"
#include "shapes/tables/cell_numbers.hpp"
#include "shapes/tables/table.hpp"

namespace eddyline {
namespace {

using ColumnNames = PerAxis<std::optional<std::string>>;

bool is_heading(std::string_view cell, const std::string& name) {
  const std::string heading = lower_case(cell);
  std::string bare = heading.substr(0, heading.find_first_of("(["));
  bare.erase(bare.find_last_not_of(' ') + 1);
  return heading == lower_case(name) || bare == lower_case(name);
}

/// The rows above the numbers that have a cell for each column.
std::vector<const TableRow*> possible_headers(const Table& table, const TableRow& first) {
  std::vector<const TableRow*> headers;
  for (const TableRow* row = table.rows.data(); row != &first; ++row) {
    // Where blanks separate, a heading of two words would shift the rest.
    const bool is_aligned = table.separator == ' ' ? row->cells.size() == first.cells.size()
                                                   : row->cells.size() > first.numeric_columns()[1];
    if (is_aligned) headers.push_back(row);
  }
  return headers;
}

std::size_t column_named(const std::string& name, const std::vector<const TableRow*>& headers,
                         const TableRow& first) {
  std::vector<std::string_view> known;
  for (const TableRow* header : headers) {
    const auto matches = [&](const TableCell& cell) { return is_heading(cell.text, name); };
    const auto is_exact = [&](const TableCell& cell) { return cell.text == name; };
    if (std::ranges::count_if(header->cells, is_exact) == 1)
      return std::ranges::find_if(header->cells, is_exact) - header->cells.begin();
    const auto count = std::ranges::count_if(header->cells, matches);
    if (count == 1) return std::ranges::find_if(header->cells, matches) - header->cells.begin();
    if (count > 1)
      throw ShapeError(header->line, fmt::format("several columns are headed {}", in_quotes(name)));
    for (const TableCell& cell : header->cells) {
      if (!cell.text.empty()) known.push_back(cell.text);
    }
  }
  throw ShapeError(headers.empty() ? first.line : headers.back()->line,
                   fmt::format("no column is headed {}; {}", in_quotes(name),
                               known.empty() ? "put a row of headings above the numbers"
                                             : "use " + alternatives(known)));
}

PerAxis<std::size_t> choose_columns(const ColumnNames& names,
                                    const std::vector<const TableRow*>& headers,
                                    const TableRow& first) {
  std::vector<std::size_t> left = first.numeric_columns();
  // Dataframes write their index first, under no heading.
  if (left.size() > 2 && !headers.empty() && left[0] < headers.back()->cells.size()) {
    const std::string& heading = headers.back()->cells[left[0]].text;
    if (heading.empty() || heading.starts_with("Unnamed: ")) left.erase(left.begin());
  }
  PerAxis<std::size_t> columns{};
  for (const Axis axis : {Axis::x, Axis::y}) {
    if (names[axis]) std::erase(left, columns[axis] = column_named(*names[axis], headers, first));
  }
  for (std::size_t next = 0; const Axis axis : {Axis::x, Axis::y}) {
    if (!names[axis]) columns[axis] = left.at(next++);
  }
  if (columns.x == columns.y) throw ShapeError(first.line, "x and y name the same column");
  return columns;
}

/// A row beside the numbers that has one of the two is a faulty row, and no title or note.
std::vector<const TableRow*> rows_of_function(const Table& table, std::span<const TableRow> listed,
                                              PerAxis<std::size_t> columns) {
  const auto is_faulty = [&](const TableRow& row, const TableRow& neighbour) {
    return is_mistyped_point(row, neighbour, {columns.x, columns.y}, table.separator);
  };
  const TableRow* first = &listed.front();
  const TableRow* last = &listed.back();
  if (first != &table.rows.front() && is_faulty(first[-1], *first)) --first;
  if (last != &table.rows.back() && is_faulty(last[1], *last)) ++last;
  std::vector<const TableRow*> rows;
  for (const TableRow* row = first; row <= last; ++row) rows.push_back(row);
  return rows;
}

Point sample_in(const TableRow& row, PerAxis<std::size_t> columns) {
  Point sample;
  for (const Axis axis : {Axis::x, Axis::y}) {
    const std::optional<double> number = row.number_at(columns[axis]);
    if (!number) {
      check_thousands(row);
      throw ShapeError(row.line,
                       fmt::format("{} has no number in column {}; mend the row, or start "
                                   "a comment with #",
                                   row.text, columns[axis] + 1));
    }
    check_sign(row.cells[columns[axis]], row);
    sample[axis] = *number;
  }
  return sample;
}

/// Between commas, more numbers than headings may be fewer with decimal commas.
void check_width(const std::vector<const TableRow*>& rows,
                 const std::vector<const TableRow*>& headers) {
  const std::size_t width =
      headers.empty() ? rows.front()->numeric_columns().back() + 1 : headers.back()->cells.size();
  for (const TableRow* row : rows) {
    const std::vector<std::size_t> numeric = row->numeric_columns();
    if (numeric.empty() || (numeric.back() < width && (!headers.empty() || numeric.size() <= 2)))
      continue;
    throw ShapeError(row->line,
                     fmt::format("{} holds {} numbers; give each column a heading, and separate "
                                 "numbers that have decimal commas with semicolons",
                                 row->text, numeric.size()));
  }
}

}  // namespace

FunctionFile read_function(std::string_view bytes, const ColumnNames& names) {
  const Table table = read_number_table(bytes);
  const std::span<const TableRow> listed = rows_of_points(table);
  if (listed.size() < 2) {
    throw ShapeError(table.rows.empty() ? 1 : table.rows.back().line,
                     "a table needs at least two rows, each with two numbers");
  }
  const std::vector<const TableRow*> headers = possible_headers(table, listed.front());
  const PerAxis<std::size_t> columns = choose_columns(names, headers, listed.front());
  const std::vector<const TableRow*> rows = rows_of_function(table, listed, columns);
  check_decimal_marks(rows, table.separator);
  check_for_totals(*rows.back());

  FunctionFile file;
  for (const TableRow* row : rows) file.rows.push_back(sample_in(*row, columns));
  if (table.separator == ',') check_width(rows, headers);
  const double direction = file.rows.back().x < file.rows.front().x ? -1 : 1;
  for (std::size_t n = 1; n < rows.size(); ++n) {
    if ((file.rows[n].x - file.rows[n - 1].x) * direction > 0) continue;
    throw ShapeError(rows[n]->line,
                     fmt::format("{:g} follows {:g} in column {}; sort the rows by that column, "
                                 "and give each of its values once",
                                 file.rows[n].x, file.rows[n - 1].x, columns.x + 1));
  }
  if (direction < 0) std::ranges::reverse(file.rows);
  for (const Axis axis : {Axis::x, Axis::y}) {
    if (!headers.empty() && columns[axis] < headers.back()->cells.size())
      file.headings[axis] = headers.back()->cells[columns[axis]].text;
  }
  return file;
}

}  // namespace eddyline
