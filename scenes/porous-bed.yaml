# A stream is pressed through a bed of round grains, and finds its fast lanes between them.
# By Darcy's law, the bed's permeability is viscosity * U * depth / (the drop in pressure). The drop
# is boundaries.left.pressure in summary.json, and the depth is 4*tiles. Try --set Re=1, where that
# law holds, or --set Re=150, where jets leave the bed and flutter.
name: Porous bed
description: A stream finds its fast lanes through a bed of grains.
parameters:
  Re: 20     # of a grain of diameter 1, and the speed ahead of the bed
  N: 20      # cells across such a grain
  tiles: 3   # along the stream
domain: {x: [-2, 4*tiles + 3], y: [0, 8], cell_size: 1/N}
fluid: {reynolds: Re}
reference: {length: 1, velocity: 1}
boundaries:
  left: {type: inflow, u: 1}
  right: outflow
  bottom: periodic
  top: periodic
bodies:
  - name: bed
    # A tile of 4 by 4, whose grains keep clear of those of the tiles around it.
    shapes:
      - circle: {center: [0.62, 2.35], radius: 0.85}
      - circle: {center: [0.75, 0.20], radius: 0.7}
      - circle: {center: [1.99, 1.26], radius: 0.6}
      - circle: {center: [3.03, 0.26], radius: 0.55}
      - circle: {center: [2.87, 2.97], radius: 0.45}
      - circle: {center: [3.15, 1.85], radius: 0.4}
      - circle: {center: [1.82, 3.28], radius: 0.35}
      - circle: {center: [3.84, 1.13], radius: 0.3}
    repeat: {count: [tiles, 2], step: [4, 4]}
time: {end: 10}
output:
  frames:
    every: 0.1
    field: speed
    overlays: [{tracers: {count: 3000, trail: 0.2}}]
    width: 1280
