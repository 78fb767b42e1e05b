// The grid with its bodies, as a scalar sees it. A cell's value is the mean over its fluid.
//
// Diffusion passes the wet part of each face, and a given flux enters along the wall's length L.
// Near a wall with a given value, the scalar differs from that by k·δ, where δ is the fluid's mean
// distance from the wall. The wall then gives k·L, and the stencil, which takes every value to be
// at its cell's centre, errs by k·∇²(shift). No cell is held at the wall's value, since all fluid
// that passed through it would leave with that.
#pragma once

#include <cmath>

#include <array>

#include "expression/program.hpp"
#include "flow/scalars/cut_cell.hpp"
#include "flow/transfer/remap_kernels.hpp"
#include "geometry/cut/cut_cells.hpp"

namespace eddyline {

/// A ScalarCondition for kernels.
struct Condition {
  bool fixed = false;
  Program given;
  double transfer = 0;
  bool conducts = false;  ///< Of a body. Its wall's terms are then the Conduction's to write.

  /// The thickness of fluid that resists as much as the transfer coefficient does.
  [[nodiscard]] EDDY_KERNEL double film(double diffusivity) const {
    return transfer > 0 ? diffusivity / transfer : 0;
  }
};

/// What the walls in a cell do to it:  gain = κ·hold·(value − c) + supply, for each unit of volume.
template <class T>
struct WallTerms {
  T hold;
  T value;  ///< With no hold, how much higher the scalar is on the wall than in the cell.
  T supply;
};

/// The wall in a cell.
template <class T>
struct WallContact {
  T area;
  T pull;  ///< With a hold, the scalar on the wall is c + pull·(value − c).
};

template <class Real, class Sizes = UniformMetric<Real>>
struct OpenScalarMesh : OpenMesh<Real, Sizes> {
  [[nodiscard]] EDDY_KERNEL Real passage(Axis /*axis*/, Index /*face*/) const { return 1; }
  [[nodiscard]] EDDY_KERNEL Real capacity(Index /*cell*/) const { return 1; }
  [[nodiscard]] EDDY_KERNEL WallTerms<Real> walls(Index /*cell*/) const { return {}; }
};

template <class Real>
struct CutScalarMesh : CutMesh<Real> {
  PerAxis<FieldView<const Real>> passages;
  FieldView<const Real> capacities;
  WallTerms<FieldView<const Real>> terms;
  WallContact<FieldView<const Real>> contact;
  FieldView<const Real> blowing;  ///< The volume that walls give each cell in unit time.

  /// The share of a face that diffusion passes.
  [[nodiscard]] EDDY_KERNEL Real passage(Axis axis, Index face) const {
    return passages[axis](face);
  }
  /// The share of a cell that holds the scalar. It is 0 exactly if the cell is dry.
  [[nodiscard]] EDDY_KERNEL Real capacity(Index cell) const { return capacities(cell); }
  [[nodiscard]] EDDY_KERNEL WallTerms<Real> walls(Index cell) const {
    return {terms.hold(cell), terms.value(cell), terms.supply(cell)};
  }
  /// How much higher the scalar is on a cell's wall than its own value.
  [[nodiscard]] EDDY_KERNEL Real rise_to_wall(Index cell, Real own) const {
    return terms.hold(cell) > 0 ? contact.pull(cell) * (terms.value(cell) - own)
                                : terms.value(cell);
  }
};

template <class Real>
struct ScalarMeshes {
  OpenScalarMesh<Real> open;
  CutScalarMesh<Real> cut;

  EDDY_KERNEL const OpenScalarMesh<Real>& operator[](Plain /*form*/) const { return open; }
  EDDY_KERNEL OpenScalarMesh<Real, Metric<Real>> operator[](Graded /*form*/) const {
    return {{static_cast<const Metric<Real>&>(cut)}};
  }
  EDDY_KERNEL const CutScalarMesh<Real>& operator[](Marked /*form*/) const { return cut; }
};

/// The share of a cell that holds a scalar. A sliver holds a little more than it should, or it
/// would need far shorter steps.
template <class Real>
EDDY_KERNEL inline Real capacity_of(const AnyMesh<Real>& mesh, Index cell) {
  const Real open = mesh.aperture(Axis::x, cell) + mesh.aperture(Axis::x, cell + Index{1, 0}) +
                    mesh.aperture(Axis::y, cell) + mesh.aperture(Axis::y, cell + Index{0, 1});
  return open > 0 ? greater(1 - mesh.solid(cell), open / 8) : 0;
}

/// Works the scalar's mesh out from the cut cells.
template <class Real>
struct FitScalarMesh {
  AnyMesh<Real> mesh;
  Owners<Real> owners;
  const Condition* conditions;  ///< Of each body, and before them one for none.
  double level;
  double time;
  double diffusivity;
  PerAxis<FieldView<Real>> passage;
  FieldView<Real> standoff;  ///< δ near a wall with a given value, and else 0.
  FieldView<Real> capacity;
  WallTerms<FieldView<Real>> terms;
  WallContact<FieldView<Real>> contact;
  PerAxis<FieldView<Real>> in_layer;  ///< It is cleared, since walls may have left.

  struct Wall {
    WallTerms<double> terms{};
    WallContact<double> contact{};
  };

  EDDY_KERNEL void operator()(Index at) const {
    passage.x(at) = passage_of(Axis::x, at);
    passage.y(at) = passage_of(Axis::y, at);
    in_layer.x(at) = in_layer.y(at) = 0;
    const Real open = capacity(at) = capacity_of(mesh, at);
    standoff(at) =
        open > 0 && condition(owners.of_cell(at)).fixed ? static_cast<Real>(standoff_of(at)) : 0;
    const Wall wall = open > 0 && box_of(mesh.cells).contains(at) ? wall_of(at) : Wall{};
    terms.hold(at) = static_cast<Real>(wall.terms.hold);
    terms.value(at) = static_cast<Real>(wall.terms.value);
    terms.supply(at) = static_cast<Real>(wall.terms.supply);
    contact.area(at) = static_cast<Real>(wall.contact.area);
    contact.pull(at) = static_cast<Real>(wall.contact.pull);
  }

