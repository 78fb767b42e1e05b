# The cases of `eddyline validate`, with their published values.
#
#   scene      a bundled one
#   runs       the overrides of each run, if there are any
#   quick      more overrides, for --quick; a case without them is not part of it
#   readings   named numbers, each from `run` (default 0) and one of
#                summary: PATH
#                table, x, y, and perhaps the first x, `from`, with one of
#                  at: X           y there
#                  zero: N         the x of y's N-th change of sign, from 0; -1 is the last
#                  wave: F(t)      twice the mean of y·F
#                  against: RUN    the standard deviation of y from that run's
#                  points: [...]   the largest distance in y from these
#   checks     `value`, an expression of the readings, must lie within `percent` of `published`, or
#              `between` two numbers; `quick` takes the place of either on the coarser grid
#   plot       a curve of a table, perhaps with published `points`

taylor-green:
  title: Decaying vortices
  source: the exact solution of Taylor and Green (1937), Proc. R. Soc. A 158, 499
  scene: taylor-green
  runs:
    - [N=32, nu=0.1, time.end=2, solver.precision=double, solver.advection=blended]
    - [N=64, nu=0.1, time.end=2, solver.precision=double, solver.advection=blended]
    - [N=32, nu=0.1, time.end=2, solver.precision=double]
  quick: []
  readings:
    coarse: {run: 0, table: history.csv, x: t, y: kinetic_energy, at: 2}
    fine: {run: 1, table: history.csv, x: t, y: kinetic_energy, at: 2}
    spectral: {run: 2, table: history.csv, x: t, y: kinetic_energy, at: 2}
  checks:
    Kinetic energy: {value: fine, published: pi^2*exp(-0.8), percent: 0.1}
    The same, spectral: {value: spectral, published: pi^2*exp(-0.8), percent: 1e-6}
    Order:
      value: log((coarse - pi^2*exp(-0.8))/(fine - pi^2*exp(-0.8)))/log(2)
      between: [1.9, 2.1]

poiseuille:
  title: A channel that pressure drives, on equal and on stretched cells
  source: the exact solution
  scene: poiseuille
  runs:
    - [N=32, solver.precision=double]
    - [N=16, "domain.refine={y: [0, 0.25], growth: 1.1}", solver.precision=double]
    - [N=32, "domain.refine={y: [0, 0.25], growth: sqrt(1.1)}", solver.precision=double]
  quick: []
  readings:
    rate: {summary: boundaries.left.flow_rate.last}
    peak: {table: lines/across.csv, x: y, y: u, at: 0.5}
    coarse: {run: 1, summary: boundaries.left.flow_rate.last}
    fine: {run: 2, summary: boundaries.left.flow_rate.last}
  checks:
    Flow rate: {value: rate, published: 2/3, percent: 0.25}
    Peak speed: {value: peak, published: 1, percent: 0.1}
    Order on stretched cells: {value: log((coarse - 2/3)/(fine - 2/3))/log(2), between: [1.8, 2.2]}

tilted-channel:
  title: A channel at 26.6° to the grid
  source: the exact solution
  scene: tilted-channel
  runs: [[N=16, solver.precision=double], [N=64, solver.precision=double]]
  quick: []
  readings:
    coarse: {run: 0, summary: fluid.u.last}
    fine: {run: 1, summary: fluid.u.last}
  checks:
    Mean speed: {value: fine*sqrt(5)/2, published: 2/3, percent: 0.2}
    Order:
      value: log((coarse - 4/3/sqrt(5))/(fine - 4/3/sqrt(5)))/log(4)
      between: [1.8, 2.2]

schaefer-turek-2d1:
  title: A cylinder in a channel at Re 20
  source: Schäfer and Turek (1996), Notes Numer. Fluid Mech. 52, 547, with the values of Nabh (1998)
  scene: schaefer-turek-2d1
  readings:
    cd: {summary: bodies.cylinder.cd.last}
    cl: {summary: bodies.cylinder.cl.last}
    front: {summary: probes.front.p.last}
    back: {summary: probes.back.p.last}
  checks:
    Cd: {value: cd, published: 5.57954, percent: 0.1}
    Cl: {value: cl, published: 0.010619, percent: 5}   # it is 0.2% of the force
    Pressure difference: {value: front - back, published: 0.11752, percent: 1}

