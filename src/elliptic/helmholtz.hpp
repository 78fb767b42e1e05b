// Solves (α − ∇·β∇)x = −b, in the finite-volume form of level.hpp:
//
//     Σ c · (x of the neighbour − x) − (s + α·m) · x = b
//
// by conjugate gradients, with the multigrid cycle as the preconditioner.
#pragma once

#include "elliptic/conjugate.hpp"
#include "elliptic/multigrid/multigrid.hpp"
#include "grid/boundary_place.hpp"
#include "grid/halo.hpp"

namespace eddyline {

/// The running record of a solve. Kernels keep it, so the host need not wait.
template <class Real>
struct HelmholtzStatus {
  int unfinished = 0;
  int cycles = 0;
  Real scale = 1;   ///< Of the right side.
  double goal = 0;  ///< For the sum of the scaled b² over the diagonal.
  ConjugateWeights<Real> weights;
};

template <class Real>
struct HelmholtzKernel {
  Equations<Real> equations;
  FieldView<const Real> search;  ///< With a ring of ghost cells, which are 0 unless periodic.
  FieldView<Real> step;          ///< The last correction.
  FieldView<Real> image_of_step;
  FieldView<Real> solution;
  HelmholtzStatus<Real>* status;

  [[nodiscard]] EDDY_KERNEL Real image_of_search(Index at) const {
    const Real own = search(at);
    const auto along = [&](Axis axis) EDDY_INLINE {
      return equations.faces[axis](at) * (search(at - unit(axis)) - own) +
             equations.faces[axis](at + unit(axis)) * (search(at + unit(axis)) - own);
    };
    return along(Axis::x) + along(Axis::y) - equations.diagonal(at) * own;
  }

  [[nodiscard]] EDDY_KERNEL Real diagonal(Index at) const {
    return total_conductance(equations.faces, at) + equations.diagonal(at);
  }

  [[nodiscard]] EDDY_KERNEL Real size_of(Index at, Real residual) const {
    return square(status->scale * residual) *
           choose(diagonal(at) > 0, reciprocal(diagonal(at)), Real{0});
  }
};

template <class Real>
struct StartHelmholtz : HelmholtzKernel<Real> {
  EDDY_KERNEL Accumulator<Real, 0, 1> operator()(Index at) const {
    this->solution(at) = this->step(at) = this->image_of_step(at) = 0;
    return {{choose(this->diagonal(at) > 0, std::abs(this->equations.b(at)), Real{0})}};
  }

  EDDY_KERNEL void finish(const Accumulator<double, 0, 1>& largest) const {
    *this->status = {.unfinished = largest[0] > 0 ? 1 : 0, .scale = scale_for(largest[0])};
  }
};

template <class Real>
struct RepeatSearch {
  LevelShape shape;
  FieldView<Real> search;

  EDDY_KERNEL void operator()(Index at) const {
    const BoundaryPlace place(at, shape.extent);
    if (const Halo halo(place, shape.periodic); place.is_face() && halo.exists())
      halo.fill_cells<1>(search);
  }
};

template <class Real>
struct WeighHelmholtzStep : HelmholtzKernel<Real> {
  double reduction;

  EDDY_KERNEL Accumulator<Real, 6> operator()(Index at) const {
    const Real b = this->equations.b(at);
    auto sums = conjugate_products(this->status->scale, this->search(at), this->image_of_search(at),
                                   this->step(at), this->image_of_step(at), b);
    sums.entries.back() = this->size_of(at, b);
    return sums;
  }

  EDDY_KERNEL void finish(const ConjugateProducts& sums) const {
    HelmholtzStatus<Real>& now = *this->status;
    if (now.cycles == 0) now.goal = square(reduction) * sums.entries.back();
    now.weights = conjugate_weights<Real>(sums, now.cycles > 0);
  }
};

template <class Real>
struct TakeHelmholtzStep : HelmholtzKernel<Real> {
  /// A cycle gains most of a digit, so only a solve that is lost in rounding gets this far.
  static constexpr int most_cycles = 50;

