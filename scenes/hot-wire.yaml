# A heated wire in a breeze, in real units. The stream chooses the domain, the grid and when to stop.
# The summary's heat.wire has the watts that each metre of wire loses, and its Nusselt number.
# Try --set 'U=1 m/s', where the wake is steady, or --set fluid=water --set 'U=10 cm/s'.
name: Hot wire in a breeze
description: The heat that air takes from a wire, with no grid to choose.
parameters:
  U: 3 m/s       # the wind
  D: 0.5 mm      # the wire's diameter
  hot: 60 degC   # its temperature
fluid: air
stream: {speed: U}
bodies:
  - name: wire
    circle: {center: [0, 0], radius: D/2}
heat:
  bodies: {wire: hot}
