// The same scene gives the same result: again, on more threads, without a graph, and on a GPU.

#include <array>

#include "support/lively_scene.hpp"
#include "support/trial.hpp"

namespace eddyline {
namespace {

// Between them: odd sizes, cells that are not square, every boundary type and every shape, a thin
// wall, a closed pocket, a body across a periodic side, two grids whose rows are transformed, and
// two media that vary, one of them about an axis.
constexpr std::array<const char*, 7> agreeing_scenes{R"yaml(
domain: {x: [0, 3], y: [0, 1], cells: [211, 67]}
fluid: {viscosity: 2e-3, density: 1.3}
boundaries:
  left:
    - {type: inflow, from: 0.1, to: 0.8, u: 1 + 0.3*sin(9*t)*y, v: 0.1}
  right:
    - {type: outflow, from: 0, to: 0.6}
    - {type: pressure, from: 0.6, to: 1, p: 0.2*cos(5*t)}
  bottom: {type: wall, u: 0.5*x}
  top: slip
forcing: {y: -0.5*cos(x + t), drag: 0.1}
bodies:
  - circle: {center: [0.5, 0.45], radius: 0.13}
  - {rectangle: {center: [1.2, 0.5], size: [0.5, 0.004]}, angle: 35}
  - {ellipse: {center: [2.95, 0.2], radii: [0.2, 0.07]}, angle: -10}
  - polygon: {points: [[1.8, -0.1], [2, 0.4], [2.2, -0.1], [2.1, -0.1], [2, 0.2], [1.9, -0.1]]}
probes: {wall: [0.37, 0.45], wake: [0.9, 0.5]}
)yaml",
                                                     R"yaml(
domain: {x: [0, 1], y: [0, 1], cells: [131, 97]}
fluid: {viscosity: 1e-4}
boundaries: {left: periodic, right: periodic, bottom: periodic, top: periodic}
initial: {u: 0.5, noise: {amplitude: 0.2, length: 0.2, seed: 3}}
forcing: {x: sin(2*pi*y)}
bodies: [{circle: {center: [0.97, 0.05], radius: 0.12}}]
probes: {corner: [1, 0.5]}
)yaml",
                                                     R"yaml(
domain: {x: [0, 1], y: [0, 1], cells: [37, 149]}
fluid: {viscosity: 1e-3}
boundaries: {left: {type: inflow, u: 6*y*(1 - y)}, right: {type: inflow, u: 1}}
bodies: [{rectangle: {center: [0.5, 0.5], size: [0.2, 0.2]}}]
probes: {floor: [0.5, 0]}
)yaml",
                                                     R"yaml(
domain: {x: [0, 1], y: [0, 1], cells: [120, 53]}
fluid: {viscosity: 1e-4}
boundaries: {left: periodic, right: periodic, bottom: periodic, top: periodic}
initial: {u: 0.5, v: -0.3, noise: {amplitude: 0.3, length: 0.2, seed: 5}}
forcing: {x: x*sin(2*pi*y)}
probes: {corner: [1, 1]}
)yaml",
                                                     R"yaml(
domain: {x: [0, 2], y: [0, 1], cell_size: 1/64, refine: {y: [0, 0.3], growth: 1.1}}
fluid: {viscosity: 1e-3}
boundaries: {left: periodic, right: periodic, bottom: {type: wall, u: x}, top: {type: pressure, p: t*sin(pi*x)}}
initial: {noise: {amplitude: 0.2, length: 0.3, seed: 7}}
probes: {seam: [0, 0.5]}
)yaml",
                                                     R"yaml(
domain: {x: [0, 3], y: [0, 1], cells: [101, 37], axisymmetric: true}
fluid: {viscosity: 0.01*(1 + shear_rate^2)^(-0.25)*(1 + y)}
boundaries: {left: {type: inflow, u: 1 - y^2}, right: outflow}
bodies: [{circle: {center: [1, 0], radius: 0.3}}]
zones: [{name: mat, circle: {center: [1.4, 0.4], radius: 0.3}, permeability: 1e-4, inertial_loss: 9, force: [2, 1]}]
probes: {axis: [2, 0]}
)yaml",
                                                     R"yaml(
