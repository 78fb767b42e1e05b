// What turbulence adds to the stages of a step in time.
#pragma once

#include "compute/accumulator.hpp"
#include "flow/turbulence/turbulent_stencil.hpp"
#include "flow/turbulence/working_stencil.hpp"

namespace eddyline {

/// All that the stencils read.
template <class Real>
struct TurbulentKernel {
  static constexpr int registers = many_registers<Real>;
  static constexpr bool has_graded_form = true;

  TurbulentMeshes<Real> meshes;
  const Stage<Real>* stage;
  FaceView<const Real> velocity;
  FieldView<const Real> eddy_viscosity;
  FieldView<const Real> working;
  FieldView<const Real> wall_distance;
  Real onset;

  template <Axis A, class Mesh>
  [[nodiscard]] EDDY_KERNEL TurbulentChange<Real> of_velocity(const Mesh& mesh, Index face) const {
    return TurbulentStencil<A, Real, Mesh>(mesh, velocity, eddy_viscosity, *stage).at(face);
  }

  template <class Mesh>
  [[nodiscard]] EDDY_KERNEL WorkingChange<Real> of_working(const Mesh& mesh, Index cell) const {
    return WorkingStencil<Real, Mesh>(mesh, velocity, working,
                                      {stage->dissipation.viscosity, onset})
        .at(cell, wall_distance(cell));
  }
};

template <class Real, Axis A>
struct FindTendency : TurbulentKernel<Real> {
  FieldView<Real> tendency;
  FieldView<Real> into_walls;

  template <class Form>
  EDDY_KERNEL void operator()(Index face, Form form) const {
    const TurbulentChange<Real> change = this->template of_velocity<A>(this->meshes[form], face);
    tendency(face) = change.tendency;
    into_walls(face) = change.into_walls;
  }
};

/// What the stage adds to ν̃.
template <class Real>
struct FindWorkingChange : TurbulentKernel<Real> {
  bool is_first;
  FieldView<Real> tendency;  ///< Of the stage before, and then of this one.
  FieldView<Real> change;

  template <class Form>
  EDDY_KERNEL void operator()(Index cell, Form form) const {
    const Real now = this->of_working(this->meshes[form], cell).tendency;
    const Real before = tendency(cell);
    change(cell) =
        this->stage->gamma_dt * now + this->stage->zeta_dt * choose(is_first, Real{0}, before);
    tendency(cell) = now;
  }
};

/// A face that a moving wall uncovers joins fluid that slips along that wall. So each closed face
/// takes the velocity there, half a cell beyond its open neighbours, and keeps it only if it opens.
template <class Real>
struct ExtendSlip {
  static constexpr bool has_graded_form = true;

  WalledMesh<Real> mesh;
  FaceView<Real> predicted;

  template <class Form>
  EDDY_KERNEL void operator()(Index at, Form /*form*/) const {
    if constexpr (std::is_same_v<Form, Marked>) {
      if (at.j < mesh.cells.ny) extend(Axis::x, at);
      if (at.i < mesh.cells.nx) extend(Axis::y, at);
    }
  }

  EDDY_KERNEL void extend(Axis axis, Index face) const {
    if (mesh.aperture(axis, face) > 0) return;
    Real sum = 0;
    Real total = 0;
    for (int n = 0; n < 9; ++n) {
      const Index step{n % 3 - 1, n / 3 - 1};
      const Index next = inner_face(mesh, axis, face + step);
      const Index beyond = inner_face(mesh, axis, face + step * 2);
      const Real weight = mesh.aperture(axis, next) * (n % 2 == 1 ? 4 : 1);
      if (weight == 0) continue;
      const Real near = predicted[axis](next);
      const Real rise = mesh.aperture(axis, beyond) > 0 ? predicted[axis](beyond) - near : 0;
      sum += weight * (near - rise / 2);
      total += weight;
    }
    if (total > 0) predicted[axis](face) = sum / total;
  }
};

struct EddySurvey {
  double total = 0;
  double lowest = 0;
  double highest = 0;
  double viscous_rate = 0;  ///< The ν/h² that would limit a step as much as the model does.
};

template <class Real>
struct SurveyEddies : TurbulentKernel<Real> {
  Real laminar;  ///< The viscosity.
  EddySurvey* survey;

  template <class Form>
  EDDY_KERNEL Accumulator<Real, 1, 3> operator()(Index cell, Form form) const {
    const auto& mesh = this->meshes[form];
    const bool is_whole = cell_clearance(mesh, cell) > 0;
    const Real wet = choose(is_wet(mesh, cell), Real{1}, Real{0});
    const Real share = lesser((mesh.aperture(Axis::x, cell) + mesh.aperture(Axis::y, cell) +
                               mesh.aperture(Axis::x, cell + unit(Axis::x)) +
                               mesh.aperture(Axis::y, cell + unit(Axis::y))) /
                                  4,
                              Real{1});
    const Real eddy = this->eddy_viscosity(cell);
    const Real working = std::abs(this->working(cell));
    // The normal stress has twice the viscosity, and the shortest wave decays at 8·ν/h².
    const Real diffusing =
        (laminar + greater(eddy, working)) *
        (square(mesh.inverse_width(Axis::x, cell)) + square(mesh.inverse_width(Axis::y, cell)));
    const Real nearness = reciprocal(choose(is_whole, this->wall_distance(cell), Real{1}));
    const Real decaying = SpalartAllmaras<Real>::stiffness(working, 0, nearness) / 8;
    return {{share * eddy * cell_volume(mesh, cell), wet * reciprocal(laminar + eddy), eddy,
             wet * diffusing + choose(is_whole, decaying, Real{0})}};
  }

  EDDY_KERNEL void finish(const Accumulator<double, 1, 3>& all) const {
    *survey = {all[0], clamped(1 / all[1] - laminar, 0.0, all[2]), all[2], all[3]};
  }
};

}  // namespace eddyline
