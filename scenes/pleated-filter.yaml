# One pleat of an air filter, between two planes of symmetry. Deeper or closer pleats give more
# medium, but narrower channels, so some pitch has the least loss. Find it with
#   eddyline sweep pleated-filter --vary 'pitch=2 mm,3 mm,4 mm,6 mm,9 mm'
name: Pleated filter
description: The pressure that air loses in a pleat of filter paper.
parameters:
  U: 0.5 m/s          # speed of the air towards the filter
  pitch: 4 mm         # from one pleat to the next
  depth: 20 mm
  thickness: 0.4 mm   # of the paper
  K: 4e-11            # its permeability, in m^2
  N: 48               # cells across a pleat
domain: {x: [-0.3*depth, 1.7*depth], y: [0, pitch], cell_size: pitch/N, refine: {x: [-thickness, depth + thickness], growth: 1.1}}
fluid: air
reference: {length: pitch}
boundaries: {left: {type: inflow, u: U}, right: outflow, bottom: slip, top: slip}
zones:
  - name: paper
    permeability: K
    shapes:
      - plate: {from: [0, 0], to: [depth, pitch/2], thickness: thickness}
      - plate: {from: [0, pitch], to: [depth, pitch/2], thickness: thickness}
time: {until: steady, tolerance: 1e-4}
output:
  frames: {field: pressure, overlays: [streamlines]}
