// Kernels over the sides of the domain: boundary values, boundary faces, and every ghost cell.
#pragma once

#include <cmath>
#include <cstdint>

#include "compute/accumulator.hpp"
#include "expression/program.hpp"
#include "flow/boundary/boundary_layout.hpp"
#include "flow/boundary/face_average.hpp"
#include "flow/fields.hpp"
#include "flow/momentum/viscous_stress.hpp"
#include "flow/step_report.hpp"
#include "flow/stepping/stage.hpp"
#include "grid/boundary_place.hpp"
#include "grid/halo.hpp"

namespace eddyline {

struct BoundaryPrograms {
  PerAxis<Program> velocity;
  Program pressure;
  bool has_profile;  ///< Whether the velocity across it varies along it.
};

/// What the scene gives at a place on the boundary, at one time.
template <class Real>
struct BoundaryValues {
  Real normal;      ///< Velocity on the face.
  Real ramp_start;  ///< What that was before a ramp.
  Real tangential;  ///< Velocity at the corner where the face starts.
  Real pressure;    ///< On an open face, as the solver stores it.
  /// The speed that fluid has at that pressure, at a stage's start and its end. At an outflow it
  /// comes from rest.
  Real upstream_at_start;
  Real upstream_at_end;
};

/// What the ghosts of the velocity along a side are made of.
enum class Ghost : std::uint8_t {
  at_rest,   ///< In a body, with which it moves, or where fluid enters through an open boundary.
  no_slip,   ///< Mirrored about the given velocity.
  mirrored,  ///< Where nothing crosses.
  carried,   ///< The last value inside, where fluid leaves.
};

template <class Real>
struct BoundaryKernel {
  AnyMesh<Real> mesh;
  FieldView<const BoundaryFace> faces;
  FieldView<BoundaryValues<Real>> values;
  const BoundaryPiece* pieces;
  Real* inflows;  ///< What each piece adds to the given velocity of its face.

  /// A face that touches the corner `at`: the one before it for `offset` −1, and after it for 0.
  [[nodiscard]] EDDY_KERNEL Index beside(Index at, int offset) const {
    const Axis tangent = BoundaryPlace(at, mesh.cells).tangent;
    const int count = mesh.cells[tangent];
    return {mesh.periodic[tangent] ? wrapped(at.i + offset, count)
                                   : clamped(at.i + offset, 0, count - 1),
            at.j};
  }

  [[nodiscard]] EDDY_KERNEL Ghost ghost_at(Index at, FaceView<const Real> velocity) const {
    const BoundaryPlace place(at, mesh.cells);
    if (mesh.distance(place.face(0)) <= 0) return Ghost::at_rest;
    if (is_no_slip(faces(beside(at, -1)).type) || is_no_slip(faces(beside(at, 0)).type))
      return Ghost::no_slip;
    Real entering = 0;
    for (int offset = -1; offset <= 0; ++offset) {
      entering += place.inward *
                  velocity[place.normal](BoundaryPlace(beside(at, offset), mesh.cells).face(0));
    }
    if (entering == 0) return Ghost::mirrored;
    return entering < 0 ? Ghost::carried : Ghost::at_rest;
  }

  /// Fluid that enters keeps its head, so that entering faster brings it no more energy.
  [[nodiscard]] EDDY_KERNEL Real open_pressure(Index at, FaceView<const Real> velocity,
                                               bool at_start) const {
    const BoundaryPlace place(at, mesh.cells);
    const BoundaryValues<Real>& given = values(at);
    const Real entering = greater(place.inward * velocity[place.normal](place.face(0)), Real{0});
    const Real upstream = at_start ? given.upstream_at_start : given.upstream_at_end;
    return given.pressure + (upstream - entering) * (upstream + entering) / 2;
  }

  /// The volume that a velocity on a boundary face brings into the domain in unit time.
  [[nodiscard]] EDDY_KERNEL double inflow(const BoundaryPlace& place, double velocity) const {
    return place.inward * velocity * wet_length(place);
  }