schaefer-turek-2d2:
  title: The same at Re 100, shedding
  source: Schäfer and Turek (1996), with the values of the FeatFlow benchmarks (TU Dortmund)
  scene: schaefer-turek-2d2
  readings:
    cd: {summary: bodies.cylinder.cd.max}
    cl: {summary: bodies.cylinder.cl.max}
    st: {summary: bodies.cylinder.strouhal}
  checks:
    Largest Cd: {value: cd, published: 3.22739, percent: 1}
    Largest Cl: {value: cl, published: 0.98657, percent: 1.5}
    Strouhal number: {value: st, published: 0.30184, percent: 1}
  plot: {title: Lift coefficient, table: forces.csv, x: t, y: cl, from: 0.1}

lid-driven-cavity:
  title: A lid-driven cavity at Re 1000
  source: Botella and Peyret (1998), Computers & Fluids 27, 421, mirrored for a lid that moves to the right
  scene: lid-driven-cavity
  readings:
    u: &vertical
      table: lines/vertical.csv
      x: y
      y: u
      points: [[0.0547, -0.1812881], [0.0625, -0.2023300], [0.0703, -0.2228955], [0.1016, -0.3004561],
        [0.1719, -0.3885691], [0.2813, -0.2803696], [0.4531, -0.1081999], [0.5000, -0.0620561],
        [0.6172, 0.0570178], [0.7344, 0.1886747], [0.8516, 0.3372212], [0.9531, 0.4723329],
        [0.9609, 0.5169277], [0.9688, 0.5808359], [0.9766, 0.6644227]]
    v:
      table: lines/horizontal.csv
      x: x
      y: v
      points: [[0.0625, 0.2807056], [0.0703, 0.2962703], [0.0781, 0.3099097], [0.0938, 0.3330442],
        [0.1563, 0.3769189], [0.2266, 0.3339924], [0.2344, 0.3253592], [0.5000, 0.0257995],
        [0.8047, -0.3202137], [0.8594, -0.4264545], [0.9063, -0.5264392], [0.9453, -0.4103754],
        [0.9531, -0.3553213], [0.9609, -0.2936869], [0.9688, -0.2279225]]
  checks:
    Largest error in u on the vertical centre line: {value: u, between: [0, 0.005]}
    Largest error in v on the horizontal one: {value: v, between: [0, 0.005]}
  plot: {<<: *vertical, title: u on the vertical centre line}

cylinder-40:
  title: A cylinder in open flow at Re 40
  source: Fornberg (1980), J. Fluid Mech. 98, 819
  scene: cylinder
  runs: [[Re=40]]
  quick: [N=16, domain.refine.growth=1.12, initial.v=0, time.end=60, statistics.from=50]
  readings:
    cd: {summary: bodies.cylinder.cd.last}
    end: {table: lines/wake.csv, x: x, y: u, from: 0.6, zero: 0}
  checks:
    Cd: {value: cd, published: 1.498, percent: 2, quick: 4}
    Length of the wake: {value: end - 0.5, published: 2.24, percent: 2, quick: 4}

cylinder-100:
  title: The same at Re 100, shedding
  source: the computations in wide domains that Qu et al. (2013), J. Fluids Struct. 39, 347, collect
  scene: cylinder
  readings:
    cd: {summary: bodies.cylinder.cd.mean}
    high: {summary: bodies.cylinder.cl.max}
    low: {summary: bodies.cylinder.cl.min}
    st: {summary: bodies.cylinder.strouhal}
  checks:
    Mean Cd: {value: cd, between: [1.31, 1.35]}
    Amplitude of Cl: {value: (high - low)/2, between: [0.31, 0.34]}
    Strouhal number: {value: st, between: [0.163, 0.167]}

square-cylinder:
  title: A square cylinder at Re 100
  source: >-
    Sohankar, Norberg and Davidson (1998), Int. J. Numer. Methods Fluids 26, 39; Darekar and Sherwin
    (2001); and Sharma and Eswaran (2004), all at a blockage of 5%
  scene: square-cylinder
  readings:
    cd: {summary: bodies.square.cd.mean}
    rms: {summary: bodies.square.cl.std}
    st: {summary: bodies.square.strouhal}
  checks:
    Mean Cd: {value: cd, between: [1.46, 1.494]}
    Rms of Cl: {value: rms, between: [0.139, 0.1922]}
    Strouhal number: {value: st, published: 0.1488, percent: 1}

