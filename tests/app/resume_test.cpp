#include <gmock/gmock.h>
#include <sys/wait.h>

#include <chrono>
#include <csignal>
#include <random>
#include <thread>

#include "app/program.hpp"
#include "output/file_size_limit.hpp"
#include "output/layout.hpp"
#include "storage/checkpoint_file.hpp"
#include "support/backends.hpp"
#include "support/busy_scene.hpp"
#include "support/same_results.hpp"

namespace eddyline {
namespace {

namespace fs = std::filesystem;
using std::chrono::microseconds;
using testing::AllOf;
using testing::HasSubstr;

class Resume : public ProgramTest {
 protected:
  Resume() { write_text(folder / "busy.yaml", busy_scene); }

  [[nodiscard]] Arguments run(const std::string& out, const Arguments& more = {}) const {
    Arguments all{"run", "busy.yaml", "--backend", backend, "--threads",
                  "1",   "--resume",  "-o",        out};
    all.insert(all.end(), more.begin(), more.end());
    return all;
  }

  /// Or until the process has ended.
  void wait_for_frame(pid_t process, int number) const {
    const fs::path frame = pieces / NumberedFiles{"frames/curl", ".png"}.at(number);
    for (siginfo_t ended{}; !fs::exists(frame) && ended.si_pid == 0;) {
      std::this_thread::sleep_for(microseconds(200));
      waitid(P_PID, process, &ended, WEXITED | WNOHANG | WNOWAIT);
    }
  }

  /// Where a kill lands depends on the machine. If a run ends before they all have, another starts.
  void expect_to_outlast_kills(int kills) {
    const Arguments often{"--set", "output.checkpoint.every=0.12"};
    ASSERT_EQ(eddyline(run("whole")).status, 0);
    std::mt19937 random(1);
    while (kills > 0) {
      Outcome outcome{.status = -SIGKILL};
      for (int frame = 0; outcome.status == -SIGKILL;) {
        const pid_t process = start(run("pieces", often));
        if (kills > 0) {
          // Some land while the program starts, or while it cuts the folder back.
          const bool early = random() % 3 == 0;
          if (!early) wait_for_frame(process, frame += static_cast<int>(random() % 4));
          std::this_thread::sleep_for(microseconds(random() % (early ? 60'000 : 10'000)));
          kill(process, SIGKILL);
        }
        outcome = finish(process);
        if (outcome.status == -SIGKILL) --kills;
      }
      ASSERT_EQ(outcome.status, 0) << outcome.err;
      EXPECT_EQ(warnings_in(pieces), warnings_in(whole));
      EXPECT_TRUE(same_results(whole, pieces));
      fs::remove_all(pieces);
    }
  }

  static nlohmann::json warnings_in(const fs::path& results) {
    return nlohmann::json::parse(read_text(results / layout::summary))["warnings"];
  }

  static void damage(const fs::path& file) {
    std::string bytes = read_text(file);
    bytes[bytes.size() / 2] ^= 1;
    write_text(file, bytes);
  }

  std::string backend = "cpu";
  fs::path whole = folder / "whole";
  fs::path pieces = folder / "pieces";
};

TEST_F(Resume, EndsBitForBitAsAnUninterruptedRunAfterFiftyKills) {
  expect_to_outlast_kills(50);
}

TEST_F(Resume, DoesSoOnAGpuToo) {
  SKIP_WITHOUT_GPU();
  backend = "cuda";
  expect_to_outlast_kills(50);
}

TEST_F(Resume, FindsTheCheckpointThatASignalHasLeftAtTheLastStep) {
  const Arguments endless{"--set", "time.end=1e4"};
  int frame = 0;
  for (const int signal : {SIGINT, SIGTERM}) {
    const pid_t process = start(run("pieces", endless));
    wait_for_frame(process, frame + 2);
    kill(process, signal);
    const Outcome outcome = finish(process);
    EXPECT_EQ(outcome.status, 128 + signal);
    EXPECT_THAT(outcome.err, HasSubstr("--resume"));
    const std::vector<double> steps = read_csv(pieces / layout::history).numbers("step");
    EXPECT_EQ(steps.back(), steps.size() - 1);
    EXPECT_EQ(checkpoints_in(pieces).front(), pieces / checkpoint_name(std::ssize(steps) - 1));
    frame = static_cast<int>(files_below(pieces / "frames/curl").size());
  }
  EXPECT_EQ(checkpoints_in(pieces).size(), 2);
}

TEST_F(Resume, FallsBackFromADamagedCheckpointAndStartsAfreshIfAllAre) {
  ASSERT_EQ(eddyline(run("whole", {"--set", "output.checkpoint.every=2"})).status, 0);
  fs::copy(whole, pieces, fs::copy_options::recursive);
  const fs::path newest = checkpoints_in(pieces).front();
  damage(newest);
  Outcome outcome = eddyline(run("pieces"));
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("warning"), HasSubstr(newest.filename().string()),
                                 HasSubstr("checksum"), HasSubstr("at t = 2,")));
  EXPECT_THAT(read_text(pieces / layout::summary), HasSubstr("checksum"));
  EXPECT_TRUE(same_results(whole, pieces));

