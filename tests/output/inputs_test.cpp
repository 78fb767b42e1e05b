// The copies that a results folder keeps of the files that its scene names.
#include <gmock/gmock.h>

#include "compute/errors.hpp"
#include "output/layout.hpp"
#include "output/readers.hpp"
#include "output/results_folder.hpp"

namespace eddyline {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Inputs : public testing::Test {
 protected:
  Inputs() {
    write_text(scratch / "a.dat", "A");
    write_text(scratch / "b.dat", "B");
  }

  /// Each file is copied under its own name.
  void run(const std::vector<fs::path>& files, SceneRecord scene = {}) const {
    for (const fs::path& file : files) {
      scene.inputs.push_back({inputs_folder / file.filename(),
                              {file, std::make_shared<const std::string>(read_text(file))}});
    }
    ResultsFolder::claim(folder, true, layout::outputs_of({}), scene);
  }

  ScratchFolder scratch;
  fs::path folder = scratch / "out";
  fs::path inputs = folder / "inputs";
};

TEST_F(Inputs, AreWhatWasReadEvenIfTheFileHasChangedSince) {
  const SourceFile read{scratch / "a.dat", std::make_shared<const std::string>("as read")};
  ResultsFolder::claim_new(folder, layout::outputs_of({}), {.inputs = {{"inputs/a.dat", read}}});
  EXPECT_EQ(read_text(inputs / "a.dat"), "as read");
  run({});
  EXPECT_FALSE(fs::exists(inputs));
}

TEST_F(Inputs, OfAnEarlierRunGoAndTheUsersStay) {
  run({scratch / "a.dat"});
  write_text(inputs / "mine.dat", "mine");
  run({scratch / "b.dat"});
  EXPECT_THAT(files_below(inputs), ElementsAre("b.dat", "mine.dat"));

  write_text(scratch / "mine.dat", "another");
  EXPECT_THAT([&] { run({scratch / "mine.dat"}); },
              ThrowsMessage<InputError>(HasSubstr("is in the way")));
  run({inputs / "mine.dat"});
  run({});
  EXPECT_THAT(files_below(inputs), ElementsAre("mine.dat"));
  EXPECT_EQ(read_text(inputs / "mine.dat"), "mine");
}

TEST_F(Inputs, OutliveARunIntoTheirOwnFolderAndStayEddylines) {
  run({scratch / "a.dat"});
  run({inputs / "a.dat"}, {.file = folder / "scene.yaml"});
  EXPECT_EQ(read_text(inputs / "a.dat"), "A");
  // The scene that is moved aside still names the first.
  run({scratch / "b.dat"}, {.file = folder / "scene.yaml", .overridden = true});
  EXPECT_THAT(files_below(inputs), ElementsAre("a.dat", "b.dat"));
  run({});
  EXPECT_FALSE(fs::exists(inputs));
}

TEST_F(Inputs, AreNotTakenFromResultsThatAreAboutToGo) {
  run({});
  write_text(folder / "forces.csv", "0,0\n");
  EXPECT_THAT([&] { run({folder / "forces.csv"}); },
              ThrowsMessage<InputError>(HasSubstr("which --overwrite would remove")));
  EXPECT_EQ(read_text(folder / "forces.csv"), "0,0\n");
}

}  // namespace
}  // namespace eddyline
