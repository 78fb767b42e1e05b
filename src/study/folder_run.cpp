#include "study/folder_run.hpp"

#include <utility>

#include "output/layout.hpp"
#include "study/memory_budget.hpp"
#include "study/resuming.hpp"

namespace eddyline {

FolderRun::FolderRun(Scene& scene, const Placement& placement, Destination destination,
                     const std::function<void(std::string)>& warn, Stopwatch since)
    : scene_(&scene), destination_(std::move(destination)) {
  require_memory(scene.setup, placement);
  std::optional<Checkpoint> checkpoint;
  if (destination_.resume && destination_.folder) {
    checkpoint = checkpoint_to_resume(*destination_.folder, scene, [&](const std::string& warning) {
      warn(warning);
      scene.warnings.push_back(warning);
    });
  }
  resumed_ = checkpoint.has_value();
  simulation_ =
      resumed_ ? checkpoint->restore(scene, placement) : Simulation::create(scene.setup, placement);
  run_.emplace(scene, *simulation_, placement, since);
  if (resumed_) run_->resume(*checkpoint);
}

const ResultsFolder& FolderRun::claim(const std::filesystem::path& file, bool overridden) {
  const Manifest outputs = layout::outputs_of(scene_->setup);
  const SceneRecord record{scene_->yaml, file, overridden, scene_->inputs};
  const auto& [folder, overwrite, resume] = destination_;
  if (!folder) {
    return folder_.emplace(
        ResultsFolder::claim_new(std::filesystem::path("out") / scene_->stem, outputs, record));
  }
  return folder_.emplace(resumed_
                             ? ResultsFolder::claim_to_resume(*folder, outputs, record)
                             : ResultsFolder::claim(*folder, overwrite || resume, outputs, record));
}

}  // namespace eddyline
