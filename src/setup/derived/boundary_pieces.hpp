// Where the boundaries lie on the sides of the grid.
#pragma once

#include <string>
#include <vector>

#include "geometry/cut/side_walls.hpp"
#include "setup/flow_setup.hpp"

namespace eddyline {

/// Whether a side is wall in any part.
bool has_wall_on(Side side, const FlowSetup& flow);
/// Whether any is.
bool has_walls(const FlowSetup& flow);

/// Whether fluid may enter or leave through the sides.
bool is_vented(const FlowSetup& setup);

/// Whether it is a stretch with a name that is not its side's.
bool has_own_name(const Boundary& boundary);

/// Where a scalar can enter the fluid: the four sides, then the stretches that have names of their
/// own, then the bodies.
std::vector<std::string> scalar_places(const FlowSetup& setup);
// The numbers in that list of a boundary that has a name of its own, and of a body.
int place_of_stretch(const FlowSetup& setup, int boundary);
int place_of_body(const FlowSetup& setup, int body);

/// A wall that slides counts as none, since the grid has Couette's flow without help.
std::vector<SideStretch> side_stretches(const FlowSetup& flow);

/// The point of a side that has this coordinate along it.
Point point_on(Side side, const Grid& grid, double along);

/// The part of a face that one boundary holds. A face has several where a segment ends within it.
struct BoundaryPiece {
  Index face;  ///< Its place on the boundary.
  BoundaryType type = BoundaryType::wall;
  int boundary = -1;  ///< Its number in the set-up; -1 for the wall between a side's segments.
  double from = 0;    ///< Along the side.
  double to = 0;
  double share = 1;  ///< Of the face.
};

/// Those of one boundary, in rising order.
std::vector<BoundaryPiece> pieces_of(const Boundary& boundary, const Grid& grid);

}  // namespace eddyline
