#include "scene/edit/edit_events.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <utility>

#include "expression/spelling.hpp"
#include "scene/edit/difference.hpp"
#include "scene/edit/traced_bodies.hpp"
#include "scene/overrides.hpp"
#include "scene/read/bodies/bodies.hpp"
#include "scene/read/bodies/dragging.hpp"
#include "scene/read/bodies/shape_keys.hpp"
#include "scene/read/events.hpp"
#include "scene/read/names.hpp"
#include "scene/read/output/picture.hpp"
#include "scene/yaml/node.hpp"

namespace eddyline {
namespace {

const Node* value_at(const Node& document, const char* section, const char* key) {
  const Node* entries = document.entry(section);
  return entries != nullptr ? entries->entry(key) : nullptr;
}

/// Its own parameter, if it is one that nothing else mentions.
std::string key_for(const Node& value, const std::string& path, const Node& document) {
  const auto mentions = [&](const auto& self, const Node& node) -> int {
    int count =
        node.key != "description" && node.text.find(value.text) != std::string::npos ? 1 : 0;
    for (const Node& child : node.children) count += self(self, child);
    return count;
  };
  const Node* parameters = document.entry("parameters");
  const bool is_parameter =
      parameters != nullptr && std::ranges::count(parameters->children, value.text, &Node::key) > 0;
  return is_parameter && mentions(mentions, document) == 1 ? value.text : path;
}

/// If a `set` changes the speed that drives the flow, adds to its assignments, so that the fluid
/// stays the same, and a given reference velocity keeps its ratio to that speed. The Reynolds
/// number and the coefficients then follow.
void follow_the_wind(Node& set, const SceneStage& stage) {
  const Node* velocity = value_at(stage.document, "reference", "velocity");
  const Node* reynolds = value_at(stage.document, "fluid", "reynolds");
  const auto sets_scales = [](const Node& assignment) {
    const std::string key = lower_case(assignment.key);
    return key.starts_with("fluid") || key.starts_with("reference");
  };
  if ((velocity == nullptr && reynolds == nullptr) || !stage.defaults.velocity ||
      set.children.empty() || std::ranges::any_of(set.children, sets_scales)) {
    return;
  }
  SceneStage edited = stage;
  fold_event(event_item(0, set), edited);
  const double gain = edited.defaults.velocity.value_or(0) / *stage.defaults.velocity;
  if (gain == 1) return;

  const Setup& before = *stage.setup;
  const Setup& after = *edited.setup;
  const auto assign = [&](const Node& value, const char* path, double number) {
    set.children.push_back(
        text_node(key_for(value, path, stage.document), fmt::format("{:.12g}", number)));
  };
  double speed = after.reference.velocity.value();
  if (velocity != nullptr && speed == before.reference.velocity)
    assign(*velocity, "reference.velocity", speed *= gain);
  const bool keeps_fluid =
      speed == after.reference.velocity && after.flow.fluid == before.flow.fluid;
  if (reynolds != nullptr && !keeps_fluid)
    assign(*reynolds, "fluid.reynolds",
           speed * after.reference.length / before.flow.fluid.viscosity);
}

/// Of a cell's width: positions are then right to a hundredth of a cell or better.
constexpr int cell_digits = 3;
constexpr int velocity_digits = 4;
constexpr int angle_decimals = 2;

double tidy_degrees(double radians) {
  return rounded(radians * 180 / std::numbers::pi, angle_decimals);
}

/// Where `fresh` has the same as `before`, it takes the scene's own words for that: `written`.
void keep_wording(Node& fresh, const Node& before, const Node& written) {
  if (same(fresh, before)) {
    fresh = written;
    return;
  }
  if (fresh.kind == Node::Kind::list && (fresh.children.size() != before.children.size() ||
                                         fresh.children.size() != written.children.size())) {
    return;
  }
  fresh.key = written.key;
  fresh.flow = written.flow;
  for (std::size_t n = 0; n < fresh.children.size(); ++n) {
    Node& child = fresh.children[n];
    if (fresh.kind == Node::Kind::list) {
      keep_wording(child, before.children[n], written.children[n]);
    } else if (before.entry(child.key) != nullptr && written.entry(child.key) != nullptr) {
      keep_wording(child, *before.entry(child.key), *written.entry(child.key));
    }
  }
}

class ItemWriter {
 public:
  ItemWriter(double time, const SceneStage& stage)
      : time_(time),
        stage_(&stage),
        decimals_(decimals_for(stage.setup->flow.grid.smallest_width(), cell_digits)) {}

