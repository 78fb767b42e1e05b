// `--set KEY=VALUE`: edits the tree of a scene before it is read.
#pragma once

#include <string>

#include "scene/node.hpp"

namespace eddyline {

/// The nodes that it adds carry the `--set` as their location, so that a later fault in one of them
/// names it. Throws InputError.
void apply_override(Node& root, const std::string& assignment);

}  // namespace eddyline
