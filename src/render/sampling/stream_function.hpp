// The stream function at the corners of the cells: u = ∂ψ/∂y and v = −∂ψ/∂x. In an axisymmetric
// flow it is the flow rate through a ring.
//
// It is the flow through the faces from the lower left corner, summed along the bottom and then up
// each column. The sums go in runs, so that a GPU has many short ones to do.
#pragma once

#include "compute/float_pair.hpp"
#include "grid/finite_volume.hpp"
#include "markers/marker_views.hpp"
#include "render/scratch.hpp"

namespace eddyline {

template <class Real>
struct StreamSums {
  static constexpr int run = 32;

  Carrier<Real> carrier;
  /// Index {column, run} for the runs up a column, and {run, -1} for those along the bottom.
  FieldView<FloatPair> totals;

  /// The rise of ψ over one face, from a corner to the next along an axis.
  [[nodiscard]] EDDY_KERNEL FloatPair rise(Axis along, Index corner) const {
    const Axis normal = other(along);
    const FloatPair flux(
        flux_through(carrier.mesh, normal, corner, carrier.velocity[normal](corner)) *
        face_area(carrier.mesh, normal, corner));
    return along == Axis::y ? flux : -flux;
  }

  template <Axis A>
  [[nodiscard]] EDDY_KERNEL FloatPair rise_over(Index corner, int faces) const {
    const int count = lesser(faces, carrier.mesh.cells[A] - corner[A]);
    FloatPair sum = 0;
    for (int n = 0; n < count; ++n) sum = sum + rise(A, corner + unit(A) * n);
    return sum;
  }
};

template <class Real>
struct SumRuns : StreamSums<Real> {
  EDDY_KERNEL void operator()(Index at) const {
    constexpr int faces = StreamSums<Real>::run;
    this->totals(at) = at.j < 0 ? this->template rise_over<Axis::x>({at.i * faces, 0}, faces)
                                : this->template rise_over<Axis::y>({at.i, at.j * faces}, faces);
  }
};

template <class Real>
struct FillStreamFunction : StreamSums<Real> {
  FieldView<float> psi;

  EDDY_KERNEL void operator()(Index at) const {
    constexpr int faces = StreamSums<Real>::run;
    FloatPair sum = this->template rise_over<Axis::x>({at.i / faces * faces, 0}, at.i % faces);
    for (int n = 0; n < at.i / faces; ++n) sum = sum + this->totals(n, -1);
    for (int n = 0; n < at.j; ++n) sum = sum + this->totals(at.i, n);
    const int end = lesser((at.j + 1) * faces, this->carrier.mesh.cells.ny + 1);
    for (int j = at.j * faces; j < end; ++j) {
      psi(at.i, j) = narrow(sum);
      sum = sum + this->rise(Axis::y, {at.i, j});
    }
  }
};

template <class Backend>
class StreamFunction {
 public:
  /// The view holds until the next call.
  template <class Real>
  FieldView<const float> of(Backend& backend, const Carrier<Real>& carrier) {
    const Extent corners{carrier.mesh.cells.nx + 1, carrier.mesh.cells.ny + 1};
    const Box runs = box_of({corners.nx, divide_up(corners.ny, StreamSums<Real>::run)});
    const Box with_bottom{{0, -1}, runs.end};
    const StreamSums<Real> sums{carrier, totals_.over(backend, with_bottom)};
    const FieldView<float> psi = psi_.over(backend, box_of(corners));
    backend.for_each(with_bottom, SumRuns<Real>{sums});
    backend.for_each(runs, FillStreamFunction<Real>{sums, psi});
    return psi;
  }

 private:
  Scratch<FloatPair, Backend> totals_;
  Scratch<float, Backend> psi_;
};

}  // namespace eddyline
