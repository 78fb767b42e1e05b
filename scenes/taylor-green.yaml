# A periodic array of vortices that keeps its shape as it decays, an exact solution of the
# Navier-Stokes equations: the velocity falls as exp(-2 nu t) and the energy as pi^2 exp(-4 nu t).
name: Taylor-Green vortex
description: A lattice of vortices decays without changing shape, as an exact solution.
parameters:
  nu: 0.01   # kinematic viscosity
  N: 128     # cells along a side
domain: {x: [0, 2*pi], y: [0, 2*pi], cells: [N, N]}
fluid: {viscosity: nu}
reference: {length: 1, velocity: 1}
boundaries: {left: periodic, right: periodic, bottom: periodic, top: periodic}
initial:
  u: sin(x)*cos(y)
  v: -cos(x)*sin(y)
time: {end: 10}
probes: {edge: [pi/2, 0]}   # here u is exp(-2 nu t)
output:
  frames: {field: vorticity}