  std::optional<Node> operator()(const SetKeys& edit) const {
    Node set = map_node("set");
    for (const auto& [key, text] : edit.assignments) {
      Node value = read_assigned_value(text, {});
      if (value.kind == Node::Kind::null && !value.verbatim) {
        throw InputError(fmt::format("{} needs a value{}", key,
                                     value.text.empty() ? "" : "; quote one that starts with #"));
      }
      value.key = key;
      std::erase_if(set.children, [&](const Node& older) { return older.key == value.key; });
      set.children.push_back(std::move(value));
    }
    follow_the_wind(set, *stage_);
    return setting(std::move(set));
  }

  std::optional<Node> operator()(const AddBody& edit) const {
    return adding(edit.body.name, write(edit.body, false));
  }

  std::optional<Node> operator()(const AddFile& edit) const {
    return adding(edit.name, item_for_file(edit, *stage_->library, decimals_));
  }

  std::optional<Node> operator()(const AddAirfoil& edit) const {
    Node airfoil = map_node(
        "airfoil", {text_node("naca", edit.naca), position("leading_edge", edit.leading_edge),
                    number_node("chord", rounded(edit.chord, decimals_)),
                    number_node("angle_of_attack", tidy_degrees(edit.angle_of_attack))});
    return adding(edit.name, map_node("", {std::move(airfoil)}));
  }

  std::optional<Node> operator()(const ReshapeBody& edit) const {
    const std::size_t index = index_of(edit.body.name);
    Node body = is_traced(stage_->setup->flow.bodies[index].shape)
                    ? resized_item(*stage_, index, edit.body, decimals_)
                    : rewritten(index, edit.body);
    body.key = "bodies." + edit.body.name;
    body.flow = true;
    return setting(map_node("set", {std::move(body)}));
  }

  std::optional<Node> operator()(const RemoveBody& edit) const {
    return event_item(time_, text_node("remove", edit.name));
  }

  std::optional<Node> operator()(const MoveBody& edit) const {
    const Body& body = stage_->setup->flow.bodies[index_of(edit.name)];
    // An outline's points stay tidy if the shift is; its centroid is no tidy number anyway.
    const bool by_shift = std::holds_alternative<Polygon>(body.shape) || is_traced(body.shape);
    const int exact_decimals = dragged_decimals(stage_->setup->flow.grid) + 2;
    Point to = body.pivot;
    for (const Axis axis : {Axis::x, Axis::y}) {
      const double shift = rounded(edit.to[axis] - body.pivot[axis], decimals_);
      if (shift == 0) continue;
      to[axis] = by_shift ? rounded(body.pivot[axis] + shift, exact_decimals)
                          : rounded(edit.to[axis], decimals_);
    }
    Node drag = map_node("drag", {text_node("body", edit.name)});
    if (to != body.pivot) drag.put(point_node("to", to));
    if (tidy_degrees(edit.angle) != tidy_degrees(body.angle)) {
      drag.put(number_node("angle", tidy_degrees(edit.angle)));
    }
    if (drag.children.size() == 1) return std::nullopt;
    return edit.duration > 0 ? lasting(edit.duration, std::move(drag))
                             : event_item(time_, std::move(drag));
  }

  std::optional<Node> operator()(const PlaceProbe& edit) const {
    Node root = stage_->document;
    if (root.entry("probes") == nullptr) root.put(map_node("probes"));
    Node& probes = *root.entry("probes");
    probes.kind = Node::Kind::map;
    const auto probe = std::ranges::find(probes.children, edit.name, &Node::key);
    if (probe == probes.children.end()) {
      if (!edit.at) refuse_name("probe named", edit.name, {}, {});
      probes.children.push_back(point_node(edit.name, tidy_within_domain(*edit.at)));
    } else if (edit.at) {
      *probe = point_node(edit.name, tidy_within_domain(*edit.at));
    } else {
      probes.children.erase(probe);
    }
    return setting(assignments_between(stage_->document, root));
  }

  std::optional<Node> operator()(const StirFluid& edit) const {
    if (!edit.velocity && !edit.color && edit.scalars.empty()) return std::nullopt;
    const int radius_decimals = decimals_for(edit.radius, cell_digits);
    Node stir = map_node("stir", {position("at", edit.at),
                                  number_node("radius", rounded(edit.radius, radius_decimals))});
    if (const auto velocity = edit.velocity) {
      const int decimals = decimals_for(length(*velocity), velocity_digits);
      stir.put(point_node("velocity", rounded(*velocity, decimals)));
    }
    if (const auto color = edit.color) {
      stir.put(color_node("color", *color));
    }
    Node scalars = map_node("scalars");
    for (const auto& [name, value] : edit.scalars)
      scalars.children.push_back(number_node(name, value));
    if (!edit.scalars.empty()) stir.put(std::move(scalars));
    return lasting(edit.duration, std::move(stir));
  }

