// A simulation on a thread of its own, which a window steers and watches.
//
// No member waits for a step. Commands are queued, and act in order between steps. The run takes
// the steps that `eddyline run` would, so its recording replays bit for bit.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "flow/step_report.hpp"
#include "live/live_status.hpp"
#include "render/image.hpp"
#include "scene/edit.hpp"

namespace eddyline {

/// A picture and its size in pixels, which stands in for its `width`.
struct Framing {
  PictureSetup picture;
  Extent size;

  bool operator==(const Framing&) const = default;
};

struct PictureOrder {
  Framing framing;
  std::optional<Point> cursor;
  /// A CUDA surface of the framing's size to paint into. With none, the picture comes to the host.
  std::optional<std::uint64_t> surface;
};

struct Picture {
  Framing framing;
  Image image;  ///< Empty if it was painted into a surface.
  double time = 0;
  ValueRange range;
  std::optional<Sample> under_cursor;  ///< None inside a body or outside the domain.
  std::shared_ptr<const Scene> scene;  ///< The one that it shows.
};

class LiveRun {
 public:
  struct Options {
    std::string scene;  ///< A path, or the name of a bundled scene. A file is watched for changes.
    std::vector<std::string> overrides;
    Placement placement;
    bool paused = false;
    /// Called on the solver's thread when there is a new picture, notice or activity.
    std::function<void()> wake;
  };

  /// Reads the scene, and throws InputError if that fails. The rest is done on the new thread.
  explicit LiveRun(Options options);
  LiveRun(const LiveRun&) = delete;
  LiveRun& operator=(const LiveRun&) = delete;
  LiveRun(LiveRun&&) = delete;
  LiveRun& operator=(LiveRun&&) = delete;
  /// Finishes the step in hand, and any saving that was asked for.
  ~LiveRun();

  [[nodiscard]] LiveStatus status() const;
  std::vector<Notice> take_notices();
  [[nodiscard]] std::uint64_t commands_sent() const;

  void play();
  void pause();
  /// Pauses, and takes one step.
  void step();
  /// Starts again from t = 0, with the edits made so far.
  void reset();
  /// After a divergence: to a few seconds before it, and paused.
  void go_back();
  /// At most so much simulated time in a second; with none, flat out.
  void set_pace(std::optional<double> pace);

  /// A refusal comes back as a notice. Waiting edits of one gesture are merged, so a slow solver
  /// does not fall behind the mouse, and a duration is set here, to last until the next edit is
  /// due.
  void edit(Edit edit, std::uint64_t gesture);
  void undo();
  void redo();

  // Each of these ends in a notice.
  /// That file is the scene's from then on.
  void save_scene(std::filesystem::path file);
  void save_recording(std::filesystem::path file, PictureSetup picture);
  void save_fields(std::filesystem::path file);
  void save_picture(std::filesystem::path file, Framing framing);
  /// Numbered PNG files, evenly spaced in simulated time.
  void record_frames(std::filesystem::path folder, Framing framing);
  void stop_recording_frames();

  /// There is one order at a time: until its picture has been taken, a new one replaces it if it is
  /// still waiting. It is filled once it would differ from the last picture.
  void order_picture(const PictureOrder& order);
  std::optional<Picture> take_picture();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace eddyline
