// The room that moving walls give a cell's fluid in unit time.
//
// A rigid body's velocity has a stream function ψ, so the flux through any stretch of its wall is
// the difference of ψ between the ends. Those are where the wall crosses the cell's faces, and
// where it meets another body. Over a region of fluid all but these junctions cancel, so its
// volume changes exactly as they say.
#pragma once

#include <array>
#include <cmath>

#include "geometry/cut/face_tracer.hpp"
#include "geometry/moving/movers_view.hpp"

namespace eddyline {

template <class Real, class Shapes>
class Displacement {
 public:
  EDDY_KERNEL Displacement(const FaceTracer<Real, Shapes>& tracer, const CutMesh<Real>& mesh,
                           Index cell)
      : tracer_(tracer), mesh_(mesh), movers_(tracer.solids), cell_(cell) {}

  [[nodiscard]] EDDY_KERNEL double rate() const {
    Point wall;  // its area, along its normal
    bool is_cut = false;
    for (int n = 0; n < 4; ++n) {
      const double open = mesh_.aperture(axis_of(n), face_of(n));
      wall[axis_of(n)] += (2 * (n % 2) - 1) * open * face_area(mesh_, axis_of(n), face_of(n));
      is_cut = is_cut || open != 1;
    }
    if (!is_cut || !is_wet(mesh_, cell_)) return 0;
    if constexpr (!Shapes::are_smooth) {
      if (!has_one_motion(Box{cell_, cell_ + Index{2, 2}}.grown(1)))
        return among_bodies() * mesh_.depth(Height::center, cell_);
    }
    const int body = Owners<Real>{tracer_.fields.owner, tracer_.fields.distance}.of_cell(cell_);
    return -dot(movers_.velocity_of(body, mesh_.center_point(cell_)), wall);
  }

 private:
  /// An end of the wet part of a face.
  struct End {
    Point at;  ///< From the cell's centre.
    int body = -1;
    double sign = 0;  ///< +1 if the wet part, counter-clockwise about the cell, ends there.
    Point normal;     ///< Of the wall, if it is on one.
  };

  EDDY_KERNEL static Axis axis_of(int n) { return n < 2 ? Axis::x : Axis::y; }
  [[nodiscard]] EDDY_KERNEL Index face_of(int n) const {
    return cell_ + unit(axis_of(n)) * (n % 2);
  }

  /// Whether the bodies that own some corners all move as one.
  [[nodiscard]] EDDY_KERNEL bool has_one_motion(Box corners) const {
    const int own = tracer_.fields.owner(cell_);
    int others = 0;
    for (int j = corners.begin.j; j < corners.end.j; ++j) {
      for (int i = corners.begin.i; i < corners.end.i; ++i) {
        const int body = tracer_.fields.owner(i, j);
        if (body >= 0 && body != own)
          others += movers_.mover_of(body) != movers_.mover_of(own) ? 1 : 0;
      }
    }
    return others == 0;
  }

  [[nodiscard]] EDDY_CALLED double among_bodies() const {
    std::array<End, 8> ends{};
    for (int n = 0; n < 4; ++n) {
      if (mesh_.aperture(axis_of(n), face_of(n)) > 0) find_ends(n, &ends[2 * n]);
    }
    const Point size{mesh_.width(Axis::x, cell_), mesh_.width(Axis::y, cell_)};
    const Point junction = junction_of(ends, size);
    // Along a face ψ is linear, as the face's one velocity has it.
    const double spin_arm = (dot(size, size) / 4 - dot(junction, junction)) / 2;
    double rate = 0;
    for (const End& end : ends) {
      const Point velocity = movers_.velocity_of(end.body, mesh_.center_point(cell_));
      rate -=
          end.sign * (cross(velocity, end.at - junction) - movers_.spin_of(end.body) * spin_arm);
    }
    return rate;
  }

  EDDY_KERNEL void find_ends(int n, End* ends) const {
    const Axis axis = axis_of(n);
    const Index face = face_of(n);
    const Index step = unit(other(axis));
    const WetSpan wet = tracer_.wet_span(axis, face);
    const Ray along = tracer_.ray_along(axis, face);
    const auto search = tracer_.search_at(face);
    // Both cells beside a face must find the same body there.
    const bool is_shared =
        !has_one_motion({face - unit(axis), face + unit(axis) + step + Index{1, 1}});
    for (int high = 0; high < 2; ++high) {
      const Index corner = face + step * high;
      const double share = high == 1 ? wet.to : wet.from;
      End& end = ends[high];
      end.at =
          mesh_.corner_point(face) - mesh_.center_point(cell_) + along.way * (share * along.span);
      end.body = tracer_.fields.owner(corner);
      end.sign = (2 * high - 1) * (2 * (n % 2) - 1) * (axis == Axis::x ? 1 : -1);
      if (mesh_.distance(corner) > 0 || share < 0 || share > 1) continue;
      const NearestWall wall = search.nearest_wall(
          along.at(share * along.span - (2 * high - 1) * 2e-2 * search.touching));
      end.normal = wall.normal;
      if (is_shared) end.body = wall.body;
    }
  }

  /// The point that is nearest to the tangents of all walls. Where they are parallel, it lies
  /// midway between the crossings.
  [[nodiscard]] EDDY_KERNEL static Point junction_of(const std::array<End, 8>& ends, Point size) {
    constexpr double pull = 1e-6;
    Point row_x;
    Point row_y;
    Point right;
    for (const End& end : ends) {
      const Point n = end.normal;
      const double weight = pull * (dot(n, n) + pull);
      row_x = row_x + n * n.x + Point{weight, 0};
      row_y = row_y + n * n.y + Point{0, weight};
      right = right + n * dot(n, end.at) + end.at * weight;
    }
    const Point found = Point{cross(right, row_y), cross(row_x, right)} * (1 / cross(row_x, row_y));
    const double cells_off = greater(std::abs(found.x) / size.x, std::abs(found.y) / size.y);
    constexpr double farthest = 3;
    if (cells_off <= farthest) return found;
    Point middle;
    double count = 0;
    for (const End& end : ends) {
      middle = middle + end.at * dot(end.normal, end.normal);
      count += dot(end.normal, end.normal);
    }
    middle = middle * (1 / count);
    return middle + (found - middle) * (farthest / cells_off);
  }

  const FaceTracer<Real, Shapes>& tracer_;
  const CutMesh<Real>& mesh_;
  const MoversView& movers_;
  Index cell_;
};

}  // namespace eddyline
