// What the wall model knows of a cell.
#pragma once

#include <cstdint>

#include "compute/field_view.hpp"

namespace eddyline {

enum class CellKind : std::uint8_t {
  far,
  near,  ///< It is whole, but touches one that is cut.
  cut,   ///< A corner of it is in a body or on a wall.
  dry,
};

/// All but `kind` is only for cells that are near or cut.
struct WallCell {
  /// The wall law takes the velocity this many cells from the wall.
  static constexpr float sample_height = 1.5F;

  PerAxis<float> normal;  ///< Into the fluid.
  PerAxis<float> sample;  ///< Where that is, in cells from this one's lowest corner.
  float size = 0;         ///< Of the cell, along the normal.
  float roughness = 0;
  PerAxis<std::int16_t> foot;  ///< From this cell to the one with the nearest point of the wall.
  std::int16_t side = -1;      ///< That the wall is on, if it is no body's.
  CellKind kind = CellKind::far;
};

/// What scalars see of the turbulence.
template <class Real>
struct EddyFields {
  FieldView<const Real> eddy_viscosity;  ///< With a ring of ghosts.
  FieldView<const WallCell> cells;
  FieldView<const Real> wall_distance;  ///< Of a cell's centre, which may be behind the wall.
  FieldView<const Real> friction_velocity;
};

}  // namespace eddyline
