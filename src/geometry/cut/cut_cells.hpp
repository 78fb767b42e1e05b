// The bodies on the grid. Their geometry is stored only in a window around them.
//
// The members that launch kernels are in cut_cells_on.hpp.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "compute/copy_values.hpp"
#include "compute/patch_mask.hpp"
#include "geometry/cut/cut_fields.hpp"
#include "geometry/cut/footprint.hpp"
#include "geometry/cut/mesh.hpp"
#include "geometry/cut/regions.hpp"

namespace eddyline {

/// What fills the room between the bodies, as far as the mesh must allow for it.
struct MediumLayout {
  bool viscosity_varies = false;
  bool has_wall_law = false;  ///< The fluid then slips along walls, which have no friction here.
  std::vector<Box> zones;     ///< They get the Marked form.

  [[nodiscard]] bool is_uniform() const {
    return !viscosity_varies && !has_wall_law && zones.empty();
  }
};

template <class Backend, class Real>
class CutCells {
 public:
  /// Bodies that move through the grid are no part of `solids`. They may go anywhere, so the window
  /// is the grid.
  CutCells(Backend& backend, const Grid& grid, const Solids& solids,
           WallMotion walls = WallMotion::at_rest, const std::vector<SideStretch>& sides = {},
           bool has_surfaces = false, MediumLayout medium = {})
      : backend_(&backend),
        grid_(&grid),
        metric_(backend, grid),
        window_(walls == WallMotion::moving ? grid.corners()
                                            : geometry_window(grid, solids, medium.zones)),
        at_rest_(walls == WallMotion::at_rest),
        has_surfaces_(has_surfaces),
        medium_(std::move(medium)),
        sides_(backend, sides),
        owner_(backend, around(4)),
        distance_(backend, around(2)),
        kind_(backend, around(2)),
        solid_(backend, around(0)),
        aperture_{{backend, around(1)}, {backend, around(1)}},
        wall_rate_{{backend, around(0)}, {backend, around(0)}},
        wall_velocity_{{backend, box_if(walls_flow())}, {backend, box_if(walls_flow())}},
        displacement_(backend, box_if(walls_flow())),
        blowing_(backend, box_if(has_surfaces)),
        friction_{{backend, box_of_friction()}, {backend, box_of_friction()}},
        fluidity_(backend, box_of_fluidity()),
        marks_(backend, PatchMask::patches_over(grid.corners())) {
    backend.for_each(fluidity_.box(), FillValues<Real>{1, fluidity_.view()});
    if (!window_.empty()) build(solids);
  }

  /// The indices at which a masked launch may take its Marked form.
  [[nodiscard]] Box window() const { return window_; }
  [[nodiscard]] PatchMask mask() const { return {marks_.view()}; }
  [[nodiscard]] const Metric<Real>& metric() const { return metric_.view(); }
  [[nodiscard]] MeshForms<Real> forms() const { return {{metric_.uniform()}, cut_mesh()}; }
  [[nodiscard]] AnyMesh<Real> mesh() const { return {cut_mesh(), around(0)}; }
  [[nodiscard]] Owners<Real> owners() const { return {owner_.view(), distance_.view()}; }
  [[nodiscard]] SideWalls sides() const {
    return {grid_->bounds(), grid_->periodic(), sides_.data(), sides_.size()};
  }

  [[nodiscard]] CutFields<Real> fields() {
    const auto views = [](PerAxis<Values>& pair) {
      return PerAxis<FieldView<Real>>{pair.x.view(), pair.y.view()};
    };
    return {owner_.view(),    distance_.view(),    kind_.view(),          solid_.view(),
            views(aperture_), views(wall_rate_),   views(wall_velocity_), displacement_.view(),
            marks_.view(),    medium_.has_wall_law};
  }

  /// The volume that walls blow into each cell in unit time, which is part of its displacement.
  [[nodiscard]] FieldView<Real> blowing() { return blowing_.view(); }
  [[nodiscard]] FieldView<const Real> blowing() const {
    return has_surfaces_ ? blowing_.view() : blowing_.view().repeating_row();
  }

  /// Where the medium is not uniform, the flow writes these two for the mesh.
  [[nodiscard]] PerAxis<FieldView<Real>> frictions() {
    return {friction_.x.view(), friction_.y.view()};
  }
  [[nodiscard]] FieldView<Real> fluidities() { return fluidity_.view(); }

  /// The share of each face's control volume that some shapes cover, within the window. Waits for
  /// the back end.
  void measure_cover(const Solids& shapes, PerAxis<FieldView<Real>> shares) const;

  /// The window with room for stencils, and `more` for the kernels that come before theirs.
  [[nodiscard]] Box around(int more) const {
    return window_.empty() ? Box{} : window_.grown(stencil_reach + more);
  }

  /// That of a patch that no wall is near.
  [[nodiscard]] std::uint8_t uncut_mark() const {
    return grid_->has_equal_cells() ? PatchMask::plain : PatchMask::graded;
  }

  /// Waits for the back end.
  [[nodiscard]] OpenFaces open_faces() const;

 private:
  using Values = Field<Real, Backend>;

  [[nodiscard]] bool walls_flow() const { return !at_rest_ || has_surfaces_; }

  /// For a field that is not needed, one row of zeros stands for all.
  [[nodiscard]] Box box_if(bool is_needed) const {
    const Box all = around(0);
    return is_needed ? all : Box{{all.begin.i, 0}, {all.end.i, 1}};
  }
  [[nodiscard]] Box box_of_friction() const { return medium_.is_uniform() ? Box{} : around(0); }
  [[nodiscard]] Box box_of_fluidity() const {
    const Box all = grid_->corners().grown(stencil_reach);
    return medium_.viscosity_varies ? all : Box{{all.begin.i, 0}, {all.end.i, 1}};
  }
  [[nodiscard]] FieldView<const Real> motion_view(const Values& field) const {
    return walls_flow() ? field.view() : field.view().repeating_row();
  }

  [[nodiscard]] CutMesh<Real> cut_mesh() const {
    const PerAxis<Values>& friction = medium_.is_uniform() ? wall_rate_ : friction_;
    return {metric(),
            {aperture_.x.view(), aperture_.y.view()},
            {wall_rate_.x.view(), wall_rate_.y.view()},
            distance_.view(),
            solid_.view(),
            {motion_view(wall_velocity_.x), motion_view(wall_velocity_.y)},
            motion_view(displacement_),
            {friction.x.view(), friction.y.view()},
            medium_.viscosity_varies ? fluidity_.view() : fluidity_.view().repeating_row()};
  }

  void build(const Solids& solids);

  Backend* backend_;
  const Grid* grid_;
  MetricOn<Backend, Real> metric_;
  Box window_;
  bool at_rest_;
  bool has_surfaces_;
  MediumLayout medium_;
  Array<SideStretch, Backend> sides_;
  Field<int, Backend> owner_;
  Values distance_;
  Field<CornerKind, Backend> kind_;
  Values solid_;
  PerAxis<Values> aperture_;
  PerAxis<Values> wall_rate_;
  PerAxis<Values> wall_velocity_;
  Values displacement_;
  Values blowing_;
  PerAxis<Values> friction_;
  Values fluidity_;
  Field<std::uint8_t, Backend> marks_;
};

}  // namespace eddyline
