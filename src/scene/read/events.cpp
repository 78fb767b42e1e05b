#include "scene/read/events.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "expression/spelling.hpp"
#include "scene/overrides.hpp"
#include "scene/read/bodies/dragging.hpp"
#include "scene/read/names.hpp"
#include "scene/read/sections.hpp"
#include "scene/yaml/node.hpp"
#include "setup/derived/carried_scalars.hpp"

namespace eddyline {
namespace {

using Kind = Node::Kind;
using Action = decltype(Event::action);

/// A recording may raise the same kind of doubt thousands of times.
constexpr std::size_t most_warnings = 20;

/// The keys that every item has.
class Item {
 public:
  Item(const Node& node, const SceneStage& stage)
      : reading_{.parameters = stage.starting_parameters},
        keys_(Value(node, "events", reading_),
              {"t", "until", "set", "add", "remove", "drag", "stir", "stop"}),
        time_(keys_["t"].non_negative()) {
    static const std::vector<std::string_view> actions{"set",  "add",  "remove",
                                                       "drag", "stir", "stop"};
    action_ = actions[keys_.one_of(actions)];
    if (const auto until = keys_.find("until"); until && !is("drag") && !is("stir")) {
      until->fail("goes only with drag or stir; the other events take no time");
    }
  }
  Item(const Item&) = delete;
  Item& operator=(const Item&) = delete;

  [[nodiscard]] bool is(std::string_view action) const { return action_ == action; }
  [[nodiscard]] Value action() const { return keys_[action_]; }
  [[nodiscard]] double time() const { return time_; }

  [[nodiscard]] std::optional<double> until() const {
    const auto given = keys_.find("until");
    if (!given) return std::nullopt;
    const double until = given->number();
    if (until < time_) given->fail(fmt::format("must not be before t, which is {:g}", time_));
    return until;
  }

