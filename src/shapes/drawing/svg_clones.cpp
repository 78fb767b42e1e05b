#include "shapes/drawing/svg_clones.hpp"

#include "shapes/drawing/svg_style.hpp"

namespace eddyline {

void SvgClones::add(pugi::xml_node element) {
  if (const pugi::xml_attribute id = element.attribute("id")) ids_.emplace(id.value(), element);
}

pugi::xml_node SvgClones::original_of(pugi::xml_node use) const {
  const std::string_view link =
      use.attribute("href").as_string(use.attribute("xlink:href").value());
  const auto found = link.starts_with('#') ? ids_.find(link.substr(1)) : ids_.end();
  return found == ids_.end() ? pugi::xml_node{} : found->second;
}

double SvgClones::count_drawn(pugi::xml_node element, std::size_t depth) {
  if (element.type() != pugi::node_element || depth > deepest_svg_nesting) return 0;
  const std::string_view name = svg_name(element);
  const bool may_be_cloned = !element.attribute("id").empty();
  if (may_be_cloned) {
    const auto [known, is_new] = counts_.emplace(element, 0);
    if (!is_new) return known->second;
  }
  double count = 1;
  if (name == "use") {
    count += count_drawn(original_of(element), depth + 1);
  } else if (name == "g" || name == "a" || name == "svg" || name == "symbol") {
    for (const pugi::xml_node child : element.children()) {
      if (svg_name(child) != "symbol") count += count_drawn(child, depth + 1);
    }
  }
  if (may_be_cloned) counts_[element] = count;
  return count;
}

}  // namespace eddyline
