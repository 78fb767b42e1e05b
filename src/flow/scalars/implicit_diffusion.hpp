// A scalar's diffusion over a span h, taken implicitly. With R its whole rate of change, L the
// diffusion and γ = 1 − 1/√2,
//
//     (1 − γ·h·L)·k₁ = h·R,    (1 − γ·h·L)·k₂ = k₁,    δ = γ·k₁ + (1 − γ)·k₂
//
// which is L-stable and of second order. The explicit steps then carry the scalar with δ/h, less
// the advection in it, as a source. A steady state is therefore that of the explicit scheme.
//
// No implicit step of second order keeps bounds by itself, so values are held to those that there
// were, and the budget puts back what that takes.
#pragma once

#include <numbers>

#include "elliptic/helmholtz.hpp"
#include "flow/scalars/scalar_kernels.hpp"

namespace eddyline {

inline constexpr double implicit_share = 1 - 1 / std::numbers::sqrt2;

template <class Real>
struct LinkScalar : ScalarKernel<Real> {
  PatchMask mask;
  BoundaryKernel<Real> boundary;
  const Condition* conditions;
  double diffusivity;
  Conductances<Real> conductances;
  FieldView<Real> sinks;
  FieldView<Real> masses;

  EDDY_KERNEL void operator()(Index at) const {
    mask.marked(at) ? link(this->meshes.cut, at) : link(this->meshes.open, at);
  }

  template <class Mesh>
  EDDY_KERNEL void link(const Mesh& mesh, Index at) const {
    const Extent cells = this->meshes.cut.cells;
    if (at.j < cells.ny) conductances.x(at) = conductance(mesh, Axis::x, at);
    if (at.i < cells.nx) conductances.y(at) = conductance(mesh, Axis::y, at);
    if (!box_of(cells).contains(at)) return;
    const Real area = cell_volume(mesh, at);
    sinks(at) = area * (mesh.walls(at).hold + this->stencil(mesh, {}).decay(at));
    masses(at) = area * mesh.capacity(at);
  }

  template <class Mesh>
  [[nodiscard]] EDDY_KERNEL Real conductance(const Mesh& mesh, Axis axis, Index face) const {
    const Real whole = mesh.passage(axis, face) * face_area(mesh, axis, face) *
                       this->stencil(mesh, {}).closeness(axis, face);
    if (!is_on_boundary(this->meshes.cut, axis, face)) return whole;
    const bool high = face[axis] > 0;
    const int side = 2 * static_cast<int>(axis) + (high ? 1 : 0);
    const BoundaryFace on_side = boundary.faces(face[other(axis)], side);
    if (whole == 0) return 0;
    const double closeness = this->stencil(mesh, {}).closeness(axis, face) *
                             mesh.passage(axis, face) /
                             lesser<double>(mesh.aperture(axis, face), 1);
    const double free = greater(-this->free_rise(axis, face, high ? face - unit(axis) : face), 0.0);
    double fixed = 0;
    for (int n = on_side.first_piece; n < on_side.end_piece; ++n) {
      const Condition& condition = conditions[condition_number(boundary.pieces[n])];
      fixed += boundary.pieces[n].share *
               (condition.fixed ? 1 / (1 + condition.film(diffusivity) * closeness) : free);
    }
    return static_cast<Real>(fixed * whole);
  }
};

/// Writes the first right side, and finds the extremes of the values, the sides and the walls.
template <class Real>
struct StartDiffusion : ScalarKernel<Real> {
  Real diffusivity;
  Real span;
  Real euler_span;
  Real middle;  ///< A value between the extremes.
  FieldView<const Real> values;
  FieldView<const Real> source;
  FieldView<const Real> masses;
  FieldView<Real> right_side;
  FieldView<Real> rate;
  FieldView<Real> diffused;
  Real* inertia;
  ValueLimits<Real>* range;

  template <class Form>
  EDDY_KERNEL Accumulator<Real, 0, 2> operator()(Index at, Form form) const {
    const auto& mesh = this->meshes[form];
    const auto stencil = this->stencil(mesh, values);
    const ScalarGain<Real> gain = stencil.at(at);
    const WallTerms<Real> walls = mesh.walls(at);
    const Real c = values(at);
    const Real carried = (gain.carried + mesh.capacity(at) * source(at)) /
                         steady_capacity(mesh, at, gain, Real{0}, euler_span);
    const Real gained =
        diffusivity * (gain.diffused + walls.hold * (walls.value - c)) + walls.supply;
    const bool is_unknown = masses(at) > 0;
    right_side(at) =
        choose(is_unknown, masses(at) * carried + cell_volume(mesh, at) * gained, Real{0}) *
        static_cast<Real>(-1 / implicit_share) / diffusivity;
    rate(at) = choose(is_unknown, source(at) - carried, Real{0});
    diffused(at) = c;

    const Real wall = choose(walls.hold > 0, walls.value, c);
    const Real west = c - stencil.jump(Axis::x, at);
    const Real east = c + stencil.jump(Axis::x, at + Index{1, 0});
    const Real south = c - stencil.jump(Axis::y, at);
    const Real north = c + stencil.jump(Axis::y, at + Index{0, 1});
    const Real high =
        greater(greater(greater(west, east), greater(south, north)), greater(wall, c));
    const Real low = lesser(lesser(lesser(west, east), lesser(south, north)), lesser(wall, c));
    const Real wet = choose(mesh.capacity(at) > 0, Real{1}, Real{0});
    return {{wet * greater(high - middle, Real{0}), wet * greater(middle - low, Real{0})}};
  }

