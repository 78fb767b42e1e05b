// A small scene with every kind of state that a run carries from step to step.
#pragma once

namespace eddyline {

inline constexpr const char* busy_scene = R"yaml(name: Busy
parameters: {U: 1}
domain: {x: [0, 4], y: [0, 2], cells: [48, 24]}
fluid: {viscosity: 0.01}
reference: {length: 0.4, velocity: 1}
boundaries:
  left: {type: inflow, u: U*(1 + 0.1*sin(3*t))}
  right: outflow
bodies:
  - {name: disc, circle: {center: [1, 0.9], radius: 0.2}}
  - name: wing
    shapes:
      - airfoil: {naca: "2424", leading_edge: [2, 0.6], chord: 0.8}
      - ellipse: {center: [2.3, 0.4], radii: [0.1, 0.2]}
initial: {u: U}
dye: [{circle: {center: [0.3, 1], radius: 0.15}, color: "#f80"}]
solver: {dye: {fade: 0.2}}
time: {end: 3}
statistics: {from: 2}
probes: {wake: [1.6, 1]}
lines: {across: {from: [3, 0.1], to: [3, 1.9], points: 9}}
output:
  frames:
    - {name: curl, every: 0.05, width: 64, overlays: [streamlines, tracers: {count: 100}]}
    - {name: ink, every: 0.25, width: 64, field: dye}
    - {name: mean, every: 0.25, width: 200, field: speed, mean: true, overlays: [colorbar, time]}
  fields: {every: 0.25, format: vtk}
  mean_fields: {format: hdf5}
events:
  - {t: 0.3, until: 0.8, drag: {body: wing, to: [2.4, 1.3], angle: 20}}
  - {t: 0.5, set: {U: 1.2}}
  - {t: 0.7, until: 1.2, stir: {at: [3.3, 1], radius: 0.2, velocity: [0, -1], color: "#0f0"}}
  - {t: 1.3, set: {domain.cells: [52, 26]}}
  - {t: 1.5, remove: disc}
  - {t: 1.7, add: {name: box, rectangle: {center: [1, 1], size: [0.2, 0.5]}}}
  - {t: 2.4, set: {fluid.viscosity: 0.02, reference.velocity: 1.2}}
)yaml";

}  // namespace eddyline
