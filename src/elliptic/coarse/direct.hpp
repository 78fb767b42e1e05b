// The exact solution on a small level, from the fronts of dissection.hpp. All fronts of one height
// are a single launch.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <memory>
#include <stdexcept>
#include <utility>
#include <vector>

#include "compute/dense_blocks.hpp"
#include "compute/devices.hpp"
#include "elliptic/coarse/dissection.hpp"

namespace eddyline {

/// The most cells that are solved for directly. On a GPU their matrices still fit the cache.
inline constexpr int direct_capacity = DenseBlock::most_columns;

/// The matrices of so many cells are more to read than the rest of a step on the next finer level,
/// and slow a GPU that many runs share. That is worth it for an exact solution, or beside a larger
/// grid.
constexpr int most_direct_cells(int level) {
  return level == 1 ? direct_capacity / 4 : direct_capacity;
}

/// Fronts hand what they add to a node's right side upwards in slots, of which there are about
/// three for each cell. Slot 0 holds 0.
using Slot = std::uint16_t;

/// A node has them from two fronts at most.
struct Shares {
  Slot first = 0;
  Slot second = 0;
};

/// A solve reads six of these for each cell, so they are small.
struct alignas(8) FrontNode {
  /// As the first share: the node is on the halo, and its x is known.
  static constexpr Slot solved = std::numeric_limits<Slot>::max();

  std::int16_t i = 0;
  std::int16_t j = 0;
  Shares shares;
};

template <class Real>
struct FrontKernel {
  const FrontNode* inputs;
  FieldView<const Real> b;
  FieldView<Real> x;
  Real* slots;

  [[nodiscard]] EDDY_KERNEL Real read(FrontNode node) const {
    const bool solved = node.shares.first == FrontNode::solved;
    if (branches_are_cheap && solved) return x(node.i, node.j);
    return with_shares(*(solved ? &x(node.i, node.j) : &b(node.i, node.j)),
                       solved ? Shares{} : node.shares);
  }

  [[nodiscard]] EDDY_KERNEL Real with_shares(Real value, Shares shares) const {
    if (branches_are_cheap && shares.first == 0) return value;
    return value + (slots[shares.first] + slots[shares.second]);
  }
};

template <class Real>
struct PassFrontsUp : FrontKernel<Real> {
  const Shares* outputs;  ///< For each slot.

  EDDY_KERNEL void write(int slot, Shares below, Real sum) const {
    this->slots[slot] = this->with_shares(sum, below);
  }
};

template <class Real>
struct SolveFronts : FrontKernel<Real> {
  const FrontNode* outputs;

  EDDY_KERNEL void write(int /*number*/, FrontNode node, Real sum) const {
    this->x(node.i, node.j) = sum;
  }
};

/// Flows that have the same equations share them.
template <class Backend, class Real>
class DirectFactors {
 public:
  DirectFactors(Backend& backend, const LevelShape& shape, AggregateLevel cells)
      : cells_(std::move(cells)) {
    std::vector<Front> fronts = dissect(shape, cells_);
    if (Backend::kind == BackendKind::cuda) fronts = flattened(fronts, best_region());
    lay_out(backend, fronts);
  }

  [[nodiscard]] bool solves(const AggregateLevel& cells) const { return cells == cells_; }
  [[nodiscard]] std::size_t slots() const { return below_.size(); }

  void solve(Backend& backend, FieldView<const Real> b, FieldView<Real> x, Real* slots) const {
    const FrontKernel<Real> kernel{nodes_.data(), b, x, slots};
    for (const auto& blocks : up_)
      backend.multiply(blocks, PassFrontsUp<Real>{kernel, below_.data()});
    for (const auto& blocks : down_)
      backend.multiply(blocks, SolveFronts<Real>{kernel, nodes_.data()});
  }

 private:
  /// Regions of about this size make the fewest entries. So few cells are best left as one.
  [[nodiscard]] int best_region() const {
    constexpr int largest_whole = 1200;
    const auto count = static_cast<int>(cells_.cells.size());
    return count <= largest_whole ? count : static_cast<int>(2.5 * std::sqrt(count));
  }

  void lay_out(Backend& backend, const std::vector<Front>& fronts) {
    std::vector<int> heights(fronts.size());
    std::vector<std::vector<std::pair<int, Slot>>> handed(fronts.size());
    std::vector<Shares> of_node(cells_.cells.size());
    std::vector<FrontNode> nodes;
    std::vector<Shares> below(1);
    std::vector<DenseBlockList<Real>> up;
    std::vector<DenseBlockList<Real>> down;
    for (std::size_t number = 0; number < fronts.size(); ++number) {
      const Front& front = fronts[number];
      const int height = heights[number];
      if (std::cmp_equal(height, up.size())) {
        up.emplace_back();
        down.emplace_back();
      }
      const auto first = static_cast<int>(nodes.size());
      down[height].add({front.own, front.size(), first, first},
                       [&](int row, int column) { return front.at(row, column); });
      up[height].add({front.size() - front.own, front.own, static_cast<int>(below.size()), first},
                     [&](int row, int column) { return front.at(column, front.own + row); });

      for (const auto& [node, slot] : handed[number]) of_node[node] = {slot, of_node[node].first};
      for (int n = 0; const int node : front.nodes) {
        const Shares shares = std::exchange(of_node[node], {});
        const bool own = n++ < front.own;
        const auto [i, j] = cells_.cells[node];
        nodes.push_back({static_cast<std::int16_t>(i), static_cast<std::int16_t>(j),
                         own ? shares : Shares{FrontNode::solved}});
        if (own) continue;
        handed[front.parent].emplace_back(node, below.size());
        below.push_back(shares);
      }
      if (front.parent >= 0) heights[front.parent] = greater(heights[front.parent], height + 1);
    }
    if (below.size() > FrontNode::solved)
      throw std::length_error("too many cells to solve directly");
    nodes_ = {backend, nodes};
    below_ = {backend, below};
    up.pop_back();  // the last front has no halo
    for (const auto& list : up) up_.emplace_back(backend, list);
    for (auto list = down.rbegin(); list != down.rend(); ++list) down_.emplace_back(backend, *list);
  }

  AggregateLevel cells_;
  Array<FrontNode, Backend> nodes_;  // of each front in turn
  Array<Shares, Backend> below_;
  std::vector<DenseBlocks<Real, Backend>> up_;
  std::vector<DenseBlocks<Real, Backend>> down_;
};

template <class Backend, class Real>
class DirectSolver {
 public:
  DirectSolver(Backend& backend, const LevelShape& shape, const AggregateLevel& cells)
      : backend_(&backend),
        factors_(backend.commons().template share<Factors>(
            [&](const Factors& known) { return known.solves(cells); },
            [&] { return std::make_shared<Factors>(backend, shape, cells); })),
        slots_(backend, factors_->slots()) {}

  void solve(FieldView<const Real> b, FieldView<Real> x) {
    factors_->solve(*backend_, b, x, slots_.data());
  }

 private:
  using Factors = DirectFactors<Backend, Real>;

  Backend* backend_;
  std::shared_ptr<const Factors> factors_;
  Array<Real, Backend> slots_;
};

}  // namespace eddyline
