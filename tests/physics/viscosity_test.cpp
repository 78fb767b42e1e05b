// Implicit viscosity: its order, its agreement with the explicit scheme, and when `auto` takes it.

#include <gmock/gmock.h>

#include <array>
#include <numbers>

#include "simulation/eventful.hpp"

namespace eddyline {
namespace {

using std::numbers::pi;

/// A cylinder that fills half of a channel, in which the peak of the parabola is 1.
constexpr const char* creeping = R"yaml(
parameters: {Re: 0.01, N: 16}
domain: {x: [-4, 4], y: [-1, 1], cell_size: 1/N}
fluid: {viscosity: 1/Re}
reference: {length: 1, velocity: 1}
boundaries: {left: {type: inflow, u: 1 - y^2}, right: outflow}
bodies: [{circle: {center: [0, 0], radius: 0.5}}]
time: {end: 100, until: steady}
)yaml";

// Between them: every boundary type, given values that vary, flow in and out of open boundaries,
// a thin wall, and bodies across a wall, an outflow and a periodic side.
constexpr std::array<const char*, 3> varied{R"yaml(
domain: {x: [0, 3], y: [0, 1], cells: [53, 21]}
fluid: {viscosity: 0.3, density: 1.3}
boundaries:
  left:
    - {type: inflow, from: 0.1, to: 0.8, u: 1 + 0.3*sin(9*t)*y, v: 0.3*cos(7*t)}
  right:
    - {type: outflow, from: 0, to: 0.4}
    - {type: pressure, from: 0.6, to: 1, p: 30*sin(8*t)}
  bottom: {type: wall, u: 0.5*x*cos(6*t)}
  top: slip
forcing: {y: -0.5*cos(x + t), drag: 0.1}
bodies:
  - circle: {center: [0.5, 0.45], radius: 0.13}
  - {rectangle: {center: [1.2, 0.5], size: [0.5, 0.004]}, angle: 35}
  - {ellipse: {center: [2.95, 0.2], radii: [0.2, 0.07]}, angle: -10}
  - polygon: {points: [[1.7, -0.1], [2, 0.5], [2.3, -0.1]]}
)yaml",
                                            R"yaml(
domain: {x: [0, 1], y: [0, 1], cells: [27, 22]}
fluid: {viscosity: 0.1}
boundaries: {left: periodic, right: periodic, bottom: periodic, top: periodic}
initial: {u: 0.5, v: 0.3*sin(2*pi*x)}
forcing: {x: 3*sin(2*pi*y + 5*t), y: 2}
bodies: [{circle: {center: [0.97, 0.05], radius: 0.2}}]
)yaml",
                                            R"yaml(
domain: {x: [0, 1], y: [0, 1], cells: [19, 31]}
fluid: {viscosity: 0.1}
boundaries:
  bottom: {type: inflow, v: 6*x*(1 - x)*cos(4*t)}
  top: {type: inflow, v: cos(4*t)}
  right: {type: wall, v: sin(5*t)}
bodies: [{rectangle: {center: [0.5, 0.5], size: [0.3, 0.2]}}]
)yaml"};

/// Widths that vary smoothly by a factor of 1.9.
GridAxis uneven(const GridAxis& axis) {
  std::vector<double> edges;
  for (int i = 0; i <= axis.cells(); ++i) {
    const double s = 1.0 * i / axis.cells();
    edges.push_back(axis.low() + axis.span() * (s + 0.3 * std::sin(2 * pi * s) / (2 * pi)));
  }
  return GridAxis(edges, axis.periodic());
}

Setup stretched(Setup setup) {
  setup.flow.grid = {uneven(setup.flow.grid.x), uneven(setup.flow.grid.y)};
  return setup;
}

std::vector<double> velocities_of(const Trial& trial) {
  const HostSnapshot now = trial.simulation->host_snapshot();
  std::vector<double> values;
  for (const auto field : {now.fields.u, now.fields.v}) {
    for (Index at; at.j < now.extent.ny; ++at.j) {
      for (at.i = 0; at.i < now.extent.nx; ++at.i) values.push_back(now.value(field, at));
    }
  }
  return values;
}

