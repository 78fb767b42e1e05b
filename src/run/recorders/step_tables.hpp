// The tables that get rows as a run steps: forces.csv, probes.csv and history.csv, and with
// scalars, scalars.csv and rates.csv.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "output/coefficients.hpp"
#include "run/recorders/growing_table.hpp"
#include "run/recorders/run_recorder.hpp"

namespace eddyline {

/// The header of the columns of a sample of the flow.
std::string sample_columns(const std::vector<Scalar>& scalars);

class StepTables final : public RunRecorder {
 public:
  /// The simulation must outlive them.
  explicit StepTables(const Simulation& simulation);

  void archive(const Archive& to) override;
  void open(const RunFolder& folder) override;
  void record(Simulation& simulation, std::span<const DueOutput> due) override;
  void follow_events(Simulation& simulation) override { follow(*simulation.setup()); }
  void poll() override;
  void conclude(const RunFolder& folder, const Conclusion& conclusion) override;
  /// Saves all that can be saved before it reports a failure.
  void close() override;

  /// Whether the latest step is one that tables have rows for.
  [[nodiscard]] bool has_rows() const { return has_rows_; }

 private:
  struct Pose {
    Point pivot;
    double angle = 0;
  };

  void follow(const Setup& setup);
  /// How many multiples of the set-up's interval the simulation has reached.
  [[nodiscard]] std::int64_t intervals() const;
  void add_rows();
  void add_forces(const StepReport& report, const std::vector<Body>& bodies);
  void add_scalars(const StepReport& report, std::span<const Scalar> scalars);
  template <class... Fields>
  void add_row(std::size_t table, const Fields&... fields) {
    tables_[table].add_row(fields...);
  }

  const Simulation* simulation_;
  std::int64_t intervals_;  // at the last step
  bool has_rows_ = true;    // of that step
  std::vector<GrowingTable> tables_;
  std::vector<std::string> scalar_places_;
  std::map<std::string, Pose> first_poses_;  // from which displacements count
  std::optional<CoefficientFactors> factors_;
};

}  // namespace eddyline