  [[nodiscard]] EDDY_KERNEL double wet_length(const BoundaryPlace& place) const {
    return mesh.aperture(place.normal, place.face(0)) *
           face_area(mesh, place.normal, place.face(0));
  }
};

/// Cuts each piece back to what is wet of it, and makes its share one of the wet part of its face.
template <class Real>
struct TrimPieces {
  AnyMesh<Real> mesh;
  BoundaryPiece* pieces;

  EDDY_KERNEL void operator()(Index number) const {
    BoundaryPiece& piece = pieces[number.i];
    const BoundaryPlace place(piece.face, mesh.cells);
    const double open = mesh.aperture(place.normal, place.face(0));
    if (open == 0 || open == 1) return;
    const double* edges = mesh.edges[place.tangent] + place.along;
    const double wet = open * (edges[1] - edges[0]);
    const double low = mesh.distance(place.face(0)) > 0 ? edges[0] : edges[1] - wet;
    piece.from = clamped(piece.from, low, low + wet);
    piece.to = clamped(piece.to, low, low + wet);
    if (piece.share < 1) piece.share = (piece.to - piece.from) / wet;
  }
};

/// Takes the given velocities at a stage's end. That across a face is the mean over its area, so
/// that an inflow delivers its exact flow rate on any grid. A second run over the sides takes those
/// along them.
template <class Real>
struct EvaluateVelocities : BoundaryKernel<Real> {
  const BoundaryPrograms* programs;
  const Stage<Real>* stage;
  bool starts_ramp;
  FaceView<const Real> velocity;  ///< From which that starts.

  EDDY_KERNEL void operator()(Index index) const {
    const Index at{index.i, index.j % static_cast<int>(all_sides.size())};
    const BoundaryPlace place(at, this->mesh.cells);
    if (!place.is_corner()) return;
    if (at.j != index.j) {
      this->values(at).tangential = tangential(at, place);
      return;
    }
    Real normal = 0;
    const BoundaryFace face = this->faces(at);
    for (int n = face.first_piece; n < face.end_piece; ++n) {
      if (this->pieces[n].type != BoundaryType::inflow) continue;
      normal += this->inflows[n] = static_cast<Real>(inflow_of(this->pieces[n], place));
    }
    this->values(at).normal = normal;
    if (starts_ramp) this->values(at).ramp_start = velocity[place.normal](place.face(0));
  }

  [[nodiscard]] EDDY_KERNEL double given(const BoundaryPiece& piece, const BoundaryPlace& place,
                                         Axis axis, double along) const {
    if (piece.boundary < 0) return 0;
    Point at = this->mesh.corner_point(place.face(0));
    at[place.tangent] = along;
    return programs[piece.boundary].velocity[axis](at.x, at.y, stage->end_time);
  }

  [[nodiscard]] EDDY_KERNEL double inflow_of(const BoundaryPiece& piece,
                                             const BoundaryPlace& place) const {
    const double middle = this->mesh.face_point(place.normal, place.face(0)).y;
    const auto value = [&](double share) {
      const double along = piece.from + share * (piece.to - piece.from);
      const double ring = this->mesh.axisymmetric && place.normal == Axis::x ? along / middle : 1;
      return ring * given(piece, place, place.normal, along);
    };
    if (piece.share == 0) return 0;
    return piece.share *
           (programs[piece.boundary].has_profile ? mean_over_interval(value) : value(0.5));
  }

