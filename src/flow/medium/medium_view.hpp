// What the momentum equation sees of the medium. Its kernels are compiled for each kind.
#pragma once

#include "flow/fields.hpp"
#include "flow/momentum/viscous_stress.hpp"

namespace eddyline {

/// A clear fluid of one viscosity.
template <class Real>
struct UniformMedium {
  static constexpr bool varies = false;

  UniformViscosity<Real> viscosity;
};

template <class Real>
struct VariableMedium {
  static constexpr bool varies = true;

  ViscosityField<Real> viscosity;
  FaceView<const Real> transposed;  ///< ∇·(ν·∇uᵀ)
  FaceView<const Real> drive;       ///< The acceleration in zones. Only Marked patches have it.
};

}  // namespace eddyline
