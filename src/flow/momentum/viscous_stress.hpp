// The viscous stress τ = ν·∇u, over the density, and the friction of walls. Explicit and implicit
// steps both take them from here.
#pragma once

#include "geometry/cut/mesh.hpp"

namespace eddyline {

/// A viscosity is asked for at the centres of cells and at their corners.
template <class Real>
struct UniformViscosity {
  Real value;

  [[nodiscard]] EDDY_KERNEL Real at_center(Index /*cell*/) const { return value; }
  [[nodiscard]] EDDY_KERNEL Real at_corner(Index /*corner*/) const { return value; }
};

/// The stresses on the control volumes of the velocity along `A`, each from the velocities on both
/// sides of where it acts.
template <Axis A, class Real, class Mesh, class Viscosity = UniformViscosity<Real>>
struct ViscousStress {
  const Mesh& mesh;
  Viscosity viscosity;

  [[nodiscard]] EDDY_KERNEL Real normal(Index cell, Real low, Real high) const {
    return viscosity.at_center(cell) * mesh.inverse_width(A, cell) * (high - low);
  }
  [[nodiscard]] EDDY_KERNEL Real shear(Index corner, Real low, Real high) const {
    return viscosity.at_corner(corner) * mesh.inverse_gap(other(A), corner) * (high - low);
  }
  /// What the stress around the axis of revolution takes from each unit of the velocity: ν/r².
  [[nodiscard]] EDDY_KERNEL Real hoop_rate(Index face) const {
    if constexpr (A == Axis::x) {
      return 0;
    } else {
      return viscosity.value * square(mesh.curvature(Height::edge, face));
    }
  }
};

/// The share of a velocity that outlasts a wall's friction over a stage, which is taken implicitly.
/// `nu_dt` is ν times the stage's span. It is 0 on a closed face. Beside a thin wall λ
/// may be negative, which an implicit step's span would magnify without bound.
template <bool MayBeImplicit = true, class Real, class Mesh>
EDDY_KERNEL inline Real mobility(const Mesh& mesh, Axis axis, Index face, Real nu_dt) {
  if constexpr (Mesh::has_walls) {
    const Real hold = 1 + nu_dt * mesh.wall_rate(axis, face);
    return choose(mesh.aperture(axis, face) > 0,
                  reciprocal(MayBeImplicit ? greater(hold, Real{0.9}) : hold), Real{0});
  } else {
    return 1;
  }
}

/// Whether two open faces across `axis` meet at this corner with solid between them. Each then sees
/// the other as moving with the wall.
template <class Mesh>
EDDY_KERNEL inline bool is_thin_wall(const Mesh& mesh, Axis axis, Index corner) {
  const auto narrower =
      lesser(mesh.aperture(axis, corner), mesh.aperture(axis, corner - unit(other(axis))));
  return choose(mesh.distance(corner) > 0, decltype(narrower){0}, narrower) > 0;
}

/// What a face loses to walls that have no face of their own, by λ and to thin walls, for each unit
/// of its velocity and of viscosity.
template <class Real, class Mesh>
EDDY_KERNEL inline Real friction_rate(const Mesh& mesh, Axis axis, Index face) {
  const Axis across = other(axis);
  const auto thin = [&](Index corner) EDDY_INLINE {
    return choose(is_thin_wall(mesh, axis, corner), mesh.inverse_gap(across, corner), Real{0});
  };
  return mesh.wall_rate(axis, face) +
         sides_of_face(mesh, axis, face, across).gross(thin(face), thin(face + unit(across)));
}

}  // namespace eddyline
