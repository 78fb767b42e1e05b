// The wall model: the stress on a wall, from the flow a cell and a half above it.
//
// The grid does not see the profile within a cell of a wall. There the velocity goes on straight,
// with the slope that it has at that height, and so slips along the wall. The eddy viscosity is the
// one at that height too, which makes the stress the same as the law of the wall has it.
#pragma once

#include <cmath>

#include "flow/diagnostics/wall_site.hpp"
#include "flow/turbulence/turbulent_mesh.hpp"
#include "flow/turbulence/wall_law.hpp"

namespace eddyline {

/// Bilinear, with each place's share multiplied by `weight`. Places are counted from some cell.
template <class Real, class Weight, class Value>
EDDY_KERNEL inline Real between_places(PerAxis<Real> place, const Weight& weight,
                                       const Value& value) {
  const PerAxis<Real> first{std::floor(place.x), std::floor(place.y)};
  Real sum = 0;
  Real total = 0;
  EDDY_UNROLL
  for (int n = 0; n < 4; ++n) {
    const Index corner{n % 2, n / 2};
    const Index step = Index{static_cast<int>(first.x), static_cast<int>(first.y)} + corner;
    const Real share = static_cast<Real>(weight(step)) *
                       std::abs(place.x - first.x - static_cast<Real>(1 - corner.i)) *
                       std::abs(place.y - first.y - static_cast<Real>(1 - corner.j));
    sum += share * value(step);
    total += share;
  }
  return total > 0 ? sum / total : 0;
}

/// It stands for ν̃/d where every layer is turbulent.
inline constexpr float any_slope = 1e30F;

/// ν̃/d where the wall law takes the velocity. It is κ·u_τ in a turbulent layer, and far less in one
/// that is still laminar.
template <class Real>
struct OuterSlope {
  static constexpr bool has_graded_form = true;

  Metric<Real> metric;
  bool takes_change;
  FieldView<const Real> change;
  FieldView<const WallCell> cells;
  FieldView<const Real> wall_distance;
  FieldView<const Real> working;
  FieldView<Real> slope;

  template <class Form>
  EDDY_KERNEL void operator()(Index cell, Form /*form*/) const {
    if constexpr (std::is_same_v<Form, Marked>) {
      const CellKind kind = cells(cell).kind;
      if (kind == CellKind::near || kind == CellKind::cut) slope(cell) = of(cell, cells(cell));
    }
  }

  [[nodiscard]] EDDY_KERNEL Real of(Index cell, const WallCell& wall) const {
    const auto is_whole = [&](Index step) {
      return cells(inner_cell(metric, cell + step)).kind < CellKind::cut;
    };
    const auto value = [&](Index step) {
      const Index at = inner_cell(metric, cell + step);
      const Real own = working(at) + (takes_change ? change(at) : 0);
      return is_whole(step) ? greater(own, Real{0}) / wall_distance(at) : 0;
    };
    return between_places<Real>({wall.sample.x - Real{0.5}, wall.sample.y - Real{0.5}}, is_whole,
                                value);
  }
};

template <class Real>
struct WallModel {
  struct Shear {
    Real friction_velocity;
    PerAxis<Real> stress;  ///< On the wall, over the density.
  };

  BoundaryKernel<Real> sides;
  FaceView<const Real> aperture;
  FaceView<const Real> velocity;
  WallLaw<Real> law;

  /// `outer_slope` is that of OuterSlope, or any_slope.
  [[nodiscard]] EDDY_KERNEL Shear shear(Index cell, const WallCell& wall, Real viscosity,
                                        Real outer_slope) const {
    const auto relative = [&](Axis axis) EDDY_INLINE {
      const Real of_wall = wall_velocity(axis, cell, wall);
      return sampled(axis, cell, wall, of_wall);
    };
    const PerAxis<Real> tangent{wall.normal.y, -wall.normal.x};
    const Real along = relative(Axis::x) * tangent.x + relative(Axis::y) * tangent.y;
    const Real height = WallCell::sample_height * wall.size;
    Real friction = law.friction_velocity(std::abs(along), height, viscosity, wall.roughness);
    const SpalartAllmaras<Real> model{viscosity};
    if (outer_slope < model.kappa * friction) {
      // The layer has only this share of the law's eddies. With none, its profile is straight.
      const Real full = model.eddy_viscosity(model.kappa * friction * height);
      const Real share = full > 0 ? model.eddy_viscosity(outer_slope * height) / full : 0;
      const Real laminar = std::sqrt(viscosity * std::abs(along) / height);
      friction = laminar + share * (friction - laminar);
    }
    const Real stress = std::copysign(square(friction), along);
    return {friction, {stress * tangent.x, stress * tangent.y}};
  }

 private:
  /// Bilinear over the faces that are open. It reads no ghosts.
  [[nodiscard]] EDDY_KERNEL Real sampled(Axis axis, Index cell, const WallCell& wall,
                                         Real less) const {
    PerAxis<Real> place{wall.sample.x, wall.sample.y};
    place[other(axis)] -= Real{0.5};
    const auto face = [&](Index step)
                          EDDY_INLINE { return inner_face(sides.mesh, axis, cell + step); };
    return between_places(
        place, [&](Index step) EDDY_INLINE { return lesser(aperture[axis](face(step)), Real{1}); },
        [&](Index step) EDDY_INLINE { return velocity[axis](face(step)) - less; });
  }

  [[nodiscard]] EDDY_KERNEL Real wall_velocity(Axis axis, Index cell, const WallCell& wall) const {
    const AnyMesh<Real>& mesh = sides.mesh;
    const Index foot = inner_cell(mesh, cell + Index{wall.foot.x, wall.foot.y});
    if (wall.side < 0)
      return (mesh.wall_velocity(axis, foot) + mesh.wall_velocity(axis, foot + unit(axis))) / 2;
    if (normal_of(static_cast<Side>(wall.side)) == axis) return 0;
    return (sides.values(foot[axis], wall.side).tangential +
            sides.values(foot[axis] + 1, wall.side).tangential) /
           2;
  }
};

template <class Real>
struct SampleWallLaw {
  WallModel<Real> walls;
  bool has_transition;
  OuterSlope<Real> outer;
  double viscosity;
  double density;
  const double* roughnesses;
  const WallSite* sites;
  WallSample* samples;

  EDDY_KERNEL void operator()(Index at) const {
    const WallSite site = sites[at.i];
    WallSample& sample = samples[at.i];
    if (std::isnan(sample.pressure)) return;
    const WallCell wall =
        wall_cell(walls.sides.mesh, site.cell, site.at, site.normal, roughnesses[site.body]);
    const auto [friction, stress] =
        walls.shear(site.cell, wall, static_cast<Real>(viscosity),
                    has_transition ? outer.of(site.cell, wall) : any_slope);
    sample.friction = Point{stress.x, stress.y} * density;
    sample.y_plus = WallCell::sample_height * wall.size * friction / viscosity;
  }
};

}  // namespace eddyline