  EDDY_KERNEL void finish(const Accumulator<double, 0, 2>& most) const {
    *range = {static_cast<Real>(middle - most[1]), static_cast<Real>(middle + most[0])};
    *inertia = static_cast<Real>(1 / (implicit_share * span * diffusivity));
  }
};

/// Adds a solve's result to the rate and to the values on which diffusion has acted, and makes it
/// the next right side.
template <class Real>
struct TakeDiffusion {
  Real into_rate;
  Real into_values;
  const Real* inertia;
  FieldView<const Real> solution;
  FieldView<const Real> masses;
  FieldView<Real> right_side;
  FieldView<Real> rate;
  FieldView<Real> diffused;

  EDDY_KERNEL void operator()(Index at) const {
    rate(at) += into_rate * solution(at);
    diffused(at) += into_values * solution(at);
    right_side(at) = -*inertia * masses(at) * solution(at);
  }
};

template <class Real>
struct NoteWallGains {
  static constexpr bool has_graded_form = true;

  CutScalarMesh<Real> mesh;
  Real diffusivity;
  Real span;
  FieldView<const Real> diffused;
  FieldView<Real> gained;

  EDDY_KERNEL void operator()(Index /*at*/, Plain /*form*/) const {}
  EDDY_KERNEL void operator()(Index /*at*/, Graded /*form*/) const {}
  EDDY_KERNEL void operator()(Index at, Marked /*form*/) const {
    const WallTerms<Real> walls = mesh.walls(at);
    gained(at) += span * (diffusivity * walls.hold * (walls.value - diffused(at)) + walls.supply);
  }
};

template <class Backend, class Real>
class ImplicitDiffusion {
 public:
  ImplicitDiffusion(Backend& backend, const FlowSetup& setup)
      : backend_(&backend),
        setup_(&setup),
        inertia_(backend, 1),
        range_(backend, 1),
        rate_(backend, setup.grid.cells()),
        solver_(backend, setup.grid, inertia_.data()) {}

  /// Call it before the first span, and whenever the walls have moved.
  void link(LinkScalar<Real> links) {
    links.conductances = solver_.conductances();
    links.sinks = solver_.sinks();
    links.masses = solver_.masses();
    backend_->for_each(setup_->grid.corners(), links);
    solver_.coarsen();
    // What a solve leaves is a share of one span's change, as for viscosity.
    if (!solve_)
      solve_ = backend_->record([this] { solver_.solve(std::sqrt(setup_->solver.tolerance)); });
  }

  /// Queues the work for rate() and range(). `start` needs only what it reads, and `diffused`.
  void diffuse(StartDiffusion<Real> start, PatchMask mask) {
    const Box cells = setup_->grid.cells();
    start.masses = solver_.masses();
    start.right_side = solver_.right_side();
    start.rate = rate_.view();
    start.inertia = inertia_.data();
    start.range = range_.data();
    backend_->reduce(cells, mask, start);
    constexpr double gamma = implicit_share;
    for (const auto& [into_change, into_values] :
         {std::pair{gamma, gamma}, std::pair{1 - gamma, gamma * (1 - gamma)}}) {
      solve_();
      backend_->for_each(
          cells, TakeDiffusion<Real>{static_cast<Real>(into_change / start.span),
                                     static_cast<Real>(into_values), inertia_.data(),
                                     solver_.solution(), solver_.masses(), solver_.right_side(),
                                     rate_.view(), start.diffused});
    }
  }

  /// Of diffusion and the source together.
  [[nodiscard]] FieldView<const Real> rate() const { return rate_.view(); }
  [[nodiscard]] const ValueLimits<Real>* range() const { return range_.data(); }

 private:
  Backend* backend_;
  const FlowSetup* setup_;
  Array<Real, Backend> inertia_;
  Array<ValueLimits<Real>, Backend> range_;
  Field<Real, Backend> rate_;
  Helmholtz<Backend, Real> solver_;
  typename Backend::Graph solve_;
};

}  // namespace eddyline
