#include "shapes/drawing/svg_warnings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "expression/spelling.hpp"
#include "shapes/drawing/svg_elements.hpp"
#include "shapes/drawing/svg_repairs.hpp"
#include "shapes/text.hpp"

namespace eddyline {
namespace {

/// What follows the last `start` in the text, up to any of `ends`.
std::string_view after(std::string_view text, std::string_view start, std::string_view ends) {
  const std::size_t at = text.rfind(start);
  text = at == std::string_view::npos ? "" : text.substr(at + start.size());
  return without_blanks(text.substr(0, text.find_first_of(ends)));
}

bool has_letters(pugi::xml_node node) {
  return !without_blanks(node.value()).empty();
}

/// Whether a declaration or an attribute changes what is drawn.
bool matters(std::string_view name, std::string_view value) {
  if (is_among(value, {"", "none", "auto", "normal", "0px 0px"})) return false;
  if (is_among(name, {"x", "y"}) && has_part(value, " ")) return false;  // the places of letters
  if (is_among(value, {"initial", "unset"})) return name == "fill" || name == "stroke";
  return is_among(name, {"fill",    "stroke",      "color",
                         "opacity", "visibility",  "d",
                         "r",       "rx",          "ry",
                         "cx",      "cy",          "x",
                         "y",       "width",       "height",
                         "rotate",  "scale",       "translate",
                         "filter",  "offset-path", "mix-blend-mode"}) ||
         std::ranges::any_of(
             std::array{"fill-", "stroke-", "stop-", "clip-", "mask", "marker", "transform"},
             [&](const char* start) { return name.starts_with(start); });
}

class Warner {
 public:
  explicit Warner(const SvgDocument& document)
      : document_(document), has_dashes_(document.line_with("dasharray") > 0) {}

  std::vector<SvgWarning> warnings_for(const SvgRendering& rendering) {
    const pugi::xml_node root = document_.root();
    const std::string paper = lower_case(fmt::format("{}{}", svg_property(root, "background-color"),
                                                     svg_property(root, "background")));
    if (!is_among(paper, {"", "none", "transparent", "white", "#fff", "#ffffff",
                          "rgb(255, 255, 255)", "rgb(255,255,255)"})) {
      warn(root, "the page's background is taken to be white; draw a rectangle to make it solid");
    }
    if (!svg_property(root, "transform").empty()) {
      warn(root, "the page's transform is about its corner, where a browser takes its centre");
    }
    if (document_.left_clip_line() > 0) {
      add("a clip's own clip is ignored, and its shapes may cancel; cut with Path > Intersection",
          [&] { return document_.left_clip_line(); });
    }
    look_at(root);
    read_log(rendering.log);
    look_at(rendering.reply);
    return std::move(warnings_);
  }

 private:
  /// `line` is called only for the first of a kind, since it counts through the file.
  template <class Line>
  void add(std::string_view text, const Line& line) {
    constexpr std::size_t most_kinds = 20;
    const auto known = std::ranges::find(warnings_, text, &SvgWarning::text);
    if (known != warnings_.end()) {
      ++known->places;
    } else if (warnings_.size() < most_kinds) {
      warnings_.emplace_back().text = text;
      warnings_.back().line = line();
    }
  }

  void warn(pugi::xml_node element, std::string_view text) {
    add(text, [&] { return document_.line_of(element); });
  }

  /// At the first line that holds the excerpt.
  void warn(std::string_view excerpt, std::string_view text) {
    add(text, [&] { return document_.line_with(excerpt); });
  }

  void look_at(pugi::xml_node element) {
    const std::string_view name = svg_name(element);
    if (svg_property(element, "display") == "none" || name == "metadata") return;
    if (name == "foreignObject") {
      const auto shows = [](pugi::xml_node node) {
        return has_letters(node) || svg_name(node) == "img";
      };
      if (!element.find_node(shows).empty()) {
        warn(element, "HTML is left out, for any plain text beside it; export labels as SVG text");
      }
      return;
    }
    look_at_text(element, name);
    look_at_link(element, name);
    look_at_paint(element, name);
    if (name.starts_with("animate") || name == "set" || name == "script") {
      warn(element, "animations and scripts are not run");
    }
    for (const pugi::xml_node child : element.children()) {
      if (child.type() == pugi::node_element) look_at(child);
    }
  }

  void look_at_text(pugi::xml_node element, std::string_view name) {
    if (!is_among(name, {"text", "tspan", "textPath", "flowRoot"}) ||
        !element.find_node(has_letters)) {
      return;
    }
    if (name == "textPath" || name == "flowRoot") {
      warn(element,
           "text on a path or in a frame is left out; convert it with Path > Object to Path");
      return;
    }
    if (name == "text") {
      warn(element,
           "text is set in DejaVu Sans; to keep another font, convert it with Path > Object to "
           "Path");
    }
    const auto is_list = [&](const char* key) {
      return without_blanks(element.attribute(key).value()).find_first_of(" ,") !=
             std::string::npos;
    };
    if (std::ranges::any_of(std::array{"x", "y", "dx", "dy"}, is_list) ||
        !element.attribute("rotate").empty() || !element.attribute("textLength").empty()) {
      warn(element, "letters are not placed one by one; convert them with Path > Object to Path");
    }
  }

  void look_at_link(pugi::xml_node element, std::string_view name) {
    const std::string_view link = svg_link(element);
    if (name == "a" || link.empty() || link.starts_with('#')) return;
    if (!link.starts_with("data:")) {
      warn(element, "what is in another file is left out; embed it, or use Edit > Clone > Unlink");
    } else if (name == "image") {
      warn(element, "an image is solid wherever it is not white; hide it if it is only a guide");
    }
  }

