// What turbulence does to a scalar's mesh. The eddy diffusivity widens each face's passage, and a
// wall reaches the cell beside it through the resistance that the law of the wall gives.
#pragma once

#include <cmath>

#include "flow/boundary/boundary_layout.hpp"
#include "flow/scalars/scalar_mesh.hpp"
#include "flow/turbulence/wall_cell.hpp"
#include "flow/turbulence/wall_law.hpp"

namespace eddyline {

/// It follows FitScalarMesh, and may be repeated whenever the turbulence has changed.
template <class Real>
struct AddEddyDiffusion {
  FitScalarMesh<Real> fit;
  EddyFields<Real> eddies;
  FieldView<const BoundaryFace> faces;
  Real viscosity;
  Real diffusivity;
  PerAxis<Real> buoyancy;
  FieldView<const Real> values;  ///< A ghost has the value on its side.

  EDDY_KERNEL void operator()(Index at) const {
    const Extent cells = fit.mesh.cells;
    if (at.j < cells.ny) fit.passage.x(at) = passage_of(Axis::x, at);
    if (at.i < cells.nx) fit.passage.y(at) = passage_of(Axis::y, at);
    if (box_of(cells).contains(at) && eddies.cells(at).kind >= CellKind::near) hold_walls(at);
  }

  /// The whole diffusivity over the molecular one.
  [[nodiscard]] EDDY_KERNEL Real gain(Real eddy_viscosity) const {
    return 1 + eddy_viscosity * reciprocal(static_cast<Real>(turbulent_prandtl) * diffusivity);
  }

  [[nodiscard]] EDDY_KERNEL Real passage_of(Axis axis, Index face) const {
    const Real open = fit.passage_of(axis, face);
    if (open > 0 && is_on_boundary(fit.mesh, axis, face)) {
      const bool is_high = face[axis] > 0;
      const Index cell = is_high ? face - unit(axis) : face;
      const int side = 2 * static_cast<int>(axis) + (is_high ? 1 : 0);
      if (faces(face[other(axis)], side).type == BoundaryType::wall &&
          eddies.cells(cell).kind == CellKind::cut) {
        const Real width = fit.mesh.width(axis, cell);
        const Real excess = values(is_high ? face : face - unit(axis)) - values(cell);
        return open * width /
               (2 * stirred(thickness(cell, width, width / 2), free_layer(cell, excess)));
      }
    }
    return open *
           gain((eddies.eddy_viscosity(face - unit(axis)) + eddies.eddy_viscosity(face)) / 2);
  }

  /// Of still fluid that resists as much as the way from the wall to a point in a cut cell. As the
  /// velocity does, the scalar goes on straight below the height of one cell.
  [[nodiscard]] EDDY_KERNEL Real thickness(Index cell, Real size, Real distance) const {
    constexpr Real least_share = Real(0.2);
    const Real y_plus = size * eddies.friction_velocity(cell) / viscosity;
    const Real to_top = size * share_of_resistance(y_plus, viscosity / diffusivity);
    return greater(to_top - (size - distance) / gain(eddies.eddy_viscosity(cell)),
                   least_share * to_top);
  }

  /// A wall that differs from the fluid by `excess` stirs it by buoyancy, in a layer that no cell
  /// resolves. This is the inverse cube of that layer's thickness, from Nu = 0.13·Ra^⅓. Light fluid
  /// stays under a ceiling, and heavy fluid on a floor.
  [[nodiscard]] EDDY_KERNEL Real free_layer(Index cell, Real excess) const {
    constexpr Real factor = Real(0.13 * 0.13 * 0.13);
    const PerAxis<float> normal = eddies.cells(cell).normal;
    const Real lift = std::abs(excess) * std::sqrt(square(buoyancy.x) + square(buoyancy.y));
    const Real away = excess * (buoyancy.x * normal.x + buoyancy.y * normal.y);
    return factor * greater(lift + lesser(away, Real{0}), Real{0}) / viscosity / diffusivity;
  }

  /// Forced and free convection add in the third power (Churchill, 1977).
  EDDY_KERNEL static Real stirred(Real forced, Real free) {
    return free > 0 ? forced / std::cbrt(1 + free * forced * square(forced)) : forced;
  }

  EDDY_KERNEL void hold_walls(Index cell) const {
    const Real area = fit.contact.area(cell);
    if (area == 0 || eddies.cells(cell).kind != CellKind::cut) {
      fit.terms.hold(cell) = 0;
      return;
    }
    const Condition& condition = fit.condition(fit.owners.of_cell(cell));
    const Real wetted = per_cell_volume(fit.mesh, cell, area);
    const Real forced = thickness(cell, eddies.cells(cell).size, eddies.wall_distance(cell));
    if (condition.fixed) {
      const Real layer = stirred(forced, free_layer(cell, fit.terms.value(cell) - values(cell)));
      const Real resistance = layer + static_cast<Real>(condition.film(fit.diffusivity));
      fit.terms.hold(cell) = fit.terms.hold(cell) > 0 ? wetted / resistance : 0;
      fit.contact.pull(cell) = layer / resistance;
    } else {
      // The excess and the layer depend on each other, but that only as a cube root.
      const Real slope = fit.terms.supply(cell) / wetted / diffusivity;
      Real layer = forced;
      for (int n = 0; n < 5; ++n) layer = stirred(forced, free_layer(cell, slope * layer));
      fit.terms.value(cell) = slope * layer;
    }
  }
};

}  // namespace eddyline
