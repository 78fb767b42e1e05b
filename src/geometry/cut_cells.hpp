// The bodies on the grid. Their geometry is stored only in a window around them.
#pragma once

#include <cstdint>
#include <vector>

#include "geometry/corner_kernels.hpp"
#include "geometry/face_kernels.hpp"
#include "geometry/footprint.hpp"
#include "geometry/mesh.hpp"
#include "geometry/regions.hpp"

namespace eddyline {

/// Which body a face or a cell belongs to: that of its corner deepest in the solid, or -1.
template <class Real>
struct Owners {
  FieldView<const int> of_corner;
  FieldView<const Real> distance;

  [[nodiscard]] EDDY_KERNEL int of_face(Axis axis, Index face) const {
    return of_corner(deeper(face, face + unit(other(axis))));
  }
  [[nodiscard]] EDDY_KERNEL int of_cell(Index cell) const {
    return of_corner(
        deeper(deeper(cell, cell + Index{1, 0}), deeper(cell + Index{0, 1}, cell + Index{1, 1})));
  }
  [[nodiscard]] EDDY_KERNEL Index deeper(Index a, Index b) const {
    return distance(b) < distance(a) ? b : a;
  }
};

/// The geometry's fields, for whoever moves the walls.
template <class Real>
struct CutFields {
  FieldView<int> owner;
  FieldView<Real> distance;
  FieldView<Real> solid;
  PerAxis<FieldView<Real>> aperture;
  PerAxis<FieldView<Real>> wall_rate;
  PerAxis<FieldView<Real>> wall_velocity;
  FieldView<Real> displacement;
  FieldView<std::uint8_t> marks;
};

template <class Backend, class Real>
class CutCells {
 public:
  /// Bodies that roam are no part of `solids`. They may go anywhere, so the window is the grid.
  CutCells(Backend& backend, const Grid& grid, const Solids& solids,
           WallMotion walls = WallMotion::at_rest)
      : backend_(&backend),
        grid_(&grid),
        metric_(backend, grid),
        window_(walls == WallMotion::roaming ? grid.corners() : geometry_window(grid, solids)),
        at_rest_(walls == WallMotion::at_rest),
        owner_(backend, around(4)),
        distance_(backend, around(2)),
        solid_(backend, around(0)),
        aperture_{{backend, around(0)}, {backend, around(0)}},
        wall_rate_{{backend, around(0)}, {backend, around(0)}},
        wall_velocity_{{backend, motion_box()}, {backend, motion_box()}},
        displacement_(backend, motion_box()),
        marks_(backend, PatchMask::patches_over(grid.corners())) {
    if (!window_.empty()) build(backend, solids);
  }

  /// The indices at which a masked launch may take its Marked form.
  [[nodiscard]] Box window() const { return window_; }
  [[nodiscard]] PatchMask mask() const { return {marks_.view()}; }
  [[nodiscard]] const Metric<Real>& metric() const { return metric_.view(); }
  [[nodiscard]] MeshForms<Real> forms() const { return {{metric_.uniform()}, cut_mesh()}; }
  [[nodiscard]] AnyMesh<Real> mesh() const { return {cut_mesh(), around(0)}; }
  [[nodiscard]] Owners<Real> owners() const { return {owner_.view(), distance_.view()}; }

  [[nodiscard]] CutFields<Real> fields() {
    const auto views = [](PerAxis<Values>& pair) {
      return PerAxis<FieldView<Real>>{pair.x.view(), pair.y.view()};
    };
    return {owner_.view(),     distance_.view(),      solid_.view(),        views(aperture_),
            views(wall_rate_), views(wall_velocity_), displacement_.view(), marks_.view()};
  }

  /// The window with room for stencils, and `more` for the kernels that come before theirs.
  [[nodiscard]] Box around(int more) const {
    return window_.empty() ? Box{} : window_.grown(MarkCutPatches<Real>::stencil_reach + more);
  }

  /// Waits for the back end.
  [[nodiscard]] OpenFaces open_faces() const {
    OpenFaces faces{around(0)};
    for (const Axis axis : {Axis::x, Axis::y}) {
      Field<OpenFaces::Word, Backend> words(*backend_, box_of(faces.words()));
      backend_->for_each(words.box(),
                         PackOpenFaces<Real>{faces.window, aperture_[axis].view(), words.view()});
      faces.open[axis] = words.to_host();
    }
    return faces;
  }

 private:
  using Values = Field<Real, Backend>;

  /// For walls at rest, one row of zeros stands for all.
  [[nodiscard]] Box motion_box() const {
    const Box all = around(0);
    return at_rest_ ? Box{{all.begin.i, 0}, {all.end.i, 1}} : all;
  }
  [[nodiscard]] FieldView<const Real> motion_view(const Values& field) const {
    return at_rest_ ? field.view().repeating_row() : field.view();
  }

  [[nodiscard]] CutMesh<Real> cut_mesh() const {
    return {metric(),
            {aperture_.x.view(), aperture_.y.view()},
            {wall_rate_.x.view(), wall_rate_.y.view()},
            distance_.view(),
            solid_.view(),
            {motion_view(wall_velocity_.x), motion_view(wall_velocity_.y)},
            motion_view(displacement_)};
  }

  /// Kernels that follow moving walls count on the Marked form in every patch that is not plain.
  [[nodiscard]] std::uint8_t uncut_mark() const {
    if (grid_->uniform()) return PatchMask::plain;
    return at_rest_ ? PatchMask::graded : MarkCutPatches<Real>::cut_mark;
  }

  void build(Backend& backend, const Solids& solids) {
    const SolidsOn<Backend> shapes(backend, solids);
    const CornerKernel<Real> corners{metric(), shapes.view()};
    Values measured(backend, around(4));
    Values half_sealed(backend, around(3));
    backend.for_each(around(4), MeasureCorners<Real>{corners, measured.view(), owner_.view()});
    backend.for_each(around(3),
                     SealThinWalls<Real>{corners, false, measured.view(), half_sealed.view()});
    backend.for_each(around(2),
                     SealThinWalls<Real>{corners, true, half_sealed.view(), distance_.view()});
    backend.for_each(around(0), MeasureSolid<Real>{corners, measured.view(), solid_.view()});
    for (const Axis axis : {Axis::x, Axis::y}) {
      backend.for_each(around(0), CutFaces<Real>{axis, metric(), distance_.view(),
                                                 aperture_[axis].view(), wall_rate_[axis].view()});
    }
    backend.for_each(PatchMask::patches_over(window_),
                     MarkCutPatches<Real>{grid_->corners(), distance_.view(), solid_.view(),
                                          cut_mesh().wall_rates, uncut_mark(), marks_.view()});
    backend.synchronize();
  }

  Backend* backend_;
  const Grid* grid_;
  MetricOn<Backend, Real> metric_;
  Box window_;
  bool at_rest_;
  Field<int, Backend> owner_;
  Values distance_;
  Values solid_;
  PerAxis<Values> aperture_;
  PerAxis<Values> wall_rate_;
  PerAxis<Values> wall_velocity_;
  Values displacement_;
  Field<std::uint8_t, Backend> marks_;
};

}  // namespace eddyline
