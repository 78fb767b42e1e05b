// What the window remembers from one start to the next.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "compute/box.hpp"

namespace eddyline {

enum class RecordingFormat : std::uint8_t { png, mp4, webm, gif };

inline constexpr std::array recording_formats{RecordingFormat::png, RecordingFormat::mp4,
                                              RecordingFormat::webm, RecordingFormat::gif};

/// The extension of its files, with no dot.
constexpr std::string_view name_of(RecordingFormat format) {
  return std::array{"png", "mp4", "webm", "gif"}[static_cast<std::size_t>(format)];
}

struct Settings {
  static constexpr double least_zoom = 0.5;
  static constexpr double most_zoom = 3;
  static constexpr double smallest_brush = 6;
  static constexpr double largest_brush = 120;

  bool light_theme = false;
  double zoom = 1;           ///< Of the controls, on top of what suits the screen.
  Extent window{1440, 860};  ///< In points.
  bool side_panel = true;
  bool plots = true;
  RecordingFormat recording = RecordingFormat::png;
  double brush_radius = 26;                         ///< In points.
  std::vector<std::filesystem::path> recent_files;  ///< The latest first.

  void remember_file(const std::filesystem::path& file);
  bool operator==(const Settings&) const = default;
};

/// In the user's config folder; none if the environment names neither that nor a home.
std::optional<std::filesystem::path> settings_file();

/// What is missing or makes no sense gets its default. Throws InputError if the file is not JSON.
Settings load_settings(const std::filesystem::path& file);

/// Keeps keys that it does not know, and sets a file that is not JSON aside. Throws ResourceError.
void save_settings(const std::filesystem::path& file, const Settings& settings);

}  // namespace eddyline
