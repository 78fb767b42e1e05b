// Advection and stress of one velocity component in a turbulent flow. With V the fluid in a face's
// control volume,
//
//     V·∂u/∂t = Σ a·area·(ν + ν_t)·(∇u + ∇uᵀ)·n − Σ F·(u on the link − u) − σ·C
//
// The sums are over the links to the four neighbouring faces. A link is open by the lesser of their
// apertures, a, and shut by a solid corner. Since no link leads into a wall, the fluid slips there.
// C = Σ (a − aperture)·area·n is what the links leave to the wall, whose stress is σ.
#pragma once

#include <cmath>

#include "flow/momentum/momentum_stencil.hpp"
#include "flow/turbulence/turbulent_mesh.hpp"

namespace eddyline {

template <class Real>
struct TurbulentChange {
  Real tendency;
  /// The part of −tendency that goes to bodies, for the whole control volume and not for its fluid.
  Real into_walls;
  Real stiffness;  ///< A bound on how fast the velocity answers to a disturbance.
};

template <Axis A, class Real, class Mesh>
class TurbulentStencil {
 public:
  EDDY_KERNEL TurbulentStencil(const Mesh& mesh, const FaceView<const Real>& velocity,
                               FieldView<const Real> eddy_viscosity, const Stage<Real>& stage)
      : mesh_(mesh),
        u_(velocity[A]),
        v_(velocity[B]),
        eddy_(eddy_viscosity),
        viscosity_(stage.dissipation.viscosity),
        central_peclet_(lesser(stage.transport.central_limit * reciprocal(viscosity_), huge)) {}

  [[nodiscard]] EDDY_KERNEL TurbulentChange<Real> at(Index face) const {
    const Real own = u_(face);
    const Frame frame = frame_at(face);
    const Link back = through_center(face - a(), own, frame);
    const Link ahead = through_center(face, own, frame);
    const Link below = through_corner(face, own, frame);
    const Link above = through_corner(face + b(), own, frame);
    const Real per_volume = mesh_.inverse_gap(A, face) * mesh_.inverse_width(B, face) *
                            mesh_.inverse_depth(height_of(A), face);
    Real gain = (back.carried - ahead.carried) + (below.carried - above.carried);
    const Real stiffness = (back.stiffness + ahead.stiffness) + (below.stiffness + above.stiffness);
    Real hoop = 0;
    if constexpr (A == Axis::y && Mesh::may_revolve) {
      hoop = (2 * viscosity_ + eddy_(face - a()) + eddy_(face)) *
             square(mesh_.curvature(Height::edge, face));
    }
    if constexpr (Mesh::has_walls) {
      const Real open = mesh_.aperture(A, face);
      const Real along = (ahead.open - open) * ahead.area - (back.open - open) * back.area;
      const Real across = (above.open - open) * above.area - (below.open - open) * below.area;
      const auto drag = [&](Index cell) EDDY_INLINE {
        const Real normal = A == Axis::x ? mesh_.stress.xx(cell) : -mesh_.stress.xx(cell);
        return (normal * along + mesh_.stress.xy(cell) * across) / 2;
      };
      const Real before = drag(face - a());
      const Real after = drag(face);
      gain -= before + after;
      const Real inflow = (back.flux - ahead.flux) + (below.flux - above.flux);
      const Real of_bodies = mesh_.stress.of_body(face - a()) * before +
                             mesh_.stress.of_body(face) * after + own * inflow;
      const Real per_fluid =
          choose(open > 0, per_volume * reciprocal(greater(open, tiny)), Real{0});
      const Real tendency = gain * per_fluid - hoop * own;
      return {tendency, of_bodies * per_volume - (1 - open) * tendency,
              stiffness * per_fluid + hoop};
    } else {
      return {gain * per_volume - hoop * own, 0, stiffness * per_volume + hoop};
    }
  }

 private:
  static constexpr Axis B = other(A);
  static constexpr Real tiny = Real(1e-6);
  static constexpr Real sliver = Real(0.2);  // of a face
  static constexpr Real huge = Real(1e12);
  EDDY_KERNEL static constexpr Index a() { return unit(A); }
  EDDY_KERNEL static constexpr Index b() { return unit(B); }

  /// The wall's velocity. Only the flow relative to it is shared out among the links.
  struct Frame {
    Real along;
    Real across;
    Real fastest;  ///< Far above any relative speed here.
  };

  [[nodiscard]] EDDY_KERNEL Frame frame_at(Index face) const {
    if constexpr (Mesh::has_walls) {
      const Real along = mesh_.wall_velocities[A](face);
      const Real across = mesh_.wall_velocities[B](face);
      const auto pair =
          [](FieldView<const Real> field, Index low, Index high, Real wall)
              EDDY_INLINE { return std::abs(field(low) - wall) + std::abs(field(high) - wall); };
      return {along, across,
              pair(u_, face - a(), face + a(), along) + pair(u_, face - b(), face + b(), along) +
                  pair(v_, face - a(), face, across) +
                  pair(v_, face - a() + b(), face + b(), across) + std::abs(u_(face) - along)};
    } else {
      return {};
    }
  }

