// A tile of one level in a team's scratch memory, and red-black Gauss-Seidel on it.
//
// Each of a quad's four cells has a plane of its own, so a sweep over one colour runs over
// consecutive addresses.
#pragma once

#include <array>
#include <type_traits>

#include "compute/patch_mask.hpp"
#include "elliptic/multigrid/tiling.hpp"

namespace eddyline {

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

template <class Real>
struct TileEquations {
  Conductances<const Real> faces;
  /// A view of `faces`. A CPU's compiler would take loads from one view that overlap for a pattern
  /// with gaps, and leave the end of each row unvectorised.
  FieldView<const Real> east;
  /// The last term of a cell's diagonal. With no diagonal term it is a view of `faces`, and costs
  /// nothing.
  FieldView<const Real> north_and_diagonal;
  FieldView<const Real> b;
};

template <class Real>
struct AddDiagonalToNorth {
  Equations<Real> equations;
  FieldView<Real> north_and_diagonal;

  EDDY_KERNEL void operator()(Index at) const {
    north_and_diagonal(at) = equations.faces.y(at.i, at.j + 1) + equations.diagonal(at);
  }
};

/// The cell that a place in a tile stands for: itself, or a periodic image.
struct Source {
  Index quad;  ///< On the level.
  Index member;
  bool on_level;  ///< If not, the place lies past a side and holds 0, and this is the nearest cell.

  [[nodiscard]] EDDY_KERNEL Index cell() const { return quad * 2 + member; }
};

struct PassOver {
  EDDY_KERNEL void operator()(Index /*quad*/, Index /*member*/, const Source& /*from*/) const {}
};

/// A tile at work. In its Plain form all its faces have the level's usual conductance and its cells
/// have no diagonal term, so neither is read from memory. Quads are numbered from the tile's first.
template <class Real, class Layout, class Form>
class Tile {
 public:
  static constexpr bool plain = std::is_same_v<Form, Plain>;

  EDDY_KERNEL Tile(TileScratch<Real, Layout>& scratch, const LevelShape& shape, PerAxis<Real> usual,
                   Box on_level)
      : scratch_(&scratch),
        shape_(shape),
        first_(on_level.begin),
        quads_(box_of(on_level.extent())),
        usual_(usual),
        usual_inverse_(reciprocal(2 * (usual_.x + usual_.y))) {
    // Past a side that is not periodic there is nothing to relax.
    for (int n = 0; n < 2 && !plain; ++n) {
      const Axis axis = n == 0 ? Axis::x : Axis::y;
      if (shape.periodic[axis]) continue;
      live_.begin[axis] = greater(0, -first_[axis]);
      live_.end[axis] = lesser(quads_.end[axis], divide_up(shape.extent[axis], 2) - first_[axis]);
    }
  }

  [[nodiscard]] EDDY_KERNEL Index on_level(Index quad) const { return first_ + quad; }

  [[nodiscard]] EDDY_KERNEL Real& x(Index quad, Index member) const {
    return scratch_->x(quad, member);
  }

  /// Loads each cell's equation. Each cell of one colour takes start(quad, member, source) as its
  /// value, and other(quad, member, source) is called for the rest, which must be relaxed next.
  template <int Color, class Team, class Start, class Other = PassOver>
  EDDY_KERNEL void load(const Team& team, const TileEquations<Real>& equations, const Start& start,
                        const Other& other = {}) const {
    const Box needed = plain ? quads_ : live_.grown(1).within(quads_);
    team.for_each(needed, whole_quads(), [&](Index quad, auto form) EDDY_INLINE {
      constexpr bool whole = std::is_same_v<decltype(form), Plain>;
      if (!whole && !plain && !live_.contains(quad)) {
        clear(quad);
        return;
      }
      for_each_member([&](Index member) EDDY_INLINE {
        const Source from = whole ? Source{on_level(quad), member, true} : source_of(quad, member);
        load_equation(quad, member, from, equations);
        if (color_of(member) == Color) {
          x(quad, member) = choose(from.on_level, start(quad, member, from), Real{0});
        } else {
          other(quad, member, from);
        }
      });
    });
  }

  /// A half sweep: each cell of one colour becomes settle(quad, member, its relaxed value).
  template <int Color, class Team, class Settle>
  EDDY_KERNEL void relax(const Team& team, const Settle& settle) const {
    team.for_each(live_, [&](Index quad) EDDY_INLINE {
      const Real lower = settle(quad, {Color, 0}, relaxed(quad, {Color, 0}));
      const Real upper = settle(quad, {1 - Color, 1}, relaxed(quad, {1 - Color, 1}));
      x(quad, {Color, 0}) = lower;
      x(quad, {1 - Color, 1}) = upper;
    });
  }

