#include "flow/turbulence/wall_distance.hpp"

#include "setup/derived/boundary_pieces.hpp"

namespace eddyline {

std::vector<WallSegment> wall_segments(const FlowSetup& setup, const BoundaryLayout& layout) {
  std::vector<WallSegment> segments;
  for (const Side side : all_sides) {
    const GridAxis& line = setup.grid[other(normal_of(side))];
    const auto face = [&](int along) { return layout.face({along, static_cast<int>(side)}); };
    for (int first = 0, end = 1; first < line.cells(); first = end++) {
      const int boundary = face(first).boundary;
      while (end < line.cells() && face(end).boundary == boundary) ++end;
      if (face(first).type != BoundaryType::wall) continue;
      segments.push_back({{point_on(side, setup.grid, line.edge(first)),
                           point_on(side, setup.grid, line.edge(end))},
                          side,
                          boundary < 0 ? 0 : setup.boundaries[boundary].roughness});
    }
  }
  return segments;
}

}  // namespace eddyline
