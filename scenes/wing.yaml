# A slender ellipse at an angle to a stream. Suction above it and pressure below it make lift.
# Try --set alpha=25, where it stalls and sheds vortices.
name: Wing section
description: Streamlines over the pressure that lifts a tilted wing.
parameters:
  Re: 500     # of the chord
  alpha: 12   # angle of attack, in degrees
  N: 64       # cells along the chord
domain: {x: [-1.75, 3.25], y: [-1.25, 1.25], cell_size: 1/N}
fluid: {reynolds: Re}
reference: {length: 1, velocity: 1}
boundaries:
  left: {type: inflow, u: 1}
  right: outflow
  bottom: slip
  top: slip
bodies:
  - name: wing
    ellipse: {center: [0, 0], radii: [0.5, 0.06]}
    angle: -alpha
initial: {u: 1}
time: {end: 10}
output:
  frames:
    every: 0.05
    field: pressure
    colormap: daybreak
    range: [-0.6, 0.6]
    region: {x: [-1.2, 2], y: [-0.8, 0.8]}
    overlays: [streamlines]
    width: 1280
