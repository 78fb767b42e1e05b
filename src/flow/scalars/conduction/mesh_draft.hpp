// A SolidMesh while it is made.
#pragma once

#include <map>
#include <vector>

#include "flow/scalars/conduction/solid_mesh.hpp"

namespace eddyline {

/// Of a cell: shorter contacts are dropped, and no value lies nearer to a wall.
inline constexpr double least_share = 1e-3;

/// A contact whose resistance is not yet known.
struct WallPiece {
  SolidContact contact;
  double length = 0;
  Point normal;       // out of the solid
  double center = 0;  // how far beyond it the cell's centre lies
};

/// What is known of a solid cell near a wall while the mesh is made.
struct RimDraft {
  SolidRim rim;
  std::vector<WallPiece> walls;
  double shift = 0;  // σ
  double shifted_area = 0;
};

struct MeshDraft {
  SolidMesh* mesh;
  const Grid* grid;
  const Materials* materials;
  std::vector<const Conductor*> conductors;  ///< Of each body, or null.
  // By the cells' offsets in the box.
  std::map<std::size_t, WettedCell> wetted;
  std::map<std::size_t, RimDraft> rims;

  [[nodiscard]] bool conducts(int body) const { return body >= 0 && conductors[body] != nullptr; }
  [[nodiscard]] Point size_of(Index cell) const {
    return {grid->x.width(cell.i), grid->y.width(cell.j)};
  }
  [[nodiscard]] Point center_of(Index cell) const { return materials->point_at(cell, {0.5, 0.5}); }
  [[nodiscard]] Index image_of(Index cell) const {
    return {grid->x.periodic() ? wrapped(cell.i, grid->x.cells()) : cell.i,
            grid->y.periodic() ? wrapped(cell.j, grid->y.cells()) : cell.j};
  }
  [[nodiscard]] int number_at(Index cell) const {
    cell = image_of(cell);
    return mesh->box.contains(cell) ? mesh->numbers[materials->offset_of(cell)] : -1;
  }
  [[nodiscard]] WettedCell wetted_at(Index cell) const {
    cell = image_of(cell);
    const auto found =
        mesh->box.contains(cell) ? wetted.find(materials->offset_of(cell)) : wetted.end();
    return found == wetted.end() ? WettedCell{} : found->second;
  }
  RimDraft& draft_at(Index cell) { return rims[materials->offset_of(image_of(cell))]; }
};

}  // namespace eddyline