/// Of each body, over the run since `from`, which is the end of a step.
std::vector<double> impulses_of(const Trial& trial, double from) {
  std::vector<double> sums(3 * trial.last().bodies.size());
  for (const StepReport& step : trial.history) {
    if (step.time <= from) continue;
    for (std::size_t n = 0; n < step.bodies.size(); ++n) {
      sums[3 * n] += step.bodies[n].force.x * step.dt;
      sums[3 * n + 1] += step.bodies[n].force.y * step.dt;
      sums[3 * n + 2] += step.bodies[n].moment * step.dt;
    }
  }
  return sums;
}

/// The largest difference, over the largest value. It is not a number if any value is not.
double mismatch(const std::vector<double>& a, const std::vector<double>& b) {
  double difference = 0;
  double size = 0;
  for (std::size_t n = 0; n < a.size(); ++n) {
    if (std::isnan(a[n] - b[n])) return NAN;
    difference = std::max(difference, std::abs(a[n] - b[n]));
    size = std::max(size, std::abs(b[n]));
  }
  return difference / size;
}

class ImplicitSteps : public Physics {
 protected:
  /// From runs with 20, 40 and 80 steps, all far beyond the explicit limit.
  static double order_in_time(const std::string& scene, bool stretch = false) {
    const auto after = [&](int steps) {
      const eddyline::Setup setup =
          setup_of(scene, {fmt::format("time={{end: 1, step: 1/{}}}", steps),
                           "solver={precision: double, tolerance: 1e-12}"});
      return velocities_of(run(stretch ? stretched(setup) : setup));
    };
    const std::vector<double> middle = after(40);
    const double order = std::log2(mismatch(after(20), middle) / mismatch(after(80), middle));
    RecordProperty(stretch ? "stretched_order" : "order", fmt::format("{:.2f}", order));
    return order;
  }
};

TEST_P(ImplicitSteps, ACylinderAtReynoldsOneHundredthSoonHasItsSteadyDrag) {
  const Trial trial = run(creeping, {"N=32"});
  EXPECT_TRUE(trial.last().steady);
  EXPECT_LE(trial.last().step, 500);
  // Over μ times the mean speed, and extrapolated at second order to cells of no size. 132.36 is
  // the Newtonian case of the confined cylinder, the usual benchmark for creeping viscoelastic
  // flow, as it is commonly quoted; no paper was consulted.
  const double drag = trial.last().bodies[0].force.x / (100 * 2.0 / 3);
  const double coarse = run(creeping, {"N=16"}).last().bodies[0].force.x / (100 * 2.0 / 3);
  EXPECT_NEAR((4 * drag - coarse) / 3, 132.36, (drag - coarse) / 10);
  RecordProperty("steps", fmt::format("{}", trial.last().step));
  RecordProperty("drag", fmt::format("{:.5g}", drag));
}

TEST_P(ImplicitSteps, SteadyStatesAreThoseOfExplicitSteps) {
  const char* bodies =
      "bodies=[{circle: {center: [-1, 0.2], radius: 0.45}},"
      " {rectangle: {center: [1.5, -0.1], size: [1, 0.01]}, angle: 50}]";
  const Overrides more{"N=6", "solver.precision=double", "time.tolerance=1e-8",
                       "boundaries.top.u=0.5", bodies};
  for (const bool stretch : {false, true}) {
    eddyline::Setup setup = setup_of(creeping, more);
    if (stretch) setup = stretched(setup);
    const Trial quick = run(setup);
    setup.flow.solver.viscosity = Stepping::explicit_term;
    const Trial slow = run(setup);
    EXPECT_LT(quick.last().step, slow.last().step);
    EXPECT_LT(mismatch(velocities_of(quick), velocities_of(slow)), 1e-6);
    for (int body = 0; body < 2; ++body) {
      const auto load = [&](const Trial& trial) {
        const BodyLoad& one = trial.last().bodies[body];
        return std::vector{one.force.x, one.force.y, one.moment};
      };
      EXPECT_LT(mismatch(load(quick), load(slow)), 1e-6);
    }
  }
}

