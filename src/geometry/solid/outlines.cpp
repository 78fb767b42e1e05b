#include "geometry/solid/outlines.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <optional>
#include <utility>

#include "geometry/periodic.hpp"
#include "geometry/solid/figure_edges.hpp"

namespace eddyline {
namespace {

/// One loop of a body where it stands, as a function of a number that grows by 1 along each side.
struct Path {
  /// Their lengths add up to a circle's within 10⁻⁴, and look round at any likely size.
  static constexpr int sides_of_curve = 128;

  Loop corners;                  ///< Empty if it is an ellipse.
  std::optional<Ellipse> curve;  ///< As drawn.
  Transform transform;
  double first_angle = 0;  ///< Where the curve starts.
  const Figure* figure = nullptr;

  [[nodiscard]] int sides() const {
    return curve ? sides_of_curve : static_cast<int>(corners.size());
  }

  [[nodiscard]] Point at(double t) const {
    if (curve) {
      const double angle = first_angle + 2 * std::numbers::pi * t / sides_of_curve;
      return transform(curve->center +
                       Point{curve->radii.x * std::cos(angle), curve->radii.y * std::sin(angle)});
    }
    const auto side = static_cast<std::size_t>(t);
    const Point from = corners[side % corners.size()];
    return from + (corners[(side + 1) % corners.size()] - from) * (t - std::floor(t));
  }

  /// A unit vector.
  [[nodiscard]] Point tangent(double t) const {
    // An ellipse's chord is parallel to the tangent at its middle angle.
    const Point along =
        curve ? at(t + 0.5) - at(t - 0.5) : at(std::floor(t) + 1) - at(std::floor(t));
    return along * (1 / length(along));
  }

  /// Makes it run counter-clockwise from its rightmost point; of several, from the lowest.
  void start_at_right() {
    if (curve) {
      first_angle = std::atan2(-curve->radii.y * transform.direction.y,
                               curve->radii.x * transform.direction.x);
      return;
    }
    if (enclosed_area(corners) < 0) std::ranges::reverse(corners);
    const auto place = [](Point point) { return std::pair(point.x, -point.y); };
    std::ranges::rotate(corners, std::ranges::max_element(corners, {}, place));
  }
};

struct AddPaths {
  std::vector<Path>* paths;

  void operator()(const Circle& shape, const Transform& transform) const {
    (*this)(Ellipse{shape.center, {shape.radius, shape.radius}}, transform);
  }
  void operator()(const Ellipse& shape, const Transform& transform) const {
    paths->push_back({.curve = shape, .transform = transform});
  }
  void operator()(const Rectangle& shape, const Transform& transform) const {
    const auto [low, high] = around(shape.center, shape.size * 0.5);
    add({low, {high.x, low.y}, high, {low.x, high.y}}, transform, nullptr);
  }
  void operator()(const Polygon& shape, const Transform& transform) const {
    add(shape.points, transform, nullptr);
  }
  void operator()(const Figure& shape, const Transform& transform) const {
    for (const Loop& loop : *shape.loops) add(loop, transform.after({{}, shape.shift}), &shape);
  }

