// Straight edges in a tree: the distance to them, and whether they enclose a point.
#pragma once

#include <cmath>
#include <cstdint>

#include "geometry/body.hpp"
#include "geometry/solid/tree.hpp"

namespace eddyline {

struct Fraction {
  double numerator;
  double denominator;  ///< Above 0.

  [[nodiscard]] EDDY_KERNEL double value() const { return numerator / denominator; }
  [[nodiscard]] EDDY_KERNEL Fraction or_less(Fraction other) const {
    const bool is_less = other.numerator * denominator < numerator * other.denominator;
    return {choose(is_less, other.numerator, numerator),
            choose(is_less, other.denominator, denominator)};
  }
};

struct Edge {
  /// On which sides the solid is. Where loops overlap or abut, an edge need not be a wall.
  enum class Solid : std::uint8_t { left, right, both, neither };

  Point from;
  Point to;
  Solid solid = Solid::left;
  /// In an integral around the solid: negative if that is to the right, and shared among edges that
  /// coincide.
  float weight = 1;

  [[nodiscard]] EDDY_KERNEL bool is_wall() const {
    return solid == Solid::left || solid == Solid::right;
  }

  /// From its nearest point.
  [[nodiscard]] EDDY_KERNEL Point way_to(Point at) const {
    const Point along = to - from;
    const Point offset = at - from;
    const double squared_length = dot(along, along);
    const double share = squared_length > 0 ? dot(offset, along) / squared_length : 0;
    return offset - along * clamped(share, 0.0, 1.0);
  }

  /// With no branch and no division, so that a GPU's thread overlaps its work on several edges.
  [[nodiscard]] EDDY_KERNEL Fraction squared_distance_as_fraction(Point at) const {
    const Point along = to - from;
    const Point offset = at - from;
    const double squared_length = dot(along, along);
    const double ahead = dot(offset, along);
    const bool is_beside = ahead > 0 && ahead < squared_length;
    const double to_end = choose(ahead > 0, dot(at - to, at - to), dot(offset, offset));
    return {choose(is_beside, square(cross(along, offset)), to_end),
            choose(is_beside, squared_length, 1.0)};
  }

  [[nodiscard]] EDDY_KERNEL double squared_distance(Point at) const {
    return squared_distance_as_fraction(at).value();
  }

  /// How it crosses the ray from `at` to the right: 1 upwards, -1 downwards, or 0.
  [[nodiscard]] EDDY_KERNEL int crossing(Point at) const {
    const bool rises = to.y > at.y;
    if ((from.y > at.y) == rises || (cross(to - from, at - from) > 0) != rises) return 0;
    return rises ? 1 : -1;
  }

  /// What it adds to the winding on the way from one point to another.
  [[nodiscard]] EDDY_KERNEL int crossing(Point start, Point end) const {
    const auto is_left = [](Point first, Point second, Point at) EDDY_INLINE {
      return static_cast<int>(cross(second - first, at - first) > 0);
    };
    const int straddles = is_left(start, end, from) ^ is_left(start, end, to);
    return straddles * (is_left(from, to, end) - is_left(from, to, start));
  }
};

inline Bounds extent_of(const Edge& edge) {
  return hull(Bounds{edge.from, edge.from}, edge.to);
}

/// A square near some loops, with all the edges that can be nearest to a point of it.
struct EdgeBin {
  int first = 0;    ///< In the list of their numbers.
  int count = 0;    ///< 0 if there are too many, or the loops are far off.
  int winding = 0;  ///< At its anchor.
  float clear = 0;  ///< No edge comes nearer to it.
};

/// Rows of those. A search through the tree is a long chain of loads, which a GPU's thread takes
/// microseconds over, and the cut of a moving body makes a hundred in a row.
struct EdgeBins {
  Point low;
  double size = 1;
  Extent extent;
  int first = 0;

