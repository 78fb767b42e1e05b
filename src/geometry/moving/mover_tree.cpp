#include "geometry/moving/mover_tree.hpp"

#include "geometry/moving/movers_view.hpp"

namespace eddyline {
namespace {

struct Felt {
  int mover = 0;
  Bounds bounds = no_bounds;
};

Bounds extent_of(const Felt& felt) {
  return felt.bounds;
}

}  // namespace

MoverTree::MoverTree(MoverTreeView all, std::span<const RigidMotion> motions) {
  if (all.count <= TreeNode::most_in_leaf) return;
  std::vector<Felt> items(all.count);
  for (int n = 0; const RigidMotion& motion : motions) {
    const int mover = n++ % all.count;
    items[mover] = {mover, hull(items[mover].bounds, motion.felt)};
  }
  for (Felt& item : items) item.bounds = all.folded(item.bounds);
  plant_tree(nodes, items, 0, all.count);
  for (const Felt& item : items) order.push_back(item.mover);
}

}  // namespace eddyline
