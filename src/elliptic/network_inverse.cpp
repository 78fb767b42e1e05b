// The exact solution on the coarsest network, by Gauss-Jordan elimination. Nodes come in the order
// of their cells, so the matrix is banded, and passing over its zeros saves most of the work.
#include <cstddef>

#include "elliptic/network.hpp"

namespace eddyline {
namespace {

class SquareMatrix {
 public:
  explicit SquareMatrix(std::size_t size) : size_(size), entries_(size * size) {}

  double& operator()(std::size_t row, std::size_t column) { return entries_[row * size_ + column]; }

  /// Adds a multiple of one row to another, in the columns from `begin` up to `end`.
  void add_row(std::size_t to, std::size_t from, double factor, std::size_t begin,
               std::size_t end) {
    for (std::size_t n = begin; n < end; ++n) (*this)(to, n) += factor * (*this)(from, n);
  }

  std::vector<double> take_entries() { return std::move(entries_); }

 private:
  std::size_t size_;
  std::vector<double> entries_;
};

SquareMatrix matrix_of(const Network& network) {
  SquareMatrix matrix(network.cells.size());
  for (const auto [low, high, conductance, axis] : network.links) {
    if (low != ground) matrix(low, low) -= conductance;
    if (high != ground) matrix(high, high) -= conductance;
    if (low == ground || high == ground) continue;
    matrix(low, high) += conductance;
    matrix(high, low) += conductance;
  }
  return matrix;
}

}  // namespace

std::vector<double> inverse_of(const Network& network) {
  // The last pivot of a closed region is rounding alone, and under this share of its diagonal.
  constexpr double vanished = 1e-10;
  const std::size_t size = network.cells.size();
  SquareMatrix matrix = matrix_of(network);
  SquareMatrix inverse(size);
  std::vector<double> diagonal(size);
  for (std::size_t n = 0; n < size; ++n) {
    diagonal[n] = matrix(n, n);
    inverse(n, n) = 1;
  }

  std::vector<double> scale(size);  // 1 over each pivot, or 0 for a node that is held at 0
  for (std::size_t n = 0; n < size; ++n) {
    scale[n] = matrix(n, n) < vanished * diagonal[n] ? 1 / matrix(n, n) : 0;
    std::size_t end = size;
    while (end > n && matrix(n, end - 1) == 0) --end;
    for (std::size_t row = n + 1; row < end; ++row) {
      const double factor = -matrix(n, row) * scale[n];
      if (factor == 0) continue;
      matrix.add_row(row, n, factor, row, end);
      inverse.add_row(row, n, factor, 0, n + 1);
    }
  }
  for (std::size_t n = size; n-- > 0;) {
    for (std::size_t row = n + 1; row < size; ++row) {
      if (matrix(n, row) != 0) inverse.add_row(n, row, -matrix(n, row), 0, size);
    }
    for (std::size_t column = 0; column < size; ++column) inverse(n, column) *= scale[n];
  }
  return inverse.take_entries();
}

}  // namespace eddyline
