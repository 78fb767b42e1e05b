// Geometric multigrid: a V-cycle of red-black Gauss-Seidel, two sweeps down and two up, with
// residuals summed into coarse cells and corrections constant over them.
//
// The finer levels are cut into tiles. Below them comes either the bottom, or, from the level at
// which walls would vanish inside coarse cells, a network that keeps their two sides apart.
#pragma once

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "elliptic/bottom.hpp"
#include "elliptic/coarsening.hpp"
#include "elliptic/level_on.hpp"
#include "elliptic/network_cycle.hpp"

namespace eddyline {

template <class Backend, class Real>
class Multigrid {
 public:
  /// Kernels read α from the back end's memory. With none, cells have no losses.
  Multigrid(Backend& backend, const Grid& grid, const Real* alpha)
      : backend_(&backend),
        zero_(backend, 1),
        alpha_(alpha != nullptr ? alpha : zero_.data()),
        table_(backend, bottom_capacity) {
    for (LevelPlan& plan : plan_levels(grid)) {
      levels_.emplace_back(backend, std::move(plan), levels_.empty(), alpha != nullptr);
    }
  }

  [[nodiscard]] const LevelShape& shape() const { return levels_[0].plan.shape; }
  [[nodiscard]] Equations<Real> equations() { return levels_[0].equations(alpha_); }
  [[nodiscard]] Conductances<Real> conductances() { return levels_[0].faces(); }
  [[nodiscard]] FieldView<Real> sinks() { return levels_[0].sinks.view(); }
  [[nodiscard]] FieldView<Real> masses() { return levels_[0].masses.view(); }
  [[nodiscard]] FieldView<Real> right_side() { return levels_[0].b.view(); }

  /// Derives the coarse levels from the finest one, before any cycle is recorded. Afterwards
  /// conductances that are not the usual ones may still change, and the coarse levels then
  /// approximate them.
  void coarsen() {
    for (int n = 1; n < count(); ++n) coarsen(levels_[n - 1], levels_[n]);
    network_.reset();
    // A wall that holds x to 0 is seen at every level, as a sink.
    tiled_ = levels_[0].has_losses ? count() : first_level_that_hides_walls();
    if (tiled_ < count()) {
      build_network();
    } else {
      build_bottom();
    }
    for (int n = 0; n < tiled_; ++n) {
      Level& level = levels_[n];
      backend_->for_each(level.irregular.box(), FlagIrregularTiles<Real, Layout>{
                                                    level.plan.shape, level.faces(),
                                                    level.has_losses, level.irregular.view()});
    }
  }

  /// With losses, cycles need this whenever α may have changed.
  void follow_alpha() {
    for (int n = 0; n < tiled_; ++n) {
      Level& level = levels_[n];
      backend_->for_each(level.cells(), AddLossesToNorth<Real>{level.equations(alpha_),
                                                               level.north_and_loss.view()});
    }
  }

  /// One cycle from a zero guess. Sweeps on the way up start with the colour `First`: red gains
  /// more in a cycle, and black makes the cycle symmetric.
  template <int First>
  void cycle(FieldView<Real> solution) {
    for (int n = 0; n < tiled_; ++n) descend(n, First);
    if (network_) {
      network_->cycle();
    } else {
      backend_->for_each_tile({1, 1}, bottom_cycle<First>());
    }
    for (int n = tiled_ - 1; n > 0; --n) ascend<First>(n, levels_[n].solution.view());
    ascend<First>(0, solution);
  }

 private:
  using Level = LevelOn<Backend, Real>;
  using Layout = typename Level::Layout;

  [[nodiscard]] int count() const { return static_cast<int>(levels_.size()); }
  [[nodiscard]] bool hands_over(int level) const { return network_ && level == tiled_ - 1; }

  void coarsen(Level& fine, Level& coarse) {
    for (const Axis axis : {Axis::x, Axis::y}) {
      backend_->for_each({{}, coarse.cells().end + unit(axis)},
                         CoarsenFaces<Real>{axis, fine.children(), fine.faces()[axis],
                                            fine.gap_ratio[axis].data(), coarse.faces()[axis]});
    }
    if (!coarse.has_losses) return;
    backend_->for_each(
        coarse.cells(),
        CoarsenLosses<Real>{fine.children(), fine.equations(alpha_).losses, coarse.faces(),
                            coarse.sinks.view(), coarse.masses.view()});
  }