  FieldView<Real> residual;

  EDDY_KERNEL Accumulator<Real, 1> operator()(Index at) const {
    // One by one, or a CPU's loop would not vectorise.
    const Real fresh = this->status->weights.search;
    const Real kept = this->status->weights.previous;
    const Real change = fresh * this->search(at) + kept * this->step(at);
    const Real image = fresh * this->image_of_search(at) + kept * this->image_of_step(at);
    const Real left = residual(at) - image;
    const Real size = this->size_of(at, left);  // before any store, for the same reason
    this->step(at) = change;
    this->image_of_step(at) = image;
    this->solution(at) += change;
    residual(at) = left;
    return {{size}};
  }

  EDDY_KERNEL void finish(const Accumulator<double, 1>& size) const {
    HelmholtzStatus<Real>& now = *this->status;
    ++now.cycles;
    now.unfinished = size[0] > now.goal && now.cycles < most_cycles ? 1 : 0;
  }
};

template <class Backend, class Real>
class Helmholtz {
 public:
  /// The unknowns are the cells of `grid`. Kernels read α from the back end's memory.
  Helmholtz(Backend& backend, const Grid& grid, const Real* alpha)
      : backend_(&backend),
        multigrid_(backend, grid, alpha),
        residual_(backend, grid.corners()),
        smoothed_(backend, grid.corners()),
        search_(backend, grid.cells().grown(1)),
        step_(backend, grid.cells()),
        image_of_step_(backend, grid.cells()),
        solution_(backend, grid.cells()),
        status_(backend, 1) {
    multigrid_.work_in(residual_.view(), smoothed_.view());
  }

  /// The caller writes these three, both copies of a periodic face too, and then calls coarsen().
  /// In a cell that has none of them, x is 0.
  [[nodiscard]] Conductances<Real> conductances() { return multigrid_.conductances(); }
  [[nodiscard]] FieldView<Real> sinks() { return multigrid_.sinks(); }
  [[nodiscard]] FieldView<Real> masses() { return multigrid_.masses(); }
  void coarsen() { multigrid_.coarsen(); }
  /// As in Multigrid.
  bool turn_back_beyond(double reach) { return multigrid_.turn_back_beyond(reach); }

  /// A solve leaves its residual here.
  [[nodiscard]] FieldView<Real> right_side() { return multigrid_.right_side(); }
  [[nodiscard]] FieldView<const Real> solution() const { return solution_.view(); }
  /// In the back end's memory.
  [[nodiscard]] const HelmholtzStatus<Real>* status() const { return status_.data(); }

  /// Queues a solve from zero, which ends once the residual has fallen by the factor `reduction`.
  void solve(double reduction) {
    const LevelShape& shape = multigrid_.shape();
    const Box cells = box_of(shape.extent);
    const HelmholtzKernel<Real> kernel{multigrid_.equations(), search_.view(),   step_.view(),
                                       image_of_step_.view(),  solution_.view(), status_.data()};
    multigrid_.follow_alpha();
    backend_->reduce(cells, StartHelmholtz<Real>{kernel});
    backend_->repeat_while(&status_.data()->unfinished, [&] {
      multigrid_.cycle(black, search_.view());
      if (shape.periodic.x || shape.periodic.y) {
        backend_->for_each(boundary_box(shape.extent), RepeatSearch<Real>{shape, search_.view()});
      }
      backend_->reduce(cells, WeighHelmholtzStep<Real>{kernel, reduction});
      backend_->reduce(cells, TakeHelmholtzStep<Real>{kernel, right_side()});
    });
  }

 private:
  Backend* backend_;
  Multigrid<Backend, Real> multigrid_;
  Field<Real, Backend> residual_;
  Field<Real, Backend> smoothed_;
  Field<Real, Backend> search_;
  Field<Real, Backend> step_;
  Field<Real, Backend> image_of_step_;
  Field<Real, Backend> solution_;
  Array<HelmholtzStatus<Real>, Backend> status_;
};

}  // namespace eddyline