TEST_P(ImplicitSteps, AreSecondOrderInPeriodicVortices) {
  const char* scene = R"yaml(
domain: {x: [0, 2*pi], y: [0, 2*pi], cells: [31, 32]}
fluid: {viscosity: 1}
boundaries: {left: periodic, right: periodic, bottom: periodic, top: periodic}
initial: {u: 1 + sin(x)*cos(y), v: 0.5 - cos(x)*sin(y)}
forcing: {x: cos(3*t)*sin(y)}
)yaml";
  EXPECT_NEAR(order_in_time(scene), 2, 0.15);
  EXPECT_NEAR(order_in_time(scene, true), 2, 0.15);
}

TEST_P(ImplicitSteps, AreSecondOrderInStokesLayer) {
  const char* scene = R"yaml(
domain: {x: [0, 3], y: [0, 1], cells: [96, 4]}
fluid: {viscosity: 0.5}
boundaries:
  left: {type: wall, v: cos(4*t)}
  right: {type: wall, v: exp(-6)*cos(4*t - 6)}
  bottom: periodic
  top: periodic
initial: {v: exp(-2*x)*cos(2*x)}
)yaml";
  EXPECT_NEAR(order_in_time(scene), 2, 0.15);
  const Trial trial = run(scene, {"time={end: 1, step: 1/40}"});
  EXPECT_LT(trial.largest_in_fluid([](Point at, const Sample& flow) {
    return std::abs(flow.v - std::exp(-2 * at.x) * std::cos(4 - 2 * at.x));
  }),
            square(1.0 / 32));  // the mirrored ghost's h²·u″/8
}

TEST_P(ImplicitSteps, AreSecondOrderWithWallsAndInflowsThatVary) {
  // Taylor-Green vortices, in a box whose sides cut through them and are given their velocity.
  const std::string side = "{type: inflow, u: sin(x)*cos(y)*exp(-t), v: -cos(x)*sin(y)*exp(-t)}";
  const std::string scene = fmt::format(R"yaml(
domain: {{x: [0.5, 2.5], y: [0.5, 2.5], cells: [24, 24]}}
fluid: {{viscosity: 0.5}}
boundaries: {{left: {0}, right: {0}, bottom: {0}, top: {0}}}
initial: {{u: sin(x)*cos(y), v: -cos(x)*sin(y)}}
)yaml",
                                        side);
  EXPECT_GT(order_in_time(scene), 1.8);
  const Trial trial = run(scene, {"time={end: 1, step: 1/20}"});
  EXPECT_LT(trial.largest_in_fluid([](Point at, const Sample& flow) {
    return std::abs(flow.u * std::numbers::e - std::sin(at.x) * std::cos(at.y));
  }),
            square(2.0 / 24) / 4);  // the ghosts' h²/8, and as much again for the means over cells
}

TEST_P(ImplicitSteps, AreSecondOrderUnderAPressureThatVaries) {
  EXPECT_GT(order_in_time(R"yaml(
domain: {x: [0, 2], y: [0, 1], cells: [32, 24]}
fluid: {viscosity: 0.2}
boundaries: {left: {type: pressure, p: 5*sin(4*t)}, right: {type: pressure, p: 0}}
)yaml"),
            1.8);
}

TEST_P(ImplicitSteps, FollowExplicitOnesAtEveryKindOfBoundaryAndBody) {
  for (const char* scene : varied) {
    for (const bool stretch : {false, true}) {
      const auto with = [&](const char* viscosity, const char* time) {
        const eddyline::Setup setup =
            setup_of(scene, {time, fmt::format("solver.viscosity={}", viscosity)});
        Trial trial = start(stretch ? stretched(setup) : setup);
        trial.run_to(0.2).run_to(0.5);
        return trial;
      };
      const Trial slow = with("explicit", "time={end: 1, step: 1e-3}");
      const Trial quick = with("implicit", "time={end: 1, step: 5e-3}");
      // (ω·dt)², for the quickest drive.
      EXPECT_LT(mismatch(velocities_of(quick), velocities_of(slow)), 2e-3) << scene;
      EXPECT_LT(mismatch(impulses_of(quick, 0.2001), impulses_of(slow, 0.2001)), 2e-3) << scene;
    }
  }
}

