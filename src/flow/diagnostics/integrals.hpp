// Sums and maxima over the whole fluid.
#pragma once

#include <cmath>
#include <cstdint>

#include "compute/accumulator.hpp"
#include "flow/diagnostics/vorticity.hpp"

namespace eddyline {

struct Integrals {
  double kinetic_energy = 0;
  double enstrophy = 0;
  Point momentum;       ///< Over the density.
  double cfl_rate = 0;  ///< The most cells that the flow crosses in unit time, anywhere.
  double turnover = 0;  ///< The same, with those along x and along y added up.
};

/// A launch over all corners. Values on a side of the domain count half: the trapezoid rule.
template <class Real>
struct Integrate {
  enum Entry : std::uint8_t { energy, enstrophy, momentum_x, momentum_y, rate_squared, turnover };

  MeshForms<Real> meshes;
  Extent cells;
  FaceView<const Real> velocity;
  Integrals* integrals;

  template <class Form>
  EDDY_KERNEL Accumulator<Real, 4, 2> operator()(Index at, Form form) const {
    const auto& mesh = meshes[form];
    const auto has_cell = [&](Axis axis) EDDY_INLINE {
      return choose(at[axis] < cells[axis], Real{1}, Real{0});
    };
    const auto span = [&](Axis axis) EDDY_INLINE {
      return mesh.gap(axis, at) * (choose(at[axis] > 0, Real{1}, Real{0}) + has_cell(axis)) *
             Real{0.5};
    };
    const auto flux = [&](Axis axis, Index face)
                          EDDY_INLINE { return mesh.aperture(axis, face) * velocity[axis](face); };
    const auto momentum = [&](Axis axis) EDDY_INLINE {
      return flux(axis, at) * span(axis) * face_area(mesh, axis, at) * has_cell(other(axis));
    };
    const auto rate = [&](Axis axis) EDDY_INLINE {
      return greater(std::abs(flux(axis, at)), std::abs(flux(axis, at + unit(axis)))) *
             mesh.inverse_width(axis, at);
    };
    const Real fluid = 1 - (mesh.solid(at) + mesh.solid(at - Index{1, 0}) +
                            mesh.solid(at - Index{0, 1}) + mesh.solid(at - Index{1, 1})) *
                               Real{0.25};
    return {
        {momentum(Axis::x) * velocity.x(at) + momentum(Axis::y) * velocity.y(at),
         square(corner_vorticity(mesh, velocity, at)) * fluid * span(Axis::x) * span(Axis::y) *
             mesh.depth(Height::edge, at),
         momentum(Axis::x), momentum(Axis::y),
         (square(rate(Axis::x)) + square(rate(Axis::y))) * has_cell(Axis::x) * has_cell(Axis::y),
         (rate(Axis::x) + rate(Axis::y)) * has_cell(Axis::x) * has_cell(Axis::y)}};
  }

  EDDY_KERNEL void finish(const Accumulator<double, 4, 2>& total) const {
    *integrals = {total[energy] / 2,
                  total[enstrophy] / 2,
                  {total[momentum_x], total[momentum_y]},
                  std::sqrt(total[rate_squared]),
                  total[turnover]};
  }
};

}  // namespace eddyline
