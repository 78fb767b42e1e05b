// The fast Fourier transform of complex lines, in a team's scratch memory:
//
//     Z[k] = Σ z[n]·exp(−2πi·n·k/cells)
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "compute/devices.hpp"
#include "compute/memory.hpp"
#include "elliptic/fourier/butterflies.hpp"
#include "elliptic/fourier/fourier_plan.hpp"

namespace eddyline {

/// A complex row in scratch memory. A CPU's vectors want its two parts apart. A GPU wants them
/// together, and shuffled so that values 8 or 64 apart lie in different banks.
template <BackendKind Kind, class Real>
struct ScratchRow {
  Real* values;
  int cells;

  static constexpr int values_for(int cells) { return 2 * (divide_up(cells, 16) * 16 + padding); }

  [[nodiscard]] EDDY_KERNEL Complex<Real> get(int n) const {
    if constexpr (Kind == BackendKind::cuda) {
      return pair(n);
    } else {
      return {values[n], values[n + cells + padding]};
    }
  }

  EDDY_KERNEL void set(int n, const Complex<Real>& z) const {
    if constexpr (Kind == BackendKind::cuda) {
      pair(n) = z;
    } else {
      values[n] = z.re;
      values[n + cells + padding] = z.im;
    }
  }

 private:
  /// It keeps the parts out of each other's cache sets.
  static constexpr int padding = Kind == BackendKind::cuda ? 0 : 16;

  [[nodiscard]] EDDY_KERNEL Complex<Real>& pair(int n) const {
    return reinterpret_cast<Complex<Real>*>(values)[n ^ ((n >> 3) & 15)];
  }
};

template <BackendKind Kind, class Real>
struct LineTransform {
  using Row = ScratchRow<Kind, Real>;
  static constexpr int most_passes = 8;

  int cells = 0;
  int pass_count = 0;
  std::array<FourierPass, most_passes> passes;
  const Real* cosines = nullptr;
  const Real* sines = nullptr;

  /// Transforms each line of a row that holds one or more. The waves are left in their scrambled
  /// order. The way `Back` takes them in that, through the transposed passes, to cells in theirs.
  template <bool Back, class Team>
  EDDY_KERNEL void run(const Team& team, const Row& row) const {
    if (Back) run_innermost_pass(team, row);
    for (int n = 0; n < pass_count; ++n)
      run_pass<Back>(team, row, passes[Back ? pass_count - 1 - n : n]);
    if (!Back) run_innermost_pass(team, row);
  }

  template <class Team>
  EDDY_KERNEL void run_innermost_pass(const Team& team, const Row& row) const {
    if (cells % innermost_radix != 0) return;
    team.for_each(row.cells / innermost_radix, [&](int n) EDDY_INLINE {
      store(row, n * innermost_radix, 1,
            transformed(load<innermost_radix>(row, n * innermost_radix, 1)));
    });
  }

  template <bool Back, class Team>
  EDDY_KERNEL void run_pass(const Team& team, const Row& row, FourierPass pass) const {
    if (pass.radix == 8) run_pass_of<8, Back>(team, row, pass);
    if (pass.radix == 4) run_pass_of<4, Back>(team, row, pass);
    if (pass.radix == 2) run_pass_of<2, Back>(team, row, pass);
    if (pass.radix == 3) run_pass_of<3, Back>(team, row, pass);
    if (pass.radix == 5) run_pass_of<5, Back>(team, row, pass);
  }

  template <int Radix, bool Back, class Team>
  EDDY_KERNEL void run_pass_of(const Team& team, const Row& row, FourierPass pass) const {
    const int span = Radix * pass.stride;
    team.for_each(Extent{pass.stride, row.cells / span}, [&](Index at) EDDY_INLINE {
      const Complex<Real> twiddle{cosines[pass.first_twiddle + at.i],
                                  sines[pass.first_twiddle + at.i]};
      const int start = at.j * span + at.i;
      Wing<Real, Radix> wing = load<Radix>(row, start, pass.stride);
      if (Back) twist(wing, twiddle);
      Wing<Real, Radix> waves = transformed(wing);
      if (!Back) twist(waves, twiddle);
      store(row, start, pass.stride, waves);
    });
  }

  template <int Radix>
  EDDY_KERNEL static Wing<Real, Radix> load(const Row& row, int start, int stride) {
    Wing<Real, Radix> wing;
    EDDY_UNROLL
    for (int n = 0; n < Radix; ++n) wing[n] = row.get(start + n * stride);
    return wing;
  }

  template <std::size_t Radix>
  EDDY_KERNEL static void store(const Row& row, int start, int stride,
                                const std::array<Complex<Real>, Radix>& wing) {
    EDDY_UNROLL
    for (int n = 0; n < static_cast<int>(Radix); ++n) row.set(start + n * stride, wing[n]);
  }
};

/// Holds its tables in a back end's memory.
template <class Backend, class Real>
class LineTransformOn {
 public:
  LineTransformOn(Backend& backend, const RowPlan& plan)
      : cosines_(backend, rounded<Real>(plan.cosines)),
        sines_(backend, rounded<Real>(plan.sines)),
        view_{static_cast<int>(plan.wavenumbers.size()),
              static_cast<int>(plan.passes.size()),
              {},
              cosines_.data(),
              sines_.data()} {
    std::ranges::copy(plan.passes, view_.passes.begin());
  }

  [[nodiscard]] const LineTransform<Backend::kind, Real>& view() const { return view_; }

 private:
  Array<Real, Backend> cosines_;
  Array<Real, Backend> sines_;
  LineTransform<Backend::kind, Real> view_;
};

}  // namespace eddyline
