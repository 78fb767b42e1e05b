// A running flow, whatever its back end and precision.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "compute/devices.hpp"
#include "compute/memory.hpp"
#include "flow/diagnostics/wall_site.hpp"
#include "flow/step_report.hpp"
#include "flow/turbulence/relaxation_pace.hpp"
#include "setup/setup.hpp"
#include "simulation/snapshots/snapshot.hpp"

namespace eddyline {

class Archive;

/// Areas as the grid sees them, within the domain.
struct Areas {
  double fluid = 0;
  std::vector<double> bodies;
};

struct LineSamples {
  std::span<const Sample> flow;
  std::span<const double> scalars;  ///< Each of them at one point, then at the next.
};

/// The solver's own values, row after row: u on (nx + 1) × ny faces, v on nx × (ny + 1), and each
/// scalar in the cells.
struct StateValues {
  PerAxis<std::vector<double>> velocity;
  std::vector<std::vector<double>> scalars;
};

/// Rows of floats or doubles in the back end's memory, from the bottom up.
struct PitchedRows {
  void* data = nullptr;
  Extent extent;
  std::size_t pitch_bytes = 0;
};

template <class Real>
PitchedRows rows_of(FieldView<Real> field, Extent extent) {
  return {const_cast<std::remove_const_t<Real>*>(&field(0, 0)), extent, field.pitch_bytes()};
}

/// The same values where they lie, and the pressure over the density, less its datum.
struct StateRows {
  PerAxis<PitchedRows> velocity;
  PitchedRows pressure;
  /// It keeps them, and must not outlive the simulation. A change that builds a new flow leaves
  /// them behind.
  std::shared_ptr<const void> owner;
};

/// All that later steps depend on, in the back end's memory. Once its simulation has synchronized,
/// any other of the same precision on the same device can go on from it too.
using SimulationState = std::shared_ptr<const void>;

class Simulation {
 public:
  /// Builds the geometry and the initial state. The set-up's events are for the caller to play.
  /// Throws SetupError or ResourceError.
  static std::unique_ptr<Simulation> create(const Setup& setup, const Placement& placement);
  /// Goes on from what save() has left, bit for bit if the back end is of the same kind. `setup` is
  /// the one that was in force. It may also throw DamagedCheckpoint.
  static std::unique_ptr<Simulation> restore(const Archive& from,
                                             std::shared_ptr<const Setup> setup,
                                             const Placement& placement);

  Simulation() = default;
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;
  virtual ~Simulation() = default;

  /// Takes one of the equal steps that lead to the later time `target`; after the last of them the
  /// report's time equals `target` exactly. Throws Diverged or SetupError.
  const StepReport& step(double target) {
    launch(target);
    return finish();
  }
  /// Its two halves. A GPU works in between, while nothing else here may be called.
  virtual void launch(double target) = 0;
  virtual const StepReport& finish() = 0;
  /// While this holds, steps that do not end on their target report stale probes. Turning it off
  /// brings them up to date.
  virtual void probe_only_at_targets(bool only) = 0;

  /// Acts now, whatever the event's time. A stir or a drag goes on in later steps, up to its
  /// `until`; a Stop does nothing. Changes with no step or push between them act as the last one
  /// alone would. If it throws a SetupError or a ResourceError, nothing has changed.
  virtual void apply(const Event& event) = 0;
  /// Never affects the flow or the dye. It is cheap if they are as they were.
  virtual void set_tracers(const std::optional<TracerSetup>& tracers) = 0;

  [[nodiscard]] virtual SimulationState copy_state() = 0;
  /// Goes back to it, even after a step has thrown. The steps then repeat bit for bit.
  virtual void restore_state(const SimulationState& state) = 0;
  [[nodiscard]] virtual StateValues read_values() = 0;
  /// Whoever writes to them must then call write_values({}).
  [[nodiscard]] virtual StateRows state_rows() = 0;
  /// Queues a copy behind its own work.
  virtual void copy_rows(const RowCopy& copy) = 0;
  virtual void synchronize() = 0;
  /// Those that are empty stay as they are. The velocity is then made to meet the boundaries, and
  /// to have no divergence. Throws an InputError if they do not fit.
  virtual void write_values(const StateValues& values) = 0;
  /// The same for values to which the flow was bound anyway. It finds their pressure, and keeps the
  /// length of its steps. A symmetric flow must then show anew that it is stable. If `span` is
  /// above 0, the values are known to be steady, and need only hold for that long.
  virtual void leap_to(const StateValues& values, double span) = 0;
  /// Takes a turbulent flow towards its steady state, while time stands still. It must then
  /// leap_to({}) before it steps.
  virtual void relax(const RelaxationPace& pace) = 0;
  /// Copies all that later steps and pictures depend on to the host.
  virtual void save(const Archive& to) = 0;

  /// The one in force. It has a dragged body where that will arrive.
  [[nodiscard]] virtual const std::shared_ptr<const Setup>& setup() const = 0;
  /// Its bodies, as far as drags have taken them. Their motions and mounts displace them from there
  /// by what the report says.
  [[nodiscard]] virtual const std::vector<Body>& bodies() const = 0;
  /// The last step's report, or that of the initial state. An event brings it up to date: it keeps
  /// its step, time and dt, and the loads on the bodies that remain.
  [[nodiscard]] virtual const StepReport& report() const = 0;
  /// The longest step that may be taken now.
  [[nodiscard]] virtual double step_limit() const = 0;
  [[nodiscard]] virtual const Areas& areas() const = 0;
  /// The name of the processor or GPU.
  [[nodiscard]] virtual std::string device_name() const = 0;

  /// The flow at the points of each of the set-up's lines, one line after another.
  virtual LineSamples sample_lines() = 0;
  /// The flow at points on the walls of the bodies. It is quickest with the same list as last time.
  virtual std::span<const WallSample> sample_walls(const WallSites& sites) = 0;
  /// None in a body, or outside the domain.
  virtual std::optional<PointSample> sample_at(Point at) = 0;
  virtual Snapshot snapshot() = 0;
  /// Copies these of a snapshot's variables, or the dye, to the host. The others stay empty.
  virtual HostSnapshot download(const FieldVariables& variables) = 0;
  HostSnapshot host_snapshot() { return download(flow_variables(setup()->flow.scalars.size())); }
};

/// The bodies of a report, where their motions and mounts have them.
std::vector<Body> placed_bodies(const std::vector<Body>& bodies, const StepReport& report);

/// The points at which a line is sampled.
std::vector<Point> points_of(const Line& line);

}  // namespace eddyline
