// Tables in text files, as spreadsheets, scripts and people write them.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "shapes/tables/rows.hpp"

namespace eddyline {

struct Table {
  char separator = ' ';        ///< A space stands for any run of blanks.
  std::vector<TableRow> rows;  ///< Those that hold something.
};

// Both take the separator from a first line such as "sep=;" if there is one, and throw ShapeError.

/// Of numbers, with comments after #. Its separator makes the most lines into numbers. Titles,
/// headers and notes are rows like the others.
Table read_number_table(std::string_view bytes);

/// Of any text, under a header. That is the row with the most known headings, and the first row of
/// the result. Its separator is the comma, semicolon or tab that gives the most.
Table read_headed_table(std::string_view bytes,
                        const std::function<bool(std::string_view)>& is_known);

/// Throws ShapeError if a table's last row is labelled as a spreadsheet's row of totals.
void check_for_totals(const TableRow& last);

}  // namespace eddyline
