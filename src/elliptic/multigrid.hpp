// Geometric multigrid: a V-cycle of red-black Gauss-Seidel, two sweeps down and two up, with
// residuals summed into coarse cells and corrections constant over them.
#pragma once

#include <cstdint>
#include <vector>

#include "compute/memory.hpp"
#include "elliptic/bottom.hpp"
#include "elliptic/tile_kernels.hpp"

namespace eddyline {

/// A coarse face's conductance is its open length over the distance between the centres beside it.
template <class Real>
struct CoarsenFaces {
  Axis axis;
  LevelShape fine_shape;
  FieldView<const Real> fine;
  const double* gap_ratio;
  FieldView<Real> coarse;

  EDDY_KERNEL void operator()(Index face) const {
    const Axis across = other(axis);
    Index part;
    part[axis] = lesser(face[axis] << fine_shape.merged[axis], fine_shape.extent[axis]);
    part[across] = face[across] << fine_shape.merged[across];
    const bool has_second =
        fine_shape.merged[across] != 0 && part[across] + 1 < fine_shape.extent[across];
    const double sum = fine(part) + (has_second ? fine(part + unit(across)) : 0.0);
    coarse(face) = static_cast<Real>(sum * gap_ratio[face[axis]]);
  }
};

template <class Backend, class Real>
class Multigrid {
 public:
  Multigrid(Backend& backend, const Grid& grid)
      : backend_(&backend), table_(backend, bottom_capacity) {
    const std::vector<LevelPlan> plans = plan_levels(grid);
    levels_.reserve(plans.size());
    for (const LevelPlan& plan : plans) levels_.emplace_back(backend, plan, levels_.empty());
    // The finest level always has tiles, because its conductances may change between solves.
    std::int64_t cells = 0;
    for (bottom_ = count(); bottom_ > 1; --bottom_) {
      cells += levels_[bottom_ - 1].shape.extent.count();
      if (cells > bottom_capacity) break;
    }
  }

  [[nodiscard]] const LevelShape& shape() const { return levels_[0].shape; }
  [[nodiscard]] Conductances<Real> conductances() { return levels_[0].faces(); }
  [[nodiscard]] FieldView<Real> right_side() { return levels_[0].b.view(); }

  /// Derives the coarse levels from the finest one's conductances. Afterwards those that are not
  /// the usual ones may still change, and the coarse levels then approximate them.
  void coarsen() {
    for (int n = 1; n < count(); ++n) {
      for (const Axis axis : {Axis::x, Axis::y}) {
        const Box faces{{}, box_of(levels_[n].shape.extent).end + unit(axis)};
        backend_->for_each(
            faces, CoarsenFaces<Real>{axis, levels_[n - 1].shape, levels_[n - 1].faces()[axis],
                                      levels_[n].gap_ratio[axis].data(), levels_[n].faces()[axis]});
      }
    }
    int first = 0;
    for (int n = 0; n < count(); ++n) {
      Level& level = levels_[n];
      if (n < bottom_) {
        backend_->for_each(
            level.irregular.box(),
            FlagIrregularTiles<Real, Layout>{level.shape, level.faces(), level.irregular.view()});
        continue;
      }
      const LevelShape finer = n > bottom_ ? levels_[n - 1].shape : LevelShape{};
      backend_->for_each(
          box_of(level.shape.extent),
          TabulateBottom<Real>{level.shape, finer, first, level.faces(), table_.data()});
      first += static_cast<int>(level.shape.extent.count());
    }
  }

  /// One cycle from a zero guess. Sweeps on the way up start with the colour `First`: red gains
  /// more in a cycle, and black makes the cycle symmetric.
  template <int First>
  void cycle(FieldView<Real> solution) {
    for (int n = 0; n < bottom_; ++n) {
      Level& level = levels_[n];
      backend_->for_each_tile(level.tiles(), SmoothAndRestrict<Real, Layout>{
                                                 level.kernel(), First, levels_[n + 1].b.view()});
    }
    backend_->for_each_tile({1, 1}, bottom_cycle<First>());
    for (int n = bottom_ - 1; n >= 0; --n) {
      Level& level = levels_[n];
      backend_->for_each_tile(level.tiles(), CorrectAndSmooth<Real, Layout, First>{
                                                 level.kernel(), levels_[n + 1].solution.view(),
                                                 n == 0 ? solution : level.solution.view()});
    }
  }

 private:
  using Layout = TileLayoutFor<Backend::kind, Real>;
  using Values = Field<Real, Backend>;

  struct Level {
    Level(Backend& backend, const LevelPlan& plan, bool finest)
        : shape(plan.shape),
          gap_ratio{{backend, plan.gap_ratio.x}, {backend, plan.gap_ratio.y}},
          conductance{{backend, corners()}, {backend, corners()}},
          b(backend, box_of(shape.extent)),
          smoothed(backend, QuadPlanes<Real>::box_over(shape.extent)),
          solution(backend, finest ? Box{} : box_of(shape.extent)),
          irregular(backend, box_of(tiles())) {}

    [[nodiscard]] Box corners() const { return box_of({shape.extent.nx + 1, shape.extent.ny + 1}); }
    [[nodiscard]] Extent tiles() const { return Layout::tiles_over(shape); }
    [[nodiscard]] Conductances<Real> faces() {
      return {conductance.x.view(), conductance.y.view()};
    }
    [[nodiscard]] TileKernel<Real, Layout> kernel() {
      return {shape, faces(), irregular.view(), b.view(), {smoothed.view()}};
    }

    LevelShape shape;
    PerAxis<Array<double, Backend>> gap_ratio;
    PerAxis<Values> conductance;
    Values b;
    Values smoothed;
    Values solution;
    Field<std::uint8_t, Backend> irregular;
  };

  [[nodiscard]] int count() const { return static_cast<int>(levels_.size()); }

  template <int First>
  BottomCycle<Real, First> bottom_cycle() {
    Level& top = levels_[bottom_];
    BottomCycle<Real, First> kernel{table_.data(),       {},           count() - bottom_,
                                    top.shape.extent.nx, top.b.view(), top.solution.view()};
    for (int n = 0; n < kernel.levels; ++n) {
      kernel.first[n + 1] =
          kernel.first[n] + static_cast<int>(levels_[bottom_ + n].shape.extent.count());
    }
    return kernel;
  }

  Backend* backend_;
  std::vector<Level> levels_;
  int bottom_ = 0;  // the first level that belongs to the bottom
  Array<BottomCell<Real>, Backend> table_;
};

}  // namespace eddyline
