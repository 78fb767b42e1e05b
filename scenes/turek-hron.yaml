# The rigid cases of Turek and Hron (2006): a cylinder with a flag, in a channel. With U = 1 (CFD2)
# they give a drag of 136.7 N/m and a lift of 10.53 N/m. U = 0.2 is CFD1, and U = 2 is CFD3, which
# sheds.
name: Turek-Hron flag
description: The benchmark of a cylinder with a rigid flag behind it, at Re 100.
parameters:
  U: 1      # mean speed of the inflow
  H: 0.41   # height of the channel
  N: 40     # cells across the cylinder
domain:
  x: [0, 2.5]
  y: [0, H]
  cell_size: 0.1/N
  refine: {x: [0.12, 0.65], growth: 1.05}
fluid: {viscosity: 1e-3, density: 1000}
boundaries:
  left: {type: inflow, u: 6*U*y*(H - y)/H^2}
  right: outflow
bodies:
  - name: flag
    shapes:
      - circle: {center: [0.2, 0.2], radius: 0.05}
      - rectangle: {center: [0.4, 0.2], size: [0.4, 0.02]}
initial: {u: 6*U*y*(H - y)/H^2}
time: {end: 20, until: steady}
output:
  frames: {field: speed, overlays: [streamlines], region: {x: [0, 1.2], y: [0, H]}}
