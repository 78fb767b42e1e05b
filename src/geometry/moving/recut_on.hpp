// The members of Recut that cut.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "compute/copy_values.hpp"
#include "geometry/cut/apertures.hpp"
#include "geometry/moving/recut.hpp"
#include "geometry/moving/recut_kernels.hpp"

namespace eddyline {

template <class Backend, class Real>
Recut<Backend, Real>::Recut(Backend& backend, const Movers& movers,
                            CutCells<Backend, Real>& geometry, WallMotion walls)
    : backend_(&backend),
      grid_(&movers.grid()),
      geometry_(&geometry),
      move_through_grid_(walls == WallMotion::moving),
      dragging_(std::ranges::any_of(movers.list(), &Mover::dragged)),
      still_(backend, movers.still()),
      mover_of_body_(backend, movers.mover_of_body()),
      view_(movers.view({})),
      motions_(backend),
      nodes_(backend),
      order_(backend),
      patches_(backend),
      still_marks_(backend, PatchMask::patches_over(grid_->corners())) {
  std::vector<Mover> list = movers.list();
  for (int n = 0; n < movers.count(); ++n) {
    list[n].solids = shapes_.emplace_back(backend, movers.solids(n)).view();
  }
  list_ = {backend, list};
  view_.still = still_.view();
  view_.movers = list_.data();
  view_.mover_of_body = mover_of_body_.data();
  backend.for_each(still_marks_.box(),
                   CopyValues<std::uint8_t>{geometry.fields().marks, still_marks_.view()});
  still_window_ = hull_of_still_marks();
  if (move_through_grid_) note_still_cut();
}

template <class Backend, class Real>
void Recut<Backend, Real>::post() {
  const FieldView<std::uint8_t> marks = geometry_->fields().marks;
  backend_->at_once(
      Visit<CopyValues<std::uint8_t>>{still_marks_.box(), {still_marks_.view(), marks}},
      motions_.posting(), nodes_.posting(), order_.posting(), patches_.posting());
  backend_->for_each(row_of(patches().size()),
                     MarkListedPatches{patches().data(), geometry_->window(), marks});
}

template <class Backend, class Real>
void Recut<Backend, Real>::find_walls(int moment, bool smooth) {
  if (!move_through_grid_) return;
  const CornerKernel<Real, MoversView> now{geometry_->metric(), at(moment)};
  launch(
      geometry_->around(4),
      MeasureMovingCorners<Real>{now,
                                 {still_distance_.view(), still_owner_.view(), still_solid_.view()},
                                 measured_.view(),
                                 half_sealed_.view(),
                                 geometry_->fields().owner});
  if (smooth) return;
  launch(geometry_->around(3),
         SealMovingFaces<Real>{{now, false, measured_.view(), half_sealed_.view()},
                               geometry_->fields().owner});
}

template <class Backend, class Real>
template <class Shapes>
void Recut<Backend, Real>::cut_faces(const Shapes& shapes) {
  const CutFields<Real> fields = geometry_->fields();
  const CornerKernel<Real, Shapes> now{geometry_->metric(), shapes};
  const FaceTracer<Real, Shapes> tracer{now, fields, geometry_->sides()};
  if constexpr (Shapes::are_smooth) {
    launch(geometry_->around(2), KeepCorners<Real>{measured_.view(), fields});
  } else if (move_through_grid_) {
    launch(geometry_->around(2),
           SealMovingWalls<Real, Shapes>{
               {now, true, half_sealed_.view(), fields.distance, measured_.view(), fields.kind},
               has_turned_.view()});
  }
  if (move_through_grid_) launch(geometry_->around(1), MeasureApertures<Real, Shapes>{tracer});
  launch(geometry_->around(0), MoveWalls<Real, Shapes>{{tracer, geometry_->forms().cut},
                                                       move_through_grid_,
                                                       dragging_,
                                                       grid_->cells().within(geometry_->window())});
}

template <class Backend, class Real>
void Recut<Backend, Real>::move_to(int moment, bool smooth) {
  const CutFields<Real> fields = geometry_->fields();
  const CornerKernel<Real, MoversView> now{geometry_->metric(), at(moment)};
  const auto measure_solid = [&] {
    if (!move_through_grid_) return;
    launch(
        geometry_->around(0),
        MeasureMovingSolid<Real>{now,
                                 {still_distance_.view(), still_owner_.view(), still_solid_.view()},
                                 {fields.owner, measured_.view()},
                                 fields.solid});
  };
  backend_->side_by_side(
      {[&] { smooth ? cut_faces(SmoothMoversView{now.solids}) : cut_faces(now.solids); },
       measure_solid});
}

template <class Backend, class Real>
Box Recut<Backend, Real>::hull_of_still_marks() const {
  const Box all = still_marks_.box();
  Box hull{all.end, all.begin};
  for (int n = 0; const std::uint8_t mark : still_marks_.to_host()) {
    const auto [j, i] = std::div(n++, all.extent().nx);
    if (mark != cut_mark) continue;
    hull = {{lesser(hull.begin.i, i), lesser(hull.begin.j, j)},
            {greater(hull.end.i, i + 1), greater(hull.end.j, j + 1)}};
  }
  return hull.empty() ? Box{} : PatchMask::indices_in(hull).within(geometry_->window());
}

template <class Backend, class Real>
void Recut<Backend, Real>::note_still_cut() {
  Backend& backend = *backend_;
  const Box corners = geometry_->around(4);
  still_distance_ = {backend, corners};
  still_owner_ = {backend, corners};
  still_solid_ = {backend, geometry_->around(0)};
  measured_ = {backend, corners};
  has_turned_ = {backend, geometry_->around(2)};
  half_sealed_ = {backend, corners};
  const CornerKernel<Real> still{geometry_->metric(), still_.view()};
  backend.for_each(corners,
                   MeasureCorners<Real>{still, still_distance_.view(), still_owner_.view()});
  backend.for_each(corners, CopyValues<Real>{still_distance_.view(), measured_.view()});
  backend.for_each(geometry_->around(3),
                   SealThinWalls<Real>{still, false, measured_.view(), half_sealed_.view()});
  backend.for_each(still_solid_.box(),
                   CopyValues<Real>{geometry_->fields().solid, still_solid_.view()});
}

}  // namespace eddyline
