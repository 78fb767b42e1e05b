// What is solid in a picture or a drawing, and where that goes in a scene.
#pragma once

#include "geometry/body.hpp"

namespace eddyline {

/// With x to the right and y up, from (0, 0) to `size`.
struct Page {
  Point size;
  Group shapes;  ///< At least one part. Each is a Figure that is neither turned nor shifted.
};

/// The page stretched over the bounds: a Figure if it has one part, and otherwise a Group.
Shape fitted(const Page& page, Bounds bounds);

}  // namespace eddyline