  for (const fs::path& file : checkpoints_in(pieces)) damage(file);
  outcome = eddyline(run("pieces"));
  EXPECT_EQ(outcome.status, 2) << "a run that has ended keeps its results";
  EXPECT_THAT(outcome.err, HasSubstr("--overwrite"));
  EXPECT_TRUE(same_results(whole, pieces));

  fs::remove(pieces / layout::summary);  // as if it had been killed
  outcome = eddyline(run("pieces"));
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("starting afresh"));
  EXPECT_TRUE(same_results(whole, pieces));
}

TEST_F(Resume, RefusesOtherPhysicsAndTouchesNothingWithOrWithoutACheckpoint) {
  ASSERT_EQ(eddyline(run("whole", {"--set", "time.end=0.2"})).status, 0);
  const auto before = results_in(whole);
  for (int round = 0; round < 2; ++round) {
    const Outcome outcome = eddyline(run("whole", {"--set", "fluid.viscosity=0.5"}));
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("fluid.viscosity is 0.5 here and was 0.01 there"));
    EXPECT_TRUE(results_in(whole) == before);
    fs::remove_all(whole / "checkpoints");
  }
}

TEST_F(Resume, TakesTheFoldersOwnSceneAndRecordsTheNewEndInIt) {
  ASSERT_EQ(eddyline(run("whole", {"--set", "time.end=0.2"})).status, 0);
  const Outcome outcome = eddyline({"run", "whole/scene.yaml", "--backend", "cpu", "--resume", "-o",
                                    "whole", "--set", "time.end=0.4"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("at t = 0.2,"));
  EXPECT_THAT(read_text(whole / layout::scene), HasSubstr("end: 0.4"));
}

TEST_F(Resume, NeedsAFolderAndExcludesOverwrite) {
  EXPECT_EQ(eddyline(run_channel({"--resume"})).status, 2);
  EXPECT_EQ(eddyline(run("whole", {"--overwrite"})).status, 2);
  EXPECT_FALSE(fs::exists(whole) || fs::exists(folder / "out"));
}

TEST_F(Resume, GoesOnAfterAFullDiskThatGaveStatus4AndSpoiltNoEarlierFile) {
  ASSERT_EQ(eddyline(run("whole")).status, 0);
  ASSERT_EQ(eddyline(run("pieces", {"--set", "time.end=1"})).status, 0);
  const fs::path earlier = checkpoints_in(pieces).front();
  // Limits that the next checkpoint, the fields and the tables meet first.
  for (const rlim_t bytes : {100'000, 20'000, 1'000}) {
    const pid_t process = [&] {
      const FileSizeLimit limit(bytes);
      return start(run("pieces", {"--quiet", "--set", "output.checkpoint.every=0.5"}));
    }();
    const Outcome outcome = finish(process);
    EXPECT_EQ(outcome.status, 4);
    EXPECT_THAT(outcome.err, HasSubstr("cannot write 'pieces/"));
    EXPECT_THAT(checkpoints_in(pieces), testing::ElementsAre(earlier));
    for (const std::string& name : files_below(pieces)) {
      EXPECT_FALSE(is_unfinished(name)) << name;
      if (name.starts_with("frames/curl") || name.ends_with(".vtr")) {
        EXPECT_TRUE(read_text(pieces / name) == read_text(whole / name)) << name;
      }
    }
  }
  ASSERT_EQ(eddyline(run("pieces")).status, 0);
  EXPECT_EQ(read_text(pieces / layout::forces), read_text(whole / layout::forces));
}

}  // namespace
}  // namespace eddyline
