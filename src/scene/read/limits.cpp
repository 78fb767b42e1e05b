#include "scene/read/limits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "expression/spelling.hpp"

namespace eddyline {
namespace {

using ItemLimit = std::pair<std::string_view, std::size_t>;

/// They go by the key alone. A probe, line or scalar that is named like one has too few items to
/// meet it.
constexpr auto item_limits = std::to_array<ItemLimit>({
    {"parameters", 1000},  // which also bounds the recursion that evaluates them
    {"left", 1000},
    {"right", 1000},
    {"bottom", 1000},
    {"top", 1000},
    {"bodies", 10'000},
    {"shapes", most_shapes},
    {"points", 50'000},
    {"scalars", 1000},
    {"tables", 1000},
    {"dye", 1000},
    {"probes", 10'000},
    {"lines", 10'000},
    {"frames", 64},
    {"video", 64},
});

}  // namespace

std::size_t most_items_under(std::string_view key) {
  const auto* const limit = std::ranges::find(item_limits, lower_case(key), &ItemLimit::first);
  return limit == item_limits.end() ? most_scene_values : limit->second;
}

std::string too_many_items_under(std::string_view key) {
  return fmt::format("{} may have at most {} items", lower_case(key), most_items_under(key));
}

std::string too_many_values() {
  return fmt::format(
      "the scene is too large: with aliases expanded it may hold {} values and {} MiB of text",
      most_scene_values, largest_scene >> 20);
}

std::string nested_too_deep() {
  return fmt::format("the scene is nested more than {} deep", deepest_scene_nesting);
}

}  // namespace eddyline
