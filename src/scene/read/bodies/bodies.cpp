// `bodies`: the solids in the flow, and how each is put together from shapes.

#include "scene/read/bodies/bodies.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "expression/rate.hpp"
#include "geometry/movement.hpp"
#include "geometry/moving/placement.hpp"
#include "grid/degree.hpp"
#include "scene/read/bodies/shape_keys.hpp"
#include "scene/read/limits.hpp"
#include "scene/read/names.hpp"
#include "scene/read/physics/turbulence.hpp"
#include "scene/read/sections.hpp"
#include "scene/read/varying.hpp"

namespace eddyline {
namespace {

void read_motion(const Value& value, Movement& movement) {
  const Section keys(value, {coordinate_names.begin(), coordinate_names.end()});
  for (std::size_t n = 0; n < coordinate_names.size(); ++n) {
    const auto given = keys.find(coordinate_names.at(n));
    if (!given) continue;
    const Expression& path = movement.paths.at(n).emplace(given->expression_of_time());
    if (!std::isfinite(path(0, 0, 0) + rate_of(path, 0)))
      given->fail("is not finite at t = 0, or its rate is not");
  }
  if (movement == Movement{})
    value.fail("needs at least one of x, y and angle, as in {y: 0.2*sin(t)}");
}

Spring read_spring(const Value& value, bool turns) {
  Spring spring;
  if (value.is("free")) return spring;
  const Section keys(value, {"stiffness", "damping", "load", "velocity"});
  if (const auto stiffness = keys.find("stiffness")) spring.stiffness = stiffness->non_negative();
  if (const auto damping = keys.find("damping")) spring.damping = damping->non_negative();
  if (const auto load = keys.find("load")) spring.load = load->number();
  if (const auto velocity = keys.find("velocity")) {
    spring.velocity = velocity->number() * (turns ? degree : 1);
  }
  return spring;
}

void read_mount(const Value& value, Movement& movement) {
  const Section keys(value, {"mass", "inertia", "x", "y", "angle"});
  for (std::size_t n = 0; n < coordinate_names.size(); ++n) {
    const auto given = keys.find(coordinate_names.at(n));
    if (!given) continue;
    if (movement.paths.at(n))
      given->fail("is set by the body's motion too; give it in only one of the two");
    movement.springs.at(n) = read_spring(*given, n == turning);
  }
  if (!movement.is_mounted()) {
    value.fail(
        "needs at least one of x, y and angle, as in {mass: 2, y: {stiffness: 5}}; one with no "
        "spring is 'free'");
  }
  if (keys.find("mass") || movement.springs[0] || movement.springs[1])
    movement.mass = keys["mass"].positive();
  if (keys.find("inertia") || movement.springs[turning])
    movement.inertia = keys["inertia"].positive();
}

void read_surface(const Value& value, const Grid& grid, Body& body) {
  const Section keys(value, {"normal", "tangential", "w"});
  if (value.entries().empty()) value.fail("needs normal or tangential, as in {normal: 0.1}");
  if (const auto swirl = find_swirl(keys, grid)) body.swirl = swirl->expression(true);
  for (const bool is_normal : {true, false}) {
    const auto given = keys.find(is_normal ? "normal" : "tangential");
    if (!given) continue;
    try {
      for (ExpressionMode& mode : modes_of(given->expression(true), value.reading().parameters))
        body.surface.push_back({std::move(mode), is_normal});
    } catch (const ExpressionError& error) {
      given->fail(fmt::format("cannot be used: {}", error.what()));
    }
  }
}

constexpr std::int64_t most_copies = 10'000;

/// A body or an item of its `shapes`.
struct Piece {
  SizedShape sized;
  double angle = 0;
  Point pivot;
};

std::vector<std::string_view> joined(std::vector<std::string_view> keys,
                                     std::initializer_list<std::string_view> more) {
  keys.insert(keys.end(), more);
  return keys;
}

const std::vector<std::string_view>& shape_choices() {
  static const auto keys = joined(shape_keys(), {"shapes"});
  return keys;
}

const std::vector<std::string_view>& piece_keys() {
  static const auto keys = joined(shape_choices(), {"angle", "pivot", "repeat", "offset"});
  return keys;
}

/// Called before copies are made, so that no scene can fill the memory.
void count_in(const Value& value, const Shape& shape, std::size_t copies) {
  const ShapeLoad load = load_of(shape);
  SceneReading& reading = value.reading();
  reading.parts += load.parts * copies;
  reading.points += load.points * copies;
  if (reading.parts > most_shapes) {
    value.fail(
        fmt::format("brings the scene to {} shapes; it may have {}", reading.parts, most_shapes));
  }
  if (reading.points > most_outline_points) {
    value.fail(fmt::format("brings the scene's outlines to {} points; they may have {}",
                           reading.points, most_outline_points));
  }
}

Piece read_piece(const Value& value, const Section& keys, const Grid& grid);

/// A wing with its flap goes by the wing's chord.
SizedShape read_union(const Value& list, const Grid& grid) {
  Group group;
  SizedShape first;
  for (const Value& item : list.items()) {
    Piece piece = read_piece(item, Section(item, piece_keys()), grid);
    if (group.parts.empty()) first = {{}, piece.sized.length, piece.sized.is_chord};
    group.parts.push_back({std::move(piece.sized.shape), piece.angle, piece.pivot});
  }
  if (group.parts.empty()) list.fail("must list at least one shape");
  const bool follows_first = first.is_chord || group.parts.size() == 1;
  first.shape = std::move(group);
  if (!follows_first) first.length = bounds_of(first.shape).size().y;
  return first;
}

void repeat_around(const Value& around, Piece& piece) {
  const std::int64_t count = around.integer(1, most_copies);
  const Shape& shape = piece.sized.shape;
  if (const auto* circle = std::get_if<Circle>(&shape);
      circle != nullptr && count > 1 && circle->center == piece.pivot) {
    around.fail(
        "turns the circle about its own centre; give a 'pivot' for the copies to go around");
  }
  count_in(around, shape, count - 1);
  Group group;
  for (std::int64_t n = 0; n < count; ++n) {
    group.parts.push_back({shape, 2 * std::numbers::pi * n / count, piece.pivot});
  }
  piece.sized.shape = std::move(group);
}

/// Returns the way from the first copy to the middle of them all.
Point repeat_in_rows(const Section& keys, Piece& piece) {
  const auto [across, up] = keys["count"].pair("[columns, rows]");
  const std::int64_t columns = across.integer(1, most_copies);
  const std::int64_t rows = up.integer(1, most_copies);
  const Point step = keys["step"].point();
  if ((columns > 1 && step.x == 0) || (rows > 1 && step.y == 0)) {
    keys["step"].fail("must not be 0 along an axis that has several copies");
  }
  const Shape& shape = piece.sized.shape;
  count_in(keys["count"], shape, columns * rows - 1);
  Group group;
  for (std::int64_t j = 0; j < rows; ++j) {
    for (std::int64_t i = 0; i < columns; ++i) {
      const Point shift{step.x * i, step.y * j};
      group.parts.push_back({shifted(shape, shift), 0, piece.pivot + shift});
    }
  }
  piece.sized.shape = std::move(group);
  return Point{step.x * (columns - 1), step.y * (rows - 1)} * 0.5;
}

void repeat(const Value& value, bool has_pivot, Piece& piece) {
  const Section keys(value, {"count", "step", "around"});
  if (keys.one_of({"count", "around"}) == 0) {
    const Point to_middle = repeat_in_rows(keys, piece);
    if (!has_pivot) piece.pivot = piece.pivot + to_middle;
  } else {
    keys.allow_one_of({"around", "step"});
    repeat_around(keys["around"], piece);
  }
}

Piece read_piece(const Value& value, const Section& keys, const Grid& grid) {
  const std::string_view key = shape_choices()[keys.one_of(shape_choices())];
  Piece piece{key == "shapes" ? read_union(keys[key], grid) : read_shape(key, keys[key], grid)};
  if (key != "shapes") count_in(value, piece.sized.shape, 1);
  if (const auto angle = keys.find("angle")) piece.angle = angle->number() / 180 * std::numbers::pi;
  const auto pivot = keys.find("pivot");
  piece.pivot = pivot ? pivot->point() : center_of(piece.sized.shape);
  if (const auto copies = keys.find("repeat")) repeat(*copies, pivot.has_value(), piece);
  if (const auto offset = keys.find("offset")) {
    piece.sized.shape = shifted(std::move(piece.sized.shape), offset->point());
    piece.pivot = piece.pivot + offset->point();
  }
  const Point size = bounds_of(piece.sized.shape).size();
  if (!std::isfinite(size.x + size.y + piece.pivot.x + piece.pivot.y)) {
    value.fail("is too large to compute with");
  }
  return piece;
}

/// Along a periodic axis no part of a body is outside, so all of its outline is followed.
void check_periodic_length(const Value& value, const Body& body, const Grid& grid) {
  constexpr double most_cells = 3e7;
  const Point size = bounds_of(body).size();
  for (const Axis axis : {Axis::x, Axis::y}) {
    const GridAxis& along = grid[axis];
    if (!along.periodic() || size[axis] / along.span() * along.cells() <= most_cells) continue;
    value.fail(
        fmt::format("is over {:g} cells long on a periodic axis; one period will do", most_cells));
  }
}

bool lies_outside(const Body& body, const Grid& grid) {
  const Bounds bounds = bounds_of(body);
  const auto outside_along = [&](Axis axis) {
    return !grid[axis].periodic() &&
           (bounds.high[axis] <= grid[axis].low() || bounds.low[axis] >= grid[axis].high());
  };
  return outside_along(Axis::x) || outside_along(Axis::y);
}

}  // namespace

const std::vector<std::string_view>& body_keys() {
  static const auto keys =
      joined(piece_keys(), {"name", "invert", "motion", "mount", "surface", "roughness"});
  return keys;
}

std::string_view shape_key_in(const Node& item) {
  return *std::ranges::find_if(shape_choices(),
                               [&](std::string_view key) { return item.entry(key) != nullptr; });
}

Body read_body(const Value& value, const Section& keys, const std::string& name, const Grid& grid) {
  Piece piece = read_piece(value, keys, grid);
  if (!value.reading().body_length) value.reading().body_length = piece.sized.length;
  Body body{name, std::move(piece.sized.shape), piece.angle, piece.pivot};
  if (const auto invert = keys.find("invert")) {
    body.inverted = invert->flag();
  }
  if (const auto motion = keys.find("motion")) read_motion(*motion, body.movement);
  if (const auto mount = keys.find("mount")) read_mount(*mount, body.movement);
  if (const auto surface = keys.find("surface")) read_surface(*surface, grid, body);
  body.roughness = read_roughness(keys);
  check_periodic_length(value, body, grid);
  if (!lies_outside(body, grid) || wall_motion_of(body) == WallMotion::moving) return body;
  if (body.inverted) value.fail("lies outside the domain, so inverted it would fill all of it");
  value.warn("lies outside the domain, and has no effect");
  return body;
}

void read_bodies(const Value& value, Setup& setup) {
  const std::vector<Value> items = value.items();
  Names names("body", Names::Use::file);
  std::size_t mounted = 0;
  for (std::size_t n = 0; n < items.size(); ++n) {
    const std::string name = names.add_item_of(value, n);
    const Value item = value.child(items[n].node(), name);
    setup.flow.bodies.push_back(read_body(item, Section(item, body_keys()), name, setup.flow.grid));
    if (setup.flow.bodies.back().movement.is_mounted() && ++mounted > most_mounted_bodies) {
      item.fail(
          fmt::format("is one too many: at most {} bodies may have a mount", most_mounted_bodies));
    }
  }
}

}  // namespace eddyline
