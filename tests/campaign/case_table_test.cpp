#include "campaign/case_table.hpp"

#include <gmock/gmock.h>

#include "compute/errors.hpp"
#include "output/readers.hpp"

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

CaseTable table_in(std::string_view text) {
  const ScratchFolder folder;
  write_text(folder / "cases.csv", text);
  return read_case_file(folder / "cases.csv");
}

TEST(Variation, IsAListOfYamlValuesAndRanges) {
  EXPECT_EQ(values_of("a=-4 to 4 by 4, 15"), "-4|0|4|15|");
  EXPECT_EQ(values_of("a=-0.3 to 0.3 by 0.1"), "-0.3|-0.2|-0.1|0|0.1|0.2|0.3|");
  EXPECT_EQ(values_of("a=1 to 0 by 1/2"), "1|0.5|0|");
  EXPECT_EQ(values_of("a=1 to 2.5 by 1"), "1|2|");
  EXPECT_EQ(values_of("a=0012,null,[4, 8],{u: 1}"), "0012|null|[4, 8]|{u: 1}|");
  EXPECT_EQ(read_variation("name='to and fro to me'").rows.size(), 1);
}

TEST(Variation, IsRefusedWithItsCause) {
  for (const auto& [text, message] : {std::pair{"a", "write KEY=VALUES"},
                                      {"a=", "no values"},
                                      {"a=1 to 5", "give the step"},
                                      {"a=1 to 5 by 0", "by 0"},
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

TEST(CaseFile, ReadsAsSpreadsheetsSaveIt) {
  for (const char* text :
       {"Re,domain.cells,\n10,\"[4, 8]\",\n20,,\n", "Re,domain.cells\n10,\"[4, 8]\"\n20,\n",
        "\xef\xbb\xbfRe;domain.cells\r\n10;[4, 8]\r\n20;",
        "\n\"Re\"\t domain.cells\r10\t[4, 8]\r\t\r 20 \t\r\r"}) {
    const CaseTable table = table_in(text);
    EXPECT_THAT(table.keys, ElementsAre("Re", "domain.cells"));
    EXPECT_EQ(table.rows, (Rows{{"10", "[4, 8]"}, {"20", ""}}));
  }
}

TEST(CaseFile, IsRefusedAtItsLine) {
  using namespace std::string_view_literals;
  for (const auto& [text, message] :
       {std::pair{"a,b\n1,2\n\n1,5,2\n"sv, ":4:1: this row has 3 values"},
        {"a;b\n1,5;2\n", ":2:1: '1,5' is no number"},
        {"a\n\"1\n2\n", ":2:1: a quotation mark"},
        {",a\n1,2\n", ":1:1: a column has no key"},
        {"a,b\n", "no cases"},
        {"PK\3\4\0\0"sv, "UTF-8"}}) {
    const std::string_view file = text;
    EXPECT_THAT([&] { table_in(file); }, ThrowsMessage<InputError>(HasSubstr(message)));
  }
}

}  // namespace
}  // namespace eddyline
