// Airfoils and plates where a scene puts them.
#pragma once

#include "geometry/body.hpp"

namespace eddyline {

/// Scales an outline of chord 1, puts its (0, 0) at `leading_edge`, and then turns it nose up, by
/// radians, about its quarter chord. That point is the figure's centre, and the chord its length.
Figure placed_airfoil(const Loop& outline, Point leading_edge, double chord,
                      double angle_of_attack);

/// A rectangle whose middle line runs between two different points. That line is its length.
Figure plate(Point from, Point to, double thickness);

}  // namespace eddyline
