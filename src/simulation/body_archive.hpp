// Bodies in an archive. A scene rebuilds its own, so only those in mid-drag need this.
#pragma once

#include <vector>

#include "geometry/body.hpp"
#include "storage/archive.hpp"

namespace eddyline {

/// Saves or restores those of `standing` that are not as in `goal`. Both list the same bodies.
void archive_moved_bodies(const Archive& to, std::vector<Body>& standing,
                          const std::vector<Body>& goal);

}  // namespace eddyline
