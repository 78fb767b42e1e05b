// Cut faces from the distances d₀ and d₁ at their ends.
//
// A face's velocity sits in the middle of its wet part, at a distance δ from the wall, where the
// face's own middle is at f = (d₀ + d₁)/2. Near a wall u ≈ k·δ, so the five-point Laplacian, which
// takes every value to be at a middle, errs by k·∇²(δ − f). That is λ·u, with λ = ∇²(δ − f)/δ.
#pragma once

#include <cmath>
#include <cstdint>

#include "compute/patch_mask.hpp"
#include "geometry/regions.hpp"
#include "grid/metric.hpp"

namespace eddyline {

struct CutFace {
  /// A smaller opening counts as closed, which bounds λ.
  static constexpr double least_aperture = 1e-3;

  double middle;  ///< f
  double rise;    ///< |d₁ − d₀|
  double aperture = 0;
  double standoff = 0;  ///< δ

  EDDY_KERNEL CutFace(double d0, double d1) : middle((d0 + d1) / 2), rise(std::abs(d1 - d0)) {
    const double wettest = greater(d0, d1);
    if (lesser(d0, d1) > 0) {
      aperture = 1;
      standoff = middle;
    } else if (wettest > least_aperture * rise) {
      aperture = wettest / rise;
      standoff = wettest / 2;
    }
  }

  [[nodiscard]] EDDY_KERNEL double shift() const { return standoff - middle; }

  /// In square cells of size h that is (h/(2δ) − 1)/h². `span` is the face's own length.
  [[nodiscard]] EDDY_KERNEL double least_flat_rate(double gap, double span) const {
    // Of a long face in narrow cells, only as much counts as the wall's normal sees.
    const double slope = lesser(rise / span, 1.0);
    const double seen =
        gap < span ? std::sqrt(square(gap) + square(slope) * (square(span) - square(gap))) : span;
    return lesser((gap / (2 * standoff) - 1) / square(gap),
                  (seen / (2 * standoff) - 1) / square(span));
  }
};

template <class Real>
struct CutFaces {
  Axis axis;
  Metric<Real> metric;
  FieldView<const Real> distance;
  FieldView<Real> aperture;
  FieldView<Real> wall_rate;

  EDDY_KERNEL void operator()(Index at) const {
    const CutFace face = cut(at);
    aperture(at) = static_cast<Real>(face.aperture);
    wall_rate(at) = face.aperture > 0 ? static_cast<Real>(rate(at, face)) : 0;
  }

  [[nodiscard]] EDDY_KERNEL CutFace cut(Index face) const {
    return {distance(face), distance(face + unit(other(axis)))};
  }

  [[nodiscard]] EDDY_KERNEL double rate(Index at, const CutFace& face) const {
    const Axis across = other(axis);
    const Index a = unit(axis);
    const Index b = unit(across);
    const double own = face.shift();
    const double laplacian =
        ((cut(at + a).shift() - own) * metric.inverse_width(axis, at) +
         (cut(at - a).shift() - own) * metric.inverse_width(axis, at - a)) *
            metric.inverse_gap(axis, at) +
        ((shift_beyond(face, at + b, at + b) - own) * metric.inverse_gap(across, at + b) +
         (shift_beyond(face, at, at - b) - own) * metric.inverse_gap(across, at)) *
            metric.inverse_width(across, at);
    // At a sharp corner the first estimate can turn negative. The second is the least that a flat
    // wall has at any angle.
    const double flat = face.least_flat_rate(metric.gap(axis, at), metric.width(across, at));
    return greater(greater(laplacian / face.standoff, flat), 0.0);
  }

  /// δ − f of the face beyond a corner. One that is open behind a thin wall counts as closed, with
  /// the distance carried on straight through the wall.
  [[nodiscard]] EDDY_KERNEL double shift_beyond(const CutFace& face, Index corner,
                                                Index beyond) const {
    const CutFace neighbor = cut(beyond);
    return distance(corner) <= 0 && neighbor.aperture > 0 ? face.rise - face.middle
                                                          : neighbor.shift();
  }
};

/// A bit for each face, so that the host need not fetch the apertures.
template <class Real>
struct PackOpenFaces {
  Box window;
  FieldView<const Real> aperture;
  FieldView<OpenFaces::Word> words;

  EDDY_KERNEL void operator()(Index word) const {
    const Index first = window.begin + Index{word.i * OpenFaces::word_bits, word.j};
    OpenFaces::Word bits = 0;
    for (int bit = 0; bit < OpenFaces::word_bits; ++bit) {
      const int i = first.i + bit;
      if (i >= window.end.i || aperture(i, first.j) > 0) bits |= OpenFaces::Word{1} << bit;
    }
    words(word) = bits;
  }
};

/// Marks the patches in which some stencil meets a wall.
template <class Real>
struct MarkCutPatches {
  /// Advection looks two faces away, and a face has a corner one further.
  static constexpr int stencil_reach = 3;
  static constexpr std::uint8_t cut_mark = 1;

  Box corners;
  FieldView<const Real> distance;
  FieldView<const Real> solid;
  PerAxis<FieldView<const Real>> wall_rate;
  std::uint8_t uncut;  ///< The mark of a patch that no body is near.
  FieldView<std::uint8_t> marks;

  EDDY_KERNEL void operator()(Index patch) const {
    const Box box =
        PatchMask::indices_in({patch, patch + Index{1, 1}}).within(corners).grown(stencil_reach);
    bool cut = false;
    for (int j = box.begin.j; j < box.end.j && !cut; ++j) {
      for (int i = box.begin.i; i < box.end.i && !cut; ++i) {
        cut = distance(i, j) <= 0 || solid(i, j) > 0 || wall_rate.x(i, j) > 0 ||
              wall_rate.y(i, j) > 0;
      }
    }
    marks(patch) = cut ? cut_mark : uncut;
  }
};

}  // namespace eddyline