  /// The number of levels if there is none.
  int first_level_that_hides_walls() {
    const Pinned<bool, Backend> hides(*backend_, count());
    for (int n = 1; n < count(); ++n) {
      Level& fine = levels_[n - 1];
      backend_->reduce(
          levels_[n].cells(),
          FindHiddenWalls<Real>{levels_[n].cells(), fine.children(), fine.faces(), &hides[n]});
    }
    backend_->synchronize();
    int level = 1;
    while (level < count() && !hides[level]) ++level;
    return level;
  }

  void build_network() {
    const Level& last = levels_[tiled_ - 1];
    std::vector<const PerAxis<Merging>*> mergings;
    for (int n = tiled_ - 1; n < count(); ++n) mergings.push_back(&levels_[n].plan.merging);
    const PerAxis<std::vector<Real>> faces{last.conductance.x.to_host(),
                                           last.conductance.y.to_host()};
    network_ = std::make_unique<NetworkCycle<Backend, Real>>(
        *backend_, last.plan.shape,
        plan_network(network_of(last.plan.shape, faces), mergings, shape().extent.count()));
  }

  void build_bottom() {
    // The finest level always has tiles, because its conductances may change between solves.
    std::int64_t cells = 0;
    for (tiled_ = count(); tiled_ > greater(1, count() - most_bottom_levels); --tiled_) {
      cells += levels_[tiled_ - 1].plan.shape.extent.count();
      if (cells > bottom_capacity) break;
    }
    int first = 0;
    for (int n = tiled_; n < count(); ++n) {
      Level& level = levels_[n];
      const Level& finer = levels_[n - 1];
      backend_->for_each(
          level.cells(),
          TabulateBottom<Real>{level.plan.shape, n > tiled_ ? finer.plan.shape.extent : Extent{},
                               finer.children(), first, level.equations(alpha_), table_.data()});
      first += static_cast<int>(level.plan.shape.extent.count());
    }
  }

  void descend(int n, int first_up) {
    const TileKernel<Real, Layout> level = tile_kernel(n);
    const FieldView<Real> coarse = hands_over(n) ? network_->right_side() : levels_[n + 1].b.view();
    const Extent tiles = levels_[n].tiles();
    if (level.shape.merges_quads) {
      backend_->for_each_tile(tiles, SmoothAndRestrict<Real, Layout>{level, first_up, coarse});
    } else {
      backend_->for_each_tile(tiles, DampAndRestrict<Real, Layout>{level, coarse});
    }
  }

  template <int First>
  void ascend(int n, FieldView<Real> solution) {
    const TileKernel<Real, Layout> level = tile_kernel(n);
    const FieldView<const Real> coarse =
        hands_over(n) ? network_->solution() : levels_[n + 1].solution.view();
    const Extent tiles = levels_[n].tiles();
    if (level.shape.merges_quads) {
      backend_->for_each_tile(tiles,
                              CorrectAndSmooth<Real, Layout, First>{level, coarse, solution});
    } else {
      backend_->for_each_tile(tiles, CorrectAndDamp<Real, Layout>{level, coarse, solution});
    }
  }

  TileKernel<Real, Layout> tile_kernel(int n) {
    Level& level = levels_[n];
    return {hands_over(n) ? network_->unmerged() : level.plan.shape,
            level.tile_equations(),
            level.irregular.view(),
            {level.smoothed.view()}};
  }

  template <int First>
  BottomCycle<Real, First> bottom_cycle() {
    Level& top = levels_[tiled_];
    BottomCycle<Real, First> kernel{.table = table_.data(),
                                    .levels = count() - tiled_,
                                    .columns = top.plan.shape.extent.nx,
                                    .alpha = alpha_,
                                    .b = top.b.view(),
                                    .solution = top.solution.view()};
    for (int n = 0; n < kernel.levels; ++n) {
      const LevelShape& level = levels_[tiled_ + n].plan.shape;
      kernel.first[n + 1] = kernel.first[n] + static_cast<int>(level.extent.count());
      kernel.damped[n] = !level.merges_quads;
    }
    return kernel;
  }

  Backend* backend_;
  Array<Real, Backend> zero_;
  const Real* alpha_;
  std::vector<Level> levels_;
  int tiled_ = 0;  // how many of them have tiles
  Array<BottomCell<Real>, Backend> table_;
  std::unique_ptr<NetworkCycle<Backend, Real>> network_;
};

}  // namespace eddyline
