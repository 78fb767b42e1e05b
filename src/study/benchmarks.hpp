// The measurements of the solver's speed behind `eddyline bench`.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>

#include "compute/devices.hpp"
#include "flow/step_report.hpp"
#include "simulation/setup.hpp"

namespace eddyline {

/// What a stretch of steps cost, and how well it was solved.
struct Timing {
  Extent cells;
  std::int64_t steps = 0;
  double seconds = 0;  ///< Within Simulation::step.
  std::int64_t cycles = 0;
  double max_divergence = 0;

  void add(const StepReport& report, double step_seconds);
  [[nodiscard]] double seconds_per_step() const;
  [[nodiscard]] double cycles_per_stage() const;
};

/// Over one period of the lift.
struct Shedding {
  double max_cd = 0;
  double max_cl = 0;
  double strouhal = 0;
};

/// FeatFlow's values for 2D-2 (Q2/P1 elements, level 6, dt = 1/1600).
inline constexpr Shedding published_shedding{3.22739, 0.98657, 0.30184};

/// Of the last whole period in a series of forces, or none if the lift does not oscillate.
std::optional<Shedding> last_shedding_period(const Setup& setup, std::span<const double> times,
                                             std::span<const Point> forces);

struct SheddingBenchmark {
  Timing timing;
  double end = 0;
  std::optional<Shedding> shedding;
};

struct LargeBenchmark {
  Timing timing;
  std::int64_t warm_up_steps = 0;
  std::optional<double> gpu_bytes;  ///< The drop in the GPU's free memory.
};

struct MotionBenchmark {
  Timing fixed;
  Timing moving;
};

/// Hears after each step what part of the work is done, from 0 to 1.
using BenchmarkProgress = std::function<void(double)>;

/// The Schäfer-Turek 2D-2 channel on 880 × 164 cells, to t = 8.
SheddingBenchmark run_shedding_benchmark(const Placement& placement, Precision precision,
                                         const BenchmarkProgress& progress);

/// The same on 9460 × 1763 cells with a viscosity of 10⁻⁴: 200 steps, after 1,000.
LargeBenchmark run_large_benchmark(const Placement& placement, Precision precision,
                                   const BenchmarkProgress& progress);

/// A cylinder in a stream at Re 1000, first at rest and then swinging across it. The tunnel is 8
/// diameters and `rows` cells high, and twice as long. The steps up to t = 1 are not counted.
MotionBenchmark run_motion_benchmark(const Placement& placement, Precision precision, int rows,
                                     const BenchmarkProgress& progress);

}  // namespace eddyline
