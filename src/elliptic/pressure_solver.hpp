// Corrections towards the solution of ∇·(β∇x) = b, in the finite-volume form of level.hpp.
//
// The caller adds each correction to its unknown and writes the new residual as the right side. The
// residual is thus always the true one, and rounding in the corrections does not limit it.
#pragma once

#include <optional>
#include "elliptic/conjugate.hpp"
#include "elliptic/fourier/fourier.hpp"
#include "elliptic/multigrid/multigrid.hpp"
#include "grid/halo.hpp"

namespace eddyline {

/// Sets a ring of ghost cells so that differences across boundary faces give the gradient there.
template <class Real>
struct FillPotentialGhosts {
  LevelShape shape;
  Conductances<const Real> faces;
  FieldView<Real> x;

  EDDY_KERNEL void operator()(Index at) const {
    const BoundaryPlace place(at, shape.extent);
    if (!place.is_corner()) return;
    const Index ghost = place.cell(-1);
    if (!place.is_face()) {
      x(ghost) = 0;  // launches over all corners read it, though to no effect
    } else if (const Halo halo(place, shape.periodic); halo.exists()) {
      halo.fill_cells<1>(x);
    } else {
      const Real inside = x(place.cell(0));
      x(ghost) = faces[place.normal](place.face(0)) > 0 ? -inside : inside;
    }
  }
};

template <class Real>
struct ChooseConjugateWeights {
  LevelShape shape;
  Conductances<const Real> faces;
  FieldView<const Real> b;
  FieldView<const Real> search;
  FieldView<const Real> previous;
  const float* scale;
  const int* corrections;
  int plain_cycles;  ///< They came first, and the residual is not orthogonal to them.
  ConjugateWeights<Real>* weights;

  EDDY_KERNEL Accumulator<Real, 6> operator()(Index at) const {
    const Real z = search(at);
    const Real s = previous(at);
    const Real image_of_z = applied(search, at, Axis::x) + applied(search, at, Axis::y);
    const Real image_of_s = applied(previous, at, Axis::x) + applied(previous, at, Axis::y);
    return conjugate_products<Real>(*scale, z, image_of_z, s, image_of_s, b(at));
  }

  /// The operator's part along one axis. A ghost cell is twice as far off as the boundary is.
  [[nodiscard]] EDDY_KERNEL Real applied(FieldView<const Real> x, Index at, Axis axis) const {
    const Real at_boundary = shape.periodic[axis] ? 1 : 0.5;
    const Real low = choose(at[axis] == 0, at_boundary, Real{1});
    const Real high = choose(at[axis] == shape.extent[axis] - 1, at_boundary, Real{1});
    return low * faces[axis](at) * (x(at - unit(axis)) - x(at)) +
           high * faces[axis](at + unit(axis)) * (x(at + unit(axis)) - x(at));
  }

  EDDY_KERNEL void finish(const ConjugateProducts& sums) const {
    *weights = conjugate_weights<Real>(sums, *corrections > plain_cycles);
  }
};

template <class Real>
struct CombineCorrections {
  FieldView<const Real> search;
  const ConjugateWeights<Real>* weights;
  FieldView<Real> correction;

  EDDY_KERNEL void operator()(Index at) const {
    correction(at) = weights->search * search(at) + weights->previous * correction(at);
  }
};

/// Half a sweep of over-relaxation in some patches. It leaves out the cells along the sides.
template <class Real>
struct RelaxPatches {
  Real weight;
  Box inner;
  int color;
  Conductances<const Real> faces;
  FieldView<const Real> b;
  FieldView<Real> x;

  EDDY_KERNEL void operator()(Index at, int /*patch*/) const {
    if (!inner.contains(at) || color_of(at) != color) return;
    const auto along = [&](Axis axis) {
      return faces[axis](at) * (x(at - unit(axis)) - x(at)) +
             faces[axis](at + unit(axis)) * (x(at + unit(axis)) - x(at));
    };
    const Real total = total_conductance(faces, at);
    const Real excess = along(Axis::x) + along(Axis::y) - b(at);
    if (total > 0) x(at) += weight * excess / total;
  }
};

template <class Backend>
struct RoughPatches {
  const Array<Box, Backend>* boxes = nullptr;
  int sweeps = 0;
};

template <class Backend, class Real>
class PressureSolver {
 public:
  /// `uniform` promises that β is 1 everywhere, and tells which ends of y hold x to 0. Where the
  /// grid suits it, single corrections are then exact, by Fourier transforms.
  PressureSolver(Backend& backend, const Grid& grid, std::optional<OpenEnds> uniform = {})
      : backend_(&backend), multigrid_(backend, grid, nullptr), weights_(backend, 1) {
    if (uniform && suits_fourier(grid, sizeof(Real))) fourier_.emplace(backend, grid, *uniform);
  }

