// The YAML that people write: its harmless variants, and its traps.
#include <gmock/gmock.h>

#include <random>

#include "output/readers.hpp"
#include "scene/bundled.hpp"
#include "scene/small_scene.hpp"

namespace eddyline {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::StartsWith;

TEST(Yaml, KeysAndKeywordsMatchInAnyCaseButNamesDoNot) {
  const Scene scene = read_small(
      "Parameters: {a: 1, A: 2}\nSOLVER: {Precision: Double}\nprobes: {p: [a, 0], P: ['A', 0]}");
  EXPECT_EQ(scene.setup.precision, Precision::double_precision);
  EXPECT_EQ(scene.setup.flow.probes.at(0).at.x, 1);
  EXPECT_EQ(scene.setup.flow.probes.at(1).at.x, 2);
}

TEST(Yaml, RefusesDuplicateKeys) {
  EXPECT_EQ(refusal(small_scene("time: {end: 2}")),
            "s.yaml:4:1: duplicate key 'time', first on line 3; keep one");
  EXPECT_THAT(refusal(small_scene("Time: {end: 2}")), StartsWith("s.yaml:4:1: duplicate key"));
  EXPECT_THAT(refusal(small_scene("parameters: {a: 1, 'a': 2}")), HasSubstr("duplicate key 'a'"));
}

TEST(Yaml, MergesWithOwnKeysFirstAndThenEarlierSources) {
  const Scene scene = read_small(
      "bodies:\n"
      "  - circle: &small {center: [1, 1], radius: 0.1}\n"
      "  - circle: &large {radius: 0.3, <<: *small}\n"
      "  - circle: {<<: [*large, *small], center: [3, 1]}\n"
      "  - circle: *small\n",
      {"bodies.body1.circle.radius=0.2"});
  const auto circle = [&](int n) { return std::get<Circle>(scene.setup.flow.bodies.at(n).shape); };
  EXPECT_THAT(circle(0), testing::FieldsAre(Point{1, 1}, 0.2));
  EXPECT_THAT(circle(1), testing::FieldsAre(Point{1, 1}, 0.3));
  EXPECT_THAT(circle(2), testing::FieldsAre(Point{3, 1}, 0.3));
  EXPECT_THAT(circle(3), testing::FieldsAre(Point{1, 1}, 0.1));
}

TEST(Yaml, ShowsTheQuotedFormOfAValueThatItWouldCut) {
  EXPECT_THAT(refusal(small_scene("initial: {u: max(0, y), v: 1}")),
              HasSubstr("s.yaml:4:14: between brackets YAML splits a value at its commas; quote "
                        "it: u: \"max(0, y)\""));
  EXPECT_THAT(refusal(small_scene("initial: {u: if(y > 1, min(x, 1), 1)*2}")),
              HasSubstr("u: \"if(y > 1, min(x, 1), 1)*2\""));
  EXPECT_THAT(refusal(small_scene("probes: {a: [min(1, 2), 1]}")), HasSubstr("\"min(1, 2)\""));
  EXPECT_THAT(refusal(small_scene("forcing: {drag: 0,05}")), HasSubstr("drag: 0.05"));
  EXPECT_THAT(refusal(small_scene("name: #f80\r\n")), HasSubstr("quote it: name: \"#f80\""));
}

TEST(Yaml, NamesTheCauseOfBrokenSyntax) {
  EXPECT_THAT(refusal(""), StartsWith("s.yaml:1:1: the file is empty"));
  EXPECT_THAT(refusal("just words"), HasSubstr("not a scene"));
  EXPECT_THAT(refusal(small_scene("initial: {u: 1\nforcing: {x: 1}\n")),
              StartsWith("s.yaml:4:10: not valid YAML: a comma or the closing '}'"));
  EXPECT_THAT(refusal(small_scene("initial:\n\tu: 1\n\tv: 1\n")), HasSubstr("not tabs"));
  EXPECT_THAT(refusal(small_scene("initial:\n\tu: 1\n")), HasSubstr("not tabs"));
  EXPECT_THAT(refusal(small_scene("initial: {u:1}")), HasSubstr("space after the colon"));
  EXPECT_THAT(refusal(small_scene("name: \"open\ninitial: {u: 1}\n")),
              StartsWith("s.yaml:4:1: not valid YAML: a quote"));
  EXPECT_THAT(refusal(small_scene("initial: {u: !x 1}")), HasSubstr("tag '!x'"));
  EXPECT_THAT(refusal(small_scene("---\ninitial: {u: 1}")), HasSubstr("second YAML document"));
  EXPECT_THAT(refusal("```yaml\n" + small_scene("```")), HasSubstr("remove the ```"));
  EXPECT_THAT(refusal(small_scene("initial:\u00a0\n  u: 1")), HasSubstr("no-break"));
  EXPECT_THAT(refusal("a: 1\rb: 2\rc: 3\r"), HasSubstr("not CR alone"));
  EXPECT_THAT(refusal(", a"), HasSubstr("stray comma"));
}

TEST(Yaml, ReadsWhatWindowsSaves) {
  const std::string plain = small_scene("initial:\n  u: 1  # comment\n");
  std::string crlf;
  for (const char letter : plain) crlf += letter == '\n' ? "\r\n" : std::string(1, letter);
  std::string utf16 = "\xff\xfe";
  for (const char letter : crlf) utf16 += {letter, '\0'};
  for (const std::string& text : {crlf, "\xef\xbb\xbf" + crlf, utf16, "---\n" + plain + "...\n"}) {
    EXPECT_EQ(parse_scene(text, "s.yaml").yaml, parse_scene(plain, "s.yaml").yaml);
  }
}

TEST(Yaml, RefusesWhatWouldFillTheMemoryOrTheStack) {
  std::string bomb = "a0: &a0 [1, 1]\n";
  for (int n = 1; n < 28; ++n) {
    const std::string name = "a" + std::to_string(n);
    const std::string alias = "*a" + std::to_string(n - 1);
    bomb.append(name).append(": &").append(name).append(" [").append(alias).append(", ").append(
        alias) += "]\n";
  }
  EXPECT_THAT(refusal(bomb), HasSubstr("too large"));
  EXPECT_THAT(refusal("a: &a [*a]"), HasSubstr("inside its own anchor"));
  EXPECT_THAT(refusal("a: " + std::string(10'000, '[')), HasSubstr("nested more than 32 deep"));
  EXPECT_THAT(refusal(std::string(33 << 20, '#')), HasSubstr("at most 32 MiB"));
}

TEST(Yaml, DamagedScenesAreRefusedWithAPlaceOrSavedFaithfully) {
  const ScratchFolder folder;
  std::mt19937 random(1);
  const std::string_view marks = "{}[],:-#&*!|>'\"?~ \n\t0e.(";
  for (int trial = 0; trial < 1500; ++trial) {
    std::string text(bundled_scenes()[trial % bundled_scenes().size()].text);
    const std::size_t place = random() % text.size();
    const std::size_t removed = random() % 3;
    text.replace(place, removed, 1, marks[random() % marks.size()]);
    if (const std::string message = refusal(text); message != "accepted") {
      ASSERT_THAT(message, ContainsRegex("^s.yaml:[1-9][0-9]*:[1-9][0-9]*: ")) << text;
    } else {
      const Scene saved = parse_scene(text, "s.yaml");
      for (const InputCopy& input : saved.inputs) {
        write_text(folder / input.name, *input.source.bytes);
      }
      ASSERT_EQ(parse_scene(saved.yaml, folder / "scene.yaml").yaml, saved.yaml) << text;
    }
  }
}

}  // namespace
}  // namespace eddyline