naca-0012:
  title: A NACA 0012 airfoil at Re 1000
  source: Kurtulus (2015), Int. J. Micro Air Veh. 7, 301, and Di Ilio et al., arXiv:2006.10487, read off their plots
  scene: naca-0012
  runs: [[alpha=0], [alpha=4]]
  quick: [N=80, domain.refine.growth=1.15, time.end=8, statistics.from=7]
  readings:
    cd_0: {run: 0, summary: bodies.airfoil.cd.last}
    cl_0: {run: 0, summary: bodies.airfoil.cl.last}
    cd_4: {run: 1, summary: bodies.airfoil.cd.last}
    cl_4: {run: 1, summary: bodies.airfoil.cl.last}
  checks:
    Cd at 0°: {value: cd_0, published: 0.12, percent: 5, quick: 10}
    Cl at 0°: {value: cl_0, between: [-0.001, 0.001]}
    Cd at 4°: {value: cd_4, published: 0.125, percent: 5, quick: 10}
    Cl at 4°: {value: cl_4, published: 0.204, percent: 5, quick: 10}

backward-step:
  title: A backward-facing step at Re 800
  source: Gartling (1990), Int. J. Numer. Meth. Fluids 11, 953
  scene: backward-step
  readings:
    lower: {table: lines/lower.csv, x: x, y: vorticity, zero: -1}
    leaves: {table: lines/upper.csv, x: x, y: vorticity, zero: 0}
    returns: {table: lines/upper.csv, x: x, y: vorticity, zero: -1}
  checks:
    Lower reattachment: {value: lower, published: 6.10, percent: 2}
    Upper separation: {value: leaves, published: 4.85, percent: 2}
    Upper reattachment: {value: returns, published: 10.48, percent: 2}
  plot:
    title: Vorticity on the upper wall
    table: lines/upper.csv
    x: x
    y: vorticity
    points: [[4.85, 0], [10.48, 0]]

heated-cavity-1e3:
  title: A heated cavity at Ra 10³
  source: &davis de Vahl Davis (1983), Int. J. Numer. Meth. Fluids 3, 249
  scene: heated-cavity
  runs: [[Ra=1e3]]
  quick: [N=32]
  readings: &rates
    hot: {summary: scalars.temperature.rate.left.last}
    cold: {summary: scalars.temperature.rate.right.last}
  checks:
    Mean Nusselt number: {value: hot*sqrt(0.71e3), published: 1.118, percent: 0.5}
    Heat out over heat in: &balance {value: -cold/hot, published: 1, percent: 0.1}

heated-cavity-1e4:
  title: The same at Ra 10⁴
  source: *davis
  scene: heated-cavity
  runs: [[Ra=1e4]]
  quick: [N=64]
  readings: *rates
  checks:
    Mean Nusselt number: {value: hot*sqrt(0.71e4), published: 2.243, percent: 0.5}
    Heat out over heat in: *balance

heated-cavity-1e5:
  title: The same at Ra 10⁵
  source: *davis
  scene: heated-cavity
  runs: [[Ra=1e5]]
  readings: *rates
  checks:
    Mean Nusselt number: {value: hot*sqrt(0.71e5), published: 4.519, percent: 0.5}
    Heat out over heat in: *balance

heated-cavity-1e6:
  title: The same at Ra 10⁶
  source: Le Quéré (1991), Computers & Fluids 20, 29
  scene: heated-cavity
  readings: *rates
  checks:
    Mean Nusselt number: {value: hot*sqrt(0.71e6), published: 8.8252, percent: 0.5}
    Heat out over heat in: *balance

convection-onset:
  title: The onset of convection, from the growth of one pair of rolls on either side of it
  source: Chandrasekhar (1961), Hydrodynamic and Hydromagnetic Stability, chapter II
  scene: rayleigh-benard
  runs:
    - [Ra=1660, N=64, Pr=1, W=2*pi/3.117, initial=null, output=null, time.end=40, solver.precision=double,
       &rolls scalars.temperature.initial=1 - y + 1e-4*sin(pi*y)*cos(3.117*x)]
    - [Ra=1760, N=64, Pr=1, W=2*pi/3.117, initial=null, output=null, time.end=40, solver.precision=double,
       *rolls]
  quick: [N=32]
  readings:   # by t = 20 the other modes have died away
    a: {run: 0, table: history.csv, x: t, y: kinetic_energy, at: 20}
    b: {run: 0, table: history.csv, x: t, y: kinetic_energy, at: 40}
    c: {run: 1, table: history.csv, x: t, y: kinetic_energy, at: 20}
    d: {run: 1, table: history.csv, x: t, y: kinetic_energy, at: 40}
  checks:
    Critical Ra: {value: 1660 + 100*log(b/a)/(log(b/a) - log(d/c)), published: 1707.76, percent: 1}

