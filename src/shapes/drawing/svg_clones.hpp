// How much a drawing comes to with its clones, found without drawing them.
#pragma once

#include <cstddef>
#include <map>
#include <pugixml.hpp>
#include <string>
#include <string_view>

#include "shapes/shape_error.hpp"

namespace eddyline {

/// Of groups and clones.
inline constexpr std::size_t deepest_svg_nesting = 200;

ShapeError too_deep_svg();
/// Throws ShapeError, without a line, if they are too many.
void check_svg_elements(double count);

class SvgClones {
 public:
  /// Makes the element known by its id, if it has one.
  void add(pugi::xml_node element);

  /// Empty if the original is not in this file.
  [[nodiscard]] pugi::xml_node original_of(pugi::xml_node use) const;

  /// Throws ShapeError, without a line, if the root draws too many elements, or clones that are
  /// nested too deep or within themselves. It then sets `culprit`. Hidden elements count.
  void check(pugi::xml_node root, pugi::xml_node& culprit);

 private:
  [[nodiscard]] pugi::xml_node with_id(std::string_view id) const;
  double count_drawn(pugi::xml_node element, std::size_t depth, pugi::xml_node& culprit);

  std::map<std::string, pugi::xml_node, std::less<>> ids_;
  std::map<pugi::xml_node, double> counts_;  // of originals; 0 while they are being counted
};

}  // namespace eddyline
