// What a run writes of an axisymmetric flow is for the whole revolution.

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <string>

#include "run/check/blockage.hpp"
#include "run/check/result_warnings.hpp"
#include "run/finished_run.hpp"

namespace eddyline {
namespace {

using std::numbers::pi;
using testing::HasSubstr;

constexpr const char* revolved_ball = R"yaml(
domain: {x: [-8, 12], y: [0, 8], axisymmetric: true, cell_size: 1/24, refine: {x: [-0.7, 1.5], y: [0, 0.7], growth: 1.12}}
fluid: {viscosity: 0.01}
boundaries: {left: {type: inflow, u: 1}, right: outflow, top: slip}
bodies: [{name: ball, circle: {center: [0, 0], radius: 0.5}}]
time: {until: settled}
output: {fields: {coarsen: 2}}
)yaml";

constexpr const char* revolved_pipe = R"yaml(
domain: {x: [0, 2], y: [0, 0.5], axisymmetric: true, cells: [16, 24]}
fluid: {viscosity: 0.1}
reference: {length: 1, velocity: 1}
boundaries: {left: {type: inflow, u: 2*(1 - 4*y^2)}, right: outflow}
time: {until: steady}
)yaml";

class AxisymmetricOutputs : public OnEachBackend {};
ON_EACH_BACKEND(AxisymmetricOutputs);

TEST_P(AxisymmetricOutputs, OfASphereAreOnItsDiscAndItsSurfaceAddsUpToItsDrag) {
  const FinishedRun run(revolved_ball, {}, placement());
  const double drag = run.number("/bodies/ball/cd/mean");
  EXPECT_NEAR(drag, 1.087, 0.02);
  EXPECT_NEAR(run.number("/bodies/ball/fx/mean"), drag * pi / 8, 1e-12);
  EXPECT_NEAR(run.number("/bodies/ball/area"), pi / 6, 0.003);
  EXPECT_GT(run.number("/search_steps"), 0);

  const Csv wall = run.table("surfaces/ball.csv");
  double area = 0;
  double sum = 0;
  for (std::size_t n = 0; n < wall.rows.size(); ++n) {
    const auto at = [&](const char* column) { return wall.numbers(column).at(n); };
    area += at("area");
    sum += (at("cf") * at("tx") - at("cp") * at("nx")) * at("area");
  }
  EXPECT_NEAR(area, pi, 0.01);
  EXPECT_NEAR(sum / (pi / 4), drag, 0.04);  // wall values are fitted, across a layer of a few cells
  EXPECT_TRUE(read_npz(run.folder / "fields/000000.npz").contains("axisymmetric"));
}

TEST_P(AxisymmetricOutputs, OfAPipeAreThoseOfHagenAndPoiseuille) {
  const FinishedRun run(revolved_pipe, {}, placement());
  EXPECT_NEAR(run.number("/fluid/area"), pi / 2, 1e-6);
  EXPECT_NEAR(run.number("/fluid/flow_rate/mean"), pi / 4, 1e-3);
  EXPECT_NEAR(run.number("/fluid/pumping_power/mean"), 6.4 * pi / 4, 0.03);
}

TEST(AxisymmetricWarnings, GoByAreasAndDiameters) {
  const auto narrow = parse_scene(revolved_ball, "test.yaml", {"domain.y=[0, 1]"}).setup;
  const Blockage blockage = blockage_of(narrow.flow).value();
  EXPECT_NEAR(blockage.frontal / blockage.span, 0.25, 1e-3);
  EXPECT_THAT(blockage.warning(), testing::ContainsRegex("span (5|4.99)"));

  const auto warnings = [](const std::string& viscosity) {
    std::string all;
    const auto pipe =
        parse_scene(revolved_pipe, "test.yaml", {"fluid.viscosity=" + viscosity}).setup;
    for (const ResultWarning& one : result_warnings(pipe)) all += one.text;
    return all;
  };
  EXPECT_THAT(warnings("1/3000"), HasSubstr("through the domain is 3,000"));
  EXPECT_THAT(warnings("1/1800"), testing::Not(HasSubstr("turbulent")));
}

}  // namespace
}  // namespace eddyline
