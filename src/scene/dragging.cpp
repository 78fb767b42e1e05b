#include "scene/dragging.hpp"

#include <algorithm>
#include <utility>

#include "scene/bodies.hpp"
#include "scene/making.hpp"

namespace eddyline {
namespace {

/// A coordinate that stays keeps its text, which may be an expression.
void shift_point(Node& point, Point shift, int decimals, SceneReading& reading) {
  for (const Axis axis : {Axis::x, Axis::y}) {
    if (rounded(shift[axis], decimals) == 0) continue;
    Node& coordinate = point.children[static_cast<std::size_t>(axis)];
    const double moved = Value(coordinate, "", reading).number() + shift[axis];
    coordinate.text = number_node("", rounded(moved, decimals)).text;
    coordinate.quoted = coordinate.verbatim = false;
  }
}

std::vector<Node*> points_of(Node& item, const Body& body) {
  std::vector<Node*> points;
  Node& shape = *item.entry(key_of(body.shape));
  if (Node* center = shape.entry("center")) points.push_back(center);
  if (Node* outline = shape.entry("points")) {
    for (Node& point : outline->children) points.push_back(&point);
  }
  if (Node* pivot = item.entry("pivot")) points.push_back(pivot);
  return points;
}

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
  SceneReading reading{.parameters = stage.parameters};
  if (to) {
    const int decimals = dragged_decimals(grid);
    for (Node* point : points_of(item, body)) {
      shift_point(*point, *to - body.pivot, decimals, reading);
    }
  }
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
