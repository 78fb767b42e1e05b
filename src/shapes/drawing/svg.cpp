#include "shapes/drawing/svg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "expression/spelling.hpp"
#include "geometry/bounds.hpp"
#include "shapes/drawing/svg_clones.hpp"
#include "shapes/drawing/svg_elements.hpp"
#include "shapes/drawing/svg_patch.hpp"
#include "shapes/drawing/svg_style.hpp"
#include "shapes/shape_error.hpp"
#include "shapes/text.hpp"

namespace eddyline {
namespace {

/// In bytes read, with each copy counted again.
constexpr std::size_t most_work = 200'000'000;
constexpr std::size_t work_of_an_element = 400;

ShapeError too_much_work() {
  return ShapeError("the drawing has too many elements or clones to read");
}

/// What an element takes from those around it.
struct Context {
  Affine to_page;  ///< With y down.
  Point viewport;
  SvgStyle style;
};

class SvgReader : pugi::xml_tree_walker {
 public:
  explicit SvgReader(std::string_view bytes) : text_(decoded_text(bytes)) {}

  Page read() {
    const pugi::xml_node root = parse();
    document_.traverse(*this);
    current_ = root;
    try {
      if (clones_.count_drawn(root) * work_of_an_element > most_work) throw too_much_work();
      draw_page(root);
    } catch (const ShapeError& error) {
      throw ShapeError(line_at(current_.offset_debug()),
                       fmt::format("in {}, {}", quoted_excerpt(current_.name()), error.what()));
    }
    if (patches_.empty()) {
      if (notes_.empty()) {
        throw ShapeError(line_at(root.offset_debug()),
                         "nothing in the drawing is solid; give a shape on a visible layer a fill "
                         "or a stroke that is not white");
      }
      throw ShapeError(notes_[0].line, "nothing in the drawing is solid: " + notes_[0].text);
    }
    return page();
  }

  /// One of each kind, in the order that they arose.
  void add_warnings(std::vector<std::string>& warnings) const {
    for (const Note& note : notes_) {
      const std::size_t more = note.elements.size() - 1;
      warnings.push_back(fmt::format("line {}{}: {}", note.line,
                                     more > 0 ? fmt::format(" and {} more", more) : "", note.text));
    }
  }

 private:
  struct Note {
    int line = 0;
    std::string text;
    std::set<pugi::xml_node> elements;
  };

  [[nodiscard]] int line_at(std::ptrdiff_t offset) const {
    const auto before = std::string_view(text_).substr(0, std::max<std::ptrdiff_t>(offset, 0));
    return 1 + static_cast<int>(std::ranges::count(before, '\n'));
  }

  /// About the current element.
  void warn(std::string_view text) {
    auto note = std::ranges::find(notes_, text, &Note::text);
    if (note == notes_.end()) {
      note = notes_.insert(note, {line_at(current_.offset_debug()), std::string(text)});
    }
    note->elements.insert(current_);
  }

  pugi::xml_node parse() {
    if (without_blanks(text_).empty()) throw ShapeError(1, "the file is empty");
    const pugi::xml_parse_result result =
        document_.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!result) {
      throw ShapeError(line_at(result.offset), fmt::format("the file is not well-formed XML ({})",
                                                           lower_case(result.description())));
    }
    const pugi::xml_node root = document_.document_element();
    if (svg_name(root) != "svg") {
      throw ShapeError(line_at(root.offset_debug()), "the file's first element is not <svg>");
    }
    return root;
  }

  /// Gathers the ids and the style sheets, which hold wherever they stand.
  bool for_each(pugi::xml_node& node) override {
    clones_.add(node);
    if (svg_name(node) != "style") return true;
    current_ = node;
    for (const pugi::xml_node text : node.children()) {
      if (sheet_.add(text.value())) continue;
      warn(
          "style rules are left out unless they select one name, class or id; put the styles on "
          "the elements");
    }
    return true;
  }

  void draw_page(pugi::xml_node root) {
    const std::optional<Bounds> box = svg_view_box(root.attribute("viewBox").value());
    // A percentage is of a window, and there is none.
    Point size = svg_point(root, "width", "height", {});
    if (box) {
      const double aspect = box->size().x / box->size().y;
      if (size == Point{}) size = box->size();
      if (size.x == 0) size.x = size.y * aspect;
      if (size.y == 0) size.y = size.x / aspect;
    }
    if (size.x > 0 && size.y > 0 && length(size) < 1e30) page_ = {{}, size};
    if (box && !page_) throw ShapeError("the page needs a positive width and height");
    Context context{.viewport = size};
    if (enter(root, context)) draw_viewport(root, {{}, size}, context);
  }

