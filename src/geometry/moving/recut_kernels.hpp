// The kernels that cut moving bodies from the grid anew. Each runs over a list of patches.
#pragma once

#include <cmath>
#include <cstdint>

#include "geometry/cut/wall_friction.hpp"
#include "geometry/moving/displacement.hpp"

namespace eddyline {

/// The grid as the still solids cut it, before any corner was sealed.
template <class Real>
struct StillCut {
  FieldView<const Real> distance;
  FieldView<const int> owner;
  FieldView<const Real> solid;
};

template <class Real>
struct MeasureMovingCorners : CornerKernel<Real, MoversView> {
  StillCut<Real> still;
  FieldView<Real> distance;
  FieldView<Real> to_seal;  ///< A copy.
  FieldView<int> owner;

  EDDY_KERNEL void operator()(Index at) const {
    const Index corner = this->original(at);
    const NearestBody nearest =
        this->solids.or_nearer_mover({still.distance(at), still.owner(at)},
                                     this->metric.corner_point(corner), this->reach_at(corner));
    distance(at) = to_seal(at) = this->snapped(nearest.distance, corner);
    owner(at) = nearest.body;
  }
};

/// In place of both passes of the sealing, for walls that are smooth.
template <class Real>
struct KeepCorners {
  FieldView<const Real> measured;
  CutFields<Real> fields;

  EDDY_KERNEL void operator()(Index at) const {
    fields.distance(at) = measured(at);
    fields.kind(at) = CornerKind::smooth;
  }
};

/// The first pass of the sealing, where its result starts as a copy of the distances.
template <class Real>
struct SealMovingFaces {
  static constexpr int parts = SealThinWalls<Real>::directions;

  SealThinWalls<Real, MoversView> seal;
  FieldView<const int> owner;

  EDDY_KERNEL void operator()(Index at, Parts some) const {
    const Index corner = seal.held_inside(at);
    if (seal.solids.needs_sealing(owner(corner)) && seal.seals(corner, some))
      seal.to(at) = -seal.from(corner);
  }
};

/// The second pass of the sealing, which also notes the corners that it turns from wet to solid or
/// back.
template <class Real, class Shapes>
struct SealMovingWalls {
  SealThinWalls<Real, Shapes> seal;
  FieldView<bool> has_turned;

  EDDY_KERNEL void operator()(Index at) const {
    const bool was_wet = seal.to(at) > 0;
    seal(at);
    has_turned(at) = was_wet != (seal.to(at) > 0);
  }
};

/// The share of a triangle in which a linear function of these values at its corners is negative.
EDDY_KERNEL inline double negative_share(double a, double b, double c) {
  const double low = lesser(a, lesser(b, c));
  const double high = greater(a, greater(b, c));
  const double middle = greater(lesser(a, b), lesser(greater(a, b), c));
  if (high <= 0) return 1;
  if (low >= 0) return 0;
  return middle > 0 ? square(low) / ((middle - low) * (high - low))
                    : 1 - square(high) / ((high - middle) * (high - low));
}

/// A moving body's part of a cell comes from four triangles about its centre, which is far cheaper
/// than the sub-cells that still solids get.
template <class Real>
struct MeasureMovingSolid : CornerKernel<Real, MoversView> {
  StillCut<Real> still;
  Owners<Real> owners;  ///< By the distances before any corner was sealed.
  FieldView<Real> solid;

  EDDY_KERNEL void operator()(Index at) const {
    const int body = owners.of_cell(at);
    solid(at) = this->solids.moves_through_grid(body)
                    ? greater(still.solid(at), static_cast<Real>(covered_share(at, body)))
                    : still.solid(at);
  }

  [[nodiscard]] EDDY_KERNEL double covered_share(Index at, int body) const {
    const Index cell = this->original(at);
    const double diagonal =
        length({this->metric.width(Axis::x, cell), this->metric.width(Axis::y, cell)});
    const double a = owners.distance(at);
    if (std::abs(a) >= diagonal) return a < 0 ? 1 : 0;
    const double b = owners.distance(at.i + 1, at.j);
    const double c = owners.distance(at.i + 1, at.j + 1);
    const double d = owners.distance(at.i, at.j + 1);
    const double middle = this->solids.distance_to(this->solids.mover_of_body[body],
                                                   this->metric.center_point(cell), diagonal);
    return (negative_share(middle, a, b) + negative_share(middle, b, c) +
            negative_share(middle, c, d) + negative_share(middle, d, a)) /
           4;
  }
};

/// Gives each face the velocity of its walls and, if bodies move through the grid, its friction;
/// and each cell its displacement.
template <class Real, class Shapes>
struct MoveWalls : WallFriction<Real, Shapes> {
  static constexpr int parts = 3;

