// All the bodies of a scene as one signed distance that kernels can evaluate.
//
// Outside a union, the least of its shapes' distances is exact. Inside, it would find walls that
// other shapes hide, and so a seam where two abut. There the depth is taken from what is left of
// the walls (see joints.hpp).
#pragma once

#include <cmath>
#include <cstdint>

#include "geometry/solid/distance.hpp"
#include "geometry/solid/edges.hpp"
#include "geometry/solid/tip.hpp"
#include "geometry/transform.hpp"

/// Marks code that kernels call and that is too large to inline in each of them.
#ifdef __CUDACC__
#define EDDY_CALLED __host__ __device__ __attribute__((noinline))
#else
#define EDDY_CALLED __attribute__((noinline))
#endif

namespace eddyline {

/// A shape where it stands. One that crosses a periodic side has an image at each end.
struct PlacedShape {
  enum class Kind : std::uint8_t { circle, rectangle, ellipse, loops };

  Kind kind = Kind::circle;
  int body = 0;
  Point center;     ///< The origin of its own axes.
  Point direction;  ///< Of its own x axis.
  Point radii;      ///< Half its size along its own axes.
  EdgeTree loops;
  Bounds bounds;
  /// Above zero if other shapes hide some of its wall: how far off the remains of it may lie.
  double slack = 0;
};

inline Bounds extent_of(const PlacedShape& shape) {
  return shape.bounds;
}

struct ShapeUnion {
  int shapes = no_tree;
  int walls = no_tree;  ///< The edges that are left of those shapes that have a slack.
};

/// An inverted body: solid everywhere but in a union.
struct Hollow {
  ShapeUnion fluid;
  int body = 0;
  double slack = 0;  ///< As for a shape.
};

struct NearestBody {
  double distance = 0;  ///< Negative inside it.
  int body = -1;        ///< -1 if there is none within reach.
  double slack = 0;     ///< Of the shape that is nearest.
};

struct SolidsView {
  /// Farther than anything, with a square that is finite.
  static constexpr double any_depth = 1e150;

  static constexpr bool are_smooth = false;

  EdgesView lines;
  const PlacedShape* shapes = nullptr;
  const Hollow* hollows = nullptr;
  int hollow_count = 0;
  /// The shapes of the bodies that are not inverted, and the walls left of these and the hollows.
  ShapeUnion solid;
  const Tip* tips = nullptr;
  int tip_tree = no_tree;

  /// Calls visit(tip) for each whose friction reaches a point, and for some others.
  template <class Visit>
  EDDY_KERNEL void visit_tips(Point at, const Visit& visit) const {
    visit_within(lines.nodes, tip_tree, {at, at}, [&](int n) { visit(tips[n]); });
  }

  /// Bodies farther than `reach` are passed over cheaply; if all are, the distance is `reach`.
  /// Where bodies overlap, a point belongs to the one that it is deepest in.
  [[nodiscard]] EDDY_KERNEL NearestBody nearest(Point at, double reach) const {
    return search(at, lesser(reach, any_depth), any_depth);
  }

  /// The same, but a depth beyond `reach` may be cut short at that, which is far cheaper.
  [[nodiscard]] EDDY_KERNEL NearestBody within(Point at, double reach) const {
    if (solid.shapes == no_tree && hollow_count == 0) return {reach};
    return search(at, reach, reach);
  }

  /// As for movers. Still solids are searched only once, so it is not worth knowing.
  [[nodiscard]] EDDY_KERNEL static bool is_clear(int /*body*/) { return false; }

  /// To one shape by itself. Beyond `reach` outside and `depth` inside it may be cut short.
  [[nodiscard]] EDDY_CALLED double distance_to(const PlacedShape& shape, Point at, double reach,
                                               double depth) const {
    const Point local = turned_back(at - shape.center, shape.direction);
    switch (shape.kind) {
      case PlacedShape::Kind::circle:
        return length(local) - shape.radii.x;
      case PlacedShape::Kind::rectangle:
        return distance_to_rectangle(local, shape.radii);
      case PlacedShape::Kind::ellipse:
        if (const double least = least_distance_to_ellipse(local, shape.radii);
            least >= reach || least <= -depth)
          return clamped(least, -depth, reach);
        return distance_to_ellipse(local, shape.radii);
      case PlacedShape::Kind::loops:
        break;
    }
    return lines.signed_distance(shape.loops, local, reach, depth);
  }

  [[nodiscard]] EDDY_KERNEL double distance_to(const Hollow& hollow, Point at, double reach,
                                               double depth) const {
    // Its shapes' insides are the fluid, so the two limits change places.
    const NearestBody least = least_of(hollow.fluid.shapes, at, depth, reach);
    return -without_seams(least, hollow.fluid.walls, at, reach).distance;
  }

  /// The least distance to the shapes of a tree, but for one. Of equals, the earlier body has it.
  [[nodiscard]] EDDY_CALLED NearestBody least_of(int tree, Point at, double reach, double depth,
                                                 int but = -1) const {
    NearestBody best{reach};
    double squared_limit = square(reach);
    visit_near(lines.nodes, tree, at, squared_limit, [&](int n) EDDY_INLINE {
      const PlacedShape& shape = shapes[n];
      if (n == but || squared_distance(shape.bounds, at) > squared_limit) return;
      const double distance = distance_to(shape, at, reach, depth);
      if (distance < best.distance || (distance == best.distance && shape.body < best.body)) {
        best = {distance, shape.body, shape.slack};
        squared_limit = square(greater(distance, 0.0));
      }
    });
    return best;
  }

 private:
  [[nodiscard]] EDDY_CALLED NearestBody without_seams(NearestBody least, int walls, Point at,
                                                      double depth) const {
    if (least.slack == 0 || least.distance >= least.slack || least.distance <= -depth) return least;
    // Where the two agree the wall is a true one, and the shape's own distance is the more exact.
    const double to_walls = lines.distance(walls, at, depth + 2 * least.slack);
    if (to_walls > std::abs(least.distance) + least.slack) least.distance = -to_walls;
    return least;
  }

  [[nodiscard]] EDDY_CALLED NearestBody search(Point at, double reach, double depth) const {
    NearestBody best = least_of(solid.shapes, at, reach, depth);
    for (int n = 0; n < hollow_count; ++n) {
      const double distance = distance_to(hollows[n], at, reach, depth);
      if (distance < best.distance) best = {distance, hollows[n].body, hollows[n].slack};
    }
    return without_seams(best, solid.walls, at, depth);
  }
};

}  // namespace eddyline
