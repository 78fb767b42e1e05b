// Impossible values and unknown keys are refused with their place and cause.
#include <gmock/gmock.h>

#include <utility>

#include "scene/small_scene.hpp"

namespace eddyline {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

using Cases = std::vector<std::pair<std::string, std::string>>;

/// Each line replaces that of the same key in the small scene, and must be blamed.
void expect_refused(const Cases& cases) {
  for (const auto& [line, message] : cases) {
    std::string rest = small_scene();
    if (const std::size_t start = rest.find(line.substr(0, line.find(' ')));
        start != std::string::npos) {
      rest.erase(start, rest.find('\n', start) - start);
    }
    EXPECT_THAT(refusal("#\n" + line + '\n' += rest),
                AllOf(StartsWith("s.yaml:2:"), HasSubstr(message)))
        << line;
  }
}

TEST(Refusal, GivesFileLineColumnAndTheNearestKey) {
  EXPECT_EQ(refusal("domain: {x: [0, 1], y: [0, 1], cells: [8, 8]}\ntime: {end: 1}\n"
                    "fluid:\n  viscocity: 1"),
            "s.yaml:4:3: unknown key 'viscocity' in fluid; did you mean 'viscosity'?");
  EXPECT_EQ(refusal(small_scene("parameters: {U: 1}\ninitial: {u: 4*u*y}")),
            "s.yaml:5:16: initial.u = '4*u*y': unknown name 'u'; did you mean 'U'?");
  EXPECT_EQ(refusal("time: {end: 1}"), "s.yaml:1:1: the scene needs the key 'domain'");
}

TEST(Refusal, OfWhatIsNotBuilt) {
  expect_refused({{"solver: {viscosity: both}", "must be auto, explicit or implicit"},
                  {"version: 2\nnew: key", "version 2 needs a newer Eddyline"}});
}

TEST(Refusal, OfBadParameters) {
  expect_refused({{"parameters: {a: b, b: 2*a}", "defined by itself: a -> b -> a"},
                  {"parameters: {t: 1}", "may not be named 't'"},
                  {"parameters: {sin: 1}", "may not be named 'sin'"},
                  {"parameters: {Time: 1}", "top-level key"},
                  {"parameters: {events: 1}", "top-level key"},
                  {"parameters: {a-b: 1}", "letters, digits"},
                  {"parameters: {a: 2*x}", "cannot depend on x"},
                  {"parameters: {a: sped, speed: 1}", "did you mean 'speed'?"},
                  {"parameters: {a: 1/0}", "not finite"}});
}

TEST(Refusal, OfImpossibleGridsFluidsAndTimes) {
  expect_refused({{"domain: {x: [1, 0], y: [0, 1], cells: [8, 8]}", "must rise"},
                  {"domain: {x: [0, 2,2], y: [0, 1], cells: [8, 8]}", "decimals take a point"},
                  {"domain: {x: [-1e308, 1e308], y: [0, 1], cells: [8, 8]}", "too wide"},
                  {"domain: {x: [1e12, 1e12 + 1], y: [0, 1], cells: [8, 8]}", "lost in rounding"},
                  {"domain: {x: [0, 1], y: [0, 1], cells: [3, 8]}", "from 4 to 262144"},
                  {"domain: {x: [0, 1], y: [0, 1], cells: [8, 2^32 + 8]}", "from 4 to 262144"},
                  {"domain: {x: [0, 1], y: [0, 1], cells: [8.5, 8]}", "whole number"},
                  {"domain: {x: [0, 1], y: [0, 1], cell_size: 1e-320}", "there must be 4 to"},
                  {"domain: {x: [0, 1], y: [0, 1]}", "cells or cell_size"},
                  {"domain: {x: [0, 1], y: [0, 1], cells: [8, 8], cell_size: 1}", "cannot go with"},
                  {"fluid: {viscosity: 0}", "above zero"},
                  {"fluid: {viscosity: .nan}", "unexpected '.'"},
                  {"fluid: {viscosity: 1, density: -1}", "above zero"},
                  {"fluid: {viscosity: 1, reynolds: 1}", "cannot go with"},
                  {"fluid: {reynolds: 100}", "set reference.velocity"},
                  {"time: {end: 0}", "above zero"},
                  {"time: {end: 1, step: 1e-20}", "steps away"},
                  {"time: {end: 1, step: 0.1, cfl: 1}", "cannot go with"},
                  {"time: {end: 1, tolerance: 1e-3}", "only with 'until: steady'"},
                  {"time: {end: 1, until: 5}", "must be steady"},
                  {"solver: {precision: duble}", "did you mean 'double'?"},
                  {"solver: {tolerance: 1e5}", "below 1"},
                  {"forcing: {drag: -1}", "zero or more"}});
}

TEST(Refusal, OfImpossibleBoundaries) {
  expect_refused({{"boundaries: {right: periodic}", "left must be periodic too"},
                  {"boundaries: {left: [periodic], right: periodic}", "only a whole side"},
                  {"boundaries: {left: {u: 1}}", "would pass through the wall"},
                  {"boundaries: {top: {type: wall, v: x}}", "would pass through the wall"},
                  {"boundaries: {right: inflow}", "{type: inflow, u: -1}"},
                  {"boundaries: {right: pressure}", "needs a value"},
                  {"boundaries: {right: {type: slip, p: 1}}", "unknown key 'p'"},
                  {"boundaries: {left: {type: slip, from: 1}}", "make it a list"},
                  {"boundaries: {left: }", "has no value"},
                  {"boundaries: {left: [{to: 1.5}, {from: 1}]}", "overlaps 'left1'"},
                  {"boundaries: {left: [{from: 1, to: 0.5}]}", "'from' below 'to'"},
                  {"boundaries: {left: [{to: 3}]}", "outside the domain"},
                  {"boundaries: {left: [{type: outflow, from: 1, to: 1.01}]}", "too short"},
                  {"boundaries: {left: [{name: a}], top: [{name: a}]}", "already named 'a'"},
                  {"boundaries: {left: [{name: top}]}", "already named 'top'"}});
}

TEST(Refusal, OfValuesThatAreNotFiniteWhereTheyAreNeeded) {
  expect_refused({{"boundaries: {left: {type: inflow, u: sqrt(1 - y)}}", "x = 0, y = 1.05"},
                  {"boundaries: {left: {type: pressure, p: 1/(t - 0.5)}}", "t = 0.5"},
                  {"boundaries: {top: {u: 1/x}}", "x = 0, y = 2"},
                  {"initial: {u: 1/x}", "not finite at x = 0"},
                  {"initial: {u: t}", "cannot depend on t"},
                  {"forcing: {y: log(1 - t)}", "t = 1"}});
  EXPECT_EQ(refusal(small_scene("boundaries: {left: [{type: inflow, to: 1, u: sqrt(1 - y)}]}")),
            "accepted");
}

TEST(Refusal, OfImpossibleBodies) {
  const std::string circle = "circle: {center: [1, 1], radius: 1}";
  expect_refused({{"bodies: {" + circle + "}", "must be a list"},
                  {"bodies: [{name: a}]", "needs the key circle, rectangle, ellipse"},
                  {"bodies: [{" + circle + ", ellipse: {}}]", "cannot go with"},
                  {"bodies: [{circle: {centre: [1, 1]}}]", "did you mean 'center'?"},
                  {"bodies: [{circle: {center: [1, 1], radius: -1}}]", "above zero"},
                  {"bodies: [{rectangle: {center: [1, 1], size: [1, 0]}}]", "above zero"},
                  {"bodies: [{polygon: {points: [[0, 0], [1, 1], [0, 0]]}}]", "at least 3"},
                  {"bodies: [{polygon: {points: []}}]", "at least 3"},
                  {"bodies: [{polygon: {points: [[0, 0], [0.1, 0.3], [0.3, 0.9]]}}]", "no area"},
                  {"bodies: [{polygon: {points: [[0, 0], [1, 1], [1, 0], [0, 1]]}}]", "crosses"},
                  {"bodies: [{polygon: {points: [[0, 0], [2, 0], [1, 0], [1, 1]]}}]", "touches"},
                  {"bodies: [{name: body2, " + circle + "}, {" + circle + "}]", "already named"}});
}

TEST(Refusal, OfImpossibleOutput) {
  expect_refused({{"probes: {a: [4.1, 1]}", "x is 4.1, and must be from 0 to 4"},
                  {"lines: {a: {from: [0, 0], to: [0, -1]}}", "outside the domain"},
                  {"lines: {a: {from: [1, 1], to: [1, 1]}}", "no length"},
                  {"lines: {a: {from: [0, 0], to: [1, 1], points: 1}}", "from 2 to"},
                  {"output: {frames: }", "write {} for one output"},
                  {"output: {frames: {every: 0}}", "above zero"},
                  {"output: {fields: {every: 1e-7}}", "more than 1000000 files"},
                  {"output: {frames: {range: [1, 1]}}", "must rise"},
                  {"output: {frames: {region: {x: [2, 1]}}}", "must rise"},
                  {"output: {frames: {width: 1e5}}", "to 8192"},
                  {"output: {frames: [{name: a}, {field: u}]}", "each needs a 'name'"},
                  {"output: {frames: [{name: a}, {name: a}]}", "already named"}});
}

TEST(Names, ThatBecomeFilesCannotLeaveTheirFolder) {
  for (const std::string name : {"..", ".", "../up", "/root", "a/b", "a\\b"}) {
    expect_refused({{"output: {frames: {name: '" + name + "'}}", "file name"},
                    {"lines: {'" + name + "': {from: [0, 0], to: [1, 1]}}", "file name"},
                    {"bodies: [{name: '" + name + "'}]", "file name"}});
  }
}

TEST(Names, AreAnyOneLineOfText) {
  expect_refused({{"probes: {'': [1, 1]}", "needs a name"},
                  {R"(probes: {"a\nb": [1, 1]})", "one line"},
                  {R"(probes: {"a\0": [1, 1]})", "one line"},
                  {"probes: {caf\xe9: [1, 1]}", "UTF-8"},
                  {"name: caf\xe9 noir", "UTF-8"},
                  {"probes: {" + std::string(129, 'a') + ": [1, 1]}", "128 bytes"}});
  for (const std::string name : {"<b>=1+1,\"x\"", "0012", "null", "<<", "Düse 渦 🌀", "a: #b"}) {
    const Scene scene = read_small("name: '" + name + "'", {"probes={'" + name + "': [1, 1]}"});
    const eddyline::Setup saved = parse_scene(scene.yaml, "scene.yaml").setup;
    EXPECT_EQ(saved.name, name);
    EXPECT_EQ(saved.flow.probes.at(0).name, name);
  }
}

}  // namespace
}  // namespace eddyline
