// The friction λ of the faces near walls.
//
// Near a wall u ≈ k·δ, so the five-point Laplacian, which takes every value to be at the middle f
// of its face, errs by k·∇²(δ − f). That is λ·u, with λ = ∇²(δ − f)/δ. Two flows that the grid
// cannot resolve have more: that around a tip, and that in a film between two walls.
#pragma once

#include <cmath>

#include "geometry/cut/face_tracer.hpp"
#include "grid/finite_volume.hpp"

namespace eddyline {

struct Friction {
  double rate = 0;  ///< λ
  Film film;
  double far_share = 0;  ///< Of the film's far wall, in the velocity that λ draws the fluid to.
};

template <class Real, class Shapes>
struct WallFriction : FaceTracer<Real, Shapes> {
  CutMesh<Real> mesh;

  [[nodiscard]] EDDY_KERNEL Friction friction_of(Axis axis, Index at) const {
    if (!Box{{}, {mesh.cells.nx + 1, mesh.cells.ny + 1}}.contains(at)) return {};
    const CutFace face = cut(axis, at);
    if (face.aperture == 0 || this->is_beyond_side(axis, at)) return {};
    const double nearest = lesser(face.low, face.high);
    const double cell = this->search_at(at).cell;
    if (nearest > (Tip::reach + 1) * cell * 0.99) return {};
    // A sealed corner is at most a cell and half a diagonal from the next one's wall.
    const bool is_beside_wall = !face.is_gap && nearest < 1.8 * cell;
    Friction friction{is_beside_wall ? rate_beside_wall(axis, at, face) : 0};
    if constexpr (Shapes::are_smooth) return friction;
    const double at_tips = rate_at_tips(axis, at);
    if (at_tips > 0) friction.rate = greater(friction.rate, at_tips);
    if (nearest < Film::widest * cell / 2 && this->may_be_narrow(axis, at))
      return with_film(axis, at, face, friction);
    return friction;
  }

 private:
  [[nodiscard]] EDDY_KERNEL double rate_beside_wall(Axis axis, Index at,
                                                    const CutFace& face) const {
    const Axis across = other(axis);
    const double span = mesh.width(across, at);
    double laplacian = 0;
    double hidden_link = 0;
    // A neighbour that is closed, or behind a thin wall, has δ = 0.
    const auto add = [&](Index step, double link, bool is_hidden, double flat_middle) EDDY_INLINE {
      const CutFace neighbor = cut(axis, at + step);
      double shift = neighbor.shift();
      if (is_hidden || !neighbor.has_wet_end()) {
        const double thin = thinness(axis, at + step, step);
        shift += thin * (-flat_middle - shift);
        hidden_link = greater(hidden_link, thin * link);
      }
      laplacian += link * (shift - face.shift());
    };
    for (int end = 0; end < 2; ++end) {
      const Index cell = at - unit(axis) * (1 - end);
      const Index corner = at + unit(across) * end;
      const int outward = 2 * end - 1;
      add(unit(axis) * outward,
          double{mesh.inverse_width(axis, cell)} *
              sides_of_face(mesh, axis, at, axis).area_over_volume(outward),
          false, face.middle_behind(mesh.width(axis, cell), span));
      add(unit(across) * outward,
          double{mesh.inverse_gap(across, corner)} *
              sides_of_face(mesh, axis, at, across).area_over_volume(outward),
          mesh.distance(corner) <= 0, face.middle_beyond(end, mesh.gap(across, corner), span));
    }
    // At a sharp corner that can be far too low. A thin wall that lies beyond the neighbour needs
    // less than no friction, but the link to that neighbour must outweigh it.
    const double flat = least_flat_rate(face, mesh.gap(axis, at), span);
    return greater(laplacian / face.standoff, flat > 0 ? flat : -hidden_link / 2);
  }

  /// 1 if the distance at a solid corner is that to the wall's far side, so that it rises again a
  /// step further on. Inside a sharp corner it bends too, but is right, and this is 0.
  [[nodiscard]] EDDY_KERNEL double thinness_at(Index corner, Index step) const {
    const auto is_sealed = [&](Index at) { return this->fields.kind(at) == CornerKind::sealed; };
    const Index next = corner + step;
    if (this->held_inside(next) != next || is_sealed(corner) || is_sealed(next)) return 1;
    const double rise = mesh.distance(next) - mesh.distance(corner);
    const Axis along = step.i != 0 ? Axis::x : Axis::y;
    return clamped(greater(4 * rise * mesh.inverse_gap(along, corner),
                           flatness_at(corner - step, other(along))),
                   0.0, 1.0);
  }

  /// 1 before a flat wall, whose inner distances can bend only at a seam between moving solids.
  [[nodiscard]] EDDY_KERNEL double flatness_at(Index corner, Axis along) const {
    constexpr double most_bend = 0.1;
    const double own = mesh.distance(corner);
    const Index before = corner - unit(along);
    const double bend =
        (mesh.distance(corner + unit(along)) - own) * mesh.inverse_width(along, corner) +
        (mesh.distance(before) - own) * mesh.inverse_width(along, before);
    return own > 0 ? 1 - std::abs(bend) / most_bend : 0;
  }

  /// The same for a face that is closed, or behind a thin wall.
  [[nodiscard]] EDDY_KERNEL double thinness(Axis axis, Index face, Index step) const {
    if (!this->is_kinked(axis, face)) return 0;
    if (mesh.aperture(axis, face) > 0) return 1;
    const Index top = face + unit(other(axis));
    const auto of_end = [&](Index end) {
      return mesh.distance(end) > 0 ? 0 : thinness_at(end, step);
    };
    return greater(of_end(face), of_end(top));
  }

