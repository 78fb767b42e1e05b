#include "storage/checkpoint_file.hpp"

#include <gmock/gmock.h>

#include <random>

#include "output/readers.hpp"
#include "storage/packing.hpp"

namespace eddyline {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

ArchiveEntries random_entries(unsigned seed) {
  std::mt19937 random(seed);
  ArchiveEntries entries;
  for (int n = 0; n < 20; ++n) {
    std::vector<std::size_t> shape(random() % 4);
    for (std::size_t& length : shape) length = random() % 6;
    ArchiveEntry entry = ArchiveEntry::blank(static_cast<ElementType>(random() % 5), shape);
    for (std::byte& byte : entry.bytes) byte = static_cast<std::byte>(random());
    entries["group" + std::to_string(random() % 3) + "/inner/" + std::to_string(n)] = entry;
  }
  return entries;
}

TEST(CheckpointFile, GivesBackEveryBitOfAnyShapeAndType) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    EXPECT_EQ(decode_checkpoint(encode_checkpoint(random_entries(seed))), random_entries(seed));
  }
}

TEST(CheckpointFile, GivesBackWhatWasPacked) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    ArchiveEntries entries = random_entries(seed);
    pack_entries(entries, [](std::string_view path) { return !path.starts_with("group0"); });
    EXPECT_LT(entries.size(), 20U);
    EXPECT_EQ(decode_checkpoint(encode_checkpoint(entries)), random_entries(seed));
  }
}

TEST(CheckpointFile, RefusesAPackThatIsCutShort) {
  for (const char* part : {"packed/paths", "packed/index", "packed/bytes"}) {
    ArchiveEntries entries = random_entries(1);
    pack_entries(entries, [](std::string_view /*path*/) { return true; });
    entries[part] = ArchiveEntry::blank(entries[part].type, {1});
    EXPECT_THROW(decode_checkpoint(encode_checkpoint(entries)), DamagedCheckpoint) << part;
  }
}

TEST(CheckpointFile, NoticesAFlippedBitAnywhere) {
  std::string bytes = encode_checkpoint(random_entries(1));
  for (std::size_t at = 0; at < bytes.size(); at += at < 600 ? 1 : 7) {
    const char whole = bytes[at];
    bytes[at] = static_cast<char>(whole ^ 1 << at % 8);
    ASSERT_THROW(decode_checkpoint(bytes), DamagedCheckpoint) << at;
    bytes[at] = whole;
  }
}

TEST(CheckpointFile, NoticesAnyLossOrGainOfLength) {
  const std::string bytes = encode_checkpoint(random_entries(2));
  for (std::size_t size = 0; size < bytes.size(); size += size < 600 ? 1 : 97) {
    ASSERT_THROW(decode_checkpoint(bytes.substr(0, size)), DamagedCheckpoint) << size;
  }
  EXPECT_THROW(decode_checkpoint(bytes + '\0'), DamagedCheckpoint);
  EXPECT_THAT([&] { decode_checkpoint(bytes.substr(0, 1000)); },
              ThrowsMessage<DamagedCheckpoint>(HasSubstr("only 1000 of its")));
}

class CheckpointFolder : public testing::Test {
 protected:
  void put(std::int64_t step, const std::string& bytes) {
    write_text(folder / checkpoint_name(step), bytes);
  }
  std::optional<FoundCheckpoint> find() {
    return find_checkpoint(folder.path(),
                           [&](const std::string& text) { warnings.push_back(text); });
  }

  ScratchFolder folder;
  std::vector<std::string> warnings;
};

TEST_F(CheckpointFolder, GivesTheNewestAndPassesOverOtherFiles) {
  EXPECT_FALSE(find());
  put(99, encode_checkpoint(random_entries(99)));
  put(100, encode_checkpoint(random_entries(100)));
  write_text(folder / "checkpoints/0000000101.h5.part", "torn");
  write_text(folder / "checkpoints/mine.h5", "mine");
  EXPECT_EQ(find().value().entries, random_entries(100));
  EXPECT_THAT(warnings, ElementsAre());
}

TEST_F(CheckpointFolder, FallsBackWithAWarningAndFailsOnlyIfNoneIsWhole) {
  put(1, encode_checkpoint(random_entries(1)));
  put(2, "");
  EXPECT_EQ(find().value().entries, random_entries(1));
  EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("0000000002.h5"), HasSubstr("it is empty"))));
  put(1, "something else");
  EXPECT_THAT([&] { find(); }, ThrowsMessage<DamagedCheckpoint>(HasSubstr("0000000001.h5")));
}

TEST_F(CheckpointFolder, RefusesANewerFormatRatherThanPassOverIt) {
  ArchiveEntries newer;
  std::int64_t version = checkpoint_format + 1;
  Archive::saving_to(newer)("format_version", version);
  put(1, encode_checkpoint(random_entries(1)));
  put(2, encode_checkpoint(newer));
  EXPECT_THAT([&] { find(); },
              ThrowsMessage<InputError>(AllOf(HasSubstr("0000000002.h5"), HasSubstr("update"))));
}

}  // namespace
}  // namespace eddyline
