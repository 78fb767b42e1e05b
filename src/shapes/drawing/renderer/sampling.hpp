// Which pixels of a fine lattice over a drawing are solid.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "shapes/drawing/renderer/canvas.hpp"
#include "shapes/drawing/svg_exchange.hpp"

namespace eddyline {

struct Samples {
  Lattice lattice;
  /// For each row, the columns at which solid begins and ends in turn. None if all is paper.
  std::vector<std::vector<int>> changes;
  /// The page, and the shapes in several pieces that lie partly on it. What is joined to none of
  /// them is off the page.
  std::vector<Bounds> anchors;
  bool is_off_page = false;  ///< Something solid was left out for lying there.

  [[nodiscard]] bool is_solid(Index at) const {
    const std::vector<int>& row = changes[at.j];
    return (std::ranges::upper_bound(row, at.i) - row.begin()) % 2 != 0;
  }
};

/// The lattice covers all that is solid on the page or joined to it, and the page's edges lie
/// between its pixels. Each pixel has the colour at its centre, so shapes that abut leave no seam
/// and pale ones are as sharp as dark ones. Throws ShapeError.
Samples sample_drawing(const std::string& document, const SvgRequest& request);

}  // namespace eddyline
