// YAML text to a tree of nodes and back. Scalars stay text; nothing here knows a scene's keys.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "scene/file_text.hpp"
#include "scene/node.hpp"

namespace eddyline {

/// In bytes, for a file and for its text once aliases are expanded.
inline constexpr std::size_t largest_scene = largest_file;
/// Keys and values. With the size, it leaves room for about an hour of 60 events a second.
inline constexpr std::size_t most_scene_values = 4'000'000;

inline constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

/// Reads one document that starts at `origin`. Throws InputError.
Node read_yaml(std::string_view text, const Location& origin);

/// Text that reads back as the same tree.
std::string write_yaml(const Node& root);

}  // namespace eddyline
