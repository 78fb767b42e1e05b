# A cylinder is towed through still fluid. With --set towed=0 it stands in a stream instead, which
# is the same flow, seen from the cylinder.
name: Towed cylinder
description: A cylinder is towed through still fluid, and leaves a wake.
parameters:
  Re: 40     # Reynolds number
  towed: 1   # the share of the speed that is the cylinder's
  N: 40      # cells across the cylinder
domain: {x: [0, 16], y: [-3, 3], cell_size: 1/N}
fluid: {viscosity: 1/Re}
reference: {length: 1, velocity: 1}
boundaries: {left: periodic, right: periodic, bottom: slip, top: slip}
bodies:
  - name: cylinder
    circle: {center: [14, 0.0071], radius: 0.5}
    motion: {x: -towed*t}
initial: {u: 1 - towed}
time: {end: 10}
statistics: {from: 8}
output:
  frames: {field: vorticity}
