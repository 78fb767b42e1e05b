# A smoke tunnel. Streaks of dye from a rake show the vortices that a cylinder sheds, and there is
# room for shapes of your own. Try --set Re=40, where the wake settles down, or --set N=40.
name: Wind tunnel
description: Streaks of dye roll up into the vortex street behind a cylinder.
parameters:
  Re: 180   # Reynolds number
  N: 20     # cells across the cylinder
domain: {x: [-3.5, 12.5], y: [-4, 4], cell_size: 1/N}
fluid: {reynolds: Re}
reference: {length: 1, velocity: 1}
boundaries:
  left: {type: inflow, u: 1}
  right: outflow
  bottom: slip
  top: slip
bodies:
  - name: cylinder
    circle: {center: [0, 0], radius: 0.5}
initial:
  u: 1
  v: 0.8*exp(-((x - 1.2)^2 + y^2))   # a nudge, so that the shedding starts at once
dye:
  # The rake
  - {rectangle: {center: [-3.45, 3.0], size: [0.2, 0.16]}, color: "#6a3fc0"}
  - {rectangle: {center: [-3.45, 2.25], size: [0.2, 0.16]}, color: "#a93fc4"}
  - {rectangle: {center: [-3.45, 1.6], size: [0.2, 0.16]}, color: "#e8408f"}
  - {rectangle: {center: [-3.45, 1.05], size: [0.2, 0.16]}, color: "#ff5f56"}
  - {rectangle: {center: [-3.45, 0.55], size: [0.2, 0.16]}, color: "#ffa23e"}
  - {rectangle: {center: [-3.45, 0.13], size: [0.2, 0.2]}, color: "#ffe08a"}
  - {rectangle: {center: [-3.45, -0.13], size: [0.2, 0.2]}, color: "#b8fff0"}
  - {rectangle: {center: [-3.45, -0.55], size: [0.2, 0.16]}, color: "#3fe0d8"}
  - {rectangle: {center: [-3.45, -1.05], size: [0.2, 0.16]}, color: "#27a9f5"}
  - {rectangle: {center: [-3.45, -1.6], size: [0.2, 0.16]}, color: "#3f74f5"}
  - {rectangle: {center: [-3.45, -2.25], size: [0.2, 0.16]}, color: "#4f55dc"}
  - {rectangle: {center: [-3.45, -3.0], size: [0.2, 0.16]}, color: "#4a3fb0"}
  # Its streaks, drawn ahead at the start
  - {rectangle: {center: [4.5, 3.0], size: [16, 0.16]}, color: "#6a3fc0", until: 0}
  - {rectangle: {center: [4.5, 2.25], size: [16, 0.16]}, color: "#a93fc4", until: 0}
  - {rectangle: {center: [4.5, 1.6], size: [16, 0.16]}, color: "#e8408f", until: 0}
  - {rectangle: {center: [4.5, 1.05], size: [16, 0.16]}, color: "#ff5f56", until: 0}
  - {rectangle: {center: [4.5, 0.55], size: [16, 0.16]}, color: "#ffa23e", until: 0}
  - {rectangle: {center: [4.5, 0.13], size: [16, 0.2]}, color: "#ffe08a", until: 0}
  - {rectangle: {center: [4.5, -0.13], size: [16, 0.2]}, color: "#b8fff0", until: 0}
  - {rectangle: {center: [4.5, -0.55], size: [16, 0.16]}, color: "#3fe0d8", until: 0}
  - {rectangle: {center: [4.5, -1.05], size: [16, 0.16]}, color: "#27a9f5", until: 0}
  - {rectangle: {center: [4.5, -1.6], size: [16, 0.16]}, color: "#3f74f5", until: 0}
  - {rectangle: {center: [4.5, -2.25], size: [16, 0.16]}, color: "#4f55dc", until: 0}
  - {rectangle: {center: [4.5, -3.0], size: [16, 0.16]}, color: "#4a3fb0", until: 0}
solver:
  tolerance: 1e-4   # looser than the default, for speed
  dye: {refine: 2}
time: {end: 40}
probes: {wake: [4, 0]}
output:
  frames: {every: 0.2, field: dye, width: 1280}
