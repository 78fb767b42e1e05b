#include "setup/derived/flow_regime.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>

#include "setup/derived/boundary_pieces.hpp"
#include "setup/derived/inlets.hpp"

namespace eddyline {
namespace {

struct Transition {
  double reynolds;
  std::string_view length;
  std::string_view subject;
};

/// By FlowKind.
constexpr auto transitions = std::to_array<Transition>({
    {5e4, "reference length", "flow past a body"},
    {4e3, "hydraulic diameter", "a duct"},
    {1e4, "reference length", "such a flow"},
});

/// The axis is no side.
bool is_clear_of_sides(const Body& body, const Grid& grid) {
  const auto [low, high] = tight_bounds_of(body);
  return low.x > grid.x.low() && high.x < grid.x.high() && high.y < grid.y.high() &&
         (low.y > grid.y.low() || grid.reaches_axis());
}

/// In the open, or in a wind tunnel.
bool has_bodies_in_stream(const FlowSetup& flow) {
  bool has_inflow = false;
  bool has_inlet = false;
  for (const Boundary& boundary : flow.boundaries) {
    if (boundary.type != BoundaryType::inflow) continue;
    if (!is_whole_side(boundary, flow.grid)) return false;
    has_inflow = true;
    has_inlet = has_inlet || is_inlet(boundary, flow);
  }
  const auto is_clear = [&](const Body& body) { return is_clear_of_sides(body, flow.grid); };
  return has_inflow && (!has_inlet || std::ranges::any_of(flow.bodies, is_clear));
}

}  // namespace

bool is_duct(const FlowSetup& flow) {
  const auto is_forced_along = [&](Axis axis) {
    return flow.grid[axis].periodic() && flow.forcing.acceleration[axis].constant() != 0.0;
  };
  const bool is_driven_by_pressure =
      std::ranges::count(flow.boundaries, BoundaryType::pressure, &Boundary::type) > 0 &&
      std::ranges::count(flow.boundaries, BoundaryType::inflow, &Boundary::type) == 0;
  return (is_vented(flow) || is_forced_along(Axis::x) || is_forced_along(Axis::y)) &&
         (has_walls(flow) || is_driven_by_pressure ||
          (!flow.zones.empty() && flow.bodies.empty()) ||
          std::ranges::any_of(flow.bodies, &Body::inverted));
}

FlowKind kind_of(const FlowSetup& flow) {
  const bool has_free_bodies =
      !flow.bodies.empty() && std::ranges::none_of(flow.bodies, &Body::inverted);
  if (has_free_bodies && has_bodies_in_stream(flow)) return FlowKind::past_bodies;
  if (is_duct(flow)) return FlowKind::duct;
  return has_free_bodies && !has_walls(flow) ? FlowKind::past_bodies : FlowKind::other;
}

Axis across_duct(const FlowSetup& flow) {
  const auto passes_along_x = [](const Boundary& boundary) {
    return normal_of(boundary.side) == Axis::x && boundary.type != BoundaryType::wall &&
           boundary.type != BoundaryType::slip;
  };
  return std::ranges::any_of(flow.boundaries, passes_along_x) ? Axis::y : Axis::x;
}

double hydraulic_diameter(const FlowSetup& flow) {
  double widest = 0;
  for (const Boundary& boundary : flow.boundaries) {
    if (boundary.type == BoundaryType::inflow)
      widest = std::max(widest, size_of_inlet(boundary, flow).hydraulic_diameter);
  }
  return widest > 0 ? widest : 2 * flow.grid[across_duct(flow)].span();
}

double Regime::threshold() const {
  return transitions.at(static_cast<std::size_t>(kind)).reynolds;
}

bool Regime::is_turbulent() const {
  constexpr double rounding = 1e-9;  // `fluid.reynolds` comes back through the viscosity
  return reynolds >= threshold() * (1 - rounding);
}

std::string Regime::description() const {
  const Transition& transition = transitions.at(static_cast<std::size_t>(kind));
  return fmt::format("the Reynolds number is {:.{}f} on the {}, and {} counts as turbulent from {}",
                     reynolds, reynolds < 10 ? 2 : 0, transition.length, transition.subject,
                     transition.reynolds);
}

Regime regime_of(const Setup& setup, FlowKind kind, double speed) {
  const double length =
      kind == FlowKind::duct ? hydraulic_diameter(setup.flow) : setup.reference.length;
  return {kind, speed * length / setup.flow.fluid.viscosity};
}

}  // namespace eddyline