couette:
  title: A rod that turns in a pipe
  source: the exact solution
  scene: couette
  runs: [[N=10, solver.precision=double], [N=40, solver.precision=double]]
  readings:
    coarse: {run: 0, summary: bodies.rod.moment.last}
    fine: {run: 1, summary: bodies.rod.moment.last}
  checks:
    Torque: {value: -fine, published: 8*pi/3, percent: 1}
    Order: {value: log((coarse + 8*pi/3)/(fine + 8*pi/3))/log(4), between: [1.7, 2.4]}

added-mass:
  title: A cylinder that accelerates from rest
  source: the exact solution for potential flow
  scene: oscillating-cylinder
  runs: [[Re=1e6, N=40, "bodies.cylinder.motion={x: t^2/2}", "time={end: 0.1, step: 0.005}",
          statistics.from=0.05]]
  quick: []
  readings:
    force: {summary: bodies.cylinder.fx.mean}
  checks:
    Added mass: {value: -force, published: pi/4, percent: 2}

towed-cylinder:
  title: A towed cylinder at Re 40
  source: the same cylinder at rest in a stream
  scene: towed-cylinder
  runs: [[], [towed=0, bodies.cylinder.motion=null]]
  readings:
    towed: {run: 0, summary: bodies.cylinder.cd.mean}
    fixed: {run: 1, summary: bodies.cylinder.cd.mean}
    noise: {table: forces.csv, x: t, y: cd, from: 8, against: 1}
  checks:
    Drag over that at rest: {value: towed/fixed, published: 1, percent: 1}
    Its noise, rms, in per cent: {value: 100*noise/towed, between: [0, 0.5]}

oscillating-cylinder:
  title: A cylinder that oscillates at Re 100 and KC 5
  source: Dütsch, Durst, Becker and Lienhart (1998), J. Fluid Mech. 360, 249
  scene: oscillating-cylinder
  readings:   # the fundamental of the force, over the last two periods
    a: {table: forces.csv, x: t, y: cd, from: 30, wave: cos(0.4*pi*t)}
    b: {table: forces.csv, x: t, y: cd, from: 30, wave: sin(0.4*pi*t)}
  checks:
    Morison's Cd: {value: 3*pi*a/8, published: 2.09, percent: 3}
    Morison's Ci: {value: -2*b/(0.4*pi^2), published: 1.45, percent: 3}
  plot: {title: Force along the path, table: forces.csv, x: t, y: cd, from: 20}

vortex-induced-vibration:
  title: A cylinder on a spring at Re 100
  source: Shiels, Leonard and Roshko (2001), J. Fluids Struct. 15, 3
  scene: vortex-induced-vibration
  runs: [[output=null]]
  readings:
    high: {summary: bodies.cylinder.y.max}
    low: {summary: bodies.cylinder.y.min}
    st: {summary: bodies.cylinder.strouhal}
  checks:
    Amplitude: {value: (high - low)/2, published: 0.57, percent: 5}
    Frequency: {value: st, published: 0.198, percent: 5}
  plot: {title: Displacement across the stream, table: forces.csv, x: t, y: y}

turek-hron:
  title: A cylinder with a rigid flag at Re 100
  source: Turek and Hron (2006), Lect. Notes Comput. Sci. Eng. 53, 371, case CFD2
  scene: turek-hron
  readings:
    drag: {summary: bodies.flag.fx.last}
    lift: {summary: bodies.flag.fy.last}
  checks:
    Drag: {value: drag, published: 136.7, percent: 1}
    Lift: {value: lift, published: 10.53, percent: 3}

sphere:
  title: A sphere at Re 100
  source: Johnson and Patel (1999), J. Fluid Mech. 378, 19
  scene: sphere
  readings:
    cd: {summary: bodies.sphere.cd.last}
    end: {table: lines/wake.csv, x: x, y: u, zero: -1}
  checks:
    Cd: {value: cd, published: 1.087, percent: 1}
    Length of the wake: {value: end - 0.5, published: 0.88, percent: 3}

