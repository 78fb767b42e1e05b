// Tables of points in text files: what polygon files and airfoil files have in common.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "geometry/body.hpp"
#include "shapes/tables/table.hpp"

namespace eddyline {

using Columns = PerAxis<std::size_t>;

/// Throws ShapeError if the file is empty.
Table read_point_table(std::string_view bytes);

/// From the first row with two numbers to the last.
std::span<const TableRow> rows_of_points(const Table& table);

/// From the last of the rows above the `first` point that heads two columns of numbers x and y.
std::optional<Columns> headed_columns(const Table& table, const TableRow& first);

/// Throws ShapeError if only separators of thousands keep a row from being a point.
void check_thousands(const TableRow& row);

struct ListedPoint {
  Point at;
  int line = 0;
};

/// The points without repeats. Throws ShapeError, with a line, unless they outline a solid.
Loop checked_outline(const std::vector<ListedPoint>& listed);

/// The corners of a polygon, as a spreadsheet or a script saves them.
/// An outline that does not cross itself, in the file's order and units. Throws ShapeError.
Loop read_polygon(std::string_view text);

/// Whether a row above or below the points is more likely a mistyped point than a title or a note.
bool is_mistyped_point(const TableRow& row, const TableRow& neighbour, Columns columns,
                       char separator);

}  // namespace eddyline
