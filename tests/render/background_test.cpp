// Pictures on a transparent or a coloured background.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "compute/cpu/cpu.hpp"
#include "render/color/palette.hpp"
#include "render/made_flow.hpp"
#include "render/marked_run.hpp"

namespace eddyline {
namespace {

const SceneSetup backdrop_box = setup_on({{0, 2, 40}, {0, 1, 20}});
constexpr Background clear{.transparent = true};

Variables<double> backdrop_ramp(Point at) {
  return {.vorticity = at.x - 1};
}

TEST(Background, ShowsThroughTheMiddleOfTheMapAndLeavesItsLookAlone) {
  for (const Colormap colormap : {Colormap::daybreak, Colormap::nightfall}) {
    PictureSetup picture{.colormap = colormap, .range = ValueRange{-1, 1}, .width = 201};
    const Image solid = picture_of(backdrop_box, picture, backdrop_ramp);
    picture.background = clear;
    const Image faded = picture_of(backdrop_box, picture, backdrop_ramp);
    EXPECT_FALSE(solid.transparent);
    EXPECT_TRUE(faded.transparent);
    EXPECT_EQ(faded.at({100, 9}).a, 0);
    EXPECT_EQ(faded.at({10, 9}), solid.at({10, 9}));
    const Rgba neutral = solid.at({100, 9});
    for (int i = 0; i < 201; ++i) {
      const Rgba own = faded.at({i, 9});
      for (const auto channel : {&Rgba::r, &Rgba::g, &Rgba::b}) {
        // A few hues leave sRGB when the neutral shade is taken out.
        EXPECT_NEAR(std::lerp(neutral.*channel, own.*channel, own.a / 255.0),
                    solid.at({i, 9}).*channel, 8);
      }
    }
  }
}

TEST(Background, FadesAFieldOnlyAsAsked) {
  const auto middle = [](const Background& background) {
    return picture_of(backdrop_box,
                      {.range = ValueRange{-1, 1}, .width = 201, .background = background},
                      backdrop_ramp)
        .at({100, 9});
  };
  const Color paper{250, 240, 230};
  EXPECT_EQ(middle({.transparent = true, .fade = false}), middle({}));
  EXPECT_EQ(middle({.color = paper}), middle({}));
  EXPECT_EQ(middle({.color = paper, .fade = true}), opaque(paper));
}

TEST(Background, LeavesNoFringeOnWhatIsDrawnOverIt) {
  const auto run = marked_run(BackendKind::cpu);
  const Color ink{250, 200, 40};
  const Rgba body = palette_of(Colormap::automatic, Quantity::none).body;
  const Image image =
      Renderer(
          *run->setup(),
          {.quantity = Quantity::none,
           .width = 400,
           .region = Bounds{{1, 0}, {2, 1}},
           .overlays = {.streamlines = Spacing{}, .contours = ContourSetup{}, .time = TimeStamp{}},
           .captions = {.color = ink},
           .background = clear,
           .ink = ink})
          .render(run->snapshot());
  const Image post =
      Renderer(*run->setup(), {.quantity = Quantity::none, .width = 400, .background = clear})
          .render(run->snapshot());
  for (const auto& [drawn, color] : {std::pair{image, opaque(ink)}, {post, body}}) {
    int edges = 0;
    for (const Rgba pixel : drawn.pixels) {
      if (pixel.a == 0) continue;
      if (pixel.a < 255) ++edges;
      ASSERT_EQ((Rgba{pixel.r, pixel.g, pixel.b}), color);
    }
    EXPECT_GT(edges, 100);
    EXPECT_GT(std::ranges::count(drawn.pixels, 0, &Rgba::a), drawn.size.count() / 2);
  }
}

TEST(Background, LeavesThinDyeItsOwnHue) {
  const auto run = marked_run(BackendKind::cpu);
  const Image image =
      Renderer(*run->setup(), {.quantity = Quantity::dye, .width = 400, .background = clear})
          .render(run->snapshot());
  int thin = 0;
  for (const Rgba pixel : image.pixels) {
    if (pixel.a < 10 || pixel.a > 100 || pixel.b > 100) continue;  // the post's edge is gray
    ++thin;
    EXPECT_GT(pixel.r, 220);  // orange, with its relief
  }
  EXPECT_GT(thin, 100);
}

TEST(Background, ThatIsTransparentIsNotSoInAWindow) {
  const PictureSetup picture{.overlays = {.title = Title{"A"}}, .background = clear};
  Renderer renderer(backdrop_box, picture);
  renderer.aim(picture, {64, 32});
  MadeFlow flow(backdrop_box);
  const Image image = renderer.render(flow.snapshot(backdrop_ramp));
  EXPECT_EQ(image.size, (Extent{64, 32}));
  EXPECT_FALSE(image.transparent);
  EXPECT_EQ(std::ranges::count(image.pixels, 255, &Rgba::a), image.size.count());
}

}  // namespace
}  // namespace eddyline
