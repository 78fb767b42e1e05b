# Random eddies in a periodic box stretch one another into filaments, and merge into larger ones.
# Try --set time.end=20 to see only a few left.
name: Decaying turbulence
description: Random eddies in a periodic box draw out filaments, and merge.
parameters:
  N: 256     # cells along a side
  nu: 1e-3   # kinematic viscosity
  seed: 1
domain: {x: [0, 2*pi], y: [0, 2*pi], cells: [N, N]}
fluid: {viscosity: nu}
reference: {length: 1, velocity: 1}
boundaries: {left: periodic, right: periodic, bottom: periodic, top: periodic}
initial:
  noise: {amplitude: 1, length: pi/6, seed: seed}
time: {end: 1}
output:
  frames: {every: 0.02, field: vorticity}