  /// Its distance goes on straight from the wet end only through a thin wall.
  [[nodiscard]] EDDY_KERNEL CutFace cut(Axis axis, Index at) const {
    CutFace face(mesh, axis, at);
    if (!face.has_wet_end() || !this->is_kinked(axis, at)) return face;
    const Index up = unit(other(axis));
    const auto mend = [&](double& end, Index corner, Index step) {
      const double own = mesh.distance(corner);
      if (own <= 0) end = own + thinness_at(corner, step) * (end - own);
    };
    mend(face.low, at, up * -1);
    mend(face.high, at + up, up);
    return face;
  }

  /// The least that a flat wall has at any angle. In square cells that is (h/(2δ) − 1)/h².
  [[nodiscard]] EDDY_KERNEL static double least_flat_rate(const CutFace& face, double gap,
                                                          double span) {
    // Of a long face in narrow cells, only as much counts as the wall's normal sees.
    const double seen =
        gap < span
            ? std::sqrt(square(gap) + square(face.slope(span)) * (square(span) - square(gap)))
            : span;
    return lesser((gap / (2 * face.standoff) - 1) / square(gap),
                  (seen / (2 * face.standoff) - 1) / square(span));
  }

  [[nodiscard]] EDDY_KERNEL double rate_at_tips(Axis axis, Index at) const {
    const Ray along = this->ray_along(axis, at);
    const Point middle = along.at(along.span / 2);
    double most = 0;
    this->solids.visit_tips(middle, [&](const Tip& tip) {
      const double weight = lesser(Tip::reach - length(middle - tip.at) / tip.cell, 1.0);
      if (weight <= 0) return;
      most = greater(most, tip.sharpness * weight * rate_at_tip(tip, axis, at));
    });
    return most;
  }

  /// The chain of a plate lies on the nearest grid line, and flow across the plate must be held on
  /// that line up to the tip. Friction can do so only if the plate runs along it, within a few
  /// degrees. At any other angle it would turn the flow that leaves the plate.
  [[nodiscard]] EDDY_CALLED double rate_at_tip(const Tip& tip, Axis axis, Index at) const {
    constexpr double most_slope = 0.07;
    const double rate = rate_of_profile(tip, axis, at, {});
    const Ray along = this->ray_along(axis, at);
    const Point across{-tip.direction.y, tip.direction.x};
    const double aside = dot(along.at(along.span / 2) - tip.at, across);
    const double alignment = 1 - square(tip.direction[axis] / most_slope);
    if (alignment <= 0 || std::abs(aside) > mesh.gap(axis, at) / 2) return rate;
    return greater(rate, rate_of_profile(tip, axis, at, across * (-aside * alignment)));
  }

  /// ∇²Φ/Φ, where Φ is the mean of a tip's profile over a face that is shifted so.
  [[nodiscard]] EDDY_KERNEL double rate_of_profile(const Tip& tip, Axis axis, Index at,
                                                   Point shift) const {
    const Ray along = this->ray_along(axis, at);
    const auto mean = [&](Point off) {
      double sum = 0;
      for (int n = 0; n < 4; ++n)
        sum += tip.profile(along.at(along.span * (n + 0.5) / 4) + shift + off);
      return sum / 4;
    };
    const double own = mean({});
    double laplacian = 0;
    for (int n = 0; n < 4; ++n) {
      const Axis step = n < 2 ? Axis::x : Axis::y;
      Point off;
      off[step] = (2 * (n % 2) - 1) * (step == axis ? mesh.gap(axis, at) : along.span);
      laplacian += (mean(off) - own) / dot(off, off);
    }
    return laplacian / greater(own, 1e-3 * std::sqrt(tip.cell));
  }

  /// By lubrication theory, a film of width g draws its fluid to Couette's profile by 12/g². The
  /// links to the closed faces on its two sides do a little of that.
  [[nodiscard]] EDDY_CALLED Friction with_film(Axis axis, Index at, CutFace face,
                                               Friction friction) const {
    WetSpan wet = mesh.distance(at) > 0 ? WetSpan{0, face.aperture} : WetSpan{1 - face.aperture, 1};
    if (face.is_gap) wet = this->wet_span(axis, at);
    const Film film = friction.film = this->film_at(axis, at, wet);
    const double weight = film.weight();
    if (weight == 0) return friction;
    const double width = greater(film.width, Film::narrowest * film.cell);
    const double links = (face.is_gap ? 2 : 1) / square(film.cell);
    const double rate =
        weight *
        greater(film.slips ? 3 / square(width) - links / 2 : 12 / square(width) - links, 0.0);
    friction.rate = (1 - weight) * friction.rate + rate;
    if (!film.slips && friction.rate > 0)
      friction.far_share = lesser(rate / friction.rate, 1.0) * film.standoff / film.width;
    return friction;
  }
};

template <class Real>
struct MeasureFriction : WallFriction<Real, SolidsView> {
  EDDY_KERNEL void operator()(Index at) const {
    this->fields.wall_rate.x(at) = static_cast<Real>(this->friction_of(Axis::x, at).rate);
    this->fields.wall_rate.y(at) = static_cast<Real>(this->friction_of(Axis::y, at).rate);
  }
};

}  // namespace eddyline
