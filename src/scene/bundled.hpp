// The scenes of the scenes/ folder, which are built into the program.
#pragma once

#include <string_view>
#include <vector>

namespace eddyline {

struct BundledScene {
  std::string_view name;   ///< The file's name without ".yaml".
  std::string_view title;  ///< Its `name` key.
  std::string_view text;
};

/// In the order of their names.
const std::vector<BundledScene>& bundled_scenes();

/// Throws InputError, with the nearest name or all of them, if there is no such scene.
const BundledScene& bundled_scene(std::string_view name);

/// The bytes of a file that those scenes name, or nothing. The build defines it.
std::string_view bundled_file(std::string_view file_name);

}  // namespace eddyline
