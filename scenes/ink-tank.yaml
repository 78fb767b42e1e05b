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
  noise: {amplitude: 0.55, length: 2.6, seed: seed}
forcing: {drag: 0.02}
dye:
  - {circle: {center: [3, 6], radius: 1.4}, color: "#ff4f7b", until: 0}
  - {circle: {center: [5.3, 2.8], radius: 1.4}, color: "#ffb13d", until: 0}
  - {circle: {center: [8, 6], radius: 1.4}, color: "#2fe0c8", until: 0}
  - {circle: {center: [10.7, 2.8], radius: 1.4}, color: "#3b82ff", until: 0}
  - {circle: {center: [13, 6], radius: 1.4}, color: "#b75cff", until: 0}
solver:
  dye: {refine: 2}
time: {end: 30}
output:
  frames: {every: 0.1, field: dye, width: 1280}
