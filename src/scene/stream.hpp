// `stream`: open flow past the bodies, for which the rest of the scene is chosen.
#pragma once

#include <string>
#include <vector>

#include "scene/read/value.hpp"

namespace eddyline {

struct Supplied {
  std::vector<std::string> choices;  ///< A sentence on each thing that was chosen.
  std::vector<Warning> warnings;
};

/// If the scene has a stream, writes into it what it leaves out of `domain`, `boundaries`,
/// `initial`, `time`, `turbulence` and `output`. Throws LocatedError.
Supplied supply_for_stream(Node& root, ShapeLibrary& library);

/// Such a scene without what was supplied and has not been edited since, so that it is chosen anew.
Node without_supplied(Node root);

}  // namespace eddyline
