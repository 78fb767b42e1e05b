// A body at another place.
#pragma once

#include <variant>

#include "geometry/body.hpp"

namespace eddyline {

struct ShiftShape {
  Point by;

  void operator()(auto& shape) const { shape.center = shape.center + by; }
  void operator()(Polygon& shape) const {
    for (Point& point : shape.points) point = point + by;
  }
};

/// With its pivot at `to`, and its shape carried along.
inline Body moved_to(Body body, Point to) {
  std::visit(ShiftShape{to - body.pivot}, body.shape);
  body.pivot = to;
  return body;
}

}  // namespace eddyline
