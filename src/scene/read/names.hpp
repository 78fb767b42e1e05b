// The names that a scene gives to bodies, segments, probes, lines and frame sequences.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <ranges>
#include <set>
#include <string>
#include <string_view>

#include "scene/read/value.hpp"

namespace eddyline {

/// Whether it is UTF-8 with no control characters, and so fit for CSV, JSON and a terminal.
bool is_printable(std::string_view text);

/// What item `index` of a list is called: its `name`, or else body1, dye3, left2 and so on. It is
/// empty in a list whose items have no default name.
std::string item_name(const Node& list, std::size_t index);

std::optional<std::size_t> find_item(const Node& list, std::string_view name);

/// The stem with the lowest number from `first` on that no item of the list is called by.
std::string fresh_name(const Node& list, std::string_view stem, std::size_t first);

/// Writes the default names into the items from `first` on, so that they can move in the list.
void pin_names(Node& list, std::size_t first);

/// Refuses the name of a thing that the scene lacks, and offers those that it has.
[[noreturn]] void refuse_name(std::string_view thing, std::string_view name,
                              const std::vector<std::string_view>& known, const Location& origin);

/// The index of the one of `all` that has this name. Fails as refuse_name() does if none has.
template <std::ranges::random_access_range List>
std::size_t index_named(const List& all, std::string_view thing, std::string_view name,
                        const Location& origin) {
  using Named = std::ranges::range_value_t<List>;
  const auto found = std::ranges::find(all, name, &Named::name);
  if (found != all.end()) return found - all.begin();
  const auto names = all | std::views::transform(&Named::name);
  refuse_name(thing, name, {names.begin(), names.end()}, origin);
}

/// Checks the names of one kind of thing, and that no two are the same.
class Names {
 public:
  enum class Use : std::uint8_t { label, file };

  /// `thing` is for messages, as in "body".
  Names(std::string_view thing, Use use) : thing_(thing), use_(use) {}

  /// Each returns the name.
  std::string add(const std::string& name, const Location& location);
  std::string add_key_of(const Value& entry);
  std::string add_item_of(const Value& list, std::size_t index);

 private:
  std::string_view thing_;
  Use use_;
  std::set<std::string> taken_;
};

}  // namespace eddyline
