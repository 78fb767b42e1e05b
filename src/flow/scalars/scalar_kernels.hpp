// The kernels of a scalar's explicit steps. Every value is stored less the scalar's level.
#pragma once

#include <cstdint>

#include "compute/accumulator.hpp"
#include "expression/on_grid.hpp"
#include "flow/boundary/boundary_kernels.hpp"
#include "flow/scalars/scalar_layout.hpp"
#include "flow/scalars/scalar_stencil.hpp"
#include "grid/boundary_place.hpp"
#include "grid/halo.hpp"

namespace eddyline {

/// What has entered through a part of the boundary.
struct Intake {
  double amount = 0;
  double volume = 0;

  EDDY_KERNEL Intake operator+(Intake more) const {
    return {amount + more.amount, volume + more.volume};
  }
};

/// A piece of the sides, as it is now.
struct PieceState {
  double area = 0;
  double flow = 0;  ///< That crosses it, whichever way.
  double value = 0;
  double unused = 0;  ///< The size of a field's element must divide its pitch.
};

/// The numbers that change from step to step. Recorded kernels read them from memory.
template <class Real>
struct ScalarMoment {
  double time = 0;
  double level = 0;
  double diffusivity = 0;
  Real span = 0;  ///< Of an Euler step.
  Real rounded_diffusivity = 0;
};

/// Sets the ghosts, and notes what crosses each piece of the sides while they hold.
template <class Real>
struct FillScalarGhosts : ScalarKernel<Real> {
  PatchMask mask;
  BoundaryKernel<Real> boundary;
  const Condition* conditions;
  Program surroundings;
  const ScalarMoment<Real>* now;
  double carrying;  ///< For how many of its spans they hold, as does the next.
  double diffusing;
  FieldView<Real> values;
  FieldView<Intake> intake;
  FieldView<PieceState> states;  ///< Written only if the ghosts hold for no time.

  /// For each unit of a face's area.
  struct Passage {
    double entering = 0;  ///< The fluid that does.
    double link = 0;      ///< What diffuses for each unit of difference.
  };

  /// What enters through a piece, in the same units.
  struct Supply {
    double fluid = 0;
    double value = 0;  ///< Of that.
    double diffused = 0;
  };

  EDDY_KERNEL void operator()(Index at) const {
    const BoundaryPlace place(at, this->meshes.cut.cells);
    if (!place.is_face()) return;
    if (mask.marked(place.face(0))) {
      fill(this->meshes.cut, at, place);
    } else {
      fill(this->meshes.open, at, place);
    }
  }

  template <class Mesh>
  EDDY_KERNEL void fill(const Mesh& mesh, Index at, const BoundaryPlace& place) const {
    const Index index = place.face(0);
    const BoundaryFace face = boundary.faces(at);
    const double width = face_area(mesh, place.normal, index);
    const double open = mesh.aperture(place.normal, index);
    const Real inside = values(place.cell(0));
    const Halo halo(place, this->meshes.cut.periodic);
    const bool is_reported = carrying == 0 && diffusing == 0;
    if (branches_are_cheap && !is_reported && !halo.exists() && is_insulated(at, place)) {
      values(place.cell(-1)) = values(place.cell(-2)) = inside;
      return;
    }
    const double diffusivity = now->diffusivity;
    const double carrying_span = carrying * now->span;
    const double diffusing_span = diffusing * now->span;
    const Passage passage{
        open * greater<double>(place.inward * this->velocity[place.normal](index), 0),
        diffusivity * mesh.passage(place.normal, index) * 2 *
            mesh.inverse_gap(place.normal, index)};

    // Nearly every face is one wet piece, which is quicker made than read.
    const bool is_whole = face.end_piece == face.first_piece + 1 && open == 1;
    const double* edges = boundary.mesh.edges[place.tangent] + place.along;
    BoundaryPiece piece{at, face.type, face.boundary, edges[0], edges[1]};

    // The side's value is the one at which the face passes what all its pieces supply.
    double excess = 0;
    Real on_side = inside;
    Intake of_others;
    double others_flow = 0;
    for (int n = face.first_piece; n < face.end_piece && open > 0 && !halo.exists(); ++n) {
      if (!is_whole) piece = boundary.pieces[n];
      const Supply supply =
          supply_of(piece, is_whole ? 1 : share_of_inflow(n, face, place), place, passage, open);
      excess += supply.fluid * (supply.value - inside) + supply.diffused;
      const double flow = n == face.owner ? 0 : open * place.inward * boundary.inflows[n];
      if (is_reported) {
        const double link = passage.link * piece.share;
        const double value =
            supply.fluid > 0 || link == 0 ? supply.value : inside + supply.diffused / link;
        states(n, 0) = {width * lesser(open, 1.0) * piece.share, width * std::abs(flow), value};
        others_flow += flow;
      }
      if (n == face.owner) {
        on_side = static_cast<Real>(supply.value);
        continue;
      }
      const Intake own{
          width * (carrying_span * (supply.fluid * (supply.value - inside) + flow * inside) +
                   diffusing_span * supply.diffused),
          width * carrying_span * flow};
      intake(n, 0) = intake(n, 0) + own;
      of_others = of_others + own;
    }
    if (passage.entering + passage.link > 0)
      on_side = static_cast<Real>(inside + excess / (passage.entering + passage.link));
    if (halo.exists()) {
      halo.fill_cells<2>(values);
    } else {
      values(place.cell(-1)) = values(place.cell(-2)) = on_side;
    }

    const auto crossing = this->stencil(mesh, values).through(place.normal, index);
    const double inward = place.inward * width;
    if (is_reported) report(face, width, open, crossing, others_flow * place.inward, halo.exists());
    Intake& owners = intake(face.owner, 0);
    owners.volume += inward * carrying_span * crossing.flux - of_others.volume;
    owners.amount += inward * (carrying_span * crossing.flux * crossing.value -
                               diffusing_span * diffusivity * crossing.slope) -
                     of_others.amount;
  }

