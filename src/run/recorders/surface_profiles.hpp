// Pressure and friction along the walls of each body, averaged over the statistics window.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "output/tables/surface_table.hpp"
#include "run/recorders/records_by_name.hpp"
#include "run/recorders/run_recorder.hpp"
#include "statistics/running_statistics.hpp"

namespace eddyline {

/// The shear stress over a body's wetted walls.
struct WallShear {
  double mean = 0;  ///< Of its magnitude, as is the next.
  double highest = 0;
  Point force;        ///< Its integral.
  double y_plus = 0;  ///< The mean.
};

class SurfaceProfiles final : public RunRecorder {
 public:
  /// Both must outlive this object.
  SurfaceProfiles(const Setup& setup, Simulation& simulation);

  void archive(const Archive& to) override;
  /// It samples only a few of the steps.
  void record(Simulation& simulation, std::span<const DueOutput> due) override;
  void follow_events(Simulation& simulation) override;
  /// Samples the flow once more, and writes the table of each body that is there or was in the
  /// window.
  void conclude(const RunFolder& folder, const Conclusion& conclusion) override;

  /// Of each body, at present. It samples the walls unless that has been done in this step.
  std::span<const WallShear> shear();
  [[nodiscard]] bool has_shear() const { return shear_step_ == simulation_->report().step; }

 private:
  /// A body's averages hold for one set of points, and start afresh with another.
  struct Record {
    std::vector<SurfaceRow> rows;
    RunningStatistics statistics;
    std::shared_ptr<const Setup> setup;  ///< The last in which the body was.

    void pass(double time) { statistics.pass(time); }
    void settle() { statistics.settle(); }
    [[nodiscard]] bool in_window() const { return statistics.in_window(); }
  };

  /// An event that brings another set-up.
  struct SetupChange {
    double time = 0;
    double since_last = 0;  ///< The time since the one before; infinite if it changes the walls.
    const Setup* setup = nullptr;
  };

  [[nodiscard]] bool is_at_jump(const StepReport& report) const;
  [[nodiscard]] bool is_due(const StepReport& report) const;
  [[nodiscard]] std::size_t signals_per_point() const;
  [[nodiscard]] RunningStatistics blank(std::size_t points) const;
  void trace_walls();
  void place_sites();
  /// Fills `values_` and `shear_`.
  void read_walls();
  void sample();
  void archive_setup(const Archive& to, std::shared_ptr<const Setup>& setup) const;

  const Setup* first_setup_;
  Simulation* simulation_;
  WindowRule rule_;
  std::vector<SetupChange> changes_;
  std::size_t changes_played_ = 0;

  std::shared_ptr<const Setup> setup_;  // as it was at the last sample, as are the next two
  std::vector<Body> bodies_;
  Grid grid_;
  WallSites sites_;              // none in a resumed run until its first sample
  std::vector<Point> tangents_;  // at those
  std::int64_t affordable_stride_ = 0;
  RecordsByName<Record> records_;

  std::int64_t last_step_ = 0;
  double last_time_ = 0;
  std::vector<double> values_;  // at each point of each body
  std::vector<WallShear> shear_;
  std::int64_t shear_step_ = -1;
};

}  // namespace eddyline