  /// Applies the element's own style and transform. Returns false if it is not drawn.
  bool enter(pugi::xml_node element, Context& context) {
    current_ = element;
    context.style = sheet_.style_of(element, context.style, work_);
    spend(work_of_an_element);
    const SvgStyle& style = context.style;
    if (style.is_off()) return false;
    context.to_page = context.to_page * svg_transform(style["transform"]);
    if (style.has("clip-path") || style.has("mask")) {
      warn(
          "a clip or a mask is ignored, and the whole shape is solid; cut it with Path > "
          "Intersection");
    }
    if (style.has("filter")) warn("a filter is ignored; remove it with Filters > Remove Filters");
    if (style.has("transform-origin") && style.has("transform")) {
      warn("transform-origin is ignored; put it into the transform");
    }
    return true;
  }

  void draw(pugi::xml_node element, Context context, pugi::xml_node user = {}) {
    static const std::set<std::string_view> groups{"g", "a", "switch"};
    static const std::set<std::string_view> shapes{"path",    "rect",     "circle", "ellipse",
                                                   "polygon", "polyline", "line"};
    static const std::set<std::string_view> texts{"text", "flowRoot", "foreignObject"};
    const std::string_view name = svg_name(element);
    const bool is_viewport = name == "svg" || (name == "symbol" && !user.empty());
    spend(8 + name.size());
    if (!is_viewport && !groups.contains(name) && !shapes.contains(name) && !texts.contains(name) &&
        name != "use" && name != "image") {
      return;
    }
    if (!enter(element, context)) return;
    if (std::ranges::find(open_, element) != open_.end()) {
      throw ShapeError("the element holds a clone of itself");
    }
    if (open_.size() == deepest_svg_nesting) {
      throw ShapeError(
          fmt::format("groups and clones are nested over {} deep", deepest_svg_nesting));
    }
    open_.push_back(element);
    if (is_viewport) {
      draw_viewport(element, viewport_of(element, user, context.viewport), context);
    } else if (groups.contains(name)) {
      draw_children(element, context);
    } else if (name == "use") {
      draw_clone(element, context);
    } else if (context.style.is_visible()) {
      if (shapes.contains(name)) draw_shape(element, context);
      if (texts.contains(name)) warn("text is left out; convert it with Path > Object to Path");
      if (name == "image") warn("an image is left out; convert it with Path > Trace Bitmap");
    }
    open_.pop_back();
  }

  void draw_children(pugi::xml_node element, const Context& context) {
    const bool first_only = svg_name(element) == "switch";
    for (const pugi::xml_node child : element.children()) {
      ++work_;
      if (child.type() != pugi::node_element || !child.attribute("requiredExtensions").empty()) {
        continue;
      }
      draw(child, context);
      if (first_only && svg_name(child) != "title" && svg_name(child) != "desc") return;
    }
  }

  /// A <use> may give the size in place of the element that it shows.
  static Bounds viewport_of(pugi::xml_node element, pugi::xml_node user, Point outer) {
    const auto size = [&](const char* name, double whole) {
      return svg_attribute(user, name, whole)
          .value_or(svg_attribute(element, name, whole).value_or(whole));
    };
    const Point corner = svg_point(element, "x", "y", outer);
    return {corner, corner + Point{size("width", outer.x), size("height", outer.y)}};
  }

  void draw_viewport(pugi::xml_node element, Bounds viewport, Context context) {
    const std::optional<Bounds> box = svg_view_box(element.attribute("viewBox").value());
    const std::string_view rule = element.attribute("preserveAspectRatio").value();
    context.to_page = context.to_page *
                      (box ? svg_view_fit(*box, viewport, rule) : Affine{.shift = viewport.low});
    context.viewport = box.value_or(viewport).size();
    draw_children(element, context);
  }

  void draw_clone(pugi::xml_node element, Context context) {
    const pugi::xml_node original = clones_.original_of(element);
    if (original.empty()) {
      warn("a clone is left out, as its original is not in this file; use Edit > Clone > Unlink");
      return;
    }
    context.to_page =
        context.to_page * Affine{.shift = svg_point(element, "x", "y", context.viewport)};
    draw(original, context, element);
  }

