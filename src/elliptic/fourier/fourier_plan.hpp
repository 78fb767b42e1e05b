// The tables with which fourier.hpp solves on a grid, made on the host.
#pragma once

#include <cstddef>
#include <vector>

#include "grid/grid.hpp"

namespace eddyline {

/// One pass of a fast Fourier transform: it combines `radix` values that lie `stride` apart.
struct FourierPass {
  int radix = 0;
  int stride = 0;
  int first_twiddle = 0;  ///< It has one for each place within a stride.
};

/// A transform has a pass of this radix with a stride of 1 if it can, so that the strides of all
/// others hold whole vectors.
inline constexpr int innermost_radix = 8;

/// Whether there is one of that length: it has no prime factor above 5.
bool has_fast_transform(int cells);
/// The least such length that is no shorter.
int next_fast_length(int cells);

/// Several small teams on a multiprocessor cover each other's waits.
constexpr int threads_to_transform(int values) {
  return greater(lesser(values / 4, 256), values / 16);
}

/// A transform in place leaves its wavenumbers in a scrambled order, and there they stay.
struct RowPlan {
  explicit RowPlan(int cells);

  std::vector<FourierPass> passes;  ///< By falling stride, without the innermost.
  std::vector<double> cosines;      ///< Of the twiddles.
  std::vector<double> sines;
  std::vector<int> wavenumbers;     ///< At each place, from −cells/2 up to and including cells/2.
  std::vector<int> opposite_waves;  ///< For the place of each wavenumber k, that of −k.
  std::vector<int> opposite_cells;  ///< For each cell i, the image of −i.
  std::vector<double> curvatures;  ///< What the second difference takes off the wave at each place.
};

/// A row of cells, as one wave sees it.
template <class Real>
struct alignas(4 * sizeof(Real)) ChainLink {
  Real along;   ///< The conductance between its cells.
  Real north;   ///< That to the next row.
  Real leak;    ///< That to an open side.
  Real supply;  ///< For each unit of b: −1, or 0 in a row that only fills the last stretch.
};

/// The rows that one thread eliminates by itself.
inline constexpr int stretch_rows = 16;
/// Of a row or a column. A team holds two rows in its scratch memory.
inline constexpr std::size_t most_line_bytes = 32768;

/// The sides across y at which x is held to 0, as it is half a cell beyond them.
struct OpenEnds {
  bool bottom = false;
  bool top = false;
};

/// The grid's rows, filled up to whole stretches by rows that are shorted to the last.
std::vector<ChainLink<double>> chain_of(const Grid& grid, OpenEnds ends);

/// Whether a grid is periodic and uniform in x, with a multiple of 8 cells that has no prime factor
/// above 5, and is small enough for a team's scratch memory on any GPU.
bool suits_fourier(const Grid& grid, std::size_t value_bytes);

}  // namespace eddyline
