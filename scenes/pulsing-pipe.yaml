# A pressure gradient of cos(alpha^2*t) drives fluid to and fro in a pipe of radius 1, as Womersley
# (1955) solved it. At alpha = 5 the speed on the axis has the amplitude 0.046418, and lags by
# 89.85 degrees.
name: Pulsing pipe
description: An oscillating pressure drives a pipe's flow, which turns at the wall first.
parameters:
  alpha: 5   # Womersley number
  N: 32      # cells along the radius
domain: {x: [0, 4], y: [0, 1], cells: [16, N], axisymmetric: true}
fluid: {viscosity: 1}
reference: {length: 2, velocity: 1/alpha^2}
boundaries: {left: periodic, right: periodic}
forcing: {x: cos(alpha^2*t)}
time: {end: 20*pi/alpha^2}
probes: {axis: [2, 0]}
output:
  frames: {field: u, overlays: [arrows]}
