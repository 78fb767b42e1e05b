// How a live run follows the files that its scene names, and keeps them within reach.
#include <filesystem>

#include "live/driven_loop.hpp"
#include "support/replaced.hpp"

namespace eddyline {
namespace {

using command::MakeEdit;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr std::string_view low_wedge = "2,1.5\n3,1.5\n2,2.5\n";
constexpr std::string_view high_wedge = "2,1.5\n3,1.5\n2,3.5\n";

class ShapeFiles : public ::testing::Test {
 protected:
  static std::string naming(const std::string& file) {
    return replaced(small_tunnel, "circle: {center: [2, 2.1], radius: 0.5}",
                    "polygon: {file: " + file + "}");
  }
  LiveRun::Options wedge_in_tunnel() {
    write_text(folder / "wedge.csv", low_wedge);
    return opening(folder, {.threads = 1}, naming("wedge.csv"));
  }
  void poll(int times = 3) { live.turns(times, FileWatch::poll_interval + 0.01); }
  [[nodiscard]] double area() const { return area_of(live.setup().flow.bodies.back().shape); }

  ScratchFolder folder;
  DrivenLoop live{wedge_in_tunnel()};
};

TEST_F(ShapeFiles, AChangedOneStartsTheFlowAgainAndKeepsTheEdits) {
  live.send(set_key("Re", "20"));
  live.send(command::Step{});
  write_text(folder / "wedge.csv", low_wedge);  // the same bytes are no change
  poll();
  EXPECT_EQ(live.status().step, 1);
  write_text(folder / "wedge.csv", high_wedge);
  poll();
  EXPECT_EQ(area(), 1);
  EXPECT_EQ(live.status().step, 0);
  EXPECT_EQ(live.setup().flow.fluid.viscosity, 0.05);
  live.send(command::Undo{});
  EXPECT_EQ(live.setup().flow.fluid.viscosity, 1.0 / 80);
  EXPECT_EQ(area(), 1);
  EXPECT_FALSE(live.status().edited);
}

TEST_F(ShapeFiles, AFaultyOneIsToldOfWhileTheOldShapeRunsOn) {
  live.send(command::Step{});
  write_text(folder / "wedge.csv", "2,1.5\n3,1.5\n2,x\n2,2\n");
  poll();
  EXPECT_THAT(live.status().file_error, HasSubstr("wedge.csv:3: "));
  live.send(MakeEdit{MoveBody{"post", {4, 2}}});
  EXPECT_THAT(live.errors(), IsEmpty());
  EXPECT_NEAR(area(), 0.5, 1e-12);
  write_text(folder / "wedge.csv", low_wedge);
  poll();
  EXPECT_EQ(live.status().file_error, "");
  EXPECT_EQ(live.status().step, 1);
}

TEST_F(ShapeFiles, ASceneThatWaitsForOneLoadsOnceItIsThere) {
  write_text(folder / "scene.yaml", naming("later.csv"));
  poll();
  EXPECT_THAT(live.status().file_error, HasSubstr("later.csv: no such file"));
  write_text(folder / "later.csv", high_wedge);
  poll();
  EXPECT_EQ(live.status().file_error, "");
  EXPECT_EQ(area(), 1);
}

TEST_F(ShapeFiles, AnAddedOneIsFollowedAndIsFoundFromAnotherFolder) {
  write_text(folder / "drops/fin.csv", low_wedge);
  live.send(MakeEdit{AddFile{"fin", folder / "drops/fin.csv", {5, 2}, 1}});
  live.send(command::SaveScene{folder / "new/saved.yaml"});
  live.send(command::SaveRecording{folder / "new/deeper/replay.yaml", {}});
  poll();
  EXPECT_THAT(live.notices(Notice::Kind::done),
              ElementsAre(HasSubstr("Saved"), HasSubstr("Saved")));
  EXPECT_TRUE(load_scene(folder / "new/saved.yaml").setup.flow.bodies == live.setup().flow.bodies);
  EXPECT_EQ(load_scene(folder / "new/deeper/replay.yaml").inputs.size(), 2);
  write_text(folder / "drops/fin.csv", high_wedge);
  poll();
  EXPECT_EQ(area(), 1);
  EXPECT_FALSE(live.status().edited);
}

}  // namespace
}  // namespace eddyline