domain: {x: [0, 2], y: [0, 1], cells: [75, 41]}
fluid: {viscosity: 0.01*(1 + shear_rate^2)^0.1}
boundaries: {left: periodic, right: periodic, top: {u: 1}}
initial: {noise: {amplitude: 0.2, length: 0.3, seed: 7}}
bodies: [{circle: {center: [0.05, 0.4], radius: 0.2}}]
probes: {seam: [0, 0.8]}
)yaml"};

/// The fields and the last report after fixed steps: 100, unless they are overridden.
std::vector<double> outcome(const char* scene, const std::string& solver,
                            const Placement& placement, const Overrides& overrides = {}) {
  Trial trial(
      setup_of(std::string(scene) + "time: {end: 0.1, step: 1e-3}\nsolver: " + solver, overrides),
      placement);
  trial.run_to(trial.setup.flow.time.end);
  EXPECT_EQ(trial.last().step, std::round(trial.last().time / *trial.setup.flow.time.step));
  EXPECT_TRUE(std::ranges::all_of(trial.history, &StepReport::converged));
  const StepReport& end = trial.last();
  std::vector<double> values{end.kinetic_energy, end.max_speed, end.mean_velocity.x};
  for (const BodyLoad& load : end.bodies)
    values.insert(values.end(), {load.force.x, load.force.y, load.moment});
  for (const Sample& probe : end.probes)
    values.insert(values.end(), {probe.u, probe.v, probe.pressure});
  for (const BoundaryFlux& flux : end.boundaries)
    values.insert(values.end(), {flux.flow_rate, flux.pressure});
  const HostSnapshot now = trial.simulation->host_snapshot();
  for (const auto field : {now.fields.u, now.fields.v, now.fields.pressure, now.fields.solid}) {
    for (Index at; at.j < now.extent.ny; ++at.j) {
      for (at.i = 0; at.i < now.extent.nx; ++at.i) values.push_back(now.value(field, at));
    }
  }
  return values;
}

TEST(Agreement, GpuAndCpuAgreeInDoublePrecision) {
  SKIP_WITHOUT_GPU();
  const std::string solver = "{precision: double, tolerance: 1e-12}";
  double worst = 0;
  for (const char* scene : agreeing_scenes) {
    const std::vector<double> cpu = outcome(scene, solver, {.threads = 1});
    const std::vector<double> gpu = outcome(scene, solver, {.backend = BackendKind::cuda});
    for (std::size_t n = 0; n < cpu.size(); ++n) {
      ASSERT_NEAR(gpu[n], cpu[n], 1e-9) << "value " << n << " of" << scene;
      worst = std::max(worst, std::abs(gpu[n] - cpu[n]));
    }
  }
  RecordProperty("largest_difference", fmt::format("{:.2g}", worst));
}

TEST(Agreement, GpuAndCpuAgreeOnGridsThatFillTheGpu) {
  SKIP_WITHOUT_GPU();
  const Overrides large{"domain.cells=[960, 601]", "fluid.viscosity=1e-4",
                        "time={end: 1e-3, step: 1e-4}"};
  const std::string precise = "{precision: double, tolerance: 1e-12}";
  const Placement gpu{.backend = BackendKind::cuda};
  for (const char* scene : {agreeing_scenes[0], agreeing_scenes[1], agreeing_scenes[3]}) {
    const std::vector<double> expected = outcome(scene, precise, {.threads = 1}, large);
    const std::vector<double> same = outcome(scene, precise, gpu, large);
    const std::vector<double> single = outcome(scene, "{precision: single}", gpu, large);
    for (std::size_t n = 0; n < expected.size(); ++n)
      ASSERT_NEAR(same[n], expected[n], 1e-9) << "value " << n << " of" << scene;
    EXPECT_NEAR(single[0], expected[0], 1e-4 * expected[0]) << "the energy of" << scene;
  }
}

