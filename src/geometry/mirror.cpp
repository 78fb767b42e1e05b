#include "geometry/mirror.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>
#include <variant>

#include "geometry/solid/solids.hpp"
#include "geometry/transform.hpp"
#include "grid/grid.hpp"

namespace eddyline {
namespace {

struct Mirroring {
  static void flip(Point& point) { point.y = -point.y; }

  void operator()(auto& centered) const { flip(centered.center); }
  void operator()(Polygon& polygon) const { std::ranges::for_each(polygon.points, flip); }
  void operator()(Figure& figure) const {
    std::vector<Loop> loops = *figure.loops;
    for (Loop& loop : loops) std::ranges::for_each(loop, flip);
    figure.loops = std::make_shared<const std::vector<Loop>>(std::move(loops));
    flip(figure.shift);
    if (figure.center) flip(*figure.center);
  }
  void operator()(Group& group) const { std::ranges::for_each(group.parts, *this); }
  void operator()(Part& part) const {
    std::visit(*this, part.shape);
    part.angle = -part.angle;
    flip(part.pivot);
  }
};

}  // namespace

Body with_mirror_image(Body body) {
  const Part own{std::move(body.shape), std::exchange(body.angle, 0), body.pivot};
  Part image = own;
  Mirroring{}(image);
  body.shape = Group{{own, image}};
  return body;
}

bool is_mirror_symmetric(const Body& body) {
  constexpr int samples = 48;
  const Bounds bounds = tight_bounds_of(body);
  const double tolerance = bounds.size().y / 100;
  if (std::abs(bounds.low.y + bounds.high.y) > tolerance) return false;

  const Bounds room = grown(bounds, bounds.size().y);
  const Solids solids({body},
                      {{room.low.x, room.high.x, samples}, {room.low.y, room.high.y, samples}});
  const auto distance = [&](Point at) {
    return solids.view().within(at, bounds.size().y).distance;
  };
  for (int j = 1; j <= samples; ++j) {
    for (int i = 0; i <= samples; ++i) {
      const Point at{bounds.low.x + bounds.size().x * i / samples, bounds.high.y * j / samples};
      if (std::abs(distance(at) - distance({at.x, -at.y})) > tolerance) return false;
    }
  }
  return true;
}

}  // namespace eddyline
