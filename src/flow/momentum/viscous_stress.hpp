// The viscous stress τ = ν·∇u, over the density, and the friction of walls. Explicit and implicit
// steps both take them from here.
#pragma once

#include "geometry/cut/mesh.hpp"

namespace eddyline {

/// The viscosity over its reference value: at the centres of cells, at their corners and on their
/// faces.
template <class Real>
struct UniformViscosity {
  [[nodiscard]] EDDY_KERNEL Real at_center(Index /*cell*/) const { return 1; }
  [[nodiscard]] EDDY_KERNEL Real at_corner(Index /*corner*/) const { return 1; }
  [[nodiscard]] EDDY_KERNEL Real at_face(Axis /*axis*/, Index /*face*/) const { return 1; }
};

/// Its means are harmonic, as for layers that are sheared across.
template <class Real>
struct ViscosityField {
  FieldView<const Real> fluidity;

  [[nodiscard]] EDDY_KERNEL Real at_center(Index cell) const { return reciprocal(fluidity(cell)); }
  [[nodiscard]] EDDY_KERNEL Real at_corner(Index corner) const {
    return 4 * reciprocal(pair(Axis::x, corner) + pair(Axis::x, corner - unit(Axis::y)));
  }
  [[nodiscard]] EDDY_KERNEL Real at_face(Axis axis, Index face) const {
    return 2 * reciprocal(pair(axis, face));
  }
  [[nodiscard]] EDDY_KERNEL Real pair(Axis axis, Index face) const {
    return fluidity(face - unit(axis)) + fluidity(face);
  }
};

template <class Real>
EDDY_KERNEL inline ViscosityField<Real> viscosity_of(const CutMesh<Real>& mesh) {
  return {mesh.fluidities};
}

/// The stresses on the control volumes of the velocity along `A`, each from the velocities on both
/// sides of where it acts.
template <Axis A, class Real, class Mesh, class Viscosity = UniformViscosity<Real>>
struct ViscousStress {
  const Mesh& mesh;
  Real reference;
  Viscosity viscosity;

  [[nodiscard]] EDDY_KERNEL Real normal(Index cell, Real low, Real high) const {
    return reference * viscosity.at_center(cell) * mesh.inverse_width(A, cell) * (high - low);
  }
  [[nodiscard]] EDDY_KERNEL Real shear(Index corner, Real low, Real high) const {
    return reference * viscosity.at_corner(corner) * mesh.inverse_gap(other(A), corner) *
           (high - low);
  }
  /// What the stress around the axis of revolution takes from a face: ν·v/r².
  [[nodiscard]] EDDY_KERNEL Real hoop(Index face, Real velocity) const {
    if constexpr (A == Axis::y && Mesh::may_revolve) {
      return reference * viscosity.at_face(A, face) * square(mesh.curvature(Height::edge, face)) *
             velocity;
    } else {
      return 0;
    }
  }
};

/// The share of a velocity that outlasts a wall's friction over a stage, which is taken implicitly.
/// `nu_dt` is ν times the stage's span. It is 0 on a closed face. Beside a thin wall λ
/// may be negative, which an implicit step's span would magnify without bound.
template <bool MayBeImplicit = true, class Real, class Mesh>
EDDY_KERNEL inline Real mobility(const Mesh& mesh, Axis axis, Index face, Real nu_dt) {
  if constexpr (Mesh::has_walls) {
    const Real hold = 1 + nu_dt * mesh.friction(axis, face);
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

/// What a face loses by λ, to thin walls and to porous zones, for each unit of its velocity and of
/// the reference viscosity.
template <class Real, class Mesh, class Viscosity>
EDDY_KERNEL inline Real friction_rate(const Mesh& mesh, Axis axis, Index face,
                                      const Viscosity& viscosity) {
  const Axis across = other(axis);
  const auto thin = [&](Index corner) EDDY_INLINE {
    return choose(is_thin_wall(mesh, axis, corner),
                  viscosity.at_corner(corner) * mesh.inverse_gap(across, corner), Real{0});
  };
  return mesh.friction(axis, face) +
         sides_of_face(mesh, axis, face, across).gross(thin(face), thin(face + unit(across)));
}

template <class Real, class Mesh>
EDDY_KERNEL inline Real friction_rate(const Mesh& mesh, Axis axis, Index face) {
  return friction_rate<Real>(mesh, axis, face, viscosity_of(mesh));
}

}  // namespace eddyline
