// The two halves of a V-cycle on a level whose quads merge, each as a single kernel over tiles.
#pragma once

#include <cmath>
#include <cstdint>
#include <type_traits>

#include "compute/accumulator.hpp"
#include "elliptic/multigrid/tile.hpp"

namespace eddyline {

/// Keeps the iterate between the two halves as a tile does, in a plane for each member of a quad.
/// Where the way up needs only one colour, half of it is neither written nor read.
template <class Real>
struct QuadPlanes {
  FieldView<Real> rows;
  int columns;  ///< Of quads. The planes lie side by side, within the box of the cells' corners.

  EDDY_KERNEL Real& operator()(Index quad, Index member) const {
    return rows(quad.i + member.i * columns, 2 * quad.j + member.j);
  }
};

template <class Real>
PerAxis<Real> usual_conductance(const LevelShape& shape) {
  return {static_cast<Real>(shape.conductance.x), static_cast<Real>(shape.conductance.y)};
}

/// What both halves know of their level.
template <class Real, class Layout>
struct TileKernel {
  using Scratch = TileScratch<Real, Layout>;
  static constexpr int rows = Layout::rows;
  static constexpr int warps = rows;  // a GPU thread for each quad

  LevelShape shape;
  PerAxis<Real> usual;  ///< The shape's conductances.
  TileEquations<Real> equations;
  QuadPlanes<Real> smoothed;

  template <class Form>
  [[nodiscard]] EDDY_KERNEL Tile<Real, Layout, Form> tile_at(Index at, Scratch& scratch,
                                                             Form /*form*/) const {
    return {scratch, shape, usual, Layout::quads_of(at, shape)};
  }
};

/// The last three half sweeps of the way up, after one over the colour `First`.
template <int First, class Team, class Tile, class Real>
EDDY_KERNEL inline void finish_sweeps(const Team& team, const Tile& tile,
                                      FieldView<Real> solution) {
  tile.template relax<1 - First>(team);
  tile.template relax<First>(team);
  const auto last = [&](Index quad, Index member) EDDY_INLINE {
    // A full step leaves all of a smooth residual on one colour, where it is twice as large. A
    // cycle that starts up with black must take one, to be symmetric.
    const Real relaxed = tile.relaxed(quad, member);
    return First == black ? relaxed : relaxed + (tile.x(quad, member) - relaxed) * Real{0.25};
  };
  tile.for_interior(team, [&](Index quad, const auto& holds) EDDY_INLINE {
    for_each_member([&](Index member) EDDY_INLINE {
      const Real value = color_of(member) == First ? tile.x(quad, member) : last(quad, member);
      if (holds(member)) solution(tile.on_level(quad) * 2 + member) = value;
    });
  });
}

/// On the way down: two sweeps from zero, then the residual summed into the coarser level.
template <class Real, class Layout>
struct SmoothAndRestrict : TileKernel<Real, Layout> {
  int first_up;  ///< The colour that the way up starts with.
  FieldView<Real> coarse_b;

  template <class Team, class Form>
  EDDY_KERNEL void operator()(const Team& team, TileScratch<Real, Layout>& scratch, Index at,
                              Form form) const {
    const auto tile = this->tile_at(at, scratch, form);
    tile.template load<red>(team, this->equations,
                            [&](Index quad, Index member, const Source& /*from*/)
                                EDDY_INLINE { return tile.first_guess(quad, member); });
    tile.template relax<black>(team);
    tile.template relax<red>(team);
    tile.template relax<black>(team);
    store(team, tile);
    if (this->shape.images_change_color()) {
      tile.for_interior(
          team, [&](Index quad, const auto& /*holds*/) EDDY_INLINE { keep(tile, quad, first_up); });
    }
  }

  /// Black cells have just been relaxed, so only red ones have a residual.
  template <class Team, class Tile>
  EDDY_KERNEL void store(const Team& team, const Tile& tile) const {
    tile.for_interior(team, [&](Index quad, const auto& holds) EDDY_INLINE {
      const Real lower = tile.residual(quad, {0, 0});
      const Real upper = choose(holds({1, 1}), tile.residual(quad, {1, 1}), Real{0});
      keep(tile, quad, 1 - first_up);
      coarse_b(tile.on_level(quad)) = lower + upper;
    });
  }