  void draw_shape(pugi::xml_node element, const Context& context) {
    const SvgStyle& style = context.style;
    const std::vector<Polyline> lines = svg_lines(element, context.viewport);
    std::vector<Loop> loops;
    for (const Polyline& line : lines) {
      check_svg_points(points_ += line.points.size());
      loops.push_back(line.points);
    }
    const FillRule rule = style["fill-rule"] == "evenodd" ? FillRule::even_odd : FillRule::nonzero;
    const SvgPatch fill = svg_patch(std::move(loops), rule, context.to_page);
    const SvgPatch stroke = stroke_of(lines, context);
    // White comes first, so that it takes nothing from the rest of its own shape.
    for (const SvgPaint paint : {SvgPaint::white, SvgPaint::solid}) {
      if (style.paint("fill") == paint) lay(fill, paint);
      if (style.paint("stroke") == paint) lay(stroke, paint);
    }
    if (style["fill"].starts_with("url(") || style["stroke"].starts_with("url(")) {
      warn("a pattern or a gradient is solid throughout; give the shape a flat colour");
    }
    if (std::ranges::any_of(std::array{"marker", "marker-start", "marker-mid", "marker-end"},
                            [&](const char* name) { return style.has(name); })) {
      warn("markers are left out; convert them with Path > Stroke to Path");
    }
  }

  SvgPatch stroke_of(const std::vector<Polyline>& lines, const Context& context) {
    const SvgStyle& style = context.style;
    if (style.paint("stroke") == SvgPaint::none) return {};
    const SvgPen pen = style.pen(svg_diagonal(context.viewport));
    if (pen.width <= 0) return {};
    if (style["vector-effect"] == "non-scaling-stroke") {
      warn("a hairline, or any stroke that does not scale, is left out; give it a plain width");
      return {};
    }
    if (style.has("stroke-dasharray")) {
      warn("a dashed stroke is solid all along; convert it with Path > Stroke to Path");
    }
    std::vector<Loop> loops;
    for (const Polyline& line : lines) {
      for (Loop& loop : stroke_outline(line, pen)) {
        check_svg_points(points_ += loop.size());
        loops.push_back(std::move(loop));
      }
    }
    return svg_patch(std::move(loops), FillRule::nonzero, context.to_page);
  }

  void lay(const SvgPatch& patch, SvgPaint paint) {
    if (patch.loops.empty()) return;
    if (paint == SvgPaint::white) {
      erase(patch);
    } else if (page_ && !share_area(*page_, patch.bounds)) {
      warn("a shape off the page is left out; use Edit > Resize Page to Selection to keep it");
    } else {
      patches_.push_back(patch);
    }
  }

  void erase(const SvgPatch& white) {
    spend(patches_.size() / 8);
    for (SvgPatch& solid : patches_) {
      const std::size_t loops = solid.loops.size();
      std::size_t work = 0;
      if (!erase_white(solid, white, work)) {
        warn(
            "white erases nothing where it crosses an edge or has several outlines; cut it out "
            "with Path > Difference");
      }
      spend(work);
      if (solid.loops.size() > loops) check_svg_points(points_ += solid.loops.back().size());
    }
    std::erase_if(patches_, [](const SvgPatch& solid) { return solid.loops.empty(); });
  }

  void spend(std::size_t work) {
    work_ += work;
    if (work_ > most_work) throw too_much_work();
  }

  /// Turns y up. A drawing that gives no page has one that just holds it.
  Page page() {
    Bounds drawn = no_bounds;
    for (const SvgPatch& patch : patches_) drawn = hull(drawn, patch.bounds);
    const Bounds bounds = page_.value_or(drawn);
    Page page{bounds.size()};
    for (SvgPatch& patch : patches_) {
      for (Loop& loop : patch.loops) {
        for (Point& point : loop) point = {point.x - bounds.low.x, bounds.high.y - point.y};
      }
      page.shapes.parts.push_back({figure_of(std::move(patch.loops), patch.rule)});
    }
    return page;
  }

  std::string text_;
  pugi::xml_document document_;
  SvgClones clones_;
  SvgSheet sheet_;
  std::optional<Bounds> page_;

  pugi::xml_node current_;
  std::vector<pugi::xml_node> open_;  // the elements being drawn, outermost first
  std::size_t work_ = 0;
  std::size_t points_ = 0;
  std::vector<SvgPatch> patches_;
  std::vector<Note> notes_;
};

}  // namespace

Page read_svg(std::string_view text, std::vector<std::string>* warnings) {
  SvgReader reader(text);
  Page page = reader.read();
  if (warnings) reader.add_warnings(*warnings);
  return page;
}

}  // namespace eddyline