  /// Off its middle by no simple fraction, so that no drawn edge passes through it.
  [[nodiscard]] EDDY_KERNEL Point anchor(Index bin) const {
    return low + Point{bin.i + 0.4931, bin.j + 0.5077} * size;
  }
};

/// Closed loops, as a tree of edges.
struct EdgeTree {
  int tree = no_tree;
  FillRule rule = FillRule::even_odd;
  double rounding = 0;  ///< Edges nearer than this to one another coincide.
  EdgeBins bins;

  [[nodiscard]] EDDY_KERNEL bool fills(int winding) const {
    return (rule == FillRule::even_odd ? winding % 2 : winding) != 0;
  }
};

struct EdgesView {
  const TreeNode* nodes = nullptr;
  const Edge* edges = nullptr;
  const EdgeBin* bins = nullptr;
  const int* binned = nullptr;

  [[nodiscard]] EDDY_KERNEL int winding(int tree, Point at) const {
    if (at.x < nodes[tree].bounds.low.x) return 0;
    int turns = 0;
    visit_within(nodes, tree, {at, {unbounded, at.y}},
                 [&](int n) EDDY_INLINE { turns += edges[n].crossing(at); });
    return turns;
  }

  /// To the nearest edge, or `limit` if that is less.
  [[nodiscard]] EDDY_KERNEL double distance(int tree, Point at, double limit) const {
    double least = square(limit);
    visit_near(nodes, tree, at, least,
               [&](int n) EDDY_INLINE { least = lesser(least, edges[n].squared_distance(at)); });
    return least < square(limit) ? std::sqrt(least) : limit;
  }

  /// Negative inside, and held between -depth and reach.
  [[nodiscard]] EDDY_KERNEL double signed_distance(const EdgeTree& loops, Point at, double reach,
                                                   double depth) const {
    const Point place = (at - loops.bins.low) * (1 / loops.bins.size);
    if (place.x >= 0 && place.y >= 0 && place.x < loops.bins.extent.nx &&
        place.y < loops.bins.extent.ny) {
      const Index index{static_cast<int>(place.x), static_cast<int>(place.y)};
      const EdgeBin bin = bins[loops.bins.first + index.j * loops.bins.extent.nx + index.i];
      const bool is_inside = loops.fills(bin.winding);
      if (bin.clear > (is_inside ? depth : reach)) return is_inside ? -depth : reach;
      if (bin.count > 0) {
        const Point anchor = loops.bins.anchor(index);
        int turns = bin.winding;
        Fraction least{unbounded, 1};
        for (int n = bin.first; n < bin.first + bin.count; ++n) {
          least = least.or_less(edges[binned[n]].squared_distance_as_fraction(at));
          turns += edges[binned[n]].crossing(anchor, at);
        }
        const double distance = std::sqrt(least.value());
        return loops.fills(turns) ? -lesser(distance, depth) : lesser(distance, reach);
      }
    }
    return search(loops, at, reach, depth);
  }

 private:
  [[nodiscard]] EDDY_KERNEL double search(const EdgeTree& loops, Point at, double reach,
                                          double depth) const {
    bool inside = loops.fills(winding(loops.tree, at));
    for (bool again = false;; again = true) {
      const double limit = inside ? depth : reach;
      double least = square(limit);
      // On an edge that is no wall, rounding decides the winding, but the edge knows better.
      bool known_inside = inside;
      visit_near(nodes, loops.tree, at, least, [&](int n) EDDY_INLINE {
        const double squared = edges[n].squared_distance(at);
        if (edges[n].is_wall()) {
          least = lesser(least, squared);
        } else if (squared <= square(loops.rounding)) {
          known_inside = edges[n].solid == Edge::Solid::both;
        }
      });
      if (again || known_inside == inside) {
        const double found = least < square(limit) ? std::sqrt(least) : limit;
        return inside ? -found : found;
      }
      inside = known_inside;
    }
  }
};

}  // namespace eddyline
