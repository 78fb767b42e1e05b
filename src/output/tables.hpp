// The CSV tables of a run: those that get rows at every step, and the profiles along lines.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "flow/step_report.hpp"
#include "output/coefficients.hpp"
#include "output/csv.hpp"
#include "simulation/setup.hpp"

namespace eddyline {

/// forces.csv, probes.csv and history.csv.
class StepTables {
 public:
  StepTables(const std::filesystem::path& folder, const Setup& setup);

  /// Takes the probes and the reference of the set-up that is now in force.
  void follow(const Setup& setup);
  /// `bodies` are those of the report, where they stand.
  void add(const StepReport& report, const std::vector<Body>& bodies);
  /// Hands the rows so far to the system, for those who watch the files.
  void flush();
  /// Saves all that can be saved before it reports a failure.
  void close();

 private:
  struct Pose {
    Point pivot;
    double angle = 0;
  };

  void add_forces(const StepReport& report, const std::vector<Body>& bodies);

  std::vector<Probe> places_;
  std::map<std::string, Pose> first_poses_;
  std::optional<CoefficientFactors> factors_;
  CsvFile forces_;
  CsvFile probes_;
  CsvFile history_;
};

/// Writes the table of one line, with a sample for each point.
void write_profile(const std::filesystem::path& path, std::span<const Point> points,
                   std::span<const Sample> samples);

}  // namespace eddyline
