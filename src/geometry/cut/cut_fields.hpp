// The fields that hold the geometry.
#pragma once

#include <cstdint>

#include "geometry/cut/cut_face.hpp"
#include "geometry/cut/side_walls.hpp"

namespace eddyline {

/// Which body a face or a cell belongs to: that of its corner deepest in the solid, or -1.
template <class Real>
struct Owners {
  FieldView<const int> of_corner;
  FieldView<const Real> distance;

  [[nodiscard]] EDDY_KERNEL int of_face(Axis axis, Index face) const {
    return of_corner(deeper(face, face + unit(other(axis))));
  }
  [[nodiscard]] EDDY_KERNEL int of_cell(Index cell) const {
    return of_corner(
        deeper(deeper(cell, cell + Index{1, 0}), deeper(cell + Index{0, 1}, cell + Index{1, 1})));
  }
  [[nodiscard]] EDDY_KERNEL Index deeper(Index a, Index b) const {
    return distance(b) < distance(a) ? b : a;
  }
};

/// For whoever cuts the grid.
template <class Real>
struct CutFields {
  FieldView<int> owner;
  FieldView<Real> distance;
  FieldView<CornerKind> kind;
  FieldView<Real> solid;
  PerAxis<FieldView<Real>> aperture;
  PerAxis<FieldView<Real>> wall_rate;
  PerAxis<FieldView<Real>> wall_velocity;
  FieldView<Real> displacement;
  FieldView<std::uint8_t> marks;
  bool slips;  ///< Whether the fluid does, along the walls.
};

/// The mark of a patch that still solids cut, and the higher one of a patch that bodies sweep.
inline constexpr std::uint8_t cut_mark = 1;
inline constexpr std::uint8_t swept_mark = 2;

/// Advection looks two faces away, and a face has a corner one further.
inline constexpr int stencil_reach = 3;

}  // namespace eddyline
