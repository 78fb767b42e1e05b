// A tile of one level in a team's scratch memory, and red-black Gauss-Seidel on it.
//
// A tile is made of quads of 2×2 cells. Each of a quad's four cells has a plane of its own, so a
// sweep over one colour runs over consecutive addresses. Two rings of quads around the tile's
// interior are enough for four half sweeps: what is wrong at the rim moves in by one cell in each.
#pragma once

#include <array>
#include <type_traits>

#include "compute/devices.hpp"
#include "compute/patch_mask.hpp"
#include "elliptic/level.hpp"

namespace eddyline {

/// The size of a tile in quads, with its rings.
template <int Columns, int Rows>
struct TileLayout {
  static constexpr int columns = Columns;
  static constexpr int rows = Rows;
  static constexpr int rings = 2;

  static constexpr Extent tiles_over(Extent cells) {
    return {divide_up(cells.nx, 2 * (columns - 2 * rings)),
            divide_up(cells.ny, 2 * (rows - 2 * rings))};
  }

  /// The first cell of a tile's first quad.
  EDDY_KERNEL static constexpr Index origin_of(Index tile) {
    return Index{tile.i * (columns - 2 * rings) - rings, tile.j * (rows - 2 * rings) - rings} * 2;
  }

  /// A tile's quads, cut short at the level's far sides.
  EDDY_KERNEL static constexpr Box quads_of(Index tile, Extent cells) {
    const Index origin = origin_of(tile);
    return box_of({lesser(columns, divide_up(cells.nx - origin.i, 2) + rings),
                   lesser(rows, divide_up(cells.ny - origin.j, 2) + rings)});
  }
};

/// On a GPU a row of quads is a warp and a tile fits 64 KB; on a CPU it fits the second cache.
template <BackendKind Kind, class Real>
using TileLayoutFor =
    std::conditional_t<Kind == BackendKind::cuda, TileLayout<32, sizeof(Real) == 4 ? 16 : 11>,
                       TileLayout<64, 25>>;

/// Calls task(member) for the four cells of a quad.
template <class Task>
EDDY_KERNEL inline void for_each_member(const Task& task) {
  task(Index{0, 0});
  task(Index{1, 0});
  task(Index{0, 1});
  task(Index{1, 1});
}

/// One value for each cell of a tile. The outermost cells read a neighbour from the padding between
/// planes; it is never set, and never reaches the interior.
template <class Real, class Layout>
class TilePlanes {
 public:
  /// `member` may lie one cell outside the quad.
  EDDY_KERNEL Real& operator()(Index quad, Index member) {
    const int plane = (member.i & 1) + 2 * (member.j & 1);
    const int row = 1 + plane * (Layout::rows + 1) + (member.j >> 1);
    // The part that varies comes first, so that all planes are constant offsets from one address.
    Real* const in_first_plane = values_.data() + (quad.j * Layout::columns + quad.i);
    return in_first_plane[row * Layout::columns + (member.i >> 1)];
  }

 private:
  std::array<Real, std::size_t{4 * (Layout::rows + 1) + 1} * Layout::columns> values_;
};

template <class Real, class Layout>
struct TileScratch {
  TilePlanes<Real, Layout> x;
  TilePlanes<Real, Layout> b;
  TilePlanes<Real, Layout> west;
  TilePlanes<Real, Layout> south;
  TilePlanes<Real, Layout> inverse_diagonal;
};

inline constexpr int red = 0;  ///< The cells whose i + j is even.
inline constexpr int black = 1;

/// The cell that a place in a tile stands for: itself, or a periodic image.
struct Source {
  Index cell;
  bool on_level;  ///< If not, the place lies past a side and holds 0, and `cell` is the nearest.
};

/// A tile at work. In its Plain form all its faces have the level's usual conductance, and none is
/// read from memory.
template <class Real, class Layout, class Form>
class Tile {
 public:
  static constexpr bool plain = std::is_same_v<Form, Plain>;

  EDDY_KERNEL Tile(TileScratch<Real, Layout>& scratch, const LevelShape& shape, Index tile)
      : scratch_(&scratch),
        shape_(shape),
        origin_(Layout::origin_of(tile)),
        quads_(Layout::quads_of(tile, shape.extent)),
        usual_{static_cast<Real>(shape.conductance.x), static_cast<Real>(shape.conductance.y)},
        usual_inverse_(reciprocal(2 * (usual_.x + usual_.y))) {
    // Past a side that is not periodic there is nothing to relax.
    for (int n = 0; n < 2 && !plain; ++n) {
      const Axis axis = n == 0 ? Axis::x : Axis::y;
      if (shape.periodic[axis]) continue;
      live_.begin[axis] = greater(0, -origin_[axis] / 2);
      live_.end[axis] = lesser(quads_.end[axis], divide_up(shape.extent[axis] - origin_[axis], 2));
    }
  }

  /// The quads to load.
  [[nodiscard]] EDDY_KERNEL Box quads() const {
    return plain ? quads_ : live_.grown(1).within(quads_);
  }
  [[nodiscard]] EDDY_KERNEL Box interior() const { return quads_.grown(-Layout::rings); }

