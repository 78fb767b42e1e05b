// What the <use> elements of a drawing stand for.
#pragma once

#include <cstddef>
#include <map>
#include <pugixml.hpp>
#include <string_view>

namespace eddyline {

/// Of groups and clones.
inline constexpr std::size_t deepest_svg_nesting = 200;

class SvgClones {
 public:
  /// Makes the element known by its id, if it has one.
  void add(pugi::xml_node element);

  /// Empty if the original is not in this file.
  [[nodiscard]] pugi::xml_node original_of(pugi::xml_node use) const;

  /// How many elements this one draws, with each clone counted again, found without drawing them.
  /// Hidden ones count. What is nested too deep, or within itself, does not.
  double count_drawn(pugi::xml_node element, std::size_t depth = 0);

 private:
  std::map<std::string_view, pugi::xml_node> ids_;
  std::map<pugi::xml_node, double> counts_;  // of originals
};

}  // namespace eddyline
