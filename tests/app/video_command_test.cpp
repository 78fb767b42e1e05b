// `eddyline run` with a video, when the run is stopped, killed, extended or short of something.
#include <gmock/gmock.h>

#include <chrono>
#include <csignal>
#include <thread>

#include "app/program.hpp"
#include "output/file_size_limit.hpp"
#include "output/video_readers.hpp"

namespace eddyline {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

class VideoCommand : public ProgramTest {
 protected:
  /// A puff of dye crosses the channel again and again, so that no frame is like its neighbours.
  static Arguments filming(const std::string& file, const std::string& end, Arguments more = {}) {
    const std::string view = "every: 0.25, width: 96, field: dye";
    more.insert(
        more.end(),
        {"-o", "results", "--quiet", "--set", "time.end=" + end, "--set",
         "dye=[{circle: {center: [0.4, 1.6], radius: 0.3}, color: white, until: 0}]", "--set",
         "output={checkpoint: {every: 1}, frames: {" + view + "}, video: {" + view +
             ", file: " + file + "}}"});
    return run_channel(more);
  }

  void wait_for(const std::string& file) const {
    constexpr int patience = 60'000;  // a minute, in case the program has failed
    for (int tick = 0; tick < patience && !fs::exists(results / file); ++tick) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  }

  /// As many as there are PNG frames, and each of the first ones most like the PNG of its number.
  void expect_every_frame_once(const std::string& file) const {
    const DecodedVideo video = read_video(results / file);
    std::vector<Image> frames;
    for (const std::string& name : files_below(results / "frames")) {
      frames.push_back(read_png(results / "frames" / name));
    }
    ASSERT_EQ(video.frames.size(), frames.size());
    constexpr std::size_t with_dye = 8;
    frames.resize(std::min(frames.size(), with_dye));
    for (std::size_t n = 0; n < frames.size(); ++n) {
      const auto difference = [&](const Image& png) {
        int sum = 0;
        for (std::size_t at = 0; at < png.pixels.size(); ++at) {
          sum += distance(png.pixels[at], video.frames[n].pixels[at]);
        }
        return sum;
      };
      EXPECT_EQ(std::ranges::min_element(frames, {}, difference) - frames.begin(), n);
    }
    EXPECT_THAT(files_below(results), Not(Contains(HasSubstr(".pieces"))));
    EXPECT_THAT(files_below(results), Not(Contains(HasSubstr(".part"))));
  }

  fs::path results = folder / "results";
};

TEST_F(VideoCommand, SurvivesAKillAndAnExtension) {
  SKIP_WITHOUT_FFMPEG();
  const pid_t process = start(filming("a.mp4", "1e4"));
  wait_for("a.mp4.pieces/000005.mp4");
  kill(process, SIGKILL);
  EXPECT_EQ(finish(process).status, -SIGKILL);
  EXPECT_FALSE(fs::exists(results / "a.mp4"));

  for (const char* end : {"4", "5"}) {
    const Outcome outcome = eddyline(filming("a.mp4", end, {"--resume"}));
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    expect_every_frame_once("a.mp4");
  }
  EXPECT_EQ(files_below(results / "frames").size(), 21);
}

TEST_F(VideoCommand, AnInterruptedRunLeavesOneThatOverwriteRemoves) {
  SKIP_WITHOUT_FFMPEG();
  const pid_t process = start(filming("a.webm", "1e4"));
  wait_for("frames/000002.png");
  kill(process, SIGINT);
  EXPECT_EQ(finish(process).status, 128 + SIGINT);
  expect_every_frame_once("a.webm");

  EXPECT_EQ(eddyline(run_channel({"-o", "results", "--overwrite"})).status, 0);
  EXPECT_THAT(files_below(results), Not(Contains(HasSubstr("webm"))));
}

TEST_F(VideoCommand, ADivergedRunLeavesOne) {
  SKIP_WITHOUT_FFMPEG();
  EXPECT_EQ(eddyline(filming("a.gif", "100", {"--set", "time.step=0.25"})).status, 3);
  EXPECT_EQ(read_video(results / "a.gif").frames.size(), files_below(results / "frames").size());
}

TEST_F(VideoCommand, AFullDiskGivesStatus4AndNoPartOfOne) {
  SKIP_WITHOUT_FFMPEG();
  const pid_t process = [&] {
    const FileSizeLimit limit(40'000);  // more than the tables, and less than the lossless frames
    return start(run_channel({"-o", "results", "--set", "output.video={file: a.gif, every: 0.1}"}));
  }();
  const Outcome outcome = finish(process);
  EXPECT_EQ(outcome.status, 4);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("results/a.gif"), HasSubstr("File too large")));
  EXPECT_THAT(files_below(results), Not(Contains(HasSubstr("gif"))));
}

TEST_F(VideoCommand, WithoutFfmpegNothingStarts) {
  const FfmpegVariable none(folder / "none");
  for (const Arguments& arguments :
       {filming("a.mp4", "1"), {"check", "channel.yaml", "--set", "output.video.every=0.5"}}) {
    const Outcome outcome = eddyline(arguments);
    EXPECT_EQ(outcome.status, 4);
    EXPECT_THAT(outcome.err, HasSubstr("needs ffmpeg"));
  }
  EXPECT_FALSE(fs::exists(results));
}

}  // namespace
}  // namespace eddyline