  /// The mean of the pieces that give one, from the middle of one face to that of the next.
  [[nodiscard]] EDDY_KERNEL Real tangential(Index at, const BoundaryPlace& place) const {
    double sum = 0;
    double length = 0;
    for (int offset = -1; offset <= 0; ++offset) {
      const Index beside = this->beside(at, offset);
      const double* edges = this->mesh.edges[place.tangent] + beside.i;
      const bool is_before = this->mesh.periodic[place.tangent] ? offset < 0 : beside.i < at.i;
      const double corner = edges[is_before ? 1 : 0];
      const double middle = (edges[0] + edges[1]) / 2;
      const BoundaryFace face = this->faces(beside);
      for (int n = face.first_piece; n < face.end_piece; ++n) {
        const BoundaryPiece& piece = this->pieces[n];
        const double overlap =
            lesser(piece.to, greater(corner, middle)) - greater(piece.from, lesser(corner, middle));
        if (!is_no_slip(piece.type) || overlap <= 0) continue;
        sum += overlap * given(piece, place, place.tangent, clamped(corner, piece.from, piece.to));
        length += overlap;
      }
    }
    return static_cast<Real>(length > 0 ? sum / length : 0);
  }
};

/// The net inflow to a closed region, over the sum of the magnitudes of its parts.
template <class Real>
struct MeasureImbalance : BoundaryKernel<Real> {
  int balance;
  Real* imbalances;

  EDDY_KERNEL Accumulator<double, 2> operator()(Index at) const {
    if (this->faces(at).balance != balance) return {};
    const double flow = this->inflow(BoundaryPlace(at, this->mesh.cells), this->values(at).normal);
    return {{flow, std::abs(flow)}};
  }

  EDDY_KERNEL void finish(const Accumulator<double, 2>& flow) const {
    imbalances[balance] = static_cast<Real>(flow[1] > 0 ? flow[0] / flow[1] : 0);
  }
};

/// Sets the velocity on the faces of the sides, where that is not free.
template <class Real>
struct ImposeBoundaries : BoundaryKernel<Real> {
  const Real* imbalances;
  const Stage<Real>* stage;
  FaceView<Real> velocity;

  EDDY_KERNEL void operator()(Index at) const {
    const BoundaryPlace place(at, this->mesh.cells);
    if (!place.is_face()) return;
    const BoundaryFace face = this->faces(at);
    const Index index = place.face(0);
    if (const Halo halo(place, this->mesh.periodic); halo.exists()) {
      halo.share_face(velocity[place.normal]);
    } else if (!is_open(face.type)) {
      Real given = this->mesh.aperture(place.normal, index) > 0
                       ? ramped(this->values(at))
                       : this->mesh.wall_velocity(place.normal, index);
      // Flows that balance in the scene miss by a little on the grid.
      if (face.balance >= 0) given -= place.inward * imbalances[face.balance] * std::abs(given);
      velocity[place.normal](index) = given;
    }
  }

  [[nodiscard]] EDDY_KERNEL Real ramped(const BoundaryValues<Real>& given) const {
    return choose(stage->lag > 0, given.normal + stage->lag * (given.ramp_start - given.normal),
                  given.normal);
  }
};

/// Fills halos, and sets the other ghosts by the boundary conditions. It runs over the sides once
/// for each part up to the last that is wanted, so that a GPU does them side by side.
template <class Real>
struct FillGhosts : BoundaryKernel<Real> {
  enum Part : std::uint8_t { of_pressure, along_side, across_side, of_next_pressure };

  FaceView<Real> velocity;
  FieldView<Real> pressure;
  FieldView<Real> next_pressure;
  bool at_start = false;  ///< Whether the velocity is that of the stage's start, or of its end.

  EDDY_KERNEL void operator()(Index index) const {
    constexpr auto sides = static_cast<int>(all_sides.size());
    const int part = index.j / sides;
    const Index at{index.i, index.j % sides};
    const BoundaryPlace place(at, this->mesh.cells);
    if (!(part == along_side ? place.is_corner() : place.is_face())) return;
    const Halo halo(place, this->mesh.periodic);
    if (part == of_pressure || part == of_next_pressure) {
      const FieldView<Real> p = part == of_pressure ? pressure : next_pressure;
      halo.exists() ? halo.fill_cells<1>(p) : fill_pressure(p, at, place);
    } else if (part == along_side) {
      halo.exists() ? halo.fill_cells<2>(velocity[place.tangent]) : fill_tangential(at, place);
    } else {
      halo.exists() ? halo.fill_faces<2>(velocity[place.normal]) : fill_normal(at, place);
    }
  }

