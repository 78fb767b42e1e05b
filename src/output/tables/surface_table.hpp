// The table of pressure and friction along the walls of one body.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

#include "geometry/solid/outlines.hpp"
#include "setup/setup.hpp"

namespace eddyline {

struct SurfaceRow {
  std::int64_t loop = 0;
  SurfacePoint point;
  double pressure = 0;  ///< Not a number where it is unknown.
  double shear = 0;     ///< The stress along the point's tangent.
  double y_plus = 0;    ///< Only with a turbulence model.
};

/// That of the wall that a point stands for: over unit span, or a whole revolution.
inline double area_of(const SurfacePoint& point, const Grid& grid) {
  return point.length * grid.depth(point.at.y);
}

/// The coefficients go by the set-up's reference values.
void write_surface(const std::filesystem::path& path, std::span<const SurfaceRow> rows,
                   const Setup& setup);

}  // namespace eddyline
