// Interval arithmetic rules out most of the domain. In the rest the expression is sampled on a
// lattice finer than the grid, and its roots are found between the nodes.
#include "shapes/raster/implicit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "expression/interval.hpp"
#include "shapes/outline.hpp"
#include "shapes/raster/contours.hpp"
#include "shapes/shape_error.hpp"

namespace eddyline {
namespace {

/// How far an edge may lie from the true outline, in cells. Thinning may add as much again.
constexpr double contour_tolerance = 0.002;

/// The middles of equal parts of each cell, and a node just inside each end. None lies on a side or
/// on a cell's edge, where round numbers often make an expression exactly zero.
std::vector<double> nodes_along(const GridAxis& axis, int parts) {
  constexpr double inset = 1e-6;
  std::vector<double> nodes{axis.low() + inset * axis.width(0)};
  for (int cell = 0; cell < axis.cells(); ++cell) {
    for (int part = 0; part < parts; ++part) {
      nodes.push_back(axis.edge(cell) + axis.width(cell) * (part + 0.5) / parts);
    }
  }
  nodes.push_back(axis.high() - inset * axis.width(axis.cells() - 1));
  return nodes;
}

class ZeroLevel {
 public:
  ZeroLevel(const Expression& expression, const Grid& grid)
      : expression_(expression),
        grid_(grid),
        domain_(grid.bounds()),
        nodes_{nodes_along(grid.x, parts_of_a_cell(grid)),
               nodes_along(grid.y, parts_of_a_cell(grid))},
        extent_{static_cast<int>(nodes_.x.size()), static_cast<int>(nodes_.y.size())},
        tracer_(extent_, [this](Index at) { return value(node(at)) < 0; }) {
    search(box_of(extent_));
  }

  /// They close along `frame` where the solid reaches a side.
  [[nodiscard]] std::vector<Loop> loops(Bounds frame) const {
    std::vector<Loop> loops;
    for (const Contour& contour : tracer_.contours()) {
      double cell = HUGE_VAL;
      const Loop coarse = tracer_.loop_of(contour, frame, [&](NodePair pair) {
        const Point solid = node(pair.solid);
        cell = std::min(cell, cell_at(solid));
        return root(solid, node(pair.fluid));
      });
      Loop loop;
      for (std::size_t n = 0; n < coarse.size(); ++n) {
        constexpr int halvings = 8;
        refine(coarse[n], coarse[(n + 1) % coarse.size()], contour_tolerance * cell, halvings,
               loop);
      }
      drop_repeated_points(loop);
      if (loop.size() >= 3) loops.push_back(thinned(loop, contour_tolerance * cell));
    }
    return loops;
  }

 private:
  static int parts_of_a_cell(const Grid& grid) {
    return grid.extent().count() <= 4'000'000 ? 4 : 2;
  }

  [[nodiscard]] Point node(Index at) const { return {nodes_.x[at.i], nodes_.y[at.j]}; }

  [[nodiscard]] double cell_at(Point at) const {
    return std::min(grid_.x.width(grid_.x.cell_at(at.x)), grid_.y.width(grid_.y.cell_at(at.y)));
  }

  [[nodiscard]] bool within(Point at) const {
    return at.x > domain_.low.x && at.x < domain_.high.x && at.y > domain_.low.y &&
           at.y < domain_.high.y;
  }

  [[nodiscard]] double value(Point at) const {
    const double result = expression_(at.x, at.y, 0);
    if (std::isnan(result)) {
      throw ShapeError(fmt::format(
          "the expression is not a number at x = {:.4g}, y = {:.4g}; give it a value everywhere in "
          "the domain, as in if(x > 0, sqrt(x), 1)",
          at.x, at.y));
    }
    return result;
  }

