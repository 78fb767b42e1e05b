# Two scoops on a shaft, which the wind spins up from rest. The damping stands for a generator: the
# mean of `power` is what it takes. The column `angle` of forces.csv counts the turns.
name: Savonius rotor
description: The wind spins up a rotor of two scoops.
parameters:
  Re: 600      # Reynolds number, on the rotor's diameter
  load: 0.03   # the generator's torque for each radian in unit time
  N: 48        # cells across the rotor
domain: {x: [-2.5, 6.5], y: [-4.25, 4.25], cell_size: 1/N}
fluid: {reynolds: Re}
reference: {length: 1}
boundaries: {left: {type: inflow, u: 1}, right: outflow, bottom: slip, top: slip}
bodies:
  - name: rotor
    implicit: max(abs(hypot(x, y - 0.2) - 0.28) - 0.022, -x)   # half a ring
    pivot: [0, 0]
    repeat: {around: 2}
    mount:
      inertia: 0.15
      angle: {damping: load}
initial: {u: 1}
time: {end: 30}
output:
  frames:
    every: 0.1
    field: vorticity
    range: [-12, 12]
    region: {x: [-1.5, 6.5], y: [-2, 2]}
    width: 1280
