# The two edges of a jet in a periodic box roll up into vortices, which then pair: the
# Kelvin-Helmholtz instability. Try --set seed=2 for another disturbance.
name: Kelvin-Helmholtz shear layers
description: The edges of a jet roll up into vortices, which then pair.
parameters:
  Re: 30000     # of the box's height and the streams' speed
  delta: 0.016  # half the thickness of a layer
  N: 320        # cells across the height
  seed: 1
domain: {x: [0, 2], y: [0, 1], cells: [2*N, N]}
fluid: {reynolds: Re}
reference: {length: 1, velocity: 1}
boundaries: {left: periodic, right: periodic, bottom: periodic, top: periodic}
initial:
  u: tanh((0.25 - abs(y - 0.5))/delta)
  noise: {amplitude: 0.005, length: 0.12, seed: seed}
time: {end: 3}
output:
  frames: {every: 0.01, field: vorticity, width: 1280}
