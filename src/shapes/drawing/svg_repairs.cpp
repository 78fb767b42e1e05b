#include "shapes/drawing/svg_repairs.hpp"

#include <fmt/format.h>

#include <map>
#include <ranges>
#include <set>

#include "expression/spelling.hpp"
#include "shapes/drawing/svg_elements.hpp"
#include "shapes/text.hpp"

namespace eddyline {
namespace {

/// librsvg stops at 50 levels. A drawing that comes near that keeps only its outer groups.
constexpr int safe_depth = 32;
constexpr int deepest_plain_group = 8;

/// A browser draws a list as far as it holds whole points.
void repair_points(pugi::xml_node element) {
  std::string_view rest = element.attribute("points").value();
  const std::vector<double> numbers = take_numbers(rest);
  std::string points;
  for (std::size_t n = 0; n + 1 < numbers.size(); n += 2) {
    fmt::format_to(std::back_inserter(points), "{}{},{}", n > 0 ? " " : "", numbers[n],
                   numbers[n + 1]);
  }
  if (!rest.empty() || numbers.size() % 2 != 0) set_attribute(element, svg_cut_points, "1");
  set_attribute(element, "points", points);
}

/// The names of properties may be in capitals.
void repair_style(pugi::xml_node element) {
  std::string_view rest = element.attribute("style").value();
  if (rest.empty()) return;
  std::string style;
  while (!rest.empty()) {
    const std::string_view declaration = take_until(rest, ';');
    const std::string_view name = declaration.substr(0, declaration.find(':'));
    const bool is_name = name.size() < declaration.size() && !has_part(name, "--");
    style.append(is_name ? lower_case(name) : name).append(declaration.substr(name.size())) += ';';
  }
  set_attribute(element, "style", style);
}

/// A symbol or a page has its own place and size, unless its clone gives a size.
class CloneRepair {
 public:
  void operator()(pugi::xml_node use, pugi::xml_node original) {
    const std::string_view kind = svg_name(original);
    const bool is_sized = !use.attribute("width").empty() || !use.attribute("height").empty();
    if (kind != "symbol" && (kind != "svg" || !is_sized)) return;
    // librsvg 2.54 asks the clone whether to clip.
    if (is_among(svg_property(original, "overflow"), {"", "hidden"}))
      add_style(use, "overflow:hidden");
    for (const char* side : {"width", "height"}) {
      if (!use.attribute(side) && !original.attribute(side).empty()) {
        use.append_copy(original.attribute(side));
      }
    }
    for (const char* axis : {"x", "y"}) {
      const double shift = original.attribute(axis).as_double();
      if (shift == 0) continue;
      set_attribute(use, axis, fmt::to_string(use.attribute(axis).as_double() + shift));
    }
    // Copies of pages within pages would double with each level.
    const auto is_page = [](pugi::xml_node node) { return svg_name(node) == "svg"; };
    if (kind == "svg" && !original.find_node(is_page)) {
      use.remove_attribute("xlink:href");
      set_attribute(use, "href", "#" + symbol_for(original));
    }
  }

 private:
  std::string symbol_for(pugi::xml_node page) {
    const auto [known, is_new] = ids_.emplace(page, fmt::format("page-as-symbol-{}", ids_.size()));
    if (is_new) {
      pugi::xml_node symbol = page.parent().insert_copy_after(page, page);
      symbol.set_name("symbol");
      set_attribute(symbol, "id", known->second);
    }
    return known->second;
  }

  std::map<pugi::xml_node, std::string> ids_;
};

bool is_paint_property(std::string_view name) {
  return name.starts_with("fill") || name.starts_with("stroke");
}

/// Turns a style that gives only paint into attributes.
void spread_style(pugi::xml_node group) {
  std::vector<std::pair<std::string, std::string>> declarations;
  for (std::string_view style = group.attribute("style").value(); !style.empty();) {
    std::string_view value = take_until(style, ';');
    const std::string_view name = without_blanks(take_until(value, ':'));
    if (name.empty() || (name == "display" && without_blanks(value) == "inline")) continue;
    if (!is_paint_property(name) || has_part(value, "!")) return;
    declarations.emplace_back(name, without_blanks(value));
  }
  group.remove_attribute("style");
  for (const auto& [name, value] : declarations) set_attribute(group, name.c_str(), value);
}

/// Hands a group's transform and paint to its children, if it has nothing else, and removes it.
void dissolve(pugi::xml_node group, const std::set<pugi::xml_node>& cloned) {
  if (svg_name(group) != "g" || !group.attribute("class").empty()) return;
  spread_style(group);
  const std::size_t children = std::ranges::distance(group.children());
  const auto can_hand_on = [&](pugi::xml_attribute attribute) {
    const std::string_view name = attribute.name();
    constexpr std::size_t most_copied = 1 << 16;
    return (is_among(name, {"transform", "id", "inkscape:label"}) || is_paint_property(name)) &&
           children * std::string_view(attribute.value()).size() <= most_copied;
  };
  const auto can_take = [&](pugi::xml_node child) {
    return !cloned.contains(child) && !has_part(child.attribute("style").value(), "transform");
  };
  if (!is_among(svg_name(group.parent()), {"g", "svg"}) || cloned.contains(group) ||
      !std::ranges::all_of(group.attributes(), can_hand_on) ||
      !std::ranges::all_of(group.children(), can_take)) {
    return;
  }
  group.remove_attribute("id");
  while (pugi::xml_node child = group.first_child()) {
    for (const pugi::xml_attribute given : group.attributes()) {
      const pugi::xml_attribute own = child.attribute(given.name());
      if (own.empty()) {
        child.append_copy(given);
      } else if (std::string_view(given.name()) == "transform") {
        set_attribute(child, "transform", fmt::format("{} {}", given.value(), own.value()));
      }
    }
    group.parent().insert_move_before(child, group);
  }
  group.parent().remove_child(group);
}

int depth_of(pugi::xml_node element) {
  int depth = 0;
  while (!(element = element.parent()).empty()) ++depth;
  return depth;
}

}  // namespace

void repair_svg(const std::vector<pugi::xml_node>& elements, const SvgClones& clones) {
  std::set<pugi::xml_node> cloned;
  int deepest = 0;
  for (pugi::xml_node element : elements) {
    const std::string_view name = svg_name(element);
    deepest = std::max(deepest, depth_of(element));
    repair_style(element);
    element.remove_attribute("requiredFeatures");  // which browsers ignore
    if (name == "polygon" || name == "polyline") repair_points(element);
    // Of a diagram's label in HTML and then as plain text, it is the latter that can be drawn.
    if (name == "foreignObject") set_attribute(element, "requiredExtensions", "html");
    if (name == "use") cloned.insert(clones.original_of(element));
  }
  CloneRepair repair_clone;
  for (const pugi::xml_node element : elements | std::views::reverse) {
    if (svg_name(element) == "use") repair_clone(element, clones.original_of(element));
  }
  if (deepest <= safe_depth) return;
  for (const pugi::xml_node element : elements) {
    if (depth_of(element) > deepest_plain_group) dissolve(element, cloned);
  }
}

}  // namespace eddyline
