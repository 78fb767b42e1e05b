# A sphere in an unbounded stream. Its wake is steady and axisymmetric up to about Re 210. At Re 100,
# Johnson and Patel (1999) give Cd 1.087, and reversed flow for 0.88 diameters behind it (see
# lines/wake.csv).
name: Sphere
description: The true three-dimensional drag of a sphere, and the ring vortex behind it.
parameters:
  Re: 100   # Reynolds number
  N: 48     # cells along the diameter
domain:
  axisymmetric: true
  x: [-20, 30]
  y: [0, 20]
  cell_size: 1/N
  refine: {x: [-0.7, 1.5], y: [0, 0.8], growth: 1.08}
fluid: {reynolds: Re}
boundaries: {left: {type: inflow, u: 1}, right: outflow, top: slip}
bodies:
  - name: sphere
    circle: {center: [0, 0], radius: 0.5}
initial: {u: 1}
time: {end: 200, until: steady, tolerance: 1e-4}
lines:
  wake: {from: [0.55, 0], to: [2.55, 0], points: 201}
output:
  frames: {field: speed, overlays: [streamlines], region: {x: [-1.5, 3.5], y: [-1.25, 1.25]}}
