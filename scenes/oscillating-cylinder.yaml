# A cylinder swings to and fro in fluid at rest. Dütsch, Durst, Becker and Lienhart (1998) give
# Morison's coefficients at Re 100 and KC 5: 2.09 for drag, and 1.45 for inertia.
name: Oscillating cylinder
description: A cylinder swings to and fro in still fluid, and sheds a pair of vortices each way.
parameters:
  Re: 100   # Reynolds number, on the highest speed
  KC: 5     # Keulegan-Carpenter number, which is the period
  N: 64     # cells across the cylinder
domain:
  x: [-40, 40]
  y: [-40, 40]
  cell_size: 1/N
  refine: {x: [-2, 2], y: [-1, 1], growth: 1.05}
fluid: {viscosity: 1/Re}
reference: {length: 1, velocity: 1}
bodies:
  - name: cylinder
    circle: {center: [0, 0], radius: 0.5}
    motion: {x: -KC/(2*pi)*sin(2*pi*t/KC)}
time: {end: 8*KC}
output:
  frames: {field: vorticity, region: {x: [-3, 3], y: [-1.5, 1.5]}}
