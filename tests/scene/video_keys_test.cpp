// `output.video`: its defaults, and the names and rates that it refuses.
#include <gmock/gmock.h>

#include "scene/small_scene.hpp"

namespace eddyline {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

TEST(VideoKeys, VideosFollowTheFramesAndHaveTheirKeys) {
  const Scene scene = read_small(R"(output:
  video:
    - {every: 0.1}
    - {name: wake, every: 0.2, from: 0.4, field: speed, width: 320, fps: 12.5}
    - {file: "-i; $(x) a:b%d.GIF", every: 0.5}
    - {file: a.webm}
  frames: {every: 0.25})",
                                 {"output.video.wake.width=640"});
  const std::vector<FrameSequence>& all = scene.setup.frames;
  ASSERT_EQ(all.size(), 5);
  EXPECT_EQ(all[0].video, std::nullopt);
  EXPECT_EQ(all[1].video, (VideoSetup{"video.mp4", VideoFormat::mp4, 30}));
  EXPECT_EQ(all[2].video, (VideoSetup{"wake.mp4", VideoFormat::mp4, 12.5}));
  EXPECT_EQ(all[2].schedule.from, 0.4);
  EXPECT_EQ(all[2].picture.quantity, Quantity::speed);
  EXPECT_EQ(all[2].picture.width, 640);
  EXPECT_EQ(all[3].video, (VideoSetup{"-i; $(x) a:b%d.GIF", VideoFormat::gif, 25}));
  EXPECT_EQ(all[4].video, (VideoSetup{"a.webm", VideoFormat::webm, 30}));
  EXPECT_THAT(scene.warnings, ElementsAre(AllOf(StartsWith("s.yaml:9:"), HasSubstr("no 'every'"))));
  EXPECT_TRUE(scene.inputs.empty());  // `file` is no input
}

TEST(VideoKeys, RefuseWhatCouldNotBeWrittenOrPlayed) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"{file: ../a.mp4}", "no folder"},
      {"{file: /tmp/a.mp4}", "no folder"},
      {"{file: .mp4}", "cannot serve as a file name"},
      {R"({file: "a\nb.mp4"})", "one line"},
      {"{file: summary.json}", "must end in .mp4, .webm or .gif"},
      {"{file: a.mp4.part}", "must end in"},
      {"[{file: a.gif}, {file: A.GIF}]", "a second time"},
      {"[{name: a}, {file: a.mp4}]", "a second time"},
      {"[{every: 1}, {every: 2}]", "a 'file' of its own"},
      {"{fps: 0}", "above zero"},
      {"{fps: 1000}", "from 0.1 to 240"},
      {"{file: a.gif, fps: 60}", "to 50 for a GIF"},
      {"{background: transparent}", "MP4 cannot hold"}};
  for (const auto& [video, message] : cases) {
    EXPECT_THAT(refusal(small_scene("output: {video: " + video + "}")),
                AllOf(StartsWith("s.yaml:4:"), HasSubstr(message)))
        << video;
  }
  EXPECT_THAT(refusal(small_scene("output: {frames: {fps: 30}}")), HasSubstr("unknown key 'fps'"));
}

}  // namespace
}  // namespace eddyline
