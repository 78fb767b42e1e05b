// The scene's results and the usual derived quantities: their statistics, and quantities.csv.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "run/quantities/step_quantity.hpp"
#include "run/recorders/growing_table.hpp"
#include "run/recorders/records_by_name.hpp"
#include "run/recorders/step_tables.hpp"
#include "run/recorders/surface_profiles.hpp"
#include "statistics/running_statistics.hpp"

namespace eddyline {

class QuantityRecorder final : public RunRecorder {
 public:
  /// All must outlive it, and the recorders come before it. Throws a SetupError if a result has a
  /// wrong path.
  QuantityRecorder(const Setup& setup, Simulation& simulation, const StepTables& tables,
                   SurfaceProfiles& surfaces);

  void archive(const Archive& to) override;
  void open(const RunFolder& folder) override { table_.open(folder); }
  void record(Simulation& simulation, std::span<const DueOutput> due) override;
  void follow_events(Simulation& simulation) override;
  void poll() override { table_.flush(); }
  void conclude(const RunFolder& folder, const Conclusion& conclusion) override;
  void close() override { table_.close(); }

  /// `window` is that of the summary, which the run may have `found`.
  [[nodiscard]] std::vector<DerivedSummary> summaries(Window window, const Averaging* found) const;

 private:
  struct Record {
    RunningStatistics statistics;
    double gap_until = 0;  ///< The last time at which it had no value.

    void add(double time, double value, bool is_step_mean);
    void pass(double time);
    void settle() { statistics.settle(); }
  };

  [[nodiscard]] Record blank() const;
  /// Works out `values_`.
  void evaluate();
  void add_rows();
  void add_shear_rows();

  Simulation* simulation_;
  const StepTables* tables_;
  SurfaceProfiles* surfaces_;
  WindowRule rule_;
  GrowingTable table_;
  std::shared_ptr<const Setup> setup_;  // the one that the quantities are of
  // The results, then the usual ones, and then some that have their statistics elsewhere.
  std::vector<StepQuantity> quantities_;
  std::vector<std::string> paths_;
  std::vector<double> values_;
  bool needs_shear_ = false;
  std::vector<StepQuantity> shear_;  // made when it is first needed
  RecordsByName<Record> records_;
};

}  // namespace eddyline
