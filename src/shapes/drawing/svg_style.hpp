// How an SVG element is painted: by its attributes, the style sheets, and what it inherits.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "shapes/drawing/svg_stroke.hpp"

namespace eddyline {

enum class SvgPaint : std::uint8_t { none, white, solid };

/// An element's name without the prefix svg.
std::string_view svg_name(pugi::xml_node element);

/// Property names, and values in lower case. The methods throw ShapeError without a line.
class SvgStyle {
 public:
  /// What a child starts from.
  [[nodiscard]] SvgStyle inherited() const;

  /// Ignores a property that has no bearing on what is solid.
  void set(std::string_view name, std::string_view value);
  /// Takes a list such as "fill:red;stroke:none".
  void set_all(std::string_view declarations);

  /// Empty if it is not set.
  std::string_view operator[](std::string_view name) const;
  /// Whether it is set, to something other than `none`.
  [[nodiscard]] bool has(std::string_view name) const;

  /// Whether neither the element nor anything in it is drawn.
  [[nodiscard]] bool is_off() const;
  [[nodiscard]] bool is_visible() const;
  /// Of "fill" or "stroke".
  [[nodiscard]] SvgPaint paint(const std::string& part) const;
  /// A width in per cent is of `whole`.
  [[nodiscard]] SvgPen pen(double whole) const;

 private:
  std::map<std::string, std::string, std::less<>> values_;
};

/// The rules of a drawing's <style> elements.
class SvgSheet {
 public:
  /// Returns false if it left out a rule whose selector is more than one name, class or id.
  bool add(std::string_view css);

  /// Adds the bytes that it reads to `work`.
  SvgStyle style_of(pugi::xml_node element, const SvgStyle& parent, std::size_t& work) const;

 private:
  std::vector<std::string> rules_;
  std::multimap<std::string, std::size_t> selectors_;  // to their rules
};

}  // namespace eddyline
