// All that a flow's later steps depend on, besides its set-up. Its parts keep nothing else from one
// step to the next, so a copy of this goes on bit for bit.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "flow/bodies/moving_bodies.hpp"
#include "flow/boundary/upstream_flow.hpp"
#include "flow/fields.hpp"
#include "flow/scalars/scalars.hpp"
#include "flow/step_report.hpp"
#include "flow/stepping/step_control.hpp"
#include "storage/field_archive.hpp"

namespace eddyline {

/// The part that lies on the host.
struct FlowHistory {
  StepHistory clock;
  StepReport report;  ///< Of the last step.
  // Speeds that the boundaries and the forcing do not account for, and that are no sign of a
  // blow-up.
  double initial_speed = 0;
  double imposed_speed = 0;  ///< The highest that a stir, a drag or a change has left.
  double peak_speed = 0;     ///< Of all pressure solves.
  std::vector<ScalarBudget> budgets;
  UpstreamFlow upstream;
  std::optional<MotionHistory> motion;  ///< If any body moves.
  std::vector<double>
      areas;  ///< Of the bodies. They are measured once, where the set-up finds them.

  [[nodiscard]] double fluid_area(const Grid& grid) const;
  void archive_history(const Archive& to, const FlowSetup& setup);
};

template <class Backend, class Real>
struct FlowState : FlowFields<Backend, Real>, FlowHistory {  // NOLINT(*-multiple-inheritance)
  FlowState(Backend& backend, const FlowSetup& setup)
      : FlowFields<Backend, Real>(backend, setup.grid, setup.scalars.size()) {
    report.bodies.resize(setup.bodies.size());
    budgets.resize(setup.scalars.size());
    conductors.resize(setup.scalars.size());
    if (setup.is_turbulent()) this->working_viscosity = {backend, this->velocity[Axis::x].box()};
  }

  /// Queues a copy of a state on the same cells.
  void copy(Backend& backend, const FlowState& from) {
    FlowFields<Backend, Real>::copy(backend, from);
    FlowHistory::operator=(from);
    for (std::size_t n = 0; n < lesser(conductors.size(), from.conductors.size()); ++n) {
      const Box box = from.conductors[n].box();
      if (conductors[n].box() != box) conductors[n] = {backend, box};
      backend.for_each(box, CopyValues<double>{from.conductors[n].view(), conductors[n].view()});
    }
  }

  /// All but the FlowFields.
  void archive(const Archive& to, const FlowSetup& setup) {
    archive_history(to, setup);
    for (std::size_t n = 0; n < conductors.size(); ++n) {
      if (!conductors[n].box().empty())
        archive_field(to.at("scalars").at(n), "conductors", conductors[n]);
    }
  }

  /// For each scalar, the state of the bodies that conduct it. See conduction_kernels.hpp.
  std::vector<Field<double, Backend>> conductors;
};

}  // namespace eddyline
