#include "scene/read/value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "expression/spelling.hpp"
#include "scene/read/limits.hpp"
#include "scene/read/sections.hpp"
#include "scene/read/units/key_units.hpp"

namespace eddyline {
namespace {

using Kind = Node::Kind;

std::string_view subject(const std::string& path) {
  return path.empty() ? std::string_view("the scene") : path;
}

/// A list or map is best pointed at by its key, which may be on the line before.
const Location& location_of(const Node& node) {
  return node.kind == Kind::scalar ? node.location : node.key_location;
}

std::string advice_on_key(const std::string& key, const std::vector<std::string_view>& keys) {
  if (key.find_first_of(":=") != std::string::npos) {
    return "; write 'key: value', with a plain space after the colon";
  }
  const std::string advice = suggestion(key, keys);
  return advice.empty() ? "; expected " + alternatives(keys) : advice;
}

/// Overrides, aliases and events can take a list past the limit that its text was held to.
void check_item_count(const Node& node) {
  if (node.children.size() > most_items_under(node.key)) {
    location_of(node).fail(too_many_items_under(node.key));
  }
}

}  // namespace

Value::Value(const Node& node, std::string path, SceneReading& reading)
    : node_(&node), path_(std::move(path)), reading_(&reading) {}

bool Value::is(std::string_view keyword) const {
  return is(Kind::scalar) && lower_case(node_->text) == keyword;
}

Value Value::child(const Node& node, std::string_view name) const {
  return {node, path_.empty() ? std::string(name) : fmt::format("{}.{}", path_, name), *reading_};
}

void Value::fail(std::string_view complaint) const {
  location_of(*node_).fail(fmt::format("{} {}", subject(path_), complaint));
}

void Value::warn(std::string_view complaint) const {
  reading_->warnings.push_back(
      {location_of(*node_), fmt::format("{} {}", subject(path_), complaint)});
}

void Value::fail_kind(std::string_view wanted) const {
  if (is(Kind::null) && !node_->text.empty()) {
    fail(fmt::format("has no value, since # starts a comment; quote it: {}: \"{}\"", node_->key,
                     node_->text));
  }
  if (is(Kind::null)) fail(fmt::format("has no value; it must be {}", wanted));
  if (is(Kind::scalar)) fail(fmt::format("must be {}, not {}", wanted, in_quotes(node_->text)));
  fail(fmt::format("must be {}, not {}", wanted, is(Kind::list) ? "a list" : "a map"));
}

const std::string& Value::text() const {
  if (!is(Kind::scalar)) fail_kind("text");
  return node_->text;
}

std::optional<Measure> Value::measure() const {
  std::optional<Measure> measure = measure_in(node_->text);
  // "2L" lacks an operator if L is a parameter.
  if (measure && !measure->is_spaced && reading_->parameters.contains(measure->unit)) return {};
  return measure;
}

void Value::note_dimension(const Dimension& dimension) const {
  if (const auto mismatch = mismatch_at(path_, dimension, reading_->is_axisymmetric))
    fail(fmt::format("is {}, but {}", in_quotes(node_->text), *mismatch));
  reading_->is_in_si = true;
  if (path_.starts_with("parameters.")) reading_->dimensions[node_->key] = dimension;
}

Expression Value::parse(bool in_space, bool in_time, std::span<const std::string> inputs) const {
  if (!is(Kind::scalar)) fail_kind("a number or an expression");
  const std::string& text = node_->text;
  if (const std::optional<Measure> given = measure()) {
    if (!std::isfinite(given->value)) fail("is too large to compute with");
    note_dimension(given->dimension);
    constexpr double coldest = -200;  // air is liquid below it
    if (given->unit == "K" && given->value < coldest) {
      warn(fmt::format("is the temperature {:g} °C; write a difference as a plain number",
                       given->value));
    }
    return given->value;
  }
  // Within a longer expression, a plain number may stand for any unit.
  const auto parameter = reading_->dimensions.find(text.substr(text.starts_with('-') ? 1 : 0));
  if (parameter != reading_->dimensions.end()) note_dimension(parameter->second);
  try {
    Expression expression = Expression::parse(
        text, {in_space, in_time, &reading_->parameters, inputs, reading_->tables.get()});
    if (expression.formula()) note_uses(expression, in_time);
    if (reading_->tables && !expression.constant())
      reading_->table_calls.push_back({expression, path_, node_->location});
    return expression;
  } catch (const ExpressionError& error) {
    Location location = node_->location;
    if (node_->verbatim) location.column += static_cast<int>(error.offset());
    const std::optional<std::string> advice = advice_on_unit(text, reading_->parameters);
    location.fail(
        fmt::format("{} = {}: {}", path_, in_quotes(text), advice.value_or(error.what())));
  }
}

void Value::note_uses(const Expression& expression, bool in_time) const {
  const std::vector<std::string>& names = expression.formula()->names;
  const std::string section = path_.substr(0, path_.find('.'));
  ParameterUses& uses = reading_->uses;
  // These are worked into other expressions, or are no controls.
  const bool is_built_in = section == "heat" || path_.ends_with(".flow_rate") ||
                           (path_.ends_with(".w") && section != "initial");
  const bool is_scale =
      section == "reference" || section == "fluid" || (section == "boundaries" && in_time);
  if (section == "parameters") {
    uses.derived.emplace_back(node_->key, expression);
  } else if (is_scale && !is_built_in) {
    uses.in_scales.insert(names.begin(), names.end());
  } else if (is_built_in || ((!in_time || section == "dye") && !counts_only_at_start(section))) {
    uses.in_structure.insert(names.begin(), names.end());
  }
}

Expression Value::expression(bool in_time) const {
  return parse(true, in_time);
}

double Value::number() const {
  return parse(false, false)(0, 0, 0);
}

bool Value::flag() const {
  require_one_of({"true", "false"});
  return is("true");
}

double Value::positive() const {
  const double value = number();
  if (value <= 0) fail(fmt::format("must be above zero, not {:g}", value));
  return value;
}

double Value::non_negative() const {
  const double value = number();
  if (value < 0) fail(fmt::format("must be zero or more, not {:g}", value));
  return value;
}

std::int64_t Value::long_integer(std::int64_t least, std::int64_t most) const {
  const double value = number();
  const double whole = std::round(value);
  if (whole < static_cast<double>(least) || whole > static_cast<double>(most)) {
    fail(fmt::format("must be from {} to {}, not {:.15g}", least, most, value));
  }
  constexpr double rounding = 1e-13;  // lets 0.41/0.01 count as 41
  if (std::abs(value - whole) > rounding * std::abs(whole)) {
    fail(fmt::format("must be a whole number, not {:.15g}; ceil() and floor() make one", value));
  }
  return static_cast<std::int64_t>(whole);
}

std::array<Value, 2> Value::pair(std::string_view form) const {
  if (!is(Kind::list)) fail_kind(form);
  const std::vector<Node>& two = node_->children;
  if (two.size() != 2) {
    fail(fmt::format("must be {}, two values, not {}{}", form, two.size(),
                     two.size() > 2 ? "; decimals take a point, not a comma" : ""));
  }
  return {Value(two[0], path_, *reading_), Value(two[1], path_, *reading_)};
}

Point Value::point() const {
  const auto [x, y] = pair("[x, y]");
  return {x.number(), y.number()};
}

ValueRange Value::range() const {
  const auto [low, high] = pair("[low, high]");
  const ValueRange range{low.number(), high.number()};
  if (range.low >= range.high) {
    fail(fmt::format("must rise from low to high, but is [{:g}, {:g}]", range.low, range.high));
  }
  if (!std::isfinite(range.high - range.low)) fail("is too wide to compute with");
  return range;
}

std::vector<Value> Value::items() const {
  if (!is(Kind::list) && !is(Kind::null)) fail_kind("a list, with '- ' before each item");
  check_item_count(*node_);
  std::vector<Value> items;
  items.reserve(node_->children.size());
  for (const Node& item : node_->children) items.emplace_back(item, path_, *reading_);
  return items;
}

std::vector<Value> Value::entries() const {
  if (!is(Kind::map) && !is(Kind::null)) fail_kind("a map of 'key: value' entries");
  check_item_count(*node_);
  std::vector<Value> entries;
  entries.reserve(node_->children.size());
  for (const Node& entry : node_->children) entries.push_back(child(entry, entry.key));
  return entries;
}

std::size_t Value::index_among(const std::vector<std::string_view>& keywords) const {
  if (!is(Kind::scalar)) fail_kind(alternatives(keywords));
  const auto found = std::ranges::find(keywords, lower_case(node_->text));
  if (found == keywords.end()) {
    fail(fmt::format("must be {}, not {}{}", alternatives(keywords), in_quotes(node_->text),
                     suggestion(node_->text, keywords)));
  }
  return found - keywords.begin();
}

Value reading_section(const Value& other, std::string_view key) {
  return {*other.reading().root->entry(key), std::string(key), other.reading()};
}

Section::Section(Value value, const std::vector<std::string_view>& keys)
    : value_(std::move(value)) {
  for (const Value& entry : value_.entries()) {
    const Node& node = entry.node();
    const std::string key = lower_case(node.key);
    if (std::ranges::find(keys, key) == keys.end()) {
      throw UnknownKey(node.key_location,
                       fmt::format("unknown key {} in {}{}", in_quotes(node.key),
                                   subject(value_.path()), advice_on_key(node.key, keys)));
    }
    if (const Node* first = value_.node().entry(key); first != &node) {
      node.key_location.fail(fmt::format("duplicate key '{}': it is the same as '{}'; keep one",
                                         node.key, first->key));
    }
  }
}

std::optional<Value> Section::find(std::string_view key) const {
  const Node* node = value_.node().entry(key);
  if (node == nullptr) return std::nullopt;
  return value_.child(*node, key);
}

Value Section::operator[](std::string_view key) const {
  const auto value = find(key);
  if (!value) value_.fail(fmt::format("needs the key '{}'", key));
  return *value;
}

void Section::allow_one_of(const std::vector<std::string_view>& keys) const {
  std::optional<Value> first;
  for (const std::string_view key : keys) {
    const auto value = find(key);
    if (!value) continue;
    if (!first) {
      first = value;
      continue;
    }
    if (value_.reading().earlier != nullptr) {
      value->fail(fmt::format("cannot go with {}; set one of them to null", first->path()));
    }
    const auto [older, newer] = first->node().location.on_command_line()
                                    ? std::pair(*value, *first)
                                    : std::pair(*first, *value);
    newer.fail(fmt::format("cannot go with {}; {}", older.path(),
                           newer.node().location.on_command_line()
                               ? fmt::format("remove that with --set {}=null", older.path())
                               : "keep one"));
  }
}

std::size_t Section::one_of(const std::vector<std::string_view>& keys) const {
  allow_one_of(keys);
  const auto found =
      std::ranges::find_if(keys, [&](std::string_view key) { return find(key).has_value(); });
  if (found == keys.end()) value_.fail("needs the key " + alternatives(keys));
  return found - keys.begin();
}

}  // namespace eddyline
