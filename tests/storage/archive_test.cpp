#include "storage/archive.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <deque>
#include <limits>

namespace eddyline {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

struct Row {
  int count = 0;
  double value = 0;

  void archive(const Archive& to) {
    to("count", count);
    to("value", value);
  }
  bool operator==(const Row&) const = default;
};

struct Mixed {
  bool flag = false;
  ElementType choice = ElementType::byte;
  std::int64_t large = 0;
  float single = 0;
  double low = 0;
  double high = 0;
  std::string text;
  std::optional<double> present;
  std::optional<Row> absent;
  std::deque<double> numbers;
  std::vector<std::string> words;
  std::vector<Row> subtrees;
  std::vector<Row> rows;

  void archive(const Archive& to) {
    to("flag", flag);
    to("choice", choice);
    to("large", large);
    to("single", single);
    to("range", low, high);
    to("text", text);
    to("present", present);
    to("absent", absent);
    to("numbers", numbers);
    to("words", words);
    to("subtrees", subtrees);
    to.table("rows", rows, [](Row& row) { return std::tie(row.count, row.value); });
  }
  bool operator==(const Mixed&) const = default;
};

Mixed filled() {
  using namespace std::string_literals;
  return {true,
          ElementType::float32,
          std::numeric_limits<std::int64_t>::max() - 1,
          0.1f,
          -HUGE_VAL,
          std::numeric_limits<double>::denorm_min(),
          "a\0\xff/b"s,
          0.0,
          std::nullopt,
          {1, 1.0 / 3},
          {"", "x"},
          std::vector<Row>(12, {1, 2}),
          {{3, 0.1}, {-4, 1e300}}};
}

TEST(Archive, GivesBackEveryKindOfValueAndLeavesTheSavedOnesAlone) {
  for (const Mixed& original : {filled(), Mixed{}}) {
    ArchiveEntries entries;
    Mixed saved = original;
    Archive::saving_to(entries)("all", saved);
    EXPECT_EQ(saved, original);

    Mixed restored{.present = 5, .absent = Row{}, .numbers = {7, 8, 9}, .rows = {{}}};
    Archive::restoring_from(entries)("all", restored);
    EXPECT_EQ(restored, original);
  }
}

TEST(Archive, NamesAnEntryThatIsMissingOrMisshapen) {
  ArchiveEntries whole;
  Mixed saved = filled();
  Archive::saving_to(whole)("all", saved);
  for (const auto& [path, entry] : whole) {
    const auto restore = [&](const ArchiveEntries& entries) {
      Mixed restored;
      Archive::restoring_from(entries)("all", restored);
    };
    ArchiveEntries entries = whole;
    entries[path] = ArchiveEntry::blank(ElementType::uint16, {3, 5});
    EXPECT_THAT([&] { restore(entries); }, ThrowsMessage<DamagedCheckpoint>(HasSubstr(path)));
    if (path == "all/present") continue;
    entries.erase(path);
    EXPECT_THAT([&] { restore(entries); }, ThrowsMessage<DamagedCheckpoint>(HasSubstr(path)));
  }
}

TEST(Archive, DoesNotMistakeALongerNameForASubtree) {
  ArchiveEntries entries;
  const Archive to = Archive::saving_to(entries);
  int number = 0;
  to.at("rod-2")("x", number);
  to.at("rods")("x", number);
  EXPECT_FALSE(to.has("rod"));
  to.at("rod")("x", number);
  EXPECT_TRUE(to.has("rod"));
}

TEST(Archive, MakesNoRoomForACountThatTheEntriesCannotBackUp) {
  ArchiveEntries entries;
  std::int64_t count = std::int64_t{1} << 50;
  Archive::saving_to(entries)("rows/count", count);
  entries["table"] = ArchiveEntry::blank(ElementType::float64, {std::size_t{1} << 50, 0});
  const Archive from = Archive::restoring_from(entries);
  std::vector<Row> rows;
  EXPECT_THROW(from("rows", rows), DamagedCheckpoint);
  EXPECT_THROW(from.table("table", rows, [](Row& row) { return std::tie(row.value); }),
               DamagedCheckpoint);
}

}  // namespace
}  // namespace eddyline
