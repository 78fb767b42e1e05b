# A square box whose lid slides to the right, run until the flow is steady. Botella and Peyret
# (1998) give u along the vertical centre line and v along the horizontal one at Re 1000.
name: Lid-driven cavity
description: A sliding lid drives one large eddy in a square box.
parameters:
  Re: 1000   # Reynolds number
  N: 256     # cells along a side
domain: {x: [0, 1], y: [0, 1], cells: [N, N]}
fluid: {reynolds: Re}
boundaries:
  top: {type: wall, u: 1}
time: {end: 200, until: steady, tolerance: 2e-4}
lines:
  vertical: {from: [0.5, 0], to: [0.5, 1], points: 257}
  horizontal: {from: [0, 0.5], to: [1, 0.5], points: 257}
output:
  frames: {field: speed}
