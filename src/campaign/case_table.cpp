#include "campaign/case_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <memory>
#include <system_error>

#include "expression/expression.hpp"
#include "expression/spelling.hpp"
#include "scene/file_text.hpp"
#include "scene/names.hpp"
#include "scene/overrides.hpp"
#include "scene/yaml.hpp"
#include "scene/yaml_layout.hpp"
#include "shapes/shape_error.hpp"
#include "shapes/text.hpp"

namespace eddyline {
namespace {

using Row = std::vector<std::string>;

void require_few_enough(double cases, const Location& origin) {
  if (cases <= CaseTable::most_cases) return;
  origin.fail(fmt::format("that makes {:.0f} cases, and a sweep may have {}", cases,
                          CaseTable::most_cases));
}

/// Returns false if the text is no range.
bool add_range(const std::string& text, const Location& origin, CaseTable& table) {
  const std::size_t to = text.find(" to ");
  if (to == std::string::npos) return false;
  const std::size_t by = text.find(" by ", to);
  const auto number = [&](std::size_t from, std::size_t end) {
    try {
      return Expression::parse(text.substr(from, end - from), {false, false})(0, 0, 0);
    } catch (const ExpressionError& error) {
      origin.fail(fmt::format("in the range {}: {}; quote it if it is text", in_quotes(text),
                              error.what()));
    }
  };
  const double first = number(0, to);
  const double last = number(to + 4, by);
  if (by == std::string::npos) origin.fail(fmt::format("give the step too, as in '{} by 1'", text));
  const double step = std::copysign(number(by + 4, text.size()), last - first);
  if (step == 0) origin.fail("a range cannot go by 0");
  constexpr double rounding = 1e-9;
  const double count = std::floor((last - first) / step + rounding) + 1;
  require_few_enough(count + static_cast<double>(table.rows.size()), origin);
  for (int n = 0; n < count; ++n) {
    const double value = first + n * step;
    // As a person would write them, and not 0.30000000000000004.
    table.rows.push_back(
        {fmt::format("{:.13g}", std::abs(value) < rounding * std::abs(step) ? 0 : value)});
  }
  return true;
}

/// Takes a row off the front of a text, and counts its lines.
Row take_row(std::string_view& text, char separator, Location& place) {
  Row row(1);
  bool quoted = false;
  const Location start = place;
  for (; !text.empty(); text.remove_prefix(1)) {
    const char letter = text.front();
    const bool ends_line = letter == '\n';
    place.line += ends_line ? 1 : 0;
    if (quoted && text.starts_with("\"\"")) {
      row.back() += '"';
      text.remove_prefix(1);
    } else if (letter == '"' && (quoted || trimmed(row.back()).empty())) {
      quoted = !quoted;
    } else if (!quoted && letter == separator) {
      row.emplace_back();
    } else if (!quoted && ends_line) {
      text.remove_prefix(1);
      break;
    } else {
      row.back() += letter;
    }
  }
  if (quoted) start.fail("a quotation mark here is never closed");
  for (std::string& cell : row) cell = std::string(trimmed(cell));
  return row;
}

/// Spreadsheets use semicolons where decimals take a comma.
char separator_of(std::string_view text) {
  const std::string_view header = text.substr(0, text.find('\n'));
  const std::size_t first = header.find_first_of(",;\t");
  return first == std::string_view::npos ? ',' : header[first];
}

void check_row(const Row& row, const CaseTable& table, const Location& place) {
  if (row.size() != table.keys.size()) {
    place.fail(fmt::format(
        "this row has {} values, but the header has {} keys{}", row.size(), table.keys.size(),
        row.size() > table.keys.size()
            ? "; decimals take a point, and a list goes in quotes, as in \"[1, 2]\""
            : ""));
  }
  for (const std::string& cell : row) {
    if (!is_printable(cell)) place.fail("a value must be one line of UTF-8 text");
    if (cell.find(',') != std::string::npos &&
        cell.find_first_not_of("+-0123456789,eE") == std::string::npos)
      place.fail(fmt::format("{} is no number; decimals take a point", in_quotes(cell)));
  }
}

}  // namespace

void CaseTable::multiply(const CaseTable& other) {
  const Location origin{std::make_shared<const std::string>("sweep")};
  require_few_enough(static_cast<double>(rows.size()) * static_cast<double>(other.rows.size()),
                     origin);
  for (const std::string& key : other.keys) {
    if (std::ranges::count(keys, key) > 0) origin.fail(in_quotes(key) + " is varied twice");
    keys.push_back(key);
  }
  std::vector<Row> product;
  for (const Row& own : rows) {
    for (const Row& more : other.rows) {
      product.push_back(own);
      product.back().insert(product.back().end(), more.begin(), more.end());
    }
  }
  rows = std::move(product);
}

std::vector<std::string> CaseTable::overrides_of(std::size_t row) const {
  std::vector<std::string> overrides;
  for (std::size_t n = 0; n < keys.size(); ++n) {
    if (!rows[row][n].empty()) overrides.push_back(keys[n] + '=' + rows[row][n]);
  }
  return overrides;
}

CaseTable read_variation(const std::string& text) {
  const Location origin{std::make_shared<const std::string>("--vary " + text)};
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos || !is_printable(text))
    origin.fail("write KEY=VALUES, as in --vary 'Re=50,100' or --vary 'alpha=-4 to 12 by 2'");
  CaseTable table{{std::string(trimmed(std::string_view(text).substr(0, equals)))}, {}};
  const Node list = read_yaml('[' + text.substr(equals + 1) + ']', origin);
  for (const Node& item : list.children) {
    if (item.kind == Node::Kind::scalar && !item.quoted && add_range(item.text, origin, table))
      continue;
    table.rows.push_back({item.kind == Node::Kind::null ? "null" : one_line(item)});
  }
  if (table.rows.empty()) origin.fail("it has no values");
  return table;
}

CaseTable read_case_file(const std::filesystem::path& path) {
  const std::optional<std::string> bytes = read_file(path);
  if (!bytes) {
    throw InputError(fmt::format("{}: cannot read the cases: {}", path.string(),
                                 std::generic_category().message(errno)));
  }
  Location place{std::make_shared<const std::string>(path.string()), 1, 1};
  if (bytes->size() > largest_file) place.fail("the file is too large");
  std::string decoded;
  try {
    decoded = decoded_text(*bytes);
  } catch (const ShapeError&) {
    place.fail("this is not UTF-8 text; save it as CSV in UTF-8");
  }
  std::string_view text = decoded;

  CaseTable table{{}, {}};
  for (char separator = ','; !text.empty();) {
    const Location start = place;
    if (table.keys.empty()) separator = separator_of(text);
    Row row = take_row(text, separator, place);
    if (std::ranges::all_of(row, &std::string::empty)) continue;
    while (row.size() > table.keys.size() && row.back().empty()) row.pop_back();
    if (table.keys.empty()) {
      if (std::ranges::any_of(row, &std::string::empty))
        start.fail("a column has no key at its head");
      table.keys = row;
      check_row(row, table, start);
      continue;
    }
    check_row(row, table, start);
    table.rows.push_back(std::move(row));
    require_few_enough(static_cast<double>(table.rows.size()), start);
  }
  if (table.rows.empty())
    place.fail("there are no cases; give a header with keys, and a row for each");
  return table;
}

}  // namespace eddyline