 private:
  SceneReading reading_;
  Section keys_;
  double time_;
  std::string_view action_;
};

std::map<int, double> read_scalar_values(const Value& value, std::span<const Scalar> scalars) {
  std::map<int, double> values;
  for (const Value& entry : value.entries()) {
    const Node& node = entry.node();
    const std::size_t scalar = index_named(scalars, "scalar named", node.key, node.key_location);
    values[static_cast<int>(scalar)] = entry.number();
  }
  return values;
}

Stir read_stir(const Item& item, const SceneStage& stage) {
  const Value value = item.action();
  const Section keys(value, {"at", "radius", "velocity", "color", "scalars"});
  Stir stir{item.until().value_or(item.time()), keys["at"].point(), keys["radius"].positive()};
  if (const auto velocity = keys.find("velocity")) {
    stir.velocity = velocity->point();
    if (!item.until()) value.fail("has a velocity, so its event needs the key 'until'");
  }
  if (const auto color = keys.find("color")) stir.color = read_color(*color);
  if (const auto scalars = keys.find("scalars"))
    stir.scalars = read_scalar_values(*scalars, carried_scalars(stage.setup->flow));
  if (!stir.velocity && !stir.color && stir.scalars.empty())
    value.fail("needs the key velocity or color or scalars, or several");
  return stir;
}

void refuse_starting_key(const Node& assignment) {
  std::string path = lower_case(assignment.key) + '.';
  std::erase(path, ' ');
  std::string key = path.substr(0, path.find('.'));
  if (path.starts_with("solver.precision.") ||
      (path == "solver." && assignment.entry("precision") != nullptr)) {
    key = "solver.precision";
  } else if (!counts_only_at_start(key)) {
    return;
  }
  assignment.key_location.fail(
      fmt::format("{} counts only at the start, and cannot be set while the flow runs", key));
}

void set_keys(const Value& set, Node& root) {
  const std::vector<Value> assignments = set.entries();
  if (assignments.empty()) set.fail("needs at least one 'KEY: VALUE'");
  // It outlasts a new `solver`.
  std::optional<Node> precision;
  if (const Node* solver = root.entry("solver"); solver && solver->entry("precision")) {
    precision = *solver->entry("precision");
  }
  for (const Value& assignment : assignments) {
    const Node& node = assignment.node();
    const Node* parameters = root.entry("parameters");
    if (parameters == nullptr ||
        std::ranges::count(parameters->children, node.key, &Node::key) == 0)
      refuse_starting_key(node);
    assign(root, node.key, node, node.key_location);
  }
  if (!precision) return;
  Node* solver = root.entry("solver");
  if (solver == nullptr) solver = &root.put(map_node("solver"));
  if (solver->kind == Kind::map) solver->put(*precision);
}

void add_body(const Value& value, Node& root) {
  if (!value.is(Kind::map))
    value.fail("must be a body, as in {circle: {center: [0, 0], radius: 1}}");
  if (root.entry("bodies") == nullptr) {
    const auto before_time = root.entry("time") - root.children.data();
    root.children.insert(root.children.begin() + before_time,
                         make_node(Kind::list, "bodies", "", value.node().location));
  }
  Node& bodies = *root.entry("bodies");
  Node body = value.node();
  body.key.clear();
  if (body.entry("name") == nullptr) {
    const std::string name = fresh_name(bodies, "body", bodies.children.size() + 1);
    body.children.insert(body.children.begin(),
                         make_node(Kind::scalar, "name", name, body.location));
  }
  bodies.kind = Kind::list;
  bodies.children.push_back(std::move(body));
}

std::size_t find_body(const Value& name, const SceneStage& stage) {
  return index_named(stage.setup->flow.bodies, "body named", name.text(), name.node().location);
}

void remove_body(const Value& name, SceneStage& stage) {
  const std::size_t index = find_body(name, stage);
  Node& bodies = *stage.document.entry("bodies");
  pin_names(bodies, index);
  bodies.children.erase(bodies.children.begin() + static_cast<std::ptrdiff_t>(index));
  const auto drop_condition = [&](Node& scalar) {
    if (Node* walls = scalar.entry("bodies")) {
      std::erase_if(walls->children, [&](const Node& wall) { return wall.key == name.text(); });
    }
  };
  if (Node* heat = stage.document.entry("heat")) drop_condition(*heat);
  if (Node* scalars = stage.document.entry("scalars"))
    std::ranges::for_each(scalars->children, drop_condition);
}

Drag read_drag(const Item& item, SceneStage& stage) {
  const Value value = item.action();
  const Section keys(value, {"body", "to", "angle"});
  const std::size_t index = find_body(keys["body"], stage);
  const auto to = keys.find("to");
  const auto angle = keys.find("angle");
  if (!to && !angle) value.fail("needs the key to or angle, or both");
  drag_body(stage, index, to ? std::optional(to->point()) : std::nullopt,
            angle ? std::optional(angle->number()) : std::nullopt);
  return {item.until().value_or(item.time()), keys["body"].text(), stage.setup};
}

Action fold(const Item& item, SceneStage& stage) {
  if (item.is("drag")) return read_drag(item, stage);
  if (item.is("set")) set_keys(item.action(), stage.document);
  if (item.is("add")) add_body(item.action(), stage.document);
  if (item.is("remove")) remove_body(item.action(), stage);
  reread(stage);
  return Change{stage.setup};
}

bool holds(const Node& node, const Location& location) {
  return node.location == location || node.key_location == location ||
         (node.verbatim && node.location.source == location.source &&
          node.location.line == location.line) ||
         std::ranges::any_of(node.children,
                             [&](const Node& child) { return holds(child, location); });
}

/// What is said of another part of the scene is put at the event that has caused it.
Warning placed_at(const Node& item, const Warning& remark) {
  if (holds(item, remark.location)) return remark;
  return {item.location,
          item.location.source ? "after this event, " + remark.message : remark.message};
}

}  // namespace

std::vector<Cue> read_cues(const Node& events, const SceneStage& start) {
  SceneReading reading{.parameters = start.starting_parameters};
  std::vector<Cue> cues;
  for (const Value& item : Value(events, "events", reading).items()) {
    Cue& cue = cues.emplace_back(Cue{0, cues.size()});
    const Node* time = item.node().entry("t");
    try {
      if (time != nullptr) cue.time = item.child(*time, "t").non_negative();
    } catch (const InputError&) {
      continue;
    }
  }
  std::ranges::stable_sort(cues, {}, &Cue::time);
  return cues;
}

bool changes_stage(const Node& item) {
  return item.entry("stir") == nullptr && item.entry("stop") == nullptr;
}

Event read_passing_event(const Node& item, const SceneStage& stage) {
  const Item keys(item, stage);
  if (keys.is("stir")) return {keys.time(), read_stir(keys, stage)};
  keys.action().require_one_of({"true"});
  return {keys.time(), Stop{}};
}

Event fold_event(const Node& item, SceneStage& stage) {
  if (!changes_stage(item)) return read_passing_event(item, stage);
  const Item keys(item, stage);
  try {
    return {keys.time(), fold(keys, stage)};
  } catch (const LocatedError& error) {
    const Warning fault = placed_at(item, {error.location(), error.message()});
    fault.location.fail(fault.message);
  }
}

std::vector<Event> read_events(const Node& events, const std::vector<Cue>& cues, SceneStage stage,
                               std::vector<Warning>& warnings) {
  std::vector<std::string> known;
  known.reserve(warnings.size());
  for (const Warning& warning : warnings) known.push_back(warning.message);
  const std::size_t most = known.size() + most_warnings;
  const auto warn = [&](const Node& item, const Warning& warning) {
    if (known.size() == most || std::ranges::find(known, warning.message) != known.end()) return;
    known.push_back(warning.message);
    warnings.push_back(placed_at(item, warning));
  };

  std::vector<Event> read;
  read.reserve(cues.size());
  for (const Cue& cue : cues) {
    const Node& item = events.children[cue.item];
    const bool time_has_passed = read.empty() || read.back().time < cue.time;
    if (time_has_passed && cue.time > stage.setup->flow.time.end) {
      warn(item, {item.location, "this event and those after it are later than time.end"});
    }
    read.push_back(fold_event(item, stage));
    for (const Warning& warning : std::exchange(stage.warnings, {})) warn(item, warning);
  }
  return read;
}

}  // namespace eddyline
