# A drop in pressure drives a parabola through a channel. Its peak is 1, so the flow rate is 2/3.
name: Poiseuille flow
description: A drop in pressure drives a parabola through a channel, as an exact solution.
parameters:
  nu: 0.1   # kinematic viscosity
  N: 32     # cells across the channel
domain: {x: [0, 2], y: [0, 1], cell_size: 1/N}
fluid: {viscosity: nu}
reference: {length: 1, velocity: 1}
boundaries:
  left: {type: pressure, p: 16*nu}
  right: {type: pressure, p: 0}
time: {end: 30}
lines:
  across: {from: [1, 0], to: [1, 1], points: 65}
output:
  frames: {field: speed, overlays: [arrows]}