  void add(Loop corners, const Transform& transform, const Figure* figure) const {
    if (corners.empty()) return;
    for (Point& corner : corners) corner = transform(corner);
    paths->push_back({.corners = std::move(corners), .transform = transform, .figure = figure});
  }
};

std::vector<Path> paths_of(const Body& body) {
  std::vector<Path> paths;
  for_each_piece(body, AddPaths{&paths});
  return paths;
}

/// The cells at a point. Beyond the domain they grow, so that a wall of any length is soon passed.
Point cell_size_at(Point point, const Grid& grid) {
  point = brought_inside(point, grid);
  const double beyond = std::sqrt(squared_distance(grid.bounds(), point));
  return {std::max(grid.x.width(grid.x.cell_at(point.x)), beyond / 2),
          std::max(grid.y.width(grid.y.cell_at(point.y)), beyond / 2)};
}

/// A place on a path, with the length and the number of cells up to it.
struct Station {
  double t = 0;
  double s = 0;
  double cells = 0;
};

/// At each corner, and at least one in each cell.
std::vector<Station> survey(const Path& path, const Grid& grid) {
  constexpr double least_share = 1e-9;  // of a side, so that each step gets somewhere
  std::vector<Station> stations{{}};
  Point here = path.at(0);
  for (int side = 0; side < path.sides(); ++side) {
    const Point along = path.at(side + 1) - path.at(side);
    while (stations.back().t < side + 1) {
      const Station last = stations.back();
      const Point cell = cell_size_at(here, grid);
      const double cells = length({along.x / cell.x, along.y / cell.y});
      const double t = std::min(last.t + std::max(1 / cells, least_share), side + 1.0);
      const Point step = path.at(t) - here;
      here = path.at(t);
      stations.push_back(
          {t, last.s + length(step), last.cells + length({step.x / cell.x, step.y / cell.y})});
    }
  }
  return stations;
}

/// The place that many cells along. Before the start it goes on from the end.
Station station_at(const std::vector<Station>& stations, double cells) {
  if (cells < 0) {
    Station wrapped = station_at(stations, cells + stations.back().cells);
    wrapped.s -= stations.back().s;
    return wrapped;
  }
  const auto next = std::ranges::upper_bound(stations, cells, {}, &Station::cells);
  if (next == stations.end()) return stations.back();
  const Station before = *(next - 1);
  const double share = (cells - before.cells) / (next->cells - before.cells);
  return {std::lerp(before.t, next->t, share), std::lerp(before.s, next->s, share), cells};
}

/// Evenly in cells, and with no normals yet. A curve starts on its rightmost point, and any other
/// path half a step past that corner.
std::vector<SurfacePoint> spread_over(const Path& path, const Grid& grid) {
  constexpr double fewest = 8;
  const std::vector<Station> stations = survey(path, grid);
  const double cells = stations.back().cells;
  if (cells == 0) return {};
  // An even count, so that a symmetric shape has symmetric points.
  const int count = static_cast<int>(std::max(2 * std::round(cells / 2), fewest));
  const auto after = [&](double steps) {
    return station_at(stations, (steps + (path.curve ? 0 : 0.5)) * cells / count);
  };
  std::vector<SurfacePoint> points;
  points.reserve(count);
  for (int n = 0; n < count; ++n) {
    const Station station = after(n);
    points.push_back({.at = path.at(station.t),
                      .s = station.s,
                      .tangent = path.tangent(station.t),
                      .length = after(n + 0.5).s - after(n - 0.5).s});
  }
  return points;
}

/// Tells on which side of a path its shape's inside is.
class Insides {
 public:
  Edge::Solid beside(const Path& path, Point at, Point tangent) {
    if (path.figure == nullptr) return Edge::Solid::left;
    const Figure& figure = *path.figure;
    const auto& edges =
        figures_.try_emplace({figure.loops.get(), figure.rule}, figure).first->second;
    const Transform& transform = path.transform;
    const Point drawn = transform.from + turned_back(at - transform.to, transform.direction);
    const Point half = turned_back(tangent, transform.direction) * (1e3 * edges.rounding());
    return edges.judged(drawn - half, drawn + half).solid;
  }

 private:
  std::map<std::pair<const void*, FillRule>, FigureEdges> figures_;
};

/// A point of an outline may also lie in solid or, if its body is inverted, in open fluid.
bool is_wetted_wall(const SurfacePoint& point, const Grid& grid, const SolidsView& solids) {
  constexpr double cells_off = 0.02;  // beyond any slack
  const Point cell = cell_size_at(point.at, grid);
  const double offset = cells_off * std::min(cell.x, cell.y);
  const Point off = brought_inside(point.at + point.normal * offset, grid);
  return squared_distance(grid.bounds(), off) == 0 &&
         solids.within(off, offset).distance > offset / 4 &&
         solids.within(point.at, offset).distance < offset / 4;
}

class PanelCutter {
 public:
  PanelCutter(const Body& body, const Grid& grid, const Solids& solids)
      : body_(&body), grid_(&grid), solids_(solids.view()), bounds_(grid.bounds()) {
    // A body that is longer than a period lies on its own images.
    const Point center = bounds_of(body).center();
    for (const Axis axis : {Axis::x, Axis::y}) {
      if (!grid[axis].periodic()) continue;
      bounds_.low[axis] = center[axis] - grid[axis].span() / 2;
      bounds_.high[axis] = center[axis] + grid[axis].span() / 2;
    }
  }

  void cut(const Path& path, std::vector<WallPanel>& panels) {
    constexpr double in_a_cell = 3;
    const std::size_t first = panels.size();
    const std::vector<Station> stations = survey(path, *grid_);
    for (std::size_t n = 1; n < stations.size(); ++n) {
      const Station from = stations[n - 1];
      const Station to = stations[n];
      const double count = std::ceil(in_a_cell * (to.cells - from.cells));
      for (int piece = 0; piece < count; ++piece) {
        add(path, std::lerp(from.t, to.t, piece / count),
            std::lerp(from.t, to.t, (piece + 1) / count), panels);
      }
    }
    for (std::size_t n = first; n < panels.size(); ++n) {
      constexpr double least_cosine = 0.99;
      WallPanel& next = panels[n + 1 < panels.size() ? n + 1 : first];
      if (dot(panels[n].normal, next.normal) < least_cosine ||
          length(next.from - panels[n].to) > next.length / 100)
        panels[n].is_by_corner = next.is_by_corner = true;
    }
  }

