// The bodies that move, on the host: their shapes, and the parts of the grid that they touch.
#pragma once

#include <span>
#include <vector>

#include "geometry/moving/movers_view.hpp"
#include "geometry/solid/outlines.hpp"
#include "geometry/solid/solids.hpp"

namespace eddyline {

/// How far a mover is felt, as a body at rest is.
inline constexpr int cells_felt = 4;

class Movers {
 public:
  /// The arguments must outlive it. `still` has the bodies that keep their place.
  Movers(const std::vector<Body>& bodies, const Grid& grid, const Solids& still);
  Movers(const Movers&) = delete;  // its list points into its solids
  Movers& operator=(const Movers&) = delete;

  [[nodiscard]] int count() const { return static_cast<int>(list_.size()); }
  [[nodiscard]] const std::vector<Mover>& list() const { return list_; }
  [[nodiscard]] const std::vector<int>& mover_of_body() const { return mover_of_body_; }
  [[nodiscard]] const Body& body(int mover) const { return (*bodies_)[list_[mover].body]; }
  [[nodiscard]] const Solids& solids(int mover) const { return shapes_[mover].solids; }
  [[nodiscard]] const Solids& still() const { return *still_; }
  [[nodiscard]] const Grid& grid() const { return *grid_; }
  [[nodiscard]] double reach(int mover) const { return shapes_[mover].reach; }
  /// The most that a change of its coordinates can move a point of it; or a rate, that point's
  /// speed.
  [[nodiscard]] double travel(int mover, const Coordinates& by) const {
    return length({by[0], by[1]}) + std::abs(by[turning]) * reach(mover);
  }
  /// Points of its walls as drawn, about a cell apart, from its pivot.
  [[nodiscard]] const std::vector<SurfacePoint>& outline(int mover) const {
    return shapes_[mover].outline;
  }

  [[nodiscard]] RigidMotion motion(int mover, const BodyState& state) const;
  /// It points into `motions`, which has one for each mover.
  [[nodiscard]] MoversView view(std::span<const RigidMotion> motions) const;

  /// Whether all bodies move through the grid, and have no edge, thin part or bend that is sharp
  /// for the cells there.
  [[nodiscard]] bool are_smooth(std::span<const RigidMotion> motions) const;
  /// Whether one that keeps its place touches another solid.
  [[nodiscard]] bool slide_on_others() const { return slide_on_others_; }
  /// Whether one has no hollow or slit that is narrow for the cells, with its pivot there.
  [[nodiscard]] bool is_open(int mover, Point pivot) const {
    return widest_cell_near(mover, pivot) <= shapes_[mover].open_for;
  }
  [[nodiscard]] bool is_convex(int mover) const { return shapes_[mover].is_convex; }
  [[nodiscard]] double widest_cell_near(int mover, Point pivot) const;

 private:
  struct Shapes {
    Solids solids;
    Bounds bounds;  // from the pivot
    double reach = 0;
    std::vector<SurfacePoint> outline;
    double smooth_for = 0;  // cells up to this size, as is the next
    double open_for = 0;
    bool is_convex = false;
  };

  [[nodiscard]] bool fits_ball(int mover, const Solids& solids, double radius) const;

  const std::vector<Body>* bodies_;
  const Grid* grid_;
  const Solids* still_;
  std::vector<Shapes> shapes_;
  std::vector<Mover> list_;
  std::vector<int> mover_of_body_;
  bool slide_on_others_ = false;
  bool have_tips_ = false;
};

/// Cells as fine as the grid's finest, all around a body as drawn, wherever that is.
Grid grid_around(const Body& body, const Grid& grid);

/// Boxes that hold once each corner whose stencils may meet a body that is felt within `bounds`.
std::vector<Box> boxes_under(Bounds bounds, const Grid& grid);

/// The whole patches under any of them, once each. Those on a side of the grid reach on beyond it.
std::vector<Box> patches_under(std::span<const Bounds> all, const Grid& grid);

}  // namespace eddyline
