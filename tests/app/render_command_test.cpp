// `eddyline render` from end to end, and a run that starts from another.

#include <gmock/gmock.h>

#include <csignal>
#include <thread>

#include "app/program.hpp"
#include "output/video_readers.hpp"

namespace eddyline {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class SavedResults : public ProgramTest {
 protected:
  SavedResults() { EXPECT_EQ(run({}).status, 0); }

  Outcome run(const Arguments& more) const {
    Arguments arguments = run_channel({"-o", "results", "--set", "output.fields.every=0.5"});
    arguments.insert(arguments.end(), more.begin(), more.end());
    return eddyline(arguments);
  }

  static Arguments rendering(const Arguments& more) {
    Arguments arguments{"render", "results", "--backend", "cpu", "--threads", "1", "--width", "96"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    return arguments;
  }
  Outcome render(const Arguments& more = {}) const { return eddyline(rendering(more)); }

  fs::path results = folder / "results";
};

TEST_F(SavedResults, AreDrawnIntoAFolderOfTheirOwn) {
  const Outcome first = render();
  EXPECT_EQ(first.status, 0) << first.err;
  EXPECT_THAT(first.out, HasSubstr("3 frames in results/render/frames"));
  EXPECT_THAT(
      files_below(results / "render"),
      ElementsAre(".eddyline", "frames/000000.png", "frames/000001.png", "frames/000002.png"));

  const Outcome second = render({"--quiet"});
  EXPECT_EQ(second.out, "");
  EXPECT_THAT(second.err, HasSubstr("results/render-2"));

  EXPECT_EQ(run({"--overwrite"}).status, 0);
  EXPECT_EQ(files_below(results / "render").size(), 4);
}

TEST_F(SavedResults, AreNeverReplacedByPicturesAndNorAreAUsersFiles) {
  const std::set<std::string> before = files_below(results);
  const Outcome own = render({"-o", "results", "--overwrite"});
  EXPECT_EQ(own.status, 2);
  EXPECT_THAT(own.err, HasSubstr("holds the results of a run"));
  EXPECT_EQ(files_below(results), before);

  write_text(folder / "mine/frames/000001.png", "mine");
  EXPECT_EQ(render({"-o", "mine", "--overwrite"}).status, 2);
  EXPECT_EQ(read_text(folder / "mine/frames/000001.png"), "mine");

  write_text(folder / "talk/scene.yaml", "mine");
  EXPECT_EQ(render({"-o", "talk"}).status, 0);
  EXPECT_THAT(render({"-o", "talk"}).err, HasSubstr("folder, or replace them with --overwrite"));
  EXPECT_EQ(render({"-o", "talk", "--overwrite", "--from", "1"}).status, 0);
  EXPECT_THAT(files_below(folder / "talk"),
              ElementsAre(".eddyline", "frames/000000.png", "scene.yaml"));
  EXPECT_EQ(read_text(folder / "talk/scene.yaml"), "mine");
}

TEST_F(SavedResults, MakeAVideoUpToADamagedFile) {
  SKIP_WITHOUT_FFMPEG();
  EXPECT_EQ(render({"--video", "flow.mp4", "--fps", "10"}).status, 0);
  EXPECT_THAT(files_below(results / "render"), ElementsAre(".eddyline", "flow.mp4"));
  EXPECT_THAT(read_video(results / "render/flow.mp4").times, ElementsAre(0, 0.1, 0.2));

  fs::resize_file(results / "fields/000002.npz", 1000);
  const Outcome outcome = render({"--video", "flow.gif"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("results/fields/000002.npz: "));
  EXPECT_EQ(read_video(results / "render-2/flow.gif").frames.size(), 2);
}

TEST_F(SavedResults, StopBeingDrawnAtASignal) {
  ASSERT_EQ(run({"--overwrite", "--set", "output.fields.every=0.002"}).status, 0);
  const pid_t process = start({"render", "results", "--backend", "cpu", "--threads", "1"});
  for (int wait = 0; wait < 60'000 && !fs::exists(results / "render/frames/000000.png"); ++wait) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  ::kill(process, SIGINT);
  const Outcome outcome = finish(process);
  EXPECT_EQ(outcome.status, 128 + SIGINT);
  const std::set<std::string> frames = files_below(results / "render/frames");
  EXPECT_LT(frames.size(), 501);
  for (const std::string& name : frames)
    EXPECT_NO_THROW(read_png(results / "render/frames" / name));
}

TEST_F(SavedResults, MustHaveFieldsToBeDrawn) {
  EXPECT_THAT(eddyline({"render", "nowhere"}).err, HasSubstr("nowhere: no such folder"));
  ASSERT_EQ(run({"--overwrite", "--set", "output=null"}).status, 0);
  const Outcome outcome = render();
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("saved no fields"), HasSubstr("output.fields.every")));
  EXPECT_FALSE(fs::exists(results / "render"));
}

TEST_F(SavedResults, StartARunInTheirOwnFolderThatCanBeRepeated) {
  const double energy = read_csv(results / "history.csv").numbers("kinetic_energy").back();
  const Outcome outcome = run({"--overwrite", "--set", "initial.from=results"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const std::string history = read_text(results / "history.csv");
  EXPECT_NEAR(read_csv(results / "history.csv").numbers("kinetic_energy").front() / energy, 1,
              1e-6);

  const Arguments again{"run",     "results/scene.yaml", "--backend", "cpu", "-o",
                        "results", "--overwrite"};
  EXPECT_EQ(eddyline(again).status, 0);
  EXPECT_EQ(read_text(results / "history.csv"), history);

  // A scene that names the checkpoints which its run replaces cannot stand as the record.
  std::string scene = read_text(results / "scene.yaml");
  const std::string copy = "inputs/initial.h5";
  write_text(results / "scene.yaml", scene.replace(scene.find(copy), copy.size(), "."));
  EXPECT_EQ(eddyline(again).status, 0);
  const std::string later = read_text(results / "history.csv");
  EXPECT_NE(later, history);
  EXPECT_EQ(eddyline(again).status, 0);
  EXPECT_EQ(read_text(results / "history.csv"), later);
}

}  // namespace
}  // namespace eddyline