 private:
  [[nodiscard]] Node adding(std::string name, Node body) const {
    const Node none;
    const Node* bodies = stage_->document.entry("bodies");
    const Node& list = bodies == nullptr ? none : *bodies;
    if (name.empty() || find_item(list, name)) name = fresh_name(list, shape_key_in(body), 1);
    body.key = "add";
    body.children.insert(body.children.begin(), text_node("name", name));
    return event_item(time_, std::move(body));
  }

  /// With no name, since the path to it has that.
  [[nodiscard]] Node rewritten(std::size_t index, const Body& wanted) const {
    const Node& written = stage_->document.entry("bodies")->children[index];
    const bool has_pivot = written.entry("pivot") != nullptr;
    Node body = write(wanted, has_pivot);
    if (written.entry("offset") == nullptr) {  // or else its words are for another place
      keep_wording(body, write(stage_->setup->flow.bodies[index], has_pivot), written);
    }
    body.erase("name");
    for (const char* key : {"motion", "mount", "surface", "roughness"}) {
      if (const Node* kept = written.entry(key)) body.put(*kept);
    }
    return body;
  }

  [[nodiscard]] std::optional<Node> setting(Node set) const {
    if (set.children.empty()) return std::nullopt;
    return event_item(time_, std::move(set));
  }

  [[nodiscard]] Node lasting(double duration, Node action) const {
    return map_node("", {number_node("t", time_),
                         number_node("until", time_ + std::max(duration, 0.0)), std::move(action)});
  }

  [[nodiscard]] std::size_t index_of(const std::string& name) const {
    const std::vector<Body>& bodies = stage_->setup->flow.bodies;
    const auto found = std::ranges::find(bodies, name, &Body::name);
    if (found == bodies.end()) refuse_name("body named", name, {}, {});
    return found - bodies.begin();
  }

  [[nodiscard]] Node position(std::string key, Point point) const {
    return point_node(std::move(key), rounded(point, decimals_));
  }

  /// Rounding takes no point out of the domain.
  [[nodiscard]] Point tidy_within_domain(Point point) const {
    const auto [low, high] = stage_->setup->flow.grid.bounds();
    for (const Axis axis : {Axis::x, Axis::y}) {
      if (point[axis] < low[axis] || point[axis] > high[axis]) continue;
      point[axis] = std::clamp(rounded(point[axis], decimals_), low[axis], high[axis]);
    }
    return point;
  }

  [[nodiscard]] std::vector<Node> keys_of(const Circle& circle) const {
    return {position("center", circle.center),
            number_node("radius", rounded(circle.radius, decimals_))};
  }
  [[nodiscard]] std::vector<Node> keys_of(const Rectangle& rectangle) const {
    return {position("center", rectangle.center), position("size", rectangle.size)};
  }
  [[nodiscard]] std::vector<Node> keys_of(const Ellipse& ellipse) const {
    return {position("center", ellipse.center), position("radii", ellipse.radii)};
  }
  [[nodiscard]] std::vector<Node> keys_of(const Polygon& polygon) const {
    Node points = list_node("points");
    for (const Point point : polygon.points) points.children.push_back(position("", point));
    return {std::move(points)};
  }
  /// key_of() refuses any other shape.
  static std::vector<Node> keys_of(const auto& /*traced*/) { return {}; }

  /// All but its name.
  [[nodiscard]] Node write(const Body& body, bool always_pivot) const {
    const auto keys = [&](const auto& shape) { return this->keys_of(shape); };
    const std::string key(key_of(body.shape));
    Node node = map_node("", {map_node(key, std::visit(keys, body.shape))});
    if (body.inverted) node.put(text_node("invert", "true"));
    if (tidy_degrees(body.angle) != 0) node.put(number_node("angle", tidy_degrees(body.angle)));
    const auto* outline = std::get_if<Polygon>(&body.shape);
    if (outline != nullptr && outline->points.empty()) return node;  // reading refuses it
    if (always_pivot || rounded(body.pivot - center_of(body.shape), decimals_) != Point{}) {
      node.put(position("pivot", body.pivot));
    }
    return node;
  }

  double time_;
  const SceneStage* stage_;
  int decimals_;
};

}  // namespace

Node event_item(double time, Node action) {
  return map_node("", {number_node("t", time), std::move(action)});
}

std::optional<Node> event_item(double time, const Edit& edit, const SceneStage& stage) {
  return std::visit(ItemWriter(time, stage), edit);
}

}  // namespace eddyline
