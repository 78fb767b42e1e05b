// The colour bar, the time stamp and the title: what they say, and where they stand.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "compute/cpu/cpu.hpp"
#include "render/captions/font.hpp"
#include "render/captions/wording.hpp"
#include "render/color/palette.hpp"
#include "render/made_flow.hpp"

namespace eddyline {
namespace {

using testing::ElementsAre;

SceneSetup tunnel(std::vector<Body> bodies = {}) {
  SceneSetup setup = setup_on({{0, 2, 40}, {0, 1, 20}}, std::move(bodies));
  setup.name = "A tunnel";
  setup.reference = {.length = 0.5, .velocity = 4, .pressure = 100};
  setup.flow.fluid.density = 3;
  return setup;
}

Variables<double> ramp(Point at) {
  return {.vorticity = at.x - 1};
}

const Overlays all_captions{.colorbar = Notation{}, .time = TimeStamp{}, .title = Title{}};

/// The box around the pixels of which something holds.
template <class Holds>
Box box_where(Box all, const Holds& holds) {
  Box box{all.end, all.begin};
  for (int j = all.begin.j; j < all.end.j; ++j) {
    for (int i = all.begin.i; i < all.end.i; ++i) {
      if (!holds(Index{i, j})) continue;
      box = {{std::min(box.begin.i, i), std::min(box.begin.j, j)},
             {std::max(box.end.i, i + 1), std::max(box.end.j, j + 1)}};
    }
  }
  return box;
}

std::vector<std::string> labels(ValueRange range, double least_step) {
  std::vector<std::string> found;
  for (const Tick& tick : round_ticks(range, least_step)) found.push_back(tick.label);
  return found;
}

TEST(Ticks, AreRoundAndReadAsTheirValues) {
  EXPECT_THAT(labels({-3, 3}, 1.4), ElementsAre("−2", "0", "2"));
  EXPECT_THAT(labels({-0.3, 0.3}, 0.1),
              ElementsAre("−0.3", "−0.2", "−0.1", "0", "0.1", "0.2", "0.3"));
  EXPECT_THAT(labels({101324.9, 101325.1}, 0.06), ElementsAre("101324.9", "101325.0", "101325.1"));
  EXPECT_THAT(labels({0, 1.2e-5}, 3e-6), ElementsAre("0", "0.5×10⁻⁵", "1.0×10⁻⁵"));
  EXPECT_THAT(labels({-2e12, 1e12}, 2e12), ElementsAre("−2×10¹²", "0"));
  EXPECT_THAT(labels({1, 1 + 1e-16}, 1e-17), ElementsAre());
}

TEST(Gauge, NamesNoUnitsUnlessToldAndNormalisesByTheReference) {
  const auto gauge = [](Quantity quantity, const Notation& notation, bool mean = false) {
    return gauge_of({.quantity = quantity, .overlays = {.colorbar = notation}, .mean = mean},
                    tunnel());
  };
  EXPECT_EQ(gauge(Quantity::vorticity, {}).label, "Vorticity ω");
  EXPECT_EQ(gauge(Quantity::u, {.units = "m/s"}, true).label, "Mean velocity u (m/s)");
  EXPECT_EQ(gauge(Quantity::pressure, {.scale = 1e-3}).shown(2000), 2);
  const Notation pure{.normalized = true};
  EXPECT_DOUBLE_EQ(gauge(Quantity::vorticity, pure).shown(16), 2);
  EXPECT_DOUBLE_EQ(gauge(Quantity::speed, pure).shown(6), 1.5);
  EXPECT_DOUBLE_EQ(gauge(Quantity::pressure, pure).shown(124), 1);
  EXPECT_DOUBLE_EQ(gauge(Quantity::stream_function, pure).shown(1), 0.5);
  SceneSetup still = tunnel();
  still.reference.velocity.reset();
  EXPECT_THROW(Renderer(still, {.overlays = {.colorbar = pure}}), SetupError);
}

TEST(Gauge, NamesTheUnitsOfASceneInSiUnlessItsValuesAreScaled) {
  SceneSetup setup = tunnel();
  setup.is_in_si = true;
  const auto label = [&](Quantity quantity, const Notation& notation) {
    return gauge_of({.quantity = quantity, .overlays = {.colorbar = notation}}, setup).label;
  };
  EXPECT_EQ(label(Quantity::pressure, {}), "Pressure p (Pa)");
  EXPECT_EQ(label(Quantity::pressure, {.scale = 1e-3}), "Pressure p");
  EXPECT_EQ(label(Quantity::speed, {.normalized = true}), "Speed |u|/U");
  EXPECT_EQ(TimeCaption({}, setup, {2}).text_at(14), "t = 14 s");
}

TEST(TimeCaption, HasTheDecimalsThatTellFramesApart) {
  const auto text = [](const TimeStamp& stamp, const Schedule& schedule, double time) {
    return TimeCaption(stamp, tunnel(), schedule).text_at(time);
  };
  EXPECT_EQ(text({}, {0.25}, 3), "t = 3.00");
  EXPECT_EQ(text({}, {2}, 14), "t = 14");
  EXPECT_EQ(text({}, {2, 0.5}, 14.5), "t = 14.5");
  EXPECT_EQ(text({}, {1.0 / 30}, 1), "t = 1.000");
  EXPECT_EQ(text({}, {}, 0.0125), "t = 0.0125");
  EXPECT_EQ(text({{.units = "ms", .scale = 1000}}, {0.002}, 0.01), "t = 10 ms");
  EXPECT_EQ(text({{.normalized = true}}, {0.1}, 1), "tU/L = 8.0");
  EXPECT_EQ(text({{.label = ""}, 3}, {1}, 1), "1.000");
}

TEST(Captions, LeaveTheFlowAsItWasBetweenBandsOfEvenHeight) {
  const SceneSetup setup = tunnel(
      {{"", Polygon{{{0.2, 0.1}, {0.8, 0.1}, {0.8, 0.2}, {0.3, 0.2}, {0.3, 0.5}, {0.2, 0.5}}}}});
  const Rgba body = palette_of(Colormap::automatic, Quantity::vorticity).body;
  for (const int width : {16, 201, 600}) {
    const Image bare = picture_of(setup, {.width = width}, ramp);
    const Image image = picture_of(setup, {.width = width, .overlays = all_captions}, ramp);
    EXPECT_EQ(image.size.nx, width);
    EXPECT_EQ(image.size.ny % 2, 0);
    const auto flow = std::ranges::search(image.pixels, bare.pixels);
    ASSERT_FALSE(flow.empty());
    const auto top = static_cast<int>(flow.begin() - image.pixels.begin()) / width;
    EXPECT_GT(top, 0);
    EXPECT_GT(image.size.ny, top + bare.size.ny);
    if (width < 600) continue;
    EXPECT_EQ(image.at({225, top + 255}), body);  // the foot of the L, and its stem
    EXPECT_EQ(image.at({75, top + 165}), body);
    EXPECT_NE(image.at({225, top + 165}), body);
  }
}

TEST(Captions, InsideKeepTheSizeAndMostOfThePicture) {
  const Image bare = picture_of(tunnel(), {.width = 1280}, ramp);
  const Image image = picture_of(
      tunnel(), {.width = 1280, .overlays = all_captions, .captions = {.inside = true}}, ramp);
  ASSERT_EQ(image.size, bare.size);
  double hidden = 0;
  for (std::size_t n = 0; n < bare.pixels.size(); ++n)
    hidden += image.pixels[n] != bare.pixels[n] ? 1 : 0;
  EXPECT_THAT(hidden / bare.size.count(), testing::AllOf(testing::Gt(0.01), testing::Lt(0.07)));
}

TEST(ColorBar, HasTheFieldsColourAboveEachTick) {
  const PictureSetup picture{.colormap = Colormap::ember,
                             .range = ValueRange{-0.9, 0.98},
                             .width = 1000,
                             .overlays = {.colorbar = Notation{.label = ""}}};
  const Image image = picture_of(tunnel(), picture, ramp);
  const Box bar = box_where({{0, 500}, {1000, image.size.ny}}, [&](Index at) {
    return std::abs(image.at(at).r - image.at(at).b) > 30;
  });
  std::vector<int> ticks;
  for (int i = 0; i < 1000; ++i) {
    if (image.at({i, bar.end.j + 2}).g > 100) ticks.push_back(i);
  }
  ASSERT_EQ(ticks.size(), 3U);
  for (int n = 0; n < 3; ++n) {
    const Rgba in_bar = image.at({ticks[n], bar.begin.j + 3});
    const Rgba in_field = image.at({250 * (n + 1), 100});  // at -0.5, 0 and 0.5
    for (const auto channel : {&Rgba::r, &Rgba::g, &Rgba::b}) {
      EXPECT_NEAR(in_bar.*channel, in_field.*channel, 2);  // a tick is on the nearest pixel
    }
  }
}

TEST(ColorBar, CopesWithAnyRangeAndWidth) {
  std::mt19937 random(5);
  std::uniform_real_distribution<double> share;
  const SceneSetup setup = tunnel();
  MadeFlow flow(setup);
  const Snapshot snapshot = flow.snapshot(ramp);
  for (int trial = 0; trial < 60; ++trial) {
    const double span = std::pow(10, 60 * share(random) - 30);
    const double low = span * (share(random) - 0.7) * std::pow(10, 8 * square(share(random)));
    Renderer renderer(setup, {.range = ValueRange{low, low + span},
                              .width = 16 + static_cast<int>(300 * share(random)),
                              .overlays = all_captions,
                              .captions = {trial % 2 == 0, 0.25 + 3.75 * share(random)}});
    const Extent promised = renderer.size();
    const Image image = renderer.render(snapshot);
    EXPECT_EQ(image.size, promised);
    EXPECT_EQ(std::ranges::count(image.pixels, 255, &Rgba::a), image.size.count());
  }
}

TEST(TimeStamp, ChangesOnlyTheDigitThatDoes) {
  const SceneSetup setup = tunnel();
  MadeFlow flow(setup);
  Renderer renderer(
      setup,
      {.width = 640, .overlays = {.colorbar = Notation{}, .time = TimeStamp{{.units = "s"}}}},
      {0.1});
  const Image first = renderer.render(flow.snapshot(ramp, 1.8));
  const Image second = renderer.render(flow.snapshot(ramp, 8.8));
  const Box changed =
      box_where(box_of(first.size), [&](Index at) { return first.at(at) != second.at(at); });
  EXPECT_FALSE(changed.empty());
  EXPECT_LE(changed.extent().nx, 8);  // the text is 12 pixels high
}

TEST(Title, OfAnyLengthStaysWithinThePicture) {
  std::string words;
  for (int n = 0; n < 120; ++n) words += "été ω ";
  for (const std::string& text : {words, words.substr(0, 180), std::string(900, 'W')}) {
    const Image image = picture_of(tunnel(),
                                   {.quantity = Quantity::none,
                                    .width = 400,
                                    .overlays = {.title = Title{text}},
                                    .background = {.transparent = true}},
                                   ramp);
    const Box ink = box_where(box_of(image.size), [&](Index at) { return image.at(at).a > 0; });
    EXPECT_GT(ink.extent().nx, 300);
    EXPECT_EQ(ink.within(Box{{0, 0}, {400, image.size.ny - 200}}.grown(-3)), ink);
    EXPECT_LT(image.size.ny, 280);
  }
}

TEST(Font, DrawsGreekAndAccentsAndABoxForWhatItLacks) {
  Font font(20);
  const auto drawn = [&](std::string_view text) {
    Sprite sprite(box_of({60, 30}), {0, 0, 0, 0}, 0);
    font.draw(text, {2, 22}, {}, sprite);
    return sprite.pixels;
  };
  const auto box = drawn("\U0010fffd");
  EXPECT_NE(box, drawn(""));
  EXPECT_EQ(drawn("流"), box);
  for (const char* text : {"ω", "ψ", "é", "−", "×", "⁻", "ₚ", "…"})
    EXPECT_NE(drawn(text), box) << text;
  for (const char* broken : {"\xff", "\xcf", "\x89", "\xf0\x9f"})
    EXPECT_NE(drawn(broken), drawn(""));
}

TEST(RendererArchive, LetsAnotherRendererGoOnBitForBit) {
  const SceneSetup setup = tunnel();
  PictureSetup picture{.width = 300, .overlays = all_captions};
  picture.overlays.contours = ContourSetup{.quantity = Quantity::pressure};
  MadeFlow flow(setup);
  const auto frame = [&](Renderer& renderer, int n) {
    const double size = 50 + 40 * std::sin(n);
    return renderer.render(flow.snapshot(
        [&](Point at) { return Variables<double>{1, 0, 100 + size * at.y, size * (at.x - 1)}; },
        n));
  };
  Renderer unbroken(setup, picture);
  for (int n = 0; n < 4; ++n) frame(unbroken, n);
  ArchiveEntries entries;
  unbroken.archive(Archive::saving_to(entries));
  Renderer resumed(setup, picture);
  resumed.archive(Archive::restoring_from(entries));
  Renderer fresh(setup, picture);
  for (int n = 4; n < 7; ++n) {
    const Image expected = frame(unbroken, n);
    EXPECT_TRUE(std::ranges::equal(frame(resumed, n).pixels, expected.pixels));
    EXPECT_FALSE(std::ranges::equal(frame(fresh, n).pixels, expected.pixels));
  }
}

}  // namespace
}  // namespace eddyline
