#include "flow/boundary/outlet_layout.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "grid/boundary_place.hpp"

namespace eddyline {
namespace {

using Opening = std::vector<Index>;

Point middle_of(Index face, const Grid& grid) {
  const BoundaryPlace place(face, grid.extent());
  return point_on(place.side, grid, grid[place.tangent].center(face.i));
}

double width_of(Index face, const Grid& grid) {
  return grid[BoundaryPlace(face, grid.extent()).tangent].width(face.i);
}

/// Counter-clockwise.
std::vector<Index> faces_around(Extent cells) {
  std::vector<Index> faces;
  for (const Side side : {Side::bottom, Side::right, Side::top, Side::left}) {
    const int count = cells[other(normal_of(side))];
    const bool rises = side == Side::bottom || side == Side::right;
    for (int n = 0; n < count; ++n)
      faces.push_back({rises ? n : count - 1 - n, static_cast<int>(side)});
  }
  return faces;
}

/// `outlet_at` gives a face's outlet, or -1.
template <class OutletAt>
std::vector<Opening> openings_of(Extent cells, const OutletAt& outlet_at) {
  std::vector<Index> around = faces_around(cells);
  const int last = outlet_at(around.back());
  std::ranges::rotate(
      around, std::ranges::find_if(around, [&](Index face) { return outlet_at(face) != last; }));
  std::vector<Opening> openings;
  for (int before = -1; const Index face : around) {
    const int outlet = outlet_at(face);
    if (outlet >= 0 && outlet != before) openings.emplace_back();
    if (outlet >= 0) openings.back().push_back(face);
    before = outlet;
  }
  return openings;
}

/// The work of the surroundings' buoyancy along a straight line.
double stratification_between(Point from, Point to, const FlowSetup& setup) {
  constexpr int intervals = 64;
  double sum = 0;
  for (const Scalar& scalar : setup.scalars) {
    const double rise = dot(scalar.buoyancy, to - from) / intervals;
    if (rise == 0 || scalar.surroundings.constant() == scalar.reference) continue;
    for (int n = 0; n < intervals; ++n) {
      const Point at = from + (to - from) * ((n + 0.5) / intervals);
      const double excess = scalar.surroundings(at.x, at.y, 0) - scalar.reference;
      if (std::isfinite(excess)) sum += rise * excess;
    }
  }
  return sum;
}

struct Mean {
  Point moment;
  double stratification = 0;
  double length = 0;

