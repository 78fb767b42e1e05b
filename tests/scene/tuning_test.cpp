#include "scene/tuning.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "scene/scene.hpp"

namespace eddyline {
namespace {

constexpr const char* tunable = R"yaml(
parameters: {U: 1, Re: 50, Q: 0.1, twice: 2*Q, R: 0.2, leak: 0, g: 1, hot: 1, w: 3, c0: 0}
domain: {x: [0, 3], y: [0, 1], cells: [30, 10]}
fluid: {reynolds: Re}
boundaries: {left: {type: inflow, u: 6*U*y*(1 - y)}, right: outflow, top: {v: leak}}
forcing: {y: "if(g > 1, g*x, 0)"}
bodies:
  - {name: a, circle: {center: [1, 0.5], radius: R}, surface: {normal: twice*cos(w*x)}}
  - {name: b, circle: {center: [2, 0.5], radius: 0.1}, motion: {y: Q*sin(w*t)}}
scalars: {c: {initial: c0, diffusivity: 0.1, bodies: {a: hot*t}}}
time: {end: 1}
)yaml";

Tuning first_tuning() {
  const Scene scene = parse_scene(tunable, "test.yaml");
  return Tuning(start_stage(*scene.document, scene.library));
}

TEST(Tuning, AnySeriesOfValuesGivesWhatReadingTheSceneWithThemDoes) {
  const std::array names{"U", "Re", "Q", "twice", "R", "g", "hot", "w", "c0"};
  std::mt19937 random(5);
  for (int trial = 0; trial < 12; ++trial) {
    Tuning tuning = first_tuning();
    std::vector<std::string> overrides;
    for (int change = 0; change < 5; ++change) {
      const std::string name = names.at(random() % names.size());
      const double value = std::uniform_real_distribution(0.1, name == "R" ? 0.3 : 2.0)(random);
      tuning = tuning.with({{name, value}});
      overrides.push_back(fmt::format("{}={}", name, value));
      overrides.emplace_back("reference.length=0.4");  // which stays as it was at the start
      const eddyline::Setup read = parse_scene(tunable, "test.yaml", overrides).setup;
      ASSERT_TRUE(tuning.setup()->flow == read.flow) << testing::PrintToString(overrides);
      ASSERT_EQ(tuning.setup()->reference.velocity, read.reference.velocity);
    }
  }
}

TEST(Tuning, RefusesWhatTheReaderDoes) {
  const Tuning tuning = first_tuning();
  const auto refuses = [&](const char* name, double value, const char* message) {
    EXPECT_THAT([&] { return tuning.with({{name, value}}); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(message)));
  };
  refuses("Re", -1, "fluid.reynolds must be above zero");
  refuses("R", 0, "radius must be above zero");
  refuses("leak", 1, "would pass through the wall");
  refuses("Q", NAN, "cannot be nan");
  refuses("re", 1, "no parameter 're'; did you mean 'Re'");
}

}  // namespace
}  // namespace eddyline
