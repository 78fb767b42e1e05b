# A cylinder on a spring, free to move across the stream. Its own vortices rock it. Shiels, Leonard
# and Roshko (2001) give an amplitude of 0.57 diameters, a frequency of 0.198 and a mean Cd of 2.23.
name: Vortex-induced vibration
description: A cylinder on a spring is rocked by its own vortices.
parameters:
  Re: 100   # Reynolds number
  m: 2.5    # mass
  k: 4.94   # stiffness
  N: 32     # cells across the cylinder
domain:
  x: [-40, 50]
  y: [-40, 40]
  cell_size: 1/N
  refine: {x: [-0.9, 4], y: [-1.5, 1.5], growth: 1.05}
fluid: {reynolds: Re}
boundaries: {left: {type: inflow, u: 1}, right: outflow, bottom: slip, top: slip}
bodies:
  - name: cylinder
    circle: {center: [0, 0], radius: 0.5}
    mount:
      mass: m
      y: {stiffness: k, velocity: 0.3}   # a nudge, so that it starts early
initial: {u: 1}
time: {end: 100}
statistics: {from: 75}
output:
  frames:
    every: 0.25
    field: vorticity
    region: {x: [-2, 12], y: [-3, 3]}
    width: 1280
