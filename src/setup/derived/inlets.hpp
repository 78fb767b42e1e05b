// Where fluid can pass a boundary, and what lies at the ends of that.
#pragma once

#include <vector>

#include "setup/flow_setup.hpp"
#include "setup/picture_setup.hpp"

namespace eddyline {

/// The stretches of a boundary that no fixed body covers.
std::vector<ValueRange> openings_of(const Boundary& boundary, const FlowSetup& flow);

/// Whether nothing holds the fluid back at this place on a side: it is a corner with the axis, or
/// with a side that has no friction.
bool is_free_end(Side side, double along, const FlowSetup& flow);

bool is_whole_side(const Boundary& boundary, const Grid& grid);

/// Whether it is the inflow of a duct or a room, and not an open stream: a stretch of a side, or a
/// side between walls.
bool is_inlet(const Boundary& boundary, const FlowSetup& flow);

/// Of its widest opening, or 0 if it has none.
struct InletSize {
  double width = 0;               ///< A diameter, if it reaches the axis.
  double hydraulic_diameter = 0;  ///< Four times its area over its perimeter.
};

InletSize size_of_inlet(const Boundary& boundary, const FlowSetup& flow);

}  // namespace eddyline
