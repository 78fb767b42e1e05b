# Von Kármán's (1921) swirling flow, with lengths in sqrt(nu/Omega). The disc flings fluid outwards
# and draws more in along the axis, at a speed of 0.8845. The shear on it is 0.6159 times its speed.
name: Rotating disc
description: A spinning disc pumps fluid in along its axis and out along its face.
parameters:
  N: 12   # cells in a unit of length along the axis
domain: {x: [0, 12], y: [0, 24], cells: [12*N, 3*N], axisymmetric: true}
fluid: {viscosity: 1}
boundaries:
  left:
    - {name: hub, from: 0, to: 12, w: y}
    - {name: ring, from: 12, to: 14, w: y}
    - {name: rim, from: 14, to: 24, w: y}
  right: {type: pressure, p: 0}
  top: outflow
time: {end: 60}
statistics: {from: 50}
probes: {far: [11, 6]}
output:
  frames: {field: w, overlays: [streamlines]}
