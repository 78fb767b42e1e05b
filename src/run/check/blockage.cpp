#include "run/check/blockage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>
#include <vector>

#include "geometry/solid/outlines.hpp"

namespace eddyline {
namespace {

/// Past the bodies the stream is faster by 1/(1 − share) at least, and forces go with its square.
/// That makes 30% at this share,
constexpr double severe_share = 0.126;
/// and 2% at this one.
constexpr double harmless_share = 0.01;

using Interval = std::pair<double, double>;

bool fills_side(const Boundary& boundary, const Grid& grid) {
  return boundary.to - boundary.from >= grid[other(normal_of(boundary.side))].span() * (1 - 1e-9);
}

/// The inflow that fills a side and drives the most fluid in, going by its middle. With none, a
/// `pressure` boundary that fills one.
const Boundary* main_inflow(const FlowSetup& flow) {
  const Boundary* main = nullptr;
  double fastest = -1;
  for (const Boundary& boundary : flow.boundaries) {
    const Axis normal = normal_of(boundary.side);
    if (boundary.type != BoundaryType::inflow || !fills_side(boundary, flow.grid)) {
      continue;
    }
    Point at = flow.grid.bounds().center();
    at[normal] = inward_of(boundary.side) > 0 ? flow.grid[normal].low() : flow.grid[normal].high();
    const double speed =
        inward_of(boundary.side) * boundary.velocity[normal](at.x, at.y, flow.time.end);
    if (speed > fastest) main = &boundary;
    fastest = std::max(fastest, speed);
  }
  if (main != nullptr) return main;
  const auto driver = std::ranges::find_if(flow.boundaries, [&](const Boundary& boundary) {
    return boundary.type == BoundaryType::pressure && fills_side(boundary, flow.grid);
  });
  return driver != flow.boundaries.end() ? &*driver : nullptr;
}

bool is_channel(const FlowSetup& flow, const Boundary& inflow) {
  const Axis along = normal_of(inflow.side);
  const bool may_be_developed =
      inflow.type == BoundaryType::pressure ||
      inflow.velocity[along].depends_on(along == Axis::x ? Variable::y : Variable::x);
  return may_be_developed && std::ranges::all_of(flow.boundaries, [&](const Boundary& boundary) {
           const bool is_axis = flow.grid.reaches_axis() && boundary.side == Side::bottom;
           return normal_of(boundary.side) == along || boundary.type == BoundaryType::wall ||
                  is_axis;
         });
}

/// A place across the stream, by which differences are areas: that of the disc inside a radius.
double area_up_to(double place, const Grid& grid, Axis across) {
  return grid.axisymmetric && across == Axis::y ? grid.depth(place) * std::max(place, 0.0) / 2
                                                : place;
}

/// What each loop of a body covers across the stream. A body that reaches the stream's sides is one
/// of its walls, and covers nothing.
std::vector<Interval> shadows_of(const Body& body, const Grid& grid, Axis across) {
  constexpr double edges_across = 64;  // these miss a thousandth of a circle's width
  const Bounds bounds = bounds_of(body);
  const Axis along = other(across);
  if (bounds.high[along] <= grid[along].low() || bounds.low[along] >= grid[along].high()) return {};
  std::vector<Interval> shadows;
  for (const Loop& loop : loops_of(body, length(bounds.size()) / edges_across)) {
    const auto [low, high] = std::ranges::minmax(loop, {}, [&](Point at) { return at[across]; });
    const bool starts_at_axis = across == Axis::y && grid.reaches_axis();
    if ((low[across] <= grid[across].low() && !starts_at_axis) ||
        high[across] >= grid[across].high())
      return {};
    shadows.emplace_back(area_up_to(low[across], grid, across),
                         area_up_to(high[across], grid, across));
  }
  return shadows;
}

}  // namespace

bool Blockage::is_severe() const {
  return frontal > severe_share * span;
}

std::string Blockage::description() const {
  const double share = frontal / span;
  return fmt::format("{:.2g}% of the stream{}", std::min(100 * share, 99.0),
                     share > 2 * harmless_share ? ", so forces are higher than in open air" : "");
}

std::string Blockage::warning() const {
  const double harmless = frontal / harmless_share;
  return fmt::format(
      "The blockage is {:.0f}%: the stream is squeezed between the bodies and the sides, so forces "
      "are far higher than in open air. For open air, make domain.{} span {:.4g} or more; with "
      "domain.refine that takes few cells.",
      100 * frontal / span, across == Axis::x ? 'x' : 'y',
      is_round ? std::sqrt(harmless / std::numbers::pi) : harmless);
}

std::optional<Blockage> blockage_of(const FlowSetup& flow) {
  const Boundary* inflow = main_inflow(flow);
  if (inflow == nullptr || is_channel(flow, *inflow) ||
      std::ranges::any_of(flow.bodies, &Body::inverted)) {
    return std::nullopt;
  }
  const Axis across = other(normal_of(inflow->side));
  if (flow.grid[across].periodic()) return std::nullopt;

  std::vector<Interval> shadows;
  for (const Body& body : flow.bodies) {
    const std::vector<Interval> own = shadows_of(body, flow.grid, across);
    shadows.insert(shadows.end(), own.begin(), own.end());
  }
  if (shadows.empty()) return std::nullopt;
  std::ranges::sort(shadows);
  const GridAxis& line = flow.grid[across];
  Blockage blockage{
      across, 0,
      area_up_to(line.high(), flow.grid, across) - area_up_to(line.low(), flow.grid, across),
      flow.grid.axisymmetric && across == Axis::y};
  double reached = -HUGE_VAL;
  for (const auto& [low, high] : shadows) {
    blockage.frontal += std::max(high - std::max(low, reached), 0.0);
    reached = std::max(reached, high);
  }
  return blockage;
}

}  // namespace eddyline
