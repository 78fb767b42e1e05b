// Notices that a scene's file has been rewritten, by looking at its text now and then.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace eddyline {

class SceneWatch {
 public:
  /// In seconds.
  static constexpr double poll_interval = 0.15;
  /// An editor that saves leaves the file missing, empty or half written for a moment. So a text
  /// counts once two polls agree on it, and the lack of one only after this many.
  static constexpr int polls_without_text = 8;

  struct Version {
    std::optional<std::string> text;  ///< None if the file cannot be read.

    bool operator==(const Version&) const = default;
  };

  /// `text` is what the file is known to hold.
  SceneWatch(std::filesystem::path file, std::string text);

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }
  /// Tells of each new version once.
  std::optional<Version> poll();

 private:
  std::filesystem::path file_;
  Version known_;
  Version seen_;
  int sightings_ = 0;
};

}  // namespace eddyline
