// Tables of points in text files: what polygon files and airfoil files have in common.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "geometry/body.hpp"

namespace eddyline {

struct TableCell {
  std::string text;  ///< Without quotes and blanks.
  std::optional<double> number;
};

struct TableRow {
  int line = 0;
  std::string text;  ///< The whole line, quoted for a message.
  std::vector<TableCell> cells;
};

struct Table {
  char separator = ' ';        ///< A space stands for any run of blanks.
  std::vector<TableRow> rows;  ///< Those that hold something beside a comment.
};

/// Splits the lines at the separator that makes the most of them into numbers. A number may have a
/// decimal comma, a Fortran exponent or parentheses. Throws ShapeError if the file is empty.
Table read_table(std::string_view bytes);

/// Throws ShapeError if a comma in these rows' numbers may be a separator of thousands.
void check_decimal_marks(const std::vector<const TableRow*>& rows, char separator);

struct ListedPoint {
  Point at;
  int line = 0;
};

/// The points without repeats. Throws ShapeError, with a line, unless they outline a solid.
Loop checked_outline(const std::vector<ListedPoint>& listed);

}  // namespace eddyline
