# Air in a square box, between a hot wall and a cold one. Lengths are in the box's side and speeds in
# the free-fall velocity, so the Nusselt number is the rate at the left wall times sqrt(Ra*Pr).
# De Vahl Davis (1983) gives 1.118, 2.243 and 4.519 at Ra 1e3, 1e4 and 1e5, and Le Quéré (1991)
# gives 8.8252 at 1e6.
name: Heated cavity
description: Air rises along a hot wall and sinks along a cold one.
parameters:
  Ra: 1e6    # Rayleigh number
  Pr: 0.71   # Prandtl number
  N: 256     # cells along a side
domain: {x: [0, 1], y: [0, 1], cells: [N, N]}
fluid: {viscosity: sqrt(Pr/Ra)}
scalars:
  temperature:
    diffusivity: 1/sqrt(Ra*Pr)
    reference: 0.5
    buoyancy: [0, 1]
    boundaries: {left: 1, right: 0}
time: {end: 400, until: steady, tolerance: 1e-4}
lines:
  vertical: {from: [0.5, 0], to: [0.5, 1], points: 257}
  horizontal: {from: [0, 0.5], to: [1, 0.5], points: 257}
output:
  frames: {field: temperature, colormap: nightfall, overlays: [contours]}
