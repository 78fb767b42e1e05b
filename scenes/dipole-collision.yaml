# Two pairs of vortices run head on, swap partners, and leave at right angles.
# Try --set offset=0.3 for a glancing blow.
name: Colliding vortex pairs
description: Two vortex pairs meet head on and swap partners, among drifting tracers.
parameters:
  Re: 2500    # of a unit length and speed
  offset: 0   # between the two paths
  N: 160      # cells across the height
domain: {x: [-4, 4], y: [-2, 2], cell_size: 4/N}
fluid: {reynolds: Re}
reference: {length: 1, velocity: 0.6}
boundaries: {left: slip, right: slip, bottom: slip, top: slip}
initial:
  # Two jets. What is left of each once it is made divergence-free is a pair of vortices.
  u: 4*exp(-((x + 2.6)^2 + (y - offset/2)^2)/0.2) - 4*exp(-((x - 2.6)^2 + (y + offset/2)^2)/0.2)
time: {end: 12}
output:
  frames:
    every: 0.05
    field: vorticity
    overlays: [{tracers: {count: 3500, trail: 0.9}}]
    width: 1280
