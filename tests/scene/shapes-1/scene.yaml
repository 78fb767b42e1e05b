# Every key for shapes in version 1. What this file means must never change.
version: 1
parameters: {alpha: 10, scale: 0.01, offset: 0.5}
domain: {x: [0, 16], y: [0, 8], cells: [160, 80]}
fluid: {viscosity: 0.01}
bodies:
  - name: naca
    airfoil: {naca: 0012, leading_edge: [1, 1], chord: 2, angle_of_attack: alpha}
  - name: table
    airfoil: {file: wing.dat}
    offset: [1, 3]
  - name: wedge
    polygon: {file: wedge.csv, scale: scale}
    offset: [4, offset]
  - name: plate
    plate: {from: [4, 3], to: [7, 7], thickness: 0.1}
  - name: ring
    image: {file: ring.png, x: [8, 12], y: 1}
  - name: blob
    implicit: "hypot(x - 10, y - 6) - 1"
  - name: pair
    shapes:
      - circle: {center: [13, 1], radius: 0.5}
      - {rectangle: {center: [13, 3], size: [2, 1]}, angle: 90}
  - name: bed
    circle: {center: [13, 5], radius: 0.1}
    repeat: {count: [3, 2], step: [1, 0.5]}
  - name: rotor
    rectangle: {center: [2.5, 6], size: [1, 0.1]}
    pivot: [1.5, 6]
    repeat: {around: 4}
    angle: 45
  - name: tank
    rectangle: {center: [8, 4], size: [15.8, 7.8]}
    invert: true
dye:
  - {polygon: {file: wedge.csv, scale: scale}, color: red}
time: {end: 1}
events:
  - {t: 0.5, add: {name: mark, svg: {file: mark.svg, x: 6, y: [1, 2]}}}
