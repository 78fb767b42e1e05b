// The names, links and properties of a drawing's elements.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace eddyline {

/// Without the prefix `svg:`.
std::string_view svg_name(pugi::xml_node element);
/// Its `href`, or nothing.
std::string_view svg_link(pugi::xml_node element);
/// As its own style or attribute gives it, or nothing.
std::string_view svg_property(pugi::xml_node element, const char* name);
/// The id in `url(#id)`, or nothing.
std::string_view id_in_url(std::string_view value);

void set_attribute(pugi::xml_node element, const char* name, std::string_view value);
/// Adds declarations to its style.
void add_style(pugi::xml_node element, std::string_view declarations);

/// Removes from the start of `text` the numbers of a list, and their separators.
std::vector<double> take_numbers(std::string_view& text);

std::string replaced(std::string_view text, std::string_view from, std::string_view to);

inline bool has_part(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

inline bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

}  // namespace eddyline
