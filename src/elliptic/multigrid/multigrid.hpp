// Geometric multigrid: a V-cycle of red-black Gauss-Seidel, two sweeps down and two up, with
// residuals summed into coarse cells and corrections constant over them.
//
// The finer levels are cut into tiles. Below them comes one of three things. From the level at
// which walls would vanish inside coarse cells, a network keeps their two sides apart. If a level
// before that is small and never changes, it is solved directly. Otherwise the bottom takes the
// rest.
//
// The members are defined in multigrid_on.hpp, and compiled once for each back end and precision.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "compute/patch_mask.hpp"
#include "elliptic/coarse/aggregate_cycle.hpp"
#include "elliptic/coarse/bottom.hpp"
#include "elliptic/coarse/direct.hpp"
#include "elliptic/multigrid/coarsening.hpp"
#include "elliptic/multigrid/level_on.hpp"

namespace eddyline {

/// Which levels may be solved directly, if they are small enough and have no diagonal term.
enum class Direct : std::uint8_t {
  none,
  coarse,
  any,  ///< Then no conductance may change until the levels are derived again.
};

template <class Backend, class Real>
class Multigrid {
 public:
  /// Kernels read α from the back end's memory. With none, cells have no diagonal term.
  Multigrid(Backend& backend, const Grid& grid, const Real* alpha);

  [[nodiscard]] const LevelShape& shape() const { return levels_[0].plan.shape; }
  [[nodiscard]] Equations<Real> equations() { return levels_[0].equations(alpha_); }
  [[nodiscard]] Conductances<Real> conductances() { return levels_[0].faces(); }
  [[nodiscard]] FieldView<Real> sinks() { return levels_[0].sinks.view(); }
  [[nodiscard]] FieldView<Real> masses() { return levels_[0].masses.view(); }
  [[nodiscard]] FieldView<Real> right_side() { return levels_[0].b; }

  /// Lends the cycles that are queued from now on two fields over the grid's corners: one for the
  /// right side, and one that they overwrite.
  void work_in(FieldView<Real> right_side, FieldView<Real> scratch) {
    levels_[0].b = right_side;
    levels_[0].smoothed = scratch;
  }

  /// Derives the coarse levels from the finest one, before any cycle is recorded. Afterwards
  /// conductances that are not the usual ones may still change, and the coarse levels then
  /// approximate them. With a diagonal term it only queues kernels.
  void coarsen(Direct direct = Direct::none);
  /// The same for walls that move, which no network can follow. It only queues kernels. Afterwards
  /// any conductance in a patch that is `changing` may change.
  void coarsen_around(PatchMask changing);

  /// A diagonal term confines an error to about a `reach`, so cycles turn back at a level whose
  /// cells are wider. Returns whether that voids those that have been recorded.
  bool turn_back_beyond(double reach);

  /// With a diagonal term, cycles need this whenever α may have changed.
  void follow_alpha();

  /// One cycle from a zero guess. Sweeps on the way up start with the colour `first`: red gains
  /// more in a cycle, and black makes the cycle symmetric.
  void cycle(int first, FieldView<Real> solution);

 private:
  using Level = LevelOn<Backend, Real>;
  using Layout = typename Level::Layout;

  [[nodiscard]] int count() const { return static_cast<int>(levels_.size()); }
  [[nodiscard]] bool turns_back() const { return needed_ <= tiled_; }
  [[nodiscard]] int tiled_in_use() const { return lesser(needed_, tiled_); }
  [[nodiscard]] bool hands_over(int level) const { return aggregates_ && level == tiled_ - 1; }

  void coarsen(Level& fine, Level& coarse);
  void flag_tiles(int n, std::optional<PatchMask> changing);
  /// The number of levels if there is none.
  int first_level_that_hides_walls();
  [[nodiscard]] AggregateLevel aggregates_at(int n) const;
  void build_direct_solver();
  void build_aggregates();
  void plan_bottom();
  void tabulate(int n);
  void follow_level(int n, std::optional<PatchMask> changing);
  template <int First>
  void sweep(FieldView<Real> solution);
  void descend(int n, int first_up);
  template <int First>
  void ascend(int n, FieldView<Real> solution);
  TileKernel<Real, Layout> tile_kernel(int n);
  template <int First>
  BottomCycle<Real, First> bottom_cycle();

  Backend* backend_;
  Array<Real, Backend> zeros_;  // a row
  const Real* alpha_;
  std::vector<Level> levels_;
  int tiled_ = 0;  // how many of them have tiles
  int needed_ = std::numeric_limits<int>::max();
  Array<BottomCell<Real>, Backend> table_;
  std::unique_ptr<AggregateCycle<Backend, Real>> aggregates_;
  std::unique_ptr<DirectSolver<Backend, Real>> direct_;
};

}  // namespace eddyline