  struct Link {
    Real open;
    Real area;
    Real flux;     ///< Of volume, along the axis, as is the next.
    Real carried;  ///< Momentum beyond the face's own, by that flux and by the stress.
    Real stiffness;
  };

  [[nodiscard]] EDDY_KERNEL Real opening_at(Index corner) const {
    return choose(mesh_.distance(corner) > 0,
                  lesser(mesh_.aperture(A, corner), mesh_.aperture(A, corner - b())), Real{0});
  }

  /// What crosses a face of the other component goes to the links at its two ends, by how open they
  /// are. Even shares would drive a large flux through a sliver. This is that of its low end.
  [[nodiscard]] EDDY_KERNEL Real low_share(Index face) const {
    if constexpr (Mesh::has_walls) {
      const Real low = opening_at(face) + square(tiny);
      return low * reciprocal(low + opening_at(face + a()) + square(tiny));
    } else {
      return 0.5;
    }
  }

  [[nodiscard]] EDDY_KERNEL Real flux_along(Index face, Frame frame) const {
    return mesh_.aperture(A, face) * (u_(face) - frame.along) * face_area(mesh_, A, face);
  }
  [[nodiscard]] EDDY_KERNEL Real flux_across(Index face, Frame frame) const {
    return mesh_.aperture(B, face) * (v_(face) - frame.across) * face_area(mesh_, B, face);
  }

  /// The whole flux from the relative one. Continuity keeps that in proportion to the opening, but
  /// only roughly beside a wall that turns.
  EDDY_KERNEL static Real passed(Real flux, Real opening, Real of_wall, Frame frame) {
    return clamped(flux, -opening * frame.fastest, opening * frame.fastest) + opening * of_wall;
  }

  [[nodiscard]] EDDY_KERNEL Link through_center(Index cell, Real own, Frame frame) const {
    const Index next = cell + a();
    const Real open = lesser(mesh_.aperture(A, cell), mesh_.aperture(A, next));
    const Real area = control_area(mesh_, A, next, A);
    Real flux = (flux_along(cell, frame) + flux_along(next, frame)) / 2;
    if constexpr (Mesh::has_walls) {
      flux += (low_share(cell) - Real{0.5}) * flux_across(cell, frame) -
              (low_share(cell + b()) - Real{0.5}) * flux_across(cell + b(), frame);
      flux = passed(flux, open * area, frame.along, frame);
    }
    const Real conductance =
        open * area * (viscosity_ + eddy_(cell)) * mesh_.inverse_width(A, cell);
    Link link = advect({open, area, flux, 0, 0}, cell, a(), own, conductance);
    link.carried -= 2 * conductance * (u_(next) - u_(cell));
    link.stiffness += 3 * conductance;
    return link;
  }

  [[nodiscard]] EDDY_KERNEL Link through_corner(Index corner, Real own, Frame frame) const {
    const Index left = corner - a();
    const Index before = corner - b();
    const Real open = opening_at(corner);
    const Real area = control_area(mesh_, A, corner, B);
    Real flux = low_share(corner) * flux_across(corner, frame) +
                (1 - low_share(left)) * flux_across(left, frame);
    if constexpr (Mesh::has_walls) flux = passed(flux, open * area, frame.across, frame);
    const Real eddy = (eddy_(corner) + eddy_(left)) + (eddy_(before) + eddy_(left - b()));
    const Real resistance = open * area * (viscosity_ + eddy / 4);
    const Real conductance = resistance * mesh_.inverse_gap(B, corner);
    Link link = advect({open, area, flux, 0, 0}, before, b(), own, conductance);
    link.carried -= conductance * (u_(corner) - u_(before)) +
                    resistance * mesh_.inverse_gap(A, corner) * (v_(corner) - v_(left));
    link.stiffness += Real{1.5} * conductance;
    return link;
  }

  /// From the face `low` to the next along `step`. Upwinding beside a wall would add to its drag.
  /// Only slivers have it, since the flow through one could otherwise turn round and stay so.
  [[nodiscard]] EDDY_KERNEL Link advect(Link link, Index low, Index step, Real own,
                                        Real conductance) const {
    const Index high = low + step;
    link.carried =
        advected<BesideWalls::central, Real>(
            link.flux, {u_(low - step) - own, u_(low) - own, u_(high) - own, u_(high + step) - own},
            central_peclet_ * conductance, is_smooth(mesh_, A, low, step),
            is_smooth(mesh_, A, high, step)) /
        2;
    link.stiffness = std::abs(link.flux) / 2;
    if constexpr (Mesh::has_walls) {
      const Real upwinding = link.stiffness * greater(1 - link.open * (1 / sliver), Real{0});
      link.carried -= upwinding * (u_(high) - u_(low));
      link.stiffness += upwinding;
    }
    return link;
  }

  const Mesh& mesh_;
  FieldView<const Real> u_;
  FieldView<const Real> v_;
  FieldView<const Real> eddy_;
  Real viscosity_;
  Real central_peclet_;
};

}  // namespace eddyline
