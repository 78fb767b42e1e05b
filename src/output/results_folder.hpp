// Choosing and claiming the folder for a run's results, without harm to anything else in it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "output/file.hpp"
#include "output/manifest.hpp"
#include "scene/source_file.hpp"

namespace eddyline {

/// The scene of a run, as far as its folder cares.
struct SceneRecord {
  std::string yaml;               ///< As run.
  std::filesystem::path file;     ///< Where it was read from; empty for a bundled scene.
  bool overridden = false;        ///< Whether `yaml` says something other than that file.
  std::vector<InputCopy> inputs;  ///< The files that `yaml` names.
};

/// A folder that holds scene.yaml, its inputs and empty subfolders, and that no other run can claim
/// while this object lives.
class ResultsFolder {
 public:
  /// Makes the first of `base`, `base`-2, `base`-3 … that does not exist.
  static ResultsFolder claim_new(const std::filesystem::path& base, Manifest outputs,
                                 const SceneRecord& scene);

  /// Takes `path`, which may exist. Throws InputError, having changed nothing, if another run is
  /// using it, if it holds results and `overwrite` is false, if a user's file is in the way, or if
  /// it would remove a file that the scene names.
  static ResultsFolder claim(const std::filesystem::path& path, bool overwrite, Manifest outputs,
                             const SceneRecord& scene);
  /// The same, but the results stay, except for unfinished files and the summary.
  static ResultsFolder claim_to_resume(const std::filesystem::path& path, Manifest outputs,
                                       const SceneRecord& scene);

  /// Whether a run has claimed it, and not merely `eddyline render`.
  static bool belongs_to_a_run(const std::filesystem::path& path);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Where the input went, if it was this folder's scene.yaml and had to make way.
  [[nodiscard]] const std::optional<std::filesystem::path>& moved_input() const {
    return moved_input_;
  }

 private:
  enum class Earlier : std::uint8_t { refused, removed, kept };

  explicit ResultsFolder(std::filesystem::path path);

  static ResultsFolder take(const std::filesystem::path& path, Earlier fate, Manifest outputs,
                            const SceneRecord& scene);

  [[nodiscard]] bool lock();
  void move_input_aside();
  void furnish(const Manifest& outputs) const;

  std::filesystem::path path_;
  Descriptor lock_;
  std::optional<std::filesystem::path> moved_input_;
};

}  // namespace eddyline
