// One level of the multigrid hierarchy in a back end's memory.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "compute/memory.hpp"
#include "elliptic/multigrid/damped_kernels.hpp"

namespace eddyline {

template <class Backend, class Real>
struct LevelOn {
  using Layout = TileLayoutFor<Backend::kind, Real>;
  using Values = Field<Real, Backend>;

  /// Without a diagonal term, one row of zeros stands for all sinks and masses.
  LevelOn(Backend& backend, LevelPlan planned, bool finest, bool with_diagonal)
      : plan(std::move(planned)),
        has_diagonal(with_diagonal),
        parents{{backend, plan.merging.x.parents}, {backend, plan.merging.y.parents}},
        first_child{{backend, plan.merging.x.first_child}, {backend, plan.merging.y.first_child}},
        gap_ratio{{backend, rounded<Real>(plan.merging.x.gap_ratio)},
                  {backend, rounded<Real>(plan.merging.y.gap_ratio)}},
        conductance{{backend, corners()}, {backend, corners()}},
        sinks(backend, has_diagonal ? cells() : row_of(plan.shape.extent.nx)),
        masses(backend, has_diagonal ? cells() : Box{}),
        north_and_diagonal(backend, masses.box()),
        own_b(backend, finest ? Box{} : cells()),
        own_smoothed(backend, finest ? Box{} : corners()),
        b(own_b.view()),
        smoothed(own_smoothed.view()),
        solution(backend, finest ? Box{} : cells()),
        irregular(backend, box_of(tiles())),
        tile_cells(backend, cells_of_tiles()) {
    plan.shape.parents = {parents.x.data(), parents.y.data()};
  }

  [[nodiscard]] Box cells() const { return box_of(plan.shape.extent); }
  [[nodiscard]] Box corners() const { return {{}, cells().end + Index{1, 1}}; }
  [[nodiscard]] Extent tiles() const { return Layout::tiles_over(plan.shape); }

  [[nodiscard]] std::vector<Box> cells_of_tiles() const {
    std::vector<Box> boxes;
    for (Index tile; tile.j < tiles().ny; ++tile.j) {
      for (tile.i = 0; tile.i < tiles().nx; ++tile.i) {
        const Box quads = Layout::quads_of(tile, plan.shape);
        boxes.push_back({quads.begin * 2, quads.end * 2});
      }
    }
    return boxes;
  }

  [[nodiscard]] PerAxis<const int*> children() const {
    return {first_child.x.data(), first_child.y.data()};
  }
  [[nodiscard]] Conductances<Real> faces() { return {conductance.x.view(), conductance.y.view()}; }

  [[nodiscard]] Equations<Real> equations(const Real* alpha) {
    const FieldView<Real> zeros = sinks.view().repeating_row();
    return {faces(),
            {has_diagonal ? sinks.view() : zeros, has_diagonal ? masses.view() : zeros, alpha},
            b};
  }

  [[nodiscard]] TileEquations<Real> tile_equations() {
    const FieldView<Real> south = faces().y;
    const FieldView<Real> north(&south(0, 1), south.pitch_bytes() / sizeof(Real));
    const FieldView<Real> west = faces().x;
    const FieldView<Real> east(&west(1, 0), west.pitch_bytes() / sizeof(Real));
    return {faces(), east, has_diagonal ? north_and_diagonal.view() : north, b};
  }

  LevelPlan plan;
  bool has_diagonal;
  PerAxis<Array<int, Backend>> parents;
  PerAxis<Array<int, Backend>> first_child;
  PerAxis<Array<Real, Backend>> gap_ratio;
  PerAxis<Values> conductance;
  Values sinks;
  Values masses;
  Values north_and_diagonal;
  Values own_b;  ///< The finest level borrows these two.
  Values own_smoothed;
  FieldView<Real> b;
  FieldView<Real> smoothed;
  Values solution;
  Field<std::uint8_t, Backend> irregular;
  Array<Box, Backend> tile_cells;  ///< What each tile loads, row after row.
};

}  // namespace eddyline
