// A small scene with scalars, bodies on paths and bodies on mounts, all at once.
#pragma once

namespace eddyline {

/// `heat` diffuses explicitly and `salt` implicitly. The ball sinks to the floor.
inline constexpr const char* lively_scene = R"yaml(name: Lively
domain: {x: [0, 4], y: [0, 2], cells: [61, 31]}
fluid: {viscosity: 0.01}
reference: {length: 0.4, velocity: 1}
boundaries:
  left: [{name: jet, type: inflow, from: 0.2, to: 1.8, u: 1}]
  right: outflow
bodies:
  - name: paddle
    ellipse: {center: [0.9, 1], radii: [0.3, 0.14]}
    motion: {y: 0.2*sin(3*t), angle: 70*t}
  - name: bob
    circle: {center: [2, 1.2], radius: 0.22}
    mount: {mass: 0.03, inertia: 0.001, x: {stiffness: 3}, y: {stiffness: 2, damping: 0.1}, angle: free}
  - name: ball
    circle: {center: [3.1, 0.45], radius: 0.2}
    mount: {mass: 0.4, y: {load: -2}}
scalars:
  heat:
    diffusivity: 0.005
    buoyancy: [0, 1.5]
    boundaries: {jet: 0.3*y*sin(4*t), bottom: {flux: 0.01}}
    bodies: {paddle: 1, bob: {flux: -0.01}}
  salt: {diffusivity: 3, reference: 35, initial: 35 + x, source: 0.2*y*cos(t), bodies: {ball: 40}}
initial: {u: 1}
time: {end: 1.5}
statistics: {from: 0.75}
probes: {wake: [1.5, 0.6]}
lines: {across: {from: [2.6, 0.1], to: [2.6, 1.9], points: 9}}
output:
  frames: {every: 0.25, width: 122, field: heat, overlays: [contours: {field: salt}]}
  fields: {every: 0.25}
  mean_fields: {}
)yaml";

inline constexpr const char* lively_events =
    "events=[{t: 0.3, until: 0.5, stir: {at: [1.5, 1.5], radius: 0.2, scalars: {heat: 2}}}, "
    "{t: 0.55, until: 0.9, drag: {body: bob, to: [2.1, 1]}}, "
    "{t: 1, set: {domain.cells: [64, 32], scalars.heat.bodies.paddle: 0.5}}, "
    "{t: 1.2, remove: ball}]";

}  // namespace eddyline