womersley:
  title: A pulsing pipe at a Womersley number of 5
  source: the exact solution of Womersley (1955), J. Physiol. 127, 553
  scene: pulsing-pipe
  runs:
    - [N=16, "solver={precision: double, viscosity: explicit}"]
    - [N=32, "solver={precision: double, viscosity: explicit}"]
  quick: []
  readings:   # in the last period, when the gradient peaks and a quarter of a period later
    a: {run: 1, table: probes.csv, x: t, y: u, at: 0.72*pi}
    b: {run: 1, table: probes.csv, x: t, y: u, at: 0.74*pi}
    coarse_a: {run: 0, table: probes.csv, x: t, y: u, at: 0.72*pi}
    coarse_b: {run: 0, table: probes.csv, x: t, y: u, at: 0.74*pi}
  checks:
    Amplitude on the axis: {value: "hypot(a, b)", published: 0.046418, percent: 0.5}
    Lag in degrees: {value: "deg(atan2(b, a))", published: 89.852, percent: 0.5}
    Order:
      value: log(hypot(coarse_a - 0.00011990, coarse_b - 0.046418)/hypot(a - 0.00011990, b - 0.046418))/log(2)
      between: [1.8, 2.2]

power-law:
  title: A power-law fluid in a channel and in a pipe
  source: the exact solutions
  scene: poiseuille
  runs:   # the gradient is 1 in the channel, whose half width is 1, and 2 in the pipe
    - ["domain={x: [0, 1], y: [-1, 1], cells: [4, 64]}", "boundaries={left: periodic, right: periodic}",
       forcing.x=1, lines=null, output=null, fluid.viscosity=shear_rate^(-0.5)]
    - ["domain={x: [0, 1], y: [-1, 1], cells: [4, 64]}", "boundaries={left: periodic, right: periodic}",
       forcing.x=1, lines=null, output=null, fluid.viscosity=shear_rate^0.5]
    - ["domain={x: [0, 1], y: [0, 1], cells: [4, 32], axisymmetric: true}", "boundaries={left: periodic, right: periodic}",
       forcing.x=2, lines=null, output=null, fluid.viscosity=shear_rate^(-0.5)]
    - ["domain={x: [0, 1], y: [0, 1], cells: [4, 32], axisymmetric: true}", "boundaries={left: periodic, right: periodic}",
       forcing.x=2, lines=null, output=null, fluid.viscosity=shear_rate^0.5]
  quick: []
  readings:
    thin_channel: {run: 0, summary: boundaries.left.flow_rate.last}
    thick_channel: {run: 1, summary: boundaries.left.flow_rate.last}
    thin_pipe: {run: 2, summary: boundaries.left.flow_rate.last}
    thick_pipe: {run: 3, summary: boundaries.left.flow_rate.last}
  checks:
    "Channel's flow rate, n = 0.5": {value: thin_channel, published: 0.5, percent: 1}
    "Channel's flow rate, n = 1.5": {value: thick_channel, published: 0.75, percent: 1}
    "Pipe's flow rate, n = 0.5": {value: thin_pipe, published: pi/5, percent: 1}
    "Pipe's flow rate, n = 1.5": {value: thick_pipe, published: 3*pi/11, percent: 1}

power-law-couette:
  title: A power-law fluid between cylinders
  source: the exact solution
  scene: couette
  runs: [[fluid.viscosity=shear_rate^(-0.5), time.end=1.5], [fluid.viscosity=shear_rate^0.5, time.end=1.5]]
  readings:
    thin: {run: 0, summary: bodies.rod.moment.last}
    thick: {run: 1, summary: bodies.rod.moment.last}
  checks:
    "Torque, n = 0.5": {value: -thin, published: 12.97849, percent: 1}
    "Torque, n = 1.5": {value: -thick, published: 20.65144, percent: 1}

