// A scalar's budget: what the fluid holds, what has entered it, and putting back what is missing.
//
// The steps move differences, so that a uniform scalar stays uniform. They therefore lose a little
// to the divergence that a pressure solve leaves, and to cells that moving walls resize. That is
// put back where the scalar varies, with no cell going beyond the values of its neighbours.
#pragma once

#include <cstdint>

#include "flow/scalars/scalar_kernels.hpp"

namespace eddyline {

struct Holdings {
  double amount = 0;
  double capacity = 0;
  double source = 0;      ///< In unit time.
  double room_above = 0;  ///< The amount that would bring each cell up to its highest neighbour.
  double room_below = 0;
};

template <class Real>
struct SurveyScalar : ScalarKernel<Real> {
  static constexpr bool has_graded_form = true;

  FieldView<const Real> values;
  FieldView<const Real> source;
  FieldView<Real> above;
  FieldView<Real> below;
  Holdings* holdings;

  template <class Form>
  EDDY_KERNEL PreciseAccumulator<Real, 5> operator()(Index at, Form form) const {
    const auto& mesh = this->meshes[form];
    const auto stencil = this->stencil(mesh, values);
    const Real west = -stencil.jump(Axis::x, at);
    const Real east = stencil.jump(Axis::x, at + Index{1, 0});
    const Real south = -stencil.jump(Axis::y, at);
    const Real north = stencil.jump(Axis::y, at + Index{0, 1});
    const Real up = greater(greater(greater(west, east), greater(south, north)), Real{0});
    const Real down = -lesser(lesser(lesser(west, east), lesser(south, north)), Real{0});
    above(at) = up;
    below(at) = down;
    const Real size = mesh.capacity(at) * cell_volume(mesh, at);
    return {{{size * values(at), size, size * source(at), size * up, size * down}}};
  }

  EDDY_KERNEL void finish(const Accumulator<double, 5>& total) const {
    *holdings = {total[0], total[1], total[2], total[3], total[4]};
  }
};

struct ScalarExtent {
  double amount = 0;
  double low = 0;
  double high = 0;
};

/// Adds a share of each cell's room, and measures what results.
template <class Real>
struct RestoreScalar {
  static constexpr bool has_graded_form = true;

  ScalarMeshes<Real> meshes;
  Real share;
  Real middle;  ///< A value between the extremes, since an accumulator has no negative maxima.
  FieldView<const Real> room;
  FieldView<Real> values;
  ScalarExtent* extent;

  template <class Form>
  EDDY_KERNEL PreciseAccumulator<Real, 1, 2> operator()(Index at, Form form) const {
    const auto& mesh = meshes[form];
    const Real value = values(at) + share * room(at);
    values(at) = value;
    const Real excess = choose(mesh.capacity(at) > 0, value - middle, Real{0});
    return {{{mesh.capacity(at) * cell_volume(mesh, at) * value, greater(excess, Real{0}),
              greater(-excess, Real{0})}}};
  }

  EDDY_KERNEL void finish(const Accumulator<double, 1, 2>& total) const {
    *extent = {total[0], middle - total[2], middle + total[1]};
  }
};

/// The highest centrifugal acceleration.
template <class Real>
struct SurveySwirl {
  static constexpr bool has_graded_form = true;

  ScalarMeshes<Real> meshes;
  FieldView<const Real> values;
  double* highest;

  template <class Form>
  EDDY_KERNEL Accumulator<Real, 0, 1> operator()(Index at, Form form) const {
    const auto& mesh = meshes[form];
    return {{choose(mesh.capacity(at) > 0, square(values(at)) * mesh.curvature(Height::center, at),
                    Real{0})}};
  }
  EDDY_KERNEL void finish(const Accumulator<double, 0, 1>& most) const { *highest = most[0]; }
};

}  // namespace eddyline
