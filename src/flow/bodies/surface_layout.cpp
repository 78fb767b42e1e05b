#include "flow/bodies/surface_layout.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "geometry/cut/cut_fields.hpp"
#include "geometry/periodic.hpp"

namespace eddyline {
namespace {

/// In cells. The fit of the wall's shear reads so far into the fluid, and stencils into the solid.
constexpr double reach_ahead = 3.6;
constexpr double reach_behind = 2.3;

/// A panel's claim on a face or a cell.
struct Claim {
  SurfacePart part;
  int body;  // or 0 for a cell, which several may share
  Index at;
  int panel;
  double weight;
  double distance;

  [[nodiscard]] auto place() const { return std::tuple(part, body, at.j, at.i); }
};

Index cell_holding(Point point, const Grid& grid) {
  return {grid.x.cell_at(point.x), grid.y.cell_at(point.y)};
}

Point size_of_cell(Index cell, const Grid& grid) {
  return {grid.x.width(cell.i), grid.y.width(cell.j)};
}

Point direction_of(const WallPanel& panel) {
  const Point chord = panel.to - panel.from;
  return chord * (1 / length(chord));
}

void claim_faces(const SurfacePanel& panel, int number, const Grid& grid,
                 std::vector<Claim>& claims) {
  constexpr int around = 4;
  const Point middle = brought_inside(panel.middle, grid);
  const Index cell = cell_holding(middle, grid);
  const Point size = size_of_cell(cell, grid);
  const Point tangent = direction_of(panel);
  const double depth = length({panel.normal.x * size.x, panel.normal.y * size.y});
  const double breadth = length({tangent.x * size.x, tangent.y * size.y});
  const Box faces = Box{cell, cell + Index{2, 2}}.grown(around);
  const Box stored = grid.corners().grown(stencil_reach);
  for (int j = faces.begin.j; j < faces.end.j; ++j) {
    const Point rows{grid.y.center(j), grid.y.edge(j)};
    for (int i = faces.begin.i; i < faces.end.i; ++i) {
      const Index at{grid.x.periodic() ? wrapped(i, grid.x.cells()) : i,
                     grid.y.periodic() ? wrapped(j, grid.y.cells()) : j};
      const auto claim = [&](SurfacePart part, Point face) {
        const double ahead = dot(face - middle, panel.normal);
        const double aside = std::abs(dot(face - middle, tangent));
        const double overlap = std::min((panel.length + breadth) / 2 - aside, panel.length);
        if (overlap <= 0 && !panel.is_by_corner) return;
        const double distance = length({ahead, std::max(aside - panel.length / 2, 0.0)});
        if (distance > depth * (ahead > 0 ? reach_ahead : reach_behind)) return;
        claims.push_back({part, panel.body, at, number, std::max(overlap, 0.0), distance});
      };
      if (!stored.contains(at)) continue;
      claim(SurfacePart::x_face, {grid.x.edge(i), rows.x});
      claim(SurfacePart::y_face, {grid.x.center(i), rows.y});
    }
  }
}

/// Shares the flow through panels among cells.
class CellClaimer {
 public:
  CellClaimer(const Grid& grid, const MoversView& walls, std::vector<Claim>& claims)
      : grid_(&grid), walls_(&walls), claims_(&claims) {}

  void claim(const WallPanel& panel, int number) {
    const Point middle = brought_inside(panel.middle, *grid_);
    const std::size_t first = claims_->size();
    if (!panel.is_thin) claim_by_chords(panel, number, middle);
    const auto own = std::span(*claims_).subspan(first);
    double total = 0;
    for (const Claim& claim : own) total += claim.weight;
    if (total > panel.length / 2) {
      for (Claim& claim : own) claim.weight *= panel.length / total;
      return;
    }
    claims_->resize(first);
    claims_->push_back(
        {SurfacePart::cell, 0, cell_in_front(panel, middle), number, panel.length, 0});
  }

 private:
  /// The grid sees a chord of the wall in each cell, between the places where the distance is 0 on
  /// its faces. Any other flow than that of the chord would have to squeeze through slivers.
  void claim_by_chords(const WallPanel& panel, int number, Point middle) {
    const Index home = cell_holding(middle, *grid_);
    const Point size = size_of_cell(home, *grid_);
    const Point tangent = direction_of(panel);
    for (int n = 0; n < 9; ++n) {
      const Index cell = home + Index{n % 3 - 1, n / 3 - 1};
      const Index stored = wrapped_cell(cell);
      const auto chord = grid_->cells().contains(stored) ? chord_in(cell) : std::nullopt;
      if (!chord) continue;
      const auto [from, to] = *chord;
      const Point along = to - from;
      const double facing = cross(along, panel.normal);
      if (facing < length(along) / 2 ||
          std::abs(cross(along, middle - from)) > length(along) * std::min(size.x, size.y) / 2)
        continue;
      const std::array ends{dot(from - middle, tangent), dot(to - middle, tangent)};
      const double overlap = std::min(std::ranges::max(ends), panel.length / 2) -
                             std::max(std::ranges::min(ends), -panel.length / 2);
      if (overlap > 0) claims_->push_back({SurfacePart::cell, 0, stored, number, overlap, 0});
    }
  }

