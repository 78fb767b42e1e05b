# A layer that is heated from below. It stays at rest up to Ra 1707.76 (Chandrasekhar, 1961), turns
# over in steady rolls above that, and breaks up into plumes as Ra grows. The Nusselt number is the
# rate at the bottom times sqrt(Ra*Pr)/W. Try --set Ra=5000.
name: Rayleigh-Bénard convection
description: A layer that is heated from below turns over in cells and plumes.
parameters:
  Ra: 2e6   # Rayleigh number
  Pr: 2     # Prandtl number
  W: 4      # width over depth
  N: 96     # cells across the depth
domain: {x: [0, W], y: [0, 1], cell_size: 1/N}
fluid: {viscosity: sqrt(Pr/Ra)}
boundaries: {left: periodic, right: periodic}
initial:
  noise: {amplitude: 0.01, length: 0.25}
scalars:
  temperature:
    diffusivity: 1/sqrt(Ra*Pr)
    reference: 0.5
    buoyancy: [0, 1]
    initial: 1 - y
    boundaries: {bottom: 1, top: 0}
time: {end: 80}
output:
  frames: {every: 0.4, field: temperature, colormap: nightfall, width: 1280}
