// The quantities that the flow carries:
//
//     ∂c/∂t + ∇·(u c) = κ·∇²c + source
//
// Half of a step is taken with the velocity before the flow's step, and half with that after it, so
// buoyancy acts with the values of the middle. That is of second order (Strang, 1968).
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "flow/boundary/boundary_kernels.hpp"
#include "flow/controls.hpp"
#include "flow/diagnostics/sites.hpp"
#include "flow/fields.hpp"
#include "flow/step_report.hpp"
#include "flow/turbulence/relaxation_pace.hpp"
#include "flow/turbulence/wall_cell.hpp"
#include "geometry/cut/cut_cells.hpp"

namespace eddyline {

/// What a scalar's budget carries over between steps.
struct ScalarBudget {
  double amount = 0;         ///< What the fluid should hold, above the level.
  double capacity = 0;       ///< Of the fluid's cells.
  double area = 0;           ///< The same, but in a closed domain it does not vary as bodies move.
  double reaction_rate = 0;  ///< The most that reactions changed it in unit time, over its range.
  double centrifugal = 0;    ///< Of swirl: the highest w²/r.
};

/// The pieces of the bodies' footprints.
template <class Backend>
struct Footprints {
  const Array<Box, Backend>* boxes = nullptr;
  const int* bodies = nullptr;  ///< In the back end's memory.
  std::span<const int> bodies_on_host;
};

/// Draws a scalar towards a value, the more the nearer to the middle.
struct ScalarBrush {
  Point at;
  double radius = 0;
  int scalar = 0;
  double value = 0;
};

/// What scalars need of their flow. All of it must outlive them.
template <class Backend, class Real>
struct ScalarHost {
  Backend* backend = nullptr;
  const FlowSetup* setup = nullptr;
  const Controls<Backend, Real>* controls = nullptr;
  const CutCells<Backend, Real>* geometry = nullptr;
  const BoundaryLayout* layout = nullptr;
  BoundaryKernel<Real> sides;
  FlowFields<Backend, Real>* state = nullptr;
  std::vector<ScalarBudget>* budgets = nullptr;
  const std::vector<ScalarReport>* reports = nullptr;  ///< Of the last step.
  std::vector<Field<double, Backend>>* conductors = nullptr;
  const std::vector<double>* flow_rates = nullptr;  ///< Out of each body, if any has a surface.
  std::optional<EddyFields<Real>> eddies;
};

template <class Backend, class Real>
class Scalars {
 public:
  Scalars() = default;
  Scalars(const Scalars&) = delete;
  Scalars& operator=(const Scalars&) = delete;
  virtual ~Scalars() = default;

  // These set the state's values. The budget must then be reset.
  virtual void set_initial() = 0;
  virtual void remap(const FlowSetup& setup, const AnyMesh<Real>& mesh,
                     const FlowFields<Backend, Real>& state) = 0;
  /// After bodies have jumped, in what they have uncovered.
  virtual void uncover() = 0;
  virtual void paint(const ScalarBrush& brush) = 0;
  /// Towards the steady state in the present flow, without their reactions.
  virtual void relax(const RelaxationPace& pace) = 0;

  /// Starts the budget from the state, and reports all but the rates. Waits for the back end.
  virtual void reset_budget(double time, const Footprints<Backend>& footprints,
                            std::vector<ScalarReport>& reports) = 0;
  /// Call it when the state has been replaced, or the controls have changed.
  virtual void resume(double time) = 0;

  /// Stores each less a new level, if its values have drifted far from the one that they had.
  /// Returns whether any has.
  virtual bool follow_levels(double time, const std::vector<ScalarReport>& reports) = 0;

  /// Queues the first half of a step. `turnover` is that of the velocity's Integrals.
  virtual void begin_step(double time, double dt, double turnover) = 0;
  /// Takes the second, once the flow has stepped. `swept` are the patches in which bodies have
  /// moved, if any do. Waits for the back end.
  virtual void end_step(double time, double turnover, const Array<Box, Backend>* swept,
                        const Footprints<Backend>& footprints,
                        std::vector<ScalarReport>& reports) = 0;

  /// Queues the value of each scalar at each site, one site after another.
  virtual void sample(const Site* sites, int count, double* values) const = 0;
  /// Queues writing a scalar, less `level`, into the cells of the bodies that conduct it. It is
  /// never exactly 0 there, which is how other bodies' cells are told from those.
  virtual void show_conductors(int scalar, double level, FieldView<Real> shown) const = 0;
};

/// Defined in scalars_on.hpp, and compiled for each back end and precision.
template <class Backend, class Real>
std::unique_ptr<Scalars<Backend, Real>> make_scalars(const ScalarHost<Backend, Real>& host);

}  // namespace eddyline