brinkman:
  title: A channel that is filled with a porous medium
  source: the exact solution of Brinkman's equation
  scene: poiseuille
  runs:   # the half width is 3, and then 10, times the root of the permeability
    - [N=64, time.end=3, "zones=[{name: bed, rectangle: {center: [1, 0.5], size: [2, 1]}, permeability: 1/36}]"]
    - [N=64, time.end=1, "zones=[{name: bed, rectangle: {center: [1, 0.5], size: [2, 1]}, permeability: 1/400}]"]
  readings:
    open: {run: 0, summary: boundaries.left.flow_rate.last}
    tight: {run: 1, summary: boundaries.left.flow_rate.last}
  checks:
    Flow rate at 3: {value: open, published: 2*0.0742572, percent: 0.5}
    Flow rate at 10: {value: tight, published: 2*0.009, percent: 0.5}

two-layers:
  title: Heat through a solid layer and a fluid one
  source: &conduction the exact solutions, after Carslaw and Jaeger (1959), Conduction of Heat in Solids
  scene: conducting-ring
  runs:
    - ["domain={x: [0, 1], y: [0, 1], cells: [19, 8]}",
       "bodies=[{name: slab, rectangle: {center: [0, 0.5], size: [0.5, 2]}}]",
       "scalars.temperature.bodies={slab: {solid: {conductivity: 10}}}",
       "scalars.temperature.boundaries={left: 1, right: 0}"]
  quick: []
  readings:
    flux: {summary: scalars.temperature.rate.slab.last}
  checks:
    Heat flux: {value: flux, published: 1.290323, percent: 0.5}

two-rings:
  title: Heat through a solid ring and a fluid one
  source: *conduction
  scene: conducting-ring
  runs: [[N=21, solver.precision=double], [N=42, solver.precision=double], [N=32, K=1e4]]
  quick: []
  readings:
    coarse: {run: 0, summary: scalars.temperature.rate.ring.last}
    fine: {run: 1, summary: scalars.temperature.rate.ring.last}
    metal: {run: 2, summary: scalars.temperature.rate.ring.last}
  checks:
    Heat at a conductivity ratio of 5: {value: fine, published: 11.547966, percent: 0.5}
    Heat at a ratio of 10⁴: {value: metal, published: 15.49359, percent: 0.5}
    Order: {value: log((coarse - 11.547966)/(fine - 11.547966))/log(2), between: [1.8, 2.2]}

disc-in-gradient:
  title: A conducting disc in a uniform gradient
  source: *conduction
  scene: conducting-ring
  runs:
    - ["bodies=[{name: disc, circle: {center: [0, 0], radius: 1}}]", "probes={inside: [0.6, 0.3]}",
       "scalars.temperature.bodies={disc: {solid: {conductivity: K}}}",
       scalars.temperature.boundaries.left=x - 2/3*x/(x^2 + y^2),
       scalars.temperature.boundaries.right=x - 2/3*x/(x^2 + y^2),
       scalars.temperature.boundaries.bottom=x - 2/3*x/(x^2 + y^2),
       scalars.temperature.boundaries.top=x - 2/3*x/(x^2 + y^2)]
  quick: []
  readings:
    inside: {summary: probes.inside.temperature.last}
  checks:
    Gradient inside: {value: inside/0.6, published: 0.333333, percent: 0.5}

sudden-contact:
  title: A hot solid that meets a cold fluid
  source: *conduction
  scene: conducting-ring
  runs:
    - ["domain={x: [-3.01, 1.99], y: [0, 0.125], cell_size: 1/N}", time.end=0.04, statistics.from=0,
       "bodies=[{name: slab, rectangle: {center: [-2, 0], size: [4, 4]}}]",
       "scalars.temperature.bodies={slab: {solid: {conductivity: 8, capacity: 2}}}",
       "scalars.temperature.initial=if(x < 0, 1, 0)", "probes={solid: [-0.2, 0.05], fluid: [0.1, 0.05]}"]
  quick: []
  readings:
    solid: {summary: probes.solid.temperature.last}
    fluid: {summary: probes.fluid.temperature.last}
  checks:
    In the solid: {value: solid, published: 0.855265, percent: 0.5}
    In the fluid: {value: fluid, published: 0.578939, percent: 0.5}

