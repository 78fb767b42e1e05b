// The Hartley transform of each row of cells, which is real and is its own inverse:
//
//     H[k] = Σ x[i]·(cos + sin)(2π·i·k/nx)
//
// A team takes two rows as the parts of one complex row, and transforms that in its scratch memory.
#pragma once

#include "elliptic/fourier/line_transform.hpp"

namespace eddyline {

/// Gives twice the transform of source(cell), less `offset`, times `scale`.
template <BackendKind Kind, class Real, bool Back, class Source>
struct TransformRows {
  using Scratch = Real;
  using Row = ScratchRow<Kind, Real>;

  LineTransform<Kind, Real> line;
  int rows;
  Source source;
  const int* opposites;
  FieldView<Real> result;
  const Real* offset = nullptr;
  Real scale = 1;

  template <class Team>
  EDDY_KERNEL void operator()(const Team& team, Real* scratch, int pair) const {
    const int count = line.cells;
    const Row row{scratch, count};
    const int first = 2 * pair;
    const int second = lesser(first + 1, rows - 1);
    const Real shift = Back ? 2 * *offset : 0;
    team.template for_each<4>(count, [&](int i) EDDY_INLINE {
      row.set(i, {source(Index{i, first}), source(Index{i, second})});
    });
    line.template run<Back>(team, row);
    team.template for_each<4>(count, [&](int i) EDDY_INLINE {
      const Complex<Real> own = row.get(i);
      const Complex<Real> opposite = row.get(opposites[i]);
      const Complex<Real> even = own + opposite;
      const Complex<Real> odd = own - opposite;
      result(i, second) = (even.im + odd.re - shift) * scale;
      result(i, first) = (even.re - odd.im - shift) * scale;
    });
  }
};

}  // namespace eddyline
