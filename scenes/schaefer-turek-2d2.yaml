# Vortex shedding from a cylinder in a channel at Re 100: case 2D-2 of Schäfer and Turek (1996).
# Reference values: largest Cd 3.22739, largest Cl 0.98657, Strouhal number 0.30184.
name: Schäfer-Turek 2D-2
description: The shedding benchmark of a cylinder in a channel, at Re 100.
parameters:
  U: 1.5    # the inflow's peak speed
  H: 0.41   # the channel's height
  D: 0.1    # the cylinder's diameter
domain: {x: [0, 2.2], y: [0, H], cells: [880, 164]}
fluid: {viscosity: 1e-3, density: 1}
reference: {length: D, velocity: 2*U/3}
boundaries:
  left: {type: inflow, u: 4*U*y*(H - y)/H^2}
  right: outflow
  bottom: wall
  top: wall
bodies:
  - name: cylinder
    circle: {center: [0.2, 0.2], radius: D/2}
time: {end: 8}
statistics: {from: 7}
probes:
  front: [0.2 - D/2, 0.2]
  back: [0.2 + D/2, 0.2]
