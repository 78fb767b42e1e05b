// Everything that a scene asks for, as plain data that has been checked.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compute/devices.hpp"
#include "flow/flow_setup.hpp"

namespace eddyline {

/// The scales of the Reynolds number and the coefficients.
struct Reference {
  double length = 0;
  std::optional<double> velocity;  ///< Without one there are no coefficients.
  double pressure = 0;
};

/// A profile: `points` evenly spaced samples, both ends included.
struct Line {
  std::string name;
  Point from;
  Point to;
  int points = 0;
};

/// Output falls at from, from + every, from + 2·every … up to the end; with no `every`, at the end.
struct Schedule {
  std::optional<double> every;
  double from = 0;
};

enum class Quantity : std::uint8_t { vorticity, speed, pressure, u, v };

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
};

/// How the flow is turned into a picture.
struct PictureSetup {
  Quantity quantity = Quantity::vorticity;
  Colormap colormap = Colormap::automatic;
  std::optional<ValueRange> range;  ///< Automatic if not given.
  std::optional<int> width;         ///< In pixels; the height follows from the region.
  std::optional<Bounds> region;     ///< The whole domain if not given.
};

struct FrameSequence {
  std::string name;  ///< Its folder below frames/; empty for a lone sequence with no name.
  Schedule schedule;
  PictureSetup picture;
};

struct FieldOutput {
  Schedule schedule;
};

struct Setup {
  std::string name;
  FlowSetup flow;
  Precision precision = Precision::single_precision;
  Reference reference;
  std::optional<double> statistics_from;  ///< The run's second half if not given.
  std::vector<Line> lines;
  std::vector<FrameSequence> frames;
  std::optional<FieldOutput> fields;
};

}  // namespace eddyline
