// Frames and fields: taken on the solver's thread, encoded and written on others.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "output/encoding_queue.hpp"
#include "render/renderer.hpp"
#include "simulation/simulation.hpp"
#include "study/timeline.hpp"

namespace eddyline {

class SnapshotWriter {
 public:
  /// `setup` and `simulation` must outlive the writer.
  SnapshotWriter(const Setup& setup, Simulation& simulation, int threads);

  /// Saves the flow as it is now. `outputs` refer to schedules_of(setup).
  void write(const std::filesystem::path& folder, std::span<const DueOutput> outputs);

  /// Throws if a file could not be written.
  void check() { queue_.check(); }
  /// The same, once all are written.
  void finish() { queue_.finish(); }

 private:
  void write_fields(const std::filesystem::path& path);

  const Setup* setup_;
  Simulation* simulation_;
  std::vector<Renderer> renderers_;
  EncodingQueue queue_;
};

}  // namespace eddyline
