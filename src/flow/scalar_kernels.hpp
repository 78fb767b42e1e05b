// The kernels of a scalar's explicit steps. Every value is stored less the scalar's reference.
#pragma once

#include <cstdint>

#include "compute/tally.hpp"
#include "flow/boundary_layout.hpp"
#include "flow/scalar_stencil.hpp"
#include "grid/rim.hpp"

namespace eddyline {

/// What has entered through a part of the rim.
struct Intake {
  double amount = 0;
  double volume = 0;
};

/// Sets the ghosts, and notes what crosses the sides while they hold.
template <class Real>
struct FillScalarGhosts : ScalarKernel<Real> {
  PatchMask mask;
  FieldView<const RimFace> faces;
  const Condition* conditions;  ///< As conditions_on_rim() has them.
  double diffusivity;
  double reference;
  double time;
  double carrying_span;
  double diffusing_span;
  FieldView<Real> values;
  FieldView<Intake> intake;

  EDDY_KERNEL void operator()(Index at) const {
    const RimPlace place(at, this->meshes.cut.cells);
    if (!place.is_face()) return;
    if (mask.marked(place.face(0))) {
      fill(this->meshes.cut, at, place);
    } else {
      fill(this->meshes.open, at, place);
    }
  }

  template <class Mesh>
  EDDY_KERNEL void fill(const Mesh& mesh, Index at, const RimPlace& place) const {
    const bool periodic = this->meshes.cut.periodic[place.normal];
    const Real on_side = periodic ? 0 : value_on_side(mesh, at, place);
    for (int depth = -1; depth >= -2; --depth) {
      values(place.cell(depth)) = periodic ? values(place.cell(depth) + place.period()) : on_side;
    }
    const auto crossing = this->stencil(mesh, values).through(place.normal, place.face(0));
    const double inward = place.inward * double{mesh.width(place.tangent, place.face(0))};
    intake(at).volume += inward * carrying_span * crossing.flux;
    intake(at).amount += inward * (carrying_span * crossing.flux * crossing.value -
                                   diffusing_span * diffusivity * crossing.slope);
  }

  /// With no value given, it is the one at which all that enters is the given flux, and what the
  /// entering fluid brings at the reference.
  template <class Mesh>
  [[nodiscard]] EDDY_KERNEL Real value_on_side(const Mesh& mesh, Index at,
                                               const RimPlace& place) const {
    const Index face = place.face(0);
    const Real inside = values(place.cell(0));
    const double open = mesh.aperture(place.normal, face);
    if (open == 0) return inside;
    const int boundary = faces(at).boundary;
    const Condition& condition =
        conditions[boundary < 0 ? at.j : static_cast<int>(all_sides.size()) + boundary];
    const Point middle = this->meshes.cut.face_point(place.normal, face);
    const double given = condition.given(middle.x, middle.y, time);
    if (condition.fixed) return static_cast<Real>(given - reference);

    const double entering =
        open * greater<double>(place.inward * this->velocity[place.normal](face), 0);
    const double link =
        diffusivity * mesh.passage(place.normal, face) * 2 * mesh.inverse_gap(place.normal, face);
    if (entering + link == 0) return inside;
    return static_cast<Real>(inside + (open * given - entering * inside) / (entering + link));
  }
};

/// Beyond these no value may go.
template <class Real>
struct ValueLimits {
  Real low;
  Real high;
};

/// A cut cell that would empty within an Euler step counts as large enough not to.
template <class Real, class Mesh>
EDDY_KERNEL inline Real steady_capacity(const Mesh& mesh, Index cell, const ScalarGain<Real>& gain,
                                        Real diffusivity, Real span) {
  if constexpr (Mesh::has_walls) {
    const Real enough = span * (gain.turnover + diffusivity * gain.stiffness);
    return greater(mesh.capacity(cell), enough) + choose(mesh.capacity(cell) > 0, Real{0}, Real{1});
  } else {
    return 1;
  }
}

/// An Euler step from `from`, of which `to` takes a share, and the rest of `base`. Walls that hold
/// a value act implicitly.
template <class Real>
struct StepScalar : ScalarKernel<Real> {
  Real diffusivity;
  Real diffuses;  ///< 1; or 0, and then `source` has the diffusion too, but for that of pinned
                  ///< cells.
  Real span;
  Real share;
  Real weight;  ///< Of this step in the whole, which is a mean of several.
  const ValueLimits<Real>* range;
  FieldView<const Real> source;
  FieldView<const Real> from;
  FieldView<const Real> base;
  FieldView<Real> to;
  FieldView<Real> gained;  ///< From the bodies, for each unit of area.

  template <class Form>
  EDDY_KERNEL void operator()(Index at, Form form) const {
    const auto& mesh = this->meshes[form];
    const Real kappa = diffuses * diffusivity;
    const ScalarGain<Real> gain = this->stencil(mesh, from).at(at);
    Real change = span * (gain.carried + kappa * gain.diffused + mesh.capacity(at) * source(at));
    if constexpr (std::remove_cvref_t<decltype(mesh)>::has_walls) {
      const WallTerms<Real> walls = mesh.walls(at);
      const Real capacity = steady_capacity(mesh, at, gain, kappa, span);
      const Real hold = span * walls.hold * choose(is_pinned(mesh, at), diffusivity, kappa);
      const Real supplied = span * diffuses * walls.supply;
      const Real pull = hold / (capacity + hold);
      const Real from_walls =
          supplied + pull * (capacity * (walls.value - from(at)) - change - supplied);
      gained(at) += weight * from_walls;
      change = (change + from_walls) / capacity;
    }
    to(at) = clamped(base(at) + share * (from(at) - base(at) + change), range->low, range->high);
  }
};

template <class Real>
struct EvaluateInCells {
  AnyMesh<Real> mesh;
  Program program;
  double time;
  double offset;
  FieldView<Real> values;

  EDDY_KERNEL void operator()(Index at) const {
    const Point center = mesh.center_point(at);
    const double value = program(center.x, center.y, time) + offset;
    // It need not be a number inside a body.
    values(at) = std::isfinite(value) || is_wet(mesh, at) ? static_cast<Real>(value) : 0;
  }
};

}  // namespace eddyline
