// Reads a scene, or a file that it names, into memory.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

namespace eddyline {

/// In bytes.
inline constexpr std::size_t largest_file = 32 << 20;

/// Stops soon after `largest_file`, so that an endless file can be refused too. If it returns
/// nothing, errno has the reason.
std::optional<std::string> read_file(const std::filesystem::path& path);

}  // namespace eddyline
