# A rod turns in a pipe of twice its radius, at a radian in unit time. The torque is 16*pi*nu/3.
name: Circular Couette flow
description: A rod that turns in a pipe drags the fluid round, as an exact solution.
parameters:
  nu: 0.5   # kinematic viscosity
  N: 20     # cells along the rod's radius
domain: {x: [-2.13, 2.2], y: [-2.17, 2.1], cell_size: 1/N}
fluid: {viscosity: nu}
reference: {length: 2, velocity: 1}
bodies:
  - {name: rod, circle: {center: [0, 0], radius: 1}, motion: {angle: deg(t)}}
  - {name: pipe, circle: {center: [0, 0], radius: 2}, invert: true}
time: {end: 3}
output:
  frames: {field: speed, overlays: [streamlines]}
