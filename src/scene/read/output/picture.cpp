#include "scene/read/output/picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "scene/read/domain/domain.hpp"
#include "scene/read/sections.hpp"

namespace eddyline {
namespace {

constexpr auto colormaps = std::to_array<Choice<Colormap>>({
    {"auto", Colormap::automatic},
    {"nightfall", Colormap::nightfall},
    {"daybreak", Colormap::daybreak},
    {"ember", Colormap::ember},
    {"ocean", Colormap::ocean},
    {"gray", Colormap::gray},
});

/// One cell that covers what a picture can show: about an axis, both halves of the domain.
Grid shown_of(const Grid& grid) {
  const auto [low, high] = grid.with_both_halves(grid.bounds());
  return {{low.x, high.x, 1}, {low.y, high.y, 1}};
}

Bounds read_region(const Value& value, const Grid& domain) {
  const Grid grid = shown_of(domain);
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

constexpr auto caption_places = std::to_array<Choice<bool>>({{"outside", false}, {"inside", true}});

bool has_captions(const PictureSetup& picture) {
  const Overlays& overlays = picture.overlays;
  return (overlays.colorbar && has_values(picture.quantity)) || overlays.time || overlays.title;
}

bool can_fade(const PictureSetup& picture) {
  return has_values(picture.quantity) &&
         (picture.background.transparent || picture.background.color);
}

CaptionStyle read_captions(const Value& value) {
  const Section keys(value, {"place", "size", "color"});
  CaptionStyle style;
  if (const auto place = keys.find("place")) style.inside = place->choice(caption_places);
  if (const auto size = keys.find("size")) style.size = number_between(*size, 0.25, 4);
  if (const auto color = keys.find("color")) style.color = read_color(*color);
  return style;
}

void read_background(const Section& keys, PictureSetup& picture) {
  if (const auto background = keys.find("background"); background && !background->is("auto")) {
    picture.background.transparent = background->is("transparent");
    if (!picture.background.transparent) {
      picture.background.color = read_color(*background, {"auto", "transparent"});
    }
  }
  if (const auto fade = keys.find("fade")) {
    picture.background.fade = fade->choice(truth_words);
    if (!can_fade(picture)) fade->fail("needs a field to fade, and a 'background' to fade into");
  }
}

/// The axes along which the region shows a part of the domain, and not all or nothing.
Node write_region(const Bounds& region, const Grid& domain) {
  const Grid grid = shown_of(domain);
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

Node write_captions(const CaptionStyle& style) {
  Node node = map_node("captions");
  if (style.inside) node.children.push_back(word_node("place", true, caption_places));
  if (style.size != 1) node.children.push_back(number_node("size", style.size));
  if (style.color) node.children.push_back(color_node("color", *style.color));
  return node;
}

}  // namespace

PictureSetup read_picture(const Section& keys, const Grid& grid) {
  PictureSetup picture;
  if (const auto field = keys.find("field")) picture.quantity = read_quantity(*field, false);
  if (const auto mean = keys.find("mean")) {
    picture.mean = mean->choice(truth_words);
    if (picture.mean && picture.quantity == Quantity::dye) {
      mean->fail("cannot go with 'field: dye', since dye is not averaged");
    }
  }
  if (const auto colormap = keys.find("colormap")) picture.colormap = colormap->choice(colormaps);
  if (const auto range = keys.find("range"); range && !range->is("auto")) {
    picture.range = range->range();
  }
  if (const auto region = keys.find("region")) picture.region = read_region(*region, grid);
  if (const auto overlays = keys.find("overlays")) {
    picture.overlays = read_overlays(*overlays, picture.quantity);
  }
  if (const auto captions = keys.find("captions")) {
    picture.captions = read_captions(*captions);
    if (!has_captions(picture)) {
      captions->fail("has nothing to style; list colorbar, time or title in 'overlays'");
    }
  }
  read_background(keys, picture);
  if (const auto ink = keys.find("ink")) picture.ink = read_color(*ink);
  return picture;
}

Node write_picture(const PictureSetup& picture, const Grid& grid,
                   const std::vector<Scalar>& scalars) {
  std::vector<Node> keys{quantity_node(picture.quantity, scalars)};
  if (picture.mean && picture.quantity != Quantity::dye) keys.push_back(text_node("mean", "true"));
  if (picture.colormap != Colormap::automatic) {
    keys.push_back(word_node("colormap", picture.colormap, colormaps));
  }
  if (const auto range = picture.range; range && range->low < range->high) {
    keys.push_back(range_node(*range));
  }
  for (const Node& node :
       {write_region(picture.region.value_or(grid.bounds()), grid),
        write_overlays(picture.overlays, picture.quantity, scalars),
        write_captions(has_captions(picture) ? picture.captions : CaptionStyle{})}) {
    if (!node.children.empty()) keys.push_back(node);
  }
  const Background& background = picture.background;
  if (background.transparent) {
    keys.push_back(text_node("background", "transparent"));
  } else if (background.color) {
    keys.push_back(color_node("background", *background.color));
  }
  if (background.fade && can_fade(picture)) {
    keys.push_back(word_node("fade", *background.fade, truth_words));
  }
  if (picture.ink) keys.push_back(color_node("ink", *picture.ink));
  return map_node("", std::move(keys));
}

Quantity read_quantity(const Value& value, bool needs_values) {
  const std::vector<Scalar>& scalars = value.reading().scalars;
  const auto scalar = std::ranges::find(scalars, value.node().text, &Scalar::name);
  if (scalar != scalars.end()) return quantity_of_scalar(scalar - scalars.begin());
  std::vector<std::string_view> words;
  for (const auto& [word, quantity] : quantity_words) {
    if (has_values(quantity) || !needs_values) words.push_back(word);
  }
  for (const Scalar& one : scalars) words.emplace_back(one.name);
  value.require_one_of(words);
  return value.choice(quantity_words);
}

Node quantity_node(Quantity quantity, const std::vector<Scalar>& scalars) {
  const auto scalar = scalar_of(quantity);
  return scalar ? text_node("field", scalars.at(*scalar).name)
                : word_node("field", quantity, quantity_words);
}

double number_between(const Value& value, double least, double most) {
  const double number = value.number();
  if (number < least || number > most) {
    value.fail(fmt::format("must be from {:g} to {:g}, but is {:g}", least, most, number));
  }
  return number;
}

Node color_node(std::string key, Color color) {
  return text_node(std::move(key), fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b));
}

Node range_node(ValueRange range) {
  const int decimals = decimals_for(range.high - range.low, view_digits);
  return point_node("range", {rounded(range.low, decimals), rounded(range.high, decimals)});
}

}  // namespace eddyline
