// What has entered through each side and each body's wall, and the scalar's values there.
#pragma once

#include <cmath>
#include <limits>

#include "flow/scalars/scalar_kernels.hpp"
#include "flow/step_report.hpp"

namespace eddyline {

/// An accumulator has no negative maxima, so it takes the highest value as two that are not.
struct Peak {
  double above_zero = 0;
  double nearness_to_zero = 0;

  EDDY_KERNEL static Peak of(double value) {
    constexpr double tiny = 1e-300;
    return {greater(value, 0.0), 1 / (tiny - lesser(value, 0.0))};
  }

  /// It is −∞ if there was no value.
  [[nodiscard]] EDDY_KERNEL double value() const {
    if (nearness_to_zero == 0) return -std::numeric_limits<double>::infinity();
    return above_zero > 0 ? above_zero : -1 / nearness_to_zero;
  }
};

/// Sums of 1, a value and its square, each times a weight.
struct WeightedSums {
  double weight = 0;
  double sum = 0;
  double squares = 0;

  EDDY_KERNEL static WeightedSums of(double value, double weight) {
    return {weight, weight * value, weight * square(value)};
  }
  EDDY_KERNEL WeightedSums operator+(WeightedSums more) const {
    return {weight + more.weight, sum + more.sum, squares + more.squares};
  }
};

/// Of values less the scalar's level.
struct PlaceSums {
  Intake intake;
  WeightedSums by_area;
  WeightedSums by_flow;
  double highest = -std::numeric_limits<double>::infinity();
  WeightedSums by_volume;  ///< Of a body that conducts.

  void add(const PlaceSums& more) {
    *this = {intake + more.intake, by_area + more.by_area, by_flow + more.by_flow,
             greater(highest, more.highest), by_volume + more.by_volume};
  }

  [[nodiscard]] ScalarAtPlace reported(double level) const {
    const WeightedSums& on_surface = by_flow.weight > 0 ? by_flow : by_area;
    const WeightedSums& all = on_surface.weight > 0 ? on_surface : by_volume;
    if (all.weight == 0) return {};
    const double mean = all.sum / all.weight;
    return {by_area.weight, mean + level,
            std::sqrt(greater(all.squares / all.weight - square(mean), 0.0)), highest + level};
  }
};

/// Over the pieces of each side and of each named stretch.
struct SumOverSides {
  FieldView<const Intake> intake;
  FieldView<const PieceState> states;
  PlaceSums* sums;

  EDDY_KERNEL Accumulator<double, 8, 2> operator()(Index at, int /*place*/) const {
    const PieceState piece = states(at);
    const WeightedSums area = WeightedSums::of(piece.value, piece.area);
    const WeightedSums flow = WeightedSums::of(piece.value, piece.flow);
    const Peak peak = piece.area > 0 ? Peak::of(piece.value) : Peak{};
    return {{intake(at).amount, intake(at).volume, area.weight, area.sum, area.squares, flow.weight,
             flow.sum, flow.squares, peak.above_zero, peak.nearness_to_zero}};
  }
  EDDY_KERNEL void finish(const Accumulator<double, 8, 2>& total, int place) const {
    sums[place] = {{total[0], total[1]},
                   {total[2], total[3], total[4]},
                   {total[5], total[6], total[7]},
                   Peak{total[8], total[9]}.value()};
  }
};

/// Over the pieces of the bodies' footprints.
template <class Real>
struct SumOverWalls {
  CutScalarMesh<Real> mesh;
  Owners<Real> owners;
  const int* body_of_piece;
  FieldView<const Real> values;
  FieldView<const Real> gained;
  PlaceSums* sums;

  EDDY_KERNEL Accumulator<double, 4, 2> operator()(Index at, int piece) const {
    if (!box_of(mesh.cells).contains(at) || (gained(at) == 0 && mesh.contact.area(at) == 0) ||
        owners.of_cell(at) != body_of_piece[piece])
      return {};
    const double value = values(at) + mesh.rise_to_wall(at, values(at));
    const WeightedSums area = WeightedSums::of(value, mesh.contact.area(at));
    const Peak peak = area.weight > 0 ? Peak::of(value) : Peak{};
    return {{gained(at) * cell_volume(mesh, at), area.weight, area.sum, area.squares,
             peak.above_zero, peak.nearness_to_zero}};
  }
  EDDY_KERNEL void finish(const Accumulator<double, 4, 2>& total, int piece) const {
    sums[piece] = {
        {total[0], 0}, {total[1], total[2], total[3]}, {}, Peak{total[4], total[5]}.value()};
  }
};

}  // namespace eddyline
