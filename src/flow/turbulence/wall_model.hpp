// The wall model, and the eddy viscosity that results.
//
// The grid does not see the profile within a cell of a wall. There the velocity goes on straight,
// with the slope that it has at that height, and so slips along the wall. The eddy viscosity is the
// one at that height too, which makes the stress the same as the law of the wall has it.
#pragma once

#include <cmath>

#include "flow/diagnostics/wall_site.hpp"
#include "flow/turbulence/turbulent_mesh.hpp"
#include "flow/turbulence/wall_law.hpp"

namespace eddyline {

template <class Real>
struct WallModel {
  struct Shear {
    Real friction_velocity;
    PerAxis<Real> stress;  ///< On the wall, over the density.
  };

  BoundaryKernel<Real> sides;
  FaceView<const Real> aperture;
  FaceView<const Real> velocity;
  WallLaw<Real> law;

  [[nodiscard]] EDDY_KERNEL Shear shear(Index cell, const WallCell& wall, Real viscosity) const {
    const auto relative = [&](Axis axis) EDDY_INLINE {
      const Real of_wall = wall_velocity(axis, cell, wall);
      return sampled(axis, cell, wall, of_wall);
    };
    const PerAxis<Real> tangent{wall.normal.y, -wall.normal.x};
    const Real along = relative(Axis::x) * tangent.x + relative(Axis::y) * tangent.y;
    const Real friction = law.friction_velocity(
        std::abs(along), WallCell::sample_height * wall.size, viscosity, wall.roughness);
    const Real stress = std::copysign(square(friction), along);
    return {friction, {stress * tangent.x, stress * tangent.y}};
  }

 private:
  /// Bilinear over the faces that are open. It reads no ghosts.
  [[nodiscard]] EDDY_KERNEL Real sampled(Axis axis, Index cell, const WallCell& wall,
                                         Real less) const {
    PerAxis<Real> place{wall.sample.x, wall.sample.y};
    place[other(axis)] -= Real{0.5};
    const PerAxis<Real> first{std::floor(place.x), std::floor(place.y)};
    const Index low = cell + Index{static_cast<int>(first.x), static_cast<int>(first.y)};
    Real sum = 0;
    Real total = 0;
    EDDY_UNROLL
    for (int n = 0; n < 4; ++n) {
      const Index face = inner_face(sides.mesh, axis, low + Index{n % 2, n / 2});
      const Real weight = lesser(aperture[axis](face), Real{1}) *
                          std::abs(place.x - first.x - static_cast<Real>(1 - n % 2)) *
                          std::abs(place.y - first.y - static_cast<Real>(1 - n / 2));
      sum += weight * (velocity[axis](face) - less);
      total += weight;
    }
    return total > 0 ? sum / total : 0;
  }

  [[nodiscard]] EDDY_KERNEL Real wall_velocity(Axis axis, Index cell, const WallCell& wall) const {
    const AnyMesh<Real>& mesh = sides.mesh;
    const Index foot = inner_cell(mesh, cell + Index{wall.foot.x, wall.foot.y});
    if (wall.side < 0)
      return (mesh.wall_velocity(axis, foot) + mesh.wall_velocity(axis, foot + unit(axis))) / 2;
    if (normal_of(static_cast<Side>(wall.side)) == axis) return 0;
    return (sides.values(foot[axis], wall.side).tangential +
            sides.values(foot[axis] + 1, wall.side).tangential) /
           2;
  }
};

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
        const Real slope = model.kappa * store_shear(cell, wall, model.viscosity);
        if (kind == CellKind::cut) own = slope * wall_distance(cell);
        counted =
            kind == CellKind::cut ? slope * wall.size : own * lift_of(wall, wall_distance(cell));
      }
    }
    working(cell) = own;
    eddy_viscosity(cell) = model.eddy_viscosity(counted);
  }

  /// Returns the friction velocity.
  [[nodiscard]] EDDY_KERNEL Real store_shear(Index cell, const WallCell& wall,
                                             Real viscosity) const {
    const auto [friction, on_wall] = walls.shear(cell, wall, viscosity);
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
      const Real quiet = SpalartAllmaras<Real>::quiet * stage->dissipation.viscosity;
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

template <class Real>
struct SampleWallLaw {
  WallModel<Real> walls;
  double viscosity;
  double density;
  const double* roughnesses;
  const WallSite* sites;
  WallSample* samples;

  EDDY_KERNEL void operator()(Index at) const {
    const WallSite site = sites[at.i];
    WallSample& sample = samples[at.i];
    if (std::isnan(sample.pressure)) return;
    const WallCell wall =
        wall_cell(walls.sides.mesh, site.cell, site.at, site.normal, roughnesses[site.body]);
    const auto [friction, stress] = walls.shear(site.cell, wall, static_cast<Real>(viscosity));
    sample.friction = Point{stress.x, stress.y} * density;
    sample.y_plus = WallCell::sample_height * wall.size * friction / viscosity;
  }
};

}  // namespace eddyline
