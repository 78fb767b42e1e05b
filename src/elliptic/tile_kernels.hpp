// The two halves of a V-cycle on one level, each as a single kernel over tiles.
#pragma once

#include <cmath>
#include <cstdint>
#include <type_traits>

#include "elliptic/tile.hpp"

namespace eddyline {

/// What both halves know of their level.
template <class Real, class Layout>
struct TileKernel {
  using Scratch = TileScratch<Real, Layout>;
  static constexpr int rows = Layout::rows;
  static constexpr int warps = rows;  // a GPU thread for each quad

  LevelShape shape;
  Conductances<const Real> faces;
  FieldView<const std::uint8_t> irregular;  ///< By tile.
  FieldView<const Real> b;

  /// Calls task(tile) with the tile in the form that it needs.
  template <class Task>
  EDDY_KERNEL void with_tile(Scratch& scratch, Index tile, const Task& task) const {
    if (irregular(tile) != 0) {
      task(Tile<Real, Layout, Marked>(scratch, shape, tile));
    } else {
      task(Tile<Real, Layout, Plain>(scratch, shape, tile));
    }
  }

  [[nodiscard]] EDDY_KERNEL bool merges_quads() const { return shape.merged == Index{1, 1}; }

  template <class Form>
  [[nodiscard]] EDDY_KERNEL bool holds(Index cell, Form /*quad*/) const {
    return std::is_same_v<Form, Plain> || shape.holds(cell);
  }
};

/// On the way down: two sweeps from zero, then the residual summed into the coarser level.
template <class Real, class Layout>
struct SmoothAndRestrict : TileKernel<Real, Layout> {
  FieldView<Real> smoothed;
  FieldView<Real> coarse_b;

  template <class Team>
  EDDY_KERNEL void operator()(const Team& team, TileScratch<Real, Layout>& scratch,
                              Index at) const {
    this->with_tile(scratch, at, [&](const auto& tile) EDDY_INLINE {
      team.for_each(tile.quads(), tile.whole_quads(), [&](Index quad, auto form) EDDY_INLINE {
        for_each_member([&](Index member) EDDY_INLINE {
          tile.load(quad, member, this->b, this->faces, form);
          // A black cell is relaxed next, unless it lies past a side.
          if (member.i == member.j) {
            tile.x(quad, member) = tile.first_guess(quad, member);
          } else if (std::is_same_v<decltype(form), Marked>) {
            tile.x(quad, member) = 0;
          }
        });
      });
      tile.template relax<black>(team);
      tile.template relax<red>(team);
      tile.template relax<black>(team);
      if (this->merges_quads()) {
        store<true>(team, tile);
      } else {
        store<false>(team, tile);
      }
    });
  }

  /// Black cells have just been relaxed, so only red ones have a residual.
  template <bool MergesQuads, class Team, class Tile>
  EDDY_KERNEL void store(const Team& team, const Tile& tile) const {
    const Index first_quad = this->shape.parent_of(tile.cell({}, {}));
    team.for_each(tile.interior(), tile.whole_quads(), [&](Index quad, auto form) EDDY_INLINE {
      const Index lower = tile.cell(quad, {0, 0});
      const Index upper = tile.cell(quad, {1, 1});
      const Real lower_residual = tile.residual(quad, {0, 0});
      const Real upper_residual = this->holds(upper, form) ? tile.residual(quad, {1, 1}) : 0;
      for_each_member([&](Index member) EDDY_INLINE {
        if (this->holds(lower + member, form)) smoothed(lower + member) = tile.x(quad, member);
      });
      if (MergesQuads) {
        coarse_b(first_quad + quad) = lower_residual + upper_residual;
      } else {
        coarse_b(this->shape.parent_of(lower)) = lower_residual;
        if (this->holds(upper - this->shape.merged, form)) {
          coarse_b(this->shape.parent_of(upper)) = upper_residual;
        }
      }
    });
  }
};

/// On the way up: each cell adds its parent's correction, then two sweeps that start with `First`.
template <class Real, class Layout, int First>
struct CorrectAndSmooth : TileKernel<Real, Layout> {
  FieldView<const Real> smoothed;
  FieldView<const Real> coarse_solution;
  FieldView<Real> solution;

  template <class Team>
  EDDY_KERNEL void operator()(const Team& team, TileScratch<Real, Layout>& scratch,
                              Index at) const {
    this->with_tile(scratch, at, [&](const auto& tile) EDDY_INLINE {
      if (this->merges_quads()) {
        load<true>(team, tile);
      } else {
        load<false>(team, tile);
      }
      tile.template relax<First>(team);
      tile.template relax<1 - First>(team);
      tile.template relax<First>(team);
      team.for_each(tile.interior(), tile.whole_quads(), [&](Index quad, auto form) EDDY_INLINE {
        for_each_member([&](Index member) EDDY_INLINE {
          const Index cell = tile.cell(quad, member);
          const Real value = is_first(member) ? tile.x(quad, member) : tile.relaxed(quad, member);
          if (this->holds(cell, form)) solution(cell) = value;
        });
      });
    });
  }

  EDDY_KERNEL static constexpr bool is_first(Index member) {
    return (member.i + member.j) % 2 == First;
  }

  /// The first half sweep overwrites its own colour, so only the other needs a value.
  template <bool MergesQuads, class Team, class Tile>
  EDDY_KERNEL void load(const Team& team, const Tile& tile) const {
    const Index first_quad = this->shape.parent_of(tile.cell({}, {}));
    team.for_each(tile.quads(), tile.whole_quads(), [&](Index quad, auto form) EDDY_INLINE {
      const bool quad_is_parent = MergesQuads && std::is_same_v<decltype(form), Plain>;
      for_each_member([&](Index member) EDDY_INLINE {
        const Source from = tile.load(quad, member, this->b, this->faces, form);
        const Index parent = quad_is_parent ? first_quad + quad : this->shape.parent_of(from.cell);
        const Real start = is_first(member) ? 0 : smoothed(from.cell) + coarse_solution(parent);
        tile.x(quad, member) = choose(from.on_level, start, Real{0});
      });
    });
  }
};

/// Flags each tile that reaches past a side that is not periodic, or holds a face whose conductance
/// is not the level's usual one.
template <class Real, class Layout>
struct FlagIrregularTiles {
  LevelShape shape;
  Conductances<const Real> faces;
  FieldView<std::uint8_t> irregular;

  EDDY_KERNEL void operator()(Index tile) const {
    const Index origin = Layout::origin_of(tile);
    const Index cells = Layout::quads_of(tile, shape.extent).end * 2;
    bool regular = true;
    for (int j = 0; j < cells.j && regular; ++j) {
      for (int i = 0; i < cells.i && regular; ++i) {
        const Index at = shape.image_of(origin + Index{i, j});
        regular = shape.holds(at) && is_usual(at, Axis::x) && is_usual(at, Axis::y);
      }
    }
    irregular(tile) = regular ? 0 : 1;
  }

  [[nodiscard]] EDDY_KERNEL bool is_usual(Index cell, Axis axis) const {
    constexpr double rounding = 1e-5;  // of the sums and ratios that made a coarse conductance
    const double usual = shape.conductance[axis];
    return std::abs(faces[axis](cell) - usual) <= rounding * usual &&
           std::abs(faces[axis](cell + unit(axis)) - usual) <= rounding * usual;
  }
};

}  // namespace eddyline
