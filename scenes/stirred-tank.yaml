# A paddle mixes the two halves of a round tank with four baffles. The total of the scalar stays as
# it is, while its min and max in scalars.csv close in on one half.
name: Stirred tank
description: A paddle mixes two liquids in a tank with baffles.
parameters:
  Re: 1500   # Reynolds number, on the paddle's length and the speed of its tips
  N: 96      # cells along the tank's radius
domain: {x: [-1.05, 1.05], y: [-1.05, 1.05], cell_size: 1/N}
fluid: {reynolds: Re}
reference: {length: 1, velocity: 0.5}
bodies:
  - name: tank
    circle: {center: [0, 0], radius: 1}
    invert: true
  - name: baffles
    rectangle: {center: [0.92, 0], size: [0.24, 0.05]}
    pivot: [0, 0]
    angle: 45
    repeat: {around: 4}
  - name: paddle
    shapes:
      - circle: {center: [0, 0], radius: 0.12}
      - rectangle: {center: [0, 0], size: [1, 0.08]}
    motion: {angle: deg(t - 1 + exp(-t))}   # it spins up to a radian in unit time
scalars:
  concentration: {diffusivity: 2e-5, initial: y > 0}
time: {end: 40}
output:
  frames: {every: 0.2, field: concentration, colormap: nightfall, width: 720}
