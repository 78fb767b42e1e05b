// What is done to a flow between its steps. All of it waits for the back end.
//
// transfer/ defines them, and compiled.hpp lists them for each back end and precision.
#pragma once

#include <optional>
#include <span>

#include "flow/flow.hpp"
#include "flow/transfer/brush.hpp"
#include "flow/transfer/disturbance.hpp"

namespace eddyline {

// A new flow needs one of these three.

/// From the set-up's initial state.
template <class Backend, class Real>
void start(Flow<Backend, Real>& flow);
/// Call it when the state has been overwritten with that of a flow with the same set-up. It goes on
/// bit for bit as that one did.
template <class Backend, class Real>
void resume(Flow<Backend, Real>& flow);
/// From a flow with another set-up. With the same grid, bodies, boundaries and density, the fields
/// are not disturbed. Fluid that a body uncovers has that body's motion.
template <class Backend, class Real>
void remap(Flow<Backend, Real>& flow, const Flow<Backend, Real>& before);

/// Gives a flow the controls of `setup` in place of those of `old`, and leaves its state alone.
/// Returns nothing, and changes nothing, if the two differ in more.
template <class Backend, class Real>
std::optional<ControlChanges> set_controls(Flow<Backend, Real>& flow, const FlowSetup& setup,
                                           const FlowSetup& old);
/// The next step can then be launched as a ramp, if this returns true. It does if the forcing is
/// about as strong as `before`, and no body is far from its path.
template <class Backend, class Real>
bool ramp_to_controls(Flow<Backend, Real>& flow, ControlChanges changes,
                      const ForcingLevel& before);
/// Whether a flow that has been readied for such a ramp must be resumed to do without it.
template <class Backend, class Real>
bool ramp_leaves_traces(const Flow<Backend, Real>& flow, ControlChanges changes) {
  return changes.pressures || changes.accelerations || changes.coefficients ||
         (flow.scalars && changes.any_but_surfaces());
}
/// Or else the state follows them at once, as an incompressible fluid does.
template <class Backend, class Real>
void jump_to_controls(Flow<Backend, Real>& flow, ControlChanges changes);

// These make the velocity divergence-free again, and leave the pressure as it is.

template <class Backend, class Real>
void stir(Flow<Backend, Real>& flow, std::span<const Brush> brushes);
template <class Backend, class Real>
void disturb(Flow<Backend, Real>& flow, const Disturbance& disturbance);
/// After the state's velocity or scalars have been written to.
template <class Backend, class Real>
void reproject(Flow<Backend, Real>& flow);

/// Steps a turbulent flow in pseudo-time. It must be projected again before a step in time.
template <class Backend, class Real>
void relax(Flow<Backend, Real>& flow, const RelaxationPace& pace);

/// The pressure that belongs to the state's velocity and scalars.
template <class Backend, class Real>
void find_pressure(Flow<Backend, Real>& flow);

template <class Backend, class Real>
void paint(Flow<Backend, Real>& flow, std::span<const ScalarBrush> brushes);

/// Throws the SetupError that remapping to `setup` would, if its bodies are at fault.
template <class Backend, class Real>
void check_bodies(const Flow<Backend, Real>& flow, const FlowSetup& setup);

template <class Backend, class Real>
void sample(const Flow<Backend, Real>& flow, Sampler<Backend, Real>& sampler);

}  // namespace eddyline
