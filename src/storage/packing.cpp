#include "storage/packing.hpp"

#include <algorithm>
#include <limits>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace eddyline {
namespace {

constexpr std::size_t most_bytes = 16384;
constexpr std::string_view folder = "packed";

struct Packed {
  std::string paths;
  /// For each entry: the length of its path, its type, its count of axes, and their lengths.
  std::vector<std::int64_t> index;
  std::string bytes;

  void archive(const Archive& to) {
    to("paths", paths);
    to("index", index);
    to("bytes", bytes);
  }
};

}  // namespace

void pack_entries(ArchiveEntries& entries, const std::function<bool(std::string_view)>& is_chosen) {
  Packed packed;
  std::erase_if(entries, [&](const auto& named) {
    const auto& [path, entry] = named;
    if (entry.bytes.size() > most_bytes || !is_chosen(path)) return false;
    packed.paths += path;
    packed.index.insert(
        packed.index.end(),
        {std::ssize(path), static_cast<std::int64_t>(entry.type), std::ssize(entry.shape)});
    packed.index.insert(packed.index.end(), entry.shape.begin(), entry.shape.end());
    packed.bytes.append(reinterpret_cast<const char*>(entry.bytes.data()), entry.bytes.size());
    return true;
  });
  if (!packed.index.empty()) Archive::saving_to(entries)(folder, packed);
}

void unpack_entries(ArchiveEntries& entries) {
  const Archive from = Archive::restoring_from(entries);
  if (!from.has(folder)) return;
  Packed packed;
  from(folder, packed);
  std::erase_if(entries, [](const auto& named) {
    return named.first.starts_with(std::string(folder) + '/');
  });

  std::string_view paths = packed.paths;
  std::span<const std::byte> bytes = std::as_bytes(std::span(packed.bytes));
  auto number = packed.index.begin();
  const auto next = [&](std::size_t most) {
    from.require(number != packed.index.end() && *number >= 0 && std::cmp_less_equal(*number, most),
                 folder);
    return static_cast<std::size_t>(*number++);
  };
  while (number != packed.index.end()) {
    const std::string path(paths.substr(0, next(paths.size())));
    paths.remove_prefix(path.size());
    ArchiveEntry entry{
        static_cast<ElementType>(next(static_cast<std::size_t>(ElementType::float64)))};
    entry.shape.resize(next(packed.index.size()));
    std::size_t size = size_of(entry.type);
    for (std::size_t& length : entry.shape) {
      length = next(std::numeric_limits<int>::max());
      size = std::min(size * length, bytes.size() + 1);  // so that it cannot overflow
    }
    from.require(size <= bytes.size(), folder);
    entry.bytes.assign(bytes.begin(), bytes.begin() + static_cast<std::ptrdiff_t>(size));
    bytes = bytes.subspan(size);
    entries[path] = std::move(entry);
  }
}

}  // namespace eddyline
