// What moving walls do to a stage. The predictor has worked with the geometry of the stage's start,
// and left u + Δ. With that of its end,
//
//     u* = U + w·(u + Δ − U)
//
// and the wall's impulse is Δ, less what the flux through the face has gained.
#pragma once

#include <array>

#include "flow/fields.hpp"
#include "flow/momentum/viscous_stress.hpp"
#include "flow/stepping/stage.hpp"
#include "geometry/cut/cut_cells.hpp"
#include "geometry/moving/movers_view.hpp"

namespace eddyline {

template <class Real>
struct ApplyWallFriction {
  CutMesh<Real> mesh;
  const Stage<Real>* stage;
  FaceView<Real> predicted;
  FaceView<Real> impulse;

  EDDY_KERNEL void operator()(Index at) const {
    apply_wall_friction(Axis::x, at);
    apply_wall_friction(Axis::y, at);
  }

  EDDY_KERNEL void apply_wall_friction(Axis axis, Index at) const {
    const Real nu_dt = stage->transport.viscosity * stage->stage_dt;
    const Real w = mobility(mesh, axis, at, nu_dt);
    const Real u = w * predicted[axis](at) + (1 - w) * mesh.wall_velocity(axis, at);
    predicted[axis](at) = u;
    impulse[axis](at) -= flux_through(mesh, axis, at, u);
  }
};

/// When a thin wall passes the middle of a face, the face's two ends change places: it carried the
/// fluid ahead of the wall, and now carries that behind. It takes its velocity from the next face
/// on that side, in proportion to their distances from the wall.
template <class Real>
struct ChangeSides {
  CutMesh<Real> mesh;
  Owners<Real> owners;
  MoversView before;  ///< At the stage's start, as `velocity` is.
  FieldView<const bool> has_turned;
  FaceView<const Real> velocity;
  FaceView<Real> predicted;

  EDDY_KERNEL void operator()(Index at) const {
    if (!has_turned(at)) return;
    change(Axis::x, at);
    change(Axis::y, at);
  }

  EDDY_KERNEL void change(Axis axis, Index face) const {
    const Index up = unit(other(axis));
    const bool is_wet_below = mesh.distance(face) > 0;
    if (!has_turned(face + up) || is_wet_below == (mesh.distance(face + up) > 0)) return;
    const Index outwards = is_wet_below ? up * -1 : up;
    const Index wet_end = is_wet_below ? face : face + up;
    const Real near = mesh.distance(wet_end);
    const Real share = near / (near + greater(mesh.distance(wet_end + outwards), Real{0}));
    const auto wall = static_cast<Real>(
        before.velocity_of(owners.of_face(axis, face), mesh.face_point(axis, face))[axis]);
    predicted[axis](face) +=
        wall + share * (velocity[axis](face + outwards) - wall) - velocity[axis](face);
  }
};

/// Implicit viscosity draws the fluid towards walls at rest, and sees closed faces as they are in
/// `velocity`. This adds what the walls' own velocity does, at the time on which viscosity acts.
template <class Real>
struct LeadWalls {
  CutMesh<Real> mesh;
  Owners<Real> owners;
  MoversView before;  ///< At the stage's start.
  const Stage<Real>* stage;
  FaceView<Real> velocity;
  FaceView<Real> predicted;

  EDDY_KERNEL void operator()(Index at) const {
    lead(Axis::x, at);
    lead(Axis::y, at);
  }

  EDDY_KERNEL void lead(Axis axis, Index face) const {
    const Real rate = friction_rate<Real>(mesh, axis, face);
    const bool closed = mesh.aperture(axis, face) == 0;
    if (!closed && rate == 0) return;
    const auto start = static_cast<Real>(
        before.velocity_of(owners.of_face(axis, face), mesh.face_point(axis, face))[axis]);
    const Real led = start + stage->implicit_dt * stage->inverse_stage_dt *
                                 (mesh.wall_velocity(axis, face) - start);
    if (closed) {
      velocity[axis](face) = led;
    } else {
      predicted[axis](face) += stage->dissipation.viscosity * stage->stage_dt * rate * led;
    }
  }
};

/// Where two bodies overlap, the stencil has let viscosity act between their closed faces. No fluid
/// is there, so this takes it back.
template <class Real>
struct RemoveJointFriction {
  CutMesh<Real> mesh;
  Owners<Real> owners;
  MoversView movers;
  const Stage<Real>* stage;
  bool implicit;
  FaceView<Real> impulse;

  EDDY_KERNEL void operator()(Index at) const {
    const Real span = stage->dissipation.viscosity * (implicit ? stage->stage_dt : stage->weight);
    impulse.x(at) -= span * exchange(Axis::x, at);
    impulse.y(at) -= span * exchange(Axis::y, at);
  }

  [[nodiscard]] EDDY_KERNEL Real exchange(Axis axis, Index face) const {
    if (mesh.aperture(axis, face) > 0) return 0;
    const int own = owners.of_face(axis, face);
    const ViscosityField<Real> viscosity = viscosity_of(mesh);
    Real sum = 0;
    for (int n = 0; n < CellFace::count; ++n) {
      const auto [step, outward, between, next] = CellFace(face, n);
      if (mesh.aperture(axis, next) > 0 ||
          movers.mover_of(owners.of_face(axis, next)) == movers.mover_of(own))
        continue;
      const Index cell = between - unit(axis);
      const Real link =
          sides_of_face(mesh, axis, face, step).area_over_volume(outward) *
          (step == axis ? viscosity.at_center(cell) * mesh.inverse_width(axis, cell)
                        : viscosity.at_corner(between) * mesh.inverse_gap(step, between));
      const auto rigid =
          static_cast<Real>(movers.velocity_of(own, mesh.face_point(axis, next))[axis]);
      sum += link * (mesh.wall_velocity(axis, next) - rigid);
    }
    return sum;
  }
};

/// Gives each cell that a body may uncover next the mean pressure of the fluid around it, which is
/// the next solve's first guess there. Cells deeper in the body get 0.
template <class Real>
struct ExtendPressure {
  CutMesh<Real> mesh;
  Owners<Real> owners;
  MoversView movers;
  FieldView<Real> pressure;

  EDDY_KERNEL void operator()(Index cell) const {
    if (is_wet(mesh, cell) || !movers.moves_through_grid(owners.of_cell(cell))) return;
    // The weights come first, with no branch, so that a GPU loads all their apertures at once.
    std::array<Real, 9> weights;
    for (int n = 0; n < 9; ++n) {
      const Real weight = n % 2 == 1 ? 4 : 1;  // more for those that share a face with it
      weights[n] = choose(is_wet(mesh, neighbor(cell, n)), weight, Real{0});
    }
    Real sum = 0;
    Real total = 0;
    for (int n = 0; n < 9; ++n) {
      if (weights[n] > 0) sum += weights[n] * pressure(neighbor(cell, n));
      total += weights[n];
    }
    pressure(cell) = total > 0 ? sum / total : 0;
  }

  /// One of the 3 × 3 cells around a dry one. Beyond a side, it is that dry one itself.
  [[nodiscard]] EDDY_KERNEL Index neighbor(Index cell, int n) const {
    Index near = cell + Index{n % 3 - 1, n / 3 - 1};
    if (mesh.periodic.x) near.i = wrapped(near.i, mesh.cells.nx);
    if (mesh.periodic.y) near.j = wrapped(near.j, mesh.cells.ny);
    return box_of(mesh.cells).contains(near) ? near : cell;
  }
};

}  // namespace eddyline
