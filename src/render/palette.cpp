#include "render/palette.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "render/oklab.hpp"

namespace eddyline {
namespace {

/// A colour in Oklab's polar form.
struct Stop {
  double lightness = 0;
  double chroma = 0;
  double hue = 0;  ///< Degrees.
};

/// The stops are evenly spaced along the map, and so are their lightnesses.
struct Design {
  std::vector<Stop> stops;
  Stop body;
};

constexpr Stop background{0.45, 0, 0};
constexpr Stop dark_ground{0.15, 0.022, 275};
constexpr Stop light_ground{0.975, 0.006, 90};

Design design_of(Colormap colormap) {
  // clang-format off
  switch (colormap) {
    case Colormap::automatic:
    case Colormap::nightfall:
      return {.stops = {{0.93, 0.065, 195}, {0.74, 0.125, 228}, {0.55, 0.150, 253}, {0.36, 0.115, 266},
                        {0.17, 0.018, 285},
                        {0.36, 0.115, 10}, {0.55, 0.170, 30}, {0.74, 0.150, 60}, {0.93, 0.090, 95}},
              .body = {0.70, 0.010, 270}};
    case Colormap::daybreak:
      return {.stops = {{0.35, 0.130, 270}, {0.505, 0.145, 257}, {0.66, 0.120, 245}, {0.815, 0.070, 235},
                        {0.97, 0.003, 90},
                        {0.815, 0.080, 55}, {0.66, 0.145, 38}, {0.505, 0.160, 24}, {0.35, 0.125, 8}},
              .body = {0.25, 0.010, 270}};
    case Colormap::ember:
      return {.stops = {{0.13, 0.025, 285}, {0.27, 0.100, 295}, {0.41, 0.155, 322}, {0.55, 0.175, 0},
                        {0.69, 0.165, 42}, {0.83, 0.140, 78}, {0.97, 0.075, 105}},
              .body = {0.80, 0.030, 240}};
    case Colormap::ocean:
      return {.stops = {{0.18, 0.055, 270}, {0.31, 0.085, 258}, {0.44, 0.082, 232}, {0.57, 0.090, 200},
                        {0.70, 0.115, 172}, {0.83, 0.120, 145}, {0.96, 0.085, 115}},
              .body = {0.85, 0.035, 30}};
    case Colormap::gray:
      break;
  }
  // clang-format on
  return {.stops = {{0.13, 0, 0}, {0.99, 0, 0}}, .body = {0.62, 0.140, 45}};
}

Oklab to_oklab(Stop stop) {
  const double angle = stop.hue * std::numbers::pi / 180;
  return {stop.lightness, stop.chroma * std::cos(angle), stop.chroma * std::sin(angle)};
}

/// A Catmull-Rom spline through one coordinate of the stops, `t` of the way from stop n to the
/// next.
double spline(const std::vector<Oklab>& stops, double Oklab::* coordinate, int n, double t) {
  const double from = stops[n].*coordinate;
  const double to = stops[n + 1].*coordinate;
  const double rise = to - from;
  const double first_slope = n > 0 ? (to - stops[n - 1].*coordinate) / 2 : rise;
  const double last_slope =
      n + 2 < std::ssize(stops) ? (stops[n + 2].*coordinate - from) / 2 : rise;
  return from + t * rise + t * (1 - t) * ((1 - t) * (first_slope - rise) - t * (last_slope - rise));
}

/// Lightness runs straight between the stops. Hue and chroma curve, as a kink would show as a band.
Oklab color_at(const std::vector<Oklab>& stops, double position) {
  const int spans = static_cast<int>(stops.size()) - 1;
  const int n = std::min(static_cast<int>(position * spans), spans - 1);
  const double t = position * spans - n;
  return {std::lerp(stops[n].lightness, stops[n + 1].lightness, t), spline(stops, &Oklab::a, n, t),
          spline(stops, &Oklab::b, n, t)};
}

}  // namespace

Palette palette_of(Colormap colormap, Quantity quantity) {
  if (colormap == Colormap::automatic && quantity == Quantity::speed) colormap = Colormap::ember;
  const Design design = design_of(colormap);
  std::vector<Oklab> stops(design.stops.size());
  std::ranges::transform(design.stops, stops.begin(), to_oklab);

  const bool light = colormap == Colormap::daybreak;
  Palette palette{.body = to_rgba(to_oklab(design.body)),
                  .background = to_rgba(to_oklab(background)),
                  .ground = to_rgba(to_oklab(light ? light_ground : dark_ground)),
                  .light = light};
  for (int n = 0; n < Palette::shade_count; ++n) {
    palette.shades.push_back(to_rgba(color_at(stops, n / (Palette::shade_count - 1.0))));
  }
  return palette;
}

}  // namespace eddyline