  bool move_through_grid;
  bool may_crowd;  ///< Whether any body is dragged.
  Box cells;

  EDDY_KERNEL void operator()(Index at, Parts some) const {
    if (move_through_grid && is_far(at)) return clear(at);
    if (some.has(0)) move(Axis::x, at);
    if (some.has(1)) move(Axis::y, at);
    if (!some.has(2) || !cells.contains(at)) return;
    const double rate = Displacement<Real, Shapes>(*this, this->mesh, at).rate();
    this->fields.displacement(at) = rate == 0 || is_crowded(at) ? 0 : static_cast<Real>(rate);
  }

  /// Whether no body is felt at any corner of a cell.
  [[nodiscard]] EDDY_KERNEL bool is_far(Index at) const {
    const FieldView<int> owner = this->fields.owner;
    return greater(greater(owner(at), owner(at.i + 1, at.j)),
                   greater(owner(at.i, at.j + 1), owner(at.i + 1, at.j + 1))) < 0;
  }

  EDDY_KERNEL void clear(Index at) const {
    const CutFields<Real>& all = this->fields;
    all.wall_rate.x(at) = all.wall_rate.y(at) = all.wall_velocity.x(at) = all.wall_velocity.y(at) =
        0;
    if (cells.contains(at)) all.displacement(at) = 0;
  }

  [[nodiscard]] EDDY_KERNEL Owners<Real> owners() const {
    return {this->fields.owner, this->fields.distance};
  }

  EDDY_KERNEL void move(Axis axis, Index face) const {
    const Friction friction = move_through_grid || this->is_kinked(axis, face)
                                  ? this->friction_of(axis, face)
                                  : Friction{};
    if (move_through_grid) this->fields.wall_rate[axis](face) = static_cast<Real>(friction.rate);
    const auto velocity_of = [&](int body) {
      return this->solids.velocity_of(body, this->metric.face_point(axis, face))[axis];
    };
    const int near = friction.film.near_body;
    double velocity = velocity_of(near < 0 ? owners().of_face(axis, face) : near);
    if (friction.far_share > 0)
      velocity += friction.far_share * (velocity_of(friction.film.far_body) - velocity);
    this->fields.wall_velocity[axis](face) = static_cast<Real>(velocity);
  }

  /// Whether a dragged body is within a few cells of another one here, or of a side. A hand forces
  /// it anywhere, so it must not squeeze the fluid in between.
  [[nodiscard]] EDDY_KERNEL bool is_crowded(Index cell) const {
    if (!may_crowd) return false;
    const Box near = Box{cell, cell + Index{2, 2}}.grown(2);
    const CutMesh<Real>& grid = this->mesh;
    const int own = owners().of_cell(cell);
    bool crowded = (!grid.periodic.x && (near.begin.i <= 0 || near.end.i > grid.cells.nx)) ||
                   (!grid.periodic.y && (near.begin.j <= 0 || near.end.j > grid.cells.ny));
    bool dragged = false;
    for (int j = near.begin.j; j < near.end.j; ++j) {
      for (int i = near.begin.i; i < near.end.i; ++i) {
        const int body = this->fields.owner(i, j);
        crowded = crowded || (body >= 0 && body != own);
        dragged = dragged || this->solids.is_dragged(body);
      }
    }
    return crowded && dragged;
  }
};

struct MarkListedPatches {
  const Box* patches;
  Box window;
  FieldView<std::uint8_t> marks;

  EDDY_KERNEL void operator()(Index at) const {
    const Box patch = patches[at.i].within(window);
    if (!patch.empty()) marks(PatchMask::patches_over(patch).begin) = swept_mark;
  }
};

}  // namespace eddyline
