// `tables`: files whose columns give functions for expressions.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "expression/parser.hpp"
#include "expression/spelling.hpp"
#include "expression/tokens.hpp"
#include "scene/read/bodies/shape_library.hpp"
#include "scene/read/sections.hpp"
#include "scene/read/units/units.hpp"
#include "shapes/shape_error.hpp"
#include "shapes/tables/function_file.hpp"

namespace eddyline {
namespace {

/// Every call holds a copy of the table.
constexpr std::size_t most_table_rows = 100'000;

/// A heading such as "Q (mL/s)" could be taken to mean that its column is converted.
void warn_of_unit(const std::string& heading, std::vector<std::string>& warnings) {
  const std::size_t open = heading.find_first_of("([");
  if (open == std::string::npos) return;
  const auto measure = measure_in("1 " + heading.substr(open + 1, heading.size() - open - 2));
  if (!measure || measure->value == 1) return;
  warnings.push_back(
      fmt::format("the numbers under {} are used as they stand, and 1 {} is {:g} in SI",
                  in_quotes(heading), measure->unit, measure->value));
}

std::shared_ptr<const Tracing> read_table_file(const Section& keys) {
  PerAxis<std::optional<std::string>> names;
  if (const auto x = keys.find("x")) names.x = x->text();
  if (const auto y = keys.find("y")) names.y = y->text();
  const Value file = keys["file"];
  const std::string& name = file.text();
  const auto trace = [&](std::string_view bytes) {
    FunctionFile function = read_function(bytes, names);
    if (function.rows.size() > most_table_rows)
      throw ShapeError(fmt::format("a table may have at most {} rows", most_table_rows));
    Tracing tracing{Polygon{std::move(function.rows)}};
    for (const Axis axis : {Axis::x, Axis::y})
      warn_of_unit(function.headings[axis], tracing.warnings);
    return tracing;
  };
  try {
    return file.reading().library->read(
        name, fmt::format("table\n{}\n{}\n", names.x.value_or(""), names.y.value_or("")), trace);
  } catch (const InputError& error) {
    file.node().location.fail(fmt::format("{}: {}", file.path(), error.what()));
  }
}

void warn_of_jump(const Value& periodic, const std::vector<Point>& rows) {
  constexpr double least_jump = 0.02;  // of the range; measurements do not close exactly
  const auto [low, high] = std::ranges::minmax(rows, {}, &Point::y);
  if (std::abs(rows.back().y - rows.front().y) <= least_jump * (high.y - low.y)) return;
  periodic.warn(
      fmt::format("makes it jump from {:g} to {:g} at every {:g}; to close the period, add "
                  "a last row with the first one's value",
                  rows.back().y, rows.front().y, rows.back().x - rows.front().x));
}

FunctionTable read_table(const Value& value, Setup& setup) {
  const Node& node = value.node();
  if (!is_name(node.key) || is_reserved(node.key)) {
    node.key_location.fail(
        fmt::format("a table may not be named {}: {}", in_quotes(node.key),
                    is_name(node.key) ? "that has a meaning in expressions"
                                      : "use ASCII letters, digits and '_', and no digit first"));
  }
  const Section keys(value, {"file", "x", "y", "periodic"});
  const auto periodic = keys.find("periodic");
  FunctionTable table{node.key, {}, periodic && periodic->flag()};
  if (value.reading().library == nullptr) return {node.key, {0, 1, 1, 1}, true};
  const auto file = read_table_file(keys);
  const std::vector<Point>& rows = std::get<Polygon>(file->shape).points;
  for (const Point row : rows) table.entries.insert(table.entries.end(), {row.x, row.y});
  if (table.periodic) warn_of_jump(*periodic, rows);
  setup.choices.insert(setup.choices.end(), file->warnings.begin(), file->warnings.end());
  return table;
}

}  // namespace

void read_tables(const Value& value, Setup& setup) {
  std::vector<FunctionTable> tables;
  for (const Value& entry : value.entries()) tables.push_back(read_table(entry, setup));
  if (!tables.empty())
    value.reading().tables = std::make_shared<const std::vector<FunctionTable>>(std::move(tables));
}

}  // namespace eddyline
