// Vorticity, ω = ∂v/∂x − ∂u/∂y, at cell corners and at cell centres.
#pragma once

#include "flow/fields.hpp"
#include "geometry/cut/mesh.hpp"

namespace eddyline {

/// The slope of a component of the velocity across itself: ∂u/∂y or ∂v/∂x.
template <class Real, class Mesh>
EDDY_KERNEL inline Real cross_slope(const Mesh& mesh, const FaceView<const Real>& velocity,
                                    Axis component, Index corner) {
  const Axis across = other(component);
  const Index before = corner - unit(across);
  const Real jump = velocity[component](corner) - velocity[component](before);
  if (!Mesh::has_walls) return jump * mesh.inverse_gap(across, corner);
  // What the fluid has beyond the wall's velocity sits in the middle of its face's wet part. Two
  // slivers resolve no gradient.
  const Real rigid = mesh.wall_velocity(component, corner) - mesh.wall_velocity(component, before);
  const auto wet = [&](Index face) EDDY_INLINE {
    return lesser(mesh.aperture(component, face), Real{1}) * mesh.width(across, face);
  };
  const Real apart = greater(wet(corner) + wet(before), mesh.gap(across, corner)) / 2;
  return (jump - rigid) * reciprocal(apart) + rigid * mesh.inverse_gap(across, corner);
}

template <class Real, class Mesh>
EDDY_KERNEL inline Real corner_vorticity(const Mesh& mesh, const FaceView<const Real>& velocity,
                                         Index corner) {
  return cross_slope(mesh, velocity, Axis::y, corner) -
         cross_slope(mesh, velocity, Axis::x, corner);
}

/// The mean over a cell's wet corners.
template <class Real, class Mesh>
EDDY_KERNEL inline Real cell_vorticity(const Mesh& mesh, const FaceView<const Real>& velocity,
                                       Index cell) {
  Real sum = 0;
  Real count = 0;
  const auto add = [&](Index corner) EDDY_INLINE {
    const Real wet = choose(mesh.distance(corner) > 0, Real{1}, Real{0});
    sum += wet * corner_vorticity(mesh, velocity, corner);
    count += wet;
  };
  add(cell);
  add(cell + Index{1, 0});
  add(cell + Index{0, 1});
  add(cell + Index{1, 1});
  return sum / greater(count, Real{1});
}

}  // namespace eddyline
