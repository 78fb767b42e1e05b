#include "shapes/staircase.hpp"

#include <algorithm>

namespace eddyline {
namespace {

/// Edges of pixels in one straight line.
struct Tread {
  Index first;  ///< The solid pixel at its start.
  Index out;    ///< Towards the fluid.
  int edges = 0;
  bool on_side = false;

  [[nodiscard]] Point at(double along) const {
    return {first.i + 0.5 + out.i / 2.0 - out.j * (along - 0.5),
            first.j + 0.5 + out.j / 2.0 + out.i * (along - 0.5)};
  }
};

std::vector<Tread> treads_of(const Contour& contour, Box pixels) {
  std::vector<Tread> treads;
  for (const NodePair pair : contour) {
    const Index out = pair.fluid - pair.solid;
    if (treads.empty() || treads.back().out != out) {
      treads.push_back({pair.solid, out, 0, !pixels.contains(pair.fluid)});
    }
    ++treads.back().edges;
  }
  if (treads.front().out == treads.back().out) {
    treads.back().edges += treads.front().edges;
    treads.erase(treads.begin());
  }
  return treads;
}

/// Whether tread n starts at a corner of the shape, rather than at a step in a slope or a curve.
bool starts_at_corner(const std::vector<Tread>& treads, std::size_t n) {
  constexpr int long_tread = 3;  // no line or large circle has two of these in a row
  const auto tread = [&](std::size_t k) -> const Tread& { return treads[k % treads.size()]; };
  const auto ends_a_bar = [&](std::size_t k) {
    return tread(k - 1).out != tread(k + 1).out && tread(k - 1).edges >= long_tread &&
           tread(k + 1).edges >= long_tread;
  };
  n += treads.size();
  return std::min(tread(n - 1).edges, tread(n).edges) >= long_tread || ends_a_bar(n - 1) ||
         ends_a_bar(n) || tread(n - 1).on_side || tread(n).on_side;
}

/// Averages each point that is not pinned with those up to a few places from it.
Loop blurred(Loop loop, const std::vector<bool>& pinned) {
  constexpr int passes = 12;
  Loop next = loop;
  for (int pass = 0; pass < passes; ++pass) {
    for (std::size_t n = 0; n < loop.size(); ++n) {
      if (pinned[n]) continue;
      const Point before = loop[n == 0 ? loop.size() - 1 : n - 1];
      const Point after = loop[n + 1 == loop.size() ? 0 : n + 1];
      next[n] = (before + after) * 0.25 + loop[n] * 0.5;
    }
    loop.swap(next);
  }
  return loop;
}

}  // namespace

Loop smoothed_staircase(const Contour& contour, Box pixels) {
  constexpr std::size_t fewest_treads = 12;  // with fewer, the pixels are the shape
  const std::vector<Tread> treads = treads_of(contour, pixels);
  Loop loop;
  if (treads.size() <= fewest_treads ||
      std::ranges::none_of(treads, [](const Tread& tread) { return tread.edges == 1; })) {
    for (const Tread& tread : treads) loop.push_back(tread.at(0));
    return loop;
  }

  std::vector<bool> pinned;
  for (std::size_t n = 0; n < treads.size(); ++n) {
    if (starts_at_corner(treads, n)) loop.push_back(treads[n].at(0));
    pinned.resize(loop.size(), true);
    for (int edge = 0; edge < treads[n].edges; ++edge) loop.push_back(treads[n].at(edge + 0.5));
    pinned.resize(loop.size(), treads[n].on_side);
  }
  // Blurring shrinks a curve, and blurring again shows by how much.
  const Loop once = blurred(loop, pinned);
  const Loop twice = blurred(once, pinned);
  for (std::size_t n = 0; n < loop.size(); ++n) {
    constexpr double farthest = 0.45;  // so that outlines a pixel apart cannot meet
    const Point move = once[n] * 2 - twice[n] - loop[n];
    loop[n] = loop[n] + Point{std::clamp(move.x, -farthest, farthest),
                              std::clamp(move.y, -farthest, farthest)};
  }
  return loop;
}

}  // namespace eddyline
