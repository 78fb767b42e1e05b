// The members of CutCells that launch kernels.
#pragma once

#include <cstdint>

#include "geometry/cut/apertures.hpp"
#include "geometry/cut/cover.hpp"
#include "geometry/cut/cut_cells.hpp"
#include "geometry/cut/wall_friction.hpp"

namespace eddyline {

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

template <class Backend, class Real>
OpenFaces CutCells<Backend, Real>::open_faces() const {
  OpenFaces faces{around(0)};
  for (const Axis axis : {Axis::x, Axis::y}) {
    Field<OpenFaces::Word, Backend> words(*backend_, box_of(faces.words()));
    backend_->for_each(words.box(),
                       PackOpenFaces<Real>{faces.window, aperture_[axis].view(), words.view()});
    faces.open[axis] = words.to_host();
  }
  return faces;
}

template <class Backend, class Real>
void CutCells<Backend, Real>::build(const Solids& solids) {
  Backend& backend = *backend_;
  const SolidsOn<Backend> shapes(backend, solids);
  const CornerKernel<Real> corners{metric(), shapes.view()};
  const FaceTracer<Real, SolidsView> tracer{corners, fields(), sides()};
  Values measured(backend, around(4));
  Values half_sealed(backend, around(3));
  backend.for_each(around(4), MeasureCorners<Real>{corners, measured.view(), owner_.view()});
  backend.for_each(around(3),
                   SealThinWalls<Real>{corners, false, measured.view(), half_sealed.view()});
  backend.for_each(around(2), SealThinWalls<Real>{corners, true, half_sealed.view(),
                                                  distance_.view(), measured.view(), kind_.view()});
  backend.for_each(around(0), MeasureSolid<Real>{corners, measured.view(), solid_.view()});
  backend.for_each(around(1), MeasureApertures<Real, SolidsView>{tracer});
  backend.for_each(around(0), MeasureFriction<Real>{{tracer, cut_mesh()}});
  backend.for_each(PatchMask::patches_over(window_),
                   MarkCutPatches<Real>{grid_->corners(), distance_.view(), solid_.view(),
                                        cut_mesh().wall_rates, uncut_mark(), marks_.view()});
  for (const Box zone : medium_.zones)
    backend.for_each(PatchMask::patches_over(zone),
                     FillValues<std::uint8_t>{cut_mark, marks_.view()});
  backend.synchronize();
}

template <class Backend, class Real>
void CutCells<Backend, Real>::measure_cover(const Solids& shapes,
                                            PerAxis<FieldView<Real>> shares) const {
  const SolidsOn<Backend> placed(*backend_, shapes);
  backend_->for_each(window_, MeasureCover<Real>{metric(), placed.view(), shares});
  backend_->synchronize();
}

}  // namespace eddyline
