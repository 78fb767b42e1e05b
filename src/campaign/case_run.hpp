// One run among many, whose failure is a result like any other.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>

#include "output/summary.hpp"
#include "scene/scene.hpp"

namespace eddyline {

/// Whoever watches a study. Cases that run side by side call it from their own threads.
class CampaignObserver {
 public:
  virtual ~CampaignObserver() = default;

  /// After each step: the share of the case's time that has passed.
  virtual void advanced(double /*share*/) {}
  [[nodiscard]] virtual bool wants_stop() const = 0;
};

/// Starts the scene in a folder, or goes on with it there, and returns its summary. It throws
/// nothing: what goes wrong is in that.
SavedSummary run_case(Scene& scene, const std::filesystem::path& folder, const Placement& placement,
                      CampaignObserver& observer);

struct CaseToRun {
  Scene* scene = nullptr;
  std::filesystem::path folder;
  std::function<void(SavedSummary)> ended;
};

/// The same for several, which step in turns. On a GPU they share their launches.
void run_cases(std::span<const CaseToRun> cases, Placement placement, CampaignObserver& observer);

/// For a case that could not begin. A folder that holds a run, or cannot be had, is left alone.
SavedSummary record_failure(const std::filesystem::path& folder, const std::string& message);

}  // namespace eddyline
