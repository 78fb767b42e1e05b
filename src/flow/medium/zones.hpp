// Porous zones and fans. With Darcy's permeability K and Forchheimer's loss F, the fluid in them
// gains
//
//     −(ν/K + F·|u|)·u + f/ρ
//
// The loss is linearised about the step's start, u₀, as −2F·|u₀|·u + F·|u₀|·u₀. What multiplies u
// adds to the friction of walls, so it is implicit and sets no limit on the step.
#pragma once

#include <cmath>
#include <type_traits>

#include "flow/domain.hpp"
#include "flow/fields.hpp"
#include "flow/momentum/viscous_stress.hpp"
#include "flow/stepping/workspace.hpp"

namespace eddyline {

/// The means over the faces' control volumes.
template <class Real>
struct ZoneFields {
  FaceView<Real> inverse_permeability;
  FaceView<Real> inertial_loss;
  FaceView<Real> fan;       ///< f/ρ
  FaceView<Real> inertial;  ///< 2F·|u₀| over the reference viscosity.
  FaceView<Real> drive;     ///< F·|u₀|·u₀ + f/ρ

  /// The zones' part of a face's friction, for its viscosity over the reference.
  [[nodiscard]] EDDY_KERNEL Real friction(Axis axis, Index face, Real viscosity) const {
    return viscosity * inverse_permeability[axis](face) + inertial[axis](face);
  }
};

template <class Real>
struct AddZone {
  FaceView<const Real> shares;
  Real inverse_permeability;
  Real inertial_loss;
  PerAxis<Real> fan;
  ZoneFields<Real> zones;

  EDDY_KERNEL void operator()(Index at) const {
    add(Axis::x, at);
    add(Axis::y, at);
  }
  EDDY_KERNEL void add(Axis axis, Index face) const {
    const Real share = shares[axis](face);
    zones.inverse_permeability[axis](face) += share * inverse_permeability;
    zones.inertial_loss[axis](face) += share * inertial_loss;
    zones.fan[axis](face) += share * fan[axis];
  }
};

/// A masked launch that calls kernel(axis, face) for the faces of the Marked patches alone.
template <class Kernel>
struct OnMarkedFaces {
  static constexpr bool has_graded_form = true;

  Kernel kernel;

  template <class Form>
  EDDY_KERNEL void operator()(Index at, Form /*form*/) const {
    if constexpr (std::is_same_v<Form, Marked>) {
      kernel(Axis::x, at);
      kernel(Axis::y, at);
    }
  }
};

template <class Real>
struct LineariseLoss {
  const Stage<Real>* stage;
  FaceView<const Real> velocity;
  ZoneFields<Real> zones;

  EDDY_KERNEL void operator()(Axis axis, Index face) const {
    const FieldView<const Real> v = velocity[other(axis)];
    const Index behind = face - unit(axis);
    const Index up = unit(other(axis));
    const Real along = velocity[axis](face);
    const Real across = (v(face) + v(behind) + v(face + up) + v(behind + up)) / 4;
    const Real rate = zones.inertial_loss[axis](face) * std::sqrt(square(along) + square(across));
    zones.inertial[axis](face) = 2 * rate * reciprocal(stage->dissipation.viscosity);
    zones.drive[axis](face) = rate * along + zones.fan[axis](face);
  }
};

/// A body's walls are credited with all friction on the faces near them. This takes the zones'
/// back.
template <class Real>
struct RemoveZoneDrag {
  CutMesh<Real> mesh;
  const Stage<Real>* stage;
  FaceView<const Real> velocity;
  ZoneFields<Real> zones;
  FaceView<Real> impulse;

  EDDY_KERNEL void operator()(Axis axis, Index face) const {
    const Real friction = zones.friction(axis, face, viscosity_of(mesh).at_face(axis, face));
    impulse[axis](face) -= mesh.aperture(axis, face) * stage->dissipation.viscosity *
                           stage->stage_dt * friction *
                           (velocity[axis](face) - mesh.wall_velocity(axis, face));
  }
};

/// Its fields cover the geometry's window. With no zones, one row of zeros stands for them all.
template <class Backend, class Real>
class Zones {
 public:
  explicit Zones(const Domain<Backend, Real>& domain)
      : is_empty_(domain.setup.zones.empty()),
        inverse_permeability_(domain.backend, box_for(domain)),
        inertial_loss_(domain.backend, box_for(domain)),
        fan_(domain.backend, box_for(domain)),
        inertial_(domain.backend, box_for(domain)),
        drive_(domain.backend, box_for(domain)) {
    FaceField<Real, Backend> shares(domain.backend, box_for(domain));
    for (const Zone& zone : domain.setup.zones) {
      domain.geometry.measure_cover(Solids({zone.region}, domain.setup.grid), shares.view());
      const Point fan = zone.force * (1 / domain.setup.fluid.density);
      domain.backend.for_each(box_for(domain),
                              AddZone<Real>{shares.view(),
                                            static_cast<Real>(zone.inverse_permeability),
                                            static_cast<Real>(zone.inertial_loss),
                                            {static_cast<Real>(fan.x), static_cast<Real>(fan.y)},
                                            fields()});
    }
    domain.backend.synchronize();
  }

  [[nodiscard]] ZoneFields<Real> fields() {
    return {view_of(inverse_permeability_), view_of(inertial_loss_), view_of(fan_),
            view_of(inertial_), view_of(drive_)};
  }

 private:
  [[nodiscard]] Box box_for(const Domain<Backend, Real>& domain) const {
    return is_empty_ ? row_of(domain.setup.grid.corners().end.i) : domain.geometry.window();
  }
  [[nodiscard]] FaceView<Real> view_of(FaceField<Real, Backend>& field) const {
    const FaceView<Real> all = field.view();
    return is_empty_ ? FaceView<Real>{all.x.repeating_row(), all.y.repeating_row()} : all;
  }

  bool is_empty_;
  FaceField<Real, Backend> inverse_permeability_;
  FaceField<Real, Backend> inertial_loss_;
  FaceField<Real, Backend> fan_;
  FaceField<Real, Backend> inertial_;
  FaceField<Real, Backend> drive_;
};

}  // namespace eddyline
