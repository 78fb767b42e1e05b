// Writes numbered frames of a live run, evenly spaced in simulated time.
//
// Each is taken at the step nearest to its time. To shorten a step for it would change the flow.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "live/picture.hpp"
#include "output/encoding_queue.hpp"
#include "output/manifest.hpp"
#include "render/renderer.hpp"
#include "simulation/simulation.hpp"

namespace eddyline {

class FrameRecorder {
 public:
  /// Throws InputError unless the folder is new or empty.
  FrameRecorder(const std::filesystem::path& folder, Framing framing, double interval, int threads);

  /// The whole number of steps that is nearest to a thirtieth of a second at that pace.
  static double interval_for(double pace, double dt);

  /// Takes a frame if one is due. Throws if that or an earlier one could not be written.
  void follow(Simulation& simulation);
  /// Call it before the flow ends or goes back. The frames then go on from wherever it is.
  void cut() { renderer_.reset(); }
  /// Waits until all are written.
  void finish() { queue_.finish(); }

  [[nodiscard]] std::int64_t count() const { return count_; }
  [[nodiscard]] const std::filesystem::path& folder() const { return files_.folder; }
  [[nodiscard]] const Framing& framing() const { return framing_; }

 private:
  NumberedFiles files_;
  Framing framing_;
  double interval_;
  double next_ = 0;
  std::int64_t count_ = 0;
  std::optional<Renderer> renderer_;
  EncodingQueue queue_;
};

}  // namespace eddyline
