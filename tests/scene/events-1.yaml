# Dye, overlays and each kind of event. It must keep its meaning for good: add to it, but change
# nothing.
name: Every event
description: Dye, overlays and events
parameters: {U: 1, Re: 100, late: 3}
domain: {x: [0, 4], y: [0, 2], cells: [40, 20]}
fluid: {reynolds: Re}
boundaries:
  left: {type: inflow, u: U}
  right: outflow
bodies:
  - name: disc
    circle: {center: [1, 1], radius: 0.2}
  - polygon: {points: [[2, 0.5], [2.6, 0.5], [2, 1.1]]}
initial: {u: U}
dye:
  - {name: smoke, rectangle: {center: [0.2, 1], size: [0.1, 0.3]}, angle: 90, color: "#f80"}
  - {circle: {center: [3, 1], radius: 0.1}, color: "#1020fF", until: 0}
  - {ellipse: {center: [3, 0.5], radii: [0.2, 0.1]}, color: White, from: 1, until: 2}
time: {end: 2}
solver: {precision: double, dye: {refine: 2, fade: 0.5}}
output:
  frames:
    every: 0.5
    field: dye
    overlays: [dye, streamlines, arrows: {spacing: 0.25}, {tracers: {count: 500, trail: 0.2}}]
events:
  - {t: late, stop: true}
  - {t: 0.25, set: {U: 2, late: 0, time.end: 4}}
  - {t: 0.5, until: 0.75, drag: {body: body2, to: [2.3, 1.2], angle: 90}}
  - {t: 1, until: 1.5, stir: {at: [3, U], radius: 0.2, velocity: [0, -1], color: "#0f0"}}
  - {t: 1.25, remove: disc}
  - t: 1.25
    add: {rectangle: {center: [1, 1], size: [0.1, 0.8]}}
