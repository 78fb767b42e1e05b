# A cylinder in a stream sheds vortices from its two sides in turn: the von Kármán vortex street.
# Try --set Re=40, where the wake stays steady, or --set N=32 for a finer grid.
name: Vortex street behind a cylinder
parameters:
  Re: 180   # Reynolds number
  N: 24     # cells across the cylinder
domain: {x: [-4, 20], y: [-5, 5], cell_size: 1/N}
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
  frames: {every: 0.2, field: vorticity}
