#include "storage/checkpoint_file.hpp"

#include <fmt/format.h>
#include <libdeflate.h>

#include <algorithm>
#include <charconv>
#include <fstream>
#include <system_error>

#include "storage/hdf5.hpp"
#include "storage/packing.hpp"

namespace eddyline {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t header_size = 512;  // the shortest "user block" that HDF5 allows
constexpr std::string_view signature = "Eddyline checkpoint\nbytes ";
constexpr std::string_view version_name = "format_version";
constexpr std::size_t step_digits = 10;

std::string header_for(std::string_view file) {
  const std::string_view body = file.substr(header_size);
  std::string header =
      fmt::format("{}{}\ncrc32 {:08x}\n", signature, file.size(), checksum_of(body));
  header.resize(header_size);
  return header;
}

void check_header(std::string_view file) {
  if (file.empty()) throw DamagedCheckpoint("it is empty");
  if (!file.starts_with(signature)) throw DamagedCheckpoint("it does not begin as a checkpoint");
  std::size_t promised = 0;
  const std::string_view digits = file.substr(signature.size());
  std::from_chars(digits.data(), digits.data() + digits.size(), promised);
  if (file.size() < promised) {
    throw DamagedCheckpoint(fmt::format("it has only {} of its {} bytes", file.size(), promised));
  }
  if (file.size() < header_size || !file.starts_with(header_for(file))) {
    throw DamagedCheckpoint("its checksum is wrong");
  }
}

std::vector<std::string> dataset_paths(const Hdf5File& file) {
  const auto note = [](hid_t root, const char* path, const H5L_info_t* link, void* all) -> herr_t {
    if (link->type != H5L_TYPE_HARD) return 0;
    const hid_t object = H5Oopen(root, path, H5P_DEFAULT);
    if (object < 0) return -1;
    const bool is_dataset = H5Iget_type(object) == H5I_DATASET;
    H5Oclose(object);
    if (is_dataset) static_cast<std::vector<std::string>*>(all)->emplace_back(path);
    return 0;
  };
  std::vector<std::string> paths;
  hdf5_checked(H5Lvisit(file.id(), H5_INDEX_NAME, H5_ITER_NATIVE, note, &paths));
  return paths;
}

void check_version(const ArchiveEntries& entries) {
  std::int64_t version = 0;
  Archive::restoring_from(entries)(version_name, version);
  if (version > checkpoint_format) {
    throw InputError(fmt::format("it has format {}, and this Eddyline reads up to {}; update it",
                                 version, checkpoint_format));
  }
}

bool is_checkpoint_name(const fs::path& name) {
  const std::string stem = name.stem();
  return name.extension() == checkpoint_extension && stem.size() == step_digits &&
         stem.find_first_not_of("0123456789") == std::string::npos;
}

}  // namespace

std::uint32_t checksum_of(std::string_view bytes) {
  return libdeflate_crc32(0, bytes.data(), bytes.size());
}

std::string encode_checkpoint(ArchiveEntries entries) {
  if (std::int64_t version = checkpoint_format; !entries.contains(version_name)) {
    Archive::saving_to(entries)(version_name, version);
  }
  constexpr std::size_t bytes_for_a_name = 600;
  std::size_t expected = 0;
  for (const auto& [path, entry] : entries) expected += entry.bytes.size() + bytes_for_a_name;

  std::string bytes;
  try {
    // The header has a checksum of it all.
    Hdf5File file = Hdf5File::create(expected, Hdf5File::Checksums::none);
    for (auto next = entries.begin(); next != entries.end(); next = entries.erase(next)) {
      const auto& [path, entry] = *next;
      std::ignore = file.write(path, entry.type, entry.shape, entry.bytes);
    }
    bytes = std::move(file).close(header_size);
  } catch (const Hdf5Error& error) {
    throw ResourceError(fmt::format("cannot make a checkpoint: {}", error.what()));
  }
  std::ranges::copy(header_for(bytes), bytes.begin());
  return bytes;
}

ArchiveEntries decode_checkpoint(std::string_view bytes) {
  check_header(bytes);
  ArchiveEntries entries;
  try {
    const Hdf5File file = Hdf5File::open(bytes.substr(header_size));
    std::size_t unread = bytes.size();
    for (const std::string& path : dataset_paths(file)) {
      unread -= (entries[path] = file.read(path, unread)).bytes.size();
    }
  } catch (const Hdf5Error& error) {
    throw DamagedCheckpoint(error.what());
  }
  check_version(entries);
  entries.erase(std::string(version_name));
  unpack_entries(entries);
  return entries;
}

ArchiveEntries read_checkpoint(const fs::path& file) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  if (error) throw InputError(error.message());
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw InputError(std::generic_category().message(errno));

  // The start comes first, so that a large file of another kind is not read at all.
  std::string bytes(std::min<std::uintmax_t>(size, signature.size()), '\0');
  stream.read(bytes.data(), std::ssize(bytes));
  if (bytes == signature) {
    bytes.resize(size);
    stream.read(&bytes[signature.size()], static_cast<std::streamsize>(size - signature.size()));
  }
  if (!stream) throw DamagedCheckpoint("it cannot be read to its end");
  return decode_checkpoint(bytes);
}

fs::path checkpoint_name(std::int64_t step) {
  return fs::path(checkpoints_folder) /
         fmt::format("{:0{}}{}", step, step_digits, checkpoint_extension);
}

std::vector<fs::path> checkpoints_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code missing;
  for (const auto& entry : fs::directory_iterator(folder / checkpoints_folder, missing)) {
    if (is_checkpoint_name(entry.path().filename())) files.push_back(entry.path());
  }
  std::ranges::sort(files, std::greater{});
  return files;
}

std::optional<FoundCheckpoint> find_checkpoint(const fs::path& path,
                                               const std::function<void(std::string)>& warn) {
  std::error_code missing;
  const std::vector<fs::path> files =
      fs::is_directory(path, missing) ? checkpoints_in(path) : std::vector{path};
  for (const fs::path& file : files) {
    try {
      return FoundCheckpoint{file, read_checkpoint(file)};
    } catch (const DamagedCheckpoint& error) {
      const std::string fault =
          fmt::format("'{}' is not a whole checkpoint: {}", file.string(), error.what());
      if (file == files.back()) throw DamagedCheckpoint(fault);
      warn(fault + "; taking the one before");
    } catch (const InputError& error) {
      throw InputError(fmt::format("cannot read '{}': {}", file.string(), error.what()));
    }
  }
  return std::nullopt;
}

}  // namespace eddyline
