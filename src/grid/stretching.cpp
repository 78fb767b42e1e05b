#include "grid/stretching.hpp"

#include <cmath>
#include <ranges>
#include <utility>
#include <vector>

namespace eddyline {
namespace {

/// Relative; well above the rounding of a few operations and well below a cell.
constexpr double rounding = 1e-9;

/// The fewest cells of widths h·growth, h·growth² … that cover a margin.
double count_growing_cells(double margin, double h, double growth) {
  return std::ceil(std::log1p(margin / h * (1 - 1 / growth)) / std::log(growth) * (1 - rounding));
}

/// The distances of a margin's inner edges from the fine cells, with the growth lowered until the
/// last cell ends on the margin's end.
std::vector<double> growing_edges(double margin, double h, double most_growth) {
  constexpr int halvings = 52;  // the bits of a double
  std::vector<double> edges(static_cast<int>(count_growing_cells(margin, h, most_growth)));
  if (edges.empty()) return edges;
  double low = 1;
  double high = most_growth;
  for (int halving = 0; halving < halvings; ++halving) {
    const double growth = (low + high) / 2;
    double width = h;
    double reach = 0;
    for (double& edge : edges) {
      width *= growth;
      reach += width;
      edge = reach;
    }
    (reach < margin ? low : high) = growth;
  }
  edges.pop_back();
  return edges;
}

double fine_width(const Stretching& fine) {
  return (fine.to - fine.from) / count_cells(fine.to - fine.from, fine.cell_size);
}

/// Whether a margin's cells would have to be narrower than the fine ones, and so shorten the step.
bool is_too_short(double margin, const Stretching& fine) {
  const double h = fine_width(fine);
  return count_growing_cells(margin, h, fine.growth) * h * (1 - rounding) > margin;
}

}  // namespace

double count_cells(double length, double cell_size) {
  return std::ceil(length / cell_size * (1 - rounding));
}

double count_cells(double low, double high, const Stretching& stretching) {
  const double h = fine_width(stretching);
  return count_cells(stretching.to - stretching.from, stretching.cell_size) +
         count_growing_cells(stretching.from - low, h, stretching.growth) +
         count_growing_cells(high - stretching.to, h, stretching.growth);
}

GridAxis stretched_axis(double low, double high, Stretching stretching) {
  // Taking in one margin changes the fine cells, and so perhaps the verdict on the other.
  for (int pass = 0; pass < 2; ++pass) {
    const Stretching before = stretching;
    if (is_too_short(before.from - low, before)) stretching.from = low;
    if (is_too_short(high - before.to, before)) stretching.to = high;
  }
  const auto [from, to, cell_size, growth] = stretching;
  GridAxis fine(from, to, static_cast<int>(count_cells(to - from, cell_size)));
  if (from == low && to == high) return fine;

  std::vector<double> edges;
  if (from > low) edges.push_back(low);
  const std::vector<double> before = growing_edges(from - low, fine.width(0), growth);
  for (const double edge : std::views::reverse(before)) edges.push_back(from - edge);
  for (int edge = 0; edge <= fine.cells(); ++edge) edges.push_back(fine.edge(edge));
  for (const double edge : growing_edges(high - to, fine.width(0), growth)) {
    edges.push_back(to + edge);
  }
  if (to < high) edges.push_back(high);
  return GridAxis(std::move(edges));
}

}  // namespace eddyline
