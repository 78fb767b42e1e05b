// The shapes that lie in or near a grid, placed and indexed.
#pragma once

#include <vector>

#include "compute/memory.hpp"
#include "geometry/solid/solids_view.hpp"
#include "grid/grid.hpp"

namespace eddyline {

/// On the host.
struct Solids {
  Solids(const std::vector<Body>& bodies, const Grid& grid, const std::vector<Tip>& cut_off = {});

  /// Makes searches within `reach` of its figures' walls quicker, for solids that get many.
  void bin_edges(double cell, double reach);

  [[nodiscard]] bool empty() const { return shapes.empty() && hollows.empty(); }
  [[nodiscard]] SolidsView view() const {
    return view_of({nodes.data(), edges.data(), bins.data(), binned.data()}, shapes.data(),
                   hollows.data(), tips.data());
  }
  /// A view of copies of the lists. Only solids that were blunted have tips.
  [[nodiscard]] SolidsView view_of(const EdgesView& line_copies, const PlacedShape* shape_copies,
                                   const Hollow* hollow_copies,
                                   const Tip* tip_copies = nullptr) const {
    return {line_copies, shape_copies, hollow_copies, static_cast<int>(hollows.size()),
            solid,       tip_copies,   tip_tree};
  }

  std::vector<TreeNode> nodes;
  std::vector<Edge> edges;
  std::vector<EdgeBin> bins;
  std::vector<int> binned;
  /// Those of `solid` first, and then those of each hollow.
  std::vector<PlacedShape> shapes;
  std::vector<Hollow> hollows;
  ShapeUnion solid;
  int solid_shapes = 0;
  std::vector<Tip> tips;  ///< That were cut off the shapes.
  int tip_tree = no_tree;
  /// They hold all the solid that is in the domain.
  Bounds bounds;
};

/// The same in a back end's memory.
template <class Backend>
class SolidsOn {
 public:
  SolidsOn(Backend& backend, const Solids& solids)
      : nodes_(backend, solids.nodes),
        edges_(backend, solids.edges),
        bins_(backend, solids.bins),
        binned_(backend, solids.binned),
        shapes_(backend, solids.shapes),
        hollows_(backend, solids.hollows),
        tips_(backend, solids.tips),
        view_(solids.view_of({nodes_.data(), edges_.data(), bins_.data(), binned_.data()},
                             shapes_.data(), hollows_.data(), tips_.data())) {}

  [[nodiscard]] SolidsView view() const { return view_; }

 private:
  Array<TreeNode, Backend> nodes_;
  Array<Edge, Backend> edges_;
  Array<EdgeBin, Backend> bins_;
  Array<int, Backend> binned_;
  Array<PlacedShape, Backend> shapes_;
  Array<Hollow, Backend> hollows_;
  Array<Tip, Backend> tips_;
  SolidsView view_;
};

}  // namespace eddyline