cavity-with-block:
  title: A heated cavity with a conducting block, at Ra 10⁵
  source: the case of House, Beckermann and Smith (1990), Numer. Heat Transfer A 18, 213, with values from a separate solver
  scene: heated-cavity
  runs:
    - [Ra=1e5, N=126, &block "bodies=[{name: block, rectangle: {center: [0.5, 0.5], size: [0.5, 0.5]}}]",
       "scalars.temperature.bodies={block: {solid: {conductivity: 0.2}}}"]
    - [Ra=1e5, N=126, *block, "scalars.temperature.bodies={block: {solid: {conductivity: 5}}}"]
  readings:
    poor: {run: 0, summary: scalars.temperature.rate.left.last}
    good: {run: 1, summary: scalars.temperature.rate.left.last}
  checks:
    Nusselt number at a conductivity ratio of 0.2: {value: poor*sqrt(0.71e5), published: 4.623, percent: 0.5}
    Nusselt number at a ratio of 5: {value: good*sqrt(0.71e5), published: 4.319, percent: 0.5}

graetz:
  title: Heat transfer far along a pipe
  source: the exact limits of Graetz's problem
  scene: heated-pipe
  runs:
    - [N=24]
    - [N=24, "scalars.temperature.boundaries.top={flux: 0.001}",
       "probes={wall: [181.25, 0.5]}"]
  readings:   # the bulk temperature follows from the heat that has entered
    inlet: {run: 0, summary: scalars.temperature.rate.left.last}
    entry: {run: 0, summary: scalars.temperature.rate.entry.last}
    gauge: {run: 0, summary: scalars.temperature.rate.gauge.last}
    wall: {run: 1, summary: probes.wall.temperature.last}
  checks:
    Nusselt number at a given temperature:
      value: 20*log((pi/4 - inlet - entry)/(pi/4 - inlet - entry - gauge))
      published: 3.65679
      percent: 0.5
    Nusselt number at a given flux: {value: 1/(wall - 0.725), published: 4.36364, percent: 0.5}

rotating-disc:
  title: A disc that turns under still fluid
  source: the similarity solution of von Kármán (1921), ZAMM 1, 233
  scene: rotating-disc
  runs: [[N=4], [N=12]]
  readings:   # the ring's area is 52π, and the mean speed at its faces 13 or 13.026
    coarse: {run: 0, summary: scalars.w.rate.ring.last}
    fine: {run: 1, summary: scalars.w.rate.ring.last}
    inflow: {run: 1, summary: probes.far.u.last}
  checks:
    Shear: {value: fine/2127.9, published: 0.615922, percent: 0.5}
    Speed towards the disc: {value: -inflow, published: 0.884474, percent: 0.5}
    Order: {value: log((coarse/2123.7 - 0.615922)/(fine/2127.9 - 0.615922))/log(3), between: [1.8, 2.2]}

stream:
  title: Drag on the grid that a stream chooses
  source: Fornberg (1980), Qu et al. (2013), Kurtulus (2015), and Johnson and Patel (1999)
  scene: hot-wire
  runs:
    - [heat=null, "fluid={reynolds: 40}"]
    - [heat=null, "fluid={reynolds: 100}"]
    - [heat=null, "fluid={reynolds: 1000}", "bodies.wire={airfoil: {naca: 0012}}"]
    - [heat=null, "fluid={reynolds: 100}", domain.axisymmetric=true]
  readings:
    steady: {run: 0, summary: bodies.wire.cd.mean}
    shedding: {run: 1, summary: bodies.wire.cd.mean}
    airfoil: {run: 2, summary: bodies.wire.cd.mean}
    sphere: {run: 3, summary: bodies.wire.cd.mean}
  checks:
    Cylinder at Re 40: {value: steady, published: 1.498, percent: 2}
    Cylinder at Re 100: {value: shedding, published: 1.319, percent: 2}
    NACA 0012 at Re 1000: {value: airfoil, published: 0.12, percent: 2}
    Sphere at Re 100: {value: sphere, published: 1.087, percent: 2}

turbulent-channel:
  title: A turbulent channel with 32 cells across, level and at two slopes
  source: the direct simulation of Lee and Moser (2015), J. Fluid Mech. 774, 395, at Re_τ 5186
  scene: turbulent-channel
  runs:
    - [bodies=null, "domain={x: [0, 0.25], y: [0, 2], cells: [4, N]}",
       "boundaries={left: periodic, right: periodic}", "forcing={x: u_tau^2}", "initial={u: 1}"]
    - [run=2]
    - [run=1]
  readings:
    level: {run: 0, summary: fluid.u.last}
    gentle: {run: 1, summary: fluid.u.last}
    steep: {run: 2, summary: fluid.u.last}
  checks:
    Cf: {value: 2*(0.0414872/level)^2, published: 0.003442, percent: 4}
    Cf at 26.6°: {value: 2*(0.0414872/gentle)^2*4/5, published: 0.003442, percent: 4}
    Cf at 45°: {value: 2*(0.0414872/steep)^2/2, published: 0.003442, percent: 4}

