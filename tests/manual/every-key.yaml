# Every kind of map and every choice of words that a scene can have, for schema_test.py.
version: 1
name: Every key
description: It is read, and never run
parameters: {U: 1}
tables: {pulse: {file: pulse.csv, x: t, y: q, periodic: true}}
domain: {axisymmetric: false, x: [0, 4], y: [0, 2], cell_size: 0.25, refine: {x: [1, 3], y: [0, 2], growth: 1.1}}
fluid: {name: water, reynolds: 10, density: 2}
gravity: [0, -1]
reference: {length: 1, velocity: U, pressure: 0, angle: 0}
boundaries:
  left: {type: inflow, flow_rate: 2*U, profile: developed}
  right: {type: pressure, p: 0}
  bottom: [{type: inflow, v: 0.1*pulse(t), to: 1}, {type: slip, from: 1}]
  top: [{type: wall, u: 1, to: 2, name: belt}, {type: pressure, p: 0, from: 2}]
initial: {u: U, v: 0, noise: {amplitude: 0.1, length: 1, seed: 1}}
forcing: {x: 0, y: 0, drag: 0}
bodies:
  - name: disc
    circle: {center: [1, 1], radius: 0.2}
    invert: false
    motion: {x: 0.1*t}
    surface: {normal: 0, tangential: 0.1*y}
    mount: {mass: 1, inertia: 1, y: {stiffness: 1, damping: 0, load: 0, velocity: 0}, angle: free}
  - name: rest
    shapes:
      - {rectangle: {center: [2, 1], size: [0.2, 0.2]}, angle: 10, pivot: [2, 1], offset: [0, 0]}
      - {ellipse: {center: [2, 0.5], radii: [0.2, 0.1]}, repeat: {count: [2, 1], step: [0.5, 0]}}
      - polygon: {points: [[3, 1], [3.2, 1], [3, 1.2]]}
      - plate: {from: [3, 0.5], to: [3.4, 0.5], thickness: 0.1}
      - airfoil: {naca: 2412, sharp: true, leading_edge: [2, 1.5], chord: 0.5, angle_of_attack: 4}
      - image: {file: mark.png, x: [0.5, 1], y: 0.2}
      - svg: {file: mark.svg, x: [0.5, 1], y: 1.4}
      - dxf: {file: plate.dxf, layer: [plate, holes], scale: 0.01, gap: 0.1}
      - stl: {file: tetrahedron.stl, z: 5, scale: 0.01}
      - implicit: (x - 3.5)^2 + (y - 1.5)^2 - 0.04
zones: [{name: filter, rectangle: {center: [0.2, 1], size: [0.2, 2]}, invert: false, permeability: 1}]
scalars:
  heat:
    {diffusivity: 0.1, initial: 0, source: 0, buoyancy: [0, 1], reference: 0,
     boundaries: {left: 1}, bodies: {disc: {flux: 1}}}
dye: [{circle: {center: [0.3, 1], radius: 0.1}, color: red, from: 0, until: 1, invert: false}]
time: {end: 1, cfl: 1, until: steady, tolerance: 1e-4, accelerate: false}
solver:
  {precision: single, tolerance: 1e-5, advection: auto, viscosity: auto, diffusion: auto,
   dye: {refine: 1, fade: 0}}
statistics: {from: auto}
results: {speed: fluid.max_speed}
probes: {wake: [3.8, 1]}
lines: {across: {from: [3.9, 0], to: [3.9, 2], points: 5}}
output:
  frames:
    - field: speed
      mean: false
      colormap: ember
      range: auto
      region: {x: [0, 4], y: [0, 2]}
      captions: {place: inside, size: 1, color: white}
      background: transparent
      fade: true
      ink: black
      overlays:
        - dye: {}
        - streamlines: {spacing: 0.2}
        - arrows: {spacing: 0.2}
        - tracers: {count: 10, trail: 0}
        - lic: {length: 0.2, strength: 0.5, seed: 0}
        - grid: {every: 1, color: gray}
        - contours: {field: u, count: 3, range: [0, 1], color: black, width: 1, dashed: false}
        - colorbar: {label: q, normalize: true}
        - time: {label: t, normalize: false, units: s, scale: 1, decimals: 1}
        - title: {text: Keys}
  video: {every: 0.5, file: keys.gif, fps: 10, overlays: [grid]}
  tables: {every: 0.1}
  checkpoint: {every: 0.5, from: 0, minutes: 5}
  fields: {every: 0.5, format: npz, variables: [u], coarsen: 1}
  mean_fields: {format: hdf5, variables: [u], coarsen: 1}
events:
  - {t: 0.1, set: {U: 2}}
  - {t: 0.2, add: {name: post, circle: {center: [0.5, 1], radius: 0.1}}}
  - {t: 0.3, until: 0.4, drag: {body: post, to: [0.6, 1], angle: 0}}
  - {t: 0.5, until: 0.6, stir: {at: [1, 1], radius: 0.2, velocity: [0, 1], color: red, scalars: {heat: 1}}}
  - {t: 0.7, remove: post}
  - {t: 0.8, stop: true}
---
# Bodies that conduct cannot be in one scene with bodies that move.
fluid: air
stream: {speed: 1 cm/s, angle: 0, resolution: draft}
bodies:
  - {name: chip, circle: {center: [0, 0], radius: 1 cm}}
  - {name: fin, circle: {center: [3 cm, 0], radius: 1 cm}}
heat:
  initial: 20
  boundaries: {left: {transfer: 10, ambient: 30}}
  bodies:
    chip: {material: copper, power: 1}
    fin: {material: {conductivity: 1, density: 1, heat_capacity: 1}}
scalars: {heat: {diffusivity: 1e-5, bodies: {chip: {solid: {conductivity: 2}}}}}
---
# Nor can they be in one with a turbulence model.
domain: {x: [0, 4], y: [0, 2], cells: [16, 8]}
fluid: {reynolds: 1e5}
turbulence: spalart-allmaras
boundaries:
  left: {type: inflow, u: 1, turbulence: {intensity: 0.05, length: 0.1}}
  right: outflow
  top: {type: wall, roughness: 0.01}
bodies: [{circle: {center: [1, 1], radius: 0.5}, roughness: 0.01}]
time: {end: 1}
