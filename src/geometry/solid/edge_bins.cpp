// Solids::bin_edges.

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <vector>

#include "geometry/solid/solids.hpp"

namespace eddyline {
namespace {

/// Of a bin's side: no point of it is farther from its anchor.
constexpr double radius_of_bin = 0.75;

/// Drops those that can be nearest to no point of a square. The points that are nearer to a given
/// point than to an edge form a convex set, so the square's corners decide.
void keep_contenders(std::vector<int>& numbers, const Edge* edges, Bounds square) {
  const std::array<Point, 4> corners{square.low, Point{square.low.x, square.high.y},
                                     Point{square.high.x, square.low.y}, square.high};
  for (const Point corner : corners) {
    const int nearest =
        std::ranges::min(numbers, {}, [&](int n) { return edges[n].squared_distance(corner); });
    const Point foot = corner - edges[nearest].way_to(corner);
    std::erase_if(numbers, [&](int n) {
      constexpr double beyond_rounding = 1 + 1e-6;
      return n != nearest && std::ranges::all_of(corners, [&](Point at) {
               return beyond_rounding * dot(at - foot, at - foot) < edges[n].squared_distance(at);
             });
    });
  }
}

/// Appends its edges to `binned`.
EdgeBin bin_at(Index index, const EdgeTree& loops, const EdgesView& lines, double reach,
               std::vector<int>& binned) {
  constexpr std::size_t most_in_a_bin = 48;
  const double size = loops.bins.size;
  const double radius = radius_of_bin * size;
  const Point anchor = loops.bins.anchor(index);
  const double distance = lines.distance(loops.tree, anchor, reach + 2 * radius);
  EdgeBin bin{static_cast<int>(binned.size()), 0, lines.winding(loops.tree, anchor),
              static_cast<float>(distance - radius)};
  if (bin.clear > reach || distance < 1e-6 * size) return bin;

  std::vector<int> near;
  const double squared_limit = square(distance + 2 * radius);
  visit_near(lines.nodes, loops.tree, anchor, squared_limit, [&](int n) {
    if (lines.edges[n].squared_distance(anchor) <= squared_limit) near.push_back(n);
  });
  if (!std::ranges::all_of(near, [&](int n) { return lines.edges[n].is_wall(); })) return bin;
  const Point low = loops.bins.low + Point{index.i * size, index.j * size};
  keep_contenders(near, lines.edges, grown({low, low + Point{size, size}}, 1e-3 * size));
  if (near.size() > most_in_a_bin) return bin;
  bin.count = static_cast<int>(near.size());
  binned.insert(binned.end(), near.begin(), near.end());
  return bin;
}

}  // namespace

void Solids::bin_edges(double cell, double reach) {
  constexpr double most_bins = 1 << 15;
  const EdgesView lines{nodes.data(), edges.data()};
  std::map<int, EdgeBins> of_trees;
  for (PlacedShape& shape : shapes) {
    EdgeTree& loops = shape.loops;
    if (shape.kind != PlacedShape::Kind::loops) continue;
    const auto [known, is_new] = of_trees.try_emplace(loops.tree);
    loops.bins = known->second;
    if (!is_new) continue;

    // The bounds of a shape that is turned reach farther than its own.
    const Bounds around = grown(nodes[loops.tree].bounds, 2 * reach);
    const double size =
        std::max(cell / 2, std::sqrt(around.size().x * around.size().y / most_bins));
    const Extent extent{static_cast<int>(around.size().x / size) + 1,
                        static_cast<int>(around.size().y / size) + 1};
    loops.bins = known->second = {around.low, size, extent, static_cast<int>(bins.size())};
    for (int n = 0; n < extent.count(); ++n)
      bins.push_back(bin_at({n % extent.nx, n / extent.nx}, loops, lines, reach, binned));
  }
}

}  // namespace eddyline
