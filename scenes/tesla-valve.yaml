# Tesla's valve has no moving part, yet it resists one direction more than the other. The easy way,
# the stream keeps to the zigzag. The hard way, it runs straight on into each loop, and is thrown
# back against itself. Run it again with --set forward=1: the ratio of the two drops in pressure,
# boundaries.left.pressure in summary.json, is the diodicity: 2.6 to 2.7 here, and 1 in slow flow.
name: Tesla valve
description: A valve with no moving part turns a stream against itself.
parameters:
  forward: 0   # 1 turns the valve around, so that the stream goes the easy way
  Re: 200      # of the channel's width, which is 1
  N: 16        # cells across the channel
  pairs: 2     # of loops, one above and one below
  # The zigzag has legs of this slope and length. Its first corner is at [0, H].
  slope: rad(22.5)
  leg: 5.8
  L: leg*cos(slope)
  H: leg*sin(slope)/2
  # Each loop goes around a circle of radius R that touches both legs of a corner.
  R: 1.3
  C: R/sin(slope)       # from the corner to its centre
  X: C*cos(slope)^2     # and to the points at which it touches
  Y: R*cos(slope)
  k: (R - 0.5)/R        # the size of the island, relative to that
domain: {x: [-L - 1.5, 2*pairs*L + 1.5], y: [-3.25, 3.25], cell_size: 1/N}
fluid: {reynolds: Re}
reference: {length: 1, velocity: 1}
boundaries:
  left: {type: inflow, u: cos(slope), v: sin(slope)}
  right: outflow
bodies:
  - name: block
    invert: true   # these shapes are the hollow in it
    angle: 180*forward
    pivot: [(pairs - 0.5)*L, 0]
    shapes:
      - plate: {from: [-2*L, -3*H], to: [X, H + Y], thickness: 1}
      - repeat: {count: [pairs, 1], step: [2*L, 0]}
        shapes:
          - plate: {from: [0, H], to: [L + X, -H - Y], thickness: 1}
          - plate: {from: [L, -H], to: [2*L + X, H + Y], thickness: 1}
          - circle: {center: [C, H], radius: R + 0.5}
          - circle: {center: [L + C, -H], radius: R + 0.5}
          - polygon: {points: [[0, H], [X, H - Y], [X, H + Y]]}
          - polygon: {points: [[L, -H], [L + X, -H - Y], [L + X, -H + Y]]}
  - name: islands
    angle: 180*forward
    pivot: [(pairs - 0.5)*L, 0]
    repeat: {count: [pairs, 1], step: [2*L, 0]}
    shapes:
      - circle: {center: [C, H], radius: k*R}
      - polygon: {points: [[C - k*C, H], [C - k*(C - X), H - k*Y], [C - k*(C - X), H + k*Y]]}
      - circle: {center: [L + C, -H], radius: k*R}
      - polygon:
          points: [[L + C - k*C, -H], [L + C - k*(C - X), -H - k*Y], [L + C - k*(C - X), -H + k*Y]]
solver: {tolerance: 1e-4}   # looser than the default, for speed
time: {end: 80}
output:
  frames:
    every: 0.25
    field: speed
    overlays: [{tracers: {count: 2500, trail: 0.8}}]
    width: 1600
