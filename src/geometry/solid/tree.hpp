// A tree of bounds over a list of items, which kernels can search.
//
// Each node halves its items, so the tree adapts to any spread of sizes and places and knows
// nothing of the grid. Many trees share one list of nodes; a tree is the number of its root.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "geometry/bounds.hpp"

namespace eddyline {

inline constexpr int no_tree = -1;

/// A leaf holds `count` items from `first` on. Any other node has a count of 0; one of its children
/// follows it, and `first` is the other.
struct TreeNode {
  /// Of a tree that halves any count that an int can hold.
  static constexpr int most_levels = 32;
  static constexpr int most_in_leaf = 4;

  Bounds bounds;
  int first = 0;
  int count = 0;
};

/// Reorders the items from `first` up to `last`, appends their tree to `nodes`, and returns it.
template <class Item>
int plant_tree(std::vector<TreeNode>& nodes, std::vector<Item>& items, int first, int last) {
  if (first == last) return no_tree;
  const int root = static_cast<int>(nodes.size());
  nodes.push_back({no_bounds, first, last - first});
  Bounds centers = no_bounds;
  for (int n = first; n < last; ++n) {
    const Bounds bounds = extent_of(items[n]);
    nodes[root].bounds = hull(nodes[root].bounds, bounds);
    centers = hull(centers, bounds.center());
  }
  if (last - first <= TreeNode::most_in_leaf) return root;

  const Axis axis = centers.size().x >= centers.size().y ? Axis::x : Axis::y;
  const int middle = first + (last - first) / 2;
  std::nth_element(items.begin() + first, items.begin() + middle, items.begin() + last,
                   [axis](const Item& a, const Item& b) {
                     return extent_of(a).center()[axis] < extent_of(b).center()[axis];
                   });
  plant_tree(nodes, items, first, middle);
  const int second = plant_tree(nodes, items, middle, last);
  nodes[root].first = second;
  nodes[root].count = 0;
  return root;
}

/// Calls visit(n) for each item whose bounds meet `region`, and for some others.
template <class Visit>
EDDY_KERNEL inline void visit_within(const TreeNode* nodes, int tree, Bounds region,
                                     const Visit& visit) {
  std::array<int, TreeNode::most_levels> waiting;
  int count = 0;
  for (int at = tree; at != no_tree;) {
    const TreeNode& node = nodes[at];
    if (meet(node.bounds, region)) {
      if (node.count == 0) {
        waiting[count++] = node.first;
        ++at;
        continue;
      }
      for (int n = node.first; n < node.first + node.count; ++n) visit(n);
    }
    at = count > 0 ? waiting[--count] : no_tree;
  }
}

/// Calls visit(n) for each item whose bounds are within a distance of `point`, and for some others.
/// Nearer ones tend to come first, and `visit` may lower the squared distance as it goes.
template <class Visit>
EDDY_KERNEL inline void visit_near(const TreeNode* nodes, int tree, Point point,
                                   const double& squared_limit, const Visit& visit) {
  std::array<int, TreeNode::most_levels> waiting;
  int count = 0;
  for (int at = tree; at != no_tree;) {
    const TreeNode& node = nodes[at];
    if (squared_distance(node.bounds, point) <= squared_limit) {
      if (node.count == 0) {
        const double to_first = squared_distance(nodes[at + 1].bounds, point);
        const double to_second = squared_distance(nodes[node.first].bounds, point);
        const bool in_order = to_first <= to_second;
        if (greater(to_first, to_second) <= squared_limit) {
          waiting[count++] = in_order ? node.first : at + 1;
        }
        at = in_order ? at + 1 : node.first;
        continue;
      }
      for (int n = node.first; n < node.first + node.count; ++n) visit(n);
    }
    at = count > 0 ? waiting[--count] : no_tree;
  }
}

}  // namespace eddyline
