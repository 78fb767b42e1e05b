// Decides when a run with `until: settled` knows its means well enough to stop.
//
// A flow that becomes steady instead is judged by the simulation itself.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "run/recorders/measurements.hpp"
#include "run/recorders/run_recorder.hpp"
#include "run/recorders/snapshot_writer.hpp"

namespace eddyline {

class SettlingWatch final : public RunRecorder {
 public:
  /// All must outlive it, and the recorders come before it. Throws a SetupError if the scene gives
  /// the window that it is to find.
  SettlingWatch(const Setup& setup, const Simulation& simulation, const Measurements& measurements,
                SnapshotWriter& snapshots);

  void archive(const Archive& to) override;
  void record(Simulation& simulation, std::span<const DueOutput> due) override;
  void follow_events(Simulation& simulation) override;
  [[nodiscard]] bool has_enough() const override;

  /// Why the flow does not count as settled, if it does not. The set-up must ask for that.
  [[nodiscard]] std::optional<std::string> doubt() const;

 private:
  [[nodiscard]] std::optional<std::string> doubt(const Averaging& averaging) const;

  const Simulation* simulation_;
  const Measurements* measurements_;
  SnapshotWriter* snapshots_;
  std::int64_t next_look_ = 0;  // a step
  double last_event_ = 0;
  std::optional<double> met_;  // the tolerance to which it has settled
  double stop_time_ = 0;       // by which mean fields are complete too
};

}  // namespace eddyline
