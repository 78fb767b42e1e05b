// The list of what a run writes. It stays in the results folder, so that a later run can tell
// Eddyline's files from the user's.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace eddyline {

/// 000000.png, 000001.png and so on, in one folder.
struct NumberedFiles {
  std::filesystem::path folder;
  std::string extension;  ///< With its dot.

  [[nodiscard]] std::filesystem::path at(std::int64_t number) const;

  bool operator==(const NumberedFiles&) const = default;
};

/// Whether a file that a manifest has found is one that was still being written.
bool is_unfinished(const std::filesystem::path& file);
/// The number of one of those.
std::int64_t number_in(const std::filesystem::path& file);

/// All paths are relative to the results folder, and stay within it.
struct Manifest {
  std::vector<std::filesystem::path> files;
  std::vector<NumberedFiles> sequences;
  /// Names that users give to pages of their own too. Such a file counts only if it is_sealed.
  std::vector<std::filesystem::path> pages;

  /// Those of the files that exist below `root`, unfinished ones included.
  [[nodiscard]] std::vector<std::filesystem::path> found_in(
      const std::filesystem::path& root) const;
  /// Adds what it lacks of another.
  void include(const Manifest& other);
  /// The folders that hold the files, each after those within it.
  [[nodiscard]] std::vector<std::filesystem::path> folders() const;
};

std::string to_text(const Manifest& manifest);
/// Skips lines that it does not know, and paths that lead out of the folder.
Manifest parse_manifest(std::string_view text);

}  // namespace eddyline
