// The grid as the turbulent stencils see it. A wall on a side is a wall like any other here: its
// faces are closed, and its corners solid.
#pragma once

#include <cstdint>

#include "flow/boundary/boundary_kernels.hpp"
#include "flow/transfer/remap_kernels.hpp"
#include "flow/turbulence/wall_cell.hpp"
#include "flow/turbulence/wall_distance.hpp"
#include "geometry/cut/cut_fields.hpp"

namespace eddyline {

/// τ·nᵀ + n·τᵀ of the nearest wall, over the density. It has no trace.
template <class T>
struct WallStress {
  T xx;
  T xy;
  T of_body;  ///< 1, or 0 for a wall on a side.
};

template <class Real>
struct WalledMesh : Metric<Real> {
  static constexpr bool has_walls = true;

  FaceView<const Real> apertures;
  FieldView<const Real> distances;
  FaceView<const Real> wall_velocities;  ///< Of the nearest wall, as it was last cut.
  WallStress<FieldView<const Real>> stress;

  [[nodiscard]] EDDY_KERNEL Real aperture(Axis axis, Index face) const {
    return apertures[axis](face);
  }
  /// It is above 0 only if all four faces at the corner are open.
  [[nodiscard]] EDDY_KERNEL Real distance(Index corner) const { return distances(corner); }
};

template <class Real>
struct TurbulentMeshes {
  OpenMesh<Real> open;
  WalledMesh<Real> walled;

  EDDY_KERNEL const OpenMesh<Real>& operator[](Plain /*form*/) const { return open; }
  EDDY_KERNEL OpenMesh<Real, Metric<Real>> operator[](Graded /*form*/) const {
    return {static_cast<const Metric<Real>&>(walled)};
  }
  EDDY_KERNEL const WalledMesh<Real>& operator[](Marked /*form*/) const { return walled; }
};

/// Above 0 if no corner of the cell is solid.
template <class Mesh>
EDDY_KERNEL inline auto cell_clearance(const Mesh& mesh, Index cell) {
  return lesser(clearance(mesh, Axis::x, cell), clearance(mesh, Axis::x, cell + unit(Axis::x)));
}

/// The face within the grid that an index stands for.
template <class Real>
EDDY_KERNEL inline Index inner_face(const Metric<Real>& metric, Axis axis, Index face) {
  Index inner = inner_cell(metric, face);
  if (!metric.periodic[axis]) inner[axis] = clamped(face[axis], 0, metric.cells[axis]);
  return inner;
}

/// Writes a WalledMesh's apertures, distances and velocities, ghosts included.
template <class Real>
struct CloseSideWalls {
  AnyMesh<Real> mesh;
  FieldView<const BoundaryFace> faces;
  FaceView<Real> aperture;
  FieldView<Real> distance;
  FaceView<Real> wall_velocity;

  EDDY_KERNEL void operator()(Index at) const {
    wall_velocity.x(at) = mesh.wall_velocity(Axis::x, inner_face(mesh, Axis::x, at));
    wall_velocity.y(at) = mesh.wall_velocity(Axis::y, inner_face(mesh, Axis::y, at));
    aperture.x(at) = aperture_of(Axis::x, at);
    aperture.y(at) = aperture_of(Axis::y, at);
    const Index corner{inner_face(mesh, Axis::x, at).i, inner_face(mesh, Axis::y, at).j};
    const auto narrower = [&](Axis axis) {
      return lesser(aperture_of(axis, corner), aperture_of(axis, corner - unit(other(axis))));
    };
    const bool is_free = lesser(narrower(Axis::x), narrower(Axis::y)) > 0;
    distance(at) = is_free ? mesh.distance(corner) : 0;
  }

  [[nodiscard]] EDDY_KERNEL Real aperture_of(Axis axis, Index at) const {
    const Index face = inner_face(mesh, axis, at);
    const int side = 2 * static_cast<int>(axis) + (face[axis] > 0 ? 1 : 0);
    const bool is_wall = is_on_boundary(mesh, axis, face) &&
                         faces(face[other(axis)], side).type == BoundaryType::wall;
    return is_wall ? 0 : mesh.aperture(axis, face);
  }
};

/// Marks the patches in which some stencil meets a wall.
template <class Real>
struct MarkWalledPatches {
  Box corners;
  FieldView<const Real> distance;
  std::uint8_t unmarked;
  FieldView<std::uint8_t> marks;

