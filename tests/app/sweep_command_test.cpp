// `eddyline sweep`, alone, in shards and under mpirun.

#include <gmock/gmock.h>

#include <csignal>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <thread>

#include "app/program.hpp"
#include "support/backends.hpp"
#include "support/same_results.hpp"

namespace eddyline {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Sweep : public ProgramTest {
 protected:
  static Arguments sweep(const std::string& out, const Arguments& more = {},
                         const std::string& speeds = "U=1 to 2 by 0.5") {
    Arguments all{
        "sweep",  "channel.yaml", "--backend", "cpu", "--vary", "fluid.viscosity=0.02,0.05",
        "--vary", speeds,         "-o",        out};
    all.insert(all.end(), more.begin(), more.end());
    return all;
  }

  [[nodiscard]] std::string serial_table(const Arguments& more = {},
                                         const std::string& speeds = "U=1 to 2 by 0.5") const {
    Arguments all = sweep("serial", more, speeds);
    all.insert(all.end(), {"--jobs", "1"});
    EXPECT_EQ(eddyline(all).status, 0);
    return read_text(folder / "serial/results.csv");
  }

  [[nodiscard]] std::vector<std::string> statuses(const std::string& out) const {
    return read_csv(folder / out / "results.csv").texts("status");
  }

  void expect_single_runs(const char* backend) {
    ASSERT_EQ(eddyline({"sweep", "channel.yaml", "--backend", backend, "--jobs", "6", "--vary",
                        "U=1 to 2.7 by 0.1", "-o", "all"})
                  .status,
              0);
    for (const auto& [speed, name] :
         {std::pair{"U=1", "0000"}, {"U=1.7", "0007"}, {"U=2.7", "0017"}}) {
      eddyline({"run", "channel.yaml", "--backend", backend, "--set", speed, "-o", name});
      EXPECT_TRUE(same_results(folder / name, folder / "all/cases" / name));
    }
  }
};

TEST_F(Sweep, WithConvergeGivesEachCaseTheBarsOfItsOwnStudy) {
  const auto studies = [&](const std::string& speeds, const Arguments& more) {
    Arguments all{"sweep",     "channel.yaml",
                  "--backend", "cpu",
                  "--vary",    speeds,
                  "-o",        "o",
                  "--set",     "time={until: settled}",
                  "--set",     "fluid.viscosity=0.05",
                  "--set",     "results={drag: bodies.rod.fx}"};
    all.insert(all.end(), more.begin(), more.end());
    return eddyline(all);
  };
  ASSERT_EQ(studies("U=1", {"--converge", "--ratio", "1.3"}).status, 0);
  const Outcome longer = studies("U=1,1.5", {"--converge", "--ratio", "1.3", "--resume"});
  EXPECT_THAT(longer.err, HasSubstr("1 of 2 to run"));
  const Csv table = read_csv(folder / "o/results.csv");
  const auto study = nlohmann::json::parse(read_text(folder / "o/cases/0001/convergence.json"));
  for (const std::string path : {"bodies.rod.cd", "results.drag"}) {
    const auto& estimate = study["quantities"][path + ".mean"];
    EXPECT_EQ(table.numbers(path + ".mean").at(1), estimate["values"][2].get<double>());
    EXPECT_EQ(table.numbers(path + ".error").at(1), estimate["uncertainty"].get<double>());
  }
  EXPECT_EQ(table.numbers("cells.0").at(1), 61);
  EXPECT_THAT(studies("U=1,1.5", {"--resume"}).err, HasSubstr("a sweep with --converge"));
  EXPECT_THAT(studies("U=1", {"--ratio", "1.3"}).err, HasSubstr("--converge"));
  ASSERT_EQ(studies("U=2", {"--overwrite"}).status, 0);
  EXPECT_FALSE(fs::exists(folder / "o/cases/0000/cases"));
  EXPECT_FALSE(fs::exists(folder / "o/cases/0001"));
}

TEST_F(Sweep, GivesEachCaseTheResultOfItsSingleRun) {
  expect_single_runs("cpu");
}

TEST_F(Sweep, GivesEachCaseTheResultOfItsSingleRunOnAGpu) {
  SKIP_WITHOUT_GPU();
  expect_single_runs("cuda");
}

TEST_F(Sweep, WritesOneTableAndAPageWithCurves) {
  const Outcome outcome = eddyline(sweep("o"));
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("Cd of rod"), HasSubstr("o/results.csv")));
  const Csv table = read_csv(folder / "o/results.csv");
  EXPECT_THAT(Arguments(table.header.begin(), table.header.begin() + 4),
              ElementsAre("case", "status", "fluid.viscosity", "U"));
  EXPECT_THAT(table.numbers("U"), ElementsAre(1, 1.5, 2, 1, 1.5, 2));
  EXPECT_NEAR(table.numbers("reynolds")[5], 2 * 0.6 / 0.05, 1e-9);
  const auto summary = nlohmann::json::parse(read_text(folder / "o/cases/0004/summary.json"));
  EXPECT_EQ(table.numbers("bodies.rod.cd.mean")[4],
            summary["bodies"]["rod"]["cd"]["mean"].get<double>());
  EXPECT_THAT(read_text(folder / "o/report.html"),
              AllOf(HasSubstr(">Polar<"), HasSubstr(">fluid.viscosity = 0.05<")));
}

