// The CSV tables of a run: those that get rows at every step, and the profiles along lines.
#pragma once

#include <filesystem>
#include <optional>
#include <span>

#include "flow/step_report.hpp"
#include "output/coefficients.hpp"
#include "output/csv.hpp"
#include "simulation/setup.hpp"

namespace eddyline {

/// forces.csv, probes.csv and history.csv.
class StepTables {
 public:
  /// `setup` must outlive the tables.
  StepTables(const std::filesystem::path& folder, const Setup& setup);

  void add(const StepReport& report);
  /// Hands the rows so far to the system, for those who watch the files.
  void flush();
  /// Saves all that can be saved before it reports a failure.
  void close();

 private:
  void add_forces(const StepReport& report);

  const FlowSetup* flow_;
  std::optional<CoefficientFactors> factors_;
  CsvFile forces_;
  CsvFile probes_;
  CsvFile history_;
};

/// Writes the table of one line, with a sample for each point.
void write_profile(const std::filesystem::path& path, std::span<const Point> points,
                   std::span<const Sample> samples);

}  // namespace eddyline
