// Snapshots as NumPy archives: a zip file with one .npy file for each array.
#pragma once

#include <filesystem>

#include "grid/grid.hpp"
#include "simulation/snapshot.hpp"

namespace eddyline {

/// Writes t, x, y, and u, v, p, vorticity and solid with shape (ny, nx). The file appears whole or
/// not at all, and its bytes depend on nothing but the arguments.
void write_npz(const std::filesystem::path& path, const Grid& grid, const HostSnapshot& snapshot);

}  // namespace eddyline
