// Kernels over the rim of the domain: boundary values, boundary faces, and every ghost cell.
#pragma once

#include <cmath>
#include <cstdint>

#include "compute/tally.hpp"
#include "expression/program.hpp"
#include "flow/boundary_layout.hpp"
#include "flow/momentum.hpp"
#include "flow/stage.hpp"
#include "flow/step_report.hpp"
#include "grid/rim.hpp"

namespace eddyline {

struct BoundaryPrograms {
  PerAxis<Program> velocity;
  Program pressure;
};

/// What the scene gives at a place on the rim, at one time.
template <class Real>
struct RimValues {
  Real normal;      ///< Velocity on the face.
  Real tangential;  ///< Velocity at the corner where the face starts.
  Real pressure;    ///< On the face, over the density.
};

/// What the ghosts of the velocity along a side are made of.
enum class Ghost : std::uint8_t {
  at_rest,   ///< In a body, with which it moves, or where fluid enters through an open boundary.
  no_slip,   ///< Mirrored about the given velocity.
  mirrored,  ///< Where nothing crosses.
  carried,   ///< The last value inside, where fluid leaves.
};

template <class Real>
struct RimKernel {
  AnyMesh<Real> mesh;
  FieldView<const RimFace> faces;
  FieldView<RimValues<Real>> values;

  /// A face that touches the corner `at`: the one before it for `offset` −1, and after it for 0.
  [[nodiscard]] EDDY_KERNEL Index beside(Index at, int offset) const {
    const Axis tangent = RimPlace(at, mesh.cells).tangent;
    const int count = mesh.cells[tangent];
    return {mesh.periodic[tangent] ? wrapped(at.i + offset, count)
                                   : clamped(at.i + offset, 0, count - 1),
            at.j};
  }

  [[nodiscard]] EDDY_KERNEL Ghost ghost_at(Index at, FaceView<const Real> velocity) const {
    const RimPlace place(at, mesh.cells);
    if (mesh.distance(place.face(0)) <= 0) return Ghost::at_rest;
    if (is_no_slip(faces(beside(at, -1)).type) || is_no_slip(faces(beside(at, 0)).type))
      return Ghost::no_slip;
    Real entering = 0;
    for (int offset = -1; offset <= 0; ++offset) {
      entering +=
          place.inward * velocity[place.normal](RimPlace(beside(at, offset), mesh.cells).face(0));
    }
    if (entering == 0) return Ghost::mirrored;
    return entering < 0 ? Ghost::carried : Ghost::at_rest;
  }

  /// The volume that a velocity on a boundary face brings into the domain in unit time.
  [[nodiscard]] EDDY_KERNEL double inflow(const RimPlace& place, double velocity) const {
    return place.inward * velocity * wet_length(place);
  }

  [[nodiscard]] EDDY_KERNEL double wet_length(const RimPlace& place) const {
    return mesh.aperture(place.normal, place.face(0)) * mesh.width(place.tangent, place.face(0));
  }
};

/// Takes velocities at a stage's end, and pressures within it, where they act on average.
template <class Real>
struct EvaluateBoundaries : RimKernel<Real> {
  const BoundaryPrograms* programs;
  const Stage<Real>* stage;
  double density;

  EDDY_KERNEL void operator()(Index at) const {
    const RimPlace place(at, this->mesh.cells);
    if (!place.is_corner()) return;
    RimValues<Real> given{0, tangential(at, place), 0};
    const RimFace face = this->faces(at);
    const Point middle = this->mesh.face_point(place.normal, place.face(0));
    if (face.type == BoundaryType::inflow) {
      given.normal =
          programs[face.boundary].velocity[place.normal](middle.x, middle.y, stage->end_time);
    } else if (face.type == BoundaryType::pressure) {
      given.pressure =
          programs[face.boundary].pressure(middle.x, middle.y, stage->pressure_time) / density;
    }
    this->values(at) = given;
  }