  template <int Color, class Team>
  EDDY_KERNEL void relax(const Team& team) const {
    relax<Color>(team,
                 [](Index /*quad*/, Index /*member*/, Real value) EDDY_INLINE { return value; });
  }

  /// Calls task(quad, holds) in the interior. holds(member) tells whether that cell is on the
  /// level.
  template <class Team, class Task>
  EDDY_KERNEL void for_interior(const Team& team, const Task& task) const {
    team.for_each(quads_.grown(-tile_rings), whole_quads(), [&](Index quad, auto form) EDDY_INLINE {
      task(quad, [&](Index member) EDDY_INLINE {
        return std::is_same_v<decltype(form), Plain> || shape_.holds(on_level(quad) * 2 + member);
      });
    });
  }

  /// What relaxing a cell gives while its neighbours are all zero.
  [[nodiscard]] EDDY_KERNEL Real first_guess(Index quad, Index member) const {
    return -scratch_->b(quad, member) * inverse_diagonal(quad, member);
  }

  /// The value that satisfies a cell's equation; 0 for a cell that has no open face.
  [[nodiscard]] EDDY_KERNEL Real relaxed(Index quad, Index member) const {
    return (from_neighbors(quad, member) - scratch_->b(quad, member)) *
           inverse_diagonal(quad, member);
  }

  [[nodiscard]] EDDY_KERNEL Real residual(Index quad, Index member) const {
    const Real inverse = inverse_diagonal(quad, member);
    return choose(inverse > 0, (x(quad, member) - relaxed(quad, member)) * reciprocal(inverse),
                  Real{0});
  }

 private:
  /// The quads whose four cells are all on the level.
  [[nodiscard]] EDDY_KERNEL Box whole_quads() const {
    return {Index{} - first_, Index{shape_.extent.nx / 2, shape_.extent.ny / 2} - first_};
  }

  /// It gives a cell to read even past a side, since a branch would make each of a GPU thread's
  /// loads wait for the one before.
  [[nodiscard]] EDDY_KERNEL Source source_of(Index quad, Index member) const {
    const Index at = shape_.image_of(on_level(quad) * 2 + member);
    const Index nearest{lesser(at.i, shape_.extent.nx - 1), lesser(at.j, shape_.extent.ny - 1)};
    return {{nearest.i >> 1, nearest.j >> 1}, {nearest.i & 1, nearest.j & 1}, nearest == at};
  }

  EDDY_KERNEL void load_equation(Index quad, Index member, const Source& from,
                                 const TileEquations<Real>& equations) const {
    const Index cell = from.cell();
    scratch_->b(quad, member) = equations.b(cell);
    if constexpr (!plain) {
      const Conductances<const Real>& faces = equations.faces;
      const Real west = faces.x(cell);
      const Real south = faces.y(cell);
      const Real east =
          Layout::has_thread_for_each_quad ? faces.x(cell.i + 1, cell.j) : equations.east(cell);
      const Real sum = west + east + south + equations.north_and_diagonal(cell);
      const Real diagonal = choose(from.on_level, sum, Real{0});
      scratch_->west(quad, member) = west;
      scratch_->south(quad, member) = south;
      scratch_->inverse_diagonal(quad, member) =
          choose(diagonal > 0, reciprocal(diagonal), Real{0});
    }
  }

  /// Sets what the cells beside a quad that is past a side read of it.
  EDDY_KERNEL void clear(Index quad) const {
    for_each_member([&](Index member) EDDY_INLINE {
      x(quad, member) = 0;
      if (member.i == 0) scratch_->west(quad, member) = 0;
      if (member.j == 0) scratch_->south(quad, member) = 0;
    });
  }

  [[nodiscard]] EDDY_KERNEL Real inverse_diagonal(Index quad, Index member) const {
    if constexpr (plain) {
      return usual_inverse_;
    } else {
      return scratch_->inverse_diagonal(quad, member);
    }
  }

  /// Σ c · x over the neighbours.
  [[nodiscard]] EDDY_KERNEL Real from_neighbors(Index quad, Index member) const {
    const Index east = member + unit(Axis::x);
    const Index north = member + unit(Axis::y);
    const Real x_west = x(quad, member - unit(Axis::x));
    const Real x_south = x(quad, member - unit(Axis::y));
    if constexpr (plain) {
      return usual_.x * (x_west + x(quad, east)) + usual_.y * (x_south + x(quad, north));
    } else {
      return scratch_->west(quad, member) * x_west + scratch_->west(quad, east) * x(quad, east) +
             scratch_->south(quad, member) * x_south +
             scratch_->south(quad, north) * x(quad, north);
    }
  }

  TileScratch<Real, Layout>* scratch_;
  LevelShape shape_;
  Index first_;
  Box quads_;
  Box live_ = quads_;
  PerAxis<Real> usual_;
  Real usual_inverse_;
};

}  // namespace eddyline
