#include "grid/grid.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace eddyline {

GridAxis::GridAxis(double low, double high, int cells, bool periodic)
    : low_(low), high_(high), cells_(cells), periodic_(periodic) {}

GridAxis::GridAxis(std::vector<double> edges, bool periodic)
    : low_(edges.front()),
      high_(edges.back()),
      cells_(static_cast<int>(edges.size()) - 1),
      periodic_(periodic),
      edges_(std::move(edges)) {}

double GridAxis::edge(int index) const {
  if (uniform()) return index == cells_ ? high_ : low_ + span() * index / cells_;
  if (index < 0) return periodic_ ? edge(index + cells_) - span() : 2 * low_ - edge(-index);
  if (index > cells_) {
    return periodic_ ? edge(index - cells_) + span() : 2 * high_ - edge(2 * cells_ - index);
  }
  return edges_[index];
}

double GridAxis::width(int index) const {
  if (uniform()) return span() / cells_;
  if (periodic_) index = wrapped(index, cells_);  // the same to the last bit in every period
  return edge(index + 1) - edge(index);
}

double GridAxis::smallest_width() const {
  double smallest = width(0);
  for (int i = 1; !uniform() && i < cells_; ++i) smallest = std::min(smallest, width(i));
  return smallest;
}

int GridAxis::cell_at(double coordinate) const {
  const double cell =
      uniform()
          ? std::floor((coordinate - low_) / span() * cells_)
          : static_cast<double>(std::ranges::upper_bound(edges_, coordinate) - edges_.begin() - 1);
  return static_cast<int>(std::clamp(cell, 0.0, cells_ - 1.0));
}

}  // namespace eddyline
