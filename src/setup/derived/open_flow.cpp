#include "setup/derived/open_flow.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <ranges>
#include <variant>

#include "geometry/moving/placement.hpp"
#include "geometry/solid/outlines.hpp"
#include "grid/degree.hpp"
#include "grid/stretching.hpp"

namespace eddyline {
namespace {

struct Fineness {
  double fewest_cells;    ///< Along a body, for its shape's sake.
  double cells_in_layer;  ///< In the length L/√Re, of which a laminar layer has five.
  double growth;
  double reach;  ///< From the bodies to the sides, in a blunt body's sizes.
  double most_cells;
};

/// By Resolution.
constexpr auto finenesses = std::to_array<Fineness>({
    {14, 1.6, 1.2, 30, 50e3},
    {22, 3, 1.12, 70, 200e3},
    {40, 5.5, 1.06, 150, 1e6},
});

// A wall law spares the cells at the wall, so with a turbulence model their number does not go by
// the Reynolds number. A lifting body feels the sides from very far: at 50 chords, they add 3% to
// the drag of an airfoil.
constexpr auto slender_finenesses = std::to_array<Fineness>({
    {250, 0, 1.25, 500, 100e3},
    {500, 0, 1.2, 500, 300e3},
    {1000, 0, 1.15, 500, 1e6},
});
/// A laminar layer must be resolved, or it does not leave the wall where it should.
constexpr auto transitional_finenesses = std::to_array<Fineness>({
    {250, 1.6, 1.2, 500, 500e3},
    {500, 2.236, 1.15, 500, 1e6},
    {700, 3.2, 1.15, 500, 2e6},
});
/// Their cells are counted across the stream. They shed, and the wake must reach the outflow.
constexpr auto blunt_finenesses = std::to_array<Fineness>({
    {50, 0, 1.2, 20, 100e3},
    {100, 0, 1.12, 30, 300e3},
    {200, 0, 1.1, 50, 1e6},
});

Bounds hull_of(Bounds a, Bounds b) {
  return {{std::min(a.low.x, b.low.x), std::min(a.low.y, b.low.y)},
          {std::max(a.high.x, b.high.x), std::max(a.high.y, b.high.y)}};
}

Bounds widened(Bounds bounds, Point by) {
  return {bounds.low - by, bounds.high + by};
}

double longer_side(Bounds bounds) {
  return std::max(bounds.size().x, bounds.size().y);
}

/// Where a body may be: along the start of its path, and within its own size on a spring.
Bounds room_of(const Body& body, double speed) {
  constexpr int looks = 211;     // a prime, to meet no period's zeros
  constexpr double passes = 50;  // the time looked at, in those that the stream takes to pass it
  Bounds room = tight_bounds_of(body);
  if (wall_motion_of(body) != WallMotion::moving) return room;
  const double size = longer_side(room);
  const Movement& movement = body.movement;
  for (int look = 0; look < looks; ++look) {
    Coordinates by{};
    for (std::size_t n = 0; n < by.size(); ++n)
      by.at(n) = movement.paths.at(n).value_or(0)(0, 0, passes * size / speed * look / looks);
    if (movement.springs[turning]) by[turning] = 360.0 * look / looks;
    by[turning] *= degree;
    if (std::isfinite(by[0] + by[1] + by[turning]))
      room = hull_of(room, tight_bounds_of(displaced(body, by)));
  }
  return widened(room, {movement.springs[0] ? size : 0, movement.springs[1] ? size : 0});
}

/// About an axis, a body that is drawn above it has its mirror image too.
Bounds with_image(Bounds bounds, bool axisymmetric) {
  if (axisymmetric) bounds.low.y = -(bounds.high.y = std::max(bounds.high.y, -bounds.low.y));
  return bounds;
}

/// Along the stream, and across it.
Point size_in_stream(Body body, Point direction, bool axisymmetric) {
  body.angle -= std::atan2(direction.y, direction.x);
  return with_image(tight_bounds_of(body), axisymmetric).size();
}

/// The width that a body shows to the stream.
double frontal_width(const Body& body, const OpenFlow& flow) {
  return size_in_stream(body, flow.velocity, flow.axisymmetric).y;
}

/// A slender body and its turbulent boundary layer, which thickens as x^0.8 from the nose.
Bounds layer_box_of(const Body& body, const OpenFlow& flow) {
  constexpr double edges_along = 64;
  constexpr double least_share = 0.3;  // of the layer at the tail, for the steep flow at the nose
  const double speed = length(flow.velocity);
  const Point along = flow.velocity * (1 / speed);
  const double size = size_in_stream(body, along, flow.axisymmetric).x;
  // Twice that of a flat plate, for the pressure that rises towards the tail.
  const double layer =
      size * std::min(2 * 0.37 * std::pow(speed * size / flow.viscosity, -0.2), 0.06);
  if (wall_motion_of(body) == WallMotion::moving)
    return with_image(widened(room_of(body, speed), {layer, layer}), flow.axisymmetric);

  const std::vector<Loop> loops = loops_of(body, size / edges_along);
  double nose = HUGE_VAL;
  for (const Point at : std::views::join(loops)) nose = std::min(nose, dot(at, along));
  Bounds box = tight_bounds_of(body);
  for (const Point at : std::views::join(loops)) {
    const double share = std::max(std::pow((dot(at, along) - nose) / size, 0.8), least_share);
    box = hull_of(box, widened({at, at}, Point{layer, layer} * share));
  }
  return with_image(box, flow.axisymmetric);
}

/// A body, its boundary layer and its near wake.
Bounds fine_box_of(const Body& body, const OpenFlow& flow, bool hugs) {
  if (hugs) return layer_box_of(body, flow);
  const double speed = length(flow.velocity);
  const Bounds room = with_image(room_of(body, speed), flow.axisymmetric);
  const double size = longer_side(with_image(tight_bounds_of(body), flow.axisymmetric));
  const double width = frontal_width(body, flow);
  const double layer = std::min(std::sqrt(size * flow.viscosity / speed), size / 10);
  const Bounds near = widened(room, {0.1 * width + 1.5 * layer, 0.25 * width + 2 * layer});
  // Vortices form within two or three widths. About an axis the wake is a shorter bubble.
  const Point wake = flow.velocity * ((flow.axisymmetric ? 1.5 : 2.25) * width / speed);
  return hull_of(near, {near.low + wake, near.high + wake});
}

/// With both halves, if it lies on the axis.
double grain_of(const Body& body, const OpenFlow& flow) {
  const double size = grain_size(body.shape);
  const bool is_halved = flow.axisymmetric && tight_bounds_of(body).low.y <= 0;
  return is_halved ? std::max(size, frontal_width(body, flow)) : size;
}

double cell_size_for(const Body& body, const OpenFlow& flow, const Fineness& fineness) {
  const double size = grain_of(body, flow);
  const double reynolds = length(flow.velocity) * size / flow.viscosity;
  // A scalar's layer is thinner by the cube root of the Prandtl number, and needs half the cells.
  const double thinning = std::cbrt(flow.viscosity / flow.diffusivity) / 2;
  // A slender body's drag is mostly friction, which needs more.
  const double slenderness = 1 + std::max(0.0, 1 - 2 * frontal_width(body, flow) / size) * 0.45;
  return size /
         std::ceil(std::max(fineness.fewest_cells, fineness.cells_in_layer * std::sqrt(reynolds) *
                                                       std::max(thinning, slenderness)));
}

/// What the grid goes by.
struct Plan {
  Fineness fineness;
  double cell_size = HUGE_VAL;
  bool hugs_bodies = false;  ///< Whether the wake is too thin to need fine cells.
};

Plan laminar_plan(const OpenFlow& flow) {
  Plan plan{finenesses.at(static_cast<std::size_t>(flow.resolution))};
  for (const Body& body : flow.bodies)
    plan.cell_size = std::min(plan.cell_size, cell_size_for(body, flow, plan.fineness));
  return plan;
}

/// The largest body decides, so that a flap has the cells of its wing.
Plan turbulent_plan(const OpenFlow& flow) {
  const Body& largest = *std::ranges::max_element(
      flow.bodies, {}, [](const Body& body) { return grain_size(body.shape); });
  const bool slender = is_slender(largest, flow.velocity, flow.axisymmetric);
  const auto& if_slender = flow.has_transition ? transitional_finenesses : slender_finenesses;
  const Fineness fineness =
      (slender ? if_slender : blunt_finenesses).at(static_cast<std::size_t>(flow.resolution));
  const double grain = grain_of(largest, flow);
  const double size = slender ? grain : std::min(grain, frontal_width(largest, flow));
  const double in_layers =
      fineness.cells_in_layer * std::sqrt(length(flow.velocity) * size / flow.viscosity);
  return {fineness, size / std::max(fineness.fewest_cells, std::ceil(in_layers)), slender};
}

/// From the bodies to each side. An outflow holds nothing back, so it may be nearer, and the wake
/// then leaves sooner. A slow flow feels every side from farther away. About an axis, the effect of
/// the sides fades sooner.
Bounds reach_for(double size, double width, const OpenFlow& flow, const Plan& plan) {
  const Fineness& fineness = plan.fineness;
  if (plan.hugs_bodies && !flow.axisymmetric) {  // lift is felt as much behind as ahead
    const Point all_round = Point{size, size} * fineness.reach;
    return {all_round, all_round};
  }
  const double speed = length(flow.velocity);
  const double usual = fineness.reach * (flow.axisymmetric ? size / 4 : (size + width) / 2);
  const double viscous =
      std::min(10 * flow.viscosity / (speed * size), flow.axisymmetric ? 15.0 : 100.0);
  const auto towards = [&](double component) {
    return usual * ((is_way_out(component, speed) ? 0.4 : 1) + viscous);
  };
  return {{towards(-flow.velocity.x), towards(-flow.velocity.y)},
          {towards(flow.velocity.x), towards(flow.velocity.y)}};
}

double with_digits(double value, int digits) {
  const double unit = std::pow(10, std::floor(std::log10(value)) + 1 - digits);
  return std::round(value / unit) * unit;
}

/// To whole cells from `middle`, so that a symmetric body has a symmetric grid.
Bounds snapped(Bounds bounds, Point middle, double cell) {
  constexpr double rounding = 1e-6;
  for (const Axis axis : {Axis::x, Axis::y}) {
    const auto cells = [&](double way) { return std::ceil(way / cell - rounding) * cell; };
    bounds.low[axis] = middle[axis] - cells(middle[axis] - bounds.low[axis]);
    bounds.high[axis] = middle[axis] + cells(bounds.high[axis] - middle[axis]);
  }
  return bounds;
}

double count_of(const OpenFlowGrid& grid) {
  double count = 1;
  for (const Axis axis : {Axis::x, Axis::y}) {
    count *= count_cells(grid.domain.low[axis], grid.domain.high[axis],
                         {grid.fine.low[axis], grid.fine.high[axis], grid.cell_size, grid.growth});
  }
  return count;
}

}  // namespace

bool is_slender(const Body& body, Point direction, bool axisymmetric) {
  constexpr double widest = 0.47;  // of its length, as of a plate at 25°
  const Point size = size_in_stream(body, direction, axisymmetric);
  return size.y < widest * size.x;
}

double grain_size(const Shape& shape) {
  const auto* group = std::get_if<Group>(&shape);
  if (group == nullptr) return longer_side(bounds_of(shape));
  double largest = 0;
  for (const Part& part : group->parts) largest = std::max(largest, grain_size(part.shape));
  return largest;
}

OpenFlowGrid grid_for(const OpenFlow& flow) {
  const Plan plan = flow.is_turbulent ? turbulent_plan(flow) : laminar_plan(flow);
  const Fineness& fineness = plan.fineness;
  OpenFlowGrid grid{.growth = fineness.growth, .wanted_cell_size = with_digits(plan.cell_size, 4)};
  Bounds bodies = with_image(tight_bounds_of(flow.bodies.front()), flow.axisymmetric);
  Bounds fine = bodies;
  double width = 0;
  for (const Body& body : flow.bodies) {
    const Bounds bounds = with_image(tight_bounds_of(body), flow.axisymmetric);
    bodies = hull_of(bodies, bounds);
    fine = hull_of(fine, fine_box_of(body, flow, plan.hugs_bodies));
    width += frontal_width(body, flow);
    grid.body_size = std::max(grid.body_size, longer_side(bounds));
  }

  const Point middle = bodies.center();
  const Bounds reach =
      reach_for(longer_side(bodies), std::min(width, longer_side(bodies)), flow, plan);
  const auto with_box = [&](Point way) {
    return Point{with_digits(way.x + longer_side(fine), 2),
                 with_digits(way.y + longer_side(fine), 2)};
  };
  const double lengths_of_wake = plan.hugs_bodies ? 0.3 : 1.5;
  const Point wake = flow.velocity * (lengths_of_wake * fine.size().x / length(flow.velocity));
  const double margin = plan.hugs_bodies ? 0.4 * longer_side(fine) : 0.75 * fine.size().y;
  const Bounds view = widened(fine, {margin, margin});
  grid.view = hull_of(view, {view.low + wake, view.high + wake});
  grid.domain = {middle - with_box(reach.low), middle + with_box(reach.high)};
  if (flow.axisymmetric) grid.domain.low.y = grid.view.low.y = fine.low.y = 0;

  constexpr double coarsening = 1.05;
  for (grid.cell_size = grid.wanted_cell_size;;
       grid.cell_size = with_digits(grid.cell_size * coarsening, 3)) {
    grid.fine = snapped(fine, middle, grid.cell_size);
    // Where the cells that grow are too many alone, coarser ones at the bodies would not help.
    constexpr double fewest_in_box = 32;
    if (count_of(grid) <= fineness.most_cells || grid.cell_size * fewest_in_box > longer_side(fine))
      return grid;
  }
}

}  // namespace eddyline
