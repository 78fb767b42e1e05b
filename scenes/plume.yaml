# A warm patch in a floor sends up a mushroom of fluid, and then a wavering column.
name: Thermal plume
description: Warm fluid rises from a patch in the floor. Paint more with the heat brush.
parameters:
  Ra: 3e5   # Rayleigh number, on the patch's width
  Pr: 0.71  # Prandtl number
  N: 32     # cells across the patch
domain: {x: [-6, 6], y: [0, 6.75], cell_size: 1/N}
fluid: {viscosity: sqrt(Pr/Ra)}
reference: {length: 1, velocity: 1}
boundaries:
  bottom: [{name: heater, type: wall, from: -0.5, to: 0.5}]
  left: slip
  right: slip
  top: outflow
initial:
  noise: {amplitude: 0.01, length: 1}
scalars:
  temperature:
    diffusivity: 1/sqrt(Ra*Pr)
    buoyancy: [0, 1]
    boundaries: {heater: 1}
time: {end: 60}
output:
  frames: {every: 0.2, field: temperature, range: [0, 0.5], width: 1280}
