#include "scene/read/bodies/shape_keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "expression/spelling.hpp"
#include "scene/read/varying.hpp"
#include "shapes/airfoil/airfoil_file.hpp"
#include "shapes/airfoil/naca.hpp"
#include "shapes/cad/dxf/dxf.hpp"
#include "shapes/cad/formats.hpp"
#include "shapes/cad/stl/stl.hpp"
#include "shapes/drawing/svg.hpp"
#include "shapes/outline.hpp"
#include "shapes/placing.hpp"
#include "shapes/point_table.hpp"
#include "shapes/raster/implicit.hpp"
#include "shapes/raster/png_mask.hpp"
#include "shapes/shape_error.hpp"

namespace eddyline {
namespace {

/// A shape's node, with its keys if it has any.
struct Given {
  std::string_view word;
  Value value;
  std::optional<Section> section;
  const Grid* grid;

  Value operator[](std::string_view key) const { return (*section)[key]; }
  [[nodiscard]] std::optional<Value> find(std::string_view key) const { return section->find(key); }
  [[nodiscard]] ShapeLibrary& library() const { return *value.reading().library; }
};

SizedShape by_height(Shape shape) {
  const double height = bounds_of(shape).size().y;
  return {std::move(shape), height};
}

/// Puts a fault that has no place of its own at `value`.
template <class Work>
auto at(const Value& value, const Work& work) {
  try {
    return work();
  } catch (const LocatedError&) {
    throw;
  } catch (const InputError& error) {
    value.node().location.fail(fmt::format("{}: {}", value.path(), error.what()));
  }
}

/// Which part of a file is read.
struct Selection {
  DxfOptions dxf;
  SlicePlane stl;

