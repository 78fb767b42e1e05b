// A body at another place.
#pragma once

#include <utility>

#include "geometry/body.hpp"

namespace eddyline {

/// With its pivot at `to`, and its shape carried along.
inline Body moved_to(Body body, Point to) {
  body.shape = shifted(std::move(body.shape), to - body.pivot);
  body.pivot = to;
  return body;
}

}  // namespace eddyline
