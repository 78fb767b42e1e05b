# A chip under a finned heat sink, in a duct of air. Powers are for each metre of depth, so a sink
# that is 40 mm deep takes 1.2 W here. The answer is heat.chip.max_temperature in the summary.
name: Heat sink
description: A stream of air cools a chip through the fins of an aluminium sink.
parameters:
  speed: 0.4 m/s
  power: 30    # watts for each metre of depth
  fin: 5 mm    # the height of the fins
  N: 48        # cells across the duct
domain:
  x: [-20 mm, 100 mm]
  y: [0, 12 mm]
  cell_size: 0.012/N
  refine: {x: [-3 mm, 30 mm], y: [0, 12 mm], growth: 1.05}
fluid: air
boundaries: {left: {type: inflow, u: speed}, right: outflow}
bodies:
  - name: sink
    shapes:
      - rectangle: {center: [12.5 mm, 1 mm], size: [25 mm, 2 mm]}
      - rectangle: {center: [0.5 mm, 0.002 + fin/2], size: [1 mm, fin]}
        repeat: {count: [4, 1], step: [8 mm, 0]}
  - name: chip
    rectangle: {center: [12.5 mm, 0.5 mm], size: [8 mm, 1 mm]}
reference: {length: 25 mm}
heat:
  bodies:
    sink: {material: aluminium}
    chip: {material: silicon, power: power}
time: {until: steady, tolerance: 1e-4}
output:
  frames:
    field: temperature
    region: {x: [-8 mm, 52 mm], y: [0, 12 mm]}
    overlays: [streamlines]
    width: 1280
