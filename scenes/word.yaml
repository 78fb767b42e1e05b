# Any picture can be a body: what is dark in it is solid. Here a stream rises through a word.
# For a word of your own, save it black on white and add --set bodies.word.image.file=mine.png.
name: A word in the wind
description: A stream rises through letters that come from an image.
parameters:
  Re: 120   # of a length of 1, which is about half a letter
  N: 24     # cells in that length
domain: {x: [-8, 8], y: [-1, 9], cell_size: 1/N}
fluid: {reynolds: Re}
reference: {length: 1, velocity: 1}
boundaries:
  bottom: {type: inflow, v: 1}
  top: outflow
  left: periodic
  right: periodic
bodies:
  - name: word
    # The picture spans this range of x. With only its lower edge for y, it keeps its proportions.
    image: {file: word.png, x: [-5, 5], y: 0}
solver: {tolerance: 1e-4}   # looser than the default, for speed
time: {end: 30}
output:
  frames: {every: 0.1, field: vorticity, width: 1280}
