// The open share of each face.
#pragma once

#include <cmath>
#include <numbers>

#include "compute/jobs.hpp"
#include "geometry/cut/face_tracer.hpp"

namespace eddyline {

template <class Real, class Shapes>
struct MeasureApertures : FaceTracer<Real, Shapes> {
  static constexpr int parts = 2;

  EDDY_KERNEL void operator()(Index at, Parts some = {0, parts}) const {
    if (some.has(0)) this->fields.aperture.x(at) = static_cast<Real>(aperture_of(Axis::x, at));
    if (some.has(1)) this->fields.aperture.y(at) = static_cast<Real>(aperture_of(Axis::y, at));
  }

  [[nodiscard]] EDDY_KERNEL double aperture_of(Axis axis, Index face) const {
    const Axis across = other(axis);
    const auto distance = this->fields.distance;
    if (this->is_beyond_side(axis, face)) {
      // A solid corner on a side is a thin wall between a face and its ghost, so that the body
      // gets the friction there.
      const bool is_first = face[across] == -1 || face[across] == this->metric.cells[across];
      if (distance(face) > 0 || !is_first) return distance(face) > 0 ? 1 : 0;
      face[across] += face[across] < 0 ? 1 : -1;
    }
    const WetSpan wet = this->wet_span(axis, face);
    if (wet.share() < CutFace::least_aperture) return 0;
    if (is_contact(axis, face, wet)) return 0;
    const bool is_gap =
        this->is_kinked(axis, face) && greater(distance(face), distance(face + unit(across))) <= 0;
    return !is_gap || is_passable(axis, face, wet) ? wet.share() : 0;
  }

  [[nodiscard]] EDDY_KERNEL bool is_contact(Axis axis, Index face, WetSpan wet) const {
    const double wettest =
        greater(this->fields.distance(face), this->fields.distance(face + unit(other(axis))));
    if (!this->may_be_narrow(axis, face) || wettest > Film::narrowest * this->search_at(face).cell)
      return false;
    const Film film = this->film_at(axis, face, wet);
    return film.width < Film::narrowest * film.cell;
  }

  /// A cell has one pressure, so a gap must not lead into one that a wall divides.
  [[nodiscard]] EDDY_CALLED bool is_passable(Axis axis, Index face, WetSpan wet) const {
    const Ray up = this->ray_along(axis, face);
    const auto at = [&](double share) { return up.at(up.span * (wet.from + share * wet.share())); };
    return is_thick(face, at(0.01), at(0.5)) && is_thick(face, at(0.99), at(0.5)) &&
           !closes(face, at(0.4), 1) && !closes(face, at(0.4), -1);
  }

  /// Whether the film at a point comes to a contact within a cell, in one of its two directions.
  [[nodiscard]] EDDY_KERNEL bool closes(Index face, Point at, int sense) const {
    const auto search = this->search_at(face);
    const double least = Film::narrowest * search.cell;
    Point way;
    double step = 0;
    double width = 0;
    double left = std::numbers::sqrt2 * search.cell;
    while (left > 0) {
      at = at + way * step;
      const NearestWall wall = search.nearest_wall(at);
      const Film film =
          film_beside(wall, at, this->cell_along(wall.normal, face), search, this->sides);
      if (film.width > search.cell) return false;  // it opens, or turns a corner
      const Point tangent{-wall.normal.y, wall.normal.x};
      const double closing = step > 0 ? (width - film.width) / step : 0;
      width = film.width;
      if (width < least) return true;
      if (step > 0 && closing * left < (width - least) / 4) return false;
      way = tangent * (step > 0 ? std::copysign(1.0, dot(tangent, way)) : sense);
      at = at + wall.normal * (0.4 * width - wall.distance);
      step = lesser(search.cell / 8, width / 3);  // too short to pass a contact
      left -= step;
    }
    return false;
  }

  /// Whether the solid beside a point of a gap is deeper than a cell, or ends nearby. If not, a
  /// cell might hold fluid on both its sides, and the gap would lead through it.
  [[nodiscard]] EDDY_KERNEL bool is_thick(Index face, Point beside, Point middle) const {
    const auto search = this->search_at(face);
    const Point normal = search.nearest_wall(beside).normal;
    const Index corner = this->original(face);
    const double depth = std::abs(normal.x) * this->metric.gap(Axis::x, corner) +
                         std::abs(normal.y) * this->metric.gap(Axis::y, corner);
    for (int third = 1; third <= 3; ++third) {
      const Point behind = beside - normal * (depth * third / 3);
      if (search.nearest(behind).distance > 2 * search.touching)
        return search.goes_round(middle, {-normal.y, normal.x}, behind);
    }
    return true;
  }
};

}  // namespace eddyline
