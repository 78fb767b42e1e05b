# Blood pulses through an artery that has narrowed. The flow rate comes from heartbeat.csv, which is
# a made-up beat of about a carotid's size; put a measured one in its place. The wall is rigid.
name: Pulsing stenosis
description: Blood jets through a narrowed artery, and shears its wall at each beat.
parameters:
  D: 6 mm         # bore of the healthy artery
  narrowing: 0.4  # the share of that bore that is lost at the throat
  beat: 0.8 s
  N: 24           # cells along the radius
tables:
  pulse: {file: heartbeat.csv, periodic: true}
domain:
  axisymmetric: true
  x: [-4*D, 24*D]
  y: [0, 0.55*D]
  cell_size: D/2/N
  refine: {x: [-D, D], growth: 1.03}
fluid: blood
reference: {length: D, velocity: 0.2 m/s}
boundaries:
  left: [{name: inlet, type: inflow, to: D/2, flow_rate: pulse(t)/6e7, profile: developed}]   # from mL/min
  right: outflow
bodies:
  - name: wall
    implicit: D/2*(1 - narrowing*if(abs(x) < D, (1 + cos(pi*x/D))/2, 0)) - y
time: {end: 2*beat}
statistics: {from: beat}
output:
  frames: {every: beat/40, field: speed, region: {x: [-2*D, 10*D], y: [-0.55*D, 0.55*D]}}