  /// Whether nothing crosses a face, as on most of the sides.
  [[nodiscard]] EDDY_KERNEL bool is_insulated(Index at, const BoundaryPlace& place) const {
    const BoundaryFace face = boundary.faces(at);
    const Condition& condition = conditions[condition_number({at, face.type, face.boundary})];
    return face.end_piece == face.first_piece + 1 && !condition.fixed &&
           condition.given.size == 0 && this->swirl == 0 &&
           this->velocity[place.normal](place.face(0)) == 0;
  }

  /// Completes the states of a face's pieces. Its owner has the flow that the others leave.
  template <class Crossing>
  EDDY_KERNEL void report(const BoundaryFace& face, double area, double open,
                          const Crossing& crossing, double others_flow, bool is_periodic) const {
    for (int n = face.first_piece; n < face.end_piece && open == 0; ++n) states(n, 0) = {};
    if (is_periodic) states(face.owner, 0) = {area * lesser(open, 1.0), 0, crossing.value};
    states(face.owner, 0).flow = area * std::abs(crossing.flux - others_flow);
  }

  [[nodiscard]] EDDY_KERNEL Supply supply_of(const BoundaryPiece& piece, double share_of_fluid,
                                             const BoundaryPlace& place, Passage passage,
                                             double open) const {
    const Condition& condition = conditions[condition_number(piece)];
    const double inside = values(place.cell(0));
    if (piece.share == 0) return {0, inside, 0};
    Point middle = boundary.mesh.corner_point(place.face(0));
    middle[place.tangent] = (piece.from + piece.to) / 2;
    const double level = now->level;
    const double given = condition.given(middle.x, middle.y, now->time);
    const double fluid = passage.entering * share_of_fluid;
    const double link = passage.link * piece.share;
    if (condition.fixed) {
      const double film =
          condition.transfer > 0 ? passage.link / (lesser(open, 1.0) * condition.transfer) : 0;
      return {fluid, given - level, link * (given - level - inside) / (1 + film)};
    }
    const double rise = this->free_rise(place.normal, place.face(0), place.cell(0));
    const Point center = boundary.mesh.center_point(place.cell(0));
    return {fluid, fluid > 0 ? surroundings(center.x, center.y, 0) - level : inside,
            open * piece.share * given + link * rise * inside};
  }

  [[nodiscard]] EDDY_KERNEL double share_of_inflow(int number, const BoundaryFace& face,
                                                   const BoundaryPlace& place) const {
    const auto entering = [&](int n) {
      return greater<double>(place.inward * boundary.inflows[n], 0);
    };
    double all = 0;
    for (int n = face.first_piece; n < face.end_piece; ++n) all += entering(n);
    if (all > 0) return entering(number) / all;
    return number == face.owner ? 1 : 0;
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
  static constexpr int strip = strip_rows<Real>;
  static constexpr bool has_graded_form = true;

  const ScalarMoment<Real>* now;
  Real diffuses;  ///< 1; or 0, and then `source` has the diffusion too.
  Real share;
  Real weight;  ///< Of this step in the whole, which is a mean of several.
  const ValueLimits<Real>* range;
  FieldView<const Real> source;
  FieldView<const Real> from;
  FieldView<const Real> base;
  FieldView<Real> to;
  FaceView<const Real> in_layer;  ///< See wall_layer.hpp.
  FieldView<Real> gained;         ///< From the bodies, for each unit of volume.

  template <class Form>
  [[nodiscard]] EDDY_KERNEL Real evaluate(Index at, Form form) const {
    return clamped(base(at) + share * (from(at) - base(at) + change_of(at, form)), range->low,
                   range->high);
  }

  template <class Form>
  EDDY_KERNEL void store(Index at, Form /*form*/, Real value) const {
    to(at) = value;
  }

  template <class Form>
  EDDY_KERNEL Real change_of(Index at, Form form) const {
    const auto& mesh = this->meshes[form];
    const Real span = now->span;
    const Real kappa = diffuses * now->rounded_diffusivity;
    const ScalarGain<Real> gain = this->stencil(mesh, from).at(at);
    Real change = span * (gain.carried + kappa * gain.diffused + mesh.capacity(at) * source(at));
    if constexpr (std::remove_cvref_t<decltype(mesh)>::has_walls) {
      const WallTerms<Real> walls = mesh.walls(at);
      const auto layer_gain = [&](Axis axis) EDDY_INLINE {
        return sides_of_cell(mesh, at, axis)
            .net(in_layer[axis](at), in_layer[axis](at + unit(axis)));
      };
      change += span * (layer_gain(Axis::x) + layer_gain(Axis::y));
      const Real capacity = steady_capacity(mesh, at, gain, kappa, span);
      const Real hold = span * walls.hold * kappa;
      const Real supplied = span * diffuses * walls.supply;
      const Real pull = hold / (capacity + hold);
      const Real from_walls =
          supplied + pull * (capacity * (walls.value - from(at)) - change - supplied);
      gained(at) += weight * (from_walls + span * gain.through_walls);
      change = (change + from_walls) / capacity;
    }
    return change;
  }
};

/// The same by Kahan's summation, for changes that are lost in the rounding of the values. What is
/// lost is kept, and the last Euler step of each span adds it.
template <class Real>
struct StepCreepingScalar {
  static constexpr bool has_graded_form = true;