  /// The quads whose four cells are all on the level.
  [[nodiscard]] EDDY_KERNEL Box whole_quads() const {
    return {{-origin_.i / 2, -origin_.j / 2},
            {(shape_.extent.nx - origin_.i) / 2, (shape_.extent.ny - origin_.j) / 2}};
  }

  [[nodiscard]] EDDY_KERNEL Index cell(Index quad, Index member) const {
    return origin_ + quad * 2 + member;
  }

  [[nodiscard]] EDDY_KERNEL Real& x(Index quad, Index member) const {
    return scratch_->x(quad, member);
  }

  /// Loads a cell's equation.
  EDDY_KERNEL Source load(Index quad, Index member, FieldView<const Real> b,
                          const Conductances<const Real>& faces, Plain /*whole*/) const {
    const Index at = cell(quad, member);
    load_from({at, true}, at, quad, member, b, faces);
    return {at, true};
  }

  /// The same for a quad that may reach past a side. It reads the nearest cell and then chooses,
  /// since a branch would make each of a thread's loads wait for the one before.
  EDDY_KERNEL Source load(Index quad, Index member, FieldView<const Real> b,
                          const Conductances<const Real>& faces, Marked /*partial*/) const {
    const Index at = shape_.image_of(cell(quad, member));
    const Extent cells = shape_.extent;
    const Index nearest{clamped(at.i, 0, cells.nx - 1), clamped(at.j, 0, cells.ny - 1)};
    const Source source{nearest, nearest == at};
    load_from(source, at, quad, member, b, faces);
    return source;
  }

  /// What relaxing a cell gives while its neighbours are all zero.
  [[nodiscard]] EDDY_KERNEL Real first_guess(Index quad, Index member) const {
    return -scratch_->b(quad, member) * inverse_diagonal(quad, member);
  }

  /// The value that satisfies a cell's equation; 0 for a cell that has no open face.
  [[nodiscard]] EDDY_KERNEL Real relaxed(Index quad, Index member) const {
    return (exchange(quad, member, Real{0}) - scratch_->b(quad, member)) *
           inverse_diagonal(quad, member);
  }

  [[nodiscard]] EDDY_KERNEL Real residual(Index quad, Index member) const {
    return scratch_->b(quad, member) - exchange(quad, member, x(quad, member));
  }

  /// A half sweep: relaxes every cell of one colour.
  template <int Color, class Team>
  EDDY_KERNEL void relax(const Team& team) const {
    team.for_each(live_, [&](Index quad) EDDY_INLINE {
      const Real lower = relaxed(quad, {Color, 0});
      const Real upper = relaxed(quad, {1 - Color, 1});
      x(quad, {Color, 0}) = lower;
      x(quad, {1 - Color, 1}) = upper;
    });
  }

 private:
  /// Just past the far side, a cell's west or south face is that side.
  EDDY_KERNEL void load_from(Source source, Index at, Index quad, Index member,
                             FieldView<const Real> b, const Conductances<const Real>& faces) const {
    const Index from = source.cell;
    scratch_->b(quad, member) = b(from);
    if constexpr (!plain) {
      const Real west = faces.x(from);
      const Real east = faces.x(from.i + 1, from.j);
      const Real south = faces.y(from);
      const Real north = faces.y(from.i, from.j + 1);
      const Real diagonal = choose(source.on_level, west + east + south + north, Real{0});
      scratch_->west(quad, member) = choose(at.i > from.i, east, west);
      scratch_->south(quad, member) = choose(at.j > from.j, north, south);
      scratch_->inverse_diagonal(quad, member) =
          choose(diagonal > 0, reciprocal(diagonal), Real{0});
    }
  }

  [[nodiscard]] EDDY_KERNEL Real inverse_diagonal(Index quad, Index member) const {
    if constexpr (plain) {
      return usual_inverse_;
    } else {
      return scratch_->inverse_diagonal(quad, member);
    }
  }

  /// Σ c · (x of the neighbour − own).
  [[nodiscard]] EDDY_KERNEL Real exchange(Index quad, Index member, Real own) const {
    const Real west = x(quad, member - unit(Axis::x)) - own;
    const Real east = x(quad, member + unit(Axis::x)) - own;
    const Real south = x(quad, member - unit(Axis::y)) - own;
    const Real north = x(quad, member + unit(Axis::y)) - own;
    if constexpr (plain) {
      return usual_.x * (west + east) + usual_.y * (south + north);
    } else {
      return scratch_->west(quad, member) * west +
             scratch_->west(quad, member + unit(Axis::x)) * east +
             scratch_->south(quad, member) * south +
             scratch_->south(quad, member + unit(Axis::y)) * north;
    }
  }

  TileScratch<Real, Layout>* scratch_;
  LevelShape shape_;
  Index origin_;
  Box quads_;
  Box live_ = quads_;
  PerAxis<Real> usual_;
  Real usual_inverse_;
};

}  // namespace eddyline
