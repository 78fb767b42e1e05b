# Dyed and clear water meet in a channel that is 0.2 mm wide. At Re 0.2 only diffusion mixes them,
# and baffles hasten that by squeezing the streams. The answer is scalars.tracer.mixing.right.
name: Micromixer
description: Two streams of water mix by diffusion as they wind between baffles.
parameters:
  speed: 1 mm/s      # the mean in the channel
  baffle: 0.14 mm    # how far each baffle reaches into it
  D: 1e-9 m^2/s      # the dye's diffusivity
  N: 20              # cells across the channel
domain: {x: [0, 1.6 mm], y: [0, 0.2 mm], cell_size: 0.0002/N}
fluid: water
boundaries:
  bottom: [{name: dyed, type: inflow, from: 0, to: 0.2 mm, v: speed/2}]
  top: [{name: clear, type: inflow, from: 0, to: 0.2 mm, v: -speed/2}]
  right: outflow
bodies:
  - name: lower
    rectangle: {center: [0.5 mm, 0], size: [0.04 mm, 2*baffle]}
    repeat: {count: [3, 1], step: [0.36 mm, 0]}
  - name: upper
    rectangle: {center: [0.68 mm, 0.2 mm], size: [0.04 mm, 2*baffle]}
    repeat: {count: [3, 1], step: [0.36 mm, 0]}
reference: {length: 0.2 mm, velocity: speed}
scalars:
  tracer:
    diffusivity: D
    reference: 0.5
    boundaries: {dyed: 1, clear: 0}
time: {until: steady, tolerance: 5e-3}
output:
  frames: {field: tracer, width: 1280}
