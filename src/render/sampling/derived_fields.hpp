// The quantities that a snapshot does not hold: the stream function at the centres of the cells.
//
// It is zero on the lowest body. With no body it is zero at the lower left corner, or, where every
// side is periodic and that corner is no place in particular, on average.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "compute/accumulator.hpp"
#include "render/sampling/stream_function.hpp"
#include "setup/setup.hpp"
#include "simulation/snapshots/snapshot.hpp"

namespace eddyline {

EDDY_KERNEL inline float mean_of_corners(FieldView<const float> psi, Index cell) {
  return ((psi(cell) + psi(cell.i + 1, cell.j)) +
          (psi(cell.i, cell.j + 1) + psi(cell.i + 1, cell.j + 1))) /
         4;
}

template <class Real>
struct FindStreamZero {
  static constexpr int split = 1 << 16;  ///< So that each part of a rank is exact as a float.

  AnyMesh<Real> mesh;
  FieldView<const Real> solid;
  FieldView<const float> psi;
  float* zero;

  /// The integral of ψ, the area, and a rank that is highest for the first of the most solid cells.
  EDDY_KERNEL Accumulator<FloatPair, 2, 1> operator()(Index cell) const {
    const auto area = static_cast<float>(cell_volume(mesh, cell));
    const int later = static_cast<int>(mesh.cells.count()) - 1 - (cell.j * mesh.cells.nx + cell.i);
    const int solidity = static_cast<int>(255 * solid(cell));
    const FloatPair rank = FloatPair(solidity * split + later / split) * split + later % split;
    return {{area * mean_of_corners(psi, cell), area, rank}};
  }

  EDDY_KERNEL void finish(const Accumulator<double, 2, 1>& total) const {
    constexpr std::int64_t any_solid = std::int64_t{split} * split;
    const auto rank = static_cast<std::int64_t>(total[2]);
    if (rank >= any_solid) {
      const std::int64_t number = mesh.cells.count() - 1 - rank % any_solid;
      *zero = mean_of_corners(psi, {static_cast<int>(number % mesh.cells.nx),
                                    static_cast<int>(number / mesh.cells.nx)});
    } else {
      *zero = mesh.periodic.x && mesh.periodic.y ? static_cast<float>(total[0] / total[1]) : 0;
    }
  }
};

template <class Real>
struct CenterStreamFunction {
  FieldView<const float> psi;
  const float* zero;
  FieldView<Real> centered;

  EDDY_KERNEL void operator()(Index cell) const {
    centered(cell) = mean_of_corners(psi, cell) - *zero;
  }
};

/// The bodies in which a quantity has values, by name. It is null if there are none.
template <class Flow>
const std::map<std::string, Conductor>* conductors_of(Quantity quantity, const Flow& snapshot) {
  const auto scalar = scalar_of(quantity);
  if (!scalar || snapshot.setup == nullptr) return nullptr;
  const auto& conductors = snapshot.setup->flow.scalars.at(*scalar).conductors;
  return conductors.empty() ? nullptr : &conductors;
}

/// A scalar is exactly 0 in the bodies that do not conduct it, and only those then count as solid.
template <class Real>
struct OpenConductors {
  FieldView<const Real> values;
  FieldView<const Real> solid;
  FieldView<Real> hidden;

  EDDY_KERNEL void operator()(Index cell) const {
    hidden(cell) = choose(values(cell) == 0, solid(cell), Real{0});
  }
};

template <class Backend, class Real>
class DerivedFields {
 public:
  /// A snapshot in which value_of() finds the quantity. It holds until the next call.
  SnapshotOn<Backend, Real> with(Quantity quantity, SnapshotOn<Backend, Real> snapshot) {
    if (const auto scalar = scalar_of(quantity))
      snapshot.fields.vorticity = snapshot.scalars.at(*scalar);
    Backend& backend = *snapshot.backend;
    const Box cells = snapshot.grid->cells();
    if (conductors_of(quantity, snapshot) != nullptr) {
      const FieldView<Real> hidden = centered_.over(backend, cells);
      backend.for_each(
          cells, OpenConductors<Real>{snapshot.fields.vorticity, snapshot.fields.solid, hidden});
      snapshot.fields.solid = hidden;
    }
    if (quantity != Quantity::stream_function) return snapshot;
    const Carrier<Real>& carrier = snapshot.markers.carrier;
    const FieldView<const float> psi = corners_.of(backend, carrier);
    float* const zero = &zero_.over(backend, row_of(1))(0, 0);
    const FieldView<Real> centered = centered_.over(backend, cells);
    backend.reduce(cells, FindStreamZero<Real>{carrier.mesh, snapshot.fields.solid, psi, zero});
    backend.for_each(cells, CenterStreamFunction<Real>{psi, zero, centered});
    snapshot.fields.vorticity = centered;
    return snapshot;
  }

 private:
  StreamFunction<Backend> corners_;
  Scratch<float, Backend> zero_;
  Scratch<Real, Backend> centered_;
};

}  // namespace eddyline
