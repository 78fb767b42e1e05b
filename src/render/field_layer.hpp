// The picture's quantity through its colour map: along the rows of cells first, then down the
// columns of pixels.
#pragma once

#include <vector>

#include "render/palette.hpp"
#include "render/pixel.hpp"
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

template <class Rows>
struct ShadeField {
  FieldView<const FluidSum> sums;
  Rows rows;
  const std::uint32_t* shades;  ///< The palette's, and then the colour of bodies.
  FieldView<Pixel> pixels;

  EDDY_KERNEL void operator()(Index pixel) const {
    float sum = 0;
    float total = 0;
    rows.for_each_cell(pixel.j, [&](int j, float weight) EDDY_INLINE {
      sum += weight * sums(pixel.i, j).position;
      total += weight * sums(pixel.i, j).weight;
    });
    const float position = clamped(sum / total, 0.0f, 1.0f);
    const int shade = (static_cast<int>(position * 2 * (Palette::shade_count - 1)) + 1) / 2;
    // A gap too narrow for the grid to hold any fluid counts as body.
    pixels(pixel) = Pixel{shades[greater(shade, choose(total <= 0, int{Palette::shade_count}, 0))]};
  }
};

template <class Backend>
class FieldPainter {
 public:
  template <class Real>
  void paint(const SnapshotOn<Backend, Real>& snapshot, Quantity quantity, const Palette& palette,
             ValueRange range, const StoredResampling<Backend>& resampling,
             FieldView<Pixel> pixels) {
    Backend& backend = *snapshot.backend;
    if (palette != palette_) hold(backend, palette);
    const FieldView<FluidSum> sums = sums_.over(backend, resampling.row_sums());
    backend.for_each(resampling.row_sums(),
                     ResampleRows<Real>{snapshot.fields, snapshot.grid->extent(), quantity,
                                        static_cast<Real>(range.low),
                                        static_cast<Real>(1 / (range.high - range.low)),
                                        resampling.columns(), sums});
    resampling.with_rows([&]<class Rows>(const Rows& rows) {
      backend.for_each(resampling.pixels(), ShadeField<Rows>{sums, rows, shades_, pixels});
    });
  }

 private:
  void hold(Backend& backend, const Palette& palette) {
    std::vector<std::uint32_t> shades;
    const auto word_of = [](Rgba color) { return static_cast<std::uint32_t>(pixel_of(color)); };
    shades.reserve(palette.shades.size() + 1);
    for (const Rgba shade : palette.shades) shades.push_back(word_of(shade));
    shades.push_back(word_of(palette.body));
    shades_ = stored_shades_.hold(backend, shades);
    palette_ = palette;
  }

  Palette palette_;
  Scratch<std::uint32_t, Backend> stored_shades_;
  const std::uint32_t* shades_ = nullptr;
  Scratch<FluidSum, Backend> sums_;
};

}  // namespace eddyline
