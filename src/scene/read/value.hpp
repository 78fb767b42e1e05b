// Typed, checked access to the nodes of a scene. Every failure says where it is and what is right.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "expression/expression.hpp"
#include "expression/function_table.hpp"
#include "grid/point.hpp"
#include "scene/read/units/units.hpp"
#include "scene/yaml/node.hpp"
#include "setup/derived/open_flow.hpp"
#include "setup/setup.hpp"

namespace eddyline {

class ShapeLibrary;

struct Warning {
  Location location;
  std::string message;

  [[nodiscard]] std::string text() const { return location.describe(message); }
};

/// What a scene does with its parameters, and so what must be read again if one changes.
struct ParameterUses {
  /// Those that are made of others, each after its parts.
  std::vector<std::pair<std::string, Expression>> derived;
  std::set<std::string, std::less<>> in_scales;  ///< In `reference` and `fluid`, or their defaults.
  /// In anything but those, what counts only at the start, and expressions that may vary in time.
  std::set<std::string, std::less<>> in_structure;
};

struct GivenNumber {
  double value = 0;
  Location location;
};

struct Stream {
  Point velocity;
  Resolution resolution = Resolution::normal;
};

/// Of an inflow whose velocity is still to be worked out.
struct FlowRate {
  std::size_t boundary = 0;
  Expression rate;  ///< Of t, into the domain.
  bool is_developed = false;
  Location location;
};

/// The key `turbulence` of an inflow. Its default length waits for the bodies.
struct GivenLevel {
  std::size_t boundary = 0;
  double intensity = 0;
  std::optional<double> length;
};

/// An expression that may call a table.
struct TableCall {
  Expression expression;
  std::string path;
  Location location;
};

/// Null if the scene has none.
using SharedTables = std::shared_ptr<const std::vector<FunctionTable>>;

/// What all the values of one scene share while it is read.
struct SceneReading {
  Scope::Parameters parameters;
  ParameterUses uses;
  std::vector<Warning> warnings;
  /// What `reference` falls back on. Reading a scene sets it; after an event, it updates it.
  Reference defaults;
  std::optional<GivenNumber> reference_viscosity;
  /// The set-up before the event that is being read, if one is.
  const Setup* earlier = nullptr;
  /// A reading that only looks for unknown keys has none, and makes no shapes.
  ShapeLibrary* library = nullptr;
  /// The reference length that the first body stands for.
  std::optional<double> body_length;
  std::vector<Scalar> scalars;  ///< Once they have been read.
  /// The shapes so far, and the points of their outlines.
  std::size_t parts = 0;
  std::size_t points = 0;

  const Node* root = nullptr;  ///< Null while a part of a scene is read alone.
  /// Whether the domain, the boundaries and the time only stand in for those still to be chosen.
  bool is_trial = false;
  bool is_in_si = false;
  std::optional<bool> is_axisymmetric;                       ///< Once the domain has been read.
  std::map<std::string, Dimension, std::less<>> dimensions;  ///< Of parameters with a unit.
  SharedTables tables;
  std::vector<TableCall> table_calls;
  std::optional<Stream> stream;
  std::vector<FlowRate> flow_rates;
  std::vector<GivenLevel> turbulence_levels;
  /// The complaint about the first key that needs a turbulence model, should there be none.
  std::optional<Warning> needs_model;
};

/// A keyword or key, and what it stands for.
template <class T>
struct Choice {
  std::string_view word;
  T meaning;
};

template <class Choices>
std::vector<std::string_view> words_of(const Choices& choices) {
  std::vector<std::string_view> words;
  words.reserve(choices.size());
  for (const auto& choice : choices) words.push_back(choice.word);
  return words;
}

/// A node with its dotted path. The node and the reading must outlive it.
class Value {
 public:
  Value(const Node& node, std::string path, SceneReading& reading);

  [[nodiscard]] const Node& node() const { return *node_; }
  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] SceneReading& reading() const { return *reading_; }
  [[nodiscard]] bool is(Node::Kind kind) const { return node_->kind == kind; }
  /// Whether it is this lower-case word in any letter case.
  [[nodiscard]] bool is(std::string_view keyword) const;
  [[nodiscard]] Value child(const Node& node, std::string_view name) const;

  /// Both put the path before the complaint, as in "time.end must be above zero".
  [[noreturn]] void fail(std::string_view complaint) const;
  void warn(std::string_view complaint) const;

  [[nodiscard]] const std::string& text() const;
  /// If it is a number with a unit.
  [[nodiscard]] std::optional<Measure> measure() const;
  /// Of x and y, and of t too if `in_time`.
  [[nodiscard]] Expression expression(bool in_time) const;
  /// Of x, y, t and these values of the flow.
  [[nodiscard]] Expression expression_of(std::span<const std::string> inputs) const {
    return parse(true, true, inputs);
  }
  [[nodiscard]] Expression expression_of_time() const { return parse(false, true); }
  [[nodiscard]] bool flag() const;
  [[nodiscard]] double number() const;
  [[nodiscard]] double positive() const;
  [[nodiscard]] double non_negative() const;
  [[nodiscard]] std::int64_t long_integer(std::int64_t least, std::int64_t most) const;
  [[nodiscard]] int integer(int least, int most) const { return long_integer(least, most); }

  /// A list of two. `form` shows it in messages, as in "[x, y]".
  [[nodiscard]] std::array<Value, 2> pair(std::string_view form) const;
  [[nodiscard]] Point point() const;
  /// [low, high], rising.
  [[nodiscard]] ValueRange range() const;

  /// The items of a list and the entries of a map. A null has none.
  [[nodiscard]] std::vector<Value> items() const;
  [[nodiscard]] std::vector<Value> entries() const;

  template <class T, std::size_t count>
  [[nodiscard]] T choice(const std::array<Choice<T>, count>& choices) const {
    return choices[index_among(words_of(choices))].meaning;
  }
  void require_one_of(const std::vector<std::string_view>& keywords) const {
    static_cast<void>(index_among(keywords));
  }

 private:
  [[nodiscard]] Expression parse(bool in_space, bool in_time,
                                 std::span<const std::string> inputs = {}) const;
  void note_dimension(const Dimension& dimension) const;
  void note_uses(const Expression& expression, bool in_time) const;
  [[nodiscard]] std::size_t index_among(const std::vector<std::string_view>& keywords) const;
  [[noreturn]] void fail_kind(std::string_view wanted) const;

  const Node* node_;
  std::string path_;
  SceneReading* reading_;
};

/// A top-level key of the scene that `other` is from. The scene must have it.
Value reading_section(const Value& other, std::string_view key);

class UnknownKey : public LocatedError {
 public:
  using LocatedError::LocatedError;
};

/// A map with a fixed set of keys, which match in any letter case. A null counts as an empty one.
class Section {
 public:
  /// Throws UnknownKey for any other key, so that nothing is accepted and then ignored.
  Section(Value value, const std::vector<std::string_view>& keys);

  [[nodiscard]] std::optional<Value> find(std::string_view key) const;
  /// Fails if it is absent.
  [[nodiscard]] Value operator[](std::string_view key) const;
  /// Fails if more than one of the keys is there.
  void allow_one_of(const std::vector<std::string_view>& keys) const;
  /// The index of the only one of the keys that is there; fails otherwise.
  [[nodiscard]] std::size_t one_of(const std::vector<std::string_view>& keys) const;

 private:
  Value value_;
};

}  // namespace eddyline
