// What the flow tells of itself after each step, in the scene's units.
#pragma once

#include <array>
#include <cstdint>
#include <stdexcept>
#include <vector>

#include "grid/point.hpp"

namespace eddyline {

/// Pressure and friction on a body per unit span, averaged over the step.
struct BodyLoad {
  Point force;
  double moment = 0;  ///< Counter-clockwise about the pivot.
  double power = 0;   ///< What the fluid gives to the body.
  /// Of x, y and the angle in radians, by its motion and its mount, at the step's end.
  std::array<double, 3> displacement{};
  Point buoyancy;  ///< The hydrostatic part of `force`.
};

/// The flow at a point.
struct Sample {
  double u = 0;
  double v = 0;
  double pressure = 0;  ///< Not divided by density.
  double vorticity = 0;
};

/// The same with the scalars.
struct PointSample : Sample {
  std::vector<double> scalars;
};

struct BoundaryFlux {
  double flow_rate = 0;  ///< Into the fluid.
  double pressure = 0;   ///< The mean over the wetted length.
};

/// A scalar on a body's wall or on a boundary. Where fluid crosses, it is weighted by the flow.
struct ScalarAtPlace {
  double area = 0;  ///< That is wetted, or that touches a body that conducts.
  double mean = 0;
  double deviation = 0;  ///< The standard deviation about that.
  double highest = 0;    ///< In a body that conducts, anywhere inside it.
};

struct ScalarReport {
  double total = 0;  ///< Its integral over the fluid, and what bodies that conduct it hold.
  double lowest = 0;
  double highest = 0;
  double restored = 0;  ///< What the budget had to put back in the step.
  /// What entered the fluid in unit time at each of scalar_places(), averaged over the step.
  /// A place that does not conduct also counts what it gave to the bodies that do.
  std::vector<double> rates;
  std::vector<ScalarAtPlace> places;  ///< At the same places, at the step's end.
};

struct StepReport {
  std::int64_t step = 0;  ///< 0 describes the initial state, in which dt and the loads are 0.
  double time = 0;        ///< At the step's end.
  double dt = 0;
  double kinetic_energy = 0;
  double enstrophy = 0;
  double max_speed = 0;
  Point mean_velocity;    ///< Over the fluid.
  double divergence = 0;  ///< The largest net outflow of a cell over (max_speed × its size).
  int cycles = 0;         ///< Multigrid cycles, over all three stages.
  bool converged = true;  ///< False if a pressure solve gave up above the tolerance.
  bool steady = false;    ///< True once `time.until: steady` is met.
  /// The end of the last step in which a dragged body went faster than its walls could follow.
  double last_flick = 0;
  std::vector<BodyLoad> bodies;  ///< In the order of the set-up, as are the next three.
  std::vector<Sample> probes;
  std::vector<BoundaryFlux> boundaries;
  std::vector<ScalarReport> scalars;
  std::vector<double> scalars_at_probes;  ///< Each of them at one probe, then at the next.
};

/// The flow has blown up. The message says when and where, and suggests a cure.
class Diverged : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace eddyline
