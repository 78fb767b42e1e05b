# The room of Nielsen (1990), with his proportions: a jet from a slot runs along the ceiling, down
# the far wall, and back through where people sit. The scalar is the time since the air came in.
name: Ventilated room
description: A jet along the ceiling stirs a room, and the age of the air shows where it lingers.
parameters:
  H: 3 m          # the room's height; it is three times as long
  U: 0.455 m/s    # speed in the slot
  N: 72           # cells in the height
domain: {x: [0, 3*H], y: [0, H], cells: [2*N, N]}
fluid: air
turbulence: spalart-allmaras
reference: {length: H, velocity: U}
boundaries:
  left: [{name: slot, from: 0.944*H, to: H, type: inflow, u: U, turbulence: 0.04}]
  right: [{name: vent, from: 0, to: 0.16*H, type: outflow}]
scalars:
  age: {diffusivity: 2e-5, source: 1, boundaries: {slot: 0}}
time: {until: steady}
lines:
  near: {from: [H, 0], to: [H, H]}
  far: {from: [2*H, 0], to: [2*H, H]}
output:
  frames: {field: age, overlays: [streamlines]}
