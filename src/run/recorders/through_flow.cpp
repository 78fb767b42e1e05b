#include "run/recorders/through_flow.hpp"

#include <cmath>

#include "flow/scalars/scalar_layout.hpp"
#include "setup/derived/boundary_pieces.hpp"

namespace eddyline {

ThroughFlow through_flow(std::span<const BoundaryFlux> boundaries) {
  struct Stream {
    double flow = 0;
    double pressure = 0;
  };
  Stream entering;
  Stream leaving;
  for (const auto [flow_rate, pressure] : boundaries) {
    if (flow_rate == 0) continue;
    Stream& stream = flow_rate > 0 ? entering : leaving;
    stream.flow += std::abs(flow_rate);
    stream.pressure += (pressure - stream.pressure) * (std::abs(flow_rate) / stream.flow);
  }
  const bool passes = entering.flow > 0 && leaving.flow > 0;
  return {entering.flow, passes ? entering.pressure - leaving.pressure : 0};
}

double area_of(const Boundary& boundary, const Grid& grid) {
  const Point middle = point_on(boundary.side, grid, (boundary.from + boundary.to) / 2);
  return (boundary.to - boundary.from) * grid.depth(middle.y);
}

}  // namespace eddyline
