# A thin plate at an angle to an open stream. The flow cannot turn its sharp edges, and leaves each
# as a row of vortices. Try --set alpha=90, or --set alpha=0, where cf in surfaces/plate.csv
# can be set beside Blasius's 0.664/sqrt(Re*x), x being the distance from the leading edge. That
# holds for an endless plate; one as short as this has a fifth more friction, and more near its ends.
name: Flat plate
description: Vortices peel off the two sharp edges of a tilted plate.
parameters:
  Re: 300     # of the plate's length
  alpha: 35   # angle of attack, in degrees
  N: 40       # cells along the plate
domain:
  x: [-20, 30]
  y: [-25, 25]
  cell_size: 1/N
  # The cells are this small only around the plate and its near wake.
  refine: {x: [-0.75, 3], y: [-1, 1], growth: 1.1}
fluid: {reynolds: Re}
reference: {length: 1, velocity: 1}
boundaries:
  left: {type: inflow, u: 1}
  right: outflow
  bottom: slip
  top: slip
bodies:
  - name: plate
    plate: {from: [-0.5, 0], to: [0.5, 0], thickness: 0.02}
    angle: -alpha
initial: {u: 1}
solver: {tolerance: 1e-4}   # looser than the default, for speed
time: {end: 30}
output:
  frames:
    every: 0.1
    field: vorticity
    region: {x: [-1.2, 6], y: [-2, 1.6]}
    width: 1280
