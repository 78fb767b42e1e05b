# A warm cylinder in a stream of air. Its Nusselt number is its rate times Re*Pr/pi. With Ri above 0
# the warm fluid rises too.
name: Heated cylinder
description: A vortex street carries the heat of a cylinder away.
parameters:
  Re: 100    # Reynolds number
  Pr: 0.71   # Prandtl number
  Ri: 0      # Richardson number
  N: 24      # cells across the cylinder
domain:
  x: [-30, 40]
  y: [-30, 30]
  cell_size: 1/N
  refine: {x: [-1, 12], y: [-2, 2], growth: 1.08}
fluid: {reynolds: Re}
boundaries: {left: {type: inflow, u: 1}, right: outflow, bottom: slip, top: slip}
bodies:
  - name: cylinder
    circle: {center: [0, 0], radius: 0.5}
initial:
  u: 1
  v: 0.5*exp(-((x - 1.5)^2 + y^2))   # a nudge, so that the shedding starts early
scalars:
  temperature:
    diffusivity: 1/(Re*Pr)
    buoyancy: [0, Ri]
    bodies: {cylinder: 1}
time: {end: 100}
probes: {wake: [4, 0]}
output:
  frames:
    every: 0.25
    field: temperature
    range: [0, 0.5]
    region: {x: [-2, 14], y: [-3.5, 3.5]}
    width: 1280
