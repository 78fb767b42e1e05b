// Where the domain lies on the screen, and what lies around it.
#pragma once

#include "grid/point.hpp"
#include "render/image.hpp"

namespace eddyline {

/// What the whole of the current GL viewport shows.
struct Backdrop {
  Bounds view;    ///< In the scene's units.
  Bounds domain;  ///< Around it lies `color`, with a soft shadow.
  Rgba color;
  float scale = 1;  ///< Pixels to a point, for the shadow.
};

}  // namespace eddyline
