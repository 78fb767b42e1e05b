# A square cylinder, face on, that fills a twentieth of a stream between slip walls.
# At Re 100, published computations in this set-up give mean Cd 1.46 to 1.49, an rms lift of 0.14
# to 0.19 and a Strouhal number of 0.145 to 0.149.
name: Square cylinder
description: Shedding from a body with sharp corners.
parameters:
  Re: 100   # Reynolds number
  N: 48     # cells along a side
domain:
  x: [-10.5, 26]
  y: [-10, 10]
  cell_size: 1/N
  refine: {x: [-0.8, 2], y: [-0.8, 0.8], growth: 1.06}
fluid: {reynolds: Re}
boundaries: {left: {type: inflow, u: 1}, right: outflow, bottom: slip, top: slip}
bodies:
  - name: square
    rectangle: {center: [0, 0], size: [1, 1]}
initial:
  u: 1
  v: 0.5*exp(-((x - 1.5)^2 + y^2))   # a nudge, so that the shedding starts early
time: {end: 130}
output:
  frames:
    field: vorticity
    region: {x: [-2, 14], y: [-3, 3]}
