#include "viewer/settings.hpp"

#include <gmock/gmock.h>

#include "compute/errors.hpp"
#include "output/readers.hpp"

namespace eddyline {
namespace {

/// As the first release with a window wrote it.
constexpr std::string_view first_format = R"({
  "theme": "light",
  "zoom": 1.25,
  "width": 1000,
  "height": 600,
  "side_panel": false,
  "plots": false,
  "brush_radius": 40.0,
  "recent_files": [
    "/flows/wing.yaml"
  ]
}
)";

TEST(Settings, TheFirstFormatIsReadAndWritten) {
  const ScratchFolder folder;
  write_text(folder / "old.json", first_format);
  const Settings settings = load_settings(folder / "old.json");
  EXPECT_EQ(
      settings,
      (Settings{
          true, 1.25, {1000, 600}, false, false, RecordingFormat::png, 40, {"/flows/wing.yaml"}}));
  save_settings(folder / "new/viewer.json", settings);
  EXPECT_EQ(load_settings(folder / "new/viewer.json"), settings);
}

TEST(Settings, NonsenseGetsDefaultsAndUnknownKeysStay) {
  const ScratchFolder folder;
  const auto file = folder / "viewer.json";
  EXPECT_EQ(load_settings(file), Settings{});
  write_text(file, R"({"zoom": 1e9, "plots": "no", "width": null, "recent_files": 3, "newer": 7})");
  const Settings settings = load_settings(file);
  EXPECT_EQ(settings, Settings{.zoom = Settings::most_zoom});
  save_settings(file, settings);
  EXPECT_THAT(read_text(file), testing::HasSubstr("\"newer\": 7"));
}

TEST(Settings, ADamagedFileIsNamedAndSetAside) {
  const ScratchFolder folder;
  const auto file = folder / "viewer.json";
  write_text(file, "{\"theme\": ");
  EXPECT_THAT([&] { load_settings(file); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("viewer.json")));
  save_settings(file, {});
  EXPECT_EQ(load_settings(file), Settings{});
  EXPECT_EQ(read_text(folder / "viewer.json.damaged"), "{\"theme\": ");
}

}  // namespace
}  // namespace eddyline
