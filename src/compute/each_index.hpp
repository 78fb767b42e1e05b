// A plain loop over a box, for work on the host that needs no back end.
#pragma once

#include "compute/box.hpp"

namespace eddyline {

/// Row by row.
template <class Visit>
void for_each_in(Box box, const Visit& visit) {
  for (int j = box.begin.j; j < box.end.j; ++j) {
    for (int i = box.begin.i; i < box.end.i; ++i) visit(Index{i, j});
  }
}

}  // namespace eddyline