turbulent-pipe:
  title: A smooth pipe at Re 10⁵
  source: Prandtl's law of friction, and Gnielinski (1976), Int. Chem. Eng. 16, 359
  scene: turbulent-pipe
  runs:
    - ["fluid={viscosity: 1e-6, density: 1000}",
       "boundaries.top=[{name: entry, from: 0, to: 55*D}, {name: gauge, from: 55*D, to: 75*D}]",
       "scalars.air={diffusivity: 1e-6/0.7, boundaries: {left: 0, top: 1}}",
       "scalars.water={diffusivity: 1e-6/7, boundaries: {left: 0, top: 1}}"]
  quick: []
  readings:   # the bulk value follows from what has entered, of the 0.003927 that could
    friction: {summary: results.friction_factor.last}
    air_entry: {summary: scalars.air.rate.entry.last}
    air_gauge: {summary: scalars.air.rate.gauge.last}
    water_entry: {summary: scalars.water.rate.entry.last}
    water_gauge: {summary: scalars.water.rate.gauge.last}
  checks:
    Friction factor: {value: friction, published: 0.01799, percent: 5}
    Nusselt number at Pr 0.7:
      value: -875*log(1 - air_gauge/(pi/800 - air_entry))
      published: 178.6
      percent: 15
    Nusselt number at Pr 7:
      value: -8750*log(1 - water_gauge/(pi/800 - water_entry))
      published: 599
      percent: 15

turbulent-plate:
  title: A thin plate at Re 10⁷, along the grid and at 10° to it
  source: FUN3D and CFL3D with this model, in NASA's Turbulence Modeling Resource
  scene: turbulent-plate
  runs: [[N=800], [N=800, tilt=10]]
  readings:   # s runs from the trailing edge, over the top
    upper: {run: 0, table: surfaces/plate.csv, x: s, y: cf, at: 1.03}
    lower: {run: 0, table: surfaces/plate.csv, x: s, y: cf, at: 2.97}
    level: {run: 0, summary: bodies.plate.cd.last}
    tilted: {run: 1, summary: bodies.plate.cd.last}
  checks:
    Cf at x = 0.97, above: {value: abs(upper), published: 0.002729, percent: 4}
    The same below: {value: abs(lower), published: 0.002729, percent: 4}
    Cd of one side: {value: level/2, published: 0.00286, percent: 5}
    Tilted drag over level: {value: tilted/level, published: 1, percent: 10}

turbulent-airfoil:
  title: A NACA 0012 at Re 6·10⁶, with 1,000 cells along the chord
  source: CFL3D with this model, and FUN3D for the parts of the drag, in NASA's Turbulence Modeling Resource
  scene: airfoil-polar
  runs:
    - [alpha=0, stream.resolution=fine]
    - [alpha=10, stream.resolution=fine]
    - [alpha=15, stream.resolution=fine]
  readings:
    cd0: {run: 0, summary: bodies.wing.cd.last}
    cl0: {run: 0, summary: bodies.wing.cl.last}
    cd10: {run: 1, summary: bodies.wing.cd.last}
    cl10: {run: 1, summary: bodies.wing.cl.last}
    friction: {run: 1, summary: bodies.wing.cd_friction.last}
    pressure: {run: 1, summary: bodies.wing.cd_pressure.last}
    cd15: {run: 2, summary: bodies.wing.cd.last}
    cl15: {run: 2, summary: bodies.wing.cl.last}
  checks:
    Cd at 0°: {value: cd0, published: 0.00819, percent: 5}
    Cl at 0°: {value: cl0, between: [-0.001, 0.001]}
    Cd at 10°: {value: cd10, published: 0.01231, percent: 5}
    Its friction: {value: friction, published: 0.006206, percent: 15}
    Its pressure: {value: pressure, published: 0.006068, percent: 15}
    Cl at 10°: {value: cl10, published: 1.0909, percent: 2.5}
    Cd at 15°: {value: cd15, published: 0.02124, percent: 5}
    Cl at 15°: {value: cl15, published: 1.5461, percent: 2.5}
