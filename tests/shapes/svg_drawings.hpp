// Small SVG drawings, and measures of what is read from them.
#pragma once

#include <string>
#include <vector>

#include "measures.hpp"
#include "shapes/drawing/svg.hpp"

namespace eddyline {

/// The content starts on line 2.
inline std::string drawing(const std::string& content,
                           const std::string& page = "viewBox='0 0 100 100'") {
  return "<svg " + page + ">\n" + content + "\n</svg>";
}

inline const std::string square_of_10 = "<rect width='10' height='10'/>";

inline std::vector<std::string> warnings_of(const std::string& content) {
  std::vector<std::string> warnings;
  read_svg(drawing(content), &warnings);
  return warnings;
}

/// Whatever the warnings.
inline double solid_in(const std::string& content) {
  return net_area(loops_in(read_svg(drawing(content))));
}

/// There must be no warning.
inline double area_in(const std::string& content) {
  std::vector<std::string> warnings;
  const Page page = read_svg(drawing(content), &warnings);
  EXPECT_THAT(warnings, testing::IsEmpty()) << content;
  return net_area(loops_in(page));
}

/// With y down again, as in the file.
inline std::vector<Loop> outlines_in(const std::string& text) {
  const Page page = read_svg(text);
  std::vector<Loop> loops = loops_in(page);
  for (Loop& loop : loops) {
    for (Point& point : loop) point.y = page.size.y - point.y;
  }
  return loops;
}

inline Loop outline_in(const std::string& text) {
  const std::vector<Loop> loops = outlines_in(text);
  EXPECT_EQ(loops.size(), 1) << text;
  return loops.at(0);
}

inline std::string svg_refusal(const std::string& text) {
  return refusal_of([&] { read_svg(text); });
}

/// Upright edges at round coordinates are exact but for this.
inline constexpr double svg_rounding = 1e-9;
/// A simple drawing on a page of 100 is sampled at least this finely.
inline constexpr double svg_pixel = 100.0 / 24000;

}  // namespace eddyline
