#include "scene/overrides.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <ranges>
#include <span>
#include <utility>

#include "expression/spelling.hpp"
#include "scene/read/domain/domain.hpp"
#include "scene/read/names.hpp"
#include "scene/read/sections.hpp"
#include "scene/read/units/units.hpp"
#include "scene/yaml/key_path.hpp"
#include "scene/yaml/layout.hpp"
#include "scene/yaml/yaml.hpp"
#include "setup/derived/setup_sequence.hpp"

namespace eddyline {
namespace {

using Kind = Node::Kind;

std::vector<std::string_view> keys_of(const Node* map) {
  if (map == nullptr) return {};
  const auto keys = map->children | std::views::transform(&Node::key);
  return {keys.begin(), keys.end()};
}

/// Puts "parameters." before a parameter's bare name, and refuses one that the scene lacks.
std::string full_path(const Node& root, std::string_view key, const Location& origin) {
  constexpr std::size_t most_dots = 16;
  if (key.empty() || key.starts_with('.') || key.ends_with('.') ||
      std::cmp_greater(std::ranges::count(key, '.'), most_dots)) {
    origin.fail("KEY must be a parameter or a dotted path such as domain.cells");
  }
  constexpr std::string_view prefix = "parameters.";
  const bool has_prefix = lower_case(key).starts_with(prefix);
  const std::string_view name = has_prefix ? key.substr(prefix.size()) : key;
  std::vector<std::string_view> known = keys_of(root.entry("parameters"));
  if (std::ranges::find(known, name) != known.end()) return fmt::format("{}{}", prefix, name);

  const std::vector<std::string_view> sections = top_level_keys();
  const bool is_path = key.find('.') != std::string_view::npos ||
                       std::ranges::find(sections, lower_case(key)) != sections.end();
  if (is_path && !has_prefix) return std::string(key);
  if (has_prefix) refuse_name("parameter", name, known, origin);
  if (suggestion(name, known).empty() && !suggestion(name, sections).empty()) known = sections;
  refuse_name("parameter or top-level key", name, known, origin);
}

Node& descend(Node& root, std::span<const std::size_t> steps) {
  Node* node = &root;
  for (const std::size_t step : steps) node = &node->children[step];
  return *node;
}

/// A boundary's "wall" is short for {type: wall}, and a fluid's "air" for {name: air}.
void spell_out(Node& node, const char* key) {
  if (node.kind != Kind::scalar) return;
  Node word = node;
  word.key = key;
  node.kind = Kind::map;
  node.flow = true;
  node.children = {word};
}

/// A value's text divided by a number. It keeps its unit, or its parameters.
std::string divided(const std::string& text, double factor) {
  const std::optional<Measure> measure = measure_in(text);
  return measure ? fmt::format("{} {}", measure->number / factor, measure->unit)
                 : fmt::format("({})/{}", text, factor);
}

class Override {
 public:
  Override(Node& root, std::string_view key, Location origin)
      : root_(root),
        origin_(std::move(origin)),
        path_(full_path(root, key, origin_)),
        trail_(follow(root, path_)) {}

  void set(Node value) {
    if (trail_.rest.empty()) {
      replace(std::move(value));
    } else {
      insert(root_, std::move(value));
    }
  }

  void remove() {
    if (!trail_.rest.empty()) {
      check_absent_key();
      // Or else a stream would supply the output that is to go.
      if (root_.entry("stream") != nullptr && root_.entry("output") == nullptr &&
          (lower_case(path_) == "output" || lower_case(path_) == "output.frames"))
        root_.put(make_node(Kind::map, "output", "", origin_));
      return;
    }
    Node& holder = parent();
    if (holder.kind == Kind::list) pin_names(holder, trail_.steps.back());
    holder.children.erase(holder.children.begin() +
                          static_cast<std::ptrdiff_t>(trail_.steps.back()));
  }

 private:
  Node& parent() { return descend(root_, std::span(trail_.steps).first(trail_.steps.size() - 1)); }

  [[nodiscard]] bool inside_boundaries() const {
    return trail_.steps.size() > 1 && lower_case(path_).starts_with("boundaries.");
  }

  void replace(Node value) {
    Node& target = descend(root_, trail_.steps);
    const bool is_item = parent().kind == Kind::list;
    if (is_item && inside_boundaries()) spell_out(value, "type");
    // An item is known by its name, so it keeps that unless it is given another.
    const Node* name = is_item ? target.entry("name") : nullptr;
    if (name != nullptr && value.kind == Kind::map && value.entry("name") == nullptr) {
      value.children.insert(value.children.begin(), *name);
    }
    value.key = target.key;
    target = std::move(value);
  }

  /// Adds the keys that are missing on the way. Reading the scene refuses those that are unknown.
  void insert(Node& root, Node value) const {
    Node* node = &descend(root, trail_.steps);
    const bool is_boundary =
        trail_.steps.size() == 2 || (trail_.steps.size() == 3 && node->key.empty());
    if (inside_boundaries() && is_boundary) spell_out(*node, "type");
    if (node == root.entry("fluid")) spell_out(*node, "name");
    bool in_section = trail_.steps.size() == 1;
    for (std::string_view rest = trail_.rest; !rest.empty();) {
      make_map(*node, rest);
      const bool is_new_name = in_section && holds_names(*node);
      const std::string_view key = is_new_name ? new_name(*node, rest, value) : first_key(rest);
      rest.remove_prefix(std::min(key.size() + 1, rest.size()));
      in_section = node == &root;
      node = &node->children.emplace_back(make_node(Kind::null, std::string(key), "", origin_));
    }
    value.key = node->key;
    *node = std::move(value);
  }

