#include "shapes/raster/png_mask.hpp"

#include <algorithm>
#include <utility>

#include "shapes/outline.hpp"
#include "shapes/raster/contours.hpp"
#include "shapes/raster/png_pixels.hpp"
#include "shapes/shape_error.hpp"

namespace eddyline {
namespace {

/// Edges of pixels in one straight line.
struct Tread {
  Index first;  ///< The solid pixel at its start.
  Index out;    ///< Towards the fluid.
  int edges = 0;
  bool on_side = false;
  bool pinched = false;  ///< It starts where two solid pixels touch only at their corners.

  [[nodiscard]] Point at(double along) const {
    return {first.i + 0.5 + out.i / 2.0 - out.j * (along - 0.5),
            first.j + 0.5 + out.j / 2.0 + out.i * (along - 0.5)};
  }
};

std::vector<Tread> treads_of(const Contour& contour, const ContourTracer& pixels) {
  std::vector<Tread> treads;
  for (const NodePair pair : contour) {
    const Index out = pair.fluid - pair.solid;
    if (treads.empty() || treads.back().out != out) {
      const Index back{out.j, -out.i};
      treads.push_back({pair.solid, out, 0, !pixels.holds(pair.fluid),
                        !pixels.solid(pair.solid + back) && pixels.solid(pair.fluid + back)});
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
  if (treads[n].pinched) return false;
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

/// With a neck of some width wherever pixels touch at their corners.
Loop corners_of(const std::vector<Tread>& treads) {
  constexpr double neck = 0.25;
  Loop loop;
  const Tread* before = &treads.back();
  for (const Tread& tread : treads) {
    if (tread.pinched) loop.push_back(before->at(before->edges - neck));
    loop.push_back(tread.at(tread.pinched ? neck : 0));
    before = &tread;
  }
  return loop;
}

/// Moves each point towards a smooth curve, but only along the line between the centres of its two
/// pixels, and not as far as either. So no outlines come to cross.
Loop smoothed(Loop loop, const std::vector<Point>& outwards, const std::vector<bool>& pinned) {
  constexpr double farthest = 0.45;
  constexpr double least_slant = 0.2;  // a line that runs nearly along the curve may never meet it
  // Blurring shrinks a curve, and blurring again shows by how much.
  const Loop once = blurred(loop, pinned);
  const Loop twice = blurred(once, pinned);
  const std::size_t count = loop.size();
  for (std::size_t n = 0; n < count; ++n) {
    const Point along = once[(n + 1) % count] - once[(n + count - 1) % count];
    const double slant = std::max(cross(outwards[n], along), least_slant * length(along));
    if (pinned[n] || slant == 0) continue;
    const double move = cross(once[n] * 2 - twice[n] - loop[n], along) / slant;
    loop[n] = loop[n] + outwards[n] * std::clamp(move, -farthest, farthest);
  }
  return loop;
}

/// The outline that a picture without anti-aliasing most likely stands for.
/// Follows the edges of the pixels, keeping corners and the picture's sides, but smoothing steps of
/// a pixel or two into slopes and curves. No point moves by more than half a pixel along an axis.
Loop smoothed_staircase(const Contour& contour, const ContourTracer& pixels) {
  constexpr std::size_t fewest_treads = 12;  // with no more, the pixels are the shape
  const std::vector<Tread> treads = treads_of(contour, pixels);
  if (treads.size() <= fewest_treads ||
      std::ranges::none_of(treads, [](const Tread& tread) { return tread.edges == 1; })) {
    return corners_of(treads);
  }

  Loop loop;
  std::vector<Point> outwards;
  std::vector<bool> pinned;
  for (std::size_t n = 0; n < treads.size(); ++n) {
    const Tread& tread = treads[n];
    if (starts_at_corner(treads, n)) loop.push_back(tread.at(0));
    pinned.resize(loop.size(), true);
    for (int edge = 0; edge < tread.edges; ++edge) loop.push_back(tread.at(edge + 0.5));
    pinned.resize(loop.size(), tread.on_side);
    outwards.resize(loop.size(), {1.0 * tread.out.i, 1.0 * tread.out.j});
  }
  return smoothed(std::move(loop), outwards, pinned);
}

/// How far thinning may move an outline, in pixels.
constexpr double pixel_tolerance = 0.02;

/// The darkness of the background and of the solid, between which an edge's pixels are blended.
struct Tones {
  int paper = 0;
  int ink = Darkness::black;

  /// The share of a pixel that is solid.
  [[nodiscard]] double coverage(int darkness) const {
    return std::clamp(static_cast<double>(darkness - paper) / (ink - paper), 0.0, 1.0);
  }
};

/// The commonest light and dark values among pixels whose four neighbours are the same.
Tones tones_of(const Darkness& picture) {
  std::vector<int> counts(Darkness::black + 1);
  for (int j = 1; j + 1 < picture.size.ny; ++j) {
    for (int i = 1; i + 1 < picture.size.nx; ++i) {
      const int value = picture({i, j});
      if (picture({i - 1, j}) == value && picture({i + 1, j}) == value &&
          picture({i, j - 1}) == value && picture({i, j + 1}) == value) {
        ++counts[value];
      }
    }
  }
  const auto middle = counts.begin() + Darkness::black / 2 + 1;
  const auto ink = std::max_element(middle, counts.end());
  return {static_cast<int>(std::max_element(counts.begin(), middle) - counts.begin()),
          *ink == 0 ? Darkness::black : static_cast<int>(ink - counts.begin())};
}

/// How far an edge lies from the centre of a pixel that is mostly solid towards that of one that is
/// not. An edge that lies within the two leaves them their solid; the coverage across a blurred or
/// a glancing one is linear. The two rules agree where they meet.
double edge_between(double solid, double fluid) {
  const double share = solid - fluid >= 0.5 ? solid + fluid - 0.5 : (solid - 0.5) / (solid - fluid);
  // Outlines on both sides of a pixel that is half solid must not meet, even when thinned.
  return std::clamp(share, 1.5 * pixel_tolerance, 1 - 1.5 * pixel_tolerance);
}

Point center_of_pixel(Index at) {
  return {at.i + 0.5, at.j + 0.5};
}

}  // namespace

Page read_png(std::string_view bytes) {
  const Darkness picture = decode_darkness(bytes);
  const Tones tones = tones_of(picture);
  const Box pixels = box_of(picture.size);
  const Point size{static_cast<double>(picture.size.nx), static_cast<double>(picture.size.ny)};

  const auto is_solid = [&](Index at) { return 2 * picture(at) > tones.paper + tones.ink; };
  // Tracing would find this out too, but only once it had filled the memory.
  std::size_t pairs = 0;
  for (int j = 1; j < picture.size.ny; ++j) {
    for (int i = 1; i < picture.size.nx; ++i) {
      const bool here = is_solid({i, j});
      pairs += (here != is_solid({i - 1, j}) ? 1 : 0) + (here != is_solid({i, j - 1}) ? 1 : 0);
    }
    ContourTracer::check_length(pairs);
  }
  ContourTracer tracer(picture.size, is_solid);
  tracer.search(pixels);

  const auto is_hard = [&](NodePair pair) {
    return !pixels.contains(pair.fluid) ||
           (picture(pair.solid) >= tones.ink && picture(pair.fluid) <= tones.paper);
  };
  const auto locate = [&](NodePair pair) {
    const Point from = center_of_pixel(pair.solid);
    return from +
           (center_of_pixel(pair.fluid) - from) * edge_between(tones.coverage(picture(pair.solid)),
                                                               tones.coverage(picture(pair.fluid)));
  };
  std::vector<Loop> loops;
  for (const Contour& contour : tracer.contours()) {
    Loop loop = std::ranges::all_of(contour, is_hard) ? smoothed_staircase(contour, tracer)
                                                      : tracer.loop_of(contour, {{}, size}, locate);
    drop_repeated_points(loop);
    if (loop.size() >= 3) loops.push_back(thinned(loop, pixel_tolerance));
  }
  if (loops.empty()) {
    throw ShapeError("nothing in the picture is dark and opaque; draw the solid in black");
  }
  return {size, {{{figure_of(std::move(loops))}}}};
}

}  // namespace eddyline
