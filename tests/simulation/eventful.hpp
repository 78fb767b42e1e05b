// Scenes and events for the tests of a Simulation that is changed while it runs.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "support/trial.hpp"

namespace eddyline {

/// A rod in a channel at Re 20, whose wake is steady.
inline constexpr const char* rod_in_channel = R"yaml(
parameters: {X: 2, Y: 1.5, N: 12}
domain: {x: [0, 8], y: [0, 3], cell_size: 1/N}
fluid: {viscosity: 0.05}
boundaries: {left: {type: inflow, u: 1}, right: outflow, bottom: slip, top: slip}
bodies: [{name: rod, circle: {center: [X, Y], radius: 0.5}}]
initial: {u: 1}
time: {end: 100}
probes: {wake: [4, 1.5]}
)yaml";

inline constexpr const char* still_box = R"yaml(
parameters: {N: 64}
domain: {x: [0, 1], y: [0, 1], cells: [N, N]}
fluid: {viscosity: 1e-5}
boundaries: {left: periodic, right: periodic, bottom: periodic, top: periodic}
time: {end: 10}
)yaml";

inline std::shared_ptr<const Setup> shared(Setup setup) {
  return std::make_shared<const Setup>(std::move(setup));
}

inline void change(Trial& trial, Setup setup) {
  trial.simulation->apply({trial.last().time, Change{shared(setup)}});
  trial.setup = std::move(setup);
}

inline void drag(Trial& trial, const std::string& body, double duration, Setup arrived) {
  const double now = trial.last().time;
  trial.simulation->apply({now, Drag{now + duration, body, shared(arrived)}});
  trial.setup = std::move(arrived);
}

inline void stir(Trial& trial, double duration, Point at, double radius, Point velocity) {
  const double now = trial.last().time;
  trial.simulation->apply({now, Stir{now + duration, at, radius, velocity}});
}

/// The time, and every bit of the velocity and the pressure.
inline std::vector<std::byte> bits_of(const Trial& trial) {
  const HostSnapshot now = trial.simulation->host_snapshot();
  std::vector<std::byte> bits;
  for (const auto part :
       {std::as_bytes(std::span(&now.time, 1)), now.fields.u, now.fields.v, now.fields.pressure}) {
    bits.insert(bits.end(), part.begin(), part.end());
  }
  return bits;
}

}  // namespace eddyline
