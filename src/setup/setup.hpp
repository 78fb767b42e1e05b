// Everything that a scene asks for, as plain data that has been checked.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compute/devices.hpp"
#include "setup/dye_setup.hpp"
#include "setup/event.hpp"
#include "setup/field_variables.hpp"
#include "setup/flow_setup.hpp"
#include "setup/picture_setup.hpp"

namespace eddyline {

/// The scales of the Reynolds number and the coefficients.
struct Reference {
  double length = 0;
  std::optional<double> velocity;  ///< Without one there are no coefficients.
  double pressure = 0;
  double angle = 0;  ///< The direction of the drag, in degrees counter-clockwise from x.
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

enum class VideoFormat : std::uint8_t { mp4, webm, gif };

struct VideoSetup {
  std::string file;  ///< Its name in the results folder, with the extension of its format.
  VideoFormat format = VideoFormat::mp4;
  double fps = 30;  ///< Frames in a second of playback.

  bool operator==(const VideoSetup&) const = default;
};

struct FrameSequence {
  std::string name;  ///< Its folder below frames/; empty for a lone sequence with no name.
  Schedule schedule;
  PictureSetup picture;
  std::optional<VideoSetup> video;  ///< If given, the frames go there, and not to PNG files.
};

struct FieldOutput {
  Schedule schedule;
  FieldFormat format = FieldFormat::npz;
  FieldVariables variables = flow_variables();
  int coarsen = 1;  ///< Cells along each side of the blocks that are averaged.
};

/// A checkpoint follows the first step that ends at or after its time. It shortens no step, so it
/// changes no result.
struct CheckpointOutput {
  Schedule schedule;
  double minutes = 15;  ///< On the wall clock: the longest wait for the next.
};

/// A quantity that a scene derives from those of the summary, at each step.
struct Result {
  std::string name;
  Expression value;                 ///< Of t and its inputs.
  std::vector<std::string> inputs;  ///< Paths in the summary, such as "bodies.wing.cd".

  bool operator==(const Result&) const = default;
};

struct Setup {
  std::string name;
  std::string description;  ///< One line; it may be empty.
  FlowSetup flow;
  Precision precision = Precision::single_precision;
  Reference reference;
  bool is_in_si = false;             ///< Whether the scene has a unit or a named fluid.
  std::vector<std::string> choices;  ///< Sentences on what was chosen for the user.
  bool accelerates = true;           ///< Whether a steady state may be reached by a short cut.
  /// Set if the run is also to stop once its means are known to this share.
  std::optional<double> settling_tolerance;
  bool has_open_end = false;  ///< Whether `time.end` is only a bound that the scene has left out.
  DyeSetup dye;
  std::optional<double> statistics_from;  ///< If not given, the run finds its own window.
  std::vector<Line> lines;
  std::vector<Result> results;
  std::vector<FrameSequence> frames;  ///< Those of `output.frames`, then those of `output.video`.
  std::optional<FieldOutput> fields;
  std::optional<FieldOutput> mean_fields;  ///< Over the statistics window; written at the end.
  CheckpointOutput checkpoints;
  /// The time between the rows of the tables. If not given, each step has some.
  std::optional<double> table_interval;
  std::vector<Event> events;  ///< In the order in which they act.
};

}  // namespace eddyline
