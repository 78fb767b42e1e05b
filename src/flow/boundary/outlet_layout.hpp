// The faces of the open boundaries, laid out for the hydrostatic pressure along them.
//
// An opening is an unbroken row of an outlet's faces, which may turn corners. Within it the
// pressure follows the forces on the fluid that is there, so that a stratified stream leaves level.
// Its mean is that of the still surroundings, so that warm air rises through a room with two vents.
#pragma once

#include <array>
#include <vector>

#include "flow/boundary/boundary_layout.hpp"
#include "setup/derived/surroundings.hpp"

namespace eddyline {

/// With g and b the datum's gravity and lift, the stored pressure on an open face is
///
///     given/ρ − level − g·(outlet − origin) − b·(opening − origin) + stratification + profile
struct OpenFace {
  Point outlet;  ///< The wetted middles of both; or the face's own, if it belongs to no outlet.
  Point opening;
  double stratification = 0;  ///< What that of the surroundings adds to the opening's mean.
  int inlet = -1;             ///< Its number among the faces of `pressure` boundaries.

  [[nodiscard]] EDDY_KERNEL double head(const PressureDatum& datum) const {
    return stratification - dot(datum.gravity, outlet - datum.origin) -
           dot(datum.lift, opening - datum.origin);
  }
};

/// A face of an opening, and the way to it from the face before: one stride, or two at a corner.
struct ProfileStep {
  struct Stride {
    Axis axis = Axis::x;
    Index face;  ///< Whose acceleration counts.
    double length = 0;
  };

  Index face;  ///< On the boundary.
  std::array<Stride, 2> strides{};
  double width = 0;
  double share = 0;  ///< Of the way round, in an opening that closes on itself; else 0.
};

struct OutletLayout {
  OutletLayout(const FlowSetup& setup, const Surroundings& surroundings,
               const BoundaryLayout& layout, const OpenFaces& open);

  /// By how much the openings' mean pressures differ, besides what the scene gives.
  [[nodiscard]] double head_difference(const PressureDatum& datum) const;

  std::vector<OpenFace> faces;  ///< Over the boundary.
  std::vector<Index> inlets;    ///< The faces of `pressure` boundaries, in the boundary's order.

  // Openings along which the force is uniform are left out.
  std::vector<ProfileStep> steps;
  std::vector<Box> openings;  ///< A row of steps each.
  bool profile_varies = false;

 private:
  void place_opening(const std::vector<Index>& opening, const FlowSetup& setup);

  /// For each opening, one of its faces with `outlet` counted from the outlet's whole middle.
  std::vector<OpenFace> heads_;
};

}  // namespace eddyline
