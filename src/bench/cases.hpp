// The cases of `eddyline bench`. Each measures, and tells what it found to people and to scripts.
#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <string>

#include "bench/benchmarks.hpp"

namespace eddyline {

struct Bench {
  Placement placement;
  Precision precision = Precision::single_precision;
  /// In bytes a second. It is measured when a case first asks for it.
  std::function<double()> copy_bandwidth;
  BenchmarkProgress progress;

  [[nodiscard]] bool on_gpu() const { return placement.backend == BackendKind::cuda; }
};

struct BenchResult {
  std::string text;  ///< What follows the case's name.
  nlohmann::ordered_json figures;
};

// In stepping_cases.cpp.
nlohmann::ordered_json json_of(const Timing& timing);
BenchResult bench_2d2(const Bench& bench);
BenchResult bench_fast(const Bench& bench);
BenchResult bench_accuracy(const Bench& bench);
BenchResult bench_large(const Bench& bench);
BenchResult bench_turbulence(const Bench& bench);
BenchResult bench_sizes(const Bench& bench);
BenchResult bench_threads(const Bench& bench);
BenchResult bench_motion(const Bench& bench);
BenchResult bench_steering(const Bench& bench);

// In feature_case.cpp.
BenchResult bench_features(const Bench& bench);

// In overhead_cases.cpp.
BenchResult bench_start(const Bench& bench);
BenchResult bench_geometry(const Bench& bench);
BenchResult bench_frames(const Bench& bench);

}  // namespace eddyline