  void look_at_paint(pugi::xml_node element, std::string_view name) {
    const std::string_view sheet = name == "style" ? element.text().get() : "";
    const auto sets = [&](const char* key) {
      return !is_among(svg_property(element, key), {"", "none"}) ||
             !is_among(after(sheet, fmt::format("{}:", key), ";}"), {"", "none"});
    };
    if (sets("filter")) {
      warn(element, "a blur or a shadow is solid as far as it shows; see Filters > Remove Filters");
    }
    if (sets("vector-effect")) {
      warn(element, "a stroke that does not scale has no definite width; give it a plain one");
    }
    if (sets("pathLength") && has_dashes_) {
      warn(element, "dashes are measured without pathLength; use Path > Stroke to Path");
    }
    if (!element.attribute("transform-origin").empty() && sets("transform")) {
      warn(element, "transform-origin is ignored; put it into the transform");
    }
    if (!element.attribute(svg_cut_points).empty()) {
      warn(element, "a list of points is drawn only as far as they have an x and a y");
    }
    if (has_part(sheet, "@import")) warn(element, "style sheets in other files are left out");
    if (has_part(sheet, "@keyframes")) warn(element, "animations and scripts are not run");
    const auto varies = [](pugi::xml_attribute given) { return has_part(given.value(), "var("); };
    if (has_part(sheet, "var(") || std::ranges::any_of(element.attributes(), varies)) {
      warn(element, "a variable with several values is ignored; put the values in its place");
    }
  }

  void warn_of_value(std::string_view name, std::string_view value) {
    if (!matters(lower_case(name), value) || has_part(value, "var(")) return;
    warn(value, fmt::format("{} is ignored, as it cannot be read",
                            quoted_excerpt(fmt::format("{}: {}", name, value))));
  }

  /// The log repeats itself with each rendering. Its words are those of librsvg 2.54 to 2.62.
  void read_log(std::string_view log) {
    std::set<std::pair<std::string_view, std::string_view>> seen;
    while (!log.empty()) {
      const std::string_view line = take_until(log, '\n');
      const std::string_view next = log.substr(0, log.find('\n'));
      const bool goes_on = line.starts_with("(ignoring invalid presentation attribute");
      if (line.starts_with("Invalid") || goes_on || has_part(line, "could not") ||
          has_part(line, "error") || has_part(line, "invalid") || has_part(line, "will not") ||
          has_part(line, "nonexistent") || has_part(line, "circular")) {
        if (seen.emplace(line, goes_on ? next : "").second) read_entry(line, next);
      }
    }
  }

  void read_entry(std::string_view line, std::string_view next) {
    if (line.starts_with("Invalid declaration")) {
      std::string_view value = after(line, "}, \"", ";\"\\");
      if (has_part(value, "{")) warn("<style", "style rules within others are ignored");
      const std::string_view name = without_blanks(take_until(value, ':'));
      warn_of_value(name, without_blanks(value));
    } else if (line.starts_with("(ignoring invalid presentation attribute")) {
      warn_of_value(after(line, "attribute ", ""), after(next, "value=\"", "\""));
    } else if (line.starts_with("Invalid rule")) {
      const std::string_view rule = after(line, "}, \"", "{\"\\");
      if (has_part(rule, "dark") || has_part(rule, "print") || has_part(rule, ":hover") ||
          (rule.starts_with('@') && !rule.starts_with("@media") && !rule.starts_with("@supports") &&
           !rule.starts_with("@layer"))) {
        return;
      }
      warn(rule, fmt::format("the style rule {} is ignored", quoted_excerpt(rule)));
    } else if (has_part(line, "could not parse path")) {
      warn("", fmt::format("a path is drawn only up to an {}", after(line, "path: ", "")));
    } else if (has_part(line, "unsuitable for Cairo")) {
      warn("", "a shape that lies too far out to compute with is left out");
    } else if (has_part(line, "element use") && has_part(line, "\"#")) {
      warn(after(line, "nonexistent \"", "\""), "a clone is left out, as its original is missing");
    } else if (has_part(line, "could not load image \"data:")) {
      warn("<image", "an image is left out, as its format cannot be read");
    } else if (has_part(line, "in error") ||
               has_part(line, "ignoring attribute with invalid value")) {
      warn("",
           fmt::format("a faulty attribute is ignored, or its element left out: {}",
                       quoted_excerpt(after(
                           line, has_part(line, "value: ") ? "invalid value: " : "element ", ""))));
    }
  }

  void look_at(const SvgReply& reply) {
    if (reply.is_off_page) {
      warn("", "a shape off the page is left out; use Edit > Resize Page to Selection to keep it");
    }
    if (reply.has_slivers) {
      warn("", fmt::format("fills thinner than {:.2g} px are left out; draw them as strokes",
                           reply.pixel.x));
    }
    const Point page = document_.request().page;
    constexpr double fewest_pixels = 800;
    const double pixels = std::max(page.x / reply.pixel.x, page.y / reply.pixel.y);
    if (reply.loops > 0 && page != Point{} && pixels < fewest_pixels) {
      warn("",
           fmt::format("the page is traced with only {:.0f} pixels across; remove filters, masks "
                       "and what reaches far beyond it",
                       pixels));
    }
  }

  const SvgDocument& document_;
  bool has_dashes_;
  std::vector<SvgWarning> warnings_;
};

}  // namespace

std::vector<SvgWarning> svg_warnings(const SvgDocument& document, const SvgRendering& rendering) {
  return Warner(document).warnings_for(rendering);
}

}  // namespace eddyline
