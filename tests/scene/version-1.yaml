# Every key of version 1 of the scene format, except those that exclude one used here (cell_size,
# reynolds, step, periodic). It must keep its meaning for good: add to it, but change nothing.
version: 1
name: Every key
parameters: {U: 2*half, half: 0.5, H: 2}
domain: {x: [-1, 3], y: [0, H], cells: [48, 20]}
fluid: {viscosity: 2e-2, density: 1000}
reference: {length: 0.4, velocity: 2*U/3, pressure: 5}
boundaries:
  left:
    - {name: jet, type: inflow, from: 0.5, to: 1.5, u: "U*min(1, 10*t)", v: 0.1*(y - 1)}
    - {type: slip, from: 1.5}
  right: outflow
  bottom: {type: wall, u: 0.1*x}
  top:
    - {type: pressure, from: 2, to: 2.5, p: 3*t}
initial:
  u: 0.1*y
  v: 0.01*x
  noise: {amplitude: 0.01, length: 0.5, seed: 7}
forcing: {x: 0.1*t, y: -0.2, drag: 0.3}
bodies:
  - name: disc
    circle: {center: [0, 1], radius: 0.2}
  - rectangle: {center: [1, 0.5], size: [0.4, 0.2]}
    angle: 90
    pivot: [1.1, 0.5]
  - ellipse: {center: [1, 1.5], radii: [0.3, 0.15]}
  - polygon: {points: [[2, 0.5], [2.6, 0.5], [2, 1.1]]}
time: {end: 0.2, cfl: 0.8, until: steady, tolerance: 1e-4}
solver: {precision: double, tolerance: 1e-7, advection: upwind, viscosity: explicit}
statistics: {from: 0.15}
probes: {nose: [-0.2, 1]}
lines:
  exit: {from: [3, 0], to: [3, H], points: 11}
output:
  frames:
    - {name: whole, every: 0.1}
    - name: close-up
      every: 0.05
      from: 0.1
      field: pressure
      width: 64
      colormap: daybreak
      range: [-500, 1000]
      region: {x: [-0.5, 0.5], y: [0.5, 1.5]}
  fields: {every: 0.1, from: 0.1, format: npz}
