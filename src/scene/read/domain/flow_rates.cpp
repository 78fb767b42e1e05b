// Inflows that are given by their flow rate. Their velocity waits for the bodies, which may cover a
// part of them.
#include <fmt/format.h>

#include <cmath>
#include <string>
#include <vector>

#include "expression/arithmetic.hpp"
#include "scene/read/sections.hpp"
#include "setup/derived/boundary_pieces.hpp"
#include "setup/derived/inlets.hpp"

namespace eddyline {
namespace {

/// The one-seventh power law. At one pressure gradient, Blasius's law of friction makes the speed
/// in the middle go with the width to the power 5/7.
std::string power_law_profile(char along, ValueRange walls) {
  return fmt::format("{3}*max(min({0} - {1}, {2} - {0}), 0)^(1/7)", along, walls.low, walls.high,
                     std::pow(walls.high - walls.low, 4.0 / 7));
}

/// Across an opening. A laminar flow has Poiseuille's, which solves ∇²u = −4.
std::string developed_profile(Side side, ValueRange opening, const FlowSetup& flow) {
  const auto [a, b] = opening;
  const bool low_is_free = is_free_end(side, a, flow);
  const bool high_is_free = is_free_end(side, b, flow);
  if (low_is_free && high_is_free) return "1";
  const char along = normal_of(side) == Axis::x ? 'y' : 'x';
  const ValueRange walls{low_is_free ? 2 * a - b : a, high_is_free ? 2 * b - a : b};
  if (flow.is_turbulent()) return power_law_profile(along, walls);
  if (!flow.grid.axisymmetric || normal_of(side) == Axis::y)
    return fmt::format("2*({0} - {1})*({2} - {0})", along, walls.low, walls.high);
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