  static std::string_view first_key(std::string_view path) {
    return path.substr(0, path.find('.'));
  }

  /// A new probe or line is given whole, so a path that goes on into one has a misspelt name.
  [[nodiscard]] std::string_view new_name(const Node& section, std::string_view rest,
                                          const Node& value) const {
    const Kind whole = lower_case(section.key) == "probes" ? Kind::list : Kind::map;
    if (value.kind != whole && (value.kind == Kind::null || first_key(rest) != rest)) {
      refuse_name(fmt::format("entry in {} named", section.key), first_key(rest), keys_of(&section),
                  origin_);
    }
    return rest;
  }

  void make_map(Node& node, std::string_view rest) const {
    const std::string_view path(path_.data(),
                                path_.size() - std::min(path_.size(), rest.size() + 1));
    std::vector<std::string> names;
    for (std::size_t n = 0; node.kind == Kind::list && n < node.children.size(); ++n) {
      if (std::string name = item_name(node, n); !name.empty()) names.push_back(std::move(name));
    }
    if (!names.empty() || lower_case(path) == "bodies") {
      refuse_name(fmt::format("item in {} named", path), first_key(rest),
                  {names.begin(), names.end()}, origin_);
    }
    if (node.kind == Kind::list || node.kind == Kind::scalar) {
      origin_.fail(fmt::format("{} has no key {}; set it as a whole", path, in_quotes(rest)));
    }
    node.kind = Kind::map;
  }

  /// Removing what is not there is harmless, unless the key is misspelt. Only the readers know the
  /// keys, so they are tried on a copy that has it.
  void check_absent_key() const {
    Node trial = root_;
    insert(trial, make_node(Kind::null, "", "", origin_));
    try {
      SceneReading reading;
      read_setup(trial, reading);
    } catch (const UnknownKey& error) {
      if (error.location() == origin_) throw;
    } catch (const InputError&) {
      return;  // about the null itself, or a fault that the real reading will report
    }
  }

  Node& root_;
  Location origin_;
  std::string path_;
  Trail trail_;  // its `rest` points into path_
};

}  // namespace

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

Node read_assigned_value(std::string_view text, const Location& origin) {
  text = trimmed(text);
  Node value = read_yaml(text, origin);
  if (value.kind != Kind::null) return value;
  value.verbatim = text == "~" || lower_case(text) == "null";
  if (text.starts_with('#')) value.text = text;
  return value;
}

void assign(Node& root, std::string_view key, Node value, const Location& origin) {
  Override edit(root, trimmed(key), origin);
  if (value.kind != Kind::null) {
    edit.set(std::move(value));
  } else if (value.verbatim) {
    edit.remove();
  } else if (value.text.empty()) {
    origin.fail("VALUE is empty; to remove the key, write null");
  } else {
    origin.fail(
        fmt::format("VALUE is empty, since # starts a comment; quote it: \"{}\"", value.text));
  }
}

void apply_override(Node& root, const std::string& assignment) {
  const Location origin{std::make_shared<const std::string>("--set " + assignment)};
  const std::size_t equals = assignment.find('=');
  if (equals == std::string::npos) origin.fail("write KEY=VALUE, as in --set time.end=10");
  const std::string_view text = assignment;
  assign(root, text.substr(0, equals), read_assigned_value(text.substr(equals + 1), origin),
         origin);
}

std::vector<std::string> refined_by(const Scene& scene, double factor) {
  const FlowSetup& flow = scene.setup.flow;
  for (const SetupSequence setups(scene.setup); const Setup* stage : setups.setups) {
    if (stage->flow.grid == flow.grid) continue;
    scene.document->entry("events")->key_location.fail(
        "an event changes the grid, so the scene has no one grid to refine");
  }
  std::vector<std::string> overrides;
  const auto set = [&](std::string_view key, const std::string& expression) {
    overrides.push_back(fmt::format("{}={}", key, scalar_text(expression)));
  };
  const Node& domain = *scene.document->entry("domain");
  if (const Node* size = domain.entry("cell_size")) {
    set("domain.cell_size", divided(size->text, factor));
  } else {
    const Extent cells = flow.grid.extent();
    overrides.push_back(fmt::format("domain.cells=[{}, {}]", std::llround(cells.nx * factor),
                                    std::llround(cells.ny * factor)));
  }
  if (const Node* refine = domain.entry("refine")) {
    const Node* growth = refine->entry("growth");
    set("domain.refine.growth",
        fmt::format("({})^(1/{})", growth ? growth->text : fmt::to_string(usual_growth), factor));
  }
  if (flow.time.step) set("time.step", fmt::to_string(*flow.time.step / factor));
  return overrides;
}

}  // namespace eddyline