TEST_F(Sweep, RecordsFailuresAndGoesOnAndKeepsTextAsText) {
  write_text(folder / "cases.csv",
             "fluid.viscosity,time.step,name\n-1,,\n1e-4,0.2,\n0.02,,\"=1+1,<b>\"\n");
  const Arguments arguments{"sweep",   "channel.yaml", "--backend", "cpu", "--set",   "time.end=9",
                            "--cases", "cases.csv",    "-o",        "o",   "--resume"};
  EXPECT_EQ(eddyline(arguments).status, 1);
  EXPECT_THAT(statuses("o"), ElementsAre("failed", "diverged", "finished"));
  const Csv table = read_csv(folder / "o/results.csv");
  EXPECT_THAT(table.texts("message")[0], HasSubstr("fluid.viscosity must be above zero"));
  EXPECT_EQ(table.texts("bodies.rod.cd.mean")[1], "");
  EXPECT_EQ(table.texts("name")[2], "'=1+1,<b>");
  EXPECT_THAT(read_text(folder / "o/report.html"), Not(HasSubstr("1,<b>")));
  const Outcome again = eddyline(arguments);
  EXPECT_EQ(again.status, 1);
  EXPECT_THAT(again.err, HasSubstr("1 of 3 to run"));
}

TEST_F(Sweep, TakesADataframesTableWithDecimalCommasAndKeepsItsNames) {
  write_text(folder / "cases.csv", "My runs\n;name;U;Remarks\n0;Run #1;1,5;slow\n1;007;2;\n");
  const Outcome outcome = eddyline({"sweep", "channel.yaml", "--backend", "cpu", "--cases",
                                    "cases.csv", "--vary", "description='a: b'", "-o", "o"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("cases.csv:2:1: column 4 is left out"));
  const Csv table = read_csv(folder / "o/results.csv");
  EXPECT_THAT(table.texts("name"), ElementsAre("Run #1", "007"));
  EXPECT_THAT(table.texts("description"), Each("a: b"));
  EXPECT_THAT(table.numbers("U"), ElementsAre(1.5, 2));
  EXPECT_THAT(read_text(folder / "o/cases/0000/report.html"), HasSubstr("Run #1"));
}

TEST_F(Sweep, RefusesAFaultOfAllCasesBeforeItMakesAFolder) {
  for (const auto& [more, message] : {std::pair{Arguments{"--vary", "Uu=1,2"}, "did you mean 'U'"},
                                      {{}, "needs --vary"},
                                      {{"--vary", "U=1", "--shard", "3/2"}, "write K/N"},
                                      {{"--cases", "none.csv"}, "cannot read the cases"}}) {
    Arguments arguments{"sweep", "channel.yaml", "-o", "o"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    const Outcome outcome = eddyline(arguments);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(message));
    EXPECT_FALSE(fs::exists(folder / "o"));
  }
}

TEST_F(Sweep, NeverMixesTwoSweepsNorRemovesTheUsersFiles) {
  eddyline(sweep("o"));
  write_text(folder / "o/cases/0005/notes.txt", "mine");
  EXPECT_THAT(eddyline(sweep("o")).err, HasSubstr("already holds results"));
  EXPECT_THAT(eddyline(sweep("o", {"--resume"}, "U=3")).err, HasSubstr("other values"));
  EXPECT_THAT(eddyline(sweep("o", {"--resume", "--set", "time.end=2"})).err,
              HasSubstr("another --set"));
  EXPECT_THAT(statuses("o"), Each("finished"));
  EXPECT_EQ(eddyline(sweep("o", {"--overwrite"}, "U=3")).status, 0);
  EXPECT_THAT(files_below(folder / "o/cases/0005"), ElementsAre("notes.txt"));
  EXPECT_FALSE(fs::exists(folder / "o/cases/0002"));
}

TEST_F(Sweep, TwoShardsGiveTheSerialTableWhetherCountedFrom0Or1) {
  const std::string expected = serial_table();
  const pid_t first = start(sweep("both", {"--shard", "0/2"}));
  EXPECT_EQ(eddyline(sweep("both", {"--shard", "1/2"})).status, 0);
  EXPECT_EQ(finish(first).status, 0);
  EXPECT_EQ(read_text(folder / "both/results.csv"), expected);

  EXPECT_EQ(eddyline(sweep("turns", {"--shard", "2/2"})).status, 0);
  EXPECT_THAT(statuses("turns"),
              ElementsAre("pending", "finished", "pending", "finished", "pending", "finished"));
  eddyline(sweep("turns", {"--shard", "1/2"}));
  EXPECT_EQ(read_text(folder / "turns/results.csv"), expected);
}

TEST_F(Sweep, KilledHalfwayResumesWithNoCaseLostOrRunTwice) {
  const Arguments longer{"--set", "time.end=20"};
  const std::string speeds = "U=1 to 1.7 by 0.1";
  const std::string expected = serial_table(longer, speeds);
  for (const int signal : {SIGKILL, SIGTERM}) {
    const std::string out = std::to_string(signal);
    Arguments arguments = sweep(out, longer, speeds);
    arguments.insert(arguments.end(), {"--jobs", "2", "--resume"});
    const pid_t process = start(arguments);
    while (!fs::exists(folder / out / "cases/0007/history.csv")) std::this_thread::yield();
    kill(process, signal);
    EXPECT_EQ(finish(process).status, signal == SIGKILL ? -SIGKILL : 128 + SIGTERM);

    std::map<fs::path, std::string> done;  // each has its own seconds on the clock
    for (const auto& one : fs::directory_iterator(folder / out / "cases")) {
      const fs::path summary = one.path() / "summary.json";
      if (fs::exists(summary) && read_text(summary).find("\"finished\"") != std::string::npos)
        done[summary] = read_text(summary);
    }
    EXPECT_GE(done.size(), 6);
    EXPECT_LT(done.size(), 16);
    EXPECT_THAT(eddyline(arguments).err,
                HasSubstr(std::to_string(16 - done.size()) + " of 16 to run"));
    for (const auto& [summary, text] : done) EXPECT_EQ(read_text(summary), text);
    EXPECT_EQ(read_text(folder / out / "results.csv"), expected);
  }
}

TEST_F(Sweep, TwoRanksUnderMpirunGiveTheSerialTable) {
  const std::string mpirun = EDDYLINE_MPIRUN;
  if (mpirun.empty()) GTEST_SKIP() << "this build has no MPI";
  // For Open MPI in a container: it may be root, have few cores and no ssh, and needs no network.
  for (const auto& [name, value] : {std::pair{"OMPI_ALLOW_RUN_AS_ROOT", "1"},
                                    {"OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"},
                                    {"OMPI_MCA_rmaps_base_oversubscribe", "1"},
                                    {"OMPI_MCA_plm", "isolated"},
                                    {"OMPI_MCA_btl", "self,vader"},
                                    {"OMPI_MCA_btl_vader_single_copy_mechanism", "none"}}) {
    setenv(name, value, 1);
  }
  const auto ranks = [&](Arguments arguments) {
    arguments.insert(arguments.begin(), {"-n", "2", beside_tests("eddyline-mpi")});
    return finish(start(mpirun, arguments));
  };
  const Outcome outcome = ranks(sweep("o"));
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(read_text(folder / "o/results.csv"), serial_table());
  for (int number = 0; number < 6; ++number) {
    const std::string line = "case " + std::to_string(number) + " (";
    EXPECT_THAT(outcome.err, HasSubstr(line));
    EXPECT_EQ(outcome.err.find(line), outcome.err.rfind(line));
  }
  EXPECT_THAT(outcome.err, HasSubstr("on rank 1"));
  EXPECT_EQ(ranks(sweep("o")).status, 2);
  EXPECT_EQ(ranks(sweep("bad", {}, "U=1,oops")).status, 1);
  EXPECT_THAT(statuses("bad"), Contains("finished").Times(2));
}

TEST_F(Sweep, CopiesThatMpiHasNotJoinedRefuseToRun) {
  if (std::string_view(EDDYLINE_MPIRUN).empty()) GTEST_SKIP() << "this build has no MPI";
  Arguments arguments = sweep("o");
  arguments.insert(arguments.begin(),
                   {"SLURM_STEP_NUM_TASKS=4", "OMPI_MCA_ess_singleton_isolated=1",
                    "OMPI_MCA_btl=self", beside_tests("eddyline-mpi")});
  const Outcome outcome = finish(start("/usr/bin/env", arguments));
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("4 separate copies"), HasSubstr("--mpi=pmix")));
  EXPECT_FALSE(std::filesystem::exists(folder / "o"));
}

}  // namespace
}  // namespace eddyline
