// The kernels that colour a viewport: along the rows of cells first, then down the columns of
// pixels.
#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "compute/memory.hpp"
#include "render/coverage.hpp"
#include "render/palette.hpp"
#include "render/quantity.hpp"
#include "render/resampling.hpp"

namespace eddyline {

/// Sums over cells, each weighted by its fluid area too, so that solid cells add to neither.
struct alignas(8) FluidSum {
  float position = 0;  ///< In the range, where 0 is the low end and 1 the high end.
  float weight = 0;
};

struct ResamplingView {
  const Footprint* footprints = nullptr;
  const float* weights = nullptr;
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

struct ShadePixels {
  FieldView<const FluidSum> sums;
  ResamplingView columns;
  ResamplingView rows;
  FieldView<const std::uint8_t> coverage;
  const Rgba* shades;
  Rgba body;
  Rgba background;
  FieldView<Rgba> pixels;

  EDDY_KERNEL void operator()(Index pixel) const { pixels(pixel) = color_of(pixel); }

 private:
  [[nodiscard]] EDDY_KERNEL Rgba color_of(Index pixel) const {
    const Footprint footprint = rows.footprints[pixel.j];
    if (footprint.count == 0 || columns.footprints[pixel.i].count == 0) return background;

    FluidSum sum;
    for (int n = 0; n < footprint.count; ++n) {
      const FluidSum part = sums(pixel.i, footprint.first_cell + n);
      const float weight = rows.weights[footprint.first_weight + n];
      sum.position += weight * part.position;
      sum.weight += weight * part.weight;
    }
    if (sum.weight <= 0) return body;  // also in a gap too narrow for the grid to hold any fluid

    const float position = clamped(sum.position / sum.weight, 0.0f, 1.0f);
    const Rgba fluid =
        shades[(static_cast<int>(position * 2 * (Palette::shade_count - 1)) + 1) / 2];
    if (coverage(pixel) == 0) return fluid;
    const float share = static_cast<float>(coverage(pixel)) / full_coverage;
    return {mixed(fluid.r, body.r, share), mixed(fluid.g, body.g, share),
            mixed(fluid.b, body.b, share)};
  }

  /// Mixes light, which is about the square of an sRGB level. Mixing levels makes edges look ropy.
  EDDY_KERNEL static std::uint8_t mixed(float from, float to, float share) {
    return static_cast<std::uint8_t>(
        std::rint(std::sqrt((1 - share) * square(from) + share * square(to))));
  }
};

/// Holds what stays the same while a viewport does. To pan or zoom, make another.
template <class Backend>
class Painter {
 public:
  Painter(Backend& backend, const Grid& grid, const std::vector<Body>& bodies,
          const Viewport& viewport, const Palette& palette)
      : columns_(backend, Resampling(grid, viewport, Axis::x)),
        rows_(backend, Resampling(grid, viewport, Axis::y)),
        sums_(backend, {{0, rows_.cells_begin}, {viewport.size.nx, rows_.cells_end}}),
        coverage_(backend, box_of(viewport.size)),
        shades_(backend, palette.shades),
        body_(palette.body),
        background_(palette.background) {
    const SolidsOn<Backend> solids(backend, Solids(bodies, grid));
    backend.for_each(coverage_.box(), CoverBodies{solids.view(), viewport, coverage_.view()});
    backend.synchronize();  // before the solids go
  }

  /// Queues the kernels that fill `pixels`, which has the viewport's size.
  template <class Real>
  void paint(const SnapshotOn<Backend, Real>& snapshot, Quantity quantity, ValueRange range,
             FieldView<Rgba> pixels) {
    snapshot.backend->for_each(
        sums_.box(), ResampleRows<Real>{snapshot.fields, snapshot.grid->extent(), quantity,
                                        static_cast<Real>(range.low),
                                        static_cast<Real>(1 / (range.high - range.low)),
                                        columns_.view(), sums_.view()});
    snapshot.backend->for_each(
        coverage_.box(), ShadePixels{sums_.view(), columns_.view(), rows_.view(), coverage_.view(),
                                     shades_.data(), body_, background_, pixels});
  }

 private:
  /// A Resampling in the back end's memory.
  struct StoredResampling {
    StoredResampling(Backend& backend, const Resampling& resampling)
        : footprints(backend, resampling.footprints),
          weights(backend, resampling.weights),
          cells_begin(resampling.cells_begin),
          cells_end(resampling.cells_end) {}

    [[nodiscard]] ResamplingView view() const { return {footprints.data(), weights.data()}; }

    Array<Footprint, Backend> footprints;
    Array<float, Backend> weights;
    int cells_begin;
    int cells_end;
  };

  StoredResampling columns_;
  StoredResampling rows_;
  Field<FluidSum, Backend> sums_;
  Field<std::uint8_t, Backend> coverage_;
  Array<Rgba, Backend> shades_;
  Rgba body_;
  Rgba background_;
};

}  // namespace eddyline
