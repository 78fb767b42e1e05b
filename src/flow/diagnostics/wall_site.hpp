// Points on the walls of bodies, and what the flow does to them.
#pragma once

#include <memory>
#include <vector>

#include "grid/point.hpp"

namespace eddyline {

struct WallSite {
  Point at;      ///< Within the domain.
  Point normal;  ///< Into the fluid.
  Index cell;    ///< The one that holds the point.
  int body = 0;
};

/// A list that never changes, so whoever has copied it can tell by its address.
using WallSites = std::shared_ptr<const std::vector<WallSite>>;

/// Neither is a number where the grid has no fluid near the site.
struct WallSample {
  double pressure = 0;  ///< Not divided by density.
  Point friction;       ///< The viscous stress ρν·∂u/∂n, or that of the wall law.
  double y_plus = 0;    ///< Where the wall law takes the velocity; 0 in a laminar flow.
};

}  // namespace eddyline
