#include "storage/archive.hpp"

#include <fmt/format.h>

#include <stdexcept>

namespace eddyline {

std::size_t size_of(ElementType type) {
  switch (type) {
    case ElementType::byte:
      return 1;
    case ElementType::uint16:
      return sizeof(std::uint16_t);
    case ElementType::float32:
      return sizeof(float);
    case ElementType::int64:
    case ElementType::float64:
      break;
  }
  return sizeof(double);
}

ArchiveEntry ArchiveEntry::blank(ElementType type, std::vector<std::size_t> shape) {
  std::size_t bytes = size_of(type);
  for (const std::size_t length : shape) bytes *= length;
  return {type, std::move(shape), std::vector<std::byte>(bytes)};
}

bool Archive::has(std::string_view name) const {
  const std::string subtree = path_of(name) + '/';
  const auto next = in_->lower_bound(subtree);
  return in_->contains(path_of(name)) || (next != in_->end() && next->first.starts_with(subtree));
}

std::size_t Archive::count(std::size_t subtrees) const {
  (*this)("count", subtrees);
  if (restoring()) require(subtrees <= in_->size(), "count");
  return subtrees;
}

ArchiveEntry& Archive::add(std::string_view name, ElementType type,
                           std::vector<std::size_t> shape) const {
  const auto [place, is_new] =
      out_->try_emplace(path_of(name), ArchiveEntry::blank(type, std::move(shape)));
  if (!is_new) throw std::logic_error(path_of(name) + " is archived twice");
  return place->second;
}

const ArchiveEntry& Archive::entry(std::string_view name) const {
  const auto found = in_->find(path_of(name));
  if (found == in_->end()) throw DamagedCheckpoint(fmt::format("it has no '{}'", path_of(name)));
  return found->second;
}

const ArchiveEntry& Archive::entry(std::string_view name, ElementType type,
                                   const std::vector<std::size_t>& shape) const {
  const ArchiveEntry& found = entry(name);
  require(found.type == type && found.shape == shape, name);
  return found;
}

void Archive::require(bool is_fit, std::string_view name) const {
  if (!is_fit) throw DamagedCheckpoint(fmt::format("its '{}' does not fit", path_of(name)));
}

std::string Archive::path_of(std::string_view name) const {
  return prefix_ + std::string(name);
}

std::size_t Archive::length_of(std::string_view name) const {
  const ArchiveEntry& found = entry(name);
  require(!found.shape.empty() && found.shape.front() <= found.bytes.size(), name);
  return found.shape.front();
}

}  // namespace eddyline
