// Frames and fields: taken on the solver's thread, encoded and written on others.
#pragma once

#include <filesystem>
#include <optional>
#include <span>

#include "output/encoding_queue.hpp"
#include "output/fields/pvd.hpp"
#include "run/recorders/frame_writer.hpp"
#include "run/recorders/mean_flow.hpp"
#include "run/recorders/run_recorder.hpp"

namespace eddyline {

class SnapshotWriter final : public RunRecorder {
 public:
  /// `setup` and `simulation` must outlive the writer.
  SnapshotWriter(const Setup& setup, Simulation& simulation, int threads,
                 const MeanFlow::PeriodFinder& find_period = {});

  void archive(const Archive& to) override;
  void open(const RunFolder& folder) override;
  /// The outputs refer to schedules_of(setup).
  void record(Simulation& simulation, std::span<const DueOutput> due) override;
  void poll() override;
  void flush() override;
  /// Writes the mean fields, and then the last frames and fields.
  void conclude(const RunFolder& folder, const Conclusion& conclusion) override;
  void close() override;

  /// For a run that has settled and would stop: starts any mean fields now, since their plan was
  /// for its latest end. Returns the time by which they are as good as that window's.
  double average_anew(const Averaging& found);

 private:
  void write(std::span<const DueOutput> outputs);
  void write_fields(std::int64_t number);

  const Setup* setup_;
  Simulation* simulation_;
  std::filesystem::path folder_;
  std::optional<TimeSeries> series_;  // only for ParaView; before the queue, whose jobs add to it
  EncodingQueue queue_;
  FrameWriter frames_;
  // The window that a run finds for itself is known only at its end. Means are therefore kept of
  // its second half, and of its last quarter in case the transient proves to reach into that half.
  MeanFlow means_;
  std::optional<MeanFlow> late_means_;
  MeanFlow* shown_means_ = &means_;
};

}  // namespace eddyline
