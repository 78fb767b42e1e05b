#include "live/opening.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <system_error>
#include <utility>

#include "expression/spelling.hpp"
#include "output/layout.hpp"
#include "scene/bundled.hpp"

namespace eddyline {
namespace {

namespace fs = std::filesystem;

/// A run's own folder of checkpoints stands for the run.
fs::path place_to_search(const fs::path& path) {
  std::error_code error;
  const fs::path real = fs::canonical(path, error);
  return real.filename() == checkpoints_folder && !checkpoints_in(real.parent_path()).empty()
             ? real.parent_path()
             : path;
}

}  // namespace

bool names_a_checkpoint(const std::string& name) {
  if (std::error_code error; fs::is_directory(name, error)) {
    const auto& bundled = bundled_scenes();
    return std::ranges::find(bundled, name, &BundledScene::name) == bundled.end();
  }
  return lower_case(fs::path(name).extension().string()) == checkpoint_extension;
}

Opening::Opening(const std::string& name, const std::vector<std::string>& overrides) {
  if (!names_a_checkpoint(name)) {
    scene = load_scene(name, overrides);
    return;
  }
  std::vector<std::string> warnings;
  std::optional<FoundCheckpoint> found = find_checkpoint(
      place_to_search(name), [&](std::string warning) { warnings.push_back(std::move(warning)); });
  if (!found) {
    std::error_code error;
    if (!fs::is_directory(name, error)) throw InputError(name + ": no such checkpoint");
    throw InputError(
        fmt::format("{}: this folder holds no checkpoint; name a scene file, such as {}", name,
                    (fs::path(name) / layout::scene).string()));
  }
  if (!overrides.empty()) {
    throw InputError(
        "a checkpoint opens as it was saved, so --set and --precision do not go with it; change "
        "the flow in the window");
  }
  checkpoint = std::make_shared<const Checkpoint>(std::move(*found));
  scene = checkpoint->scene();
  scene.warnings.insert(scene.warnings.end(), warnings.begin(), warnings.end());
}

}  // namespace eddyline