  /// Another for each.
  [[nodiscard]] std::string key() const {
    std::string text = fmt::format("{} {} {}", static_cast<int>(stl.normal),
                                   stl.at.value_or(std::nan("")), dxf.gap.value_or(-1));
    for (const std::string& layer : dxf.layers) text += fmt::format(" {}:{}", layer.size(), layer);
    return text + ';';
  }
};

Tracing trace_file(std::string_view shape_key, const Selection& selection, std::string_view bytes) {
  if (shape_key == "polygon") return Tracing{figure_of({read_polygon(bytes)})};
  if (shape_key == "airfoil") return Tracing{figure_of({read_airfoil(bytes)})};
  std::vector<std::string> warnings;
  if (shape_key == "dxf" || shape_key == "stl") {
    Figure figure = shape_key == "dxf" ? read_dxf(bytes, selection.dxf, &warnings)
                                       : read_stl(bytes, selection.stl, &warnings);
    return Tracing{std::move(figure), {}, std::move(warnings)};
  }
  Page page = shape_key == "svg" ? read_svg(bytes, &warnings) : read_png(bytes);
  return Tracing{std::move(page.shapes), page.size, std::move(warnings)};
}

/// A file may have any name, so that only explains a failure.
std::shared_ptr<const Tracing> read_selection(ShapeLibrary& library, std::string_view shape_key,
                                              const Selection& selection, const std::string& name) {
  const std::string format = fmt::format("{} {}", shape_key, selection.key());
  return library.read(name, format, [&](std::string_view bytes) {
    if (const auto refusal = unread_format_by_content(bytes)) throw ShapeError(*refusal);
    try {
      return trace_file(shape_key, selection, bytes);
    } catch (const ShapeError& error) {
      if (const auto refusal = unread_format_by_name(name)) throw ShapeError(*refusal);
      const auto usual = key_by_extension(name);
      if (!usual || usual == shape_key) throw;
      throw ShapeError(error.line(), fmt::format("{}; by its name, the file belongs under '{}'",
                                                 error.what(), *usual));
    }
  });
}

std::shared_ptr<const Tracing> read_named_file(const Given& given,
                                               const Selection& selection = {}) {
  const Value file = given["file"];
  auto tracing =
      at(file, [&] { return read_selection(given.library(), given.word, selection, file.text()); });
  for (const std::string& warning : tracing->warnings) {
    file.reading().warnings.push_back(
        {file.node().location, fmt::format("{}: {}", file.path(), warning)});
  }
  return tracing;
}

const Loop& only_loop(const Tracing& tracing) {
  return std::get<Figure>(tracing.shape).loops->front();
}

Point read_size(const Value& value, std::string_view form) {
  const auto [x, y] = value.pair(form);
  return {x.positive(), y.positive()};
}

SizedShape read_circle(const Given& given) {
  return by_height(Circle{given["center"].point(), given["radius"].positive()});
}

SizedShape read_rectangle(const Given& given) {
  return by_height(Rectangle{given["center"].point(), read_size(given["size"], "[width, height]")});
}

SizedShape read_ellipse(const Given& given) {
  return by_height(Ellipse{given["center"].point(), read_size(given["radii"], "[rx, ry]")});
}

Polygon read_points(const Value& list) {
  std::vector<Point> points;
  for (const Value& point : list.items()) points.push_back(point.point());
  drop_repeated_points(points);
  if (points.size() < 3) list.fail("must hold at least 3 different points");
  if (is_flat(points)) list.fail("lie on one line, and enclose no area");
  if (const auto edges = find_crossing(points)) {
    const Point a = points[edges->first];
    const Point b = points[edges->second];
    list.fail(fmt::format(
        "make an outline that crosses or touches itself, on the edges that start at [{:g}, {:g}] "
        "and [{:g}, {:g}]; list them in order around the body",
        a.x, a.y, b.x, b.y));
  }
  return Polygon{points};
}

SizedShape read_scaled_file(const Given& given, const Selection& selection = {}) {
  const auto file = read_named_file(given, selection);
  const auto scale = given.find("scale");
  if (!scale) return by_height(file->shape);
  const double factor = scale->positive();
  const auto scaled = [&] {
    const auto& figure = std::get<Figure>(file->shape);
    std::vector<Loop> loops = *figure.loops;
    for (Loop& loop : loops) {
      for (Point& point : loop) point = point * factor;
    }
    return Tracing{figure_of(std::move(loops), figure.rule)};
  };
  const std::string key =
      fmt::format("scaled {} {} {} {}", factor, given.word, selection.key(), given["file"].text());
  return by_height(given.library().remember(key, scaled)->shape);
}

SizedShape read_any_polygon(const Given& given) {
  if (given.section->one_of({"points", "file"}) == 1) return read_scaled_file(given);
  if (const auto scale = given.find("scale")) scale->fail("goes only with 'file'");
  return by_height(read_points(given["points"]));
}

SizedShape read_drawing(const Given& given) {
  DxfOptions options;
  if (const auto layer = given.find("layer")) {
    for (const Value& name : layer->is(Node::Kind::scalar) ? std::vector{*layer} : layer->items()) {
      options.layers.push_back(name.text());
    }
  }
  if (const auto gap = given.find("gap")) options.gap = gap->non_negative();
  return read_scaled_file(given, {.dxf = std::move(options)});
}

SizedShape read_slice(const Given& given) {
  const std::vector<std::string_view> axes{"x", "y", "z"};
  given.section->allow_one_of(axes);
  SlicePlane plane;
  for (std::size_t n = 0; n < axes.size(); ++n) {
    const auto level = given.find(axes[n]);
    if (!level) continue;
    plane.normal = static_cast<SlicePlane::Normal>(n);
    const bool is_word =
        level->is("middle") && !level->reading().parameters.contains(level->text());
    if (!is_word) plane.at = level->number();
  }
  return read_scaled_file(given, {.stl = plane});
}

SizedShape read_plate(const Given& given) {
  const Point from = given["from"].point();
  const Point to = given["to"].point();
  if (!std::isnormal(length(to - from))) given["to"].fail("must be another point than 'from'");
  const double thickness = given["thickness"].positive();
  return {at(given.value, [&] { return plate(from, to, thickness); }), length(to - from), true};
}

SizedShape read_any_airfoil(const Given& given) {
  const bool is_naca = given.section->one_of({"naca", "file"}) == 0;
  const Value source = given[is_naca ? "naca" : "file"];
  const auto sharp = given.find("sharp");
  if (sharp && !is_naca) sharp->fail("goes with 'naca'; a file gives its own trailing edge");
  const bool is_sharp = sharp && sharp->flag();
  const std::string name =
      fmt::format("{} {} {}", is_naca ? "naca" : "file", is_sharp, source.text());
  const auto from_digits = [&] {
    const TrailingEdge tail = is_sharp ? TrailingEdge::sharp : TrailingEdge::blunt;
    return Tracing{figure_of({naca_outline(source.text(), tail)})};
  };
  const auto profile = is_naca
                           ? at(source, [&] { return given.library().remember(name, from_digits); })
                           : read_named_file(given);

  const auto edge = given.find("leading_edge");
  const auto given_chord = given.find("chord");
  const auto attack = given.find("angle_of_attack");
  const double chord = given_chord ? given_chord->positive() : 1;
  const double angle = attack ? attack->number() / 180 * std::numbers::pi : 0;
  const auto turned = given.library().remember(
      fmt::format("placed {} {} {}", chord, angle, name),
      [&] { return Tracing{placed_airfoil(only_loop(*profile), {}, chord, angle)}; });
  return {shifted(turned->shape, edge ? edge->point() : Point{}), chord, true};
}

/// One of the two ranges may be only its lower edge. Returns that corner and the size.
std::pair<Point, Point> read_ranges(const Given& given, Point page) {
  Point low;
  Point size;
  for (const Axis axis : {Axis::x, Axis::y}) {
    const Value value = given[axis == Axis::x ? "x" : "y"];
    if (value.is(Node::Kind::scalar)) {
      low[axis] = value.number();
    } else {
      const ValueRange range = value.range();
      low[axis] = range.low;
      size[axis] = range.high - range.low;
    }
  }
  if (size == Point{}) {
    given.value.fail("needs a range [low, high] as x or as y, to give it a size");
  }
  if (size.x == 0) size.x = size.y * page.x / page.y;
  if (size.y == 0) size.y = size.x * page.y / page.x;
  return {low, size};
}

SizedShape read_picture(const Given& given) {
  const auto file = read_named_file(given);
  const std::pair<Point, Point> ranges = read_ranges(given, file->page);
  const Point size = ranges.second;
  const auto fit = [&] {
    return Tracing{fitted(Page{file->page, std::get<Group>(file->shape)}, {{}, size})};
  };
  const std::string key =
      fmt::format("fitted {} {} {} {}", size.x, size.y, given.word, given["file"].text());
  return by_height(shifted(given.library().remember(key, fit)->shape, ranges.first));
}

std::string implicit_key(const Expression& expression, const Grid& grid) {
  std::string key = "implicit";
  for (const Instruction& instruction : expression.code()) {
    key += fmt::format(" {}:{}", static_cast<int>(instruction.operation), instruction.value);
  }
  for (const GridAxis* axis : {&grid.x, &grid.y}) {
    key += fmt::format("; {} {} {} {}", axis->low(), axis->high(), axis->cells(), axis->periodic());
    for (int n = 1; !axis->uniform() && n < axis->cells(); ++n) {
      key += fmt::format(" {}", axis->edge(n));
    }
  }
  return key;
}

SizedShape read_implicit(const Given& given) {
  const Value& value = given.value;
  const Grid& grid = *given.grid;
  const Expression expression = value.expression(false);
  if (expression.constant()) value.fail("must depend on x or y, as in x^2 + y^2 - 1");
  const auto trace = [&] {
    read_varying(value, faces_of(grid, Axis::x), std::nullopt);
    return Tracing{trace_implicit(expression, grid)};
  };
  const auto traced =
      at(value, [&] { return given.library().remember(implicit_key(expression, grid), trace); });
  return {traced->shape, reference_length(traced->shape)};
}

struct ShapeKey {
  std::string_view word;
  std::vector<std::string_view> keys;  ///< None if it is a single value.
  SizedShape (*read)(const Given&);
};

/// The first four are in the order of Shape.
const std::vector<ShapeKey>& table() {
  static const std::vector<ShapeKey> shapes{
      {"circle", {"center", "radius"}, read_circle},
      {"rectangle", {"center", "size"}, read_rectangle},
      {"ellipse", {"center", "radii"}, read_ellipse},
      {"polygon", {"points", "file", "scale"}, read_any_polygon},
      {"plate", {"from", "to", "thickness"}, read_plate},
      {"airfoil",
       {"naca", "sharp", "file", "leading_edge", "chord", "angle_of_attack"},
       read_any_airfoil},
      {"image", {"file", "x", "y"}, read_picture},
      {"svg", {"file", "x", "y"}, read_picture},
      {"dxf", {"file", "layer", "scale", "gap"}, read_drawing},
      {"stl", {"file", "x", "y", "z", "scale"}, read_slice},
      {"implicit", {}, read_implicit},
  };
  return shapes;
}

bool has_key(std::string_view shape_key, std::string_view key) {
  const auto shape = std::ranges::find(table(), shape_key, &ShapeKey::word);
  return shape != table().end() && std::ranges::find(shape->keys, key) != shape->keys.end();
}

}  // namespace

const std::vector<std::string_view>& shape_keys() {
  static const std::vector<std::string_view> words = words_of(table());
  return words;
}

bool is_traced(const Shape& shape) {
  return std::holds_alternative<Figure>(shape) || std::holds_alternative<Group>(shape);
}

std::string_view key_of(const Shape& shape) {
  if (is_traced(shape)) {
    throw InputError("a traced shape cannot be written out; name its file instead");
  }
  return table()[shape.index()].word;
}

bool takes_a_file(std::string_view shape_key) {
  return has_key(shape_key, "file");
}

bool is_scaled_file(std::string_view shape_key, const Node& shape) {
  return has_key(shape_key, "scale") && shape.entry("file") != nullptr;
}

std::optional<std::string_view> key_by_extension(const std::string& file_name) {
  const std::string extension = lower_case(std::filesystem::path(file_name).extension().string());
  if (extension == ".png") return "image";
  for (const std::string_view key : {"svg", "dxf", "stl"}) {
    if (extension == fmt::format(".{}", key)) return key;
  }
  return std::nullopt;
}

SizedShape read_shape(std::string_view shape_key, const Value& value, const Grid& grid) {
  const ShapeKey& shape = *std::ranges::find(table(), shape_key, &ShapeKey::word);
  Given given{shape.word, value, std::nullopt, &grid};
  if (!shape.keys.empty()) given.section.emplace(value, shape.keys);
  if (value.reading().library == nullptr) return by_height(Circle{grid.bounds().center(), 1});
  return shape.read(given);
}

std::shared_ptr<const Tracing> read_shape_file(ShapeLibrary& library, std::string_view shape_key,
                                               const std::string& name) {
  return read_selection(library, shape_key, {}, name);
}

}  // namespace eddyline
