// Bodies that move, as kernels see them. Each keeps the shapes and the tree that it was drawn with,
// and a point is taken back to there.
#pragma once

#include <cmath>

#include "geometry/moving/mover_tree.hpp"
#include "geometry/solid/solids_view.hpp"

namespace eddyline {

/// Where a body is at one time, and how it moves.
struct RigidMotion {
  Point pivot;
  Point direction{1, 0};  ///< The cosine and sine of its turn.
  Point velocity;         ///< Of the pivot.
  double spin = 0;
  Bounds felt;  ///< The grid knows nothing of the body beyond these, or their periodic images.
  /// Whether the fluid is wide all around it, so that no film, gap or contact need be searched for.
  bool is_clear = false;

  [[nodiscard]] EDDY_KERNEL Point velocity_at(Point arm) const {
    return velocity + Point{-arm.y, arm.x} * spin;
  }
};

struct Mover {
  int body = 0;
  bool moves_through_grid =
      false;  ///< If not, it is among the still solids, and has none of its own.
  bool inverted = false;
  bool dragged = false;
  Point pivot;  ///< As drawn.
  SolidsView solids;
  bool is_one_shape = false;
  /// Everywhere, so that it cannot slip between two corners while it is clear.
  bool is_thick = false;
};

/// The still solids and the movers, at one time.
struct MoversView {
  static constexpr bool are_smooth = false;

  SolidsView still;
  const Mover* movers = nullptr;
  const RigidMotion* motions = nullptr;
  int count = 0;
  const int* mover_of_body = nullptr;  ///< Or -1.
  Point period;                        ///< Or 0.
  const TreeNode* nodes = nullptr;     ///< This and the next are a MoverTree's, if it has one.
  const int* order = nullptr;
  bool have_tips = false;  ///< Whether any mover has.

  [[nodiscard]] EDDY_KERNEL MoverTreeView tree() const { return {count, period, nodes, order}; }
  /// The tree must outlive the result.
  [[nodiscard]] MoversView with(const MoverTree& tree) const {
    MoversView view = *this;
    view.nodes = tree.nodes.empty() ? nullptr : tree.nodes.data();
    view.order = tree.order.data();
    return view;
  }

  /// The nearer of a still solid and the movers that are within reach. Of equals, the still one has
  /// it, and then the earlier body.
  [[nodiscard]] EDDY_KERNEL NearestBody or_nearer_mover(NearestBody best, Point at,
                                                        double reach) const {
    bool is_mover = false;
    tree().visit({at, at}, [&](int n) EDDY_INLINE {
      if (!movers[n].moves_through_grid || !may_be_felt(n, at)) return;
      const double distance = distance_to(n, at, reach);
      if (distance < lesser(reach, best.distance) ||
          (is_mover && distance == best.distance && movers[n].body < best.body)) {
        best = {distance, movers[n].body};
        is_mover = true;
      }
    });
    return best;
  }

  [[nodiscard]] EDDY_KERNEL bool may_be_felt(int mover, Point at) const {
    return period.x + period.y > 0 || meet(motions[mover].felt, {at, at});
  }

  /// From a mover's pivot to the image of a point that is nearest to the mover.
  [[nodiscard]] EDDY_KERNEL Point arm_to(int mover, Point at) const {
    const RigidMotion& motion = motions[mover];
    const Point off = at - (movers[mover].inverted ? motion.pivot : motion.felt.center());
    return at - motion.pivot -
           Point{period.x > 0 ? period.x * std::round(off.x / period.x) : 0,
                 period.y > 0 ? period.y * std::round(off.y / period.y) : 0};
  }

  /// Calls visit(point) for each image of a point at which a mover is felt, taken back to where the
  /// mover is drawn.
  template <class Visit>
  EDDY_KERNEL void visit_images(int mover, Point at, const Visit& visit) const {
    const RigidMotion& motion = motions[mover];
    const Point arm = arm_to(mover, at);
    // A body that is longer than a period, or nearly, meets its own images.
    const Point size = movers[mover].inverted ? Point{} : motion.felt.size();
    const Index more{period.x > 0 ? static_cast<int>((size.x / period.x + 1) / 2) : 0,
                     period.y > 0 ? static_cast<int>((size.y / period.y + 1) / 2) : 0};
    for (int j = -more.j; j <= more.j; ++j) {
      for (int i = -more.i; i <= more.i; ++i) {
        const Point image = arm + Point{i * period.x, j * period.y};
        if (squared_distance(motion.felt, motion.pivot + image) > 0) continue;
        visit(movers[mover].pivot + turned_back(image, motion.direction));
      }
    }
  }

  /// To one that moves through the grid, cut short at `reach` on both sides of its walls.
  [[nodiscard]] EDDY_CALLED double distance_to(int mover, Point at, double reach) const {
    double least = reach;
    visit_images(mover, at, [&](Point drawn) EDDY_INLINE {
      const SolidsView& own = movers[mover].solids;
      least = lesser(least, movers[mover].is_one_shape
                                ? own.distance_to(*own.shapes, drawn, reach, reach)
                                : own.within(drawn, reach).distance);
    });
    return least;
  }

  /// As for still solids. Each tip is given where it is now.
  template <class Visit>
  EDDY_KERNEL void visit_tips(Point at, const Visit& visit) const {
    still.visit_tips(at, visit);
    if (!have_tips) return;
    tree().visit({at, at}, [&](int n) {
      if (movers[n].solids.tip_tree == no_tree) return;
      visit_images(n, at, [&](Point drawn) {
        movers[n].solids.visit_tips(drawn, [&](Tip tip) {
          tip.at = at + turned(tip.at - drawn, motions[n].direction);
          tip.direction = turned(tip.direction, motions[n].direction);
          visit(tip);
        });
      });
    });
  }

  [[nodiscard]] EDDY_KERNEL NearestBody within(Point at, double reach) const {
    return or_nearer_mover(still.within(at, reach), at, reach);
  }

  // In these, `body` may be -1, or at rest.
  [[nodiscard]] EDDY_KERNEL int mover_of(int body) const {
    return body < 0 || count == 0 ? -1 : mover_of_body[body];
  }
  [[nodiscard]] EDDY_KERNEL Point velocity_of(int body, Point at) const {
    const int mover = mover_of(body);
    return mover < 0 ? Point{} : motions[mover].velocity_at(arm_to(mover, at));
  }
  [[nodiscard]] EDDY_KERNEL double spin_of(int body) const {
    return mover_of(body) < 0 ? 0 : motions[mover_of(body)].spin;
  }
  [[nodiscard]] EDDY_KERNEL bool is_clear(int body) const {
    return mover_of(body) >= 0 && motions[mover_of(body)].is_clear;
  }

  [[nodiscard]] EDDY_KERNEL bool needs_sealing(int body) const {
    return !is_clear(body) || !movers[mover_of(body)].is_thick;
  }

  [[nodiscard]] EDDY_KERNEL bool is_dragged(int body) const {
    return mover_of(body) >= 0 && movers[mover_of(body)].dragged;
  }
  [[nodiscard]] EDDY_KERNEL bool moves_through_grid(int body) const {
    return mover_of(body) >= 0 && movers[mover_of(body)].moves_through_grid;
  }
};

/// Where all walls are known to be gently curved and well apart, so that none need be searched for.
struct SmoothMoversView : MoversView {
  static constexpr bool are_smooth = true;
};

}  // namespace eddyline