TEST_P(ImplicitSteps, BodiesGainTheMomentumThatTheFluidLoses) {
  const eddyline::Setup setup =
      setup_of(varied[1], {"forcing=null", "time={end: 0.2, step: 0.02}",
                           "solver={precision: double, tolerance: 1e-14}",
                           "bodies=[{circle: {center: [0.97, 0.05], radius: 0.2}},"
                           " {rectangle: {center: [0.5, 0.5], size: [0.3, 0.001]}, angle: 70}]"});
  for (const bool stretch : {false, true}) {
    const Trial trial = run(stretch ? stretched(setup) : setup);
    const std::vector<double> gained = impulses_of(trial, 0);
    const Point lost = (trial.history[0].mean_velocity - trial.last().mean_velocity) *
                       trial.simulation->areas().fluid;
    // The viscous solves leave 10⁻⁷ of each stage's change.
    EXPECT_LT(mismatch({gained[0] + gained[3], gained[1] + gained[4]}, {lost.x, lost.y}), 1e-6);
  }
}

TEST_P(ImplicitSteps, DragNoFluidThroughAThinWall) {
  const Trial trial = run(R"yaml(
domain: {x: [0, 1], y: [0, 1], cells: [24, 24]}
fluid: {viscosity: 10}
boundaries: {top: {type: wall, u: 1}}
bodies: [{rectangle: {center: [0.5, 0.5], size: [2, 0.002]}, angle: 20}]
time: {end: 1}
solver: {precision: double}
)yaml");
  EXPECT_LT(trial.last().step, 500);
  EXPECT_LT(trial.largest_in_fluid([](Point at, const Sample& flow) {
    return at.y < 0.43 + std::tan(pi / 9) * (at.x - 0.5) ? speed_of(at, flow) : 0;
  }),
            1e-7);  // ten times the tolerance
}

TEST_P(ImplicitSteps, KeepADecayAccurateOverManyOrdersOfMagnitude) {
  const Overrides vortices{"N=64", "nu=100", "time.end=0.04", "solver.advection=blended"};
  const Trial trial = run(bundled("taylor-green", vortices));
  EXPECT_LT(trial.last().step, 250);  // 1,600 explicit ones
  const double h = 2 * pi / 64;
  const double rate = 2 * 100 * square(2 * std::sin(h / 2) / h);  // by the five-point Laplacian
  EXPECT_NEAR(std::sqrt(trial.last().kinetic_energy) / (pi * std::exp(-rate * 0.04)), 1, 1e-3);
}

TEST_P(ImplicitSteps, FollowCouetteFlowFromTheMomentThatItsWallStarts) {
  for (const double delay : {0.0, 0.37}) {
    Trial trial = start(setup_of(
        R"yaml(
domain: {x: [0, 1], y: [0, 4], cells: [64, 4]}
fluid: {viscosity: 1}
boundaries: {bottom: periodic, top: periodic}
time: {end: 5}
)yaml",
        {fmt::format("boundaries.left={{type: wall, v: 'if(t < {}, 0, 1)'}}", delay)}));
    for (const double time : {0.03, 0.1, 0.3, 4.0}) {
      trial.run_to(delay + time);
      EXPECT_LT(trial.largest_in_fluid([&](Point at, const Sample& flow) {
        double exact = 1 - at.x;
        for (int n = 1; n < 50; ++n)
          exact -= 2 / (n * pi) * std::sin(n * pi * at.x) * std::exp(-square(n * pi) * time);
        return std::abs(flow.v - exact);
      }),
                1e-3)  // h² over the square of the layer's thickness at the first look
          << delay << " " << time;
    }
    EXPECT_LT(trial.last().step, 1500);  // 31,000 explicit ones
  }
}

