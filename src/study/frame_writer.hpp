// The frame sequences of a set-up: drawn on the caller's thread, and encoded on others.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <vector>

#include "output/encoding_queue.hpp"
#include "render/renderer.hpp"
#include "simulation/setup.hpp"
#include "simulation/snapshot.hpp"

namespace eddyline {

class FrameWriter {
 public:
  /// Touches no file. `setup` and `queue` must outlive the writer.
  FrameWriter(const Setup& setup, EncodingQueue& queue);

  /// Saves `snapshot` as frame `number` of setup.frames[sequence]. `folder` is the same in every
  /// call, and has the subfolders that layout::outputs_of names.
  void write(const std::filesystem::path& folder, std::size_t sequence, std::int64_t number,
             const Snapshot& snapshot);

  /// Throws if a frame could not be written.
  void check();
  /// The same, once all frames so far are on disk. More may follow.
  void flush();
  /// The same, when no more will.
  void finish();

 private:
  const Setup* setup_;
  EncodingQueue* queue_;
  std::vector<Renderer> renderers_;
};

}  // namespace eddyline
