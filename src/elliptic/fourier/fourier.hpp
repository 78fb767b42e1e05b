// The exact solution of ∇²x = b, in the finite-volume form of level.hpp, on a grid that has no
// walls inside it and is periodic in x: a transform of the rows, a solve up each column, and the
// transform back (Hockney, 1965).
#pragma once

#include <vector>

#include "compute/memory.hpp"
#include "elliptic/fourier/column_solve.hpp"
#include "elliptic/fourier/row_transform.hpp"

namespace eddyline {

template <class Backend, class Real>
class FourierSolver {
 public:
  /// The grid must be one that suits_fourier().
  FourierSolver(Backend& backend, const Grid& grid, OpenEnds ends)
      : FourierSolver(backend, grid, ends, RowPlan(grid.x.cells())) {}

  /// b is right_side(cell). If no side is open, the solution's mean is 0. It overwrites `spare`.
  template <class Source>
  void solve(const Source& right_side, PerAxis<FieldView<Real>> spare, FieldView<Real> solution) {
    const Extent cells = cells_;
    const int stretches = chain_.size() / stretch_rows;
    const int width = columns_in_tile(stretches);
    transform(TransformRows<Backend::kind, Real, false, Source>{line_.view(), cells.ny, right_side,
                                                                opposite_waves_.data(), spare.x});
    backend_->for_each_team(
        {divide_up(cells.nx, width), width * stretches, width * stretches * stretch_rows,
         width * stretches * SolveColumns<Real>::planes},
        SolveColumns<Real>{cells, stretches, width, chain_.data(), curvatures_.data(), spare.x,
                           spare.y, is_closed_ ? mean_.data() : nullptr, per_height_});
    transform(TransformRows<Backend::kind, Real, true, FieldView<const Real>>{
        line_.view(), cells.ny, spare.y, opposite_cells_.data(), solution, mean_.data(),
        static_cast<Real>(0.25 / cells.nx)});
  }

 private:
  FourierSolver(Backend& backend, const Grid& grid, OpenEnds ends, const RowPlan& plan)
      : backend_(&backend),
        is_closed_(!ends.bottom && !ends.top),
        per_height_(static_cast<Real>(grid.x.width(0) / grid.y.span())),
        cells_(grid.extent()),
        line_(backend, plan),
        curvatures_(backend, rounded<Real>(plan.curvatures)),
        opposite_waves_(backend, plan.opposite_waves),
        opposite_cells_(backend, plan.opposite_cells),
        chain_(backend, rounded_chain(chain_of(grid, ends))),
        mean_(backend, 1) {}

  static std::vector<ChainLink<Real>> rounded_chain(const std::vector<ChainLink<double>>& chain) {
    std::vector<ChainLink<Real>> links;
    links.reserve(chain.size());
    for (const auto& [along, north, leak, supply] : chain) {
      links.push_back({static_cast<Real>(along), static_cast<Real>(north), static_cast<Real>(leak),
                       static_cast<Real>(supply)});
    }
    return links;
  }

  template <class Kernel>
  void transform(const Kernel& kernel) {
    constexpr int longest = most_line_bytes / sizeof(Real);
    static_assert(Kernel::Row::values_for(longest) * sizeof(Real) <= Backend::sure_scratch_bytes);
    const auto [nx, ny] = cells_;
    backend_->for_each_team(
        {divide_up(ny, 2), threads_to_transform(nx), 2 * nx, Kernel::Row::values_for(nx)}, kernel);
  }

  /// Wide tiles read memory well, but there must be enough to keep the back end busy.
  [[nodiscard]] int columns_in_tile(int stretches) const {
    constexpr int enough_tiles = Backend::kind == BackendKind::cuda ? 128 : 16;
    static_assert(most_line_bytes / sizeof(Real) / stretch_rows * sizeof(ChainSpan<Real>) <=
                  Backend::sure_scratch_bytes);
    const std::size_t column_bytes = stretches * sizeof(ChainSpan<Real>);
    int width = 64;
    while (width > 8 && width * enough_tiles > cells_.nx) width /= 2;
    while (width * column_bytes > backend_->most_scratch_bytes()) width /= 2;
    return width;
  }

  Backend* backend_;
  bool is_closed_;
  Real per_height_;
  Extent cells_;
  LineTransformOn<Backend, Real> line_;
  Array<Real, Backend> curvatures_;
  Array<int, Backend> opposite_waves_;
  Array<int, Backend> opposite_cells_;
  Array<ChainLink<Real>, Backend> chain_;
  Array<Real, Backend> mean_;
};

}  // namespace eddyline
