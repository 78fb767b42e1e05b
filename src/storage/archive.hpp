// State as a tree of named arrays, which is what a checkpoint holds.
//
// Whatever has state lists it in one method, `archive(const Archive& to)`, that saves and restores,
// so the two cannot drift apart. The names are a file format: a later version may add to them, and
// must then ask has() before it restores what it added.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <map>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "compute/errors.hpp"

namespace eddyline {

/// The message says what is wrong, and does not name the file.
class DamagedCheckpoint : public InputError {
 public:
  using InputError::InputError;
};

enum class ElementType : std::uint8_t { byte, uint16, int64, float32, float64 };

template <class T>
consteval ElementType element_type_of() {
  if constexpr (std::is_same_v<T, double>) {
    return ElementType::float64;
  } else if constexpr (std::is_same_v<T, float>) {
    return ElementType::float32;
  } else if constexpr (std::is_same_v<T, std::int64_t>) {
    return ElementType::int64;
  } else if constexpr (std::is_same_v<T, std::uint16_t>) {
    return ElementType::uint16;
  } else {
    static_assert(sizeof(T) == 1, "an archive has no element of this type");
    return ElementType::byte;
  }
}

struct ArchiveEntry {
  ElementType type = ElementType::byte;
  std::vector<std::size_t> shape;  ///< The slowest axis first; empty for a lone number.
  std::vector<std::byte> bytes;

  /// Filled with zeros.
  static ArchiveEntry blank(ElementType type, std::vector<std::size_t> shape);

  /// T must be the entry's type.
  template <class T>
  [[nodiscard]] std::span<const T> elements() const {
    return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
  }
  template <class T>
  [[nodiscard]] std::span<T> elements() {
    return {reinterpret_cast<T*>(bytes.data()), bytes.size() / sizeof(T)};
  }

  bool operator==(const ArchiveEntry&) const = default;
};

std::size_t size_of(ElementType type);

/// By path, such as "simulation/flow/u".
using ArchiveEntries = std::map<std::string, ArchiveEntry, std::less<>>;

template <class T>
concept PlainNumber = std::is_arithmetic_v<T> || std::is_enum_v<T>;

/// A place in the tree. Restoring throws DamagedCheckpoint where an entry is missing or misshapen.
class Archive {
 public:
  /// The entries must outlive every cursor.
  static Archive saving_to(ArchiveEntries& entries) { return {&entries, &entries, {}}; }
  static Archive restoring_from(const ArchiveEntries& entries) { return {nullptr, &entries, {}}; }

  [[nodiscard]] bool restoring() const { return out_ == nullptr; }
  [[nodiscard]] Archive at(std::string_view name) const { return {out_, in_, path_of(name) + '/'}; }
  [[nodiscard]] Archive at(std::size_t number) const { return at(std::to_string(number)); }
  /// Whether there is an entry or a subtree of this name.
  [[nodiscard]] bool has(std::string_view name) const;

  template <PlainNumber T>
  void operator()(std::string_view name, T& number) const {
    auto stored = static_cast<Stored<T>>(number);
    array(name, std::span(&stored, 1), {});
    number = static_cast<T>(stored);
  }

  /// A few numbers that belong together, such as a point's.
  template <std::floating_point... T>
    requires(sizeof...(T) > 1)
  void operator()(std::string_view name, T&... numbers) const {
    std::array<double, sizeof...(T)> stored{numbers...};
    array<double>(name, stored, {stored.size()});
    std::size_t next = 0;
    ((numbers = static_cast<T>(stored[next++])), ...);
  }

  template <class T>
    requires requires(T part, Archive to) { part.archive(to); }
  void operator()(std::string_view name, T& part) const {
    part.archive(at(name));
  }

  template <class T>
  void operator()(std::string_view name, std::optional<T>& value) const {
    if (restoring()) value = has(name) ? std::optional<T>(std::in_place) : std::nullopt;
    if (value) (*this)(name, *value);
  }

  /// A string, a vector or a deque.
  template <std::ranges::range List>
  void operator()(std::string_view name, List& list) const {
    using Item = std::ranges::range_value_t<List>;
    if constexpr (PlainNumber<Item>) {
      using Element = std::conditional_t<sizeof(Item) == 1, Item, Stored<Item>>;
      if (restoring()) list.resize(length_of(name));
      std::vector<Element> stored(list.begin(), list.end());
      array<Element>(name, stored, {stored.size()});
      for (std::size_t n = 0; auto& item : list) item = static_cast<Item>(stored[n++]);
    } else {
      const Archive items = at(name);
      list.resize(items.count(list.size()));
      for (std::size_t n = 0; auto& item : list) items(std::to_string(n++), item);
    }
  }

  /// A list of records as one table of doubles. `columns` ties a record's numbers together.
  template <class List, class Columns>
  void table(std::string_view name, List& list, const Columns& columns) const {
    constexpr std::size_t width = std::tuple_size_v<decltype(columns(*list.begin()))>;
    if (restoring()) list.resize(length_of(name));
    std::vector<double> cells(list.size() * width);
    const auto each_cell = [&](const auto& visit) {
      for (auto cell = cells.begin(); auto& record : list) {
        std::apply([&](auto&... values) { (visit(values, *cell++), ...); }, columns(record));
      }
    };
    each_cell([](const auto& value, double& cell) { cell = static_cast<double>(value); });
    array<double>(name, cells, {list.size(), width});
    each_cell([]<class T>(T& value, double cell) { value = static_cast<T>(cell); });
  }

  /// Elements whose number is known to both sides.
  template <class T>
  void array(std::string_view name, std::span<T> values, std::vector<std::size_t> shape) const {
    constexpr ElementType type = element_type_of<T>();
    const auto copy = [&](void* to, const void* from) {
      if (!values.empty()) std::memcpy(to, from, values.size_bytes());
    };
    if (restoring()) {
      copy(values.data(), entry(name, type, shape).bytes.data());
    } else {
      copy(add(name, type, std::move(shape)).bytes.data(), values.data());
    }
  }

  /// Saves how many subtrees there are at this place, numbered from 0, or returns the saved count.
  [[nodiscard]] std::size_t count(std::size_t subtrees) const;

  /// For saving: a new entry, to be filled.
  [[nodiscard]] ArchiveEntry& add(std::string_view name, ElementType type,
                                  std::vector<std::size_t> shape) const;
  [[nodiscard]] const ArchiveEntry& entry(std::string_view name) const;
  [[nodiscard]] const ArchiveEntry& entry(std::string_view name, ElementType type,
                                          const std::vector<std::size_t>& shape) const;
  /// Throws unless a restored value is fit to be used.
  void require(bool is_fit, std::string_view name) const;

 private:
  template <class T>
  using Stored = std::conditional_t<std::is_floating_point_v<T>, T, std::int64_t>;

  Archive(ArchiveEntries* out, const ArchiveEntries* in, std::string prefix)
      : out_(out), in_(in), prefix_(std::move(prefix)) {}

  [[nodiscard]] std::string path_of(std::string_view name) const;
  [[nodiscard]] std::size_t length_of(std::string_view name) const;

  ArchiveEntries* out_;
  const ArchiveEntries* in_;
  std::string prefix_;
};

}  // namespace eddyline
