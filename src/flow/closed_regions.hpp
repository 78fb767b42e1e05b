// In a region with no open boundary only differences of pressure matter. Its mean is held at zero.
// Nor can moving walls change its volume.
#pragma once

#include <cmath>
#include <vector>

#include "compute/memory.hpp"
#include "compute/tally.hpp"
#include "geometry/footprint.hpp"
#include "geometry/mesh.hpp"

namespace eddyline {

/// ∫p dA and ∫dA.
using PressureIntegral = Tally<double, 2>;

template <class Real>
struct IntegratePressure {
  AnyMesh<Real> mesh;
  FieldView<const Real> pressure;
  PressureIntegral* of_piece;

  EDDY_KERNEL PressureIntegral operator()(Index cell, int /*piece*/) const {
    const double area = fluid_fraction(mesh, cell) * cell_area(mesh, cell);
    return {{pressure(cell) * area, area}};
  }
  EDDY_KERNEL void finish(const PressureIntegral& total, int piece) const {
    of_piece[piece] = total;
  }
};

/// The room that walls give, and the sum of its magnitudes.
template <class Real>
struct IntegrateDisplacement {
  AnyMesh<Real> mesh;
  PressureIntegral* of_piece;

  EDDY_KERNEL PressureIntegral operator()(Index cell, int /*piece*/) const {
    return {{mesh.displacement(cell), std::abs(mesh.displacement(cell))}};
  }
  EDDY_KERNEL void finish(const PressureIntegral& total, int piece) const {
    of_piece[piece] = total;
  }
};

/// A body that passes through a side or another body would leave a region too much or too little
/// room. Its walls let the difference through.
template <class Real>
struct BalanceDisplacement {
  Box window;
  const int* region_of_piece;
  const double* excess;
  FieldView<Real> displacement;

  EDDY_KERNEL void operator()(Index cell, int piece) const {
    if (!window.contains(cell)) return;
    displacement(cell) -=
        static_cast<Real>(excess[region_of_piece[piece]] * std::abs(displacement(cell)));
  }
};

struct AverageOverRegions {
  const PressureIntegral* of_piece;
  double* means;

  EDDY_KERNEL PressureIntegral operator()(Index piece, int /*region*/) const {
    return of_piece[piece.i];
  }
  EDDY_KERNEL void finish(const PressureIntegral& total, int region) const {
    means[region] = total[1] > 0 ? total[0] / total[1] : 0;
  }
};

template <class Real>
struct SubtractMeanPressure {
  AnyMesh<Real> mesh;
  const int* region_of_piece;
  const double* means;
  FieldView<Real> pressure;

  EDDY_KERNEL void operator()(Index cell, int piece) const {
    if (is_wet(mesh, cell)) pressure(cell) -= static_cast<Real>(means[region_of_piece[piece]]);
  }
};

template <class Backend, class Real>
class ClosedRegions {
 public:
  ClosedRegions(Backend& backend, const AnyMesh<Real>& mesh,
                const std::vector<std::vector<Box>>& regions)
      : backend_(&backend), mesh_(mesh), means_(backend, regions.size()) {
    std::vector<Box> pieces;
    std::vector<Box> ranges;
    std::vector<int> region_of_piece;
    for (const std::vector<Box>& boxes : regions) {
      const int first = static_cast<int>(pieces.size());
      for (const Box box : boxes) cut_into_pieces(box, pieces);
      region_of_piece.resize(pieces.size(), static_cast<int>(ranges.size()));
      ranges.push_back({{first, 0}, {static_cast<int>(pieces.size()), 1}});
    }
    pieces_ = {backend, pieces};
    ranges_ = {backend, ranges};
    region_of_piece_ = {backend, region_of_piece};
    integrals_ = {backend, pieces.size()};
  }

  void pin(FieldView<Real> pressure) {
    backend_->reduce(pieces_, IntegratePressure<Real>{mesh_, pressure, integrals_.data()});
    backend_->reduce(ranges_, AverageOverRegions{integrals_.data(), means_.data()});
    backend_->for_each(pieces_, SubtractMeanPressure<Real>{mesh_, region_of_piece_.data(),
                                                           means_.data(), pressure});
  }

  void balance(FieldView<Real> displacement) {
    backend_->reduce(pieces_, IntegrateDisplacement<Real>{mesh_, integrals_.data()});
    backend_->reduce(ranges_, AverageOverRegions{integrals_.data(), means_.data()});
    backend_->for_each(pieces_, BalanceDisplacement<Real>{mesh_.window, region_of_piece_.data(),
                                                          means_.data(), displacement});
  }

 private:
  Backend* backend_;
  AnyMesh<Real> mesh_;
  Array<double, Backend> means_;
  Array<Box, Backend> pieces_;
  Array<Box, Backend> ranges_;  // of pieces, for each region
  Array<int, Backend> region_of_piece_;
  Array<PressureIntegral, Backend> integrals_;
};

}  // namespace eddyline
