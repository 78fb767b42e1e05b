# Poiseuille flow between walls that cut the cells. One slab runs through a periodic box from corner
# to corner, and so forms both walls. The peak speed is 1, and the mean of u is 4/(3*sqrt(5)).
name: Tilted channel
description: Poiseuille flow between walls that lie at an angle to the grid.
parameters:
  nu: 0.1   # kinematic viscosity
  W: 0.7    # the channel's width
  N: 32     # cells in unit length
domain: {x: [0, 2], y: [0, 1], cell_size: 1/N}
fluid: {viscosity: nu}
reference: {length: W, velocity: 1}
boundaries: {left: periodic, right: periodic, bottom: periodic, top: periodic}
bodies:
  - name: walls
    rectangle: {center: [1.013, 0.5], size: [2.5, 2/sqrt(5) - W]}
    angle: deg(atan(0.5))
forcing: {x: 16*nu/W^2/sqrt(5), y: 8*nu/W^2/sqrt(5)}
time: {end: 12}
output:
  frames: {field: speed, overlays: [arrows]}
