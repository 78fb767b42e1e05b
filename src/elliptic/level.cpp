#include "elliptic/level.hpp"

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

  explicit Spacing(const GridAxis& axis)
      : nominal(axis.smallest_width()), periodic(axis.periodic()) {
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

  /// Merges pairs of cells if `merged` is 1, and returns the gap ratios.
  std::vector<double> coarsen(int merged) {
    const Spacing fine = *this;
    widths.assign(divide_up(fine.cells(), 1 << merged), 0.0);
    for (int cell = 0; cell < fine.cells(); ++cell) widths[cell >> merged] += fine.widths[cell];
    nominal *= 1 << merged;
    const bool self_linked = periodic && cells() == 1;
    std::vector<double> ratios;
    for (int face = 0; face <= cells(); ++face) {
      ratios.push_back(self_linked ? 0
                                   : fine.gap(lesser(face << merged, fine.cells())) / gap(face));
    }
    return ratios;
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
  PerAxis<std::vector<double>> ratios;
  while (true) {
    const double target = std::numbers::sqrt2 * lesser(x.mergeable_width(), y.mergeable_width());
    const Index merged{x.mergeable_width() < target ? 1 : 0, y.mergeable_width() < target ? 1 : 0};
    const LevelShape shape{{x.cells(), y.cells()},
                           grid.periodic(),
                           merged,
                           {y.nominal / x.nominal, x.nominal / y.nominal}};
    levels.push_back({shape, std::move(ratios)});
    if (shape.extent.count() == 1) return levels;
    ratios = {x.coarsen(merged.i), y.coarsen(merged.j)};
  }
}

}  // namespace eddyline
