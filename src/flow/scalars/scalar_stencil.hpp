// Advection and diffusion of a scalar, in finite-volume form:
//
//     m·∂c/∂t = Σ F·(c on the face − c) + κ·∇c·n        over the faces, F being the inflow
//
// A face's value is upwind-biased and of third order, within the limits of Koren (1993). With them
// a short enough Euler step makes each new value a mean of old ones.
//
// Swirl also gains −(κ/r² + v/r)·c.
//
// A ghost cell beyond a side that is not periodic holds the value on that side.
#pragma once

#include <cmath>

#include "flow/fields.hpp"
#include "flow/scalars/scalar_mesh.hpp"

namespace eddyline {

/// The one of three that is nearest to 0, or 0 if their signs differ.
template <class Real>
EDDY_KERNEL inline Real minmod(Real a, Real b, Real c) {
  return greater(lesser(a, lesser(b, c)), lesser(greater(a, greater(b, c)), Real{0}));
}

/// For each unit of a cell's volume.
template <class Real>
struct ScalarGain {
  Real carried = 0;
  Real diffused = 0;  ///< Over κ.
  /// With κ times `stiffness`, the most that the gain can change with the cell's own value.
  Real turnover = 0;
  Real stiffness = 0;
  Real through_walls = 0;  ///< The amount that jets bring, less what suction takes.
};

template <class Real, class Mesh>
class ScalarStencil {
 public:
  /// What crosses a face, towards the cell after it.
  struct Crossing {
    Real flux;
    Real value;
    Real slope;        ///< Times the share of the face that diffusion passes.
    Real conductance;  ///< The slope for a unit of difference.
  };

  EDDY_KERNEL ScalarStencil(const Mesh& mesh, PerAxis<const Real*> closeness,
                            const FaceView<const Real>& velocity, Real swirl,
                            FieldView<const Real> values)
      : mesh_(mesh), closeness_(closeness), velocity_(velocity), swirl_(swirl), c_(values) {}

  [[nodiscard]] EDDY_KERNEL ScalarGain<Real> at(Index cell) const {
    const ScalarGain<Real> x = along(Axis::x, cell);
    const ScalarGain<Real> y = along(Axis::y, cell);
    ScalarGain<Real> gain{x.carried + y.carried, x.diffused + y.diffused, x.turnover + y.turnover,
                          x.stiffness + y.stiffness};
    if constexpr (Mesh::may_revolve) {
      const Real radial = (flux(Axis::y, cell) + flux(Axis::y, cell + unit(Axis::y))) / 2;
      gain.carried -= curvature(cell) * radial * c_(cell);
      gain.diffused -= decay(cell) * c_(cell);
      gain.stiffness += decay(cell);
    }
    if constexpr (Mesh::has_walls) {
      // A jet has its wall's value if that is given, and otherwise the cell's own.
      const WallTerms<Real> walls = mesh_.walls(cell);
      const Real blown = per_cell_volume(mesh_, cell, mesh_.blowing(cell));
      const Real fresh = choose(walls.hold > 0, greater(blown, Real{0}), Real{0});
      const Real brought = fresh * (walls.value - c_(cell));
      gain.carried += brought;
      gain.turnover += fresh;
      gain.through_walls = brought + blown * c_(cell);
    }
    return gain;
  }

  /// What a unit of swirl loses by itself, over κ.
  [[nodiscard]] EDDY_KERNEL Real decay(Index cell) const {
    return mesh_.capacity(cell) * square(curvature(cell));
  }

  [[nodiscard]] EDDY_KERNEL Crossing through(Axis axis, Index face) const {
    const Index step = unit(axis);
    const Real flux = this->flux(axis, face);
    const auto upwind = [&](Real before, Real after)
                            EDDY_INLINE { return choose(flux > 0, before, after); };
    const Real own = jump(axis, face);
    const Real own_slope = own * closeness(axis, face);
    const Real before = jump(axis, face - step);
    const Real after = jump(axis, face + step);
    const Real slope =
        upwind(before * closeness(axis, face - step), after * closeness(axis, face + step));
    Real width = mesh_.width(axis, face);
    // A choice between two loads that are the same along a row would keep a CPU from vectorising.
    if constexpr (Mesh::may_revolve)
      width += upwind(Real{1}, Real{0}) * (mesh_.width(axis, face - step) - width);
    const Real rise =
        minmod(width * (slope + 2 * own_slope) * Real{1.0 / 6}, upwind(before, after), own);
    const Real passage = mesh_.passage(axis, face);
    return {flux, upwind(c_(face - step) + rise, c_(face) - rise), passage * own_slope,
            passage * closeness(axis, face)};
  }

  /// The inverse of the distance between the values on both sides of a face.
  [[nodiscard]] EDDY_KERNEL Real closeness(Axis axis, Index face) const {
    return closeness_[axis][face[axis]];
  }

  /// From the cell before a face to the one after it, or 0 if a wall is between them.
  [[nodiscard]] EDDY_KERNEL Real jump(Axis axis, Index face) const {
    return (c_(face) - c_(face - unit(axis))) *
           choose(mesh_.passage(axis, face) > 0, Real{1}, Real{0});
  }

 private:
  [[nodiscard]] EDDY_KERNEL Real flux(Axis axis, Index face) const {
    return mesh_.aperture(axis, face) * velocity_[axis](face);
  }

  [[nodiscard]] EDDY_KERNEL Real curvature(Index cell) const {
    return swirl_ * mesh_.curvature(Height::center, cell);
  }

  [[nodiscard]] EDDY_KERNEL ScalarGain<Real> along(Axis axis, Index cell) const {
    const Crossing low = through(axis, cell);
    const Crossing high = through(axis, cell + unit(axis));
    const OppositeSides<Real> sides = sides_of_cell(mesh_, cell, axis);
    const Real entering = low.flux * (low.value - c_(cell));
    const Real leaving = high.flux * (high.value - c_(cell));
    return {sides.net(entering, leaving), sides.net(-low.slope, -high.slope),
            sides.gross(std::abs(low.flux), std::abs(high.flux)),
            sides.gross(low.conductance, high.conductance)};
  }

  const Mesh& mesh_;
  PerAxis<const Real*> closeness_;
  const FaceView<const Real>& velocity_;
  Real swirl_;
  FieldView<const Real> c_;
};

/// What a kernel needs to make a stencil.
template <class Real>
struct ScalarKernel {
  ScalarMeshes<Real> meshes;
  PerAxis<const Real*> closenesses;  ///< From face 0 of closeness_of_faces().
  FaceView<const Real> velocity;
  Real swirl;  ///< 1 for the velocity around the axis, and else 0.

  /// A side that is free of stress has the angular velocity of the cell beside it. This is how much
  /// higher the swirl then is on the side, as a share of the cell's.
  [[nodiscard]] EDDY_KERNEL double free_rise(Axis axis, Index face, Index cell) const {
    if (swirl == 0 || axis == Axis::x) return 0;
    return meshes.cut.corner_point(face).y / meshes.cut.center_point(cell).y - 1;
  }

  template <class Mesh>
  [[nodiscard]] EDDY_KERNEL ScalarStencil<Real, Mesh> stencil(const Mesh& mesh,
                                                              FieldView<const Real> values) const {
    return {mesh, closenesses, velocity, swirl, values};
  }
};

}  // namespace eddyline
