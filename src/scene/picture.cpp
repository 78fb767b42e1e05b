#include "scene/picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "expression/spelling.hpp"
#include "scene/domain.hpp"
#include "scene/making.hpp"

namespace eddyline {
namespace {

using Kind = Node::Kind;

constexpr auto quantities = std::to_array<Choice<Quantity>>({
    {"vorticity", Quantity::vorticity},
    {"speed", Quantity::speed},
    {"pressure", Quantity::pressure},
    {"u", Quantity::u},
    {"v", Quantity::v},
    {"dye", Quantity::dye},
});

constexpr auto colormaps = std::to_array<Choice<Colormap>>({
    {"auto", Colormap::automatic},
    {"nightfall", Colormap::nightfall},
    {"daybreak", Colormap::daybreak},
    {"ember", Colormap::ember},
    {"ocean", Colormap::ocean},
    {"gray", Colormap::gray},
});

Bounds read_region(const Value& value, const Grid& grid) {
  const Section keys(value, {"x", "y"});
  Bounds region = grid.bounds();
  for (const Axis axis : {Axis::x, Axis::y}) {
    const auto given = keys.find(axis == Axis::x ? "x" : "y");
    if (!given) continue;
    const auto [low, high] = given->pair("[low, high]");
    region.low[axis] = read_coordinate(low, grid, axis);
    region.high[axis] = read_coordinate(high, grid, axis);
    if (region.low[axis] >= region.high[axis]) given->fail("must rise from low to high");
  }
  return region;
}

void read_dye_overlay(const Value& settings, Overlays& overlays) {
  if (!settings.entries().empty()) settings.fail("has no settings");
  overlays.dye = true;
}

template <std::optional<Spacing> Overlays::* overlay>
void read_spacing(const Value& settings, Overlays& overlays) {
  const auto spacing = Section(settings, {"spacing"}).find("spacing");
  overlays.*overlay = spacing ? Spacing{spacing->positive()} : Spacing{};
}

void read_tracers(const Value& settings, Overlays& overlays) {
  const Section keys(settings, {"count", "trail"});
  TracerSetup tracers;
  if (const auto count = keys.find("count")) {
    tracers.count = static_cast<int>(count->integer(1, TracerSetup::most));
  }
  if (const auto trail = keys.find("trail")) tracers.trail = trail->non_negative();
  overlays.tracers = tracers;
}

constexpr auto overlay_readers = std::to_array<Choice<void (*)(const Value&, Overlays&)>>({
    {"dye", read_dye_overlay},
    {"streamlines", read_spacing<&Overlays::streamlines>},
    {"arrows", read_spacing<&Overlays::arrows>},
    {"tracers", read_tracers},
});

Overlays read_overlays(const Value& list) {
  Overlays overlays;
  std::set<std::string> seen;
  for (const Value& item : list.items()) {
    const bool bare = !item.is(Kind::map);
    if (!bare && item.node().children.size() != 1) {
      item.fail("must give each overlay an item of its own, as in [dye, {arrows: {spacing: 0.5}}]");
    }
    const Node none = make_node(Kind::null, "", "", item.node().location);
    const Node& settings = bare ? none : item.node().children.front();
    const Node word =
        bare ? item.node() : make_node(Kind::scalar, "", settings.key, settings.key_location);
    const Value name(word, item.path(), item.reading());
    const auto read = name.choice(overlay_readers);
    const std::string key = lower_case(word.text);
    if (!seen.insert(key).second) name.fail(fmt::format("lists {} twice", key));
    read(item.child(settings, key), overlays);
  }
  return overlays;
}

template <class T, std::size_t count>
std::string word_for(T meaning, const std::array<Choice<T>, count>& choices) {
  return std::string(std::ranges::find(choices, meaning, &Choice<T>::meaning)->word);
}

/// Enough that no rounding of a view shows in a picture.
constexpr int view_digits = 6;

/// The axes along which the region shows a part of the domain, and not all or nothing.
Node write_region(const Bounds& region, const Grid& grid) {
  Node node = map_node("region");
  for (const Axis axis : {Axis::x, Axis::y}) {
    const Point whole{grid[axis].low(), grid[axis].high()};
    const int decimals = decimals_for(region.size()[axis], view_digits);
    const Point part{std::max(rounded(region.low[axis], decimals), whole.x),
                     std::min(rounded(region.high[axis], decimals), whole.y)};
    if (part.y - part.x > 2 * slack_of(grid[axis]) && part != whole) {
      node.children.push_back(point_node(axis == Axis::x ? "x" : "y", part));
    }
  }
  return node;
}

Node write_overlays(const Overlays& overlays) {
  Node list = list_node("overlays");
  const auto add = [&](const std::string& name, std::vector<Node> settings) {
    list.children.push_back(settings.empty() ? text_node("", name)
                                             : map_node("", {map_node(name, std::move(settings))}));
  };
  const auto setting = [](const char* key, std::optional<double> value) {
    if (!value) return std::vector<Node>{};
    return std::vector{number_node(key, rounded(*value, decimals_for(*value, view_digits)))};
  };
  if (overlays.dye) add("dye", {});
  if (overlays.streamlines) add("streamlines", setting("spacing", overlays.streamlines->distance));
  if (overlays.tracers) {
    std::vector<Node> settings = setting("trail", overlays.tracers->trail);
    if (overlays.tracers->count != TracerSetup{}.count) {
      settings.insert(settings.begin(), number_node("count", overlays.tracers->count));
    }
    add("tracers", std::move(settings));
  }
  if (overlays.arrows) add("arrows", setting("spacing", overlays.arrows->distance));
  return list;
}

}  // namespace

PictureSetup read_picture(const Section& keys, const Grid& grid) {
  PictureSetup picture;
  if (const auto field = keys.find("field")) picture.quantity = field->choice(quantities);
  if (const auto colormap = keys.find("colormap")) picture.colormap = colormap->choice(colormaps);
  if (const auto range = keys.find("range"); range && !range->is("auto")) {
    picture.range = range->range();
  }
  if (const auto region = keys.find("region")) picture.region = read_region(*region, grid);
  if (const auto overlays = keys.find("overlays")) picture.overlays = read_overlays(*overlays);
  return picture;
}

Node write_picture(const PictureSetup& picture, const Grid& grid) {
  std::vector<Node> keys{text_node("field", word_for(picture.quantity, quantities))};
  if (picture.colormap != Colormap::automatic) {
    keys.push_back(text_node("colormap", word_for(picture.colormap, colormaps)));
  }
  if (const auto range = picture.range; range && range->low < range->high) {
    const int decimals = decimals_for(range->high - range->low, view_digits);
    keys.push_back(
        point_node("range", {rounded(range->low, decimals), rounded(range->high, decimals)}));
  }
  for (const Node& node : {write_region(picture.region.value_or(grid.bounds()), grid),
                           write_overlays(picture.overlays)}) {
    if (!node.children.empty()) keys.push_back(node);
  }
  return map_node("", std::move(keys));
}

}  // namespace eddyline