/// The flow, the scalars and the bodies' places at the lively scene's end.
std::vector<double> lively_outcome(const Placement& placement) {
  Trial trial(setup_of(lively_scene, {"solver={precision: double, tolerance: 1e-12}"}), placement);
  const StepReport& end = trial.run_to(1.5).last();
  std::vector<double> values{static_cast<double>(end.step)};
  for (const BodyLoad& load : end.bodies) {
    values.insert(values.end(), {load.force.x, load.force.y, load.moment});
    values.insert(values.end(), load.displacement.begin(), load.displacement.end());
  }
  for (const ScalarReport& scalar : end.scalars)
    values.insert(values.end(), scalar.rates.begin(), scalar.rates.end());
  const HostSnapshot now = trial.simulation->host_snapshot();
  for (const auto field : {now.fields.u, now.fields.v, now.scalars[0], now.scalars[1]}) {
    for (Index at; at.j < now.extent.ny; ++at.j) {
      for (at.i = 0; at.i < now.extent.nx; ++at.i) values.push_back(now.value(field, at));
    }
  }
  return values;
}

TEST(Agreement, GpuAndCpuAgreeWithScalarsAndMovingBodies) {
  SKIP_WITHOUT_GPU();
  const std::vector<double> cpu = lively_outcome({.threads = 1});
  const std::vector<double> gpu = lively_outcome({.backend = BackendKind::cuda});
  double worst = 0;
  for (std::size_t n = 0; n < cpu.size(); ++n) {
    ASSERT_NEAR(gpu[n], cpu[n], 1e-8) << "value " << n;
    worst = std::max(worst, std::abs(gpu[n] - cpu[n]));
  }
  RecordProperty("largest_difference", fmt::format("{:.2g}", worst));
}

TEST(Agreement, GpuAndCpuAgreeWhereWallsTouch) {
  SKIP_WITHOUT_GPU();
  // A piston that overlaps its bore, a block that nearly touches it, and a flap.
  constexpr const char* scene = R"yaml(
domain: {x: [-2, 2], y: [-1, 1], cells: [67, 35]}
fluid: {viscosity: 0.02}
boundaries: {left: outflow, right: outflow}
bodies:
  - {rectangle: {center: [0, 0], size: [9, 0.97]}, angle: 11, invert: true}
  - {rectangle: {center: [-1, -0.19], size: [0.4, 1.3]}, angle: 11, motion: {x: 2*t*cos(rad(11)), y: 2*t*sin(rad(11))}}
  - {rectangle: {center: [0, -0.3], size: [0.5, 0.35]}, angle: 11, motion: {x: -t*cos(rad(11)), y: -t*sin(rad(11))}}
  - {plate: {from: [0.8, 0.2], to: [1.4, 0.3], thickness: 0.004}, motion: {angle: 200*t}}
)yaml";
  const std::string solver = "{precision: double, tolerance: 1e-12}";
  const std::vector<double> cpu = outcome(scene, solver, {.threads = 1});
  const std::vector<double> gpu = outcome(scene, solver, {.backend = BackendKind::cuda});
  // A junction is found from normals, which are differences over a millionth of a cell.
  for (std::size_t n = 0; n < cpu.size(); ++n) ASSERT_NEAR(gpu[n], cpu[n], 1e-5) << "value " << n;
}

class Repeats : public Physics {};

TEST_P(Repeats, BitForBitWhateverTheThreadsAndWithOrWithoutAGraph) {
  for (const char* scene : agreeing_scenes) {
    const std::vector<double> first = outcome(scene, "{precision: single}", placement());
    EXPECT_TRUE(outcome(scene, "{precision: single}", placement()) == first);
    EXPECT_TRUE(outcome(scene, "{precision: single}",
                        {.backend = GetParam(), .threads = 3, .graphs = false}) == first);
  }
}

TEST_P(Repeats, BitForBitWithScalarsAndMovingBodies) {
  EXPECT_TRUE(lively_outcome(placement()) ==
              lively_outcome({.backend = GetParam(), .threads = 3, .graphs = false}));
}

TEST_P(Repeats, SinglePrecisionFollowsDouble) {
  for (const char* scene : agreeing_scenes) {
    const std::vector<double> single = outcome(scene, "{precision: single}", placement());
    const std::vector<double> precise = outcome(scene, "{precision: double}", placement());
    // Energy, largest speed and mean velocity, to ten times the single-precision tolerance.
    for (int n = 0; n < 3; ++n) EXPECT_NEAR(single[n], precise[n], 1e-4 * std::abs(precise[n]));
  }
}

ON_EACH_BACKEND(Repeats);

}  // namespace
}  // namespace eddyline
