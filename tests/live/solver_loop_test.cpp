// Playing, pausing, pictures, refusals and trouble, turn by turn.
#include <algorithm>

#include "live/driven_loop.hpp"

namespace eddyline {
namespace {

using command::MakeEdit;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

class Loop : public ::testing::Test {
 protected:
  ScratchFolder folder;
  DrivenLoop live{opening(folder)};
  const PictureOrder order{framing_of(Quantity::speed)};
};

TEST_F(Loop, StopsTimeWhilePausedAndTakesSingleSteps) {
  live.turns(5);
  EXPECT_EQ(live.status().activity, Activity::paused);
  EXPECT_EQ(live.status().time, 0);
  live.send(command::Play{});
  live.turns(9);
  live.send(command::Pause{});
  const LiveStatus paused = live.status();
  EXPECT_EQ(paused.step, 10);
  EXPECT_EQ(paused.steps_per_second, 0);
  live.turns(5);
  EXPECT_EQ(live.status().time, paused.time);
  EXPECT_GT(live.turn(1), 0.1) << "it rests until it next looks at the file";

  live.send(command::Step{});
  live.turns(5);
  EXPECT_EQ(live.status().step, 11);
  EXPECT_EQ(live.status().traces->energy.times.back(), live.status().time);
  EXPECT_EQ(live.status().commands_done, live.mailbox.commands_sent());
}

TEST_F(Loop, ResetsToTheStartWithItsEdits) {
  live.send(command::Play{});
  live.turns(5);
  live.send(MakeEdit{MoveBody{"post", {3, 2}}});
  live.send(command::Pause{});
  EXPECT_EQ(live.status().unsaved_interactions, 1);
  live.send(command::Reset{});
  EXPECT_EQ(live.status().time, 0);
  EXPECT_EQ(live.status().activity, Activity::paused);
  EXPECT_EQ(live.setup().flow.bodies.at(0).pivot, (Point{3, 2}));
  EXPECT_TRUE(live.status().edited);
  EXPECT_EQ(live.status().unsaved_interactions, 0);
  EXPECT_THAT(live.status().traces->energy.times, IsEmpty());
}

TEST_F(Loop, KeepsToItsPaceByResting) {
  live.send(command::SetPace{0.5});
  live.send(command::Play{});
  const double start = live.now;
  int turns = 0;
  for (double rest = 0; live.now < start + 20; ++turns) rest = live.turn(rest + 1e-9);
  EXPECT_NEAR(live.status().time, 10, 2 * live.status().dt);
  EXPECT_NEAR(live.status().pace, 0.5, 0.1);
  EXPECT_LE(turns, live.status().step + 20 / FileWatch::poll_interval + 2);

  live.send(command::SetPace{0});
  EXPECT_THAT(live.errors(), ElementsAre(HasSubstr("above zero")));
}

TEST_F(Loop, ServesCommandsAndOrdersBetweenSlowSteps) {
  live.send(command::SetPace{1e-6});
  live.send(command::Play{});
  live.send(set_key("Re", "40"));
  const std::optional<Picture> picture = live.picture(order);
  ASSERT_TRUE(picture);
  EXPECT_EQ(picture->scene->setup.flow.fluid.viscosity, 1.0 / 40);
  EXPECT_EQ(live.status().step, 1);
}

TEST_F(Loop, GivesPicturesOnlyTheirShareOfABusySolver) {
  live.send(command::Play{});
  live.seconds_to_wake = 0.05;  // which counts as part of a picture
  int pictures = 0;
  const double start = live.now;
  for (int n = 0; n < 200; ++n) {
    live.mailbox.order_picture(order);
    live.turn(0.005);
    pictures += live.mailbox.take_picture() ? 1 : 0;
  }
  EXPECT_EQ(live.status().step, 201);
  EXPECT_NEAR(pictures * live.seconds_to_wake / (live.now - start), 0.4, 0.03);
}

TEST_F(Loop, StepsOnBetweenTheDearRebuildsOfAGesture) {
  live.send(command::Play{});
  live.seconds_to_wake = 1;  // a reset wakes the window, so these two take a second
  live.mailbox.send(command::Reset{});
  live.send(set_key("Re", "10", 1));
  live.seconds_to_wake = 0;
  for (const char* reynolds : {"20", "30", "40"}) live.send(set_key("Re", reynolds, 1));
  EXPECT_EQ(live.status().step, 4);
  EXPECT_EQ(live.setup().flow.fluid.viscosity, 1.0 / 10);
  live.turn(2);
  EXPECT_EQ(live.setup().flow.fluid.viscosity, 1.0 / 40);
  EXPECT_EQ(live.status().unsaved_interactions, 2);
}

TEST_F(Loop, PaintsOnlyWhatIsNew) {
  const std::optional<Picture> first = live.picture(order);
  ASSERT_TRUE(first);
  EXPECT_EQ(first->image.size, order.framing.size);
  EXPECT_FALSE(live.picture(order));

  const std::optional<Picture> pointed = live.picture({order.framing, Point{7, 3.5}});
  ASSERT_TRUE(pointed && pointed->under_cursor);
  EXPECT_FALSE(pointed->repainted);
  EXPECT_NEAR(pointed->under_cursor->u, 1, 0.05);  // far from the post
  EXPECT_FALSE(live.picture({order.framing, Point{2, 2.1}}).value().under_cursor);

  live.send(command::Step{});
  const Picture stepped = live.picture(order).value();
  EXPECT_TRUE(stepped.repainted);
  EXPECT_EQ(stepped.time, live.status().time);
}

TEST_F(Loop, RefusesAnImpossiblePictureOnce) {
  EXPECT_FALSE(live.picture({framing_of(Quantity::u, {20000, 10})}));
  live.turns(3);
  EXPECT_THAT(live.errors(), ElementsAre(HasSubstr("20000 by 10")));
  EXPECT_TRUE(live.picture(order));
}

TEST_F(Loop, TellsOfARefusalOnceInAGesture) {
  for (const char* reynolds : {"-1", "-2.5", "-3"}) live.send(set_key("Re", reynolds, 7));
  EXPECT_THAT(live.errors(), SizeIs(1));
  live.send(set_key("Re", "-1", 8));
  EXPECT_THAT(live.errors(), SizeIs(1));
  EXPECT_FALSE(live.status().edited);
}

TEST_F(Loop, RefusesAGridThatDoesNotFitAndPlaysOn) {
  live.send(command::Play{});
  live.send(set_key("domain.cells", "[260000, 130000]"));
  EXPECT_THAT(live.errors(), ElementsAre(HasSubstr("would fit")));
  EXPECT_EQ(live.status().activity, Activity::playing);
  EXPECT_EQ(live.setup().flow.grid.extent(), (Extent{48, 24}));
}

TEST_F(Loop, PausesAtADivergenceAndGoesBackToBeforeItsCause) {
  live.send(command::Play{});
  live.turns(130, 0.1);
  const double sound = live.status().time;
  live.send(set_key("time.step", "0.6"));
  live.turn_until([](const LiveStatus& status) { return status.activity != Activity::playing; });
  const LiveStatus diverged = live.status();
  ASSERT_EQ(diverged.activity, Activity::diverged);
  EXPECT_THAT(diverged.trouble, HasSubstr("diverged"));
  EXPECT_GT(diverged.way_back.value(), 0);
  EXPECT_LT(diverged.way_back.value(), sound);
  EXPECT_FALSE(live.picture(order));
  live.send(command::Play{});
  live.send(command::SaveFields{folder / "fields.npz"});
  EXPECT_THAT(live.errors(), ElementsAre(HasSubstr("go back or reset")));

  live.send(command::GoBack{});
  const LiveStatus back = live.status();
  EXPECT_EQ(back.activity, Activity::paused);
  EXPECT_EQ(back.time, diverged.way_back);
  EXPECT_EQ(back.traces->energy.times.back(), back.time);
  EXPECT_FALSE(back.edited);
  EXPECT_LT(live.mailbox.take_picture().value().range.high, 3);
}

TEST(LoopWithEvents, PausesAtAStopAndThenGoesOn) {
  const ScratchFolder folder;
  DrivenLoop live(opening(folder, {.threads = 1}, small_tunnel, {"events=[{t: 0.7, stop: true}]"}));
  live.send(command::Play{});
  live.turns(30);
  EXPECT_EQ(live.status().activity, Activity::paused);
  EXPECT_EQ(live.status().time, 0.7);  // a frame is due then
  EXPECT_THAT(live.notices(Notice::Kind::done), ElementsAre(HasSubstr("t = 0.7")));
  live.send(command::Play{});
  EXPECT_GT(live.status().time, 0.7);
}

TEST(LoopWithFrames, PlaysOnWhereAHeadlessRunWouldWriteTooManyOfThem) {
  const ScratchFolder folder;
  DrivenLoop live(opening(folder, {.threads = 1}, small_tunnel,
                          {"output.frames={from: 1.99999, every: 1e-6}"}));
  live.send(command::Play{});
  live.turn_until([](const LiveStatus& status) { return status.time > 2; });
  EXPECT_EQ(live.status().activity, Activity::playing);
}

TEST(LoopWithNoFlow, SaysWhyAndTriesAgainAfterAnEdit) {
  const ScratchFolder folder;
  DrivenLoop live(opening(folder, {.threads = 1}, small_tunnel, {"domain.cells=[260000, 130000]"}));
  EXPECT_EQ(live.status().activity, Activity::failed);
  EXPECT_THAT(live.status().trouble, HasSubstr("would fit"));
  EXPECT_FALSE(live.picture({framing_of(Quantity::u)}));
  live.send(set_key("domain.cells", "[32, 16]"));
  EXPECT_EQ(live.status().activity, Activity::paused);
  EXPECT_TRUE(live.mailbox.take_picture());
}

}  // namespace
}  // namespace eddyline
