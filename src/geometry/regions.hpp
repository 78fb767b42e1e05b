// The connected regions of fluid, found on the host.
#pragma once

#include <cstddef>
#include <vector>

#include "grid/grid.hpp"

namespace eddyline {

/// Which faces are open, within a window. Outside it all are.
struct OpenFaces {
  Box window;
  PerAxis<std::vector<bool>> open;

  [[nodiscard]] bool operator()(Axis axis, Index face) const {
    if (!window.contains(face)) return true;
    const Index offset = face - window.begin;
    return open[axis][static_cast<std::size_t>(offset.j) * window.extent().nx + offset.i];
  }
};

class Regions {
 public:
  Regions(const Grid& grid, const OpenFaces& open);

  [[nodiscard]] int count() const { return count_; }
  /// The region of a cell, or -1 if the cell has no open face.
  [[nodiscard]] int at(Index cell) const;
  /// For each region, boxes that hold each of its cells once.
  [[nodiscard]] std::vector<std::vector<Box>> boxes() const;

 private:
  /// Cells of one row that are joined by open faces.
  struct Run {
    int begin = 0;
    int end = 0;
    int region = 0;
  };

  void find_runs(Extent cells, const OpenFaces& open);
  void join_rows(int below, int above, const OpenFaces& open);
  void join(int a, int b);
  int root(int run);

  std::vector<Run> runs_;
  std::vector<int> first_of_row_;  // and then the end
  int count_ = 0;
};

}  // namespace eddyline