 private:
  void add(const Path& path, double from, double to, std::vector<WallPanel>& panels) {
    const double middle = (from + to) / 2;
    const Point tangent = path.tangent(middle);
    const Edge::Solid inside = insides_.beside(path, path.at(middle), tangent);
    if (inside == Edge::Solid::both || inside == Edge::Solid::neither) return;
    const double sense = (inside == Edge::Solid::left) != body_->inverted ? 1 : -1;
    const Point normal = Point{tangent.y, -tangent.x} * sense;

    // Where it passes into other solid or out of the domain, it is cut there.
    const double margin = (to - from) / 100;
    const bool starts_wet = is_wetted(path.at(from + margin), normal);
    const bool ends_wet = is_wetted(path.at(to - margin), normal);
    if (!starts_wet && !ends_wet) return;
    if (starts_wet != ends_wet) {
      constexpr int halvings = 24;
      double wet = starts_wet ? from : to;
      double& dry = starts_wet ? to : from;
      for (int n = 0; n < halvings; ++n) {
        const double between = (wet + dry) / 2;
        (is_wetted(path.at(between), normal) ? wet : dry) = between;
      }
    }
    WallPanel panel{path.at(from), path.at((from + to) / 2), path.at(to), normal};
    const double chords = length(panel.middle - panel.from) + length(panel.to - panel.middle);
    panel.length = (4 * chords - length(panel.to - panel.from)) / 3;  // by Huygens's rule
    const Point cell = cell_size_at(panel.middle, *grid_);
    const double depth = std::abs(normal.x) * cell.x + std::abs(normal.y) * cell.y;
    panel.is_thin = distance_at(panel.middle - normal * depth, depth) > 0;
    if (panel.length > 0) panels.push_back(panel);
  }

  [[nodiscard]] double distance_at(Point at, double reach) const {
    return solids_.within(brought_inside(at, *grid_), reach).distance;
  }

  [[nodiscard]] bool is_wetted(Point at, Point normal) const {
    constexpr double cells_off = 1e-3;
    const Point cell = cell_size_at(at, *grid_);
    const double offset = cells_off * std::min(cell.x, cell.y);
    Point within = at + normal * offset;
    for (const Axis axis : {Axis::x, Axis::y}) {
      if ((*grid_)[axis].periodic()) within[axis] = at[axis] - normal[axis] * offset;
    }
    return squared_distance(bounds_, within) == 0 &&
           distance_at(at + normal * offset, offset) > offset / 4 &&
           distance_at(at, offset) < offset / 4;
  }

  const Body* body_;
  const Grid* grid_;
  SolidsView solids_;
  Bounds bounds_;
  Insides insides_;
};

}  // namespace

std::vector<WallPanel> wall_panels(const Body& body, const Grid& grid, const Solids& solids) {
  std::vector<WallPanel> panels;
  PanelCutter cutter(body, grid, solids);
  for (Path& path : paths_of(body)) {
    path.start_at_right();
    cutter.cut(path, panels);
  }
  return panels;
}

std::vector<Loop> loops_of(const Body& body, double spacing) {
  constexpr double most_on_a_side = 1 << 16;
  std::vector<Loop> loops;
  for (const Path& path : paths_of(body)) {
    Loop& loop = loops.emplace_back();
    for (int side = 0; side < path.sides(); ++side) {
      const double span = path.curve ? std::max(path.curve->radii.x, path.curve->radii.y) * 2 *
                                           std::numbers::pi / path.sides()
                                     : length(path.at(side + 1) - path.at(side));
      const int steps = static_cast<int>(
          span > spacing ? std::min(std::ceil(span / spacing), most_on_a_side) : 1);
      for (int n = 0; n < steps; ++n) loop.push_back(path.at(side + 1.0 * n / steps));
    }
  }
  return loops;
}

std::vector<std::vector<SurfacePoint>> wetted_surface(const std::vector<Body>& bodies, int body,
                                                      const Grid& grid, const Solids& solids) {
  std::vector<std::vector<SurfacePoint>> surface;
  Insides insides;
  for (Path& path : paths_of(bodies[body])) {
    path.start_at_right();
    std::vector<SurfacePoint> points;
    for (SurfacePoint point : spread_over(path, grid)) {
      const Edge::Solid inside = insides.beside(path, point.at, point.tangent);
      if (inside == Edge::Solid::both || inside == Edge::Solid::neither) continue;
      const double sense = (inside == Edge::Solid::left) != bodies[body].inverted ? 1 : -1;
      point.normal = Point{point.tangent.y, -point.tangent.x} * sense;
      point.at = brought_inside(point.at, grid);
      if (is_wetted_wall(point, grid, solids.view())) points.push_back(point);
    }
    if (!points.empty()) surface.push_back(std::move(points));
  }
  return surface;
}

}  // namespace eddyline
