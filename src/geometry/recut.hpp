// Keeps the cut cells up to date as bodies move: on the back end, and only in the patches that they
// sweep. What it leaves depends on where they are and on those patches, and not on their past.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <deque>
#include <span>
#include <vector>

#include "compute/copy_values.hpp"
#include "compute/posted.hpp"
#include "geometry/movers.hpp"
#include "geometry/recut_kernels.hpp"

namespace eddyline {

template <class Backend, class Real>
class Recut {
 public:
  /// `geometry` has only the still solids yet. Both arguments must outlive it.
  Recut(Backend& backend, const Movers& movers, CutCells<Backend, Real>& geometry, WallMotion walls)
      : backend_(&backend),
        grid_(&movers.grid()),
        geometry_(&geometry),
        roaming_(walls == WallMotion::roaming),
        dragging_(std::ranges::any_of(movers.list(), &Mover::dragged)),
        still_(backend, movers.still()),
        mover_of_body_(backend, movers.mover_of_body()),
        view_(movers.view({})),
        motions_(backend),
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
    if (roaming_) note_still_cut();
  }

  /// Takes every mover's motion at each of some moments, one moment after another, and the bounds
  /// in which each is felt at any of them. Returns whether recorded work has to be recorded again.
  bool write(std::span<const RigidMotion> motions, std::span<const Bounds> swept) {
    const bool more_motions = motions_.write(motions);
    return patches_.write(patches_under(swept, *grid_)) || more_motions;
  }

  /// Queues the start of work with what was last written.
  void post() {
    const FieldView<std::uint8_t> marks = geometry_->fields().marks;
    backend_->side_by_side({
        [&] { motions_.post(); },
        [&] { patches_.post(); },
        [&] {
          backend_->for_each(still_marks_.box(),
                             CopyValues<std::uint8_t>{still_marks_.view(), marks});
        },
    });
    backend_->for_each(row_of(patches().size()),
                       MarkListedPatches{patches().data(), geometry_->window(), marks});
  }

  /// Queues the search for the walls at one of those moments. It changes only the corners' owners,
  /// so it may run beside work on the present geometry.
  void find_walls(int moment) {
    if (!roaming_) return;
    const CornerKernel<Real, MoversView> now{geometry_->metric(), at(moment)};
    launch(geometry_->around(4),
           MeasureMovingCorners<Real>{now, still_cut(), measured_.view(), geometry_->fields().owner,
                                      pinched_.view()});
    launch(geometry_->around(3), Seal{now, false, measured_.view(), half_sealed_.view()});
  }

  /// Queues the geometry of the moment whose walls were last found.
  void move_to(int moment) {
    const CutFields<Real> fields = geometry_->fields();
    const CornerKernel<Real, MoversView> now{geometry_->metric(), at(moment)};
    const auto cut_faces = [&] {
      if (roaming_)
        launch(geometry_->around(2), Seal{now, true, half_sealed_.view(), fields.distance});
      launch(geometry_->around(0), MoveFaces<Real>{now.metric, now.solids, roaming_, fields});
      launch(geometry_->window(),
             MeasureDisplacement<Real>{geometry_->forms().cut, roaming_, pinched_.view(), dragging_,
                                       geometry_->owners(), now.solids, fields.displacement});
    };
    const auto measure_solid = [&] {
      if (!roaming_) return;
      launch(geometry_->around(0),
             MeasureMovingSolid<Real>{
                 now, still_cut(), {fields.owner, measured_.view()}, fields.solid});
    };
    backend_->side_by_side({cut_faces, measure_solid});
  }

  [[nodiscard]] const Array<Box, Backend>& patches() const { return patches_.list(); }

  [[nodiscard]] MoversView at(int moment) const {
    MoversView view = view_;
    view.motions = motions_.list().data() + moment * view.count;
    return view;
  }

  /// Queues a kernel over the swept patches, as far as they lie within a limit.
  template <class Kernel>
  void launch(Box limit, const Kernel& kernel) {
    backend_->for_each(patches(), Within<Kernel>{limit, kernel});
  }

  /// Queues a kernel over every marked patch, without a look at all the others.
  template <class Kernel>
  void launch_near_walls(const Kernel& kernel) {
    const PatchMask mask = geometry_->mask();
    backend_->side_by_side(
        {[&] { launch(geometry_->window(), kernel); },
         [&] { backend_->for_each(still_window_, mask, WhereStill<Kernel>{mask.flags, kernel}); }});
  }

 private:
  using Values = Field<Real, Backend>;
  using Seal = SealThinWalls<Real, MoversView>;

  [[nodiscard]] Box hull_of_still_marks() const {
    const Box all = still_marks_.box();
    Box hull{all.end, all.begin};
    for (int n = 0; const std::uint8_t mark : still_marks_.to_host()) {
      const auto [j, i] = std::div(n++, all.extent().nx);
      if (mark == 0) continue;
      hull = {{lesser(hull.begin.i, i), lesser(hull.begin.j, j)},
              {greater(hull.end.i, i + 1), greater(hull.end.j, j + 1)}};
    }
    return hull.empty() ? Box{} : PatchMask::indices_in(hull).within(geometry_->window());
  }

  void note_still_cut() {
    Backend& backend = *backend_;
    const Box corners = geometry_->around(4);
    still_distance_ = {backend, corners};
    still_owner_ = {backend, corners};
    still_solid_ = {backend, geometry_->around(0)};
    measured_ = {backend, corners};
    half_sealed_ = {backend, geometry_->around(3)};
    pinched_ = {backend, corners};
    const CornerKernel<Real> still{geometry_->metric(), still_.view()};
    backend.for_each(corners,
                     MeasureCorners<Real>{still, still_distance_.view(), still_owner_.view()});
    backend.for_each(corners, CopyValues<Real>{still_distance_.view(), measured_.view()});
    backend.for_each(half_sealed_.box(),
                     SealThinWalls<Real>{still, false, measured_.view(), half_sealed_.view()});
    backend.for_each(still_solid_.box(),
                     CopyValues<Real>{geometry_->fields().solid, still_solid_.view()});
  }

  [[nodiscard]] StillCut<Real> still_cut() const {
    return {still_distance_.view(), still_owner_.view(), still_solid_.view()};
  }

  Backend* backend_;
  const Grid* grid_;
  CutCells<Backend, Real>* geometry_;
  bool roaming_;
  bool dragging_;
  SolidsOn<Backend> still_;
  std::deque<SolidsOn<Backend>> shapes_;
  Array<Mover, Backend> list_;
  Array<int, Backend> mover_of_body_;
  MoversView view_;
  Posted<RigidMotion, Backend> motions_;
  Posted<Box, Backend> patches_;
  Field<std::uint8_t, Backend> still_marks_;
  Box still_window_;
  Values still_distance_;  // this and the rest only if bodies roam
  Field<int, Backend> still_owner_;
  Values still_solid_;
  Values measured_;
  Values half_sealed_;
  Field<std::uint8_t, Backend> pinched_;
};

}  // namespace eddyline
