#include "flow/bodies/film_shear.hpp"

#include <cmath>

#include "flow/boundary/boundary_layout.hpp"
#include "geometry/cut/film.hpp"
#include "geometry/periodic.hpp"
#include "setup/derived/flow_curve.hpp"

namespace eddyline {

std::vector<FilmPiece> film_pieces(const FlowSetup& setup, const Movers& movers,
                                   const MoversView& walls, bool of_moving) {
  // The links from a film's faces to the closed ones beside them are a cell long, and span this
  // share of the difference in velocity.
  constexpr double linked = 0.4;
  const Grid& grid = setup.grid;
  const std::vector<SideStretch> stretches = side_stretches(setup);
  const SideWalls sides{grid.bounds(), grid.periodic(), stretches.data(),
                        static_cast<int>(stretches.size())};
  std::vector<FilmPiece> pieces;
  for (int mover = 0; mover < movers.count(); ++mover) {
    const Mover& one = movers.list()[mover];
    const RigidMotion& motion = walls.motions[mover];
    if (one.moves_through_grid != of_moving || motion.is_clear) continue;
    for (const SurfacePoint& point : movers.outline(mover)) {
      const Point on_wall = brought_inside(motion.pivot + turned(point.at, motion.direction), grid);
      if (squared_distance(grid.bounds(), on_wall) > 0) continue;
      const Point normal = turned(point.normal, motion.direction);
      const Point size{grid.x.width(grid.x.cell_at(on_wall.x)),
                       grid.y.width(grid.y.cell_at(on_wall.y))};
      const double cell = length({normal.x * size.x, normal.y * size.y});
      const WallSearch<MoversView> search{walls, greater(size.x, size.y), 1e-4 * cell};
      const double off = Film::narrowest * cell / 2;
      const Point at = on_wall + normal * off;
      if (search.nearest(at).distance < 0.99 * off) continue;  // in a contact
      const Film film = film_beside({{off, one.body}, normal}, at, cell, search, sides);
      if (film.weight() == 0 || film.slips || film.far_body == one.body) continue;
      pieces.push_back({one.body,
                        film.far_body,
                        on_wall,
                        {-normal.y, normal.x},
                        film.weight() * point.length * grid.depth(on_wall.y) *
                            greater(1 / film.width - linked / cell, 0.0),
                        film.width});
    }
  }
  return pieces;
}

void add_film_shear(const FlowSetup& setup, std::span<const FilmPiece> pieces,
                    const MoversView& walls, std::span<BodyLoad> loads) {
  const auto add = [&](int body, Point at, Point force) {
    const int mover = walls.mover_of(body);
    loads[body].force = loads[body].force + force;
    loads[body].moment +=
        cross(mover < 0 ? at - setup.bodies[body].pivot : walls.arm_to(mover, at), force);
  };
  for (const FilmPiece& piece : pieces) {
    const Point sliding =
        walls.velocity_of(piece.other, piece.at) - walls.velocity_of(piece.body, piece.at);
    const double slip = dot(sliding, piece.tangent);
    if (slip == 0) continue;
    const double viscosity = viscosity_at(setup, std::abs(slip) / piece.width);
    const Point force =
        piece.tangent * (setup.fluid.density * viscosity * slip * piece.area_over_width);
    add(piece.body, piece.at, force);
    // Another mover has pieces of its own.
    if (piece.other >= 0 && walls.mover_of(piece.other) < 0) add(piece.other, piece.at, force * -1);
  }
}

}  // namespace eddyline
