# A NACA 0012 airfoil in an unbounded stream at Re 1000, where its flow is steady below 8°.
# Di Ilio et al. (arXiv:2006.10487) plot Cd 0.12 at 0°, and Cd 0.125 and Cl 0.204 at 4°.
# Try --set alpha=15, where it stalls and sheds vortices, or --set bodies.airfoil.airfoil.naca=4412.
name: NACA 0012 airfoil
description: Lift, drag and surface pressure of an airfoil in open air, on a stretched grid.
parameters:
  alpha: 4   # angle of attack, in degrees
  Re: 1000   # Reynolds number
  N: 128     # cells along the chord
domain:
  x: [-40, 40]
  y: [-40, 40]
  cell_size: 1/N
  refine: {x: [-0.125, 1.25], y: [-0.25, 0.25], growth: 1.05}
fluid: {reynolds: Re}
boundaries:
  left: {type: inflow, u: 1}
  right: outflow
  bottom: slip
  top: slip
bodies:
  - name: airfoil
    airfoil: {naca: 0012, leading_edge: [0, 0], chord: 1, angle_of_attack: alpha}
initial: {u: 1}
time: {end: 30}
output:
  frames:
    field: vorticity
    region: {x: [-0.5, 2.5], y: [-0.7, 0.7]}
    overlays: [streamlines]
