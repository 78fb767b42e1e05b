// A grid for bodies in an unbounded stream, from their sizes and the Reynolds number.
#pragma once

#include <cstdint>
#include <vector>

#include "geometry/body.hpp"

namespace eddyline {

enum class Resolution : std::uint8_t { draft, normal, fine };

struct OpenFlow {
  std::vector<Body> bodies;  ///< At least one, and none is inverted.
  Point velocity;
  double viscosity = 0;
  double diffusivity = 0;  ///< The least among the viscosity and those of scalars on walls.
  bool axisymmetric = false;
  Resolution resolution = Resolution::normal;
  bool is_turbulent = false;
  bool has_transition = false;
};

struct OpenFlowGrid {
  Bounds domain;
  Bounds fine;
  Bounds view;  ///< What a picture should show.
  double cell_size = 0;
  double growth = 0;
  /// Less than `cell_size` if the grid would have had too many cells.
  double wanted_cell_size = 0;
  double body_size = 0;  ///< The longer side of the largest body.
};

/// Whether a side should be an outflow, if the stream leaves through it with this component. At
/// under 30°, the wake reaches another side first.
inline bool is_way_out(double leaving, double speed) {
  return leaving > speed / 2;
}

OpenFlowGrid grid_for(const OpenFlow& flow);

/// Whether it is much longer than the width that it shows to a stream along `direction`, as a wing
/// is until well past its stall. Its flow then follows the wall, and may be steady.
bool is_slender(const Body& body, Point direction, bool axisymmetric);

/// The longer side of a shape, or of its largest part: a row of grains is as fine as one grain.
double grain_size(const Shape& shape);

}  // namespace eddyline