  template <class Tile>
  EDDY_KERNEL void keep(const Tile& tile, Index quad, int color) const {
    const Index lower{color & 1, 0};
    const Index upper{~color & 1, 1};
    this->smoothed(tile.on_level(quad), lower) = tile.x(quad, lower);
    this->smoothed(tile.on_level(quad), upper) = tile.x(quad, upper);
  }
};

/// On the way up: each cell adds its parent's correction, then two sweeps that start with `First`.
template <class Real, class Layout, int First>
struct CorrectAndSmooth : TileKernel<Real, Layout> {
  FieldView<const Real> coarse_solution;
  FieldView<Real> solution;

  template <class Team, class Form>
  EDDY_KERNEL void operator()(const Team& team, TileScratch<Real, Layout>& scratch, Index at,
                              Form form) const {
    const auto tile = this->tile_at(at, scratch, form);
    tile.template load<1 - First>(
        team, this->equations,
        [&](Index /*quad*/, Index /*member*/, const Source& from) EDDY_INLINE {
          return this->smoothed(from.quad, from.member) + coarse_solution(from.quad);
        });
    tile.template relax<First>(team);
    finish_sweeps<First>(team, tile, solution);
  }
};

/// Flags each tile that reaches past a side that is not periodic, or holds a face whose conductance
/// is not the level's usual one. With a diagonal term, it flags all.
template <class Real>
struct FlagIrregularTiles {
  LevelShape shape;
  PerAxis<Real> usual_conductance;
  Conductances<const Real> faces;
  bool has_diagonal;
  int tiles_in_row;
  FieldView<std::uint8_t> irregular;

  EDDY_KERNEL Accumulator<float, 0, 1> operator()(Index place, int /*tile*/) const {
    const Index at = shape.image_of(place);
    const bool regular =
        !has_diagonal && shape.holds(at) && is_usual(at, Axis::x) && is_usual(at, Axis::y);
    return {{regular ? 0.0F : 1.0F}};
  }

  EDDY_KERNEL void finish(const Accumulator<double, 0, 1>& any, int tile) const {
    irregular(tile % tiles_in_row, tile / tiles_in_row) = any[0] > 0 ? 1 : 0;
  }

  [[nodiscard]] EDDY_KERNEL bool is_usual(Index cell, Axis axis) const {
    constexpr auto rounding =
        static_cast<Real>(1e-5);  // of the sums and ratios that made a coarse conductance
    const Real usual = usual_conductance[axis];
    return std::abs(faces[axis](cell) - usual) <= rounding * usual &&
           std::abs(faces[axis](cell + unit(axis)) - usual) <= rounding * usual;
  }
};

/// The same on a finest level whose conductances are the usual ones but in marked patches, where
/// they may change.
struct FlagChangingTiles {
  LevelShape shape;
  PatchMask changing;
  const Box* cells;  ///< Of each tile.
  int tiles_in_row;
  FieldView<std::uint8_t> irregular;

  EDDY_KERNEL void operator()(Index tile) const {
    const Box box = cells[tile.j * tiles_in_row + tile.i];
    bool is_regular = true;
    for (int j = box.begin.j; j <= box.end.j; j += to_next_patch(Axis::y, j)) {
      for (int i = box.begin.i; i <= box.end.i; i += to_next_patch(Axis::x, i)) {
        const Index at = shape.image_of({i, j});
        is_regular = is_regular && shape.holds(at) && !changing.marked(at);
      }
    }
    irregular(tile) = is_regular ? 0 : 1;
  }

  /// Or to a side, if that comes first.
  [[nodiscard]] EDDY_KERNEL int to_next_patch(Axis axis, int index) const {
    const int size = axis == Axis::x ? PatchMask::width : PatchMask::height;
    const int own = wrapped(index, shape.extent[axis]);
    return lesser(size - own % size, shape.extent[axis] - own);
  }
};

}  // namespace eddyline
