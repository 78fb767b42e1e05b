#include "shapes/outline.hpp"

#include <algorithm>
#include <cmath>

namespace eddyline {
namespace {

struct Edge {
  Point from;
  Point to;
  std::size_t index = 0;

  [[nodiscard]] double low(Axis axis) const { return std::min(from[axis], to[axis]); }
  [[nodiscard]] double high(Axis axis) const { return std::max(from[axis], to[axis]); }

  /// Whether the other edge reaches the line through this one.
  [[nodiscard]] bool line_meets(const Edge& edge) const {
    const double start = cross(to - from, edge.from - from);
    const double end = cross(to - from, edge.to - from);
    return std::min(start, end) <= 0 && std::max(start, end) >= 0;
  }
};

/// The axis along which the edges overlap least, so that a sweep compares the fewest pairs.
Axis sweep_axis(const std::vector<Edge>& edges) {
  PerAxis<double> layers;
  for (const Axis axis : {Axis::x, Axis::y}) {
    double low = edges.front().low(axis);
    double high = low;
    for (const Edge& edge : edges) {
      layers[axis] += edge.high(axis) - edge.low(axis);
      low = std::min(low, edge.low(axis));
      high = std::max(high, edge.high(axis));
    }
    layers[axis] /= high - low;
  }
  return layers.y < layers.x ? Axis::y : Axis::x;
}

}  // namespace

void drop_repeated_points(std::vector<Point>& points) {
  if (points.empty()) return;
  // Up to rounding, as when an outline of sines and cosines is closed at 2 pi.
  double reach = 0;
  for (const Point point : points) reach = std::max(reach, length(point - points.front()));
  const auto same = [&](Point a, Point b) { return length(a - b) <= 1e-12 * reach; };
  points.erase(std::ranges::unique(points, same).begin(), points.end());
  if (points.size() > 1 && same(points.front(), points.back())) points.pop_back();
}

bool is_flat(const std::vector<Point>& points) {
  const Point origin = points.front();
  const Point span =
      std::ranges::max(points, {}, [&](Point point) { return length(point - origin); }) - origin;
  return std::ranges::all_of(points, [&](Point point) {
    return std::abs(cross(span, point - origin)) <= 1e-12 * dot(span, span);
  });
}

std::optional<std::pair<std::size_t, std::size_t>> find_crossing(const std::vector<Point>& points) {
  const std::size_t count = points.size();
  std::vector<Edge> edges;
  edges.reserve(count);
  for (std::size_t n = 0; n < count; ++n) edges.push_back({points[n], points[(n + 1) % count], n});
  const Axis sweep = sweep_axis(edges);
  const Axis across = other(sweep);
  std::ranges::stable_sort(edges, {}, [&](const Edge& edge) { return edge.low(sweep); });

  for (auto a = edges.begin(); a != edges.end(); ++a) {
    for (auto b = a + 1; b != edges.end() && b->low(sweep) <= a->high(sweep); ++b) {
      if (b->low(across) > a->high(across) || a->low(across) > b->high(across)) continue;
      const auto [first, second] = std::minmax(a->index, b->index);
      if (second - first == 1 || second - first == count - 1) continue;
      if (a->line_meets(*b) && b->line_meets(*a)) return std::pair(first, second);
    }
  }
  return std::nullopt;
}

}  // namespace eddyline
