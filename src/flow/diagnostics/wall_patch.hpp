// The cells from which the flow at a point of a wall is read.
#pragma once

#include <array>
#include <cmath>

#include "flow/diagnostics/wall_site.hpp"
#include "geometry/cut/mesh.hpp"

namespace eddyline {

/// The fluid that a site sees: the wet corners in front of it that no wall parts from the nearest.
/// Its indices run on past a periodic side.
template <class Real>
class WallPatch {
 public:
  static constexpr double radius = 3.5;  ///< In cells.
  static constexpr int reach = 4;
  static constexpr int side = 2 * reach + 2;  ///< In corners.
  static constexpr int cell_count = (side - 1) * (side - 1);

  using Rows = std::array<unsigned, side>;  ///< A bit for each corner.

  /// What a team finds out about it.
  struct Sight {
    std::array<double, std::size_t{side} * side>
        squared_cells;  ///< To a corner; or −1 if it is dry or behind.
    Rows seen;
    double gap;
  };

  template <class Team>
  EDDY_KERNEL WallPatch(const AnyMesh<Real>& mesh, const WallSite& site, const Team& team,
                        Sight& sight)
      : mesh_(&mesh),
        site_(site),
        size_{mesh.width(Axis::x, site.cell), mesh.width(Axis::y, site.cell)},
        depth_(length({site.normal.x * size_.x, site.normal.y * size_.y})),
        breadth_(length({site.normal.y * size_.x, site.normal.x * size_.y})),
        first_(site.cell - Index{reach, reach}),
        sight_(&sight) {
    team.for_each(side * side, [&](int n) {
      sight.squared_cells[n] = squared_cells_to(first_ + Index{n % side, n / side});
    });
    team.for_each(1, [&](int /*only*/) { flood(sight); });
  }

  /// How many cells away the fluid begins.
  [[nodiscard]] EDDY_KERNEL double gap() const { return sight_->gap; }
  /// The size of a cell along the normal.
  [[nodiscard]] EDDY_KERNEL double depth() const { return depth_; }

  /// One of its `cell_count` cells, and so of its faces.
  [[nodiscard]] EDDY_KERNEL Index cell(int number) const {
    return first_ + Index{number % (side - 1), number / (side - 1)};
  }

  [[nodiscard]] EDDY_KERNEL bool sees(Index corner) const {
    return (sight_->seen[corner.j - first_.j] & bit(corner.i - first_.i)) != 0;
  }

  /// Where the fields hold an index.
  [[nodiscard]] EDDY_KERNEL Index stored(Index at) const {
    return {mesh_->periodic.x ? wrapped(at.i, mesh_->cells.nx) : at.i,
            mesh_->periodic.y ? wrapped(at.j, mesh_->cells.ny) : at.j};
  }

  /// Whether an index is that of a cell of the domain, along an axis.
  [[nodiscard]] EDDY_KERNEL bool holds(Axis axis, Index cell) const {
    return mesh_->periodic[axis] || (cell[axis] >= 0 && cell[axis] < mesh_->cells[axis]);
  }

  /// n and t, in cells.
  [[nodiscard]] EDDY_KERNEL double ahead(Point at) const {
    return dot(site_.normal, at - site_.at) / depth_;
  }
  [[nodiscard]] EDDY_KERNEL double aside(Point at) const {
    return cross(site_.normal, at - site_.at) / breadth_;
  }

  /// It falls smoothly to 0, so that the fit changes smoothly from site to site.
  [[nodiscard]] EDDY_KERNEL double weight(Point at) const {
    return square(greater(1 - cells_squared(at) / square(radius), 0.0));
  }

 private:
  EDDY_KERNEL static unsigned bit(int column) { return 1U << static_cast<unsigned>(column); }

  [[nodiscard]] EDDY_KERNEL double cells_squared(Point at) const {
    return square((at.x - site_.at.x) / size_.x) + square((at.y - site_.at.y) / size_.y);
  }

  [[nodiscard]] EDDY_KERNEL double squared_cells_to(Index corner) const {
    const auto inside = [&](Axis axis) {
      return holds(axis, corner) || corner[axis] == mesh_->cells[axis];
    };
    if (!inside(Axis::x) || !inside(Axis::y)) return -1;
    const Point at = mesh_->corner_point(corner);
    if (mesh_->distance(stored(corner)) <= 0 || dot(site_.normal, at - site_.at) <= 0) return -1;
    return cells_squared(at);
  }

  EDDY_KERNEL static void flood(Sight& sight) {
    Rows wet{};
    Index nearest;
    double least = square(radius);
    for (int j = 0; j < side; ++j) {
      for (int i = 0; i < side; ++i) {
        const double away = sight.squared_cells[j * side + i];
        if (away < 0) continue;
        wet[j] |= bit(i);
        if (away < least) {
          least = away;
          nearest = {i, j};
        }
      }
    }
    sight.gap = std::sqrt(least);
    Rows seen{};
    if (sight.gap < radius) seen[nearest.j] = bit(nearest.i);
    for (bool spreading = true; spreading;) {
      spreading = false;
      for (int j = 0; j < side; ++j) {
        const unsigned row = wet[j] & (seen[j] | seen[j] << 1U | seen[j] >> 1U |
                                       seen[greater(j - 1, 0)] | seen[lesser(j + 1, side - 1)]);
        spreading = spreading || row != seen[j];
        seen[j] = row;
      }
    }
    sight.seen = seen;
  }

  const AnyMesh<Real>* mesh_;
  WallSite site_;
  Point size_;
  double depth_;
  double breadth_;
  Index first_;
  const Sight* sight_;
};

}  // namespace eddyline
