// The videos of a real run show what its frames do, and thousands of frames take no more memory.
#include <gmock/gmock.h>

#include "output/video_readers.hpp"
#include "render/color/palette.hpp"
#include "run/finished_run.hpp"

namespace eddyline {
namespace {

/// Each frame has 16 pixels to the unit.
constexpr const char* around_an_l = R"yaml(
domain: {x: [0, 12], y: [-5, 5], cell_size: 0.125}
fluid: {reynolds: 20}
boundaries: {left: {type: inflow, u: 1}, right: outflow, top: slip, bottom: slip}
bodies: [{name: L, polygon: {points: [[3, -2], [5, -2], [5, -1], [4, -1], [4, 1], [3, 1]]}}]
initial: {u: 1}
time: {end: 0.2}
output:
  frames: &view {every: 0.1, width: 160, region: {x: [1, 11], y: [-4, 4]}}
  video: [{<<: *view, file: l.mp4}, {<<: *view, file: l.webm}, {<<: *view, file: l.gif}]
)yaml";

bool in_l_of_pixels(Index pixel) {
  const Point at{1 + (pixel.i + 0.5) / 16, 4 - (pixel.j + 0.5) / 16};
  return at.x > 3 && at.y > -2 && ((at.x < 5 && at.y < -1) || (at.x < 4 && at.y < 1));
}

void expect_the_l_of(const Image& png, const Image& decoded) {
  ASSERT_EQ(decoded.size, (Extent{160, 128}));
  const Rgba body = palette_of(Colormap::automatic, Quantity::vorticity).body;
  constexpr int loss = 12;  // of the compression, in a patch of one colour
  int misplaced = 0;
  double error = 0;
  for (Index at; at.j < png.size.ny; ++at.j) {
    for (at.i = 0; at.i < png.size.nx; ++at.i) {
      misplaced += (distance(decoded.at(at), body) <= loss) != in_l_of_pixels(at) ? 1 : 0;
      error += distance(decoded.at(at), png.at(at));
    }
  }
  // The L has 1,024 pixels, and colour bleeds into the 160 along its outline. Mirrored or turned,
  // it would misplace 500 or more.
  EXPECT_LT(misplaced, 200);
  EXPECT_LT(error / static_cast<double>(png.size.count()), 4);  // rounding to YUV alone gives 1
}

class Frames : public OnEachBackend {};
ON_EACH_BACKEND(Frames);

TEST_P(Frames, EveryVideoShowsTheBodyInItsPlaceOnUniformAndStretchedGrids) {
  SKIP_WITHOUT_FFMPEG();
  for (const char* refine : {"null", "{x: [2.5, 5.5], y: [-2.5, 1.5], growth: 1.15}"}) {
    const FinishedRun run(around_an_l, {std::string("domain.refine=") + refine}, placement());
    for (const char* file : {"l.mp4", "l.webm", "l.gif"}) {
      SCOPED_TRACE(std::string(file) + ", refined by " + refine);
      const DecodedVideo video = read_video(run.folder / file);
      ASSERT_EQ(video.frames.size(), 3);
      expect_the_l_of(read_png(run.folder / "frames/000002.png"), video.frames.back());
    }
  }
}

}  // namespace
}  // namespace eddyline
