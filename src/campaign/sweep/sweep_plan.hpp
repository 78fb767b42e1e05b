// What a sweep runs, and the record of that in its folder.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "campaign/convergence/convergence.hpp"
#include "campaign/sweep/case_table.hpp"
#include "scene/scene.hpp"

namespace eddyline {

struct SweepPlan {
  static constexpr std::string_view file = "sweep.json";

  std::string scene_name;
  std::string scene_text;              ///< Read once, so that all cases have the same.
  std::vector<std::string> overrides;  ///< For every case, before its own.
  CaseTable cases;
  std::filesystem::path case_file;  ///< If the cases are from one.
  std::shared_ptr<const ShapeLibrary> files;
  /// If each case is a grid study: how that goes, without its scene.
  std::optional<ConvergencePlan> study;

  /// Reads the files that any case names, so that all cases have the same.
  void read_files();
  /// All that the sweep is read from.
  [[nodiscard]] std::vector<std::filesystem::path> inputs() const;

  [[nodiscard]] std::vector<std::string> overrides_of(std::size_t number) const;
  /// With `more` overrides after its own. Throws InputError.
  [[nodiscard]] Scene scene_of(std::size_t number, const std::vector<std::string>& more = {}) const;
  /// The first that can be read. If none can, it throws what the first of all did.
  [[nodiscard]] Scene first_scene() const;

  /// Throws InputError unless a folder's cases are this plan's, or the first of them.
  void require_fit(const std::filesystem::path& root) const;
  void record_in(const std::filesystem::path& root) const;
};

}  // namespace eddyline
