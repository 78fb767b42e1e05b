// `dye`: where colour enters the flow, and when.

#include <fmt/format.h>

#include <array>
#include <charconv>

#include "expression/spelling.hpp"
#include "scene/read/bodies/bodies.hpp"
#include "scene/read/names.hpp"
#include "scene/read/sections.hpp"

namespace eddyline {
namespace {

/// The hues are bright enough to glow on a dark picture, and far enough apart to be told from each
/// other.
constexpr auto named_colors = std::to_array<Choice<Color>>({
    {"red", {0xff, 0x45, 0x3a}},
    {"orange", {0xff, 0x8c, 0x1a}},
    {"yellow", {0xff, 0xd9, 0x33}},
    {"lime", {0xb0, 0xf0, 0x3c}},
    {"green", {0x2e, 0xd1, 0x6a}},
    {"teal", {0x14, 0xb8, 0xa8}},
    {"cyan", {0x33, 0xd6, 0xff}},
    {"blue", {0x33, 0x7a, 0xff}},
    {"purple", {0x9d, 0x5c, 0xff}},
    {"magenta", {0xf0, 0x3c, 0xd8}},
    {"pink", {0xff, 0x8f, 0xb8}},
    {"white", {0xff, 0xff, 0xff}},
    {"gray", {0x80, 0x80, 0x80}},
    {"black", {0, 0, 0}},
});

std::optional<Color> from_hex(std::string_view text) {
  if (!text.starts_with('#') || (text.size() != 4 && text.size() != 7)) return std::nullopt;
  const std::size_t digits = text.size() / 3;
  std::array<std::uint8_t, 3> channels{};
  for (std::size_t n = 0; n < channels.size(); ++n) {
    const char* first = &text[1 + n * digits];
    if (std::from_chars(first, first + digits, channels[n], 16).ptr != first + digits) {
      return std::nullopt;
    }
    if (digits == 1) channels[n] *= 0x11;
  }
  return Color{channels[0], channels[1], channels[2]};
}

DyeSource read_source(const Value& value, const std::string& name, const Grid& grid) {
  std::vector<std::string_view> allowed = body_keys();
  for (const std::string_view key : {"surface", "roughness"}) std::erase(allowed, key);
  allowed.insert(allowed.end(), {"color", "from", "until"});
  const Section keys(value, allowed);
  DyeSource source{read_body(value, keys, name, grid), read_color(keys["color"])};
  if (const auto from = keys.find("from")) source.from = from->non_negative();
  if (const auto until = keys.find("until")) {
    source.until = until->non_negative();
    if (source.until < source.from) {
      until->fail(fmt::format("must not be before 'from', which is {:g}", source.from));
    }
  }
  return source;
}

}  // namespace

Color read_color(const Value& value, std::initializer_list<std::string_view> other_words) {
  const std::string& text = value.text();
  if (const auto color = from_hex(text)) return *color;
  for (const auto& [name, color] : named_colors) {
    if (value.is(name)) return color;
  }
  std::vector<std::string_view> names = words_of(named_colors);
  names.insert(names.end(), other_words);
  const std::string advice = suggestion(text, names);
  value.fail(fmt::format(R"(must be "#rgb", "#rrggbb" or a colour's name, not {}{})",
                         in_quotes(text),
                         advice.empty() ? "; a name is one of " + alternatives(names) : advice));
}

void read_dye(const Value& value, Setup& setup) {
  const std::vector<Value> items = value.items();
  Names names("source of dye", Names::Use::label);
  for (std::size_t n = 0; n < items.size(); ++n) {
    const std::string name = names.add_item_of(value, n);
    setup.dye.sources.push_back(
        read_source(value.child(items[n].node(), name), name, setup.flow.grid));
  }
}

void read_dye_solver(const Value& value, DyeSetup& dye) {
  const Section keys(value, {"refine", "fade"});
  if (const auto refine = keys.find("refine")) {
    dye.refinement = refine->integer(1, DyeSetup::most_refinement);
  }
  if (const auto fade = keys.find("fade")) dye.fade = fade->non_negative();
}

}  // namespace eddyline
