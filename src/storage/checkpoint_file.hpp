// An archive as a checkpoint file: HDF5, after a block of text with its length and its checksum.
//
// HDF5 readers skip that block. Eddyline checks it first, so the library never sees damaged bytes.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "storage/archive.hpp"

namespace eddyline {

inline constexpr std::int64_t checkpoint_format = 2;
inline constexpr std::string_view checkpoints_folder = "checkpoints";
inline constexpr std::string_view checkpoint_extension = ".h5";

/// It frees each entry as it goes, so pass large ones by std::move.
std::string encode_checkpoint(ArchiveEntries entries);

/// Throws DamagedCheckpoint, or a plain InputError if it is of a newer format.
ArchiveEntries decode_checkpoint(std::string_view bytes);

/// The same for a file. The messages do not name it.
ArchiveEntries read_checkpoint(const std::filesystem::path& file);

/// Relative to the results folder: checkpoints/0000001200.h5.
std::filesystem::path checkpoint_name(std::int64_t step);

/// Those of a results folder, the newest first.
std::vector<std::filesystem::path> checkpoints_in(const std::filesystem::path& folder);

struct FoundCheckpoint {
  std::filesystem::path file;
  ArchiveEntries entries;
};

/// The checkpoint at `path`, or the newest whole one of the results folder there; none if that has
/// none. It warns of each damaged one that it passes, and throws an InputError that names the file
/// if all are damaged.
std::optional<FoundCheckpoint> find_checkpoint(const std::filesystem::path& path,
                                               const std::function<void(std::string)>& warn);

/// The CRC-32 by which a checkpoint is known to be whole.
std::uint32_t checksum_of(std::string_view bytes);

}  // namespace eddyline
