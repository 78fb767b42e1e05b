// Dye in a picture: lit on its own grid, resampled as a field is, and laid over what is beneath.
#pragma once

#include "render/image.hpp"
#include "render/stored_resampling.hpp"
#include "simulation/dye_grid.hpp"
#include "simulation/tint.hpp"

namespace eddyline {

/// Takes a cell of dye.
struct LightDye {
  /// How much brighter the steepest slope is that faces the upper left.
  static constexpr float relief = 0.5f;

  FieldView<const Dye> dye;
  Extent cells;
  PerAxis<bool> periodic;
  /// The eye overrates a little light on a dark ground, and underrates a little shade on a light
  /// one. Thin dye is made to count this much more, to make up for some of that.
  float boost;
  FieldView<Dye> lit;

  EDDY_KERNEL void operator()(Index at) const {
    const Index cell{inside(Axis::x, at.i), inside(Axis::y, at.j)};
    if (dye(cell).cover == 0) {
      lit(at) = {};
      return;
    }
    const Tint slope = Tint(dye(inside(Axis::x, cell.i + 1), cell.j)) +
                       Tint(dye(cell.i, inside(Axis::y, cell.j - 1))) +
                       (Tint(dye(inside(Axis::x, cell.i - 1), cell.j)) +
                        Tint(dye(cell.i, inside(Axis::y, cell.j + 1)))) *
                           -1;
    // Bright dye stands higher than dim dye, so that the border of two colours has a slope too.
    const float shine = 1 + relief / (4 * Dye::full) * (slope[1] + slope[3]);
    const Tint own(dye(cell));
    const float cover = own[3];
    const float gain = 1 + boost * (1 - cover / Dye::full);
    lit(at) = ((own * Tint(shine, shine, shine, 1)).at_most(even_tint(cover)) * gain).rounded();
  }

  [[nodiscard]] EDDY_KERNEL int inside(Axis axis, int cell) const {
    if (cell >= 0 && cell < cells[axis]) return cell;
    return periodic[axis] ? wrapped(cell, cells[axis]) : clamped(cell, 0, cells[axis] - 1);
  }
};

/// The weighted sum of dye(cell) over a footprint.
template <class Cell>
EDDY_KERNEL inline Tint resampled(const ResamplingView& resampling, int pixel, const Cell& dye) {
  const Footprint footprint = resampling.footprints[pixel];
  const float* weights = resampling.weights + footprint.first_weight;
  Tint sum = even_tint(0);
  for (int n = 0; n < footprint.count; ++n)
    sum = sum + Tint(dye(footprint.first_cell + n)) * weights[n];
  return sum;
}

/// Takes a column of pixels and a row of cells.
struct ResampleDyeRows {
  FieldView<const Dye> lit;
  ResamplingView columns;
  FieldView<Dye> sums;

  EDDY_KERNEL void operator()(Index at) const {
    sums(at) = resampled(columns, at.i, [&](int i) EDDY_INLINE -> const Dye& {
                 return lit(i, at.j);
               }).rounded();
  }
};

struct DyeLayer {
  FieldView<const Dye> sums;
  ResamplingView rows;  ///< Empty if there is no dye to show.

  [[nodiscard]] EDDY_KERNEL Rgba over(Index pixel, Rgba beneath) const {
    if (rows.footprints == nullptr) return beneath;
    const Tint dye =
        resampled(rows, pixel.j, [&](int j) EDDY_INLINE -> const Dye& { return sums(pixel.i, j); });
    if (dye[3] == 0) return beneath;
    const Tint levels(beneath.r, beneath.g, beneath.b, 0);
    const Tint light = levels * levels * greater(1 - dye[3] * (1 / Dye::full), 0.0f) +
                       dye * (255 * 255 / Dye::full);
    const Dye mixed = light.root().at_most(even_tint(255)).rounded();
    return {static_cast<std::uint8_t>(mixed.red), static_cast<std::uint8_t>(mixed.green),
            static_cast<std::uint8_t>(mixed.blue)};
  }
};

template <class Backend>
class DyePainter {
 public:
  /// Call it when the grid or the viewport changes.
  void forget_aim() { refinement_ = 0; }

  DyeLayer paint(Backend& backend, const DyeView& dye, const Grid& grid, const Viewport& viewport,
                 bool on_light) {
    if (dye.refinement == 0) return {};
    if (dye.refinement != refinement_) {
      resampling_.aim(backend, refined(grid, dye.refinement), viewport);
      refinement_ = dye.refinement;
    }
    const Extent cells{grid.x.cells() * refinement_, grid.y.cells() * refinement_};
    const FieldView<Dye> lit = lit_.over(backend, resampling_.cells());
    const FieldView<Dye> sums = sums_.over(backend, resampling_.row_sums());
    backend.for_each(resampling_.cells(),
                     LightDye{dye.cells, cells, grid.periodic(), on_light ? 0.9f : -0.6f, lit});
    backend.for_each(resampling_.row_sums(), ResampleDyeRows{lit, resampling_[Axis::x], sums});
    return {sums, resampling_[Axis::y]};
  }

 private:
  int refinement_ = 0;  // that the resampling is for
  StoredResampling<Backend> resampling_;
  Scratch<Dye, Backend> lit_;
  Scratch<Dye, Backend> sums_;
};

}  // namespace eddyline
