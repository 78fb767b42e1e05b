// The velocity in a periodic box, by a Fourier pseudo-spectral method. Each mode has an amplitude α
// across its wave vector k, which obeys
//
//     dα/dt = −(ν·k² + damping + hyperviscosity)·α + N(α) + f
//
// The flow's state stays the mean velocity over each face. That has no divergence on the grid, so
// scalars, dye, events and checkpoints take it as they take any other.
#pragma once

#include <memory>

#include "flow/diagnostics/sites.hpp"
#include "flow/fields.hpp"
#include "flow/spectral/periodic_box.hpp"
#include "flow/stepping/stage.hpp"
#include "flow/stepping/step_control.hpp"

namespace eddyline {

/// Its members only queue work.
template <class Backend, class Real>
class Spectral {
 public:
  Spectral() = default;
  Spectral(const Spectral&) = delete;
  Spectral& operator=(const Spectral&) = delete;
  virtual ~Spectral() = default;

  /// It holds for the stages from now on.
  virtual void take_forcing(FaceView<const Real> acceleration) = 0;
  /// Goes as far into a step as the forcing at its start, its middle or its end takes it. The last
  /// of those three sets the state's velocity and pressure, but for their ghosts, and analyses
  /// them.
  virtual void advance(int number, const Stage<Real>* stage) = 0;
  /// Call it when anything else has changed the state's velocity. All the rest goes by this.
  virtual void analyse(bool sets_pressure) = 0;

  /// Once the back end has synchronized.
  [[nodiscard]] virtual const EnergyAndEnstrophy& integrals() const = 0;
  virtual void sample(const Site* sites, int count, Sample* samples) const = 0;
  virtual void copy_centers(PerAxis<FieldView<Real>> velocity, FieldView<Real> vorticity) const = 0;
};

/// Defined in spectral_on.hpp, and compiled for each back end and precision. The arguments must
/// outlive it.
template <class Backend, class Real>
std::unique_ptr<Spectral<Backend, Real>> make_spectral(Backend& backend, const FlowSetup& setup,
                                                       FlowFields<Backend, Real>& state);

}  // namespace eddyline
