// How the flow is turned into a picture.
#pragma once

#include <cstdint>
#include <optional>

#include "grid/point.hpp"

namespace eddyline {

enum class Quantity : std::uint8_t { vorticity, speed, pressure, u, v, dye };

enum class Colormap : std::uint8_t {
  automatic,  ///< Diverging for a signed quantity and sequential for speed.
  nightfall,  ///< Diverging, dark in the middle.
  daybreak,   ///< Diverging, light in the middle.
  ember,      ///< Sequential: black, purple, orange, pale yellow.
  ocean,      ///< Sequential: navy, teal, pale green.
  gray,
};

struct ValueRange {
  double low = 0;
  double high = 0;

  bool operator==(const ValueRange&) const = default;
};

/// Particles that drift with the flow.
struct TracerSetup {
  static constexpr int most = 2'000'000;

  int count = 4000;
  /// How far back in time a trail reaches; 0 draws dots. It suits the flow's speed if not given.
  std::optional<double> trail;

  bool operator==(const TracerSetup&) const = default;
};

/// How closely streamlines or arrows are set.
struct Spacing {
  /// In the scene's units. It suits the picture's size if not given.
  std::optional<double> distance;

  bool operator==(const Spacing&) const = default;
};

/// What is drawn over the field, in this order.
struct Overlays {
  bool dye = false;
  std::optional<Spacing> streamlines;
  std::optional<TracerSetup> tracers;
  std::optional<Spacing> arrows;

  bool operator==(const Overlays&) const = default;
};

struct PictureSetup {
  Quantity quantity = Quantity::vorticity;
  Colormap colormap = Colormap::automatic;
  std::optional<ValueRange> range;  ///< Automatic if not given.
  std::optional<int> width;         ///< In pixels; the height follows from the region.
  std::optional<Bounds> region;     ///< The whole domain if not given.
  Overlays overlays;

  bool operator==(const PictureSetup&) const = default;
};

}  // namespace eddyline
