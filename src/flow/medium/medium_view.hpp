// What the momentum equation sees of the medium. Its kernels are compiled for each kind.
#pragma once

#include "flow/fields.hpp"
#include "flow/momentum/momentum_stencil.hpp"

namespace eddyline {

/// A clear fluid of one viscosity.
template <class Real>
struct UniformMedium {
  static constexpr bool varies = false;

  UniformViscosity<Real> viscosity;

  /// By advection and stress.
  template <Axis A, class Mesh>
  [[nodiscard]] EDDY_KERNEL MomentumChange<Real> change(const Mesh& mesh,
                                                        const FaceView<const Real>& velocity,
                                                        Transport<Real> transport, Index at) const {
    return MomentumStencil<A, Real, Mesh>(mesh, velocity, transport).at(at);
  }
};

template <class Real>
struct VariableMedium {
  static constexpr bool varies = true;

  ViscosityField<Real> viscosity;
  FaceView<const Real> transposed;  ///< ∇·(ν·∇uᵀ)
  FaceView<const Real> drive;       ///< The acceleration in zones. Only Marked patches have it.

  template <Axis A, class Mesh>
  [[nodiscard]] EDDY_KERNEL MomentumChange<Real> change(const Mesh& mesh,
                                                        const FaceView<const Real>& velocity,
                                                        Transport<Real> transport, Index at) const {
    MomentumChange<Real> moved =
        MomentumStencil<A, Real, Mesh, ViscosityField<Real>>(mesh, velocity, transport, viscosity)
            .at(at);
    moved.tendency += transposed[A](at);
    return moved;
  }
};

/// The turbulence has worked the change out. Its viscosity is never implicit.
template <class Real>
struct TurbulentMedium {
  static constexpr bool varies = true;

  FaceView<const Real> tendency;
  FaceView<const Real> into_walls;
  FaceView<const Real> drive;

  template <Axis A, class Mesh>
  [[nodiscard]] EDDY_KERNEL MomentumChange<Real> change(const Mesh& /*mesh*/,
                                                        const FaceView<const Real>& /*velocity*/,
                                                        Transport<Real> /*transport*/,
                                                        Index at) const {
    return {tendency[A](at), Mesh::has_walls ? into_walls[A](at) : 0};
  }
};

}  // namespace eddyline
