// All of the solver that is compiled once for each back end and precision.
#pragma once

#include "flow/flow_step.hpp"
#include "flow/transfer/remap.hpp"
#include "flow/transfer/steering.hpp"

namespace eddyline {

template <class Backend, class Real>
void sample(const Flow<Backend, Real>& flow, Sampler<Backend, Real>& sampler) {
  if (flow.domain.moving) sampler.follow(flow.domain.walls());
  flow.spectral ? sampler.measure(*flow.spectral) : sampler.measure(flow.state);
  if (flow.scalars) sampler.measure(*flow.scalars);
  flow.domain.backend.synchronize();
}

}  // namespace eddyline

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define EDDY_COMPILE_FLOW(Backend, Real)                                                      \
  template class Flow<Backend, Real>;                                                         \
  template void start(Flow<Backend, Real>&);                                                  \
  template void resume(Flow<Backend, Real>&);                                                 \
  template void remap(Flow<Backend, Real>&, const Flow<Backend, Real>&);                      \
  template std::optional<ControlChanges> set_controls(Flow<Backend, Real>&, const FlowSetup&, \
                                                      const FlowSetup&);                      \
  template bool ramp_to_controls(Flow<Backend, Real>&, ControlChanges, const ForcingLevel&);  \
  template void jump_to_controls(Flow<Backend, Real>&, ControlChanges);                       \
  template void stir(Flow<Backend, Real>&, std::span<const Brush>);                           \
  template void disturb(Flow<Backend, Real>&, const Disturbance&);                            \
  template void reproject(Flow<Backend, Real>&);                                              \
  template void relax(Flow<Backend, Real>&, const RelaxationPace&);                           \
  template void find_pressure(Flow<Backend, Real>&);                                          \
  template void paint(Flow<Backend, Real>&, std::span<const ScalarBrush>);                    \
  template void check_bodies(const Flow<Backend, Real>&, const FlowSetup&);                   \
  template void sample(const Flow<Backend, Real>&, Sampler<Backend, Real>&)
// NOLINTEND(bugprone-macro-parentheses)