TEST_P(ImplicitSteps, KeepThePressureUpWithASlowPulse) {
  for (const char* pulse : {"boundaries.left.u=(1 - y^2)*sin(2*t)",
                            "boundaries.left={type: pressure, p: 1000*sin(2*t)}"}) {
    eddyline::Setup setup = setup_of(creeping, {"N=8", "Re=0.05", "time={end: 200}", pulse});
    Trial quick = start(setup);
    setup.flow.solver.viscosity = Stepping::explicit_term;
    Trial slow = start(setup);
    quick.run_to(1).run_to(1.4);
    slow.run_to(1).run_to(1.4);
    EXPECT_LT(quick.last().step, slow.last().step / 4) << pulse;
    EXPECT_LT(mismatch(impulses_of(quick, 1), impulses_of(slow, 1)), 1e-3) << pulse;
    const double share_of_swing = std::sin(2 * 1.4);
    EXPECT_LT(mismatch(velocities_of(quick), velocities_of(slow)) * share_of_swing, 1e-3) << pulse;
  }
}

TEST_P(ImplicitSteps, GiveAllOfAnOscillatingForceHoweverLongTheFixedStepIs) {
  const std::string pulsing = R"yaml(
domain: {x: [1, 3], y: [0, 1], cell_size: 1/12}
fluid: {viscosity: 100}
boundaries: {left: {type: inflow, u: 6*y*(1 - y)*sin(2*pi*t)}, right: outflow}
bodies: [{circle: {center: [2, 0.5], radius: 0.25}}]
time: {end: 0.5, step: 0.05}
)yaml";
  for (const char* viscosity : {"fluid.viscosity=100", "fluid.viscosity=1e4"}) {
    // So slow a flow is in balance with its inflow at each moment.
    const Trial steady =
        run(pulsing, {viscosity, "boundaries.left.u=6*y*(1 - y)", "time={end: 1}"});
    const Trial trial = run(pulsing, {viscosity});
    EXPECT_EQ(trial.last().step, 10);
    const double peak =
        trial.largest([](const StepReport& report) { return report.bodies[0].force.x; });
    const double mean_before_peak = std::sin(0.1 * pi) / (0.1 * pi);
    EXPECT_NEAR(peak / steady.last().bodies[0].force.x, mean_before_peak, 0.01) << viscosity;
  }
}

TEST_P(ImplicitSteps, LeaveAFluidUnderGravityAtRestAndItsBodyBuoyant) {
  const Trial trial =
      run(creeping, {"boundaries=null", "forcing.y=-10", "N=8", "time={end: 1}", "Re=0.001"});
  EXPECT_LT(trial.last().step, 500);  // 250,000 explicit ones
  EXPECT_LT(trial.last().max_speed, 1e-6);
  EXPECT_NEAR(trial.last().bodies[0].force.y / (10 * trial.simulation->areas().bodies[0]), 1, 1e-3);
}

TEST_P(ImplicitSteps, ConvergeWhileAFlowDiesAwayToNothing) {
  const Trial trial = run(R"yaml(
domain: {x: [0, 1], y: [0, 1], cells: [13, 63]}
fluid: {viscosity: 1}
boundaries: {left: periodic, right: periodic, bottom: {type: pressure, p: 0.05}}
time: {end: 100}
)yaml");
  EXPECT_LT(trial.last().max_speed, 1e-15);
}

TEST_P(ImplicitSteps, AreNotTakenWhereTheyGainLittle) {
  const auto bits = [](const char* viscosity) {
    return bits_of(run(creeping, {"Re=5", "N=8", "time={end: 3}", viscosity}));
  };
  EXPECT_TRUE(bits("solver.viscosity=auto") == bits("solver.viscosity=explicit"));
  EXPECT_FALSE(bits("solver.viscosity=implicit") == bits("solver.viscosity=explicit"));
}

