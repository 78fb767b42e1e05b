#include "scene/read/bodies/dragging.hpp"

#include <algorithm>
#include <utility>

#include "scene/read/bodies/bodies.hpp"
#include "scene/read/bodies/shape_keys.hpp"
#include "scene/yaml/node.hpp"

namespace eddyline {
namespace {

/// A coordinate that stays keeps its text, which may be an expression.
class Shifter {
 public:
  Shifter(Point shift, int decimals, SceneReading& reading)
      : shift_(shift), decimals_(decimals), reading_(&reading) {}

  void move_body(Node& item) const {
    const std::string_view key = shape_key_in(item);
    Node& shape = *item.entry(key);
    const bool has_own_place = key != "shapes" && key != "implicit" && !is_scaled_file(key, shape);
    if (!has_own_place || item.entry("offset") != nullptr) {
      move_from_origin(item, "offset");
      return;
    }
    if (key == "airfoil") move_from_origin(shape, "leading_edge");
    for (const char* place : {"center", "from", "to"}) {
      if (Node* point = shape.entry(place)) move_point(*point);
    }
    if (Node* outline = shape.entry("points")) {
      for (Node& point : outline->children) move_point(point);
    }
    if (Node* range = shape.entry("x")) move_along(Axis::x, *range);
    if (Node* range = shape.entry("y")) move_along(Axis::y, *range);
    if (Node* pivot = item.entry("pivot")) move_point(*pivot);
  }

 private:
  /// One coordinate, or a list of them.
  void move_along(Axis axis, Node& node) const {
    if (rounded(shift_[axis], decimals_) == 0) return;
    for (Node& end : node.children) move_along(axis, end);
    if (node.kind != Node::Kind::scalar) return;
    const double moved = Value(node, "", *reading_).number() + shift_[axis];
    node.text = number_node("", rounded(moved, decimals_)).text;
    node.quoted = node.verbatim = false;
  }

  void move_point(Node& point) const {
    move_along(Axis::x, point.children[0]);
    move_along(Axis::y, point.children[1]);
  }

  void move_from_origin(Node& map, const char* key) const {
    if (map.entry(key) == nullptr) map.put(point_node(key, {}));
    move_point(*map.entry(key));
  }

  Point shift_;
  int decimals_;
  SceneReading* reading_;
};

}  // namespace

int dragged_decimals(const Grid& grid) {
  constexpr int digits = 13;
  return decimals_for(std::max(grid.x.span(), grid.y.span()), digits);
}

void drag_body(SceneStage& stage, std::size_t index, std::optional<Point> to,
               std::optional<double> degrees) {
  auto setup = std::make_shared<Setup>(*stage.setup);
  const Grid& grid = setup->flow.grid;
  Body& body = setup->flow.bodies[index];
  Node& item = stage.document.entry("bodies")->children[index];
  SceneReading reading{
      .parameters = stage.parameters, .library = stage.library.get(), .tables = stage.tables};
  if (to) Shifter(*to - body.pivot, dragged_decimals(grid), reading).move_body(item);
  if (degrees == 0.0) {
    item.erase("angle");
  } else if (degrees) {
    item.put(number_node("angle", *degrees));
  }
  const Value value(item, "bodies." + body.name, reading);
  body = read_body(value, Section(value, body_keys()), body.name, grid);
  stage.setup = std::move(setup);
  stage.warnings = std::move(reading.warnings);
}

}  // namespace eddyline
