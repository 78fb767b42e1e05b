// Advection and viscosity of one velocity component, in finite-volume form:
//
//     ∂u/∂t = −∇·(F·u − τ)
//
// F is the volume flux through the sides of a face's control volume. `A` is the component's axis.
#pragma once

#include <array>
#include <cstdint>

#include "flow/fields.hpp"
#include "flow/momentum/viscous_stress.hpp"
#include "flow/stepping/stage.hpp"

namespace eddyline {

/// What stands in for QUICK there.
enum class BesideWalls : std::uint8_t { first_order, central };

/// Four times the momentum that is carried across the midpoint of four values in a row, from twice
/// the flux: the halves of both means are left to the caller. It is central up to a flux of
/// `limit`. `smooth` tells for each direction of the flux whether its three upwind-biased values
/// are clear of walls.
template <BesideWalls Fallback, class Real>
EDDY_KERNEL inline Real advected(Real flux, const std::array<Real, 4>& u, Real limit,
                                 bool smooth_before, bool smooth_after) {
  const Real excess = flux - clamped(flux, -limit, limit);
  const Real jump = u[2] - u[1];
  // Eight times QUICK less central.
  const Real instead = Fallback == BesideWalls::central ? 0 : 4 * jump;
  const Real from_before = choose(smooth_before, u[1] - u[0] - jump, -instead);
  const Real from_after = choose(smooth_after, jump - (u[3] - u[2]), instead);
  const Real bias = excess * choose(excess > 0, from_before, from_after);
  return flux * (u[1] + u[2]) + bias * Real{0.25};
}

/// Whether a face and its two neighbours along `step` have only wet ends.
template <class Mesh>
EDDY_KERNEL inline bool is_smooth(const Mesh& mesh, Axis axis, Index face, Index step) {
  return lesser(clearance(mesh, axis, face),
                lesser(clearance(mesh, axis, face - step), clearance(mesh, axis, face + step))) > 0;
}

template <class Real>
struct MomentumChange {
  Real tendency;
  Real into_walls;  ///< The part of −tendency that no neighbour gains.
};

template <Axis A, class Real, class Mesh, class Viscosity = UniformViscosity<Real>>
class MomentumStencil {
 public:
  EDDY_KERNEL MomentumStencil(const Mesh& mesh, const FaceView<const Real>& velocity,
                              Transport<Real> transport, Viscosity viscosity = {})
      : mesh_(mesh),
        u_(velocity[A]),
        v_(velocity[B]),
        central_limit_(2 * transport.central_limit),
        stress_{mesh, 4 * transport.viscosity, viscosity} {}

  [[nodiscard]] EDDY_KERNEL MomentumChange<Real> at(Index face) const {
    const bool shut_below = is_thin_wall(mesh_, A, face);
    const bool shut_above = is_thin_wall(mesh_, A, face + b());
    const Real below = through_corner(face, shut_below, false);
    const Real above = through_corner(face + b(), false, shut_above);
    const auto along = sides_of_face(mesh_, A, face, A).scaled(0.25);
    const auto across = sides_of_face(mesh_, A, face, B).scaled(0.25);
    return {along.net(through_center(face - a()), through_center(face)) + across.net(below, above) -
                stress_.hoop(face, u_(face) / 4),
            across.net(choose(shut_above, above, Real{0}), choose(shut_below, below, Real{0}))};
  }

 private:
  static constexpr Axis B = other(A);
  EDDY_KERNEL static constexpr Index a() { return unit(A); }
  EDDY_KERNEL static constexpr Index b() { return unit(B); }

  [[nodiscard]] EDDY_KERNEL Real through_center(Index cell) const {
    const Index next = cell + a();
    const Real flux =
        flux_through(mesh_, A, cell, u_(cell)) + flux_through(mesh_, A, next, u_(next));
    return advected<BesideWalls::first_order, Real>(
               flux, {u_(cell - a()), u_(cell), u_(next), u_(next + a())},
               central_limit_ * stress_.viscosity.at_center(cell) * mesh_.inverse_width(A, cell),
               is_smooth(mesh_, A, cell, a()), is_smooth(mesh_, A, next, a())) -
           stress_.normal(cell, u_(cell), u_(next));
  }

  [[nodiscard]] EDDY_KERNEL Real through_corner(Index corner, bool hide_before,
                                                bool hide_after) const {
    const Index left = corner - a();
    const Index before = corner - b();
    const Real share = 2 * mesh_.share_before(A, corner);
    const Real flux = share * flux_through(mesh_, B, left, v_(left)) +
                      (2 - share) * flux_through(mesh_, B, corner, v_(corner));
    const Real low = choose(hide_before, mesh_.wall_velocity(A, before), u_(before));
    const Real high = choose(hide_after, mesh_.wall_velocity(A, corner), u_(corner));
    return advected<BesideWalls::first_order, Real>(
               flux, {u_(before - b()), low, high, u_(corner + b())},
               central_limit_ * stress_.viscosity.at_corner(corner) * mesh_.inverse_gap(B, corner),
               is_smooth(mesh_, A, before, b()), is_smooth(mesh_, A, corner, b())) -
           stress_.shear(corner, low, high);
  }

  const Mesh& mesh_;
  FieldView<const Real> u_;
  FieldView<const Real> v_;
  Real central_limit_;
  ViscousStress<A, Real, Mesh, Viscosity> stress_;  // four times, as the advected momentum is
};

}  // namespace eddyline
