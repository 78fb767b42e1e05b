# Heat passes from a hot core through a solid ring, and through fluid at rest to a cold pipe. The
# exact rate is 2*pi/(log(2)/K + log(1.5)), which is 11.548 for K = 5.
name: Conducting ring
description: Heat flows from a core through a solid ring into the fluid around it.
parameters:
  K: 5    # the ring's conductivity over the fluid's
  N: 32   # cells in the ring's outer radius
domain: {x: [-1.63, 1.62], y: [-1.59, 1.66], cell_size: 1/N}
fluid: {viscosity: 1}
bodies:
  - {name: ring, circle: {center: [0, 0], radius: 1}}
  - {name: core, circle: {center: [0, 0], radius: 0.5}}
  - {name: pipe, circle: {center: [0, 0], radius: 1.5}, invert: true}
scalars:
  temperature:
    diffusivity: 1
    bodies: {core: 1, ring: {solid: {conductivity: K}}, pipe: 0}
time: {end: 20}
output:
  frames: {field: temperature, overlays: [contours]}
