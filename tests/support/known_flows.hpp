// Small scenes whose paths are known, for tests of what drifts with a flow or is drawn over it.
#pragma once

namespace eddyline {

/// A uniform stream in a periodic box. At t = 2 all is back where it began.
inline constexpr const char* periodic_stream = R"(
parameters: {U: 1, V: 0.5}
domain: {x: [0, 2], y: [0, 1], cells: [64, 32]}
fluid: {viscosity: 1e-4}
reference: {length: 1, velocity: 1}
boundaries: {left: periodic, right: periodic, bottom: periodic, top: periodic}
initial: {u: U, v: V}
time: {end: 2}
)";

/// One counter-clockwise turn about the origin.
inline constexpr const char* solid_rotation = R"(
domain: {x: [-1, 1], y: [-1, 1], cells: [40, 40]}
fluid: {viscosity: 5e-3}
reference: {length: 1, velocity: 1}
boundaries:
  left: {type: inflow, u: -y, v: x}
  right: {type: inflow, u: -y, v: x}
  bottom: {type: inflow, u: -y, v: x}
  top: {type: inflow, u: -y, v: x}
initial: {u: -y, v: x}
time: {end: 2*pi}
)";

/// A parabolic inflow meets a cylinder.
inline constexpr const char* channel_with_post = R"(
domain: {x: [0, 2], y: [0, 1], cells: [48, 24]}
fluid: {viscosity: 0.02}
reference: {length: 0.3, velocity: 1}
boundaries:
  left: {type: inflow, u: 6*y*(1 - y)}
  right: outflow
bodies:
  - {name: post, circle: {center: [0.7, 0.5], radius: 0.15}}
time: {end: 3}
)";

/// A wall far thinner than a cell parts a box, through (0.5, 0.5) at `tilt` degrees. A forcing
/// stirs both halves.
inline constexpr const char* parted_box = R"(
parameters: {tilt: 30}
domain: {x: [0, 1], y: [0, 1], cells: [24, 24]}
fluid: {viscosity: 2e-3}
reference: {length: 1, velocity: 1}
forcing: {x: 6*sin(7*y), y: 6*cos(6*x)}
bodies:
  - {name: wall, rectangle: {center: [0.5, 0.5], size: [2, 0.002]}, angle: tilt}
time: {end: 3}
)";

}  // namespace eddyline
