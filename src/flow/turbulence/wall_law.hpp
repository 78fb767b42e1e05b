// The law of the wall: the stress and the flux of a scalar, from the values at a height y above it.
//
// The velocity's is the one that the turbulence model itself has, du⁺/dy⁺ = 1/(1 + ν_t/ν) with
// ν̃ = κ·u_τ·y, so it holds from the viscous sublayer to the logarithmic layer.
#pragma once

#include <cmath>
#include <vector>

#include "compute/log_table.hpp"
#include "flow/turbulence/spalart_allmaras.hpp"

namespace eddyline {

/// ν_t over the eddy diffusivity of any scalar. It is the one that Kader's law has.
inline constexpr double turbulent_prandtl = 0.85;

/// For a LogTable: y⁺/u⁺ by u·y/ν. That is the stress over the one of a straight profile.
std::vector<double> tabulate_wall_law();

template <class Real>
struct WallLaw {
  LogTable<Real> gain;

  [[nodiscard]] EDDY_KERNEL Real friction_velocity(Real speed, Real height, Real viscosity,
                                                   Real roughness) const {
    Real friction = over_smooth_wall(speed, height, viscosity);
    if (roughness == 0) return friction;
    // Sand grains lower u⁺ by ln(1 + 0.26·k⁺)/κ, as in Colebrook's formula. So the stress is that
    // of a higher speed over a smooth wall. Deep among the grains the law has no meaning.
    constexpr Real least_share = Real(0.1);
    Real higher = speed;
    for (int n = 0; n < 3 && friction > 0; ++n) {
      const Real shift =
          std::log1p(Real(0.26) * roughness * friction / viscosity) / SpalartAllmaras<Real>::kappa;
      higher = speed / greater(1 - shift * friction / higher, least_share);
      friction = over_smooth_wall(higher, height, viscosity);
    }
    return friction;
  }

 private:
  [[nodiscard]] EDDY_KERNEL Real over_smooth_wall(Real speed, Real height, Real viscosity) const {
    return std::sqrt(viscosity * speed / height * gain.at(speed * height / viscosity));
  }
};

/// How much the fluid up to y⁺ resists a scalar's flux, as a share of what it would at rest:
/// T⁺/(Pr·y⁺), by the law of Kader (1981).
template <class Real>
EDDY_KERNEL inline Real share_of_resistance(Real y_plus, Real prandtl) {
  const Real peclet = prandtl * y_plus;
  if (peclet < Real(0.1)) return 1;
  const Real blend =
      Real(0.01) * square(peclet) * (square(peclet) / (1 + 5 * square(prandtl) * peclet));
  const Real offset =
      square(Real(3.85) * std::cbrt(prandtl) - Real(1.3)) + Real(2.12) * std::log(prandtl);
  const Real logarithmic = Real(2.12) * std::log1p(y_plus) + offset;
  return lesser(std::exp(-blend) + logarithmic / peclet * std::exp(-1 / blend), Real{1});
}

}  // namespace eddyline