  [[nodiscard]] EDDY_KERNEL const Condition& condition(int body) const {
    return conditions[body + 1];
  }

  [[nodiscard]] EDDY_KERNEL Real passage_of(Axis axis, Index face) const {
    return lesser(mesh.aperture(axis, face), Real{1});
  }

  [[nodiscard]] EDDY_KERNEL double standoff_of(Index cell) const {
    const auto at = owners.distance;
    const std::array corners{at(cell), at(cell.i + 1, cell.j), at(cell.i, cell.j + 1),
                             at(cell.i + 1, cell.j + 1)};
    if (lesser(lesser(corners[0], corners[1]), lesser(corners[2], corners[3])) <= 0)
      return CutCell(mesh, cell).standoff;
    return (corners[0] + corners[1] + corners[2] + corners[3]) / 4;
  }

  /// Whether a wall cuts the cell or one beside it.
  [[nodiscard]] EDDY_KERNEL bool is_near_wall(Index cell) const {
    Real least = 1;
    for (int n = 0; n < 16; ++n)
      least = lesser(least, owners.distance(cell + Index{n % 4 - 1, n / 4 - 1}));
    return least <= 0;
  }

  [[nodiscard]] EDDY_KERNEL Wall wall_of(Index cell) const {
    if (!is_near_wall(cell)) return {};
    const Condition& own = condition(owners.of_cell(cell));
    const CutCell cut(mesh, cell);
    const Point wall = wall_point(cell, cut);
    const double area = cut.wall_area(mesh, cell);
    const double wetted = area / cell_volume(mesh, cell);
    if (own.conducts) return {{}, {area, 0}};
    if (!own.fixed) {
      const double flux = wetted > 0 ? own.given(wall.x, wall.y, time) : 0;
      const double rise = diffusivity > 0 ? flux * (cut.standoff - cut.shift) / diffusivity : 0;
      return {{0, rise, flux * wetted}, {area, 0}};
    }

    double gain = wetted;
    for (int n = 0; n < CellFace::count; ++n) {
      const auto [axis, outward, face, next] = CellFace(cell, n);
      if (is_on_boundary(mesh, axis, face) || mesh.aperture(axis, face) == 0) continue;
      gain += passage_of(axis, face) * (CutCell(mesh, next).shift - cut.shift) *
              mesh.inverse_gap(axis, face) *
              sides_of_cell(mesh, cell, axis).area_over_volume(outward);
    }
    gain = greater(gain, wetted / 8);  // which only a corner needs
    if (gain <= 0 || cut.standoff <= 0) return {};
    const double resistance = cut.standoff + own.film(diffusivity);
    return {{gain / resistance, own.given(wall.x, wall.y, time) - level, 0},
            {area, cut.standoff / resistance}};
  }

  /// The one that is nearest to the cell's centre.
  [[nodiscard]] EDDY_KERNEL Point wall_point(Index cell, const CutCell& cut) const {
    const auto rise = [&](Axis axis) {
      const auto at = [&](Index corner) { return std::abs(double{owners.distance(corner)}); };
      const Index beside = cell + unit(other(axis));
      return (at(cell + unit(axis)) - at(cell) + at(beside + unit(axis)) - at(beside)) *
             mesh.inverse_width(axis, cell) / 2;
    };
    const Point normal = cut.wall_length > 0 ? cut.normal : Point{rise(Axis::x), rise(Axis::y)};
    return mesh.center_point(cell) - normal * (cut.standoff - cut.shift);
  }
};

/// Gives each cell that a body has just uncovered the mean of the nearest fluid that it is joined
/// to. `capacity` is still that of the geometry before.
template <class Real>
struct UncoverScalar {
  AnyMesh<Real> mesh;
  Box window;  ///< Of `capacity`.
  FieldView<const Real> capacity;
  FieldView<Real> values;

  struct Mean {
    double sum = 0;
    double weight = 0;
  };

  EDDY_KERNEL void operator()(Index cell) const {
    if (was_wet(cell) || !is_wet(mesh, cell)) return;
    Mean mean;
    gather(cell, mean);
    if (mean.weight == 0) {
      for_each_neighbor(cell, [&](Index next, Real /*open*/) { gather(next, mean); });
    }
    values(cell) = static_cast<Real>(
        mean.weight > 0 ? mean.sum / mean.weight : nearest_value(mesh, cell, values, [&](Index at) {
                                                     return was_wet(at);
                                                   }).value_or(values(cell)));
  }

  [[nodiscard]] EDDY_KERNEL bool was_wet(Index cell) const {
    return !window.contains(cell) || capacity(cell) > 0;
  }

  EDDY_KERNEL void gather(Index cell, Mean& mean) const {
    for_each_neighbor(cell, [&](Index next, Real open) {
      if (was_wet(next)) mean = {mean.sum + double{open} * values(next), mean.weight + open};
    });
  }

  template <class Visit>
  EDDY_KERNEL void for_each_neighbor(Index cell, const Visit& visit) const {
    for (int n = 0; n < CellFace::count; ++n) {
      auto [axis, outward, face, next] = CellFace(cell, n);
      const Real open = mesh.aperture(axis, face);
      if (mesh.periodic[axis]) next[axis] = wrapped(next[axis], mesh.cells[axis]);
      if (open > 0 && box_of(mesh.cells).contains(next)) visit(next, open);
    }
  }
};

}  // namespace eddyline
