# Air passes through the slot and keeps the flow on the flap attached. Each part has its own forces,
# and results.lift is that of the two together, on the chord of the main part.
name: Wing with a flap
description: A slotted flap nearly doubles the lift of a wing at landing speed.
parameters:
  speed: 30 m/s
  chord: 1.2 m   # of the main part
  alpha: 4       # angle of attack, in degrees
  flap: 20       # the flap's deflection, in degrees
fluid: air
stream: {speed: speed, angle: alpha, resolution: fine}
reference: {length: chord}
bodies:
  - name: main
    airfoil: {naca: 2412, sharp: true, chord: chord}
  - name: flap
    airfoil:
      naca: 0012
      sharp: true
      chord: 0.3*chord
      leading_edge: [0.98*chord, -0.06*chord]
      angle_of_attack: flap
results:
  lift: bodies.main.cl + bodies.flap.cl
  drag: bodies.main.cd + bodies.flap.cd
output:
  frames:
    field: speed
    overlays: [streamlines]
    region: {x: [-0.3*chord, 1.7*chord], y: [-0.55*chord, 0.45*chord]}
