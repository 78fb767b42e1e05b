// Which boundary each face on the rim of the domain belongs to, and which regions they close in.
#pragma once

#include <optional>
#include <vector>

#include "flow/flow_setup.hpp"
#include "geometry/regions.hpp"

namespace eddyline {

/// Whether the pressure is given there, and the velocity across it free.
EDDY_KERNEL constexpr bool is_open(BoundaryType type) {
  return type == BoundaryType::outflow || type == BoundaryType::pressure;
}

/// Whether the velocity along it is given.
EDDY_KERNEL constexpr bool is_no_slip(BoundaryType type) {
  return type == BoundaryType::wall || type == BoundaryType::inflow;
}

/// The places of the rim that a boundary holds. Throws a SetupError if there are none.
Box stretch_of(const Boundary& boundary, const Grid& grid);

struct RimFace {
  BoundaryType type = BoundaryType::wall;
  int boundary =
      -1;            ///< Its number in the set-up; -1 for the wall between the stretches of a side.
  int balance = -1;  ///< Its number among the `balances`, if it is an inflow to a closed region.
};

struct BoundaryLayout {
  /// Throws a SetupError if there is no fluid, or a boundary is too short to hold a face.
  BoundaryLayout(const FlowSetup& setup, const OpenFaces& open);

  /// None for a side that is open only in part.
  [[nodiscard]] std::optional<bool> is_open_all_along(Side side, const Grid& grid) const;

  std::vector<RimFace> faces;  ///< Over rim_of(cells), row after row.
  std::vector<Box> stretches;  ///< Of the rim, for each of the set-up's boundaries.
  std::vector<std::vector<Box>> closed_regions;  ///< The cells of each that has no open boundary.
  bool is_one_closed_region = false;             ///< Whether all the fluid is.
  /// A closed region's inflows must add up to nothing. This names one of them for each such region.
  std::vector<int> balances;
};

}  // namespace eddyline
