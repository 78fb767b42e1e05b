// The resampling of a grid to a viewport, in a back end's memory.
#pragma once

#include "render/resampling.hpp"
#include "render/scratch.hpp"

namespace eddyline {

struct ResamplingView {
  const Footprint* footprints = nullptr;
  const float* weights = nullptr;
};

template <class Backend>
class StoredResampling {
 public:
  void aim(Backend& backend, const Grid& grid, const Viewport& viewport) {
    for (const Axis axis : {Axis::x, Axis::y}) {
      const Resampling resampling(grid, viewport, axis);
      views_[axis] = {footprints_[axis].hold(backend, resampling.footprints),
                      weights_[axis].hold(backend, resampling.weights)};
      cells_.begin[axis] = resampling.cells_begin;
      cells_.end[axis] = resampling.cells_end;
    }
    row_sums_ = {{0, cells_.begin.j}, {viewport.size.nx, cells_.end.j}};
  }

  [[nodiscard]] ResamplingView operator[](Axis axis) const { return views_[axis]; }
  /// Those that the picture shows. On a periodic axis they may run past the ends.
  [[nodiscard]] Box cells() const { return cells_; }
  /// Each column of pixels, in each of those rows of cells.
  [[nodiscard]] Box row_sums() const { return row_sums_; }

 private:
  PerAxis<Scratch<Footprint, Backend>> footprints_;
  PerAxis<Scratch<float, Backend>> weights_;
  PerAxis<ResamplingView> views_;
  Box cells_;
  Box row_sums_;
};

}  // namespace eddyline
