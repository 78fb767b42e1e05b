#include "shapes/drawing/svg_style.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <set>

#include "expression/spelling.hpp"
#include "shapes/shape_error.hpp"
#include "shapes/text.hpp"

namespace eddyline {
namespace {

constexpr auto inherited_properties = std::to_array<std::string_view>(
    {"color", "fill", "fill-opacity", "fill-rule", "marker", "marker-end", "marker-mid",
     "marker-start", "stroke", "stroke-dasharray", "stroke-linecap", "stroke-linejoin",
     "stroke-miterlimit", "stroke-opacity", "stroke-width", "visibility"});

constexpr auto own_properties =
    std::to_array<std::string_view>({"clip-path", "display", "filter", "mask", "opacity",
                                     "transform", "transform-origin", "vector-effect"});

bool is_among(std::string_view name, const auto& names) {
  return std::ranges::find(names, name) != names.end();
}

double opacity_of(std::string_view text) {
  const double number = take_number(text).value_or(1);
  return text == "%" ? number / 100 : number;
}

/// Red, green, blue and maybe alpha, from 0 to 1, if the colour is #... or rgb(...).
std::vector<double> channels_of(std::string_view color) {
  std::vector<double> channels;
  if (color.starts_with('#')) {
    const std::size_t digits = color.size() < 7 ? 1 : 2;
    for (std::size_t n = 1; n + digits <= color.size(); n += digits) {
      const std::string hex(color.substr(n, digits));
      channels.push_back(std::strtol(hex.c_str(), nullptr, 16) / (digits == 1 ? 15.0 : 255.0));
    }
  } else if (color.starts_with("rgb")) {
    take_until(color, '(');
    while (!color.empty()) {
      if (const std::optional<double> number = take_number(color)) {
        channels.push_back(*number / (color.starts_with('%') ? 100 : 255));
      } else {
        color.remove_prefix(1);
      }
    }
  }
  return channels;
}

SvgPaint paint_of(std::string_view color) {
  constexpr double nearly_white = 0.95;
  if (color == "none" || color == "transparent") return SvgPaint::none;
  if (color == "white") return SvgPaint::white;
  const std::vector<double> channels = channels_of(color);
  if (channels.size() < 3) return SvgPaint::solid;
  if (channels.size() > 3 && channels[3] <= 0) return SvgPaint::none;
  const double darkest = std::min({channels[0], channels[1], channels[2]});
  return darkest >= nearly_white ? SvgPaint::white : SvgPaint::solid;
}

std::string without_comments(std::string_view css) {
  std::string plain;
  for (std::size_t start = css.find("/*"); start != std::string::npos; start = css.find("/*")) {
    plain += css.substr(0, start);
    const std::size_t end = css.find("*/", start + 2);
    css.remove_prefix(end == std::string::npos ? css.size() : end + 2);
  }
  return plain += css;
}

/// Removes a block whose { is already taken, and returns what it holds.
std::string_view take_block(std::string_view& css) {
  std::size_t size = 0;
  for (int depth = 1; size < css.size(); ++size) {
    if (css[size] == '{') ++depth;
    if (css[size] == '}' && --depth == 0) break;
  }
  const std::string_view block = css.substr(0, size);
  css.remove_prefix(std::min(size + 1, css.size()));
  return block;
}

bool is_simple(std::string_view selector) {
  return !selector.empty() && selector.front() != '@' &&
         selector.find_first_of(" \t\n.#:[>+~(", 1) == std::string::npos;
}

}  // namespace

std::string_view svg_name(pugi::xml_node element) {
  const std::string_view name = element.name();
  return name.starts_with("svg:") ? name.substr(4) : name;
}

SvgStyle SvgStyle::inherited() const {
  SvgStyle style = *this;
  std::erase_if(style.values_, [](auto& entry) { return is_among(entry.first, own_properties); });
  return style;
}

void SvgStyle::set(std::string_view name, std::string_view value) {
  constexpr std::size_t longest_inherited = 100;  // or each descendant would copy any amount
  const bool own = is_among(name, own_properties);
  if (!own && !is_among(name, inherited_properties)) return;
  value = without_blanks(value.substr(0, value.find('!')));
  if (value.empty() || value == "inherit") return;
  values_[std::string(name)] = name == "transform"
                                   ? std::string(value)
                                   : lower_case(own ? value : value.substr(0, longest_inherited));
}

void SvgStyle::set_all(std::string_view declarations) {
  const std::string plain = without_comments(declarations);
  for (std::string_view rest = plain; !rest.empty();) {
    std::string_view value = take_until(rest, ';');
    const std::string_view name = without_blanks(take_until(value, ':'));
    if (name.starts_with('&')) {
      throw ShapeError("a style refers to an XML entity; save the drawing as plain SVG");
    }
    set(lower_case(name), value);
  }
}

std::string_view SvgStyle::operator[](std::string_view name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? std::string_view() : found->second;
}

bool SvgStyle::has(std::string_view name) const {
  return !(*this)[name].empty() && (*this)[name] != "none";
}

bool SvgStyle::is_off() const {
  return (*this)["display"] == "none" || opacity_of((*this)["opacity"]) <= 0;
}

bool SvgStyle::is_visible() const {
  return (*this)["visibility"] != "hidden" && (*this)["visibility"] != "collapse";
}

SvgPaint SvgStyle::paint(const std::string& part) const {
  const std::string_view color = (*this)[part];
  const double opacity = opacity_of((*this)[part + "-opacity"]);
  if (opacity <= 0 || (color.empty() && part == "stroke")) return SvgPaint::none;
  const SvgPaint paint = paint_of(color == "currentcolor" ? (*this)["color"] : color);
  // Faint white is a highlight, not a hole.
  const bool faint = opacity * opacity_of((*this)["opacity"]) < 0.5;
  return paint == SvgPaint::white && faint ? SvgPaint::none : paint;
}

SvgPen SvgStyle::pen(double whole) const {
  SvgPen pen;
  if (has("stroke-width")) pen.width = svg_length((*this)["stroke-width"], whole);
  if (has("stroke-linecap")) pen.cap = (*this)["stroke-linecap"];
  if (has("stroke-linejoin")) pen.join = (*this)["stroke-linejoin"];
  if (has("stroke-miterlimit")) pen.miter_limit = svg_length((*this)["stroke-miterlimit"], 1);
  return pen;
}

bool SvgSheet::add(std::string_view css) {
  const std::string plain = without_comments(css);
  bool complete = true;
  for (std::string_view rest = plain; rest.find('{') != std::string::npos;) {
    std::string_view selectors = take_until(rest, '{');
    selectors = without_blanks(selectors.substr(selectors.rfind(';') + 1));  // past any @import
    rules_.emplace_back(take_block(rest));
    if (selectors == "@font-face") continue;
    while (!selectors.empty()) {
      const std::string_view selector = without_blanks(take_until(selectors, ','));
      complete = complete && is_simple(selector);
      selectors_.emplace(selector, rules_.size() - 1);
    }
  }
  return complete;
}

SvgStyle SvgSheet::style_of(pugi::xml_node element, const SvgStyle& parent,
                            std::size_t& work) const {
  SvgStyle style = parent.inherited();
  for (const pugi::xml_attribute attribute : element.attributes()) {
    const std::string_view name = attribute.name();
    const std::string_view value = attribute.value();
    work += name.size() + value.size();
    style.set(name, value);
  }

  // The more specific selectors come later, and among equals the later rule wins.
  const auto apply = [&](const std::set<std::string>& selectors) {
    std::set<std::size_t> rules;
    for (const std::string& selector : selectors) {
      const auto [first, last] = selectors_.equal_range(selector);
      for (auto match = first; match != last; ++match, work += 16) rules.insert(match->second);
    }
    for (const std::size_t rule : rules) {
      work += rules_[rule].size();
      style.set_all(rules_[rule]);
    }
  };
  if (!rules_.empty()) {
    std::set<std::string> classes;
    for (std::string_view names = element.attribute("class").value(); !names.empty();) {
      classes.insert(std::string(".").append(take_until(names, ' ')));
    }
    apply({"*"});
    apply({std::string(svg_name(element))});
    apply(classes);
    apply({std::string("#") + element.attribute("id").value()});
  }
  style.set_all(element.attribute("style").value());
  return style;
}

}  // namespace eddyline
