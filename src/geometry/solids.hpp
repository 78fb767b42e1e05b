// All the bodies of a scene as one signed distance that kernels can evaluate.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "compute/memory.hpp"
#include "geometry/body.hpp"
#include "geometry/distance.hpp"
#include "grid/grid.hpp"

namespace eddyline {

/// A shape where it stands. A body that crosses a periodic side has one at each end.
struct PlacedShape {
  enum class Kind : std::uint8_t { circle, rectangle, ellipse, polygon };

  Kind kind = Kind::circle;
  int body = 0;
  Point center;
  Point direction;  ///< Of its own x axis.
  Point radii;      ///< Half its size along its own axes.
  int first_point = 0;
  int point_count = 0;
  Bounds bounds;

  EDDY_KERNEL double distance(Point at, const Point* points) const {
    const Point local{dot(direction, at - center), cross(direction, at - center)};
    switch (kind) {
      case Kind::circle:
        return length(local) - radii.x;
      case Kind::rectangle:
        return distance_to_rectangle(local, radii);
      case Kind::ellipse:
        return distance_to_ellipse(local, radii);
      case Kind::polygon:
        break;
    }
    return distance_to_polygon(local, points + first_point, point_count);
  }
};

struct NearestBody {
  double distance = 0;  ///< Negative inside it.
  int body = -1;        ///< -1 if there is none within reach.
};

struct SolidsView {
  const PlacedShape* shapes = nullptr;
  int count = 0;
  const Point* points = nullptr;

  /// Bodies farther than `reach` are passed over cheaply; if all are, the distance is `reach`.
  [[nodiscard]] EDDY_KERNEL NearestBody nearest(Point at, double reach) const {
    NearestBody best{reach, -1};
    for (int n = 0; n < count; ++n) {
      const PlacedShape& shape = shapes[n];
      const double outside =
          greater(greater(shape.bounds.low.x - at.x, at.x - shape.bounds.high.x),
                  greater(shape.bounds.low.y - at.y, at.y - shape.bounds.high.y));
      if (outside >= best.distance) continue;
      const double distance = shape.distance(at, points);
      if (distance < best.distance) best = {distance, shape.body};
    }
    return best;
  }
};

/// The shapes that lie in or near a grid, on the host.
struct Solids {
  Solids(const std::vector<Body>& bodies, const Grid& grid);

  [[nodiscard]] SolidsView view() const {
    return {shapes.data(), static_cast<int>(shapes.size()), points.data()};
  }

  std::vector<PlacedShape> shapes;
  std::vector<Point> points;
};

/// The same in a back end's memory.
template <class Backend>
class SolidsOn {
 public:
  SolidsOn(Backend& backend, const Solids& solids)
      : shapes_(backend, solids.shapes), points_(backend, solids.points) {}

  [[nodiscard]] SolidsView view() const { return {shapes_.data(), shapes_.size(), points_.data()}; }

 private:
  Array<PlacedShape, Backend> shapes_;
  Array<Point, Backend> points_;
};

}  // namespace eddyline
