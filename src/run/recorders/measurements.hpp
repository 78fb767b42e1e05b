// Boils the reports of a run's steps down to the numbers of its summary.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "output/summary.hpp"
#include "run/recorders/body_record.hpp"
#include "run/recorders/records_by_name.hpp"
#include "run/recorders/run_recorder.hpp"
#include "statistics/running_statistics.hpp"

namespace eddyline {

class Measurements final : public RunRecorder {
 public:
  /// `setup` is the one that the run started with.
  Measurements(const Setup& setup, Simulation& simulation);

  /// About what its traces take after so many steps.
  static double trace_bytes(const Setup& setup, double steps);

  void archive(const Archive& to) override;
  void record(Simulation& simulation, std::span<const DueOutput> due) override;
  void follow_events(Simulation& simulation) override;
  /// Shrinks the window to the latest step, once the flow is steady.
  void settle();

  /// What the window is chosen by.
  [[nodiscard]] std::vector<SignalGroup> leading_signals() const;
  /// The window that the signals so far suggest. None if the scene gives one, or the flow is
  /// steady.
  [[nodiscard]] std::optional<Averaging> averaging() const;
  /// That with which they have swung of late, if they have one and the scene gives no window.
  [[nodiscard]] std::optional<double> period() const;
  [[nodiscard]] Findings findings(const std::optional<Averaging>& averaging) const;
  [[nodiscard]] Findings findings() const { return findings(averaging()); }

 private:
  [[nodiscard]] Findings findings_over(const Averaging* found) const;

  [[nodiscard]] double inflow_at(const std::string& place) const;
  void add_state(const StepReport& report);
  void add_rates(const StepReport& report);
  [[nodiscard]] RunningStatistics blank_probe() const;
  [[nodiscard]] RunningStatistics blank_boundary() const;
  [[nodiscard]] RunningStatistics blank_rates() const;

  WindowRule rule_;
  std::size_t lift_capacity_;
  bool settled_ = false;
  std::int64_t steps_ = 0;
  double max_divergence_ = 0;
  double fluid_area_ = 0;
  std::shared_ptr<const Setup> setup_;  // the one in force
  RunningStatistics fluid_;
  RunningStatistics through_;  // the highest speed, and the flow rate and pressure drop of a duct
  std::vector<BoundaryFlux> fluxes_;  // the latest
  RecordsByName<RunningStatistics> probes_;
  RecordsByName<RunningStatistics> boundaries_;
  RecordsByName<BodyRecord> bodies_;
  std::vector<std::string> scalar_names_;
  std::vector<double> spreads_;
  RunningStatistics totals_;  // a signal for each scalar, as have the next ones
  RecordsByName<RunningStatistics> rates_;
  std::vector<double> values_;
};

}  // namespace eddyline
