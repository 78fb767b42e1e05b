// What is wet of a face, and how narrow the fluid is there.
//
// Between smooth corners the distance is linear. At any other, the face is searched for its walls.
#pragma once

#include <array>
#include <cmath>

#include "geometry/cut/corner_kernels.hpp"
#include "geometry/cut/cut_fields.hpp"
#include "geometry/cut/film.hpp"

namespace eddyline {

/// In shares of a face, from its low end. It reaches beyond a sealed end that lies on its own side
/// of the wall, and so carries the sliver of fluid behind that.
struct WetSpan {
  double from = 0;
  double to = 0;

  [[nodiscard]] EDDY_KERNEL double share() const { return to - from; }
};

template <class Real, class Shapes>
struct FaceTracer : CornerKernel<Real, Shapes> {
  CutFields<Real> fields;
  SideWalls sides;

  [[nodiscard]] EDDY_KERNEL bool is_kinked(Axis axis, Index face) const {
    if constexpr (Shapes::are_smooth) return false;
    return fields.kind(face) != CornerKind::smooth ||
           fields.kind(face + unit(other(axis))) != CornerKind::smooth;
  }

  /// Whether it may lie in a film, a gap or a contact.
  [[nodiscard]] EDDY_KERNEL bool may_be_narrow(Axis axis, Index face) const {
    return is_kinked(axis, face) &&
           !(this->solids.is_clear(fields.owner(face)) &&
             this->solids.is_clear(fields.owner(face + unit(other(axis)))));
  }

  /// Whether it leads away from a side that is not periodic, where it has no walls of its own.
  [[nodiscard]] EDDY_KERNEL bool is_beyond_side(Axis axis, Index face) const {
    return this->held_inside(face) == this->held_inside(face + unit(other(axis)));
  }

  /// From its low end, and the same for every periodic image.
  [[nodiscard]] EDDY_KERNEL Ray ray_along(Axis axis, Index face) const {
    const Index low = this->original(face);
    const Point from = this->metric.corner_point(low);
    const Point path = this->metric.corner_point(low + unit(other(axis))) - from;
    return {from, path * (1 / length(path)), length(path)};
  }

  [[nodiscard]] EDDY_KERNEL WetSpan wet_span(Axis axis, Index face) const {
    const Index top = face + unit(other(axis));
    const double low = fields.distance(face);
    const double high = fields.distance(top);
    if (lesser(low, high) > 0) return {0, 1};
    const bool is_traced = is_kinked(axis, face) && !is_beyond_side(axis, face);
    if (greater(low, high) <= 0) {
      const bool is_shallow = -low - high < this->metric.width(other(axis), face);
      return is_traced && is_shallow && may_be_narrow(axis, face) ? gap_in(axis, face) : WetSpan{};
    }
    const double share =
        is_traced ? traced_share(axis, face) : greater(low, high) / std::abs(high - low);
    return low > 0 ? WetSpan{0, share} : WetSpan{1 - share, 1};
  }

  [[nodiscard]] EDDY_CALLED Film film_at(Axis axis, Index face, WetSpan wet) const {
    const auto search = this->search_at(face);
    const Ray along = ray_along(axis, face);
    const Point at = along.at(along.span * (greater(wet.from, 0.0) + lesser(wet.to, 1.0)) / 2);
    const NearestWall wall = search.nearest_wall(at);
    return film_beside(wall, at, cell_along(wall.normal, face), search, sides);
  }

  [[nodiscard]] EDDY_KERNEL double cell_along(Point normal, Index face) const {
    const Index corner = this->original(face);
    return length({normal.x * this->metric.gap(Axis::x, corner),
                   normal.y * this->metric.gap(Axis::y, corner)});
  }

 private:
  [[nodiscard]] EDDY_KERNEL static Ray reversed(const Ray& ray) {
    return {ray.at(ray.span), ray.way * -1, ray.span};
  }

  /// From the wet end to the wall. If there is none on the face, it is as much wider as its flux
  /// must be. The velocity grows as the distance, or if the fluid slips it is uniform: a face that
  /// nearly runs along the wall must then be very wide, or a tilted wall would be a staircase.
  [[nodiscard]] EDDY_CALLED double traced_share(Axis axis, Index face) const {
    constexpr double widest = 1.5;
    constexpr double widest_with_slip = 50;
    const double low = fields.distance(face);
    const double high = fields.distance(face + unit(other(axis)));
    const Ray up = ray_along(axis, face);
    const double wet = greater(low, high);
    const double along =
        this->search_at(face).first_wall(low > 0 ? up : reversed(up), wet, up.span / 3);
    if (along <= up.span) return along / up.span;
    const double behind = std::abs(lesser(low, high)) / wet;
    return 1 / (fields.slips ? greater(1 - behind, 1 / widest_with_slip)
                             : greater(1 - square(behind), 1 / widest));
  }

  /// What is wet between two solid ends.
  [[nodiscard]] EDDY_CALLED WetSpan gap_in(Axis axis, Index face) const {
    const Index top = face + unit(other(axis));
    if (fields.kind(face) == CornerKind::sealed || fields.kind(top) == CornerKind::sealed)
      return {};
    const Ray up = ray_along(axis, face);
    const double low = fields.distance(face);
    const double high = fields.distance(top);
    const auto search = this->search_at(face);
    // Moving bodies are searched in every stage, and thoroughly only where two meet.
    const bool is_thorough = this->stride == 0 || fields.owner(face) != fields.owner(top);
    const double step = up.span * (is_thorough ? Film::narrowest : this->stride);
    const double from = search.first_wall({up.from, up.way, up.span + high}, low, step);
    if (from > up.span) return {};
    const double to = up.span - search.first_wall(reversed(up), high, step);
    if (to - from < CutFace::least_aperture * up.span ||
        search.nearest(up.at((from + to) / 2)).distance < search.touching) {
      return {};
    }
    return {from / up.span, to / up.span};
  }
};

}  // namespace eddyline
