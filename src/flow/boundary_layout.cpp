#include "flow/boundary_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "grid/rim.hpp"

namespace eddyline {

Box stretch_of(const Boundary& boundary, const Grid& grid) {
  const GridAxis& axis = grid[other(normal_of(boundary.side))];
  const auto first_from = [&](double coordinate) {
    const int cell = axis.cell_at(coordinate);
    return axis.center(cell) < coordinate ? cell + 1 : cell;
  };
  const int row = static_cast<int>(boundary.side);
  const Box stretch{{first_from(boundary.from), row}, {first_from(boundary.to), row + 1}};
  if (stretch.empty()) {
    throw SetupError(
        fmt::format("boundaries.{}", name_of(boundary.side)),
        fmt::format("boundary '{}' is too short to hold the middle of any cell; make it "
                    "longer, or use more cells",
                    boundary.name));
  }
  return stretch;
}

BoundaryLayout::BoundaryLayout(const FlowSetup& setup, const OpenFaces& open)
    : faces(rim_of(setup.grid.extent()).extent().count()) {
  const Regions regions(setup.grid, open);
  if (regions.count() == 0) {
    throw SetupError("bodies", "the bodies fill the whole domain, which leaves no fluid");
  }

  const Extent cells = setup.grid.extent();
  std::vector<bool> vented(regions.count());
  std::vector<std::pair<RimFace*, int>> inflows;  // with the region that each leads to
  for (const Boundary& boundary : setup.boundaries) {
    const int number = static_cast<int>(stretches.size());
    const Box stretch = stretches.emplace_back(stretch_of(boundary, setup.grid));
    for (Index at = stretch.begin; at.i < stretch.end.i; ++at.i) {
      RimFace& face = faces[at.j * rim_of(cells).end.i + at.i];
      face = {boundary.type, number};
      const RimPlace place(at, cells);
      if (!open(place.normal, place.face(0))) continue;
      if (is_open(face.type)) vented[regions.at(place.cell(0))] = true;
      if (face.type == BoundaryType::inflow) inflows.emplace_back(&face, regions.at(place.cell(0)));
    }
  }

  std::vector<int> balance_of_region(regions.count(), -1);
  for (const auto& [face, region] : inflows) {
    if (vented[region]) continue;
    if (balance_of_region[region] < 0) {
      balance_of_region[region] = static_cast<int>(balances.size());
      balances.push_back(face->boundary);
    }
    face->balance = balance_of_region[region];
  }

  std::vector<std::vector<Box>> boxes = regions.boxes();
  for (int region = 0; region < regions.count(); ++region) {
    if (!vented[region]) closed_regions.push_back(std::move(boxes[region]));
  }
  is_one_closed_region = regions.count() == 1 && !vented[0];
}

std::optional<bool> BoundaryLayout::is_open_all_along(Side side, const Grid& grid) const {
  const int count = grid[other(normal_of(side))].cells();
  const auto first = faces.begin() + static_cast<int>(side) * rim_of(grid.extent()).end.i;
  const auto open =
      std::count_if(first, first + count, [](const RimFace& face) { return is_open(face.type); });
  if (open > 0 && open < count) return std::nullopt;
  return open > 0;
}

}  // namespace eddyline
