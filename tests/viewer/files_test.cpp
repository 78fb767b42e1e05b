// Opening, saving, reloading and leaving.

#include <GLFW/glfw3.h>
#include <gmock/gmock.h>

#include <cstdlib>

#include "output/video_readers.hpp"
#include "support/replaced.hpp"
#include "viewer/window_fixture.hpp"

namespace eddyline {
namespace {

namespace fs = std::filesystem;
using Files = WindowTest;
using testing::HasSubstr;

TEST_F(Files, ASavedSceneHoldsADraggedBodyAndItsComments) {
  open_tunnel();
  drag({{2, 2}, {3, 1.5}});
  press("ctrl+s");
  EXPECT_FALSE(status().edited);
  const Point center =
      std::get<Circle>(load_scene("tunnel.yaml").setup.flow.bodies.at(0).shape).center;
  EXPECT_NEAR(center.x, 3, 1.5 * pixel());
  EXPECT_NEAR(center.y, 1.5, 1.5 * pixel());
  EXPECT_THAT(read_text("tunnel.yaml"), HasSubstr("  U: 1   # the wind\n"));
}

TEST_F(Files, AReplayEndsInTheWindowsFieldsBitForBit) {
  open_tunnel(false);
  press("i");
  drag({{4, 1}, {4.5, 2}, {5, 3}});
  drag({{2, 2}, {2.5, 2.3}, {3, 2.6}});
  press("c");
  click_at({5, 1.2});
  click("Flow");
  fill_in("Reynolds no.", "60");
  click("Finer");
  press("ctrl+z");
  const double later = std::max(status().time, 5.0) + 0.5;  // past the scene's own end
  until("more time", [&] { return status().time > later; });
  press("space");
  answer("ctrl+f", "live");
  answer("ctrl+e", "replay");
  until("the fields", [&] { return fs::exists("live.npz"); });

  const char* backend = bench().placement().backend == BackendKind::cuda ? "cuda" : "cpu";
  ASSERT_EQ(Process({program("eddyline"), "run", "replay.yaml", "--set", "output.fields={}", "-o",
                     "again", "--backend", backend, "--quiet"})
                .wait(),
            0);
  const auto live = read_npz("live.npz");
  const auto replayed = read_npz("again/fields/000000.npz");
  EXPECT_EQ(live.at("t").values.at(0), status().time);
  for (const char* name : {"t", "u", "v", "p", "vorticity", "solid"}) {
    EXPECT_TRUE(live.at(name).values == replayed.at(name).values) << name;
  }
  const std::string text = read_text("replay.yaml");
  for (const char* kind : {"stir:", "drag:", "add:", "set:", "stop:"})
    EXPECT_THAT(text, HasSubstr(kind));
}

TEST_F(Files, AnEditedFileReloadsAndABadEditLeavesTheOldSceneRunning) {
  open_tunnel(false);
  write_text("tunnel.yaml", replaced(small_tunnel, "reynolds: 20", "reynolds: 50"));
  until("the reload", [&] { return bench().flow().fluid.viscosity == 1.0 / 50; });

  write_text("tunnel.yaml", replaced(small_tunnel, "reynolds: 20", "reynols: 10"));
  until("the error",
        [&] { return shows("The scene's file has an error, so the old scene runs on"); });
  EXPECT_THAT(status().file_error, HasSubstr("tunnel.yaml:6:9: unknown key 'reynols'"));
  const auto step = status().step;
  until("more steps", [&] { return status().step > step + 3; });
  EXPECT_EQ(bench().flow().fluid.viscosity, 1.0 / 50);

  press("ctrl+s");  // must not wipe out the text that is being worked on
  EXPECT_THAT(read_text("tunnel.yaml"), HasSubstr("reynols"));
  click("Cancel");

  write_text("tunnel.yaml", small_tunnel);
  until("the mended file", [&] { return status().file_error.empty(); });
}

TEST_F(Files, TheDialogOpensAFileWhateverItsName) {
  write_text("my flows/50%s ##é.yaml", replaced(small_tunnel, "Small tunnel", "\"%n ## other\""));
  start({});
  press("ctrl+o");
  click("my flows");
  click("50%s ##é.yaml");
  click("Open");
  ASSERT_NE(viewer->bench(), nullptr);
  EXPECT_EQ(bench().setup().name, "%n ## other");
  press("ctrl+g");
  EXPECT_TRUE(shows("50%s ##é.yaml"));  // among the recent files
}

TEST_F(Files, ADroppedFileOpensUnlessItIsNoScene) {
  start({});
  drop("tunnel.yaml");
  ASSERT_NE(viewer->bench(), nullptr);
  write_text("notes.md", "buy milk\n");
  drop("notes.md");
  EXPECT_TRUE(has_said("notes.md:1:1: this is not a scene"));
  EXPECT_EQ(bench().setup().name, "Small tunnel");
}

TEST_F(Files, SavingOverAFileAsksFirst) {
  write_text("other.yaml", "precious");
  open_tunnel();
  answer("ctrl+shift+s", "other");
  EXPECT_EQ(read_text("other.yaml"), "precious");
  click("Replace");
  EXPECT_EQ(load_scene("other.yaml").setup.name, "Small tunnel");
}

TEST_F(Files, ClosingWithEditsAsksFirst) {
  open_tunnel();
  fill_in("U", "3");
  glfwSetWindowShouldClose(viewer->window().handle(), GLFW_TRUE);
  settle();
  click("Cancel");
  EXPECT_TRUE(running);
  press("ctrl+q");
  click("Save");
  EXPECT_FALSE(running);
  EXPECT_EQ(load_scene("tunnel.yaml").setup.reference.velocity, 3);

  open_tunnel();
  fill_in("U", "4");
  press("ctrl+q");
  click("Discard them");
  EXPECT_FALSE(running);
  EXPECT_EQ(load_scene("tunnel.yaml").setup.reference.velocity, 3);

  open_tunnel();
  press("ctrl+q");
  EXPECT_FALSE(running);
}

TEST_F(Files, EditsAreRescuedWhenThereIsNoTimeToAsk) {
  open_tunnel();
  EXPECT_FALSE(viewer->rescue_edits());
  fill_in("U", "3");
  EXPECT_EQ(viewer->rescue_edits(), "out/tunnel-unsaved-1.yaml");
  EXPECT_EQ(load_scene("out/tunnel-unsaved-1.yaml").setup.reference.velocity, 3);
  EXPECT_EQ(read_text("tunnel.yaml"), small_tunnel);
}

TEST_F(Files, AFailedSaveKeepsTheWindowOpen) {
  write_text("going/tunnel.yaml", small_tunnel);
  start({.scene = "going/tunnel.yaml", .paused = true});
  fill_in("U", "3");
  fs::remove_all("going");
  write_text("going", "a file, where the folder was");
  press("ctrl+q");
  click("Save");
  EXPECT_TRUE(running);
  EXPECT_TRUE(has_said("cannot make the folder"));
  EXPECT_TRUE(shows("Discard them"));
}

TEST_F(Files, PicturesAndFramesAreWritten) {
  open_tunnel(false);
  answer("ctrl+p", "large");
  until("the picture", [&] { return fs::exists("large.png"); });
  EXPECT_EQ(read_png("large.png").size, (Extent{3840, 1920}));

  press("F9");
  until("frames", [&] { return status().frames_recorded >= 3; });
  press("F9");
  EXPECT_FALSE(status().frames_recorded);
  EXPECT_EQ(read_png("out/tunnel-frames-1/000002.png").size, (Extent{1280, 640}));
}

TEST_F(Files, AVideoIsRecordedInTheFormatLastChosen) {
  SKIP_WITHOUT_FFMPEG();
  open_tunnel(false);
  click("What to record");
  click("Record an MP4 video");
  until("frames", [&] { return status().frames_recorded >= 3; });
  click("Record");
  until("the video", [&] { return has_said("as out/tunnel-1.mp4"); });
  const DecodedVideo video = read_video("out/tunnel-1.mp4");
  EXPECT_TRUE(has_said("Saved " + std::to_string(video.frames.size()) + " frames"));
  EXPECT_EQ(video.frames.at(2).size, (Extent{1280, 640}));

  const FfmpegVariable none("./none");
  press("F9");
  until("the refusal", [&] { return has_said("needs ffmpeg"); });
  EXPECT_FALSE(status().frames_recorded);
}

TEST_F(Files, ACheckpointOpensWhereItWasSaved) {
  open_tunnel(false);
  drag({{2, 2}, {3, 1.5}});
  press("space");
  press("v");
  const LiveStatus saved = status();
  const Quantity shown = bench().picture.quantity;
  answer("ctrl+k", "mine");
  until("the checkpoint", [&] { return has_said("Saved the checkpoint"); });

  write_text("torn.h5", read_text("mine.h5").substr(0, 3000));
  press("ctrl+s");
  drop("torn.h5");
  EXPECT_TRUE(has_said("torn.h5"));
  EXPECT_EQ(status().time, saved.time);

  start({.scene = "mine.h5", .paused = true});
  until("the flow", [&] { return status().activity == Activity::paused; });
  EXPECT_EQ(status().time, saved.time);
  EXPECT_EQ(body(0).pivot, saved.scene->setup.flow.bodies.at(0).pivot);
  EXPECT_EQ(bench().picture.quantity, shown);

  start({});
  press("ctrl+o");
  click("mine.h5");
  click("Open");
  until("more steps", [&] { return status().step > saved.step; });
  EXPECT_TRUE(has_said("Opened"));
  press("ctrl+s");
  EXPECT_TRUE(shows("File name"));  // the scene has no file of its own
}

TEST_F(Files, TheViewCommandOpensAWindowThatQuits) {
  Process view({program("eddyline"), "view", "tunnel.yaml", "--backend", "cpu"});
  ASSERT_EQ(Process({"xdotool", "search", "--sync", "--onlyvisible", "--class", "eddyline",
                     "mousemove", "600", "300"})
                .wait(),
            0);
  // Not aimed at the window, which may be gone before the keys are let go.
  ASSERT_EQ(Process({"xdotool", "key", "ctrl+q"}).wait(), 0);
  EXPECT_EQ(view.wait(), 0);
  EXPECT_THAT(read_text("config/eddyline/viewer.json"), HasSubstr("tunnel.yaml"));
}

TEST_F(Files, WithNoDisplayTheErrorPointsToRun) {
  const auto view = [&](const char* arguments) {
    const std::string script = std::string("\"$0\" view ") + arguments + " 2>said";
    return Process({"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "sh", "-c", script,
                    program("eddyline")})
        .wait();
  };
  EXPECT_EQ(view("tunnel.yaml"), 4);
  EXPECT_THAT(read_text("said"),
              testing::AllOf(HasSubstr("no display"), HasSubstr("eddyline run")));
  EXPECT_EQ(view("tunnel.yaml --set V=1"), 2);
  EXPECT_EQ(view("--set U=1"), 2);
}

}  // namespace
}  // namespace eddyline
