// The options that several commands share, and what they come to.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "compute/devices.hpp"
#include "scene/scene.hpp"

namespace eddyline {

struct SceneOptions {
  std::string scene;
  std::vector<std::string> overrides;
  std::string precision;  ///< Empty leaves the scene's.
};

struct PlacementOptions {
  std::string backend = "auto";
  int threads = 0;
  std::optional<int> device;
  bool no_graph = false;
};

struct ChosenPlacement {
  Placement placement;
  std::string description;  ///< The back end and its device, and why no GPU if one was looked for.

  /// The description without that reason.
  [[nodiscard]] std::string name() const { return description.substr(0, description.find('\n')); }
  /// Empty if there is none.
  [[nodiscard]] std::string reason() const {
    return description.substr(std::min(name().size() + 1, description.size()));
  }
};

/// Those of --set, then that of --precision.
std::vector<std::string> overrides_of(const SceneOptions& options);

/// Loads the scene with its overrides, and prints its warnings.
Scene open_scene(const SceneOptions& options);

/// Throws ResourceError if the GPU that was asked for is not there.
ChosenPlacement choose_placement(const PlacementOptions& options);
/// The same, for the given GPUs.
ChosenPlacement choose_placement(const PlacementOptions& options, const GpuSurvey& survey);

/// Calls `work`, and gives any SetupError from it its place in the scene's file.
template <class Work>
auto locating_faults(const Scene& scene, Work work) {
  try {
    return work();
  } catch (const SetupError& error) {
    throw InputError(scene.locate(error));
  }
}

}  // namespace eddyline