  void search(Box box) {
    constexpr int fewest_nodes = 32;  // sampling fewer costs less than halving them
    const Index left{std::max(box.begin.i - 1, 0), box.begin.j};
    const Point low = node(left);
    const Point high = node(box.end - Index{1, 1});
    const Interval range = interval_of(expression_, {low.x, high.x}, {low.y, high.y}, {0, 0});
    if (range.low >= 0) return;
    if (range.high < 0) {
      if (box.begin.i == 0) tracer_.search({box.begin, {1, box.end.j}});
      return;
    }
    const Extent size = box.extent();
    if (size.count() <= fewest_nodes) {
      tracer_.search(box);
      return;
    }
    const Axis axis = size.nx > size.ny ? Axis::x : Axis::y;
    Box first = box;
    first.end[axis] = box.begin[axis] += size[axis] / 2;
    search(first);
    search(box);
  }

  /// False position, which needs few steps where the expression is smooth, mixed with bisection,
  /// which finds a jump.
  [[nodiscard]] Point root(Point solid, Point fluid) const {
    constexpr double precision = 1e-5;  // of the distance between the two
    double low = 0;
    double high = 1;
    double below = value(solid);
    double above = value(fluid);
    const auto estimate = [&] {
      const double share = below / (below - above);
      return low + (high - low) * (std::isnan(share) ? 0.5 : share);
    };
    for (int step = 1; high - low > precision; ++step) {
      const double guess = step > 4 && step % 3 != 0 ? (low + high) / 2 : estimate();
      // Stepping a little past an end closes the bracket on a root that lies just there.
      const double t = std::min(std::max(guess, low + precision / 2), high - precision / 2);
      const double found = value(solid + (fluid - solid) * t);
      (found < 0 ? low : high) = t;
      (found < 0 ? below : above) = found;
    }
    return solid + (fluid - solid) * estimate();
  }

  /// Adds an edge's start, and points of the outline wherever that strays from the edge.
  void refine(Point from, Point to, double slack, int halvings, Loop& loop) const {
    const double span = length(to - from);
    if (halvings > 0 && span > slack && within(from) && within(to)) {
      const Point middle = (from + to) * 0.5;
      const Point outwards = Point{to.y - from.y, from.x - to.x} * (1 / span);
      const bool in_solid = value(middle) < 0;
      for (const double reach : {slack, span / 8, span / 2, span}) {
        const Point far = middle + outwards * (in_solid ? reach : -reach);
        if (!within(far)) break;
        if ((value(far) < 0) == in_solid) continue;
        if (reach <= slack) break;
        const Point found = in_solid ? root(middle, far) : root(far, middle);
        refine(from, found, slack, halvings - 1, loop);
        refine(found, to, slack, halvings - 1, loop);
        return;
      }
    }
    loop.push_back(from);
  }

  const Expression& expression_;
  const Grid& grid_;
  Bounds domain_;
  PerAxis<std::vector<double>> nodes_;
  Extent extent_;
  ContourTracer tracer_;
};

/// Far enough out that no cell is nearer to it than to the outline within the domain.
Bounds frame_around(const Grid& grid) {
  Bounds frame = grid.bounds();
  for (const Axis axis : {Axis::x, Axis::y}) {
    if (grid[axis].periodic()) continue;
    const double margin = std::max(grid.x.span(), grid.y.span());
    frame.low[axis] -= margin;
    frame.high[axis] += margin;
  }
  return frame;
}

}  // namespace

Figure trace_implicit(const Expression& expression, const Grid& grid) {
  std::vector<Loop> loops = ZeroLevel(expression, grid).loops(frame_around(grid));
  if (loops.empty()) {
    throw ShapeError(
        "the expression is nowhere negative in the domain, so nothing is solid; a disc, for "
        "example, is x^2 + y^2 - 1 or if(x^2 + y^2 < 1, -1, 1)");
  }
  const Bounds domain = grid.bounds();
  std::vector<Loop> inside = loops;
  for (Loop& loop : inside) {
    for (Point& point : loop) {
      point = {std::clamp(point.x, domain.low.x, domain.high.x),
               std::clamp(point.y, domain.low.y, domain.high.y)};
    }
    drop_repeated_points(loop);
  }
  const Shape visible = figure_of(std::move(inside), FillRule::nonzero);
  Figure figure = figure_of(std::move(loops), FillRule::nonzero);
  figure.center = center_of(visible);
  figure.length = reference_length(visible);
  return figure;
}

}  // namespace eddyline
