// Turns and shifts, and the walk through a group that composes them.
#pragma once

#include <cmath>
#include <type_traits>
#include <variant>

#include "geometry/body.hpp"

namespace eddyline {

/// Turned by the angle whose cosine and sine are `direction`.
EDDY_KERNEL constexpr Point turned(Point arm, Point direction) {
  return arm * direction.x + Point{-arm.y, arm.x} * direction.y;
}

EDDY_KERNEL constexpr Point turned_back(Point arm, Point direction) {
  return {dot(direction, arm), cross(direction, arm)};
}

/// Takes the point `from` to `to`, and turns the plane about it.
struct Transform {
  Point from;
  Point to;
  Point direction{1, 0};

  static Transform turn(double angle, Point pivot) {
    if (angle == 0) return {};  // moves no point, to the last bit
    return {pivot, pivot, {std::cos(angle), std::sin(angle)}};
  }

  Point operator()(Point drawn) const { return to + turned(drawn - from, direction); }

  [[nodiscard]] Transform after(const Transform& first) const {
    return {first.from, (*this)(first.to), turned(first.direction, direction)};
  }
};

/// Calls `visit(shape, transform)` for each shape that is not a group, in order.
template <class Visit>
void for_each_piece(const Shape& shape, const Transform& transform, const Visit& visit) {
  std::visit(
      [&]<class Kind>(const Kind& piece) {
        if constexpr (std::is_same_v<Kind, Group>) {
          for (const Part& part : piece.parts) {
            const Transform turn = Transform::turn(part.angle, part.pivot);
            for_each_piece(part.shape, part.angle == 0 ? transform : transform.after(turn), visit);
          }
        } else {
          visit(piece, transform);
        }
      },
      shape);
}

template <class Visit>
void for_each_piece(const Body& body, const Visit& visit) {
  for_each_piece(body.shape, Transform::turn(body.angle, body.pivot), visit);
}

}  // namespace eddyline
