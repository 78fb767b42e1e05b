// Inflows that are given by their flow rate. Their velocity waits for the bodies, which may cover a
// part of them.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "expression/arithmetic.hpp"
#include "geometry/moving/placement.hpp"
#include "geometry/solid/solids.hpp"
#include "scene/read/sections.hpp"
#include "setup/derived/boundary_pieces.hpp"

namespace eddyline {
namespace {

/// The stretches of a boundary that no fixed body covers.
std::vector<ValueRange> openings_of(const Boundary& boundary, const FlowSetup& flow) {
  if (flow.bodies.empty()) return {{boundary.from, boundary.to}};
  constexpr int looks = 4096;
  constexpr int halvings = 40;
  const Grid& grid = flow.grid;
  const Solids solids(bodies_up_to(WallMotion::sliding, flow.bodies), grid);
  const double cell = grid.smallest_width();
  const auto is_open_at = [&](double along) {
    Point at = point_on(boundary.side, grid, along);
    // A body that ends on the side covers it.
    at[normal_of(boundary.side)] += inward_of(boundary.side) * 1e-6 * cell;
    return solids.view().nearest(at, cell).distance > 0;
  };
  const auto look = [&](int n) { return std::lerp(boundary.from, boundary.to, (n + 0.5) / looks); };
  std::vector<ValueRange> openings;
  if (is_open_at(look(0))) openings.push_back({boundary.from, boundary.to});
  bool was_open = !openings.empty();
  for (int n = 1; n < looks; ++n) {
    if (is_open_at(look(n)) == was_open) continue;
    ValueRange edge{look(n - 1), look(n)};
    for (int halving = 0; halving < halvings; ++halving) {
      const double middle = (edge.low + edge.high) / 2;
      (is_open_at(middle) == was_open ? edge.low : edge.high) = middle;
    }
    if (was_open) {
      openings.back().high = edge.low;
    } else {
      openings.push_back({edge.high, boundary.to});
    }
    was_open = !was_open;
  }
  return openings;
}

/// Whether nothing holds the fluid back at this place on a side: it is a corner with the axis, or
/// with a side that has no friction.
bool is_free_end(Side side, double along, const FlowSetup& flow) {
  const Point at = point_on(side, flow.grid, along);
  if (flow.grid.reaches_axis() && at.y == 0) return true;
  return std::ranges::any_of(flow.boundaries, [&](const Boundary& next) {
    const bool is_free = next.type == BoundaryType::slip || next.type == BoundaryType::periodic;
    return is_free && normal_of(next.side) != normal_of(side) &&
           (point_on(next.side, flow.grid, next.from) == at ||
            point_on(next.side, flow.grid, next.to) == at);
  });
}

/// Poiseuille's profile across an opening, which solves ∇²u = −4.
std::string developed_profile(Side side, ValueRange opening, const FlowSetup& flow) {
  const auto [a, b] = opening;
  const bool low_is_free = is_free_end(side, a, flow);
  const bool high_is_free = is_free_end(side, b, flow);
  if (low_is_free && high_is_free) return "1";
  if (!flow.grid.axisymmetric || normal_of(side) == Axis::y) {
    return fmt::format("2*({0} - {1})*({2} - {0})", normal_of(side) == Axis::x ? 'y' : 'x',
                       low_is_free ? 2 * a - b : a, high_is_free ? 2 * b - a : b);
  }
  if (a == 0) return fmt::format("{} - y^2", b * b);
  const double wall = high_is_free ? a : b;
  const double between_walls = (b * b - a * a) / std::log(b / a);
  const double factor = low_is_free || high_is_free ? 2 * square(a + b - wall) : between_walls;
  return fmt::format("{} - y^2 + {}*log(y/{})", wall * wall, factor, wall);
}

/// Of a profile over an opening's area, by two-point Gauss quadrature.
double flow_through(const Expression& profile, Side side, ValueRange opening, const Grid& grid) {
  constexpr int pieces = 256;
  const double offset = 0.5 / std::sqrt(3.0);
  double sum = 0;
  for (int n = 0; n < pieces; ++n) {
    for (const double place : {n + 0.5 - offset, n + 0.5 + offset}) {
      const Point at = point_on(side, grid, std::lerp(opening.low, opening.high, place / pieces));
      sum += profile(at.x, at.y, 0) * grid.depth(at.y);
    }
  }
  return sum * (opening.high - opening.low) / (2 * pieces);
}

/// Several openings share the flow as parallel ducts with one pressure gradient do.
Expression velocity_for(const FlowRate& given, const Boundary& boundary,
                        const std::vector<ValueRange>& openings, const FlowSetup& flow) {
  const char along = normal_of(boundary.side) == Axis::x ? 'y' : 'x';
  std::optional<Expression> profile;
  double whole = 0;
  for (const ValueRange opening : openings) {
    std::string text = given.is_developed ? developed_profile(boundary.side, opening, flow) : "1";
    whole += flow_through(Expression::parse(text), boundary.side, opening, flow.grid);
    if (text != "1" && (opening.low > boundary.from || opening.high < boundary.to)) {
      text = fmt::format("if({0} >= {1} and {0} <= {2}, {3}, 0)", along, opening.low, opening.high,
                         text);
    }
    profile = profile && given.is_developed ? *profile + Expression::parse(text)
                                            : Expression::parse(text);
  }
  if (!profile || !std::isnormal(whole)) {
    given.location.fail(
        fmt::format("the inflow '{}' has no open area for its flow_rate to pass", boundary.name));
  }
  return given.rate * (inward_of(boundary.side) / whole) * *profile;
}

}  // namespace

void spread_flow_rates(const Value& boundaries, Setup& setup) {
  FlowSetup& flow = setup.flow;
  for (const FlowRate& given : boundaries.reading().flow_rates) {
    Boundary& boundary = flow.boundaries[given.boundary];
    const std::vector<ValueRange> openings = openings_of(boundary, flow);
    boundary.velocity[normal_of(boundary.side)] = velocity_for(given, boundary, openings, flow);
    if (!given.is_developed) continue;
    // Its mean speed, which is the reference velocity, must not count what is covered.
    boundary.from = openings.front().low;
    boundary.to = openings.back().high;
  }
}

}  // namespace eddyline
