#include "run/check/result_warnings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "flow/boundary/boundary_layout.hpp"
#include "geometry/bounds.hpp"
#include "geometry/solid/outlines.hpp"
#include "geometry/solid/solids.hpp"
#include "output/coefficients.hpp"
#include "output/layout.hpp"
#include "run/check/blockage.hpp"
#include "run/check/resolution.hpp"
#include "run/check/turbulence_warnings.hpp"
#include "run/recorders/through_flow.hpp"
#include "run/units.hpp"
#include "setup/derived/flow_regime.hpp"
#include "setup/derived/surroundings.hpp"

namespace eddyline {
namespace {

// Reynolds numbers beyond which a laminar flow in two dimensions is far from the real one.
constexpr double most_for_blunt_body = 700;  ///< On its width.
constexpr double most_for_slender_body = 3e4;
constexpr double most_for_duct = 2000;  ///< The flow rate over the viscosity.
constexpr double most_for_wall = 5e5;   ///< On its length.
constexpr double most_for_cavity = 1e4;

/// The reference velocity, unless the flow has proved to be much faster or slower.
double typical_speed(const Setup& setup, const Findings* found) {
  constexpr double usual_peak = 1.5;  // over the mean: of a channel, and about that past a cylinder
  constexpr double highest_peak = 2.5;
  const double given = setup.reference.velocity.value_or(0);
  if (found == nullptr) return given;
  const double peak = found->fluid.max_speed.max;
  return given >= peak / highest_peak && given <= usual_peak * peak ? given : peak / usual_peak;
}

bool stands_free(const Body& body, const Grid& grid) {
  const auto [low, high] = tight_bounds_of(body);
  const auto spans = [&](Axis axis) {
    return low[axis] <= grid[axis].low() && high[axis] >= grid[axis].high();
  };
  return !body.inverted && !spans(Axis::x) && !spans(Axis::y) && meet({low, high}, grid.bounds());
}

constexpr std::string_view use_the_model = "; set 'turbulence: spalart-allmaras' for its mean";

std::string beyond_laminar(std::string_view what, double reynolds, double most,
                           std::string_view real, std::string_view cure = use_the_model) {
  return fmt::format(
      "The Reynolds number {} is {}. Above about {} a real {}, and this scene is a laminar flow in "
      "two dimensions. No grid will make these results those of the real flow{}.",
      what, format_rounded(reynolds), format_rounded(most), real, cure);
}

/// Of its largest loop: a row of grains or a word is as blunt as one of them.
Point size_of(const Body& body) {
  constexpr double edges_across = 64;
  Point largest;
  for (const Loop& loop : loops_of(body, length(bounds_of(body).size()) / edges_across)) {
    Bounds bounds = no_bounds;
    for (const Point at : loop) bounds = hull(bounds, at);
    if (length(bounds.size()) > length(largest)) largest = bounds.size();
  }
  return largest;
}

/// As it was found, or else as the inflows promise.
double duct_flow_rate(const Setup& setup, double speed, const Findings* found) {
  if (found != nullptr && found->fluid.flow_rate) return found->fluid.flow_rate->max;
  double flow_rate = 0;
  for (const Boundary& boundary : setup.flow.boundaries) {
    if (boundary.type == BoundaryType::inflow)
      flow_rate += speed * std::min(area_of(boundary, setup.flow.grid), reference_area(setup));
  }
  return flow_rate;
}

/// With both halves, if it is a body of revolution on the axis.
Point whole_size_of(const Body& body, const Grid& grid) {
  Point size = size_of(body);
  if (const Bounds bounds = tight_bounds_of(body); grid.reaches_axis() && bounds.low.y <= 0)
    size.y = 2 * bounds.high.y;
  return size;
}

/// A duct's Reynolds number is its flow rate over ν times this. In a pipe or an annulus that is a
/// quarter of the perimeter, which puts it on the hydraulic diameter.
double girth_of(const Grid& grid) {
  return grid.axisymmetric ? (grid.depth(grid.y.low()) + grid.depth(grid.y.high())) / 4 : 1;
}

std::optional<std::string> regime_warning(const Setup& setup, double speed, const Findings* found) {
  constexpr double slender = 4;
  const FlowSetup& flow = setup.flow;
  const double per_length = speed / flow.fluid.viscosity;
  const Point stream = stream_direction(setup.reference);
  const bool is_enclosed = std::ranges::any_of(flow.bodies, &Body::inverted);
  bool has_free_bodies = false;
  for (const Body& body : flow.bodies) {
    if (is_enclosed || !stands_free(body, flow.grid)) continue;
    has_free_bodies = true;
    if (per_length * length(bounds_of(body).size()) <= most_for_blunt_body) continue;
    const Point size = whole_size_of(body, flow.grid);
    const double along = std::hypot(size.x * stream.x, size.y * stream.y);
    const double across = std::hypot(size.x * stream.y, size.y * stream.x);
    const std::string what = fmt::format("of '{}'", body.name);
    if (per_length * along > most_for_slender_body) {
      return beyond_laminar(what, per_length * along, most_for_slender_body,
                            "boundary layer and wake are turbulent");
    }
    if (along < slender * across && per_length * across > most_for_blunt_body * (1 + 1e-9)) {
      return beyond_laminar(what, per_length * across, most_for_blunt_body,
                            "blunt body's wake is three-dimensional", "");
    }
  }
  if (!has_walls(flow) && flow.bodies.empty()) return std::nullopt;
  const Point domain = flow.grid.bounds().size();
  if (has_free_bodies) {
    const double reynolds = has_walls(flow) ? per_length * std::max(domain.x, domain.y) : 0;
    if (reynolds <= most_for_wall || !is_duct(flow)) return std::nullopt;
    return beyond_laminar("along the walls", reynolds, most_for_wall,
                          "boundary layer is turbulent");
  }
  if (is_duct(flow)) {
    const double reynolds =
        duct_flow_rate(setup, speed, found) / (girth_of(flow.grid) * flow.fluid.viscosity);
    if (reynolds > most_for_duct * (1 + 1e-3))
      return beyond_laminar("of the flow through the domain", reynolds, most_for_duct,
                            "duct or jet is turbulent");
  }
  const double reynolds = per_length * setup.reference.length;
  if (reynolds <= most_for_cavity * (1 + 1e-9)) return std::nullopt;
  return beyond_laminar("of the flow", reynolds, most_for_cavity,
                        "flow between walls is turbulent");
}

/// Bodies that reach an inflow's ends are the walls of a channel, and may narrow it.
std::optional<std::string> covered_inflow_warning(const FlowSetup& flow) {
  constexpr int looks = 100;
  constexpr int most_covered = 10;
  for (const Boundary& inflow : flow.boundaries) {
    if (inflow.type != BoundaryType::inflow) continue;
    const auto point = [&](double share) {
      return point_on(inflow.side, flow.grid, std::lerp(inflow.from, inflow.to, share));
    };
    std::vector<Body> near;
    std::ranges::copy_if(flow.bodies, std::back_inserter(near), [&](const Body& body) {
      return body.inverted || meet(bounds_of(body), {point(0), point(1)});
    });
    if (near.empty()) continue;
    const Solids solids(near, flow.grid);
    std::vector<int> covers(looks);  // the body at each place, or -1
    for (int look = 0; look < looks; ++look) {
      const NearestBody nearest =
          solids.view().within(point((look + 0.5) / looks), flow.grid.smallest_width());
      covers[look] = nearest.distance <= 0 ? nearest.body : -1;
    }
    const auto is_obstacle = [&](int body) {
      return body >= 0 && !near[body].inverted && body != covers.front() && body != covers.back();
    };
    const bool is_shut = std::ranges::count(covers, -1) == 0;
    const auto covered = is_shut ? looks : std::ranges::count_if(covers, is_obstacle);
    if (covered <= most_covered) continue;
    const Body& body = near[is_shut ? covers.front() : *std::ranges::find_if(covers, is_obstacle)];
    return fmt::format(
        "'{}' covers {} of the inflow '{}', and no fluid enters there. Move it clear of that side.",
        body.name, is_shut ? "all" : fmt::format("{}%", covered), inflow.name);
  }
  return std::nullopt;
}

/// Tells where the static pressure at an inlet is far below the given one. See upstream_flow.hpp.
std::optional<std::string> reservoir_warning(const FlowSetup& flow, const Findings& found) {
  if (!found.fluid.flow_rate) return std::nullopt;
  const Surroundings surroundings(flow);
  for (int number = 0; number < std::ssize(flow.boundaries); ++number) {
    const Boundary& inlet = flow.boundaries[number];
    const auto read = std::ranges::find(found.boundaries, inlet.name, &BoundarySummary::name);
    const std::optional<double> given = inlet.pressure.constant();
    if (inlet.type != BoundaryType::pressure || !given || read == found.boundaries.end() ||
        read->flow_rate.min <= 0)
      continue;
    const Point middle = point_on(inlet.side, flow.grid, (inlet.from + inlet.to) / 2);
    const double head =
        flow.fluid.density * square(read->flow_rate.mean / area_of(inlet, flow.grid)) / 2;
    // The pressure of a part of an outlet is not that outlet's mean.
    const bool is_whole =
        length(surroundings.middle_of(number) - middle) < flow.grid.smallest_width();
    if (!is_whole || *given - read->pressure.mean < head / 2) continue;
    return fmt::format(
        "No steady flow has the static pressure that is given at '{}', since it would only gather "
        "speed. That pressure has acted as a reservoir's, and the static one is {:.3g} less. To "
        "set the flow yourself, make it an inflow.",
        inlet.name, *given - read->pressure.mean);
  }
  return std::nullopt;
}

}  // namespace

std::vector<ResultWarning> result_warnings(const Setup& setup, const Findings* found) {
  const FlowSetup& flow = setup.flow;
  std::vector<ResultWarning> warnings;
  const auto add = [&](std::string_view brief, std::optional<std::string> text) {
    if (text) warnings.push_back({brief, std::move(*text)});
  };
  add("A body covers the inflow", covered_inflow_warning(flow));
  // Until the fluid has moved by a fair share of a body, its inertia makes the force at any
  // Reynolds number.
  constexpr double least_travel = 0.1;
  const double speed = typical_speed(setup, found);
  const bool has_moved = speed * flow.time.end > least_travel * setup.reference.length;
  if (has_moved && flow.has_transition()) {
    add(coarse_grid_warning,
        laminar_layer_warning(setup, setup.reference.velocity.value_or(speed)));
  } else if (has_moved && flow.is_turbulent()) {
    const std::optional<std::string> laminar = laminar_flow_warning(setup, speed);
    add("A real flow would be laminar", laminar);
    // Boundary layers go by the stream, and not by a wing's peak of suction.
    const double stream = setup.reference.velocity.value_or(speed);
    add("Transition is not modelled", transition_warning(setup, stream));
    add(coarse_grid_warning, high_y_plus_warning(setup, speed, found));
    add(coarse_grid_warning, turbulent_layer_warning(setup, stream, found));
    add(coarse_grid_warning, narrow_duct_warning(flow));
    if (!laminar) add("", low_y_plus_warning(setup, speed, found));
  } else if (has_moved) {
    add("A real flow would be turbulent or three-dimensional", regime_warning(setup, speed, found));
    add(coarse_grid_warning, thin_layer_warning(setup, speed));
  }
  add(coarse_grid_warning, small_body_warning(flow));
  add(coarse_grid_warning, path_warning(flow, found));
  if (found != nullptr) {
    if (!flow.is_turbulent()) add(coarse_grid_warning, scalar_layer_warning(flow, *found));
    add("", reservoir_warning(flow, *found));
    for (const auto& [name, statistics] : found->derived) {
      if (statistics || name.keys.front() != "results" || found->steps == 0) continue;
      add("", fmt::format("{} is not a finite number at some step of the statistics window, so it "
                          "has no statistics; see {}.",
                          name.path(), layout::quantities));
    }
  }
  const std::optional<Blockage> blockage = blockage_of(flow);
  if (blockage && blockage->is_severe()) add("", blockage->warning());
  return warnings;
}

}  // namespace eddyline
