# An orifice plate meters the flow of warm engine oil in a pipe. Its taps are one diameter before
# the plate and half a diameter behind it. The standards give no discharge coefficient for so slow
# a flow, so this finds it: see results.discharge in the summary.
name: Orifice meter
description: The discharge coefficient of an orifice plate in a laminar flow of oil.
parameters:
  D: 25 mm       # bore of the pipe
  beta: 0.5      # that of the orifice, over D
  Q: 12 L/min    # flow rate
  N: 32          # cells along the pipe's radius
  area: pi*(beta*D)^2/4
domain:
  axisymmetric: true
  x: [-2*D, 14*D]
  y: [0, D/2]
  cell_size: D/2/N
  refine: {x: [-0.25*D, 0.5*D], growth: 1.06}
fluid: {name: engine-oil, temperature: 60 degC}
reference: {length: D}
boundaries:
  left: {type: inflow, flow_rate: Q, profile: developed}
  right: outflow
bodies:
  - name: plate
    rectangle: {center: [D/64, (1 + beta)*D/2], size: [D/32, D]}
time: {until: steady, tolerance: 1e-4}
probes:
  before: [-D, D/2]
  behind: [D/2, D/2]
results:
  reading: probes.before.p - probes.behind.p
  discharge: Q/area*sqrt((1 - beta^4)*reference.density/(2*(probes.before.p - probes.behind.p)))
output:
  frames: {field: speed, overlays: [streamlines], region: {x: [-D, 4*D], y: [-D/2, D/2]}}
