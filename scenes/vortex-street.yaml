# A cylinder in a stream sheds vortices from its two sides in turn: the von Kármán vortex street.
# The box is small, for speed, so drag and frequency come out higher than in an open stream.
# Try --set Re=40, where the wake settles down, or --set N=48 for a finer grid.
name: Vortex street behind a cylinder
description: The vorticity that a cylinder sheds from its two sides in turn.
parameters:
  Re: 200   # Reynolds number
  N: 24     # cells across the cylinder
domain: {x: [-6, 18], y: [-6, 6], cell_size: 1/N}
fluid: {reynolds: Re}
boundaries:
  left: {type: inflow, u: 1}
  right: outflow
  bottom: slip
  top: slip
bodies:
  - name: cylinder
    circle: {center: [0, 0], radius: 0.5}
initial:
  u: 1
  v: 0.5*exp(-((x - 1.5)^2 + y^2))   # a nudge, so that the shedding starts early
time: {end: 60}
probes: {wake: [4, 0]}
output:
  frames:
    every: 0.2   # about 25 frames to a shedding period
    field: vorticity
    region: {x: [-2.5, 17.5], y: [-3.75, 3.75]}
    width: 1280