  StepScalar<Real> step;
  Real is_last;  ///< 1 or 0.
  FieldView<Real> residue;

  template <class Form>
  EDDY_KERNEL void operator()(Index at, Form form) const {
    const Real base = step.base(at);
    const Real kept = residue(at);
    const Real rise =
        step.share * (step.from(at) - base + step.change_of(at, form)) + is_last * kept;
    const Real value = base + rise;
    const Real lost = rise - (value - base);
    step.to(at) = value;
    residue(at) = is_last * lost + (1 - is_last) * (kept + step.weight * lost);
  }
};

/// A step towards the steady state, as long as each cell allows by itself.
template <class Real>
struct RelaxScalar : ScalarKernel<Real> {
  const ScalarMoment<Real>* now;
  FieldView<const Real> source;
  FieldView<const Real> from;
  FieldView<Real> to;

  template <class Form>
  EDDY_KERNEL void operator()(Index at, Form form) const {
    const auto& mesh = this->meshes[form];
    const ScalarGain<Real> gain = this->stencil(mesh, from).at(at);
    const WallTerms<Real> walls = mesh.walls(at);
    const Real diffusivity = now->rounded_diffusivity;
    const Real rate = gain.carried + mesh.capacity(at) * source(at) + walls.supply +
                      diffusivity * (gain.diffused + walls.hold * (walls.value - from(at)));
    // The limiter would never come to rest with steps at the bound of its own.
    const Real stiffness =
        2 * gain.turnover + Real{1.25} * diffusivity * (gain.stiffness + walls.hold);
    to(at) =
        from(at) + choose(stiffness > 0, rate, Real{0}) / choose(stiffness > 0, stiffness, Real{1});
  }
};

/// Dry cells take the new level, so that they hold nothing far from the fluid's values.
template <class Real>
struct ShiftLevel {
  AnyMesh<Real> mesh;
  Real shift;
  FieldView<Real> values;

  EDDY_KERNEL void operator()(Index at) const {
    values(at) = is_wet(mesh, at) ? values(at) - shift : 0;
  }
};

template <class Real>
struct CellsAtTime {
  Metric<Real> metric;
  double when;

  [[nodiscard]] EDDY_KERNEL Point point(Index cell) const { return metric.center_point(cell); }
  [[nodiscard]] EDDY_KERNEL double time(int /*moment*/) const { return when; }
  [[nodiscard]] EDDY_KERNEL static double offset(int /*moment*/) { return 0; }
};

/// An expression need not be a number inside a body.
template <class Real>
EDDY_KERNEL inline Real finite_in_bodies(const AnyMesh<Real>& mesh, Index cell, Real value) {
  return std::isfinite(value) || is_wet(mesh, cell) ? value : 0;
}

/// In double precision throughout, since a scalar may vary by little about its level.
template <class Real>
struct EvaluateInitialScalar {
  AnyMesh<Real> mesh;
  Program program;
  double level;
  FieldView<Real> values;

  EDDY_KERNEL void operator()(Index at) const {
    const Point center = mesh.center_point(at);
    values(at) =
        finite_in_bodies(mesh, at, static_cast<Real>(program(center.x, center.y, 0) - level));
  }
};

template <class Real>
struct StoreSource {
  AnyMesh<Real> mesh;
  FieldView<Real> source;

  template <class Value>
  EDDY_KERNEL void operator()(Index at, Value value) const {
    source(at) = finite_in_bodies(mesh, at, static_cast<Real>(value));
  }
};

}  // namespace eddyline
