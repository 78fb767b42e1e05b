// How a level is cut into tiles.
//
// A tile is made of quads of 2×2 cells. Two rings of quads around its interior are enough for four
// half sweeps: what is wrong at the halo moves in by one cell in each.
#pragma once

#include <type_traits>

#include "compute/devices.hpp"
#include "elliptic/multigrid/level.hpp"

namespace eddyline {

inline constexpr int tile_rings = 2;

/// The most quads in a tile, with its rings. Tiles along a wall take the slower general form, so
/// among equal cells they may be given a width of their own, `WallColumns` or `WallRows`, that is
/// smaller.
template <BackendKind Kind, int Columns, int Rows, int WallColumns = 0, int WallRows = 0>
struct TileLayout {
  static constexpr int columns = Columns;
  static constexpr int rows = Rows;
  static constexpr bool has_thread_for_each_quad = Kind == BackendKind::cuda;

  EDDY_KERNEL static constexpr Extent tiles_over(const LevelShape& level) {
    return {Cuts(level, Axis::x).count(), Cuts(level, Axis::y).count()};
  }

  /// The level's quads that a tile loads. Its interior is that less the rings.
  EDDY_KERNEL static constexpr Box quads_of(Index tile, const LevelShape& level) {
    const Cuts x(level, Axis::x);
    const Cuts y(level, Axis::y);
    return Box{{x.at(tile.i), y.at(tile.j)}, {x.at(tile.i + 1), y.at(tile.j + 1)}}.grown(
        tile_rings);
  }

 private:
  struct Cuts {
    int quads;
    int step;
    int wall;

    EDDY_KERNEL constexpr Cuts(const LevelShape& level, Axis axis)
        : quads(divide_up(level.extent[axis], 2)),
          step((axis == Axis::x ? Columns : Rows) - 2 * tile_rings),
          wall(axis == Axis::x ? WallColumns : WallRows) {
      if (level.periodic[axis] || !level.has_equal_cells || quads < 8 * wall) wall = 0;
      // Rows of equal height give each CPU thread an equal share.
      if (WallRows > 0 && axis == Axis::y) {
        step = divide_up(quads - 2 * wall, divide_up(quads - 2 * wall, step));
      }
    }

    [[nodiscard]] EDDY_KERNEL constexpr int count() const {
      return divide_up(quads - 2 * wall, step) + (wall > 0 ? 2 : 0);
    }

    [[nodiscard]] EDDY_KERNEL constexpr int at(int cut) const {
      if (wall == 0) return lesser(cut * step, quads);
      if (cut == 0 || cut == count()) return cut == 0 ? 0 : quads;
      return lesser(wall + (cut - 1) * step, quads - wall);
    }
  };
};

/// On a GPU a row of quads is a warp and a tile fits 64 KB; on a CPU it fits the second cache.
template <BackendKind Kind, class Real>
using TileLayoutFor =
    std::conditional_t<Kind == BackendKind::cuda, TileLayout<Kind, 32, sizeof(Real) == 4 ? 16 : 11>,
                       TileLayout<Kind, 64, 23, 6, 3>>;

}  // namespace eddyline
