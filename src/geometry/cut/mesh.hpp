// The grid with its bodies, as stencils see it. Its forms all answer the same questions, so a
// stencil is written once and the compiler drops what the open form makes constant.
#pragma once

#include "compute/patch_mask.hpp"
#include "grid/finite_volume.hpp"
#include "grid/metric.hpp"

namespace eddyline {

/// Cells far from any body, which are equal unless they are given a Metric.
template <class Real, class Sizes = UniformMetric<Real>>
struct OpenMesh : Sizes {
  static constexpr bool has_walls = false;

  [[nodiscard]] EDDY_KERNEL Real aperture(Axis /*axis*/, Index /*face*/) const { return 1; }
  [[nodiscard]] EDDY_KERNEL Real friction(Axis /*axis*/, Index /*face*/) const { return 0; }
  [[nodiscard]] EDDY_KERNEL Real distance(Index /*corner*/) const { return 1; }
  [[nodiscard]] EDDY_KERNEL Real solid(Index /*cell*/) const { return 0; }
  [[nodiscard]] EDDY_KERNEL Real wall_velocity(Axis /*axis*/, Index /*face*/) const { return 0; }
  [[nodiscard]] EDDY_KERNEL Real displacement(Index /*cell*/) const { return 0; }
};

/// Any cells, within the window in which the geometry is stored.
template <class Real>
struct CutMesh : Metric<Real> {
  static constexpr bool has_walls = true;

  PerAxis<FieldView<const Real>> apertures;
  PerAxis<FieldView<const Real>> wall_rates;
  FieldView<const Real> distances;
  FieldView<const Real> solids;
  PerAxis<FieldView<const Real>> wall_velocities;
  FieldView<const Real> displacements;
  PerAxis<FieldView<const Real>> frictions;
  /// The reference viscosity over the fluid's own. Unlike the rest, it covers all of the grid.
  FieldView<const Real> fluidities;

  /// The wet fraction of a face. Beside a thin wall it may be above 1.
  [[nodiscard]] EDDY_KERNEL Real aperture(Axis axis, Index face) const {
    return apertures[axis](face);
  }
  /// λ: beside a wall, the five-point Laplacian of a velocity u errs by λ·u.
  [[nodiscard]] EDDY_KERNEL Real wall_rate(Axis axis, Index face) const {
    return wall_rates[axis](face);
  }
  /// What walls and porous zones take from a unit of velocity, over the reference viscosity. In a
  /// clear fluid of that viscosity it is λ.
  [[nodiscard]] EDDY_KERNEL Real friction(Axis axis, Index face) const {
    return frictions[axis](face);
  }
  /// To the nearest wall, and exact only near one. A corner is wet if it is above zero.
  [[nodiscard]] EDDY_KERNEL Real distance(Index corner) const { return distances(corner); }
  /// The solid fraction of a cell's area.
  [[nodiscard]] EDDY_KERNEL Real solid(Index cell) const { return solids(cell); }
  /// U: the velocity of the nearest body at the middle of a face, and 0 far from any.
  [[nodiscard]] EDDY_KERNEL Real wall_velocity(Axis axis, Index face) const {
    return wall_velocities[axis](face);
  }
  /// The room that moving walls give a cell's fluid in unit time.
  [[nodiscard]] EDDY_KERNEL Real displacement(Index cell) const { return displacements(cell); }
};

/// Any cells, anywhere. It tests each index, so it is for kernels that are small or run once.
template <class Real>
struct AnyMesh : CutMesh<Real> {
  Box window;

  [[nodiscard]] EDDY_KERNEL Real aperture(Axis axis, Index face) const {
    return window.contains(face) ? this->apertures[axis](face) : 1;
  }
  [[nodiscard]] EDDY_KERNEL Real wall_rate(Axis axis, Index face) const {
    return window.contains(face) ? this->wall_rates[axis](face) : 0;
  }
  [[nodiscard]] EDDY_KERNEL Real friction(Axis axis, Index face) const {
    return window.contains(face) ? this->frictions[axis](face) : 0;
  }
  [[nodiscard]] EDDY_KERNEL Real distance(Index corner) const {
    return window.contains(corner) ? this->distances(corner) : 1;
  }
  [[nodiscard]] EDDY_KERNEL Real solid(Index cell) const {
    return window.contains(cell) ? this->solids(cell) : 0;
  }
  [[nodiscard]] EDDY_KERNEL Real wall_velocity(Axis axis, Index face) const {
    return window.contains(face) ? this->wall_velocities[axis](face) : 0;
  }
  [[nodiscard]] EDDY_KERNEL Real displacement(Index cell) const {
    return window.contains(cell) ? this->displacements(cell) : 0;
  }
};

/// The fast forms, for a masked launch to choose from.
template <class Real>
struct MeshForms {
  OpenMesh<Real> open;
  CutMesh<Real> cut;

  EDDY_KERNEL const OpenMesh<Real>& operator[](Plain /*form*/) const { return open; }
  EDDY_KERNEL OpenMesh<Real, Metric<Real>> operator[](Graded /*form*/) const {
    return {static_cast<const Metric<Real>&>(cut)};
  }
  EDDY_KERNEL const CutMesh<Real>& operator[](Marked /*form*/) const { return cut; }
};

/// The mean velocity of a face, over its fluid and its solid.
template <class Mesh, class Real>
EDDY_KERNEL inline Real flux_through(const Mesh& mesh, Axis axis, Index face, Real velocity) {
  if constexpr (Mesh::has_walls) {
    const Real open = mesh.aperture(axis, face);
    return open * velocity + (1 - open) * mesh.wall_velocity(axis, face);
  } else {
    return velocity;
  }
}

/// Above zero if both ends of a face are wet.
template <class Mesh>
EDDY_KERNEL inline auto clearance(const Mesh& mesh, Axis axis, Index face) {
  return lesser(mesh.distance(face), mesh.distance(face + unit(other(axis))));
}

/// Whether a cell has an open face, and so a pressure.
template <class Mesh>
EDDY_KERNEL inline bool is_wet(const Mesh& mesh, Index cell) {
  return mesh.aperture(Axis::x, cell) + mesh.aperture(Axis::x, cell + unit(Axis::x)) +
             mesh.aperture(Axis::y, cell) + mesh.aperture(Axis::y, cell + unit(Axis::y)) >
         0;
}

/// The part of a cell's area that takes part in the flow.
template <class Mesh>
EDDY_KERNEL inline auto fluid_fraction(const Mesh& mesh, Index cell) {
  const auto fraction = 1 - mesh.solid(cell);
  return choose(is_wet(mesh, cell), fraction, decltype(fraction){0});
}

}  // namespace eddyline
