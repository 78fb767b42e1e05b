# The flat plate of NASA's Turbulence Modeling Resource, whose codes give Cf 0.002729 at x = 0.97
# with this model. This plate is wetted on both sides, and may lie at any angle to the grid.
name: Turbulent plate
description: A turbulent boundary layer grows along a thin plate.
parameters:
  tilt: 0   # of the plate and the stream together, in degrees
  N: 400    # cells in a unit of length; the plate has two
domain:
  x: [-20, 22]
  y: [-20, 20]
  cell_size: 1/N
  refine: {x: [-0.05, 2.1], y: [-0.06, 0.06 + 2*sin(rad(tilt))], growth: 1.25}
fluid: {viscosity: 2e-7}
turbulence: spalart-allmaras
stream: {speed: 1, angle: tilt}
reference: {length: 2}
bodies:
  - name: plate
    plate: {from: [0, 0.3/N], to: [2*cos(rad(tilt)), 0.3/N + 2*sin(rad(tilt))], thickness: 1e-5}
output:
  frames: {field: eddy_viscosity, region: {x: [1.4, 2.4], y: [-0.25, 0.25]}}
