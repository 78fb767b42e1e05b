# Schäfer-Turek 2D-2 with the jets of Rabault et al. (2019), on a grid that has its mean drag within
# 1%. One jet blows as much as the other sucks. Steer Q in the window, or from Python, where
# CylinderJets-v0 is built on this scene.
name: Cylinder with jets
description: Two opposed jets, with which the shedding behind a cylinder can be calmed.
parameters:
  Q: 0      # the flow rate out of the upper jet, and into the lower; keep it within ±0.01
  w: rad(10)  # the angle that a jet spans
  H: 0.41   # the channel's height
  D: 0.1    # the cylinder's diameter
  N: 24     # cells across it
domain:
  x: [0, 2.2]
  y: [0, H]
  cell_size: D/N
  refine: {x: [0.2 - D/2, 0.2 + D/2], y: [0.2 - D/2, 0.2 + D/2], growth: 1 + 2.5/N}
fluid: {viscosity: 1e-3, density: 1}
reference: {length: D, velocity: 1}
boundaries:
  left: {type: inflow, u: 6*y*(H - y)/H^2}
  right: outflow
  bottom: wall
  top: wall
bodies:
  - name: cylinder
    circle: {center: [0.2, 0.2], radius: D/2}
    surface:
      normal: >-
        Q*pi/(w*D)*if(abs(x - 0.2) < D/2*sin(w/2),
        sign(y - 0.2)*cos(pi/w*asin((x - 0.2)/(D/2))), 0)
probes: {wake: [0.35, 0.2]}
time: {end: 8}
statistics: {from: 7}
