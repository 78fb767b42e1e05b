// The weights of a fourth-order Runge-Kutta step that takes a linear decay exactly (Cox and
// Matthews, 2002). With z = −rate·dt, they are made of φ₁ = (e^z − 1)/z, φ₂ = (φ₁ − 1)/z and
// φ₃ = (φ₂ − ½)/z.
#pragma once

#include <cmath>

#include "compute/portable.hpp"

namespace eddyline {

template <class Real>
struct ExponentialWeights {
  Real half_decay;  ///< e^(z/2)
  Real half_span;   ///< What a tendency adds in half of the step.
  Real loss;        ///< e^z − 1
  Real first;       ///< This and the next two are of the tendencies in the whole step.
  Real middle;
  Real last;

  /// With no call and no branch, so that a CPU's loop vectorises. Near 0 the quotients would
  /// cancel, so there they are series. Elsewhere e^z is a power of such a series.
  EDDY_KERNEL ExponentialWeights(Real rate, Real dt) {
    constexpr int terms = sizeof(Real) == sizeof(float) ? 8 : 16;
    constexpr int squarings = 5;
    constexpr Real parts = 2 << squarings;
    const Real z = -rate * dt;
    const bool is_small = z > -1;
    const Real x = choose(is_small, z, greater(z / parts, Real{-1}));
    Real series = 1;
    EDDY_UNROLL
    for (int n = terms; n > 0; --n) series = 1 + series * x * (Real{1} / static_cast<Real>(n + 3));
    Real phi_3 = series / 6;
    Real phi_2 = Real{0.5} + x * phi_3;
    Real phi_1 = 1 + x * phi_2;
    Real power = 1 + x * phi_1;
    const Real root = std::sqrt(power);
    EDDY_UNROLL
    for (int n = 0; n < squarings; ++n) power *= power;
    const Real inverse = reciprocal(lesser(z, Real{-1}));
    phi_1 = choose(is_small, phi_1, (square(power) - 1) * inverse);
    phi_2 = choose(is_small, phi_2, (phi_1 - 1) * inverse);
    phi_3 = choose(is_small, phi_3, (phi_2 - Real{0.5}) * inverse);

    half_decay = choose(is_small, root, power);
    half_span = dt * phi_1 * reciprocal(1 + half_decay);
    loss = z * phi_1;
    first = dt * (phi_1 - 3 * phi_2 + 4 * phi_3);
    middle = dt * (2 * phi_2 - 4 * phi_3);
    last = dt * (4 * phi_3 - phi_2);
  }
};

}  // namespace eddyline
