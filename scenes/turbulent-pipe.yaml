# Water at a Reynolds number of 100,000. The probes lie where the flow has developed, and Prandtl's
# law gives the friction factor there as 0.0180. Try --set 'k=0.15 mm', as of galvanised steel.
name: Turbulent pipe
description: The pressure that water loses in a smooth or a rough pipe.
parameters:
  D: 50 mm     # bore
  U: 2 m/s     # mean speed
  k: 0 mm      # roughness of the wall
  N: 16        # cells along the radius
domain: {axisymmetric: true, x: [0, 80*D], y: [0, D/2], cells: [10*N, N]}
fluid: water
turbulence: spalart-allmaras
reference: {length: D, velocity: U}
boundaries:
  left: {type: inflow, u: U}
  right: outflow
  top: {type: wall, roughness: k}
time: {until: steady}
probes:
  before: [55*D, 0]
  behind: [75*D, 0]
results:
  friction_factor: (probes.before.p - probes.behind.p)/20/(reference.density*U^2/2)
lines:
  across: {from: [70*D, 0], to: [70*D, D/2]}
output:
  frames: {field: speed, region: {x: [0, 30*D], y: [-D/2, D/2]}}
