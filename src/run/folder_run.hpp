// A run together with its results folder, started afresh or from a checkpoint there.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "output/results_folder.hpp"
#include "run/run.hpp"

namespace eddyline {

/// Where results go, and what becomes of those that are there.
struct Destination {
  std::optional<std::filesystem::path> folder;  ///< If not given, a new one below out/.
  bool overwrite = false;
  bool resume = false;
};

class FolderRun {
 public:
  /// Touches no file. What is doubtful about a checkpoint joins the scene's warnings, and goes to
  /// `warn`. The scene must outlive the run.
  FolderRun(Scene& scene, const Placement& placement, Destination destination,
            const std::function<void(std::string)>& warn, Stopwatch since = {});

  /// Takes the folder. `file` is where the scene came from, if it was `overridden` or not.
  const ResultsFolder& claim(const std::filesystem::path& file = {}, bool overridden = true);
  /// If what is still to be written will not fit there.
  [[nodiscard]] std::optional<std::string> disk_warning() const;
  /// As Run::execute, once the folder has been claimed.
  Summary execute(RunObserver& observer) { return run_->execute(folder_->path(), observer); }
  /// As Run::begin. The caller then steps what it returns.
  Run& begin(RunObserver& observer) {
    run_->begin(folder_->path(), observer);
    return *run_;
  }

  /// The step that it goes on from, if it does.
  [[nodiscard]] const StepReport* resumed_at() const {
    return resumed_ ? &simulation_->report() : nullptr;
  }

 private:
  const Scene* scene_;
  Destination destination_;
  bool resumed_ = false;
  std::filesystem::file_time_type stamp_;  // of the checkpoints, when they were looked at
  std::optional<ResultsFolder> folder_;    // before the run, so that it is held until that has gone
  std::unique_ptr<Simulation> simulation_;
  std::optional<Run> run_;
};

}  // namespace eddyline
