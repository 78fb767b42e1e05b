// The drag μ·ΔU/g of a film between two walls that slide past each other.
//
// It passes from wall to wall and moves no fluid, so the grid need not resolve it.
#pragma once

#include <span>
#include <vector>

#include "flow/step_report.hpp"
#include "geometry/moving/movers.hpp"
#include "setup/flow_setup.hpp"

namespace eddyline {

/// A stretch of a mover's wall that faces another one.
struct FilmPiece {
  int body = 0;
  int other = -1;  ///< Or a side.
  Point at;
  Point tangent;
  double area_over_width = 0;  ///< Less what the grid has of it.
  double width = 0;
};

/// Those of the movers that move through the grid, or of the others.
std::vector<FilmPiece> film_pieces(const FlowSetup& setup, const Movers& movers,
                                   const MoversView& walls, bool of_moving);

void add_film_shear(const FlowSetup& setup, std::span<const FilmPiece> pieces,
                    const MoversView& walls, std::span<BodyLoad> loads);

}  // namespace eddyline
