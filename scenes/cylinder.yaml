# A cylinder in an unbounded stream. The domain is 200 diameters wide, so that its sides hardly
# matter, and only the cells near the cylinder are fine.
# At Re 100, published computations give mean Cd 1.31 to 1.35, a lift amplitude of 0.31 to 0.34
# and a Strouhal number of 0.163 to 0.167. With --set Re=40 the wake is steady: Fornberg (1980)
# gives Cd 1.498, and reversed flow for 2.24 diameters behind the cylinder (see lines/wake.csv).
name: Cylinder in open flow
description: Drag, lift and shedding frequency with no walls nearby, on a stretched grid.
parameters:
  Re: 100   # Reynolds number
  N: 32     # cells across the cylinder
domain:
  x: [-100, 100]
  y: [-100, 100]
  cell_size: 1/N
  refine: {x: [-0.75, 4], y: [-1, 1], growth: 1.05}
fluid: {reynolds: Re}
boundaries:
  left: {type: inflow, u: 1}
  right: outflow
  bottom: slip
  top: slip
bodies:
  - name: cylinder
    circle: {center: [0, 0], radius: 0.5}
initial:
  u: 1
  v: 0.5*exp(-((x - 1.5)^2 + y^2))   # a nudge, so that the shedding starts early
time: {end: 200}
lines:
  wake: {from: [0.5, 0], to: [4.5, 0], points: 401}
output:
  frames:
    field: vorticity
    region: {x: [-2, 14], y: [-3, 3]}
