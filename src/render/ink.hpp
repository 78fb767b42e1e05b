// The layer in which streamlines, trails and arrows are drawn. A pixel keeps the strongest mark
// that falls on it, so the order of drawing cannot matter.
#pragma once

#include <atomic>
#include <cmath>

#include "render/image.hpp"
#include "simulation/drift.hpp"

namespace eddyline {

/// Positions are in pixels from the middle of the top left one.
struct InkSheet {
  static constexpr int opaque = 255;

  Box box;  ///< The pixels that show the domain.
  FieldView<int> marks;

  /// For a launch in which one index alone marks this pixel.
  EDDY_KERNEL void mark_own(Index pixel, float opacity) const {
    marks(pixel) = greater(marks(pixel), static_cast<int>(opacity * opaque));
  }

  EDDY_KERNEL void mark(Index pixel, float opacity) const {
    const int level = static_cast<int>(opacity * opaque);
#ifdef __CUDA_ARCH__
    if (level > 0) atomicMax(&marks(pixel), level);
#else
    const std::atomic_ref<int> shared(marks(pixel));
    int seen = shared.load(std::memory_order_relaxed);
    while (seen < level && !shared.compare_exchange_weak(seen, level, std::memory_order_relaxed)) {
    }
#endif
  }

  EDDY_KERNEL void dot(Pair at, float radius, float opacity) const {
    const float reach = radius + 0.5f;
    const Span rows = span(Axis::y, at.y - reach, at.y + reach);
    const Span columns = span(Axis::x, at.x - reach, at.x + reach);
    for (int j = rows.begin; j < rows.end; ++j) {
      for (int i = columns.begin; i < columns.end; ++i) {
        const float distance =
            std::sqrt(square(static_cast<float>(i) - at.x) + square(static_cast<float>(j) - at.y));
        mark({i, j}, opacity * lesser(reach - distance, 1.0f));
      }
    }
  }

  /// Its opacity changes steadily from one end to the other.
  EDDY_KERNEL void line(Pair from, Pair to, float width, float first_opacity,
                        float last_opacity) const {
    if (std::abs(to.x - from.x) >= std::abs(to.y - from.y)) {
      line_along<Axis::x>(from, to, width, first_opacity, last_opacity);
    } else {
      line_along<Axis::y>(from, to, width, first_opacity, last_opacity);
    }
  }

  struct Span {
    int begin;
    int end;
  };

  /// The columns or rows of the box whose middles lie between two positions.
  [[nodiscard]] EDDY_KERNEL Span span(Axis axis, float low, float high) const {
    const auto within = [&](float position) EDDY_INLINE {
      return static_cast<int>(std::ceil(clamped<float>(position, box.begin[axis], box.end[axis])));
    };
    return {within(low), within(high)};
  }

 private:
  template <Axis A>
  EDDY_KERNEL void line_along(Pair from, Pair to, float width, float first_opacity,
                              float last_opacity) const {
    constexpr Axis B = other(A);
    if (to[A] == from[A]) return;
    const float inverse_run = 1 / (to[A] - from[A]);
    const float rise = to[B] - from[B];
    const float secant = std::sqrt(1 + square(rise * inverse_run));
    const float cosine = 1 / secant;
    const float reach = (width + 1) / 2;
    const float overlap = width / 4;  // closes the notch where a trail turns
    const Span steps = span(A, lesser(from[A], to[A]) - overlap, greater(from[A], to[A]) + overlap);
    for (int along = steps.begin; along < steps.end; ++along) {
      const float share = (static_cast<float>(along) - from[A]) * inverse_run;
      const float middle = from[B] + share * rise;
      const float opacity = blend(first_opacity, last_opacity, clamped(share, 0.0f, 1.0f));
      const Span breadth = span(B, middle - reach * secant, middle + reach * secant);
      for (int across = breadth.begin; across < breadth.end; ++across) {
        mark(
            A == Axis::x ? Index{along, across} : Index{across, along},
            opacity * lesser(reach - std::abs(static_cast<float>(across) - middle) * cosine, 1.0f));
      }
    }
  }
};

struct InkLayer {
  FieldView<int> marks;
  bool used = false;
  bool on_light = false;

  /// Leaves the sheet blank for the next picture.
  [[nodiscard]] EDDY_KERNEL int take(Index pixel) const {
    const int mark = used ? marks(pixel) : 0;
    if (mark != 0) marks(pixel) = 0;
    return mark;
  }

  /// Ink is light on a dark map and dark on a light one, except at the far ends of the map.
  [[nodiscard]] EDDY_KERNEL Rgba over(int mark, Rgba beneath) const {
    if (mark == 0) return beneath;
    const int luma = (2 * beneath.r + 5 * beneath.g + beneath.b) / 8;
    const int lightness = clamped(((on_light ? 100 : 222) - luma) * 8, 0, 255);
    const auto mixed = [&](int level, int dark, int light) EDDY_INLINE {
      const int ink = dark + (light - dark) * lightness / 255;
      return static_cast<std::uint8_t>(level + (ink - level) * mark / InkSheet::opaque);
    };
    return {mixed(beneath.r, 22, 244), mixed(beneath.g, 26, 248), mixed(beneath.b, 44, 255)};
  }
};

}  // namespace eddyline
