// Bodies and their mirror images in y = 0, which is the axis of an axisymmetric flow.
#pragma once

#include "geometry/body.hpp"

namespace eddyline {

/// The union of the two.
Body with_mirror_image(Body body);

/// To within a hundredth of its height.
bool is_mirror_symmetric(const Body& body);

}  // namespace eddyline
