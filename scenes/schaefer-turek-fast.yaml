# schaefer-turek-2d2 on the cheapest grid found that has the largest Cd (3.22739), the largest Cl
# (0.98657) and the Strouhal number (0.30184) all within 1%. The cells grow from the cylinder on, and
# the errors of its wall and of its wake partly cancel: check any other flow with `eddyline converge`.
name: Schäfer-Turek 2D-2, fast
description: The shedding benchmark to within 1%, on a grid of only 5,490 cells.
parameters:
  U: 1.5    # the inflow's peak speed
  H: 0.41   # the channel's height
  D: 0.1    # the cylinder's diameter
  N: 25     # cells across it
domain:
  x: [0, 2.2]
  y: [0, H]
  cell_size: D/N
  refine: {x: [0.2 - D/2, 0.2 + D/2], y: [0.2 - D/2, 0.2 + D/2], growth: 1 + 2/N}
fluid: {viscosity: 1e-3, density: 1}
reference: {length: D, velocity: 2*U/3}
boundaries:
  left: {type: inflow, u: 4*U*y*(H - y)/H^2}
  right: outflow
  bottom: wall
  top: wall
bodies:
  - name: cylinder
    circle: {center: [0.2, 0.2], radius: D/2}
time: {end: 8}
statistics: {from: 7}
