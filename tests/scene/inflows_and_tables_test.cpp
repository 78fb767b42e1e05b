// Inflows by flow rate, swirl, and the tables that expressions call.
#include <gmock/gmock.h>

#include <cmath>
#include <memory>
#include <numbers>

#include "scene/read/bodies/shape_library.hpp"
#include "setup/derived/surroundings.hpp"
#include "small_scene.hpp"

namespace eddyline {
namespace {

using std::numbers::pi;
using testing::Contains;
using testing::HasSubstr;

constexpr const char* developed_inflow =
    "boundaries: {left: {type: inflow, flow_rate: 3, profile: developed}, right: outflow}\n";

double inflow_at(double y, const std::vector<std::string>& overrides = {}) {
  return read_small(developed_inflow, overrides).setup.flow.boundaries[0].velocity.x(0, y, 0);
}

TEST(FlowRate, GivesPoiseuillesProfiles) {
  constexpr double quadrature = 1e-9;
  EXPECT_NEAR(inflow_at(0.3, {"boundaries.left.profile=uniform"}), 1.5, quadrature);
  EXPECT_NEAR(inflow_at(1), 1.5 * 1.5, quadrature);
  EXPECT_NEAR(inflow_at(0, {"boundaries.bottom=slip"}), 1.5 * 1.5, quadrature);
  EXPECT_NEAR(inflow_at(1, {"domain.axisymmetric=true"}), 0.75 * 2 * 3 / (4 * pi), quadrature);
  const double annulus =
      2 * 3 / pi * (1 - 2.25 + 3 * std::log(1.5) / std::log(2)) / (15 - 9 / std::log(2));
  EXPECT_NEAR(inflow_at(1.5, {"domain.axisymmetric=true", "domain.y=[1, 2]"}), annulus, quadrature);
}

TEST(FlowRate, CountsIntoTheDomainOnAnySide) {
  const FlowSetup flow =
      read_small("boundaries: {top: {type: inflow, flow_rate: 8*t}, right: outflow}").setup.flow;
  EXPECT_DOUBLE_EQ(flow.boundaries[3].velocity.y(1, 2, 0.5), -1);
}

TEST(FlowRate, PassesWhereNoBodyCoversTheSide) {
  const std::string step = "bodies=[{rectangle: {center: [0.5, 0.5], size: [1, 1]}}]";
  EXPECT_NEAR(inflow_at(1.5, {step}), 1.5 * 3, 1e-6);
  EXPECT_NEAR(read_small(developed_inflow, {step}).setup.reference.velocity.value(), 3, 1e-6);
  EXPECT_THAT(refusal(small_scene(developed_inflow),
                      {"bodies=[{rectangle: {center: [0, 1], size: [1, 3]}}]"}),
              HasSubstr("no open area"));
}

TEST(FlowRate, APipesScalesAreItsDiameterAndMeanSpeed) {
  const Reference reference =
      read_small(developed_inflow, {"domain.axisymmetric=true"}).setup.reference;
  EXPECT_EQ(reference.length, 4);
  EXPECT_NEAR(reference.velocity.value(), 3 / (4 * pi), 1e-9);
}

TEST(FlowRate, TakesThePlaceOfAVelocity) {
  const std::string scene = small_scene(developed_inflow);
  EXPECT_THAT(refusal(scene, {"boundaries.left.u=1"}), HasSubstr("cannot go with"));
  EXPECT_THAT(refusal(scene, {"boundaries.left.flow_rate=y"}), HasSubstr("cannot depend on y"));
  EXPECT_THAT(refusal(scene, {"boundaries.left.flow_rate=null"}), HasSubstr("only with flow_rate"));
}

TEST(Outflow, OnesWithDifferentPressuresAreDifferentOutlets) {
  const FlowSetup flow =
      read_small("boundaries: {left: {type: outflow, p: 2 kPa}, right: outflow, top: outflow}")
          .setup.flow;
  EXPECT_EQ(flow.boundaries[0].pressure.constant(), 2000);
  const Surroundings surroundings(flow);
  EXPECT_NE(surroundings.outlet_of(0), surroundings.outlet_of(1));
  EXPECT_EQ(surroundings.outlet_of(3), surroundings.outlet_of(1));
}

TEST(Swirl, NeedsAnAxisAndGivesAWallItsSpeed) {
  const std::string scene = "boundaries: {left: {w: 3*y}}\ninitial: {w: y}";
  const eddyline::Setup setup = read_small(scene, {"domain.axisymmetric=true"}).setup;
  EXPECT_EQ(setup.flow.boundaries[0].swirl(0, 1, 0), 3);
  EXPECT_EQ(setup.flow.initial.swirl(0, 2, 0), 2);
  EXPECT_EQ(setup.reference.velocity, 6);
  EXPECT_THAT(refusal(small_scene(scene)), HasSubstr("needs 'axisymmetric: true'"));
}

Scene with_table(const std::string& bytes, const std::vector<std::string>& overrides = {}) {
  const auto library = std::make_shared<ShapeLibrary>("/nowhere");
  library->hold("data/q.csv", bytes);
  return parse_scene(small_scene("tables: {q: {file: data/q.csv}}\nforcing: {x: q(t)}"), "s.yaml",
                     overrides, library);
}

std::string table_refusal(const std::string& bytes,
                          const std::vector<std::string>& overrides = {}) {
  try {
    with_table(bytes, overrides);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(Tables, AreReadAsPeopleSaveThem) {
  for (const char* bytes :
       {"0 1\n0.5 2\n1 6\n", "t,q\r\n0,1\r\n0.5,2\r\n1,6\r\n", "Run 3\n\nt;q\n0;1\n0,5;2\n1;6\n",
        ",t,q\n0,0,1\n1,0.5,2\n2,1,6\n", "t\tq\n1\t6\n0.5\t2\n0\t1\n"}) {
    EXPECT_EQ(with_table(bytes).setup.flow.forcing.acceleration.x(0, 0, 0.75), 4) << bytes;
  }
}

TEST(Tables, ColumnsGoByTheirHeadingsAndTheFileIsCopied) {
  const Scene scene =
      with_table("p,Flow (mL/s),Time\n9,1,0\n9,3,2\n", {"tables.q.x=time", "tables.q.y=Flow"});
  EXPECT_EQ(scene.setup.flow.forcing.acceleration.x(0, 0, 1), 2);
  EXPECT_THAT(scene.setup.choices, Contains(HasSubstr("1 mL/s is 1e-06 in SI")));
  ASSERT_EQ(scene.inputs.size(), 1);
  EXPECT_THAT(scene.yaml, HasSubstr("file: inputs/q.csv"));
}

TEST(Tables, OneThatEndsTooSoonIsRefused) {
  const std::string bytes = "t,q\n0,1\n0.4,2\n0.8,1\n";
  EXPECT_THAT(table_refusal(bytes), HasSubstr("forcing.x needs q(1), but that table ends at 0.8"));
  EXPECT_THAT(table_refusal(bytes, {"forcing=null",
                                    "bodies=[{circle: {center: [1, 1], radius: 0.2}, "
                                    "motion: {x: q(t)}}]"}),
              HasSubstr("motion.x needs q(1)"));
  EXPECT_EQ(table_refusal(bytes, {"tables.q.periodic=true"}), "accepted");
  EXPECT_EQ(table_refusal(bytes, {"time.end=0.8"}), "accepted");
}

TEST(Tables, FaultsAreRefusedAtTheirLine) {
  EXPECT_THAT(table_refusal("t,q\n0,1\n1,2\n1,3\n2,0\n"), HasSubstr("q.csv:4: 1 follows 1"));
  EXPECT_THAT(table_refusal("t,q\n0,1\n1,\n2,0\n"), HasSubstr("q.csv:3: '1,' has no number"));
  EXPECT_THAT(table_refusal("t,q\n0,1\n0,5,2\n1,3\n"), HasSubstr("decimal commas"));
  EXPECT_THAT(table_refusal("t,q\n0,1\n"), HasSubstr("at least two rows"));
  EXPECT_THAT(table_refusal("t,q\n0,1\n1,2\n", {"tables.q.y=flow"}), HasSubstr("use t or q"));
  EXPECT_THAT(table_refusal("0,1\n1,2\n", {"forcing.x=q"}), HasSubstr("is a table; call it"));
}

}  // namespace
}  // namespace eddyline
