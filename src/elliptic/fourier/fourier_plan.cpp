#include "elliptic/fourier/fourier_plan.hpp"

#include <cmath>
#include <numbers>

namespace eddyline {
namespace {

/// Those of the passes before the innermost.
std::vector<int> radices_of(int cells) {
  std::vector<int> radices;
  int rest = cells % innermost_radix == 0 ? cells / innermost_radix : cells;
  for (const int radix : {8, 4, 2, 3, 5}) {
    for (; rest > 1 && rest % radix == 0; rest /= radix) radices.insert(radices.begin(), radix);
  }
  return radices;
}

int wavenumber_at(int place, const std::vector<FourierPass>& passes) {
  int wavenumber = 0;
  int weight = 1;
  for (const FourierPass& pass : passes) {
    wavenumber += place / pass.stride * weight;
    place %= pass.stride;
    weight *= pass.radix;
  }
  return wavenumber + place * weight;
}

}  // namespace

bool has_fast_transform(int cells) {
  for (const int prime : {2, 3, 5}) {
    while (cells % prime == 0) cells /= prime;
  }
  return cells == 1;
}

int next_fast_length(int cells) {
  while (!has_fast_transform(cells)) ++cells;
  return cells;
}

RowPlan::RowPlan(int cells) {
  int span = cells;
  for (const int radix : radices_of(cells)) {
    const int stride = span / radix;
    passes.push_back({radix, stride, static_cast<int>(cosines.size())});
    for (int n = 0; n < stride; ++n) {
      const double angle = -2 * std::numbers::pi * n / span;
      cosines.push_back(std::cos(angle));
      sines.push_back(std::sin(angle));
    }
    span = stride;
  }
  std::vector<int> places(cells);
  for (int place = 0; place < cells; ++place) places[wavenumber_at(place, passes)] = place;
  for (int place = 0; place < cells; ++place) {
    const int wavenumber = wavenumber_at(place, passes);
    wavenumbers.push_back(2 * wavenumber > cells ? wavenumber - cells : wavenumber);
    opposite_waves.push_back(places[wrapped(-wavenumber, cells)]);
    opposite_cells.push_back(wrapped(-place, cells));
    curvatures.push_back(
        square(2 * std::sin(std::numbers::pi * lesser(wavenumber, cells - wavenumber) / cells)));
  }
}

std::vector<ChainLink<double>> chain_of(const Grid& grid, OpenEnds ends) {
  constexpr double shorted = 1e20;  // beyond the rounding of any cell's, and far from overflowing
  const GridAxis& y = grid.y;
  const double width = grid.x.width(0);
  std::vector<ChainLink<double>> chain;
  chain.reserve(y.cells());
  for (int j = 0; j < y.cells(); ++j)
    chain.push_back({y.width(j) / width, width / y.gap(j + 1), 0, -1});
  if (ends.bottom) chain.front().leak += 2 * width / y.gap(0);
  if (ends.top) chain.back().leak += 2 * width / y.gap(y.cells());

  const double around = y.periodic() ? chain.back().north : 0;
  chain.back().north = shorted;
  while (chain.size() % stretch_rows != 0) chain.push_back({0, shorted, 0, 0});
  chain.back().north = around;
  return chain;
}

bool suits_fourier(const Grid& grid, std::size_t value_bytes) {
  const auto [nx, ny] = grid.extent();
  return !grid.axisymmetric && grid.x.periodic() && grid.x.uniform() && nx % innermost_radix == 0 &&
         has_fast_transform(nx) && greater(nx, ny) * value_bytes <= most_line_bytes;
}

}  // namespace eddyline
