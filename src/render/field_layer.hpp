// The picture's quantity through its colour map: along the rows of cells first, then down the
// columns of pixels.
#pragma once

#include "render/palette.hpp"
#include "render/quantity.hpp"
#include "render/stored_resampling.hpp"

namespace eddyline {

/// Sums over cells, each weighted by its fluid area too, so that solid cells add to neither.
struct alignas(8) FluidSum {
  float position = 0;  ///< In the range, where 0 is the low end and 1 the high end.
  float weight = 0;
};

/// Takes a column of pixels and a row of cells.
template <class Real>
struct ResampleRows {
  Variables<FieldView<const Real>> fields;
  Extent cells;
  Quantity quantity;
  Real low;
  Real inverse_span;
  ResamplingView columns;
  FieldView<FluidSum> sums;

  EDDY_KERNEL void operator()(Index at) const {
    constexpr Real far_outside = 1e30;  // keeps the sums finite in single precision
    const Footprint footprint = columns.footprints[at.i];
    const int row = wrapped(at.j, cells.ny);
    FluidSum sum;
    for (int n = 0; n < footprint.count; ++n) {
      const Index cell{wrapped(footprint.first_cell + n, cells.nx), row};
      const Real position = (value_of(quantity, fields, cell) - low) * inverse_span;
      const float weight =
          columns.weights[footprint.first_weight + n] * static_cast<float>(1 - fields.solid(cell));
      sum.position += weight * static_cast<float>(clamped(position, -far_outside, far_outside));
      sum.weight += weight;
    }
    sums(at) = sum;
  }
};

struct FieldLayer {
  FieldView<const FluidSum> sums;
  ResamplingView rows;
  const Rgba* shades = nullptr;

  /// Returns false where no cell holds any fluid, as in a gap too narrow for the grid.
  EDDY_KERNEL bool shade(Index pixel, Rgba& color) const {
    const Footprint footprint = rows.footprints[pixel.j];
    FluidSum sum;
    for (int n = 0; n < footprint.count; ++n) {
      const FluidSum part = sums(pixel.i, footprint.first_cell + n);
      const float weight = rows.weights[footprint.first_weight + n];
      sum.position += weight * part.position;
      sum.weight += weight * part.weight;
    }
    if (sum.weight <= 0) return false;
    const float position = clamped(sum.position / sum.weight, 0.0f, 1.0f);
    color = shades[(static_cast<int>(position * 2 * (Palette::shade_count - 1)) + 1) / 2];
    return true;
  }
};

}  // namespace eddyline
