#include "scene/shape_keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "scene/varying.hpp"
#include "shapes/airfoil_file.hpp"
#include "shapes/drawing/svg.hpp"
#include "shapes/implicit.hpp"
#include "shapes/naca.hpp"
#include "shapes/outline.hpp"
#include "shapes/placing.hpp"
#include "shapes/png_mask.hpp"
#include "shapes/polygon_file.hpp"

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

std::shared_ptr<const Tracing> read_named_file(const Given& given) {
  const Value file = given["file"];
  auto tracing =
      at(file, [&] { return read_shape_file(given.library(), given.word, file.text()); });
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

SizedShape read_any_polygon(const Given& given) {
  const auto scale = given.find("scale");
  if (given.section->one_of({"points", "file"}) == 0) {
    if (scale) scale->fail("goes only with 'file'");
    return by_height(read_points(given["points"]));
  }
  const auto file = read_named_file(given);
  if (!scale) return by_height(file->shape);
  const double factor = scale->positive();
  const auto scaled = [&] {
    Loop loop = only_loop(*file);
    for (Point& point : loop) point = point * factor;
    return Tracing{figure_of({std::move(loop)})};
  };
  const std::string key = fmt::format("scaled {} {}", factor, given["file"].text());
  return by_height(given.library().remember(key, scaled)->shape);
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
  const std::string name = fmt::format("{} {}", is_naca ? "naca" : "file", source.text());
  const auto from_digits = [&] { return Tracing{figure_of({naca_outline(source.text())})}; };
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
      {"airfoil", {"naca", "file", "leading_edge", "chord", "angle_of_attack"}, read_any_airfoil},
      {"image", {"file", "x", "y"}, read_picture},
      {"svg", {"file", "x", "y"}, read_picture},
      {"implicit", {}, read_implicit},
  };
  return shapes;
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
  const auto shape = std::ranges::find(table(), shape_key, &ShapeKey::word);
  return shape != table().end() && std::ranges::find(shape->keys, "file") != shape->keys.end();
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
  return library.read(name, shape_key, [&](std::string_view bytes) {
    if (shape_key == "polygon") return Tracing{figure_of({read_polygon(bytes)})};
    if (shape_key == "airfoil") return Tracing{figure_of({read_airfoil(bytes)})};
    std::vector<std::string> warnings;
    Page page = shape_key == "svg" ? read_svg(bytes, &warnings) : read_png(bytes);
    return Tracing{std::move(page.shapes), page.size, std::move(warnings)};
  });
}

}  // namespace eddyline
