# Graetz's problem at a Peclet number of 1000. Far from the inlet the Nusselt number tends to 3.657
# for a wall at a given temperature, and to 48/11 for one with a given flux. The stretch `gauge`
# measures it there.
name: Heated pipe
description: Laminar flow warms up along a pipe with a hot wall.
parameters:
  N: 16   # cells in the radius
domain: {x: [0, 200], y: [0, 0.5], cells: [4*N, N], axisymmetric: true}
fluid: {viscosity: 0.001}
boundaries:
  left: {type: inflow, u: 2 - 8*y^2}
  right: outflow
  top:
    - {name: entry, from: 0, to: 175}
    - {name: gauge, from: 175, to: 187.5}
    - {name: exit, from: 187.5, to: 200}
initial: {u: 2 - 8*y^2}
scalars:
  temperature: {diffusivity: 0.001, boundaries: {left: 0, top: 1}}
time: {end: 1000}
