// Keeps the cut cells up to date as bodies move: on the back end, and only in the patches that they
// sweep. What it leaves depends on where they are and on those patches, and not on their past.
//
// The members that cut are in recut_on.hpp.
#pragma once

#include <cstdint>
#include <deque>
#include <span>

#include "compute/posted.hpp"
#include "geometry/cut/cut_cells.hpp"
#include "geometry/moving/movers.hpp"
#include "geometry/moving/patch_launch.hpp"

namespace eddyline {

template <class Backend, class Real>
class Recut {
 public:
  /// `geometry` has only the still solids yet. Both arguments must outlive it.
  Recut(Backend& backend, const Movers& movers, CutCells<Backend, Real>& geometry,
        WallMotion walls);

  /// Takes every mover's motion at each of some moments, one moment after another, and the bounds
  /// in which each is felt at any of them. Returns whether recorded work has to be recorded again.
  bool write(std::span<const RigidMotion> motions, std::span<const Bounds> swept) {
    const MoverTree tree(view_.tree(), motions);
    nodes_.write(tree.nodes);
    order_.write(tree.order);
    const bool more_motions = motions_.write(motions);
    return patches_.write(patches_under(swept, *grid_)) || more_motions;
  }

  /// Queues the start of work with what was last written.
  void post();

  /// Queues the search for the walls at one of those moments. It changes only the corners' owners,
  /// so it may run beside work on the present geometry. With `smooth`, the caller vouches for what
  /// SmoothMoversView says.
  void find_walls(int moment, bool smooth);

  /// Queues the geometry of the moment whose walls were last found.
  void move_to(int moment, bool smooth);

  [[nodiscard]] const Array<Box, Backend>& patches() const { return patches_.list(); }

  /// In the swept patches, after a move that was not smooth: the corners that it has covered or
  /// uncovered.
  [[nodiscard]] FieldView<const bool> turned_corners() const { return has_turned_.view(); }

  [[nodiscard]] MoversView at(int moment) const {
    MoversView view = view_;
    view.motions = motions_.list().data() + moment * view.count;
    view.nodes = nodes_.list().size() > 0 ? nodes_.list().data() : nullptr;
    view.order = order_.list().data();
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

  [[nodiscard]] Box hull_of_still_marks() const;
  void note_still_cut();
  template <class Shapes>
  void cut_faces(const Shapes& shapes);

  Backend* backend_;
  const Grid* grid_;
  CutCells<Backend, Real>* geometry_;
  bool move_through_grid_;
  bool dragging_;
  SolidsOn<Backend> still_;
  std::deque<SolidsOn<Backend>> shapes_;
  Array<Mover, Backend> list_;
  Array<int, Backend> mover_of_body_;
  MoversView view_;
  Posted<RigidMotion, Backend> motions_;
  Posted<TreeNode, Backend> nodes_;  // this and the next keep their size
  Posted<int, Backend> order_;
  Posted<Box, Backend> patches_;
  Field<std::uint8_t, Backend> still_marks_;
  Box still_window_;
  Values still_distance_;  // this and the rest only if bodies move through the grid
  Field<int, Backend> still_owner_;
  Values still_solid_;
  Values measured_;
  Values half_sealed_;
  Field<bool, Backend> has_turned_;
};

}  // namespace eddyline
