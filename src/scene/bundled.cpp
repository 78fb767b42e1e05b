#include "scene/bundled.hpp"

#include <fmt/format.h>

#include "compute/errors.hpp"
#include "expression/spelling.hpp"

namespace eddyline {

const std::vector<BundledScene>& bundled_scenes() {
  static const std::vector<BundledScene> scenes{
#include "bundled_scenes.inc"
  };
  return scenes;
}

const BundledScene& bundled_scene(std::string_view name) {
  std::vector<std::string_view> names;
  for (const BundledScene& scene : bundled_scenes()) {
    if (scene.name == name) return scene;
    names.push_back(scene.name);
  }
  std::string advice = suggestion(name, names);
  if (advice.empty()) advice = "; expected " + alternatives(names);
  throw InputError(fmt::format("there is no bundled scene {}{}", in_quotes(name), advice));
}

}  // namespace eddyline
