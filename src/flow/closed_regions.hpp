// In a region with no open boundary only differences of pressure matter. Its mean is held at zero.
// Nor can moving walls change its volume.
#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "compute/memory.hpp"
#include "compute/tally.hpp"
#include "flow/boundary_layout.hpp"
#include "geometry/cut_cells.hpp"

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
  FieldView<Real> follower;

  EDDY_KERNEL void operator()(Index cell, int piece) const {
    if (!is_wet(mesh, cell)) return;
    const auto mean = static_cast<Real>(means[region_of_piece[piece]]);
    pressure(cell) -= mean;
    follower(cell) -= mean;
  }
};

/// These two are the fast way for a region that is all of the fluid.
template <class Real>
struct AverageAllPressure {
  static constexpr int strip = strip_rows<Real>;
  static constexpr bool has_graded_form = true;

  MeshForms<Real> meshes;
  FieldView<const Real> pressure;
  double* mean;

  template <class Form>
  EDDY_KERNEL Tally<double, 2> operator()(Index cell, Form form) const {
    const double area = fluid_fraction(meshes[form], cell) * cell_area(meshes[form], cell);
    return {{pressure(cell) * area, area}};
  }
  EDDY_KERNEL void finish(const PressureIntegral& total) const {
    *mean = total[1] > 0 ? total[0] / total[1] : 0;
  }
};

template <class Real>
struct LowerAllPressure {
  static constexpr int strip = strip_rows<Real>;
  static constexpr bool has_graded_form = true;

  MeshForms<Real> meshes;
  const double* mean;
  FieldView<Real> pressure;
  FieldView<Real> follower;

  template <class Form>
  [[nodiscard]] EDDY_KERNEL std::array<Real, 2> evaluate(Index cell, Form form) const {
    const Real excess = choose(is_wet(meshes[form], cell), static_cast<Real>(*mean), Real{0});
    return {pressure(cell) - excess, follower(cell) - excess};
  }

  template <class Form>
  EDDY_KERNEL void store(Index cell, Form /*form*/, const std::array<Real, 2>& lowered) const {
    pressure(cell) = lowered[0];
    follower(cell) = lowered[1];
  }
};

template <class Backend, class Real>
class ClosedRegions {
 public:
  ClosedRegions(Backend& backend, const CutCells<Backend, Real>& geometry,
                const BoundaryLayout& layout)
      : backend_(&backend),
        geometry_(&geometry),
        mesh_(geometry.mesh()),
        is_all_(layout.is_one_closed_region),
        means_(backend, layout.closed_regions.size()) {
    std::vector<Box> pieces;
    std::vector<Box> ranges;
    std::vector<int> region_of_piece;
    for (const std::vector<Box>& boxes : layout.closed_regions) {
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

  /// `follower` is lowered by as much, and so cannot drift away.
  void pin(FieldView<Real> pressure, FieldView<Real> follower) {
    if (is_all_) {
      const Box cells = box_of(mesh_.cells);
      backend_->reduce(cells, geometry_->mask(),
                       AverageAllPressure<Real>{geometry_->forms(), pressure, means_.data()});
      backend_->for_each(
          cells, geometry_->mask(),
          LowerAllPressure<Real>{geometry_->forms(), means_.data(), pressure, follower});
      return;
    }
    backend_->reduce(pieces_, IntegratePressure<Real>{mesh_, pressure, integrals_.data()});
    backend_->reduce(ranges_, AverageOverRegions{integrals_.data(), means_.data()});
    backend_->for_each(pieces_, SubtractMeanPressure<Real>{mesh_, region_of_piece_.data(),
                                                           means_.data(), pressure, follower});
  }

  void balance(FieldView<Real> displacement) {
    backend_->reduce(pieces_, IntegrateDisplacement<Real>{mesh_, integrals_.data()});
    backend_->reduce(ranges_, AverageOverRegions{integrals_.data(), means_.data()});
    backend_->for_each(pieces_, BalanceDisplacement<Real>{mesh_.window, region_of_piece_.data(),
                                                          means_.data(), displacement});
  }

 private:
  Backend* backend_;
  const CutCells<Backend, Real>* geometry_;
  AnyMesh<Real> mesh_;
  bool is_all_;
  Array<double, Backend> means_;
  Array<Box, Backend> pieces_;
  Array<Box, Backend> ranges_;  // of pieces, for each region
  Array<int, Backend> region_of_piece_;
  Array<PressureIntegral, Backend> integrals_;
};

}  // namespace eddyline