  [[nodiscard]] EDDY_KERNEL bool lets_through(Index at, const BoundaryPlace& place) const {
    return is_open(this->faces(at).type) && this->mesh.aperture(place.normal, place.face(0)) > 0;
  }

  EDDY_KERNEL void fill_pressure(FieldView<Real> p, Index at, const BoundaryPlace& place) const {
    const Real inside = p(place.cell(0));
    p(place.cell(-1)) =
        lets_through(at, place) ? 2 * this->open_pressure(at, velocity, at_start) - inside : inside;
  }

  EDDY_KERNEL void fill_normal(Index at, const BoundaryPlace& place) const {
    const FieldView<Real> u = velocity[place.normal];
    const Real on_face = u(place.face(0));
    const bool open = lets_through(at, place);
    const Real near = choose(open, on_face, 2 * on_face - u(place.face(1)));
    u(place.face(-2)) = choose(open, on_face, 2 * on_face - u(place.face(2)));
    u(place.face(-1)) = near;
  }

  EDDY_KERNEL void fill_tangential(Index at, const BoundaryPlace& place) const {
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

/// Integrals over the wetted length of a boundary, or of a chunk of one.
struct BoundarySums {
  double flow_rate = 0;
  double length = 0;
  double pressure = 0;  ///< As the solver stores it.
  double place = 0;     ///< Of the coordinate along the side.
  double leaving_energy = 0;

  BoundarySums operator+(const BoundarySums& more) const {
    return {flow_rate + more.flow_rate, length + more.length, pressure + more.pressure,
            place + more.place, leaving_energy + more.leaving_energy};
  }
};

template <class Real>
struct MeasureBoundaries : BoundaryKernel<Real> {
  FaceView<const Real> velocity;
  FieldView<const Real> pressure;
  BoundarySums* sums;

  EDDY_KERNEL Accumulator<double, 5> operator()(Index number, int /*chunk*/) const {
    const BoundaryPiece piece = this->pieces[number.i];
    const Index at = piece.face;
    const BoundaryPlace place(at, this->mesh.cells);
    const Real u = velocity[place.normal](place.face(0));
    const double pressure_there = on_face(at, place);
    const double flow = this->inflow(place, piece.share == 1 ? u : part_of(u, at, number.i));
    const double span = piece.share * this->wet_length(place);
    return {{flow, span, span * pressure_there, span * (piece.from + piece.to) / 2,
             greater(-flow, 0.0) * u * u / 2}};
  }

  /// The part of a face's velocity that is due to one of its pieces.
  [[nodiscard]] EDDY_KERNEL Real part_of(Real whole, Index at, int piece) const {
    const Real own = this->inflows[piece];
    return piece == this->faces(at).owner ? whole - (this->values(at).normal - own) : own;
  }

  /// Where the pressure is not given, its ghost cell knows nothing of gravity: extrapolate instead.
  [[nodiscard]] EDDY_KERNEL double on_face(Index at, const BoundaryPlace& place) const {
    const BoundaryType type = this->faces(at).type;
    const double first = pressure(place.cell(0));
    if (is_open(type) || type == BoundaryType::periodic)
      return (first + pressure(place.cell(-1))) / 2;
    if (this->mesh.aperture(place.normal, place.face(1)) == 0) return first;
    return first + (first - pressure(place.cell(1))) *
                       this->mesh.width(place.normal, place.cell(0)) *
                       this->mesh.inverse_gap(place.normal, place.face(1)) / 2;
  }

  EDDY_KERNEL void finish(const Accumulator<double, 5>& total, int chunk) const {
    sums[chunk] = {total[0], total[1], total[2], total[3], total[4]};
  }
};

}  // namespace eddyline
