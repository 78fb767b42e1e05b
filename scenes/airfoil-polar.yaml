# A NACA 0012 at the Reynolds number of a light aircraft's wing, as in NASA's Turbulence Modeling
# Resource. Its codes give Cd 0.0082 at 0°, and Cl 1.091 and Cd 0.0123 at 10°. For the polar:
#   eddyline sweep airfoil-polar --vary 'alpha=-4 to 16 by 2'
name: Turbulent airfoil
description: Lift and drag at a Reynolds number of six million, with no grid to choose.
parameters:
  alpha: 10   # angle of attack, in degrees
  Re: 6e6     # Reynolds number
fluid: {reynolds: Re}
stream: {speed: 1, angle: alpha}
bodies:
  - name: wing
    airfoil: {naca: 0012, sharp: true}
output:
  frames: {field: pressure, overlays: [streamlines], region: {x: [-0.4, 1.6], y: [-0.45, 0.55]}}
