// A step of conjugate gradients that needs a single sum over the grid.
#pragma once

#include "compute/tally.hpp"

namespace eddyline {

/// The next correction is `search` times the cycle's result plus `previous` times the last one.
struct ConjugateWeights {
  double search = 0;
  double previous = 0;
};

using ConjugateProducts = Tally<double, 5>;

/// A cell's share of the sums, from the cycle's result z, the last correction s, what the operator
/// makes of each, and the residual b.
EDDY_KERNEL inline ConjugateProducts conjugate_products(double z, double image_of_z, double s,
                                                        double image_of_s, double b) {
  return {{z * image_of_z, s * image_of_z, s * image_of_s, z * b, s * b}};
}

/// The weights that leave the least energy in the error. With a symmetric cycle that is the step of
/// conjugate gradients, and with any other it still cannot make the error grow.
EDDY_KERNEL inline ConjugateWeights conjugate_weights(const ConjugateProducts& sums,
                                                      bool has_previous) {
  constexpr double independent = 1e-4;  // the least sin² of the angle between the two directions
  const auto [zz, zs, ss, zb, sb] = sums.entries;
  const double determinant = zz * ss - square(zs);
  if (has_previous && determinant > independent * zz * ss) {
    return {(zb * ss - sb * zs) / determinant, (sb * zz - zb * zs) / determinant};
  }
  return {zz < 0 ? zb / zz : 0, 0};
}

}  // namespace eddyline
