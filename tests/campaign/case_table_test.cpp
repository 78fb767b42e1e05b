#include "campaign/sweep/case_table.hpp"

#include <gmock/gmock.h>

#include <random>

#include "campaign/sweep/case_file.hpp"
#include "compute/errors.hpp"
#include "output/readers.hpp"
#include "scene/overrides.hpp"
#include "scene/yaml/yaml.hpp"

namespace eddyline {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;
using Rows = std::vector<std::vector<std::string>>;

std::string values_of(const std::string& variation) {
  std::string text;
  for (const auto& row : read_variation(variation).rows) text += row.at(0) + '|';
  return text;
}

Node scene() {
  return read_yaml("parameters: {a: 0, b: 0, Re: 1, r: 1, R: 2}\nname: given", {});
}

CaseFile file_of(std::string_view text) {
  const ScratchFolder folder;
  write_text(folder / "cases.csv", text);
  return read_case_file(folder / "cases.csv", scene());
}

CaseTable table_in(std::string_view text) {
  return file_of(text).cases;
}

std::string name_of_row(const CaseTable& table, std::size_t row) {
  Node root = scene();
  for (const std::string& assignment : table.overrides_of(row)) apply_override(root, assignment);
  const Node* name = root.entry("name");
  return name != nullptr && name->kind == Node::Kind::scalar ? name->text : "(no text)";
}

TEST(Variation, IsAListOfYamlValuesAndRanges) {
  EXPECT_EQ(values_of("a=-4 to 4 by 4, 15"), "-4|0|4|15|");
  EXPECT_EQ(values_of("a=-0.3 to 0.3 by 0.1"), "-0.3|-0.2|-0.1|0|0.1|0.2|0.3|");
  EXPECT_EQ(values_of("a=1 to 0 by 1/2"), "1|0.5|0|");
  EXPECT_EQ(values_of("a=1 to 2.5 by 1"), "1|2|");
  EXPECT_EQ(values_of("a=0012,null,[4, 8],{u: 1}"), "0012|null|[4, 8]|{u: 1}|");
  EXPECT_EQ(read_variation("name='to and fro to me'").rows.size(), 1);
  EXPECT_EQ(read_variation("U=10 to 30 km/h by 20").rows, (Rows{{"10 km/h"}, {"30 km/h"}}));
}

TEST(Variation, IsRefusedWithItsCause) {
  for (const auto& [text, message] : {std::pair{"a", "write KEY=VALUES"},
                                      {"a=", "no values"},
                                      {"a=1 to 5", "give the step"},
                                      {"a=1 to 5 by 0", "by 0"},
                                      {"a=1 mm to 5 cm by 1", "one unit"},
                                      {"a=1 to b by 1", "unknown name 'b'"},
                                      {"a=0 to 1 by 1e-12", "a sweep may have 100000"}}) {
    const std::string variation = text;
    EXPECT_THAT([&] { read_variation(variation); }, ThrowsMessage<InputError>(HasSubstr(message)));
  }
}

TEST(CaseTable, MultipliesWithTheLastKeyFastest) {
  CaseTable table;
  table.multiply(table_in("a,b\n1,\n2,x\n"));
  table.multiply(read_variation("c=7,8"));
  EXPECT_EQ(table.rows, (Rows{{"1", "", "7"}, {"1", "", "8"}, {"2", "x", "7"}, {"2", "x", "8"}}));
  EXPECT_THAT(table.overrides_of(1), ElementsAre("a=1", "c=8"));
  EXPECT_THAT([&] { table.multiply(read_variation("a=3")); },
              ThrowsMessage<InputError>(HasSubstr("twice")));
}

TEST(CaseFile, ReadsAsSpreadsheetsAndScriptsSaveIt) {
  for (const char* text : {
           "Re,domain.cells,\n1.5,\"[4, 8]\",\n-20,,\n",
           "Re,domain.cells\n1.5,\"[4, 8]\"\n-20,\n",
           "\xef\xbb\xbfRe;domain.cells\r\n1.5;[4, 8]\r\n-20;",
           "\n\"Re\"\t domain.cells\r1.5\t[4, 8]\r\t\r -20\u00a0\t\r\r",
           "Re;domain.cells\n1,5;[4, 8]\n\u221220;\n",
           "RE,domain.cells\n\"1,5\",\"[4, 8]\"\n-20,\n",
           "sep=|\nRe|domain.cells\n1.5|[4, 8]\n-20|\n",
           "\"sep=;\"\r\nRe;domain.cells\r\n1,5;[4, 8]\r\n-20;\r\n",
           "Runs, in May; 12\" pipe\nName;Ours\n;\nFlow;Grid\nRe;domain.cells\n1,5;[4, 8]\n-20;\n",
           ",Re,domain.cells\n0,1.5,\"[4, 8]\"\n1,-20,\n",
           "\"\",\"Unnamed: 0\",\"Re\",\"domain.cells\"\n\"1\",1,1.5,\"[4, 8]\"\n\"2\",0,-20,\n",
           ",,,\n,Re,,domain.cells\n,1.5,,\"[4, 8]\"\n,-20,,\n",
           "```csv\n# Re,domain.cells\n1.5,\"[4, 8]\"\n-20,\n```\n",
       }) {
    SCOPED_TRACE(text);
    const CaseFile file = file_of(text);
    EXPECT_THAT(file.cases.keys, ElementsAre("Re", "domain.cells"));
    EXPECT_EQ(file.cases.rows, (Rows{{"1.5", "[4, 8]"}, {"-20", ""}}));
    EXPECT_THAT(file.warnings, testing::IsEmpty());
  }
}

TEST(CaseFile, LeavesOutNotesButNoColumnThatMayBeAMisspeltKey) {
  const CaseFile file =
      file_of(",Re,Remarks,nmae,Reynolds,r\n7,1,\"ok,\nsee p. 2\",x,5,3\n9,2,,y,6,4\n");
  EXPECT_THAT(file.cases.keys, ElementsAre("Re", "nmae", "Reynolds", "r"));
  EXPECT_THAT(file.warnings, ElementsAre(HasSubstr(":1:1: column 1 is left out"),
                                         HasSubstr("'Remarks' is no key")));
}

TEST(CaseFile, WarnsOfWhatMayNotBeMeant) {
  for (const auto& [text, message] : {std::pair{"a,b\n-,m/s\n1,2\n", ":2:1: '-' is no number"},
                                      {"a,b\n1,2\n1,#REF!\n", ":3:1: '#REF!' is a spreadsheet's"},
                                      {"a;b\n1;2\n1.250;2\n", ":3:1: the point in '1.250'"}}) {
    EXPECT_THAT(file_of(text).warnings, ElementsAre(HasSubstr(message)));
  }
  EXPECT_THAT(file_of("a;b\n1.250;0.5\n").warnings, testing::IsEmpty());
}

// sweep.json holds the rows, and --resume compares them.
TEST(CaseFile, KeepsTextLetterForLetterInItsRowsAndInTheScene) {
  for (const std::string text : {"Run #1", "#1", "Case: a", "null", "[draft] 2", "*a", "- b", "1,5",
                                 "0012", "A \u2013 B", "(1)", "'a' or 'b'", "12\" \\n"}) {
    const CaseTable table = table_in("name;a\n" + text + ";0.5\n");
    EXPECT_EQ(table.rows, (Rows{{text, "0.5"}}));
    EXPECT_EQ(table.text_of(0, 0), text);
    EXPECT_EQ(name_of_row(table, 0), text);
  }
  EXPECT_EQ(name_of_row(table_in("name\n'Run #1'\n"), 0), "Run #1");
  EXPECT_EQ(read_variation("name='Run #1'").text_of(0, 0), "Run #1");
  EXPECT_THAT(table_in("dye.a.color,bodies.a.svg.file,bodies.b.svg.file,boundaries.top\n"
                       "#f80,a #2.svg,null,type: slip\n")
                  .overrides_of(0),
              ElementsAre("dye.a.color=\"#f80\"", "bodies.a.svg.file=\"a #2.svg\"",
                          "bodies.b.svg.file=null", "boundaries.top=type: slip"));
}

TEST(CaseFile, GivesBackRandomNamesWithAnySeparator) {
  std::mt19937 random(3);
  const std::string_view letters = "a1 ,;\"'#:-[]{}&*!|>%@\\=.";
  for (int trial = 0; trial < 300; ++trial) {
    const char separator = ",;\t"[trial % 3];
    std::string name(trial % 2, 'z');
    for (auto size = random() % 8; size > 0; --size) name += letters[random() % letters.size()];
    name += 'z';
    name = std::string(trimmed(name));
    std::string text = std::string("name") + separator + "a\n\"";
    for (const char letter : name) text.append(letter == '"' ? 2 : 1, letter);
    text += std::string("\"") + separator + "1\n";
    ASSERT_EQ(name_of_row(table_in(text), 0), name) << text;
  }
}

TEST(CaseFile, IsRefusedAtItsLine) {
  using namespace std::string_view_literals;
  for (const auto& [text, message] :
       {std::pair{"a,b\n1,2\n\n1,5,2\n"sv, ":4:1: this row has 3 values"},
        {"a,b\n1,2\n3\n", ":3:1: this row has 1 values"},
        {"a,b\n\"1,500\",2\n", ":2:1: the comma in '1,500' may mark decimals or thousands"},
        {"a;b\n1,5;2\n1.250;2\n", ":3:1: '1,5' on line 2 has a comma and '1.250'"},
        {"a;b\n1.250,5;2\n", ":2:1: '1.250,5' is no number"},
        {"a;b\n1,2,3;2\n", ":2:1: '1,2,3' is no number"},
        {"a,b\n1,(2)\n", ":2:1: parentheses"},
        {"name,a\nx,1\ny,2\nTotal,3\n", ":4:1: 'Total,3' looks like a row of totals"},
        {"a\n\"1\n2\n", ":2:1: a quotation mark"},
        {",a\n0.5,2\n", ":1:1: column 1 has values but no key"},
        {"1,2\n3,4\n", ":1:1: '1' is no key"},
        {"name\nD\xfcse\n", ":2:1: a value in 'D?se' is not one line of UTF-8"},
        {"a,b\n", "no cases"},
        {"PK\3\4\0\0"sv, "UTF-8"}}) {
    const std::string_view file = text;
    EXPECT_THAT([&] { table_in(file); }, ThrowsMessage<InputError>(HasSubstr(message)));
  }
}

}  // namespace
}  // namespace eddyline