  /// Where two stretches meet, the mean of those that give one.
  [[nodiscard]] EDDY_KERNEL Real tangential(Index at, const RimPlace& place) const {
    const Point corner = this->mesh.corner_point(place.face(0));
    double sum = 0;
    int count = 0;
    for (int offset = -1; offset <= 0; ++offset) {
      const RimFace face = this->faces(this->beside(at, offset));
      if (!is_no_slip(face.type)) continue;
      ++count;
      if (face.boundary < 0) continue;
      sum += programs[face.boundary].velocity[place.tangent](corner.x, corner.y, stage->end_time);
    }
    return count > 0 ? sum / count : 0;
  }
};

/// The net inflow to a closed region, over the sum of the magnitudes of its parts.
template <class Real>
struct MeasureImbalance : RimKernel<Real> {
  int balance;
  double* imbalances;

  EDDY_KERNEL Tally<double, 2> operator()(Index at) const {
    if (this->faces(at).balance != balance) return {};
    const double flow = this->inflow(RimPlace(at, this->mesh.cells), this->values(at).normal);
    return {{flow, std::abs(flow)}};
  }

  EDDY_KERNEL void finish(const Tally<double, 2>& flow) const {
    imbalances[balance] = flow[1] > 0 ? flow[0] / flow[1] : 0;
  }
};

/// Sets the velocity and the conductance of the faces on the boundary.
template <class Real>
struct ImposeBoundaries : RimKernel<Real> {
  const double* imbalances;
  const Stage<Real>* stage;
  Real viscosity;
  FaceView<Real> velocity;
  FaceView<Real> conductances;

  EDDY_KERNEL void operator()(Index at) const {
    const RimPlace place(at, this->mesh.cells);
    if (!place.is_face()) return;
    const RimFace face = this->faces(at);
    const Index index = place.face(0);
    Real& u = velocity[place.normal](index);
    Real& open = conductances[place.normal](index);
    if (face.type == BoundaryType::periodic) {
      if (place.inward > 0) velocity[place.normal](index + place.period()) = u;
    } else if (is_open(face.type)) {
      // The pressure is given on the face itself, half a cell from the centre.
      open = 2 * conductance(this->mesh, place.normal, index, viscosity * stage->implicit_span);
    } else {
      double given = this->mesh.aperture(place.normal, index) > 0
                         ? this->values(at).normal
                         : this->mesh.wall_velocity(place.normal, index);
      // Flows that balance in the scene miss by a little on the grid.
      if (face.balance >= 0) given -= place.inward * imbalances[face.balance] * std::abs(given);
      u = static_cast<Real>(given);
      open = 0;
    }
  }
};

/// The rim once for each part up to the last that is wanted, so that a GPU does them side by side.
template <class Real>
struct FillGhosts : RimKernel<Real> {
  enum Part : std::uint8_t { of_pressure, along_side, across_side, of_next_pressure };

  FaceView<Real> velocity;
  FieldView<Real> pressure;
  FieldView<Real> next_pressure;

  EDDY_KERNEL void operator()(Index index) const {
    constexpr auto sides = static_cast<int>(all_sides.size());
    const int part = index.j / sides;
    const Index at{index.i, index.j % sides};
    const RimPlace place(at, this->mesh.cells);
    if (!(part == along_side ? place.is_corner() : place.is_face())) return;
    const bool periodic = this->mesh.periodic[place.normal];
    if (part == of_pressure || part == of_next_pressure) {
      const FieldView<Real> p = part == of_pressure ? pressure : next_pressure;
      p(place.cell(-1)) = ghost_pressure(p, at, place);
    } else if (part == along_side) {
      periodic ? repeat(velocity[place.tangent], place.cell(-1), place)
               : fill_tangential(at, place);
    } else {
      periodic ? repeat(velocity[place.normal], place.face(-1), place) : fill_normal(at, place);
    }
  }

  EDDY_KERNEL static void repeat(FieldView<Real> field, Index near, const RimPlace& place) {
    const Index far = near - unit(place.normal) * place.inward;
    const Real first = field(near + place.period());
    field(far) = field(far + place.period());
    field(near) = first;
  }

