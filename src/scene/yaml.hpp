// YAML text to a tree of nodes and back. Scalars stay text; nothing here knows a scene's keys.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "scene/node.hpp"

namespace eddyline {

/// In bytes, for a file and for its text once aliases are expanded.
inline constexpr std::size_t largest_scene = 4 << 20;

/// Reads one document that starts at `origin`. Throws InputError.
Node read_yaml(std::string_view text, const Location& origin);

/// Text that reads back as the same tree.
std::string write_yaml(const Node& root);

}  // namespace eddyline
