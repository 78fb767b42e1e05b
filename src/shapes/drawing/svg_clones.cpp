#include "shapes/drawing/svg_clones.hpp"

#include <fmt/format.h>

#include "shapes/drawing/svg_elements.hpp"

namespace eddyline {
namespace {

constexpr double most_elements = 200'000;

/// Whether it is drawn anew for each element that names it in a property.
bool is_paint(pugi::xml_node element) {
  return is_among(svg_name(element), {"pattern", "mask", "clipPath", "marker"});
}

}  // namespace

ShapeError too_deep_svg() {
  return ShapeError(fmt::format("groups and clones are nested over {} deep", deepest_svg_nesting));
}

void check_svg_elements(double count) {
  if (count <= most_elements) return;
  throw ShapeError(
      fmt::format("the drawing has too many elements: over {} with its clones", most_elements));
}

void SvgClones::add(pugi::xml_node element) {
  const std::string_view id = element.attribute("id").value();
  if (!id.empty()) ids_.emplace(id, element);
}

pugi::xml_node SvgClones::original_of(pugi::xml_node use) const {
  const std::string_view link = svg_link(use);
  return link.starts_with('#') ? with_id(link.substr(1)) : pugi::xml_node{};
}

pugi::xml_node SvgClones::with_id(std::string_view id) const {
  const auto found = ids_.find(id);
  return found == ids_.end() ? pugi::xml_node{} : found->second;
}

void SvgClones::check(pugi::xml_node root, pugi::xml_node& culprit) {
  check_svg_elements(count_drawn(root, 0, culprit));
}

double SvgClones::count_drawn(pugi::xml_node element, std::size_t depth, pugi::xml_node& culprit) {
  if (element.type() != pugi::node_element) return 0;
  const auto fail = [&](const ShapeError& error) {
    culprit = element;
    return error;
  };
  if (depth > deepest_svg_nesting) throw fail(too_deep_svg());
  const std::string_view name = svg_name(element);
  const bool may_be_cloned = !element.attribute("id").empty();
  if (may_be_cloned) {
    const auto [known, is_new] = counts_.emplace(element, 0);
    if (known->second > 0) return known->second;
    if (!is_new && is_paint(element)) return 0;  // a browser ignores that link
    if (!is_new) throw fail(ShapeError("the element holds a clone of itself"));
  }
  double count = 1;
  for (const char* property :
       {"fill", "stroke", "mask", "clip-path", "marker-start", "marker-mid", "marker-end"}) {
    const pugi::xml_node paint = with_id(id_in_url(svg_property(element, property)));
    if (is_paint(paint)) count += count_drawn(paint, depth + 1, culprit);
  }
  if (name == "use") {
    count += count_drawn(original_of(element), depth + 1, culprit);
  } else if (is_among(name, {"g", "a", "svg", "symbol", "switch"}) || is_paint(element)) {
    for (const pugi::xml_node child : element.children()) {
      if (svg_name(child) != "symbol" && !is_paint(child))
        count += count_drawn(child, depth + 1, culprit);
    }
  }
  if (may_be_cloned) counts_[element] = count;
  return count;
}

}  // namespace eddyline
