// The members of Multigrid.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "elliptic/multigrid/multigrid.hpp"

namespace eddyline {

template <class Backend, class Real>
Multigrid<Backend, Real>::Multigrid(Backend& backend, const Grid& grid, const Real* alpha)
    : backend_(&backend),
      zeros_(backend, grid.extent().nx),
      alpha_(alpha != nullptr ? alpha : zeros_.data()),
      table_(backend, bottom_capacity) {
  for (LevelPlan& plan : plan_levels(grid)) {
    levels_.emplace_back(backend, std::move(plan), levels_.empty(), alpha != nullptr);
  }
}

template <class Backend, class Real>
void Multigrid<Backend, Real>::coarsen(Direct direct) {
  for (int n = 1; n < count(); ++n) coarsen(levels_[n - 1], levels_[n]);
  aggregates_.reset();
  // A wall that holds x to 0 is seen at every level, as a sink.
  tiled_ = levels_[0].has_diagonal ? count() : first_level_that_hides_walls();
  int small = direct == Direct::any ? 0 : 1;
  while (small < count() && levels_[small].plan.shape.extent.count() > most_direct_cells(small))
    ++small;
  const bool is_direct = direct != Direct::none && small < tiled_;
  if (!is_direct) direct_.reset();

  if (is_direct) {
    tiled_ = small;
    build_direct_solver();
  } else if (tiled_ < count()) {
    build_aggregates();
  } else {
    plan_bottom();
    for (int n = tiled_; n < count(); ++n) tabulate(n);
  }
  for (int n = 0; n < tiled_; ++n) flag_tiles(n, std::nullopt);
}

template <class Backend, class Real>
void Multigrid<Backend, Real>::coarsen_around(PatchMask changing) {
  direct_.reset();
  aggregates_.reset();
  plan_bottom();
  follow_level(0, changing);
}

/// What a level needs for itself is made beside the coarser levels.
template <class Backend, class Real>
void Multigrid<Backend, Real>::follow_level(int n, std::optional<PatchMask> changing) {
  backend_->side_by_side({[&] {
                            if (n + 1 == count()) return;
                            coarsen(levels_[n], levels_[n + 1]);
                            follow_level(n + 1, std::nullopt);
                          },
                          [&] { n < tiled_ ? flag_tiles(n, changing) : tabulate(n); }});
}

template <class Backend, class Real>
void Multigrid<Backend, Real>::flag_tiles(int n, std::optional<PatchMask> changing) {
  Level& level = levels_[n];
  if (changing) {
    backend_->for_each(box_of(level.tiles()),
                       FlagChangingTiles{level.plan.shape, *changing, level.tile_cells.data(),
                                         level.tiles().nx, level.irregular.view()});
    return;
  }
  backend_->reduce(level.tile_cells,
                   FlagIrregularTiles<Real>{
                       level.plan.shape, usual_conductance<Real>(level.plan.shape), level.faces(),
                       level.has_diagonal, level.tiles().nx, level.irregular.view()});
}

template <class Backend, class Real>
bool Multigrid<Backend, Real>::turn_back_beyond(double reach) {
  // Other levels have a weaker smoother.
  const auto last = std::ranges::find_if(levels_, [&](const Level& level) {
    return level.plan.shape.merges_quads && level.plan.width >= reach;
  });
  const auto needed = static_cast<int>(last - levels_.begin()) + 1;
  return std::exchange(needed_, needed) != needed;
}

template <class Backend, class Real>
void Multigrid<Backend, Real>::follow_alpha() {
  for (int n = 0; n < tiled_in_use(); ++n) {
    Level& level = levels_[n];
    backend_->for_each(level.cells(), AddDiagonalToNorth<Real>{level.equations(alpha_),
                                                               level.north_and_diagonal.view()});
  }
}

template <class Backend, class Real>
void Multigrid<Backend, Real>::cycle(int first, FieldView<Real> solution) {
  first == red ? sweep<red>(solution) : sweep<black>(solution);
}

template <class Backend, class Real>
template <int First>
void Multigrid<Backend, Real>::sweep(FieldView<Real> solution) {
  for (int n = 0; n < tiled_in_use(); ++n) descend(n, First);
  if (direct_) {
    direct_->solve(levels_[tiled_].b, tiled_ > 0 ? levels_[tiled_].solution.view() : solution);
  } else if (aggregates_) {
    aggregates_->cycle();
  } else if (!turns_back()) {
    backend_->in_one_team(bottom_cycle<First>());
  }
  for (int n = tiled_in_use() - 1; n >= 0; --n)
    ascend<First>(n, n > 0 ? levels_[n].solution.view() : solution);
}

template <class Backend, class Real>
void Multigrid<Backend, Real>::coarsen(Level& fine, Level& coarse) {
  backend_->for_each(coarse.corners(),
                     CoarsenFaces<Real>{coarse.plan.shape.extent,
                                        fine.children(),
                                        fine.faces(),
                                        {fine.gap_ratio.x.data(), fine.gap_ratio.y.data()},
                                        coarse.faces()});
  if (!coarse.has_diagonal) return;
  backend_->for_each(
      coarse.cells(),
      CoarsenDiagonal<Real>{fine.children(), fine.equations(alpha_).diagonal, coarse.faces(),
                            coarse.sinks.view(), coarse.masses.view()});
}

template <class Backend, class Real>
int Multigrid<Backend, Real>::first_level_that_hides_walls() {
  const Pinned<bool, Backend> hides(*backend_, count());
  for (int n = 1; n < count(); ++n) {
    Level& fine = levels_[n - 1];
    backend_->reduce(levels_[n].cells(), FindHiddenWalls<Real>{levels_[n].cells(), fine.children(),
                                                               fine.faces(), &hides[n]});
  }
  backend_->synchronize();
  int level = 1;
  while (level < count() && !hides[level]) ++level;
  return level;
}

template <class Backend, class Real>
AggregateLevel Multigrid<Backend, Real>::aggregates_at(int n) const {
  const Level& level = levels_[n];
  return aggregates_of<Real>(level.plan.shape,
                             {level.conductance.x.to_host(), level.conductance.y.to_host()});
}

template <class Backend, class Real>
void Multigrid<Backend, Real>::build_direct_solver() {
  direct_ = std::make_unique<DirectSolver<Backend, Real>>(*backend_, levels_[tiled_].plan.shape,
                                                          aggregates_at(tiled_));
}

template <class Backend, class Real>
void Multigrid<Backend, Real>::build_aggregates() {
  std::vector<const PerAxis<Merging>*> mergings;
  for (int n = tiled_ - 1; n < count(); ++n) mergings.push_back(&levels_[n].plan.merging);
  aggregates_ = std::make_unique<AggregateCycle<Backend, Real>>(
      *backend_, levels_[tiled_ - 1].plan.shape,
      plan_aggregates(aggregates_at(tiled_ - 1), mergings, shape().extent.count()));
}

template <class Backend, class Real>
void Multigrid<Backend, Real>::plan_bottom() {
  // The finest level always has tiles, because its conductances may change between solves.
  std::int64_t cells = 0;
  for (tiled_ = count(); tiled_ > greater(1, count() - most_bottom_levels); --tiled_) {
    cells += levels_[tiled_ - 1].plan.shape.extent.count();
    if (cells > bottom_capacity) break;
  }
}

template <class Backend, class Real>
void Multigrid<Backend, Real>::tabulate(int n) {
  int first = 0;
  for (int finer = tiled_; finer < n; ++finer)
    first += static_cast<int>(levels_[finer].plan.shape.extent.count());
  Level& level = levels_[n];
  const Level& finer = levels_[n - 1];
  backend_->for_each(
      level.cells(),
      TabulateBottom<Real>{level.plan.shape, n > tiled_ ? finer.plan.shape.extent : Extent{},
                           finer.children(), first, level.equations(alpha_), table_.data()});
}

template <class Backend, class Real>
void Multigrid<Backend, Real>::descend(int n, int first_up) {
  const TileKernel<Real, Layout> level = tile_kernel(n);
  const FieldView<Real> coarse = hands_over(n) ? aggregates_->right_side() : levels_[n + 1].b;
  const Extent tiles = levels_[n].tiles();
  if (level.shape.merges_quads) {
    backend_->for_each_tile(tiles, levels_[n].irregular.view(),
                            SmoothAndRestrict<Real, Layout>{level, first_up, coarse});
  } else {
    backend_->for_each_tile(tiles, levels_[n].irregular.view(),
                            DampAndRestrict<Real, Layout>{level, coarse});
  }
}

template <class Backend, class Real>
template <int First>
void Multigrid<Backend, Real>::ascend(int n, FieldView<Real> solution) {
  const TileKernel<Real, Layout> level = tile_kernel(n);
  FieldView<const Real> coarse =
      hands_over(n) ? aggregates_->solution() : levels_[n + 1].solution.view();
  if (n + 1 == needed_) coarse = {zeros_.data(), 0};
  const Extent tiles = levels_[n].tiles();
  if (level.shape.merges_quads) {
    backend_->for_each_tile(tiles, levels_[n].irregular.view(),
                            CorrectAndSmooth<Real, Layout, First>{level, coarse, solution});
  } else {
    backend_->for_each_tile(tiles, levels_[n].irregular.view(),
                            CorrectAndDamp<Real, Layout>{level, coarse, solution});
  }
}

template <class Backend, class Real>
auto Multigrid<Backend, Real>::tile_kernel(int n) -> TileKernel<Real, Layout> {
  Level& level = levels_[n];
  const LevelShape shape = hands_over(n) ? aggregates_->unmerged() : level.plan.shape;
  return {shape,
          usual_conductance<Real>(shape),
          level.tile_equations(),
          {level.smoothed, divide_up(level.plan.shape.extent.nx, 2)}};
}

template <class Backend, class Real>
template <int First>
BottomCycle<Real, First> Multigrid<Backend, Real>::bottom_cycle() {
  Level& top = levels_[tiled_];
  BottomCycle<Real, First> kernel{.table = table_.data(),
                                  .levels = count() - tiled_,
                                  .columns = top.plan.shape.extent.nx,
                                  .alpha = alpha_,
                                  .b = top.b,
                                  .solution = top.solution.view()};
  for (int n = 0; n < kernel.levels; ++n) {
    const LevelShape& level = levels_[tiled_ + n].plan.shape;
    kernel.first[n + 1] = kernel.first[n] + static_cast<int>(level.extent.count());
    kernel.damped[n] = !level.merges_quads;
  }
  return kernel;
}

}  // namespace eddyline