  /// It has the fluid on its left.
  std::optional<std::pair<Point, Point>> chord_in(Index cell) {
    const std::array corners{cell, cell + Index{1, 0}, cell + Index{1, 1}, cell + Index{0, 1},
                             cell};
    std::pair<Point, Point> chord;
    int crossings = 0;
    for (std::size_t n = 0; n < 4; ++n) {
      const double a = distance_at(corners.at(n));
      const double b = distance_at(corners.at(n + 1));
      if ((a > 0) == (b > 0)) continue;
      const Point from = place_of(corners.at(n));
      (a > 0 ? chord.first : chord.second) =
          from + (place_of(corners.at(n + 1)) - from) * (a / (a - b));
      ++crossings;
    }
    return crossings == 2 ? std::optional(chord) : std::nullopt;
  }

  /// For a thin wall or a sharp corner: the first wet cell that has its centre on the panel's side.
  Index cell_in_front(const WallPanel& panel, Point middle) {
    constexpr int most_halves = 6;
    const Point size = size_of_cell(cell_holding(middle, *grid_), *grid_);
    const double depth = std::abs(panel.normal.x) * size.x + std::abs(panel.normal.y) * size.y;
    Index cell;
    for (int halves = 1; halves <= most_halves; ++halves) {
      const Point ahead = middle + panel.normal * (halves * depth / 2);
      cell = cell_holding(brought_inside(ahead, *grid_), *grid_);
      for (int n = 0; n < 4; ++n) {
        if (distance_at(cell + Index{n % 2, n / 2}) > 0) return cell;
      }
    }
    return cell;
  }

  [[nodiscard]] Index wrapped_cell(Index cell) const {
    return {grid_->x.periodic() ? wrapped(cell.i, grid_->x.cells()) : cell.i,
            grid_->y.periodic() ? wrapped(cell.j, grid_->y.cells()) : cell.j};
  }

  [[nodiscard]] Point place_of(Index corner) const {
    return {grid_->x.edge(corner.i), grid_->y.edge(corner.j)};
  }

  /// Above 0 only for a corner that has open faces.
  double distance_at(Index corner) {
    const auto [known, is_new] =
        distances_.try_emplace(corner.j * (std::int64_t{1} << 32U) + corner.i);
    if (!is_new) return known->second;
    const Point size = size_of_cell(corner, *grid_);
    const double cell = std::max(size.x, size.y);
    const double distance = walls_->within(place_of(corner), 2 * cell).distance;
    return known->second =
               distance > 1.5 * CutFace::least_aperture * cell ? distance : std::min(distance, 0.0);
  }

  const Grid* grid_;
  const MoversView* walls_;
  std::vector<Claim>* claims_;
  std::unordered_map<std::int64_t, double> distances_;
};

/// Only the stretch of wall that is nearest to a face counts, and not one around a corner.
void weigh_face(std::span<const Claim> claims, std::span<const SurfacePanel> panels,
                std::vector<SurfaceLayout::Weight>& weights) {
  constexpr double least_cosine = 0.75;
  const Claim& nearest = *std::ranges::min_element(claims, {}, &Claim::distance);
  const SurfacePanel& facing = panels[nearest.panel];
  const auto weight_of = [&](const Claim& claim) {
    if (&claim == &nearest) return std::max(claim.weight, facing.length * 1e-6);
    return dot(panels[claim.panel].normal, facing.normal) > least_cosine ? claim.weight : 0;
  };
  double total = 0;
  for (const Claim& claim : claims) total += weight_of(claim);
  const Axis axis = nearest.part == SurfacePart::x_face ? Axis::x : Axis::y;
  for (const Claim& claim : claims) {
    const SurfacePanel& panel = panels[claim.panel];
    const double share = weight_of(claim) / total;
    if (share > 0 && !panel.is_idle)
      weights.push_back(
          {claim.panel, share * panel.normal[axis], share * direction_of(panel)[axis]});
  }
}

/// Along an axis: the index itself, and its periodic images among the ghosts.
std::vector<int> images_of(int index, const GridAxis& line) {
  if (!line.periodic()) return {index};
  std::vector<int> images;
  for (int image = wrapped(index + stencil_reach, line.cells()) - stencil_reach;
       image <= line.cells() + stencil_reach; image += line.cells())
    images.push_back(image);
  return images;
}

}  // namespace

SurfaceLayout::SurfaceLayout(std::span<const SurfacePanel> panels, const Grid& grid,
                             const MoversView& walls) {
  std::vector<Claim> claims;
  CellClaimer cells(grid, walls, claims);
  for (int number = 0; const SurfacePanel& panel : panels) {
    // A body may have moved out of the domain.
    if (squared_distance(grid.bounds(), brought_inside(panel.middle, grid)) <=
        square(panel.length) / 4) {
      claim_faces(panel, number, grid, claims);
      if (!panel.is_idle) cells.claim(panel, number);
    }
    ++number;
  }
  std::ranges::stable_sort(claims, {}, &Claim::place);
  for (auto from = claims.begin(); from != claims.end();) {
    const Claim model = *from;
    const auto to = std::find_if(from, claims.end(),
                                 [&](const Claim& one) { return one.place() != model.place(); });
    const std::span<const Claim> own(std::exchange(from, to), to);
    Target target{{model.part, panels[model.panel].body, model.at},
                  static_cast<int>(weights.size())};
    if (model.part == SurfacePart::cell) {
      for (const Claim& claim : own)
        weights.push_back(
            {claim.panel, claim.weight * grid.depth(panels[claim.panel].middle.y), 0});
      target.end = static_cast<int>(weights.size());
      targets.push_back(target);
      continue;
    }
    weigh_face(own, panels, weights);
    target.end = static_cast<int>(weights.size());
    if (target.end == target.first) continue;
    for (const int j : images_of(model.at.j, grid.y)) {
      for (const int i : images_of(model.at.i, grid.x)) targets.emplace_back(target).at = {i, j};
    }
  }
}

}  // namespace eddyline
