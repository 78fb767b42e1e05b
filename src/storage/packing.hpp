// Many small entries of an archive as three. HDF5 takes longer over a dataset than over ten
// thousand values, and lets only one thread work at a time.
#pragma once

#include <functional>
#include <string_view>

#include "storage/archive.hpp"

namespace eddyline {

/// Packs the small ones among those whose paths are chosen.
void pack_entries(ArchiveEntries& entries, const std::function<bool(std::string_view)>& is_chosen);

/// Undoes that, if it has been done. Throws DamagedCheckpoint.
void unpack_entries(ArchiveEntries& entries);

}  // namespace eddyline