  void add(Point at, double there, double width) {
    *this = {moment + at * width, stratification + there * width, length + width};
  }
  [[nodiscard]] Point middle() const { return moment * (1 / length); }
};

std::array<ProfileStep::Stride, 2> strides_between(Index before, Index after, const Grid& grid) {
  const BoundaryPlace from(before, grid.extent());
  const BoundaryPlace to(after, grid.extent());
  if (from.side != to.side) {
    const auto inward = [&](const BoundaryPlace& place, double sense) {
      const double depth = grid[place.normal].width(place.cell(0)[place.normal]) / 2;
      return ProfileStep::Stride{place.normal, place.face(0), sense * place.inward * depth};
    };
    return {inward(from, 1), inward(to, -1)};
  }
  if (grid[to.tangent].periodic()) return {};
  const BoundaryPlace& higher = after.i > before.i ? to : from;
  return {
      {{to.tangent, higher.cell(0), (after.i - before.i) * grid[to.tangent].gap(higher.along)}}};
}

}  // namespace

OutletLayout::OutletLayout(const FlowSetup& setup, const Surroundings& surroundings,
                           const BoundaryLayout& layout, const OpenFaces& open)
    : faces(layout.faces.size()) {
  const Grid& grid = setup.grid;
  const auto face_at = [&](Index at) -> OpenFace& {
    return faces[at.j * layout.row_length + at.i];
  };
  for (int number = 0; number < std::ssize(faces); ++number) {
    const Index at{number % layout.row_length, number / layout.row_length};
    if (!is_open(layout.face(at).type)) continue;
    faces[number].outlet = faces[number].opening = middle_of(at, grid);
    if (layout.face(at).type != BoundaryType::pressure) continue;
    faces[number].inlet = static_cast<int>(inlets.size());
    inlets.push_back(at);
  }

  const auto outlet_at = [&](Index at) {
    const BoundaryPlace place(at, grid.extent());
    const int boundary = layout.face(at).boundary;
    return boundary >= 0 && open(place.normal, place.face(0)) ? surroundings.outlet_of(boundary)
                                                              : -1;
  };
  const std::vector<Opening> all = openings_of(grid.extent(), outlet_at);
  std::map<int, Mean> of_outlets;
  std::vector<Mean> of_openings;
  for (const Opening& opening : all) {
    const int outlet = outlet_at(opening.front());
    Mean& own = of_openings.emplace_back();
    for (const Index at : opening) {
      const Point middle = middle_of(at, grid);
      const double there = stratification_between(surroundings.middle_of(outlet), middle, setup);
      for (Mean* mean : {&own, &of_outlets[outlet]}) mean->add(middle, there, width_of(at, grid));
    }
  }
  for (std::size_t n = 0; const Opening& opening : all) {
    const int number = outlet_at(opening.front());
    const Mean& outlet = of_outlets[number];
    const Mean& own = of_openings[n++];
    const double stratification =
        own.stratification / own.length - outlet.stratification / outlet.length;
    for (const Index at : opening)
      face_at(at) = {outlet.middle(), own.middle(), stratification, face_at(at).inlet};
    heads_.push_back(
        {outlet.middle() - surroundings.middle_of(number), own.middle(), stratification});
    place_opening(opening, setup);
  }
}

void OutletLayout::place_opening(const std::vector<Index>& opening, const FlowSetup& setup) {
  const Grid& grid = setup.grid;
  const int count = static_cast<int>(opening.size());
  const bool is_loop = count == 2 * (grid.x.cells() + grid.y.cells());
  const double perimeter = 2 * (grid.x.span() + grid.y.span());
  std::vector<ProfileStep> own;
  PerAxis<bool> follows{false, false};
  double way = 0;
  for (int n = 0; n < count; ++n) {
    ProfileStep& step = own.emplace_back(ProfileStep{.face = opening[n]});
    if (n > 0 || is_loop)
      step.strides = strides_between(opening[(n + count - 1) % count], opening[n], grid);
    for (const ProfileStep::Stride& stride : step.strides) {
      follows[stride.axis] = follows[stride.axis] || stride.length != 0;
      way += std::abs(stride.length);
    }
    step.width = width_of(opening[n], grid);
    step.share = is_loop ? way / perimeter : 0;
  }

  bool is_needed = false;
  for (const Axis axis : {Axis::x, Axis::y}) {
    const Expression& forcing = setup.forcing.acceleration[axis];
    const bool is_uneven = forcing.depends_on(Variable::x) || forcing.depends_on(Variable::y);
    const bool lifts = accelerate_fluid(setup.scalars, axis);
    if (!follows[axis] || !(is_uneven || lifts)) continue;
    is_needed = true;
    profile_varies = profile_varies || lifts || forcing.depends_on(Variable::t);
  }
  if (!is_needed) return;
  const int first_step = static_cast<int>(steps.size());
  steps.insert(steps.end(), own.begin(), own.end());
  openings.push_back({{first_step, 0}, {first_step + count, 1}});
}

double OutletLayout::head_difference(const PressureDatum& datum) const {
  if (heads_.empty()) return 0;
  const auto head = [&](const OpenFace& face) { return face.head(datum); };
  const auto [lowest, highest] = std::ranges::minmax(heads_, {}, head);
  return head(highest) - head(lowest);
}

}  // namespace eddyline
