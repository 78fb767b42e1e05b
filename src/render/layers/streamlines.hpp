// Draws streamlines as contours of the stream function ψ, so that they never cross one another or
// a body, and move only as the flow does.
//
// The contours lie at whole multiples of a power of two. Each pixel chooses the power that gives
// the wanted spacing at its own speed, and every second line fades out on the way to the next.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

#include "render/layers/ink.hpp"
#include "render/sampling/stream_function.hpp"
#include "render/viewport.hpp"

namespace eddyline {

/// A quadratic spline over the corners, in one column or row of pixels.
struct SplinePlace {
  int corner = 1;
  float offset = 0;  ///< From that corner, in cells.
  float cells_per_pixel = 0;

  [[nodiscard]] EDDY_KERNEL float value(float before, float at, float after) const {
    return at + offset * (after - before) / 2 +
           (square(offset) / 2 + 0.125f) * ((after - at) - (at - before));
  }
  /// Per pixel.
  [[nodiscard]] EDDY_KERNEL float slope(float before, float at, float after) const {
    return ((after - before) / 2 + offset * ((after - at) - (at - before))) * cells_per_pixel;
  }
};

/// The place at which the spline of the corners' own coordinates gives `at`. So an even stream has
/// an even slope, however the cells grow.
inline SplinePlace spline_place(const GridAxis& cells, double at, double pixel_step) {
  const int cell = cells.cell_at(at);
  const double within = (at - cells.edge(cell)) / cells.width(cell);
  const int corner = clamped(cell + (within < 0.5 ? 0 : 1), 1, cells.cells() - 1);
  const double before = cells.width(corner - 1);
  const double growth = cells.width(corner) - before;
  if (growth == 0) {
    return {corner, static_cast<float>(cell - corner + within),
            static_cast<float>(pixel_step / before)};
  }
  const double past_center = at - cells.center(corner - 1);
  const double width =
      std::sqrt(greater(square(before) + 2 * growth * past_center, square(before) / 16));
  return {corner, static_cast<float>(2 * past_center / (before + width) - 0.5),
          static_cast<float>(pixel_step / width)};
}

/// Takes a column of pixels and a row of corners.
struct SplineRows {
  FieldView<const float> psi;
  const SplinePlace* columns;
  FieldView<float> values;
  FieldView<float> slopes;

  EDDY_KERNEL void operator()(Index at) const {
    const SplinePlace place = columns[at.i];
    const float* near = &psi(place.corner, at.j);
    values(at) = place.value(near[-1], near[0], near[1]);
    slopes(at) = place.slope(near[-1], near[0], near[1]);
  }
};

template <class Mark>
struct DrawStreamlines {
  static constexpr float opacity = 0.62f;

  FieldView<const float> values;
  FieldView<const float> slopes;
  const SplinePlace* rows;
  float spacing;  ///< In pixels, as is the width.
  float width;
  float least_slope;  ///< Of ψ, per pixel. Slower fluid has no lines.
  InkSheet<Mark> sheet;

  EDDY_KERNEL void operator()(Index pixel) const {
    const SplinePlace& place = rows[pixel.j];
    const Index at{pixel.i, place.corner};
    const Index up = unit(Axis::y);
    const float psi = place.value(values(at - up), values(at), values(at + up));
    const float slope =
        greater(std::sqrt(square(place.slope(values(at - up), values(at), values(at + up))) +
                          square(place.value(slopes(at - up), slopes(at), slopes(at + up)))),
                least_slope);

    constexpr std::uint32_t exponent_bits = 0x7f800000;
    const float wanted = 1.1f * spacing * slope;
    const auto interval =
        std::bit_cast<float>(std::bit_cast<std::uint32_t>(wanted) & exponent_bits);
    const float inverse_interval = 1 / interval;
    const float line = std::rint(psi * inverse_interval);
    const float even = 1 - std::abs(line - 2 * std::rint(line / 2));
    const float fading = clamped(3.6f - 2 * wanted * inverse_interval, even, 1.0f);
    const float stirring = lesser(slope / least_slope - 1, 1.0f);
    const float distance = std::abs(psi - line * interval) / slope;
    sheet.mark_own(pixel,
                   opacity * fading * stirring * clamped((width + 1) / 2 - distance, 0.0f, 1.0f));
  }
};

template <class Backend>
class StreamlinePainter {
 public:
  /// Call it when the grid or the viewport changes.
  void forget_aim() { aimed_ = false; }

  template <class Real>
  void draw(Backend& backend, const Spacing& wanted, const MarkerViews<Real>& markers,
            const Grid& grid, const Viewport& viewport, const InkSheet<MarkOn<Backend>>& sheet) {
    constexpr double usual_pixels = 22;
    constexpr double fewest_pixels = 4;
    constexpr double slowest = 2e-3;  // of the typical speed
    if (markers.speed <= 0) return;
    if (!aimed_) aim(backend, grid, viewport);
    const Box rows{{sheet.box.begin.i, corner_rows_.begin}, {sheet.box.end.i, corner_rows_.end}};
    const FieldView<float> values = values_.over(backend, rows);
    const FieldView<float> slopes = slopes_.over(backend, rows);
    backend.for_each(rows,
                     SplineRows{psi_.of(backend, markers.carrier), places_.x, values, slopes});

    const double pixel = viewport.pixel_size();
    const double depth = grid.depth(std::min(viewport.region.high.y, grid.y.high()) / 4);
    const double spacing = wanted.distance ? greater(*wanted.distance / pixel, fewest_pixels)
                                           : usual_pixels * viewport.pen_scale();
    backend.for_each(sheet.box,
                     DrawStreamlines<MarkOn<Backend>>{
                         values, slopes, places_.y, static_cast<float>(spacing),
                         static_cast<float>(lesser(1.25 * viewport.pen_scale(), spacing / 5)),
                         static_cast<float>(slowest * markers.speed * pixel * depth), sheet});
  }

 private:
  void aim(Backend& backend, const Grid& grid, const Viewport& viewport) {
    for (const Axis axis : {Axis::x, Axis::y}) {
      const GridAxis& cells = grid[axis];
      std::vector<SplinePlace> places;
      places.reserve(viewport.size[axis]);
      for (int pixel = 0; pixel < viewport.size[axis]; ++pixel) {
        places.push_back(spline_place(cells, viewport.center(axis, pixel), viewport.step(axis)));
      }
      places_[axis] = stored_places_[axis].hold(backend, places);
      if (axis == Axis::y) corner_rows_ = {places.back().corner - 1, places.front().corner + 2};
    }
    aimed_ = true;
  }

  bool aimed_ = false;
  PerAxis<Scratch<SplinePlace, Backend>> stored_places_;
  PerAxis<const SplinePlace*> places_;
  Span corner_rows_{};
  StreamFunction<Backend> psi_;
  Scratch<float, Backend> values_;
  Scratch<float, Backend> slopes_;
};

}  // namespace eddyline
