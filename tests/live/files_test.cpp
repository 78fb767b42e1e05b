// What a live run saves, and how it follows its scene's file.
#include <filesystem>

#include "live/driven_loop.hpp"
#include "output/video_readers.hpp"
#include "support/replaced.hpp"

namespace eddyline {
namespace {

namespace fs = std::filesystem;

using command::MakeEdit;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

class Files : public ::testing::Test {
 protected:
  void poll(int times = 2) { live.turns(times, FileWatch::poll_interval + 0.01); }
  [[nodiscard]] double viscosity() const { return live.setup().flow.fluid.viscosity; }

  ScratchFolder folder;
  fs::path file = folder / "scene.yaml";
  DrivenLoop live{opening(folder, {.threads = 1}, small_tunnel, {"probes.wake=[5, 1]"})};
};

TEST_F(Files, AnEditedSceneCarriesTheFlowOverAndKeepsTheOverrides) {
  live.send(command::Step{});
  write_text(folder / "new.yaml", replaced(small_tunnel, "Re: 80", "Re: 20"));
  fs::rename(folder / "new.yaml", file);
  poll();
  EXPECT_EQ(viscosity(), 0.05);
  EXPECT_EQ(live.setup().flow.probes.at(0).at, (Point{5, 1}));
  EXPECT_EQ(live.status().step, 1);
  EXPECT_FALSE(live.status().edited);
  poll(20);
  EXPECT_THAT(live.notices(Notice::Kind::done), ElementsAre("Reloaded scene.yaml"));
}

TEST_F(Files, AnotherInitialStateStartsTheFlowAgain) {
  live.send(command::Step{});
  write_text(file, replaced(small_tunnel, "initial: {u: 1}", "initial: {u: 0.5}"));
  poll();
  EXPECT_EQ(live.status().step, 0);
  EXPECT_THAT(live.notices(Notice::Kind::done), ElementsAre(HasSubstr("starts again")));
}

TEST_F(Files, EditsThatAReloadSweepsAwayAreKeptBesideTheFile) {
  live.send(command::MakeEdit{SetKeys{{{"Re", "10"}}}, no_gesture});
  write_text(file, replaced(small_tunnel, "initial: {u: 1}", "initial: {u: 0.5}"));
  poll();
  EXPECT_EQ(viscosity(), 1.0 / 80);
  EXPECT_EQ(load_scene(folder / "scene-unsaved-1.yaml").setup.flow.fluid.viscosity, 0.1);
  EXPECT_THAT(live.notices(Notice::Kind::warning), ElementsAre(HasSubstr("scene-unsaved-1.yaml")));
}

TEST_F(Files, ABadEditShowsItsErrorWhileTheOldSceneRunsOn) {
  live.send(command::Play{});
  write_text(file, replaced(small_tunnel, "reynolds", "reynold"));
  poll();
  EXPECT_THAT(live.status().file_error, HasSubstr("scene.yaml:4:9: unknown key 'reynold'"));
  EXPECT_EQ(live.status().step, 3);
  EXPECT_EQ(viscosity(), 1.0 / 80);
  write_text(file, small_tunnel);
  poll();
  EXPECT_EQ(live.status().file_error, "");
  EXPECT_EQ(live.status().step, 5);
}

TEST_F(Files, AnEditorThatIsStillSavingCausesNoError) {
  fs::remove(file);
  poll(3);
  write_text(file, "");
  poll(3);
  write_text(file, small_tunnel.substr(0, 40));
  poll(1);
  EXPECT_EQ(live.status().file_error, "");
  write_text(file, replaced(small_tunnel, "Re: 80", "Re: 20"));
  poll();
  EXPECT_EQ(viscosity(), 0.05);

  fs::remove(file);
  poll(FileWatch::polls_without_text);
  EXPECT_THAT(live.status().file_error, HasSubstr("is gone"));
}

TEST_F(Files, MendingTheFileEndsADivergence) {
  write_text(file, replaced(small_tunnel, "end: 2", "end: 2, step: 0.6"));
  poll();
  live.send(command::Play{});
  live.turn_until([](const LiveStatus& status) { return status.activity == Activity::diverged; });
  write_text(file, small_tunnel);
  poll(40);
  EXPECT_EQ(live.status().activity, Activity::playing);
  EXPECT_GT(live.status().step, 30);
}

TEST_F(Files, ASavedSceneHoldsTheEditsAndIsWatchedButNotReloaded) {
  const fs::path saved = folder / "new folder" / "mine.yaml";
  live.send(MakeEdit{MoveBody{"post", {3, 1.5}}});
  EXPECT_TRUE(live.status().edited);
  live.send(command::SaveScene{saved});
  poll(20);
  EXPECT_THAT(live.notices(Notice::Kind::done), ElementsAre(HasSubstr("mine.yaml")));
  EXPECT_FALSE(live.status().edited);
  EXPECT_EQ(live.status().file, saved);
  EXPECT_EQ(load_scene(saved.string()).setup.flow.bodies.at(0).pivot, (Point{3, 1.5}));

  write_text(saved, replaced(small_tunnel, "Re: 80", "Re: 20"));
  poll();
  EXPECT_EQ(viscosity(), 0.05);
}

TEST_F(Files, SavingThroughALinkKeepsTheLink) {
  fs::create_symlink(file, folder / "link.yaml");
  live.send(set_key("Re", "25"));
  live.send(command::SaveScene{folder / "link.yaml"});
  EXPECT_TRUE(fs::is_symlink(folder / "link.yaml"));
  EXPECT_EQ(load_scene(file.string()).setup.flow.fluid.viscosity, 0.04);
}

TEST_F(Files, AFailedSaveSaysSoAndLeavesTheEditsUnsaved) {
  live.send(set_key("Re", "25"));
  live.send(command::SaveScene{folder.path()});
  live.send(command::SaveRecording{file / "below a file.yaml", {}});
  live.send(
      command::SavePicture{folder / (std::string(300, 'a') + ".png"), framing_of(Quantity::u)});
  live.close();
  EXPECT_THAT(live.errors(), SizeIs(3));
  EXPECT_TRUE(live.status().edited);
  EXPECT_EQ(live.status().unsaved_interactions, 1);
  EXPECT_THAT(files_below(folder.path()), ElementsAre("scene.yaml"));
}

TEST_F(Files, ASavedPictureIsTheOneOnTheScreen) {
  Framing framing = framing_of(Quantity::vorticity, {101, 53});
  framing.picture.overlays = {.dye = true, .tracers = TracerSetup{.count = 100}};
  live.send(command::Play{});
  for (int n = 0; n < 10; ++n) live.picture({framing});
  live.send(command::Pause{});
  const Image shown = live.picture({framing}).value().image;
  live.send(command::SavePicture{folder / "picture.png", framing});
  live.send(command::SaveFields{folder / "fields.npz"});
  live.close();
  const Image saved = read_png(folder / "picture.png");
  EXPECT_EQ(saved.size, framing.size);
  EXPECT_TRUE(std::ranges::equal(saved.pixels, shown.pixels));
  EXPECT_EQ(read_npz(folder / "fields.npz").at("t").values.at(0), live.status().time);
}

TEST_F(Files, FramesAreAThirtiethOfASecondApartAndNeedAnEmptyFolder) {
  live.send(command::RecordFrames{folder.path(), framing_of(Quantity::u)});
  EXPECT_THAT(live.errors(), ElementsAre(HasSubstr("not empty")));
  EXPECT_FALSE(live.status().frames_recorded);

  live.send(set_key("time", "{end: 100, step: 0.05}"));
  live.send(command::Play{});
  live.turns(20, 1.0 / 90);  // three steps to a frame
  live.send(command::RecordFrames{folder / "frames", framing_of(Quantity::u, {40, 20})});
  live.turns(29, 1);  // the pace at the start is what counts
  EXPECT_EQ(live.status().frames_recorded, 11);
  live.send(command::StopRecordingFrames{});
  EXPECT_THAT(live.notices(Notice::Kind::done),
              ElementsAre(HasSubstr("Recording"), HasSubstr("11 frames")));
  EXPECT_THAT(files_below(folder / "frames"), SizeIs(11));
  EXPECT_EQ(read_png(folder / "frames" / "000010.png").size, (Extent{40, 20}));
}

TEST_F(Files, FramesGoOnAcrossAResetAndStopIfTheyCannotBeWritten) {
  live.send(command::RecordFrames{folder / "frames", framing_of(Quantity::u)});
  live.send(command::Reset{});
  EXPECT_EQ(live.status().frames_recorded, 2);
  EXPECT_THAT(live.errors(), IsEmpty());

  fs::rename(folder / "frames", folder / "moved");
  live.send(command::Play{});
  live.turn_until([](const LiveStatus& status) { return !status.frames_recorded; });
  EXPECT_THAT(live.errors(), ElementsAre(HasSubstr("cannot write")));
  EXPECT_EQ(live.status().activity, Activity::playing);
}

TEST_F(Files, AVideoGoesOnAcrossAResetAndIsFinishedByTheClose) {
  SKIP_WITHOUT_FFMPEG();
  live.send(command::RecordVideo{folder / "out" / "a.webm", framing_of(Quantity::u)});
  live.send(command::Play{});
  live.turn_until([](const LiveStatus& status) { return status.frames_recorded == 4; });
  live.send(command::Pause{});
  live.send(command::Reset{});
  live.close();
  EXPECT_THAT(live.notices(Notice::Kind::done),
              ElementsAre(HasSubstr("Recording"), HasSubstr("Saved 5 frames as")));
  EXPECT_THAT(files_below(folder / "out"), ElementsAre("a.webm"));
  const DecodedVideo video = read_video(folder / "out" / "a.webm");
  ASSERT_EQ(video.frames.size(), 5);
  EXPECT_EQ(video.frames[0].size, (Extent{96, 48}));
}

TEST_F(Files, AVideoNeedsFfmpegAndANewName) {
  const FfmpegVariable none(folder / "none");
  write_text(folder / "old.mp4", "precious");
  for (const char* name : {"old.mp4", "new.avi", "new.mp4"}) {
    live.send(command::RecordVideo{folder / name, framing_of(Quantity::u)});
  }
  EXPECT_THAT(live.errors(), ElementsAre(HasSubstr("there already"), HasSubstr("must end in"),
                                         HasSubstr("needs ffmpeg")));
  EXPECT_FALSE(live.status().frames_recorded);
  EXPECT_THAT(files_below(folder.path()), ElementsAre("old.mp4", "scene.yaml"));
}

}  // namespace
}  // namespace eddyline
