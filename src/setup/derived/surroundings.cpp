#include "setup/derived/surroundings.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "grid/boundary_place.hpp"
#include "setup/derived/boundary_pieces.hpp"
#include "setup/derived/sample_points.hpp"

namespace eddyline {
namespace {

constexpr int samples_along_axis = 7;

bool is_hydrostatic(const Boundary& boundary) {
  const Variable along = normal_of(boundary.side) == Axis::x ? Variable::y : Variable::x;
  return is_open(boundary.type) && !boundary.pressure.depends_on(along);
}

bool touch(const Boundary& a, const Boundary& b, const Grid& grid) {
  for (const double one : {a.from, a.to}) {
    for (const double another : {b.from, b.to}) {
      if (point_on(a.side, grid, one) == point_on(b.side, grid, another)) return true;
    }
  }
  return false;
}

Box cells_along(const Boundary& boundary, const Grid& grid) {
  const GridAxis& axis = grid[other(normal_of(boundary.side))];
  const auto cell = [&](double along) {
    return BoundaryPlace({axis.cell_at(along), static_cast<int>(boundary.side)}, grid.extent())
        .cell(0);
  };
  return {cell(boundary.from), cell(boundary.to) + Index{1, 1}};
}

}  // namespace

Surroundings::Surroundings(const FlowSetup& setup)
    : setup_(&setup), origin_(setup.grid.bounds().center()) {
  find_outlets();
  choose_datum();
  const Grid& grid = setup.grid;
  for (const Axis axis : {Axis::x, Axis::y}) {
    if (grid[axis].periodic()) continue;
    const auto sample = [&](Box cells) {
      for (const Point point :
           points_on(grid, axis, cells, setup.forcing.acceleration[axis], samples_along_axis)) {
        samples_[axis].push_back(point);
      }
    };
    for (const Boundary& boundary : setup.boundaries) {
      if (boundary.type == BoundaryType::outflow) sample(cells_along(boundary, grid));
    }
    if (samples_[axis].empty()) sample(grid.cells());
  }
}

void Surroundings::find_outlets() {
  const std::vector<Boundary>& all = setup_->boundaries;
  outlets_.assign(all.size(), -1);
  for (int n = 0; n < std::ssize(all); ++n) {
    if (!is_hydrostatic(all[n])) continue;
    outlets_[n] = n;
    for (int earlier = 0; earlier < n; ++earlier) {
      if (outlets_[earlier] < 0 || outlets_[earlier] == outlets_[n]) continue;
      const bool are_outflows =
          all[n].type == BoundaryType::outflow && all[earlier].type == BoundaryType::outflow;
      if (all[n].pressure == all[earlier].pressure &&
          (are_outflows || touch(all[n], all[earlier], setup_->grid))) {
        std::ranges::replace(outlets_, int{outlets_[n]}, int{outlets_[earlier]});
      }
    }
  }

  std::vector<std::pair<Point, double>> moments(all.size());
  const auto moment_of = [&](int n) -> auto& { return moments[outlets_[n] < 0 ? n : outlets_[n]]; };
  for (int n = 0; n < std::ssize(all); ++n) {
    const double span = all[n].to - all[n].from;
    auto& [first, length] = moment_of(n);
    first = first + point_on(all[n].side, setup_->grid, all[n].from + span / 2) * span;
    length += span;
  }
  for (int n = 0; n < std::ssize(all); ++n)
    middles_.push_back(moment_of(n).first * (1 / moment_of(n).second));
}

/// The pressure that is nearest to 0, and for choice one that does not vary.
void Surroundings::choose_datum() {
  std::pair best{true, HUGE_VAL};
  for (int n = 0; const Boundary& boundary : setup_->boundaries) {
    const Point middle = middles_[n++];
    if (!is_open(boundary.type)) continue;
    const std::pair rank{boundary.pressure.depends_on(Variable::t),
                         std::abs(boundary.pressure(middle.x, middle.y, 0))};
    if (!std::isfinite(rank.second) || rank >= best) continue;
    best = rank;
    datum_ = &boundary;
    origin_ = middle;
  }
}

double Surroundings::level(double time) const {
  return datum_ != nullptr ? datum_->pressure(origin_.x, origin_.y, time) : 0;
}

Point Surroundings::gravity(double time) const {
  Point common;
  for (const Axis axis : {Axis::x, Axis::y}) {
    double lowest = HUGE_VAL;
    double highest = -HUGE_VAL;
    for (const Point point : samples_[axis]) {
      const double value = setup_->forcing.acceleration[axis](point.x, point.y, time);
      lowest = std::min(lowest, value);
      highest = std::max(highest, value);
    }
    if (lowest <= highest) common[axis] = std::clamp(0.0, lowest, highest);
  }
  return common;
}

Point Surroundings::buoyancy(std::span<const double> levels) const {
  Point sum;
  for (std::size_t n = 0; n < levels.size(); ++n) {
    const Scalar& scalar = setup_->scalars[n];
    sum = sum + scalar.buoyancy * (levels[n] - scalar.reference);
  }
  return sum;
}

PressureDatum Surroundings::datum(double time, std::span<const double> levels) const {
  PressureDatum datum{level(time) / setup_->fluid.density, gravity(time), buoyancy(levels),
                      origin_};
  for (const Axis axis : {Axis::x, Axis::y}) {
    if (setup_->grid[axis].periodic()) datum.lift[axis] = 0;
  }
  return datum;
}

Point Surroundings::left_out(double time, std::span<const double> levels) const {
  Point uniform = gravity(time);
  for (const Axis axis : {Axis::x, Axis::y}) {
    if (setup_->grid[axis].periodic()) uniform[axis] = -buoyancy(levels)[axis];
  }
  return uniform;
}

}  // namespace eddyline
