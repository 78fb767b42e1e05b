# Flow over a backward-facing step at Re 800: the benchmark of Gartling (1990).
# The stream meets the lower wall again at x = 6.10, and a second bubble on the upper wall runs
# from x = 4.85 to 10.48. Those are where the vorticity in lines/lower.csv and lines/upper.csv
# changes sign.
name: Backward-facing step
description: A stream leaves a step, and two long bubbles of reversed flow form behind it.
parameters:
  Re: 800   # by the mean inflow speed and the channel's height
  N: 64     # cells across the channel
domain:
  x: [0, 30]
  y: [-0.5, 0.5]
  cell_size: 1/N
  refine: {x: [0, 1], growth: 1.005}   # the flow varies slowly along the channel
fluid: {reynolds: Re}
reference: {length: 1, velocity: 1}
boundaries:
  left:
    - {name: inlet, type: inflow, from: 0, to: 0.5, u: 24*y*(0.5 - y)}
  right: outflow
# The upper bubble creeps into place over hundreds of time units.
time: {end: 1000, until: steady, tolerance: 4e-4}
lines:
  lower: {from: [0, -0.5], to: [15, -0.5], points: 1501}
  upper: {from: [0, 0.5], to: [15, 0.5], points: 1501}
output:
  frames:
    field: u
    region: {x: [0, 14], y: [-0.5, 0.5]}
    overlays: [streamlines]
