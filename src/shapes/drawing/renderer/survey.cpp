#include "shapes/drawing/renderer/survey.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "compute/each_index.hpp"

namespace eddyline {
namespace {

/// Darkness that differs by no more than this may be the same but for rounding.
constexpr int rounding = 1;

constexpr std::array<Index, 4> steps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

}  // namespace

Survey::Survey(const SvgCanvas& canvas, const Lattice& lattice)
    : lattice_(lattice),
      darkness_(canvas.darkness(box_of(lattice.size))),
      contents_(darkness_.size()) {
  const Box all = box_of(lattice.size);
  for_each_in(all, [&](Index at) {
    const int here = darkness_[offset(at)];
    const auto differs = [&](Index step) {
      return all.contains(at + step) && std::abs(darkness_[offset(at + step)] - here) > rounding;
    };
    const bool is_close = std::abs(here + 0.5 - least_solid_darkness) < rounding + 1;
    const Content flat = here < least_solid_darkness ? paper : solid;
    contents_[offset(at)] = is_close || std::ranges::any_of(steps, differs) ? mixed : flat;
  });
}

Survey::Content Survey::content_of(Bounds bounds) const {
  int content = 0;
  for_each_in(lattice_.pixels_in(bounds), [&](Index at) { content |= contents_[offset(at)]; });
  return content == 0 ? paper : static_cast<Content>(content);
}

void Survey::doubt(Bounds bounds) {
  for_each_in(lattice_.pixels_in(bounds), [&](Index at) { contents_[offset(at)] = mixed; });
}

Survey::Reach Survey::keep_joined_to(const std::vector<Bounds>& anchors) {
  const Box all = box_of(lattice_.size);
  std::vector<Content> joined(contents_.size(), paper);
  std::vector<Index> open;
  const auto join = [&](Index at) {
    if (!all.contains(at) || joined[offset(at)] == contents_[offset(at)]) return;
    joined[offset(at)] = contents_[offset(at)];
    open.push_back(at);
  };
  for (const Bounds anchor : anchors) for_each_in(lattice_.pixels_in(anchor), join);
  Bounds places = no_bounds;
  while (!open.empty()) {
    const Index at = open.back();
    open.pop_back();
    places = hull(places, Point{at.i + 0.5, at.j + 0.5});
    for (const Index step : steps) join(at + step);
  }
  contents_ = std::move(joined);

  Reach reach;
  if (places != no_bounds) {
    places = grown(places, 1.5);
    reach.bounds = {lattice_.point(places.low), lattice_.point(places.high)};
  }
  for_each_in(all, [&](Index at) {
    reach.leaves_solid |=
        contents_[offset(at)] == paper && darkness_[offset(at)] >= least_solid_darkness;
  });
  return reach;
}

}  // namespace eddyline
