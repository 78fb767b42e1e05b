# A closed tank of slow eddies with drops of ink in it, made for stirring in the window.
# Try --set seed=2 for other eddies.
name: Ink tank
description: Drops of ink in slow eddies. Stir them with the mouse.
parameters:
  Re: 6000   # of a unit length and speed; the tank is 16 by 9
  N: 162     # cells across the height
  seed: 1
domain: {x: [0, 16], y: [0, 9], cell_size: 9/N}
fluid: {reynolds: Re}
reference: {length: 1, velocity: 1}
boundaries: {left: slip, right: slip, bottom: slip, top: slip}
initial:
  noise: {amplitude: 0.6, length: 2, seed: seed}
forcing: {drag: 0.02}
dye:
  # Each drop is three inks, one inside another.
  - {circle: {center: [2.9, 5.9], radius: 1.75}, color: "#ff3d7a", until: 0}
  - {circle: {center: [2.9, 5.9], radius: 1.2}, color: "#ff9a6b", until: 0}
  - {circle: {center: [2.9, 5.9], radius: 0.6}, color: "#ffe9c9", until: 0}
  - {circle: {center: [5.4, 2.7], radius: 1.75}, color: "#ff9a1f", until: 0}
  - {circle: {center: [5.4, 2.7], radius: 1.2}, color: "#ffd95a", until: 0}
  - {circle: {center: [5.4, 2.7], radius: 0.6}, color: "#ff5340", until: 0}
  - {circle: {center: [8, 6.1], radius: 1.75}, color: "#12c9b5", until: 0}
  - {circle: {center: [8, 6.1], radius: 1.2}, color: "#b4ffe6", until: 0}
  - {circle: {center: [8, 6.1], radius: 0.6}, color: "#1479e0", until: 0}
  - {circle: {center: [10.6, 2.7], radius: 1.75}, color: "#2f6bff", until: 0}
  - {circle: {center: [10.6, 2.7], radius: 1.2}, color: "#5fd4ff", until: 0}
  - {circle: {center: [10.6, 2.7], radius: 0.6}, color: "#eaf8ff", until: 0}
  - {circle: {center: [13.1, 5.9], radius: 1.75}, color: "#9445f5", until: 0}
  - {circle: {center: [13.1, 5.9], radius: 1.2}, color: "#f06ee0", until: 0}
  - {circle: {center: [13.1, 5.9], radius: 0.6}, color: "#ffd3ee", until: 0}
solver:
  tolerance: 1e-4   # looser than the default, for speed
  dye: {refine: 2}
time: {end: 30}
output:
  frames: {every: 0.1, field: dye, width: 1280}
