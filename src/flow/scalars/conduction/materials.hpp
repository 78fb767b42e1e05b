// Which body each point of a cell lies in. Where bodies overlap it is the smaller, so that a chip
// or a heater may be drawn inside the part that holds it.
#pragma once

#include <map>
#include <utility>
#include <vector>

#include "geometry/solid/solids.hpp"

namespace eddyline {

/// A part of a line along which the body on each of its two sides stays the same.
struct MaterialRun {
  double from = 0;  ///< Both as shares of the line.
  double to = 1;
  std::pair<int, int> bodies;

  [[nodiscard]] double share() const { return to - from; }
  [[nodiscard]] double middle() const { return (from + to) / 2; }
};

class Materials {
 public:
  static constexpr int fluid = -1;
  /// Lines along a face lie this share of a cell inside it, so that a wall on a grid line is
  /// between two cells. It is a little more than the cut cells round by.
  static constexpr double inset = 2e-4;

  /// Only the cells near the `wanted` bodies may be asked about. The grid must outlive it.
  Materials(const std::vector<Body>& bodies, const std::vector<bool>& wanted, const Grid& grid);

  /// It holds those bodies, and two cells around them.
  [[nodiscard]] Box box() const { return box_; }
  /// Those whose walls are in a cell or within a cell of it, the smallest first.
  [[nodiscard]] const std::vector<int>& walls_near(Index cell) const;
  /// `share` runs from 0 to 1 across the cell.
  [[nodiscard]] int body_at(Index cell, Point share) const;
  [[nodiscard]] Point point_at(Index cell, Point share) const;

  /// The first of the bodies is that on a line through a cell, and the second that on the same line
  /// moved to `beside` in another.
  [[nodiscard]] std::vector<MaterialRun> trace(Index cell, Point from, Point to, Index other_cell,
                                               Point beside) const;
  [[nodiscard]] std::vector<MaterialRun> trace(Index cell, Point from, Point to) const {
    return trace(cell, from, to, cell, from);
  }

  [[nodiscard]] std::size_t offset_of(Index cell) const {
    return static_cast<std::size_t>(cell.j - box_.begin.j) * box_.extent().nx +
           (cell.i - box_.begin.i);
  }

 private:
  [[nodiscard]] Box cells_near(int body) const;
  void lay(int body);

  const Grid* grid_;
  std::vector<Solids> solids_;  // of each body alone
  Box box_;
  std::vector<int> covers_;  // the smallest body that holds all of a cell
  std::map<std::size_t, std::vector<int>> walls_;
};

}  // namespace eddyline
