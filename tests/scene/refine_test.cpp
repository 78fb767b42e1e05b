// What domain.refine means, and how its faults are told.
#include <gmock/gmock.h>

#include "scene/small_scene.hpp"

namespace eddyline {
namespace {

using testing::HasSubstr;

std::string domain(const std::string& refine) {
  return "domain={x: [-100, 100], y: [-100, 100], cell_size: 1/32, refine: " + refine + "}";
}

TEST(Refine, OfVersionOneKeepsItsCells) {
  const Grid grid = read_small("", {domain("{x: [-0.75, 4], y: [-1, 1]}")}).setup.flow.grid;
  // At the usual growth, n cells cover 21/32·(1.05ⁿ − 1): that is 94.5 for 102, and 99.24 for 103.
  EXPECT_EQ(grid.extent(), (Extent{104 + 152 + 103, 103 + 64 + 103}));
  EXPECT_EQ(grid.y.edge(103), -1);
  EXPECT_EQ(grid.y.edge(103 + 64), 1);
  EXPECT_EQ(grid.y.width(103), 1.0 / 32);
}

TEST(Refine, LeavesAnAxisThatItDoesNotNameUniformAndKeepsAPeriodicOneStretched) {
  const Grid grid = read_small("boundaries: {left: periodic, right: periodic}",
                               {domain("{x: [-1, 1], growth: 1.5}")})
                        .setup.flow.grid;
  EXPECT_EQ(grid.y, GridAxis(-100, 100, 6400));
  EXPECT_TRUE(grid.x.periodic());
  EXPECT_GT(grid.x.width(0), 20);
}

TEST(Refine, FaultsSayWhatWouldBeRight) {
  const auto fault = [](const std::string& refine) {
    return refusal(small_scene(), {domain(refine)});
  };
  EXPECT_THAT(fault("{growth: 1.1}"), HasSubstr("needs x or y"));
  EXPECT_THAT(fault("{x: [90, 110]}"), HasSubstr("within the domain, from -100 to 100"));
  EXPECT_THAT(fault("{y: [0, 0.01]}"), HasSubstr("at least one cell long"));
  EXPECT_THAT(fault("{x: [0, 1], growth: 1}"), HasSubstr("above 1 and at most 1.5"));
  EXPECT_THAT(fault("{x: [0, 1], growth: 5}"), HasSubstr("above 1 and at most 1.5"));
  EXPECT_THAT(refusal(small_scene(), {"domain.refine={x: [1, 2]}"}), HasSubstr("needs cell_size"));
  EXPECT_THAT(refusal(small_scene(), {domain("{x: [0, 1]}"), "domain.cell_size=1e-12"}),
              HasSubstr("there must be 4 to 262144"));
}

}  // namespace
}  // namespace eddyline
