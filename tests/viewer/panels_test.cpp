// The gallery, the side panel, the messages, and the window's own look.

#include <gmock/gmock.h>

#include <cmath>
#include <set>

#include "viewer/window_fixture.hpp"

namespace eddyline {
namespace {

using Panels = WindowTest;
using testing::HasSubstr;

TEST_F(Panels, TheGalleryOpensItsFirstScene) {
  start({});
  EXPECT_EQ(viewer->bench(), nullptr);
  EXPECT_LT(place_of("wind-tunnel").x, place_of("ink-tank").x);
  click("wind-tunnel");
  until("a running flow", [&] { return viewer->bench() != nullptr && status().step > 2; });
  EXPECT_EQ(bench().scene().stem, "wind-tunnel");
  EXPECT_FALSE(shows("Warning"));
}

TEST_F(Panels, TheStatusBarTellsHowPicturesTravel) {
  open_tunnel();
  const Transfer& transfer = bench().screen().transfer();
  EXPECT_TRUE(shows(transfer.interop ? "CUDA-OpenGL interop" : "pictures by copy"));
  EXPECT_NE(transfer.interop, !transfer.reason.empty());
  if (bench().placement().backend == BackendKind::cpu) {
    EXPECT_FALSE(transfer.interop);
  }
}

TEST_F(Panels, TheFlowCarriesOverWhenTheSceneIsChanged) {
  open_tunnel(false);
  until("some time", [&] { return status().time > 1; });
  press("space");
  const double time = status().time;

  fill_in("Reynolds no.", "40");
  EXPECT_DOUBLE_EQ(bench().flow().fluid.viscosity, 1.0 / 40);
  fill_in("Viscosity", "1/10");
  EXPECT_DOUBLE_EQ(bench().flow().fluid.viscosity, 0.1);
  fill_in("U", "2");
  EXPECT_EQ(bench().setup().reference.velocity, 2);
  click("Finer");
  EXPECT_EQ(bench().flow().grid.extent(), (Extent{144, 72}));
  click("Top");
  click("periodic");
  EXPECT_TRUE(bench().flow().grid.y.periodic());
  EXPECT_EQ(status().time, time);

  press("period");
  EXPECT_GT(status().time, time);
  EXPECT_GT(status().max_speed, 2);
}

TEST_F(Panels, ASliderIsOneEditAndWarnsOfACoarseGrid) {
  open_tunnel();
  EXPECT_FALSE(shows("Warning"));
  point_at(place_of("Reynolds no. slider", 0.5));
  xdotool({"mousedown", "1"});
  point_at(place_of("Reynolds no. slider", 0.7));
  point_at(place_of("Reynolds no. slider", 1));
  xdotool({"mouseup", "1"});
  EXPECT_DOUBLE_EQ(bench().flow().fluid.viscosity, 1e-6);
  EXPECT_TRUE(shows("Warning"));
  press("ctrl+z");
  EXPECT_DOUBLE_EQ(bench().flow().fluid.viscosity, 1.0 / 20);
}

TEST_F(Panels, WhatCannotBeIsRefusedWithItsCause) {
  open_tunnel();
  fill_in("Reynolds no.", "fast");
  EXPECT_TRUE(has_said("'fast'"));
  click("Right");
  click("wall");
  EXPECT_TRUE(has_said("nowhere to go"));
  EXPECT_FALSE(status().edited);
  EXPECT_EQ(bench().tool, Action::stir_tool);  // the letters typed were no shortcuts
}

TEST_F(Panels, ThePictureTabChangesWhatIsShown) {
  open_tunnel();
  click("Picture");
  click("Pressure");
  click("Ocean");
  click("Streamlines");
  press("t");
  fill_in("From, to x", "-7");
  until("the picture", [&] { return bench().screen().shown()->range.low == -7; });
  const PictureSetup& shown = bench().screen().shown()->framing.picture;
  EXPECT_EQ(shown.quantity, Quantity::pressure);
  EXPECT_EQ(shown.colormap, Colormap::ocean);
  EXPECT_TRUE(shown.overlays.streamlines && shown.overlays.tracers && !shown.overlays.arrows);
}

TEST_F(Panels, ThePictureTabOffersDerivedPictures) {
  start({.scene = "tunnel.yaml", .overrides = {"output.frames.overlays=[{grid: {every: 8}}]"}});
  const auto shown = [&] { return bench().screen().shown().value_or(Picture{}); };
  click("Picture");
  click("Grid lines");
  EXPECT_FALSE(bench().picture.overlays.grid);
  click("Grid lines");
  click("Stream ψ");
  until("the stream function",
        [&] { return shown().framing.picture.quantity == Quantity::stream_function; });
  // It is 0 on the rod, and half of the flow rate of 4 passes on either side. The range leaves out
  // the outermost cells.
  EXPECT_NEAR(shown().range.high, 2, 0.2);

  click("None");
  click("Streaks (LIC)");
  click("Contours");
  fill_in("Levels", "30");
  click("Of");
  click("Pressure");
  const Overlays wanted{.lic = LicSetup{},
                        .grid = GridLines{.every = 8},
                        .contours = ContourSetup{.quantity = Quantity::pressure, .count = 30}};
  until("the overlays", [&] { return shown().framing.picture.overlays == wanted; });
  EXPECT_EQ(shown().framing.picture.quantity, Quantity::none);
}

TEST_F(Panels, ADivergedFlowPausesAndGoesBack) {
  start({.scene = "tunnel.yaml",
         .overrides = {"time.step=0.02", "time.end=1000", "solver.viscosity=explicit"}});
  until("some time", [&] { return status().time > 0.5; });
  fill_in("Reynolds no.", "0.5");  // far too viscous for that step
  until("the blow-up", [&] { return shows("The flow has blown up"); });
  EXPECT_THAT(status().trouble, HasSubstr("time.step"));
  settle();
  click("Go back");
  EXPECT_EQ(status().activity, Activity::paused);
  EXPECT_DOUBLE_EQ(bench().flow().fluid.viscosity, 1.0 / 20);
  const double time = status().time;
  press("space");
  until("more time", [&] { return status().time > time + 1; });
  EXPECT_LT(status().max_speed, 3);
}

TEST_F(Panels, AChordCountsHoweverItFallsAcrossFrames) {
  open_tunnel();
  xdotool({"keydown", "Control_L"});
  xdotool({"keydown", "t", "keyup", "Control_L", "keyup", "t"});
  EXPECT_TRUE(bench().light_theme);
  EXPECT_FALSE(bench().picture.overlays.tracers);
  xdotool({"keydown", "t", "keydown", "Control_L", "keyup", "t", "keyup", "Control_L"});
  EXPECT_TRUE(bench().light_theme);
  EXPECT_TRUE(bench().picture.overlays.tracers);
}

TEST_F(Panels, HelpOpensAndCloses) {
  open_tunnel();
  press("F1");
  EXPECT_TRUE(shows("Close"));
  press("space");
  press("Escape");
  EXPECT_FALSE(shows("Close"));
  EXPECT_EQ(status().activity, Activity::paused);
  press("c");
  EXPECT_EQ(bench().tool, Action::circle_tool);
}

TEST_F(Panels, ThemeAndScaleAreKeptForTheNextStart) {
  start({});
  EXPECT_LT(screenshot().at({5, 5}).g, 50);
  press("ctrl+t");
  press("ctrl+equal");
  viewer->keep_settings();
  start({});
  EXPECT_GT(screenshot().at({5, 5}).g, 200);
  EXPECT_EQ(viewer->ui().scale(), 1.125);
}

TEST(Actions, AllAreListedAndNoKeysServeTwo) {
  std::set<Action> listed;
  std::set<ImGuiKeyChord> taken;
  for (const ActionInfo& info : all_actions()) {
    EXPECT_TRUE(listed.insert(info.action).second) << info.label;
    EXPECT_TRUE(taken.insert(info.keys).second) << info.label;
    EXPECT_TRUE(info.other_keys == ImGuiKey_None || taken.insert(info.other_keys).second)
        << info.label;
  }
  EXPECT_EQ(listed.size(), static_cast<std::size_t>(Action::help) + 1);
}

}  // namespace
}  // namespace eddyline
