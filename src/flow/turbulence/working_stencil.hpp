// The rate of change of the model's working variable ν̃, in a whole cell. Cut cells have the wall
// law's value. Advection is by QUICK, which may make ν̃ negative at the edge of a wake.
#pragma once

#include <cmath>

#include "flow/turbulence/spalart_allmaras.hpp"
#include "flow/turbulence/turbulent_mesh.hpp"

namespace eddyline {

template <class Real>
struct WorkingChange {
  Real tendency;
  Real stiffness;  ///< A bound on how fast ν̃ answers to a disturbance.
};

template <class Real, class Mesh>
class WorkingStencil {
 public:
  EDDY_KERNEL WorkingStencil(const Mesh& mesh, const FaceView<const Real>& velocity,
                             FieldView<const Real> working, SpalartAllmaras<Real> model)
      : mesh_(mesh), velocity_(velocity), working_(working), model_(model) {}

  [[nodiscard]] EDDY_KERNEL WorkingChange<Real> at(Index cell, Real wall_distance) const {
    const bool is_whole = cell_clearance(mesh_, cell) > 0;
    const Real own = working_(cell);
    const Real nearness = reciprocal(choose(is_whole, wall_distance, Real{1}));
    const Real vorticity = std::abs((curl(cell) + curl(cell + Index{1, 1})) +
                                    (curl(cell + Index{1, 0}) + curl(cell + Index{0, 1}))) /
                           4;
    const WorkingChange<Real> x = along(Axis::x, cell);
    const WorkingChange<Real> y = along(Axis::y, cell);
    const Real tendency = x.tendency + y.tendency + model_.source(own, vorticity, nearness);
    return {choose(is_whole, tendency, Real{0}),
            x.stiffness + y.stiffness + model_.stiffness(own, vorticity, nearness)};
  }

 private:
  [[nodiscard]] EDDY_KERNEL Real curl(Index corner) const {
    const auto slope = [&](Axis axis) EDDY_INLINE {
      return (velocity_[axis](corner) - velocity_[axis](corner - unit(other(axis)))) *
             mesh_.inverse_gap(other(axis), corner);
    };
    return slope(Axis::y) - slope(Axis::x);
  }

  /// What enters through the low face if `outward` is −1, and else through the high one.
  [[nodiscard]] EDDY_KERNEL WorkingChange<Real> through(Axis axis, Index cell, int outward) const {
    const Index step = unit(axis) * outward;
    const Index face = outward > 0 ? cell + step : cell;
    const Real own = working_(cell);
    const Real next = working_(cell + step);
    const Real jump = next - own;
    const Real leaving = static_cast<Real>(outward) * velocity_[axis](face);
    const Real bend_here = jump + (working_(cell - step) - own);
    const Real bend_there = working_(cell + step * 2) - next - jump;
    const Real upwind_bend = choose(
        leaving > 0, bend_here, choose(mesh_.aperture(axis, face + step) > 0, bend_there, Real{0}));
    const Real closeness = mesh_.inverse_gap(axis, face);
    const Real diffusivity = model_.diffusivity(own, next);
    return {diffusivity * closeness * jump - leaving * (jump / 2 - upwind_bend / 8),
            std::abs(leaving) / 2 + (std::abs(diffusivity) + std::abs(jump)) * closeness};
  }

  [[nodiscard]] EDDY_KERNEL WorkingChange<Real> along(Axis axis, Index cell) const {
    const WorkingChange<Real> low = through(axis, cell, -1);
    const WorkingChange<Real> high = through(axis, cell, 1);
    const OppositeSides<Real> sides = sides_of_cell(mesh_, cell, axis);
    return {sides.gross(low.tendency, high.tendency), sides.gross(low.stiffness, high.stiffness)};
  }

  const Mesh& mesh_;
  const FaceView<const Real>& velocity_;
  FieldView<const Real> working_;
  SpalartAllmaras<Real> model_;
};

}  // namespace eddyline
