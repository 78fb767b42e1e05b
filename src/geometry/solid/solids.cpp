#include "geometry/solid/solids.hpp"

#include <cmath>
#include <map>
#include <utility>

#include "geometry/solid/figure_edges.hpp"
#include "geometry/solid/joints.hpp"

namespace eddyline {
namespace {

/// No stencil feels a shape that is more cells than this outside the domain.
constexpr int cells_of_influence = 4;

/// A shape many periods long has covered all that it ever will.
constexpr int most_images = 16;

/// Makes a shape as it is drawn. Figures that share their loops share their tree.
class Describe {
 public:
  explicit Describe(Solids& solids) : solids_(&solids) {}

  PlacedShape operator()(const Circle& circle) const {
    return {.kind = PlacedShape::Kind::circle,
            .center = circle.center,
            .radii = {circle.radius, circle.radius}};
  }
  PlacedShape operator()(const Rectangle& rectangle) const {
    return {.kind = PlacedShape::Kind::rectangle,
            .center = rectangle.center,
            .radii = rectangle.size * 0.5};
  }
  PlacedShape operator()(const Ellipse& ellipse) const {
    return {.kind = PlacedShape::Kind::ellipse, .center = ellipse.center, .radii = ellipse.radii};
  }
  PlacedShape operator()(const Polygon& polygon) {
    const Loop& points = polygon.points;
    const Point center = center_of(polygon);
    const Edge::Solid side = enclosed_area(points) > 0 ? Edge::Solid::left : Edge::Solid::right;
    std::vector<Edge> edges;
    edges.reserve(points.size());
    for (std::size_t n = 0; n < points.size(); ++n) {
      edges.push_back({points[n] - center, points[(n + 1) % points.size()] - center, side});
    }
    return {.kind = PlacedShape::Kind::loops, .center = center, .loops = {plant(edges)}};
  }
  PlacedShape operator()(const Figure& figure) {
    const auto [known, fresh] = trees_.try_emplace({figure.loops.get(), figure.rule});
    if (fresh) {
      const FigureEdges edges(figure);
      known->second = {plant(edges.cut()), figure.rule, edges.rounding()};
    }
    return {.kind = PlacedShape::Kind::loops, .center = figure.shift, .loops = known->second};
  }

 private:
  int plant(const std::vector<Edge>& edges) { return plant_edges(*solids_, edges); }

  Solids* solids_;
  std::map<std::pair<const void*, FillRule>, EdgeTree> trees_;
};

Bounds bounds_where_placed(const PlacedShape& shape, const Solids& solids) {
  const Bounds own = shape.kind == PlacedShape::Kind::loops ? solids.nodes[shape.loops.tree].bounds
                                                            : around({}, shape.radii);
  const Point center = shape.center + turned(own.center(), shape.direction);
  const Point x = turned({own.size().x / 2, 0}, shape.direction);
  const Point y = turned({0, own.size().y / 2}, shape.direction);
  if (shape.kind == PlacedShape::Kind::circle || shape.kind == PlacedShape::Kind::ellipse) {
    return around(center, {std::hypot(x.x, y.x), std::hypot(x.y, y.y)});
  }
  return around(center, {std::abs(x.x) + std::abs(y.x), std::abs(x.y) + std::abs(y.y)});
}

/// The shifts by whole periods that bring [low, high] into or near an axis.
std::vector<double> shifts_into(const GridAxis& axis, double low, double high) {
  const double from = axis.edge(-cells_of_influence);
  const double to = axis.edge(axis.cells() + cells_of_influence);
  if (!axis.periodic()) return high >= from && low <= to ? std::vector{0.0} : std::vector<double>{};
  const double middle = std::round((axis.low() + axis.high() - low - high) / (2 * axis.span()));
  std::vector<double> shifts;
  for (int period = -most_images; period <= most_images; ++period) {
    const double shift = (middle + period) * axis.span();
    if (high + shift >= from && low + shift <= to) shifts.push_back(shift);
  }
  return shifts;
}

/// Calls visit(shift) for each periodic image of some bounds that is in or near the grid.
template <class Visit>
void for_each_image(Bounds bounds, const Grid& grid, const Visit& visit) {
  const std::vector<double> along_x = shifts_into(grid.x, bounds.low.x, bounds.high.x);
  for (const double y : shifts_into(grid.y, bounds.low.y, bounds.high.y)) {
    for (const double x : along_x) visit(Point{x, y});
  }
}

void place(const Body& body, int number, const Grid& grid, Describe& describe, Solids& solids) {
  for_each_piece(body, [&](const auto& piece, const Transform& transform) {
    PlacedShape shape = describe(piece);
    if (shape.kind == PlacedShape::Kind::loops && shape.loops.tree == no_tree) return;
    shape.body = number;
    shape.center = transform(shape.center);
    shape.direction = transform.direction;
    const Bounds bounds = bounds_where_placed(shape, solids);
    for_each_image(bounds, grid, [&](Point shift) {
      PlacedShape& image = solids.shapes.emplace_back(shape);
      image.center = shape.center + shift;
      image.bounds = {bounds.low + shift, bounds.high + shift};
    });
  });
}

}  // namespace

Solids::Solids(const std::vector<Body>& bodies, const Grid& grid, const std::vector<Tip>& cut_off) {
  Describe describe(*this);
  const int count = static_cast<int>(bodies.size());
  for (int n = 0; n < count; ++n) {
    if (!bodies[n].inverted) place(bodies[n], n, grid, describe, *this);
  }
  solid_shapes = static_cast<int>(shapes.size());
  solid.shapes = plant_tree(nodes, shapes, 0, solid_shapes);
  if (solid.shapes != no_tree) bounds = nodes[solid.shapes].bounds;

  for (int n = 0; n < count; ++n) {
    if (!bodies[n].inverted) continue;
    const int first = static_cast<int>(shapes.size());
    place(bodies[n], n, grid, describe, *this);
    hollows.push_back({{plant_tree(nodes, shapes, first, static_cast<int>(shapes.size()))}, n});
    bounds = grid.bounds();
  }
  find_joints(*this, grid);

  for (const Tip& tip : cut_off) {
    for_each_image(extent_of(tip), grid,
                   [&](Point shift) { tips.emplace_back(tip).at = tip.at + shift; });
  }
  tip_tree = plant_tree(nodes, tips, 0, static_cast<int>(tips.size()));
}

}  // namespace eddyline
