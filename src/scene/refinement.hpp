// The same scene on a finer grid.
#pragma once

#include <string>
#include <vector>

#include "scene/scene.hpp"

namespace eddyline {

/// The overrides that make every cell of a scene narrower by a factor, and a fixed step shorter.
/// Throws InputError if its events change the grid.
std::vector<std::string> refined_by(const Scene& scene, double factor);

}  // namespace eddyline
