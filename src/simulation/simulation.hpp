// A running flow, whatever its back end and precision.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "compute/devices.hpp"
#include "flow/step_report.hpp"
#include "simulation/setup.hpp"
#include "simulation/snapshot.hpp"

namespace eddyline {

/// Areas as the grid sees them, within the domain.
struct Areas {
  double fluid = 0;
  std::vector<double> bodies;
};

class Simulation {
 public:
  /// Builds the geometry and the initial state. Throws SetupError or ResourceError.
  static std::unique_ptr<Simulation> create(const Setup& setup, const Placement& placement);

  Simulation() = default;
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  Simulation(Simulation&&) = delete;
  Simulation& operator=(Simulation&&) = delete;
  virtual ~Simulation() = default;

  /// Takes one of the equal steps that lead to the later time `target`; after the last of them the
  /// report's time equals `target` exactly. Throws Diverged or SetupError.
  virtual const StepReport& step(double target) = 0;

  /// The last step's report, or that of the initial state.
  [[nodiscard]] virtual const StepReport& report() const = 0;
  /// The longest step that may be taken now.
  [[nodiscard]] virtual double step_limit() const = 0;
  [[nodiscard]] virtual const Areas& areas() const = 0;
  /// The name of the processor or GPU.
  [[nodiscard]] virtual std::string device_name() const = 0;

  /// The flow at the points of each of the set-up's lines, one line after another.
  virtual std::span<const Sample> sample_lines() = 0;
  virtual Snapshot snapshot() = 0;
  virtual HostSnapshot host_snapshot() = 0;
};

/// The points at which a line is sampled.
std::vector<Point> points_of(const Line& line);

/// About how many bytes of the back end's memory a simulation takes, its snapshots included.
std::size_t estimate_memory(const Setup& setup);

}  // namespace eddyline
