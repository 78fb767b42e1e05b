# Developed turbulent flow between two walls, which may lie at any slope to the grid. The forcing
# gives the friction velocity of the direct simulation of Lee and Moser (2015), in which the mean
# speed is 1. One slab runs through a periodic box from corner to corner, and forms both walls.
name: Turbulent channel
description: The friction of a channel at a Reynolds number of 250,000, with only 32 cells across.
parameters:
  nu: 8e-6          # kinematic viscosity
  u_tau: 0.0414872  # friction velocity
  run: 2            # the walls rise by 1 in this length
  N: 32             # cells across the channel
domain: {x: [0, 3*run], y: [0, 3], cell_size: 3/ceil(1.5*N)}
fluid: {viscosity: nu}
turbulence: spalart-allmaras
reference: {length: 2, velocity: 1}
boundaries: {left: periodic, right: periodic, bottom: periodic, top: periodic}
bodies:
  - name: walls
    rectangle:
      center: [1.5*run + 0.013, 1.5]
      size: [3*sqrt(1 + run^2), 3*run/sqrt(1 + run^2) - 2]
    angle: deg(atan(1/run))
forcing: {x: u_tau^2*run/sqrt(1 + run^2), y: u_tau^2/sqrt(1 + run^2)}
initial: {u: run/sqrt(1 + run^2), v: 1/sqrt(1 + run^2)}
time: {until: steady, tolerance: 1e-4}
output:
  frames: {field: speed, overlays: [arrows]}
