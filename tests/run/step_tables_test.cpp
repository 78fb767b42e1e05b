// The rows that each step adds to a run's tables.

#include "run/recorders/step_tables.hpp"

#include <gmock/gmock.h>

#include "output/readers.hpp"
#include "run/finished_run.hpp"
#include "run/scripted_simulation.hpp"

namespace eddyline {
namespace {

using testing::ElementsAre;

class StepTablesTest : public testing::Test {
 protected:
  void write(std::optional<double> velocity) {
    eddyline::Setup setup;
    setup.flow.fluid.density = 4;
    setup.reference = {.length = 0.5, .velocity = velocity};
    setup.flow.bodies = {{.name = "wing"}, {.name = "<b>=1+1,\"x\""}};
    setup.flow.probes = {{.name = "wake"}, {.name = "far"}};
    ScriptedSimulation simulation(setup, 0.25, [](StepReport& report) {
      report = {.step = 1,
                .time = 0.25,
                .dt = 0.25,
                .kinetic_energy = 2,
                .enstrophy = 3,
                .max_speed = 4,
                .divergence = 1e-6,
                .cycles = 5,
                .bodies = {{{8, -2}, 1}, {{4, 0}, 0}},
                .probes = {{1, 2, 3, 4}, {5, 6, 7, 8}}};
    });
    StepTables tables(simulation);
    tables.open({folder.path()});
    tables.record(simulation, {});
    simulation.step(1);
    tables.record(simulation, {});
    tables.close();
  }

  ScratchFolder folder;
};

TEST_F(StepTablesTest, HoldTheInitialStateButNoLoadsForIt) {
  write(2.0);  // ½ρU²L = 4
  EXPECT_EQ(read_text(folder / "forces.csv"),
            "t,body,fx,fy,moment,cd,cl,cm,x,y,angle\n"
            "0.25,wing,8,-2,1,2,-0.5,0.5,0,0,0\n"
            "0.25,\"<b>=1+1,\"\"x\"\"\",4,0,0,1,0,0,0,0,0\n");
  EXPECT_EQ(read_text(folder / "probes.csv"),
            "t,probe,u,v,p,vorticity\n0,wake,0,0,0,0\n0,far,0,1,0,0\n"
            "0.25,wake,1,2,3,4\n0.25,far,5,6,7,8\n");
  EXPECT_EQ(read_text(folder / "history.csv"),
            "step,t,dt,kinetic_energy,enstrophy,max_speed,divergence,cycles\n"
            "0,0,0,0,0,0,0,0\n1,0.25,0.25,2,3,4,1e-06,5\n");
}

TEST_F(StepTablesTest, LeaveCoefficientsEmptyWithoutAReferenceVelocity) {
  write(std::nullopt);
  EXPECT_THAT(read_csv(folder / "forces.csv").rows.front(),
              ElementsAre("0.25", "wing", "8", "-2", "1", "", "", "", "0", "0", "0"));
}

TEST(SparseTables, HaveSomeOfTheRowsOfFullOnesAndTheSameSummary) {
  const std::string scene = R"(
domain: {x: [0, 4], y: [0, 2], cells: [32, 16]}
fluid: {viscosity: 0.02}
boundaries: {left: {type: inflow, u: 1}, right: outflow}
bodies: [{name: rod, circle: {center: [1, 0.9], radius: 0.3}}]
probes: {wake: [2, 1]}
time: {end: 2.2, step: 0.02}
output: {fields: {from: 0.74, every: 9}})";
  const FinishedRun full(scene, {}, {.threads = 1});
  const FinishedRun sparse(scene, {"output.tables.every=0.5"}, {.threads = 1});
  std::vector<std::string> steps;
  for (const auto& row : sparse.table("history.csv").rows) steps.push_back(row[0]);
  EXPECT_THAT(steps, ElementsAre("0", "25", "37", "50", "75", "100", "110"));
  for (const char* name : {"history.csv", "forces.csv", "probes.csv"})
    EXPECT_THAT(sparse.table(name).rows, testing::IsSubsetOf(full.table(name).rows)) << name;
  EXPECT_EQ(sparse.table("forces.csv").rows.size(), 6U);
  EXPECT_EQ(sparse.number("/bodies/rod/cd/mean"), full.number("/bodies/rod/cd/mean"));
}

}  // namespace
}  // namespace eddyline
