# A foil that heaves and pitches, as a fish's tail does. Its vortices turn the other way from those
# of a cylinder, and form a jet: the mean of cd is below 0, which is thrust. The mean of `power` is
# what the fluid gives the foil, so its negative is what the flapping costs.
name: Flapping foil
description: A foil that heaves and pitches leaves a jet behind it, and makes thrust.
parameters:
  Re: 500      # Reynolds number
  St: 0.3      # Strouhal number, on the heave from peak to peak
  heave: 0.4   # in chords
  pitch: 22    # in degrees
  N: 48        # cells along the chord
domain: {x: [-2, 8], y: [-2.75, 2.75], cell_size: 1/N}
fluid: {reynolds: Re}
boundaries: {left: {type: inflow, u: 1}, right: outflow, bottom: slip, top: slip}
bodies:
  - name: foil
    airfoil: {naca: "0018"}
    motion:
      y: heave*sin(pi*St/heave*t)
      angle: -pitch*cos(pi*St/heave*t)
initial: {u: 1}
time: {end: 24}
output:
  frames:
    every: 0.08
    field: vorticity
    range: [-10, 10]
    region: {x: [-1, 8], y: [-2.25, 2.25]}
    width: 1280
