# Steady flow past a cylinder in a channel at Re 20: case 2D-1 of Schäfer and Turek (1996).
# Reference values: Cd 5.57954, and 0.11752 for the pressure at `front` less that at `back`.
name: Schäfer-Turek 2D-1
description: The steady benchmark of a cylinder in a channel, at Re 20.
parameters:
  U: 0.3    # the inflow's peak speed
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
initial: {u: 4*U*y*(H - y)/H^2}
time: {end: 40, until: steady}
probes:
  front: [0.2 - D/2, 0.2]
  back: [0.2 + D/2, 0.2]
