// Shapes for the tests of this layer.
#pragma once

#include <cmath>
#include <numbers>
#include <random>

#include "geometry/body.hpp"
#include "geometry/bounds.hpp"

namespace eddyline {

class Chance {
 public:
  explicit Chance(unsigned seed) : random_(seed) {}

  double operator()(double low, double high) {
    return std::uniform_real_distribution(low, high)(random_);
  }
  Point point(double low, double high) { return {(*this)(low, high), (*this)(low, high)}; }

  /// It does not cross itself, and reaches between half of `radius` and all of it.
  Loop star(Point center, double radius, int points) {
    Loop loop;
    for (int n = 0; n < points; ++n) {
      const double angle = 2 * std::numbers::pi * n / points;
      loop.push_back(center +
                     Point{std::cos(angle), std::sin(angle)} * (*this)(radius / 2, radius));
    }
    return loop;
  }

 private:
  std::mt19937 random_;
};

inline Loop loop_around(Bounds bounds) {
  const auto [low, high] = bounds;
  return {low, {high.x, low.y}, high, {low.x, high.y}};
}

inline Rectangle rectangle_over(Bounds bounds) {
  return {bounds.center(), bounds.size()};
}

inline Group group_of(const std::vector<Shape>& shapes) {
  Group group;
  for (const Shape& shape : shapes) group.parts.push_back({shape});
  return group;
}

}  // namespace eddyline
