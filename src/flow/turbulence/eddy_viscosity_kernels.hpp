// The eddy viscosity that follows from ν̃ and from the wall model, and its ghosts.
#pragma once

#include <cmath>

#include "flow/turbulence/wall_model.hpp"

namespace eddyline {

/// What ν̃ counts as in a whole cell's eddy viscosity, over what it is.
template <class Real>
EDDY_KERNEL inline Real lift_of(const WallCell& wall, Real distance) {
  return wall.kind == CellKind::near ? greater(wall.size / distance, Real{1}) : 1;
}

/// Gives ν̃ the change that is due, and writes ν_t and the stress of the walls.
template <class Real>
struct UpdateEddyViscosity {
  static constexpr bool has_graded_form = true;

  WallModel<Real> walls;
  const Stage<Real>* stage;
  bool takes_change;
  FieldView<const Real> change;
  FieldView<const WallCell> cells;
  FieldView<const Real> wall_distance;
  FieldView<Real> working;
  FieldView<Real> eddy_viscosity;
  FieldView<Real> friction_velocity;
  WallStress<FieldView<Real>> stress;
  bool has_transition;
  FieldView<const Real> outer_slope;  ///< Only then.

  template <class Form>
  EDDY_KERNEL void operator()(Index cell, Form /*form*/) const {
    const SpalartAllmaras<Real> model{stage->dissipation.viscosity};
    const Real due = change(cell);
    Real own = working(cell) + choose(takes_change, due, Real{0});
    Real counted = own;
    if constexpr (std::is_same_v<Form, Marked>) {
      const CellKind kind = cells(cell).kind;
      if (kind == CellKind::dry) {
        own = counted = 0;
      } else if (kind != CellKind::far) {
        const WallCell wall = cells(cell);
        const Real outer = has_transition ? outer_slope(cell) : any_slope;
        const Real slope =
            lesser(model.kappa * store_shear(cell, wall, model.viscosity, outer), outer);
        if (kind == CellKind::cut) own = slope * wall_distance(cell);
        counted =
            kind == CellKind::cut ? slope * wall.size : own * lift_of(wall, wall_distance(cell));
      }
    }
    working(cell) = own;
    eddy_viscosity(cell) = model.eddy_viscosity(counted);
  }

  /// Returns the friction velocity.
  [[nodiscard]] EDDY_KERNEL Real store_shear(Index cell, const WallCell& wall, Real viscosity,
                                             Real outer) const {
    const auto [friction, on_wall] = walls.shear(cell, wall, viscosity, outer);
    stress.xx(cell) = 2 * on_wall.x * wall.normal.x;
    stress.xy(cell) = on_wall.x * wall.normal.y + on_wall.y * wall.normal.x;
    stress.of_body(cell) = wall.side < 0 ? 1 : 0;
    return friction_velocity(cell) = friction;
  }
};

/// Takes ν̃ from an eddy viscosity that has been written to, or that of `ambient` if there is none.
template <class Real>
struct AdoptEddyViscosity {
  SpalartAllmaras<Real> model;
  Real ambient;
  FieldView<const WallCell> cells;
  FieldView<const Real> wall_distance;
  FieldView<const Real> eddy_viscosity;
  FieldView<Real> working;

  EDDY_KERNEL void operator()(Index cell) const {
    constexpr Real rounding = Real(1e-5);
    const Real lift = lift_of(cells(cell), wall_distance(cell));
    const Real given = eddy_viscosity(cell);
    const Real known = model.eddy_viscosity(lift * working(cell));
    if (working(cell) != 0 && std::abs(given - known) <= rounding * known) return;
    const bool is_given = given > Real(1e-12) * model.viscosity;
    working(cell) = is_given ? model.working_variable(given) / lift : ambient;
  }
};

/// A ghost has the values of the cell that it stands for, but fluid that enters brings its own ν̃.
template <class Real>
struct FillEddyGhosts {
  BoundaryKernel<Real> sides;
  const Stage<Real>* stage;
  Real quiet_level;
  const Real* inflow_lengths;  ///< For each boundary, ν̃ over the speed of the fluid that enters.
  FaceView<const Real> velocity;
  FieldView<Real> working;
  FieldView<Real> eddy_viscosity;
  WallStress<FieldView<Real>> stress;

  EDDY_KERNEL void operator()(Index at) const {
    const BoundaryPlace place(at, sides.mesh.cells);
    if (!place.is_face()) return;
    const Index ghost = place.cell(-1);
    copy(ghost);
    const int last = sides.mesh.cells.ny - 1;
    if (place.normal == Axis::x && place.along == 0) copy(ghost - unit(Axis::y));
    if (place.normal == Axis::x && place.along == last) copy(ghost + unit(Axis::y));
    if (const Halo halo(place, sides.mesh.periodic); halo.exists())
      return halo.fill_cells<2>(working);
    const Real entering = place.inward * velocity[place.normal](place.face(0));
    const int boundary = sides.faces(at).boundary;
    Real beyond = working(place.cell(0));
    if (entering > 0 && boundary >= 0) {
      const Real quiet = quiet_level * stage->dissipation.viscosity;
      beyond = greater(quiet, entering * inflow_lengths[boundary]);
    }
    working(ghost) = working(place.cell(-2)) = beyond;
  }

  EDDY_KERNEL void copy(Index ghost) const {
    const Index inner = inner_cell(sides.mesh, ghost);
    const Real eddy = eddy_viscosity(inner);
    const WallStress<Real> of_wall{stress.xx(inner), stress.xy(inner), stress.of_body(inner)};
    eddy_viscosity(ghost) = eddy;
    stress.xx(ghost) = of_wall.xx;
    stress.xy(ghost) = of_wall.xy;
    stress.of_body(ghost) = of_wall.of_body;
  }
};

}  // namespace eddyline
