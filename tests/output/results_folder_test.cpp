// Claiming a folder, and what survives it.

#include "output/results_folder.hpp"

#include <gmock/gmock.h>

#include <thread>

#include "output/layout.hpp"
#include "output/readers.hpp"

namespace eddyline {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using testing::UnorderedElementsAre;

class ResultsFolderTest : public testing::Test {
 protected:
  static Manifest with_frames() {
    return layout::outputs_of(
        {.lines = {{.name = "mid line"}}, .frames = {{.name = "near"}}, .fields = FieldOutput{}});
  }

  /// Leaves what a run that was killed would.
  void run_earlier() const {
    ResultsFolder::claim(folder, false, with_frames(), {.yaml = "old"});
    for (const char* file :
         {"summary.json", "forces.csv", "lines/mid line.csv", "lines/mean/mid line.csv",
          "frames/near/000000.png", "frames/near/1000000.png", "frames/near/000001.png.part",
          "fields/000000.npz.part.a1b2c3"}) {
      write_text(folder / file, "old");
    }
  }

  ResultsFolder claim(bool overwrite, const SceneRecord& scene = {.yaml = "new"}) const {
    return ResultsFolder::claim(folder, overwrite, layout::outputs_of({}), scene);
  }

  ScratchFolder scratch;
  fs::path folder = scratch / "out" / "wing";
};

TEST_F(ResultsFolderTest, GivesRunsThatStartTogetherAFolderEach) {
  write_text(scratch / "out" / "wing-3", "a file");
  std::vector<std::string> names(4);
  {
    std::vector<std::jthread> runs;
    runs.reserve(names.size());
    for (std::string& name : names) {
      runs.emplace_back([&] { name = ResultsFolder::claim_new(folder, {}, {}).path().filename(); });
    }
  }
  EXPECT_THAT(names, UnorderedElementsAre("wing", "wing-2", "wing-4", "wing-5"));
}

TEST_F(ResultsFolderTest, RefusesResultsWithoutOverwrite) {
  run_earlier();
  const auto before = files_below(folder);
  EXPECT_THAT([&] { claim(false); }, ThrowsMessage<InputError>(HasSubstr("--overwrite")));
  EXPECT_EQ(files_below(folder), before);
  EXPECT_EQ(read_text(folder / "scene.yaml"), "old");
}

TEST_F(ResultsFolderTest, TakesAFolderThatHoldsOnlyOtherFiles) {
  write_text(folder / "job.sh", "mine");
  claim(false);
  EXPECT_THAT(files_below(folder), ElementsAre(".eddyline", "job.sh", "scene.yaml"));
}

TEST_F(ResultsFolderTest, OverwritesAllOfItsOwnFilesAndNoOthers) {
  run_earlier();
  for (const char* file : {"notes.txt", "lines/measured.csv", "frames/near/best.png",
                           "frames/near/000000.png.bak", "frames/edited/000000.png"}) {
    write_text(folder / file, "mine");
  }
  claim(true);
  EXPECT_THAT(files_below(folder),
              UnorderedElementsAre(".eddyline", "scene.yaml", "notes.txt", "lines/measured.csv",
                                   "frames/near/best.png", "frames/near/000000.png.bak",
                                   "frames/edited/000000.png"));
  EXPECT_FALSE(fs::exists(folder / "fields"));
  EXPECT_FALSE(fs::exists(folder / "lines/mean"));
  EXPECT_EQ(read_text(folder / "scene.yaml"), "new");
}

TEST_F(ResultsFolderTest, RefusesToWriteOverAFileOfTheUsersOwn) {
  write_text(folder / "forces.csv", "measured");
  EXPECT_THAT([&] { claim(true); }, ThrowsMessage<InputError>(HasSubstr("forces.csv")));
  EXPECT_THAT(files_below(folder), ElementsAre("forces.csv"));
}

TEST_F(ResultsFolderTest, RefusesAFolderThatAnotherRunIsUsing) {
  const ResultsFolder first = claim(false);
  EXPECT_THAT([&] { claim(true); }, ThrowsMessage<InputError>(HasSubstr("another run")));
}

TEST_F(ResultsFolderTest, LeavesItsOwnSceneAloneWhenThatIsTheInput) {
  run_earlier();
  claim(true, {.yaml = "new", .file = folder / "." / "scene.yaml"});
  EXPECT_EQ(read_text(folder / "scene.yaml"), "old");
  EXPECT_FALSE(fs::exists(folder / "summary.json"));
}

TEST_F(ResultsFolderTest, KeepsTheInputAsideWhenOverridesChangeIt) {
  run_earlier();
  const fs::path input = folder / "scene.yaml";
  EXPECT_EQ(claim(true, {"second", input, true}).moved_input(), folder / "scene-before.yaml");
  claim(true, {"third", input, true});
  EXPECT_EQ(read_text(folder / "scene-before.yaml"), "old");
  EXPECT_EQ(read_text(folder / "scene-before-2.yaml"), "second");
  EXPECT_EQ(read_text(input), "third");
}

TEST_F(ResultsFolderTest, NeverTakesOverASceneThatTheUserWrote) {
  const fs::path input = folder / "scene.yaml";
  write_text(input, "# mine");
  claim(false, {"tidied", input, false});
  EXPECT_THROW(claim(true, {"changed", input, true}), InputError);
  EXPECT_THROW(claim(true), InputError);
  EXPECT_EQ(read_text(input), "# mine");
}

TEST_F(ResultsFolderTest, RemovesNothingOutsideItselfWhateverItsListSays) {
  write_text(scratch / "out" / "other.txt", "mine");
  write_text(folder / ".eddyline",
             "file ../other.txt\nfile " + (scratch / "out" / "other.txt").string() + "\n");
  claim(true);
  EXPECT_EQ(read_text(scratch / "out" / "other.txt"), "mine");
}

TEST(Layout, RefusesNamesThatAreNotFitForFiles) {
  for (const std::string& name :
       std::vector<std::string>{"../up", "/top", "..", "two\nlines", std::string(300, 'a')}) {
    EXPECT_THROW(layout::outputs_of({.lines = {{.name = name}}}), SetupError) << name;
    EXPECT_THROW(layout::outputs_of({.frames = {{.name = name}}}), SetupError) << name;
  }
}

}  // namespace
}  // namespace eddyline
