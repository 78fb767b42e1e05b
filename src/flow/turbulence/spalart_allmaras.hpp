// The turbulence model of Spalart and Allmaras, in the form that lets its working variable ν̃ be
// negative (Allmaras, Johnson and Spalart, 2012), and without the trip terms:
//
//     Dν̃/Dt = c_b1·S̃·ν̃ − c_w1·f_w·(ν̃/d)² + [∇·((ν + ν̃)·∇ν̃) + c_b2·|∇ν̃|²]/σ,    ν_t = ν̃·f_v1
//
// d is the distance to the nearest wall. With transition, the first term is multiplied by the
// intermittency γ of Cakmakcioglu, Bas, Mura and Kaynak (2020). Nothing here has a branch that
// depends on the place, so that loops vectorise.
#pragma once

#include <cmath>

#include "compute/portable.hpp"

namespace eddyline {

template <class Real>
struct SpalartAllmaras {
  static constexpr Real kappa = Real(0.41);
  static constexpr Real inverse_sigma = Real(1.5);
  static constexpr Real cb1 = Real(0.1355);
  static constexpr Real cb2 = Real(0.622);
  static constexpr Real cw1 = cb1 / (kappa * kappa) + (1 + cb2) * inverse_sigma;
  static constexpr Real cv1 = Real(7.1);

  Real viscosity;
  Real onset = 0;  ///< The Re_θ at which a layer turns turbulent, or 0 if it is so at once.

  [[nodiscard]] EDDY_KERNEL Real eddy_viscosity(Real working) const {
    return greater(working, Real{0}) * fv1(ratio(working));
  }

  /// The inverse of that, for a value above 0. Newton's method nears it from above.
  [[nodiscard]] EDDY_KERNEL Real working_variable(Real eddy) const {
    const Real wanted = eddy / viscosity;
    Real chi = wanted + std::sqrt(std::sqrt(cubed(cv1) * wanted));
    for (int n = 0; n < 5; ++n) {
      const Real f = fv1(chi);
      chi -= (chi * f - wanted) / (f * (4 - 3 * f));
    }
    return chi * viscosity;
  }

  /// Between two cells, for the one that has `own`. It has the term with c_b2 in it.
  [[nodiscard]] EDDY_KERNEL Real diffusivity(Real own, Real other) const {
    constexpr Real cn1 = 16;
    const Real mean = (own + other) / 2;
    const Real negative = cubed(clamped(mean * reciprocal(viscosity), -most_ratio, Real{0}));
    const Real fn = (cn1 + negative) * reciprocal(cn1 - negative);
    return inverse_sigma * (viscosity + fn * mean + cb2 / 2 * (other - own));
  }

  /// Production less destruction. `vorticity` is its magnitude.
  [[nodiscard]] EDDY_KERNEL Real source(Real working, Real vorticity, Real inverse_distance) const {
    constexpr Real ct3 = Real(1.2);
    const Real chi = ratio(working);
    const Real mixing = greater(working, Real{0}) * square(inverse_distance) * (1 / square(kappa));
    const Real strain = modified(vorticity, mixing * (1 - chi * reciprocal(1 + chi * fv1(chi))));
    const Real decay = cw1 * square(working * inverse_distance);
    const Real share = onset > 0 ? intermittency(chi, vorticity, inverse_distance) : 1;
    return choose(working < 0, cb1 * (1 - ct3) * vorticity * working + decay,
                  share * cb1 * strain * working - fw(mixing, strain) * decay);
  }

  /// A bound on how fast that makes a disturbance of ν̃ grow or fade.
  [[nodiscard]] EDDY_KERNEL static Real stiffness(Real working, Real vorticity,
                                                  Real inverse_distance) {
    return 10 * std::abs(working) * square(inverse_distance) + Real(0.3) * vorticity;
  }

 private:
  static constexpr Real most_ratio = Real(1e10);  // its cube is a float
  static constexpr Real tiny = Real(1e-30);

  EDDY_KERNEL static constexpr Real cubed(Real value) { return value * value * value; }

  [[nodiscard]] EDDY_KERNEL Real ratio(Real working) const {
    return clamped(working * reciprocal(viscosity), Real{0}, most_ratio);
  }

  EDDY_KERNEL static Real fv1(Real chi) { return cubed(chi) * reciprocal(cubed(chi) + cubed(cv1)); }

  /// It rises where d²·vorticity/ν shows that Re_θ has passed the onset, or once there are eddies.
  [[nodiscard]] EDDY_KERNEL Real intermittency(Real chi, Real vorticity,
                                               Real inverse_distance) const {
    constexpr Real blasius = Real(2.193);
    constexpr Real chi1 = Real(0.002);
    constexpr Real chi2 = Real(0.02);
    const Real excess =
        vorticity *
            reciprocal(greater(square(inverse_distance) * viscosity * blasius * onset, tiny)) -
        1;
    const Real sum =
        std::sqrt(greater(excess, Real{0}) * (1 / chi1)) + std::sqrt(chi * fv1(chi) * (1 / chi2));
    const Real x = lesser(sum, Real{40}) / 4;  // for exp(−sum), to 3e-4
    return 1 - square(square(reciprocal(1 + x * (1 + x * (Real{0.5} + x * Real(1.0 / 6))))));
  }

  /// S̃, which stays above a tenth of the vorticity.
  EDDY_KERNEL static Real modified(Real vorticity, Real added) {
    constexpr Real c2 = Real(0.7);
    constexpr Real c3 = Real(0.9);
    const Real limited = vorticity * (c2 * c2 * vorticity + c3 * added) *
                         reciprocal(greater((c3 - 2 * c2) * vorticity - added, tiny));
    return vorticity + choose(added < -c2 * vorticity, limited, added);
  }

  /// g·(65/(g⁶ + 64))^(1/6), which from r = 2 on is constant to six digits.
  EDDY_KERNEL static Real fw(Real mixing, Real strain) {
    constexpr Real sixth_root_of_65 = Real(2.005174745150422);
    const Real r = lesser(mixing, 2 * strain) * reciprocal(greater(strain, tiny));
    const Real g = choose(strain > tiny, r + Real(0.3) * (square(cubed(r)) - r), Real{20});
    const Real inverse = reciprocal(greater(g, Real{2}));
    const Real sum = 1 + square(cubed(lesser(g, Real{2}) * inverse));
    Real root = Real(1.109) - Real(0.109) * sum;  // of 1/sum, by Newton's method
    root *= (7 - sum * square(cubed(root))) * Real(1.0 / 6);
    root *= (7 - sum * square(cubed(root))) * Real(1.0 / 6);
    return sixth_root_of_65 * g * inverse * root;
  }
};

}  // namespace eddyline