  EDDY_KERNEL void operator()(Index patch) const {
    const Box box =
        PatchMask::indices_in({patch, patch + Index{1, 1}}).within(corners).grown(stencil_reach);
    int solid = 0;
    for (int j = box.begin.j; j < box.end.j && solid == 0; ++j) {
      for (int i = box.begin.i; i < box.end.i; ++i) solid += distance(i, j) > 0 ? 0 : 1;
    }
    marks(patch) = solid > 0 ? cut_mark : unmarked;
  }
};

/// For a wall through `foot`, as seen from a cell nearby.
template <class Real>
EDDY_KERNEL inline WallCell wall_cell(const Metric<Real>& metric, Index cell, Point foot,
                                      Point normal, double roughness) {
  const auto place_of = [&](Axis axis, Point point) {
    constexpr int farthest = 6;  // the metric has that many ghosts, and one more
    const double* edges = metric.edges[axis] + cell[axis];
    int n = 0;
    while (n > -farthest && point[axis] < edges[n]) --n;
    while (n < farthest && point[axis] >= edges[n + 1]) ++n;
    return n + clamped((point[axis] - edges[n]) / (edges[n + 1] - edges[n]), 0.0, 1.0);
  };
  const double size =
      length({normal.x * metric.width(Axis::x, cell), normal.y * metric.width(Axis::y, cell)});
  WallCell wall{.size = static_cast<float>(size), .roughness = static_cast<float>(roughness)};
  for (int n = 0; n < 2; ++n) {
    const auto axis = static_cast<Axis>(n);
    wall.normal[axis] = static_cast<float>(normal[axis]);
    wall.sample[axis] =
        static_cast<float>(place_of(axis, foot + normal * (WallCell::sample_height * size)));
    wall.foot[axis] =
        static_cast<std::int16_t>(std::floor(place_of(axis, foot + normal * (size / 100))));
  }
  return wall;
}

/// Finds each cell's nearest wall.
template <class Real>
struct FindWalls {
  WalledMesh<Real> mesh;
  WallDistance walls;
  const double* roughnesses;  ///< Of the bodies.
  bool skips_far_cells;       ///< Their distance then lags behind walls that move.
  FieldView<WallCell> cells;
  FieldView<Real> wall_distance;

  EDDY_KERNEL void operator()(Index cell) const {
    const CellKind kind = kind_of(cell);
    const bool stays_far = kind == CellKind::far && cells(cell).kind == CellKind::far;
    if (stays_far && skips_far_cells) return;
    const Point center = mesh.center_point(cell);
    const double width = lesser(mesh.width(Axis::x, cell), mesh.width(Axis::y, cell));
    // The centre of a cut cell may lie beyond a thin wall, or nearer to the far side of a body.
    const Point inside = kind == CellKind::cut ? wet_point(cell) : center;
    const WallDistance::Nearest nearest =
        kind == CellKind::dry ? WallDistance::Nearest{} : walls.nearest(inside);
    // A speck may hide between the corners of a whole cell.
    double distance = greater(nearest.distance, width / 2);
    WallCell wall;
    if (kind == CellKind::near || kind == CellKind::cut) {
      const Point normal = walls.normal(inside, 1e-5 * width);
      const Point foot = inside - normal * nearest.distance;
      wall = wall_cell(mesh, cell, foot, normal, roughness_of(nearest));
      if (nearest.segment >= 0)
        wall.side = static_cast<std::int16_t>(walls.segments[nearest.segment].side);
      if (kind == CellKind::cut) distance = lesser<double>(dot(center - foot, normal), wall.size);
    }
    wall.kind = kind;
    cells(cell) = wall;
    wall_distance(cell) = static_cast<Real>(distance);
  }

  [[nodiscard]] EDDY_KERNEL CellKind kind_of(Index cell) const {
    if (!is_wet(mesh, cell)) return CellKind::dry;
    if (cell_clearance(mesh, cell) <= 0) return CellKind::cut;
    Real least = 1;
    for (int n = 0; n < 16; ++n)
      least = lesser(least, mesh.distance(cell + Index{n % 4 - 1, n / 4 - 1}));
    return least > 0 ? CellKind::far : CellKind::near;
  }

  /// The mean of the wet corners, by their distance from the walls.
  [[nodiscard]] EDDY_KERNEL Point wet_point(Index cell) const {
    const double diagonal = length({mesh.width(Axis::x, cell), mesh.width(Axis::y, cell)});
    const Point center = mesh.center_point(cell);
    Point sum;
    double total = 0;
    for (int n = 0; n < 4; ++n) {
      const Index corner = cell + Index{n % 2, n / 2};
      if (mesh.distance(corner) <= 0) continue;
      const Point at = mesh.corner_point(corner);
      const double weight = clamped(walls.nearest(at).distance, 0.0, diagonal);
      sum = sum + (at - center) * weight;
      total += weight;
    }
    return total > 0 ? center + sum * (1 / total) : center;
  }

  [[nodiscard]] EDDY_KERNEL double roughness_of(const WallDistance::Nearest& wall) const {
    if (wall.segment >= 0) return walls.segments[wall.segment].roughness;
    return wall.body >= 0 ? roughnesses[wall.body] : 0;
  }
};

}  // namespace eddyline
