#include "campaign/sweep/case_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <set>

#include "expression/expression.hpp"
#include "expression/spelling.hpp"
#include "scene/overrides.hpp"
#include "scene/read/names.hpp"
#include "scene/read/units/units.hpp"
#include "scene/yaml/layout.hpp"
#include "scene/yaml/yaml.hpp"

namespace eddyline {
namespace {

using Row = std::vector<std::string>;

/// Returns false if the text is no range.
bool add_range(const std::string& text, const Location& origin, CaseTable& table) {
  const std::size_t to = text.find(" to ");
  if (to == std::string::npos) return false;
  const std::size_t by = text.find(" by ", to);
  std::set<std::string> units;
  const auto number = [&](std::size_t from, std::size_t end) {
    const std::optional<Measure> measure =
        measure_in(trimmed(std::string_view(text).substr(from, end - from)));
    if (measure) {
      units.insert(" " + measure->unit);
      return measure->number;
    }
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
  if (units.size() > 1)
    origin.fail(fmt::format("the range {} must keep to one unit", in_quotes(text)));
  const std::string unit = units.empty() ? "" : *units.begin();
  constexpr double rounding = 1e-9;
  const double count = std::floor((last - first) / step + rounding) + 1;
  require_few_enough(count + static_cast<double>(table.rows.size()), origin);
  for (int n = 0; n < count; ++n) {
    const double value = first + n * step;
    // As a person would write them, and not 0.30000000000000004.
    table.rows.push_back(
        {fmt::format("{:.13g}{}", std::abs(value) < rounding * std::abs(step) ? 0 : value, unit)});
  }
  return true;
}

}  // namespace

void require_few_enough(double cases, const Location& origin) {
  if (cases <= CaseTable::most_cases) return;
  origin.fail(fmt::format("that makes {:.0f} cases, and a sweep may have {}", cases,
                          CaseTable::most_cases));
}

bool takes_text(std::string_view key) {
  const std::string path = lower_case(key);
  if (path == "name" || path == "description" || path == "initial.from") return true;
  // With fewer dots, the last word is the name of a probe or a body.
  return std::ranges::count(path, '.') >= 2 &&
         (path.ends_with(".name") || path.ends_with(".file") || path.ends_with(".naca"));
}

void CaseTable::multiply(const CaseTable& other) {
  const Location origin{std::make_shared<const std::string>("sweep")};
  require_few_enough(static_cast<double>(rows.size()) * static_cast<double>(other.rows.size()),
                     origin);
  for (const std::string& key : other.keys) {
    if (std::ranges::count(keys, key) > 0) origin.fail(in_quotes(key) + " is varied twice");
    keys.push_back(key);
  }
  literal_keys.insert(other.literal_keys.begin(), other.literal_keys.end());
  std::vector<Row> product;
  for (const Row& own : rows) {
    for (const Row& more : other.rows) {
      product.push_back(own);
      product.back().insert(product.back().end(), more.begin(), more.end());
    }
  }
  rows = std::move(product);
}

std::string CaseTable::text_of(std::size_t row, std::size_t column) const {
  const std::string& value = rows[row][column];
  if (value.find_first_of("\"'") != 0 || value.back() != value.front()) return value;
  try {
    const Node node = read_yaml(value, {});
    return node.kind == Node::Kind::scalar ? node.text : value;
  } catch (const InputError&) {
    return value;  // as in "this" or "that"
  }
}

std::vector<std::string> CaseTable::overrides_of(std::size_t row) const {
  std::vector<std::string> overrides;
  for (std::size_t n = 0; n < keys.size(); ++n) {
    const std::string& value = rows[row][n];
    if (value.empty()) continue;
    // A file is removed by null, but a case may be named so.
    const std::string key = lower_case(keys[n]);
    const bool removes = (lower_case(value) == "null" || value == "~") && !key.ends_with("name") &&
                         key != "description";
    const bool is_text = value.starts_with('#') || (literal_keys.contains(keys[n]) && !removes);
    overrides.push_back(keys[n] + '=' + (is_text ? scalar_text(text_of(row, n)) : value));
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

}  // namespace eddyline
