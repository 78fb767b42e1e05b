// The three stages of the low-storage Runge-Kutta step (Spalart, Moser and Rogers, 1991).
//
// With R the rate of change by advection, viscosity and forcing, a stage adds
// dt·(γ·R + ζ·R of the stage before) to the velocity, and spans the time (γ + ζ)·dt.
// Implicit viscosity is no part of R: for β·dt of that span it acts on the stage's new velocity,
// and for the rest on its old one.
#pragma once

#include <array>
#include <cstdint>

#include "compute/box.hpp"
#include "compute/float_pair.hpp"
#include "setup/derived/pressure_datum.hpp"

namespace eddyline {

inline constexpr int stage_count = 3;

template <class Real>
struct Dissipation {
  Real viscosity = 0;
  Real linear_damping = 0;
};

/// What the explicit part of a stage goes by.
template <class Real>
struct Transport {
  Real viscosity = 0;  ///< 0 if it is implicit.
  /// Advection is central up to this product of speed and cell size, and upwind-biased in the
  /// excess.
  Real central_limit = 0;
};

/// Kernels read a stage from memory, so that one recorded graph serves every step.
template <class Real>
struct Stage {
  double forcing_time = 0;
  double pressure_time = 0;  ///< At which the boundaries' pressures are taken.
  double end_time = 0;
  Real gamma_dt = 0;
  Real zeta_dt = 0;
  Real stage_dt = 0;
  Real implicit_dt = 0;  ///< For which friction resists the projection; β·dt in an implicit step.
  Real inverse_stage_dt =
      0;            ///< What the pressure gains for each unit of the projection's potential.
  Real weight = 0;  ///< Of this stage's R in the whole step: γ·dt plus the next stage's ζ·dt.
  Transport<Real> transport;
  Dissipation<Real> dissipation;
  Real lag = 0;  ///< The share of a ramp in the inflows that is still to come at the end.
  Dissipation<double> precise;
  double least_speed = 0;     ///< Divergence is measured against this where the fluid is slower.
  PressureDatum datum;        ///< At `pressure_time`.
  Point left_out;             ///< Of the acceleration, at `forcing_time`.
  Real cfl_rate = 0;          ///< At the start of a spectral step.
  Real least_shear_rate = 0;  ///< This and the next are for a viscosity that varies.
  Wide<Real> law_time = 0;
  bool skips_probes = false;  ///< In the first stage, for the whole step.

  /// A stage that spans no time.
  static Stage instant(double time, double least_speed = 0) {
    return {
        .forcing_time = time, .pressure_time = time, .end_time = time, .least_speed = least_speed};
  }
};

template <class Real>
using Stages = std::array<Stage<Real>, stage_count>;

enum class StepKind : std::uint8_t {
  /// The first stage is not projected. The second stage's R has no weight in the step's result, so
  /// the error of the last step's pressure reaches that only at fourth order.
  two_projections,
  three_projections,  ///< For where that pressure may be far off.
  implicit,
  spectral,  ///< See spectral/spectral.hpp.
};

/// A spectral step takes its forcing at its start, its middle and its end.
template <class Real>
Stages<Real> spectral_stages(double time, double dt, double least_speed, double cfl_rate) {
  Stages<Real> stages;
  for (int n = 0; Stage<Real>& stage : stages) {
    stage = Stage<Real>::instant(time + dt * n++ / 2, least_speed);
    stage.stage_dt = static_cast<Real>(dt);
    stage.cfl_rate = static_cast<Real>(cfl_rate);
  }
  return stages;
}

/// Unless friction `weights_projections`, those of an explicit step have equations that never
/// change.
template <class Real>
Stages<Real> runge_kutta_stages(double time, double dt, double least_speed, StepKind kind,
                                bool weights_projections) {
  const bool implicit = kind == StepKind::implicit;
  constexpr std::array<double, stage_count> gamma{8.0 / 15, 5.0 / 12, 3.0 / 4};
  constexpr std::array<double, stage_count + 1> zeta{0, -17.0 / 60, -5.0 / 12, 0};
  // The last two stages are backward Euler, so the stiffest modes are gone after one step. The
  // first β is the one that then makes the step second order: Σ (γ + ζ)·(2β − γ − ζ) = 0.
  constexpr std::array<double, stage_count> beta{7.0 / 48, 2.0 / 15, 1.0 / 3};
  Stages<Real> stages;
  for (int n = 0; n < stage_count; ++n) {
    const double span = (gamma[n] + zeta[n]) * dt;
    stages[n] = {
        time,
        (time + (time + span)) / 2,
        time + span,
        static_cast<Real>(gamma[n] * dt),
        static_cast<Real>(zeta[n] * dt),
        static_cast<Real>(span),
        static_cast<Real>(implicit ? beta[n] * dt : choose(weights_projections, span, 0.0)),
        static_cast<Real>(1 / span),
        static_cast<Real>((gamma[n] + zeta[n + 1]) * dt)};
    stages[n].least_speed = least_speed;
    if (implicit) {
      // A slow flow is in balance with what drives it, so both must be taken at the same time.
      const double lead = n > 0 ? zeta[n] * (time - stages[n - 1].forcing_time) : 0;
      stages[n].forcing_time = time + (span * beta[n] + lead) / gamma[n];
      stages[n].pressure_time = time + beta[n] * dt;
    }
    time += span;
  }
  if (kind == StepKind::two_projections) {
    // The first projection finds how the pressure has changed, and the last stage expects that to
    // go on. A lead of 2 would leave it nothing of a steady trend to solve for. But the lead less 1
    // is about the share of an error that a step at the limit of dt hands on to the next.
    constexpr double lead = 1.75;
    stages[1].inverse_stage_dt =
        static_cast<Real>(lead / (stages[0].stage_dt + stages[1].stage_dt));
    stages[2].inverse_stage_dt = static_cast<Real>(1 / dt);
  } else if (kind == StepKind::three_projections) {
    // The short stage would take what the last solve left undone for a large change in pressure.
    // That feeds on itself if a cycle leaves 0.28 of some error; without it, only from 0.59. The
    // last stage still finds the whole pressure.
    stages[1].inverse_stage_dt = 0;
  }
  return stages;
}

}  // namespace eddyline