  [[nodiscard]] EDDY_KERNEL bool lets_through(Index at, const RimPlace& place) const {
    return is_open(this->faces(at).type) && this->mesh.aperture(place.normal, place.face(0)) > 0;
  }

  [[nodiscard]] EDDY_KERNEL Real ghost_pressure(FieldView<Real> p, Index at,
                                                const RimPlace& place) const {
    if (this->mesh.periodic[place.normal]) return p(place.cell(-1) + place.period());
    if (!lets_through(at, place)) return p(place.cell(0));
    // Fluid that comes back in through an outflow comes from rest, so it brings no energy.
    const Real on_face = velocity[place.normal](place.face(0));
    const bool backflow =
        this->faces(at).type == BoundaryType::outflow && place.inward * on_face > 0;
    const Real given = backflow ? -square(on_face) / 2 : this->values(at).pressure;
    return 2 * given - p(place.cell(0));
  }

  EDDY_KERNEL void fill_normal(Index at, const RimPlace& place) const {
    const FieldView<Real> u = velocity[place.normal];
    const Real on_face = u(place.face(0));
    const bool open = lets_through(at, place);
    const Real near = choose(open, on_face, 2 * on_face - u(place.face(1)));
    u(place.face(-2)) = choose(open, on_face, 2 * on_face - u(place.face(2)));
    u(place.face(-1)) = near;
  }

  EDDY_KERNEL void fill_tangential(Index at, const RimPlace& place) const {
    const FieldView<Real> u = velocity[place.tangent];
    // All is read before anything is decided or stored, so that a GPU waits for memory only once.
    const Real first = u(place.cell(0));
    const Real second = u(place.cell(1));
    const Real given = this->values(at).tangential;
    const Ghost kind = this->ghost_at(at, velocity);
    Real near = first;
    Real far = kind == Ghost::mirrored ? second : first;
    if (kind == Ghost::no_slip) {
      near = 2 * given - first;
      far = 2 * given - second;
    } else if (kind == Ghost::at_rest) {
      const bool in_body = this->mesh.distance(place.face(0)) <= 0;
      near = in_body ? this->mesh.wall_velocity(place.tangent, place.cell(-1)) : 0;
      far = in_body ? this->mesh.wall_velocity(place.tangent, place.cell(-2)) : 0;
    }
    u(place.cell(-1)) = near;
    u(place.cell(-2)) = far;
  }
};

template <class Real>
struct MeasureBoundaryFluxes : RimKernel<Real> {
  enum Sum : std::uint8_t { flow, force, wetted, sums };

  double density;
  FaceView<const Real> velocity;
  FieldView<const Real> pressure;
  BoundaryFlux* fluxes;

  EDDY_KERNEL Tally<double, sums> operator()(Index at, int /*boundary*/) const {
    const RimPlace place(at, this->mesh.cells);
    const double span = this->wet_length(place);
    return {{this->inflow(place, velocity[place.normal](place.face(0))), span * on_face(at, place),
             span}};
  }

  /// Where the pressure is not given, its ghost cell knows nothing of gravity: extrapolate instead.
  [[nodiscard]] EDDY_KERNEL double on_face(Index at, const RimPlace& place) const {
    const BoundaryType type = this->faces(at).type;
    const double first = pressure(place.cell(0));
    if (is_open(type) || type == BoundaryType::periodic)
      return (first + pressure(place.cell(-1))) / 2;
    if (this->mesh.aperture(place.normal, place.face(1)) == 0) return first;
    return first + (first - pressure(place.cell(1))) *
                       this->mesh.width(place.normal, place.cell(0)) *
                       this->mesh.inverse_gap(place.normal, place.face(1)) / 2;
  }

  EDDY_KERNEL void finish(const Tally<double, sums>& total, int boundary) const {
    fluxes[boundary] = {total[flow],
                        total[wetted] > 0 ? density * total[force] / total[wetted] : 0};
  }
};

}  // namespace eddyline