TEST_P(ImplicitSteps, StartShortAgainAfterAJoltButNotAfterANewProbe) {
  Overrides overrides{"N=8", "time={end: 100}"};
  Trial trial = start(setup_of(creeping, overrides));
  const double first = trial.simulation->step(100).dt;
  const auto growth_after = [&](const auto& event) {
    while (trial.simulation->step(100).dt < 100 * first) {
    }
    trial.history.push_back(trial.simulation->report());
    event();
    return trial.simulation->step(100).dt / first;
  };
  const auto set = [&](const char* override) {
    return [&, override] {
      overrides.emplace_back(override);
      change(trial, setup_of(creeping, overrides));
    };
  };
  EXPECT_GT(growth_after(set("probes.new=[2, 0]")), 90);
  EXPECT_NEAR(growth_after(set("forcing.y=x")), 1, 1e-3);
  EXPECT_NEAR(growth_after(set("boundaries.top=slip")), 1, 1e-3);
  EXPECT_NEAR(growth_after([&] { stir(trial, 0, {2, 0}, 0.5, {0, 1}); }), 1, 1e-3);
}

TEST_P(ImplicitSteps, RepeatBitForBitAfterARewindOnMoreThreadsAndWithoutAGraph) {
  const eddyline::Setup setup = setup_of(varied[0], {"fluid.viscosity=30", "time.end=5"});
  Trial plain(setup, {.backend = GetParam(), .threads = 3, .graphs = false});
  Trial trial = start(setup);
  for (int round = 0; round < 12; ++round) {
    for (int n = 0; n < 15; ++n) {
      plain.simulation->step(5);
      trial.simulation->step(5);
    }
    const SimulationState state = trial.simulation->copy_state();
    for (int n = 0; n < 5; ++n) trial.simulation->step(5);
    stir(trial, 0, {2.5, 0.7}, 0.2, {-3, 1});
    trial.simulation->restore_state(state);
  }
  EXPECT_GT(plain.simulation->report().dt, 10 * plain.simulation->step_limit());
  EXPECT_TRUE(bits_of(trial) == bits_of(plain));
  EXPECT_EQ(trial.simulation->report().bodies[1].force, plain.simulation->report().bodies[1].force);
}

TEST_P(ImplicitSteps, AreTheCureForAFixedStepThatExplicitOnesCannotTake) {
  const auto fixed = [](const char* viscosity) {
    return run(creeping, {"N=8", "time={end: 1, step: 0.01}", viscosity});
  };
  EXPECT_THAT([&] { fixed("solver.viscosity=explicit"); },
              testing::ThrowsMessage<Diverged>(testing::HasSubstr("solver.viscosity: auto")));
  const double steady = run(creeping, {"N=8"}).last().bodies[0].force.x;
  EXPECT_NEAR(fixed("solver.viscosity=auto").last().bodies[0].force.x / steady, 1, 1e-3);
}

ON_EACH_BACKEND(ImplicitSteps);

TEST(ImplicitStepsOnAGpu, AgreeWithTheCpuInDoublePrecision) {
  SKIP_WITHOUT_GPU();
  for (const char* scene : varied) {
    for (const bool stretch : {false, true}) {
      eddyline::Setup setup = setup_of(
          scene, {"time={end: 0.3, step: 0.01}", "solver={precision: double, tolerance: 1e-12}"});
      if (stretch) setup = stretched(setup);
      Trial cpu(setup, {.threads = 1});
      Trial gpu(setup, {.backend = BackendKind::cuda});
      // The viscous solves stop at 10⁻⁶ of a stage's change, perhaps a cycle apart.
      EXPECT_LT(mismatch(velocities_of(gpu.run_to(0.3)), velocities_of(cpu.run_to(0.3))), 1e-6);
      EXPECT_LT(mismatch(impulses_of(gpu, 0), impulses_of(cpu, 0)), 1e-6);
    }
  }
}

}  // namespace
}  // namespace eddyline