  /// Whether a first correction has a mean of 0 where no side is open.
  [[nodiscard]] bool keeps_mean() const { return fourier_.has_value(); }

  /// The caller writes these, both copies of a periodic face too, and then calls coarsen().
  [[nodiscard]] Conductances<Real> conductances() { return multigrid_.conductances(); }
  void coarsen(Direct direct) { multigrid_.coarsen(fourier_ ? Direct::none : direct); }
  void coarsen_around(PatchMask changing) { multigrid_.coarsen_around(changing); }

  /// As in Multigrid, and a third field for the correction, which needs one more ring.
  void work_in(FieldView<Real> right_side, FieldView<Real> scratch, FieldView<Real> correction) {
    multigrid_.work_in(right_side, scratch);
    scratch_ = scratch;
    correction_ = correction;
  }
  [[nodiscard]] FieldView<Real> right_side() { return multigrid_.right_side(); }
  /// With one ring of ghost cells. It is 0 in a cell that has no open face.
  [[nodiscard]] FieldView<const Real> correction() const { return correction_; }

  /// The first correction of a solve, which is often enough. The transforms take the right side
  /// from source(cell), and a cycle has write_right_side() store it. The caller then fills the
  /// ghosts, or launches the filler over the sides itself.
  template <class Source, class Write>
  void solve_once(const Source& source, const Write& write_right_side,
                  RoughPatches<Backend> rough) {
    if (fourier_) {
      fourier_->solve(source, {right_side(), scratch_}, correction_);
    } else {
      write_right_side();
      cycle(rough);
    }
  }

  /// Where the right side is known to be `rough`, more sweeps over those patches alone spare a
  /// second cycle.
  void cycle(RoughPatches<Backend> rough = {}) {
    constexpr Real over_relaxation = 1.5;
    multigrid_.cycle(red, correction_);
    const Box inner = box_of(multigrid_.shape().extent).grown(-1);
    for (int n = 0; rough.boxes != nullptr && n < 2 * rough.sweeps; ++n) {
      backend_->for_each(*rough.boxes,
                         RelaxPatches<Real>{over_relaxation, inner, n % 2, conductances(),
                                            right_side(), correction_});
    }
  }

  void fill_ghosts() { fill_ghosts(correction_); }
  [[nodiscard]] FillPotentialGhosts<Real> ghost_filler() {
    return {multigrid_.shape(), conductances(), correction_};
  }

  /// Each later one: a step of conjugate gradients, preconditioned by a cycle. It converges where
  /// cycles alone stall. `corrections` counts those made so far in this solve, of which the first
  /// were `plain_cycles`. `search` is overwritten in the cells and one ring around them.
  /// `scale` is the scale_for() of the residual.
  void conjugate_cycle(const float* scale, const int* corrections, int plain_cycles,
                       FieldView<Real> search) {
    const LevelShape& shape = multigrid_.shape();
    multigrid_.cycle(black, search);
    fill_ghosts(search);
    backend_->reduce(
        box_of(shape.extent),
        ChooseConjugateWeights<Real>{shape, conductances(), right_side(), search, correction_,
                                     scale, corrections, plain_cycles, weights_.data()});
    backend_->for_each(box_of(shape.extent),
                       CombineCorrections<Real>{search, weights_.data(), correction_});
    fill_ghosts();
  }

 private:
  void fill_ghosts(FieldView<Real> x) {
    const LevelShape& shape = multigrid_.shape();
    backend_->for_each(boundary_box(shape.extent),
                       FillPotentialGhosts<Real>{shape, conductances(), x});
  }

  Backend* backend_;
  Multigrid<Backend, Real> multigrid_;
  std::optional<FourierSolver<Backend, Real>> fourier_;
  FieldView<Real> scratch_;
  FieldView<Real> correction_;
  Array<ConjugateWeights<Real>, Backend> weights_;
};

}  // namespace eddyline
