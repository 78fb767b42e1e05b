#include "elliptic/multigrid/level.hpp"

#include <limits>
#include <numbers>
#include <utility>

namespace eddyline {
namespace {

/// The cells of one level along one axis.
struct Spacing {
  std::vector<double> widths;
  double nominal = 0;  // of a cell that has merged every time
  bool periodic = false;
  bool uniform = false;

  explicit Spacing(const GridAxis& axis)
      : nominal(axis.smallest_width()), periodic(axis.periodic()), uniform(axis.uniform()) {
    for (int i = 0; i < axis.cells(); ++i) widths.push_back(axis.width(i));
  }

  [[nodiscard]] int cells() const { return static_cast<int>(widths.size()); }

  /// Between the centres beside a face, or from the last centre to the boundary.
  [[nodiscard]] double gap(int face) const {
    const auto half = [&](int cell) {
      if (periodic) cell = wrapped(cell, cells());
      return cell >= 0 && cell < cells() ? widths[cell] / 2 : 0.0;
    };
    return half(face - 1) + half(face);
  }

  /// Merges the pairs of cells that are narrower than `target`.
  Merging coarsen(double target) {
    const Spacing fine = *this;
    Merging merging;
    widths.clear();
    for (int cell = 0; cell < fine.cells(); ++cell) {
      if (cell % 2 == 0 || fine.width_of_pair(cell - 1) >= target) {
        merging.first_child.push_back(cell);
        widths.push_back(0);
      }
      widths.back() += fine.widths[cell];
      merging.parents.push_back(cells() - 1);
    }
    merging.parents.push_back(cells() - 1);
    merging.first_child.push_back(fine.cells());
    if (nominal < target) nominal *= 2;
    const bool self_linked = periodic && cells() == 1;
    for (int face = 0; face <= cells(); ++face) {
      merging.gap_ratio.push_back(self_linked ? 0
                                              : fine.gap(merging.first_child[face]) / gap(face));
    }
    return merging;
  }

  /// The mean of a cell and the next. Equal cells all merge together, even one that was left over.
  [[nodiscard]] double width_of_pair(int first) const {
    return uniform ? nominal : (widths[first] + widths[first + 1]) / 2;
  }

  /// The width that decides which axis merges next.
  [[nodiscard]] double mergeable_width() const {
    return cells() > 1 ? nominal : std::numeric_limits<double>::infinity();
  }
};

}  // namespace

std::vector<LevelPlan> plan_levels(const Grid& grid) {
  Spacing x(grid.x);
  Spacing y(grid.y);
  std::vector<LevelPlan> levels;
  while (true) {
    const double width = lesser(x.mergeable_width(), y.mergeable_width());
    const double target = std::numbers::sqrt2 * width;
    const Extent fine{x.cells(), y.cells()};
    LevelPlan level{{fine, grid.periodic(), {y.nominal / x.nominal, x.nominal / y.nominal}},
                    {x.coarsen(target), y.coarsen(target)},
                    width};
    const Extent coarse{x.cells(), y.cells()};
    level.shape.merges_quads = lesser(fine.nx, fine.ny) > 1 &&
                               coarse == Extent{divide_up(fine.nx, 2), divide_up(fine.ny, 2)};
    level.shape.has_equal_cells = grid.has_equal_cells();
    if (coarse != fine || fine.count() == 1) levels.push_back(std::move(level));
    if (fine.count() == 1) return levels;
  }
}

}  // namespace eddyline
