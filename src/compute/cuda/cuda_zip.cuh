// Like jobs of several flows, as one launch. No kernel knows of it: a job is a struct of views, so
// the launch takes a list of them, and a block's second index picks its own.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "compute/cuda/cuda_loops.cuh"

namespace eddyline::gpu {

/// Jobs that fill a GPU by themselves say this, and those of steps that could not be zipped anyway.
/// They then are compiled only once.
template <class Job>
concept StaysAlone = Job::stays_alone;

/// The list is a kernel's argument, which has up to 32 kB. It so lies in constant memory, as a lone
/// job does.
template <class Job>
inline constexpr int most_zipped = std::min<int>(32, 32000 / sizeof(Job));

template <class Job>
constexpr int jobs_in_a_block() {
  if constexpr (requires { Job::together; }) {
    return Job::together;
  } else {
    return 1;
  }
}

template <class Job>
__global__ void __launch_bounds__(most_threads_of<Job>(), Job::resident)
    run_jobs(int count, const __grid_constant__ std::array<Job, most_zipped<Job>> jobs) {
  constexpr int together = jobs_in_a_block<Job>();
  const int first = static_cast<int>(blockIdx.y) * together;
  const auto block = static_cast<int>(blockIdx.x);
  if constexpr (together > 1) {
    Job::run(&jobs[first], lesser(together, count - first), block);
  } else {
    block < jobs[first].blocks ? jobs[first].run(block) : wait_for_turn();
  }
}

/// A launch that has been set down for later.
struct TapedLaunch {
  /// What launches must have in common to be zipped.
  struct Kind {
    const void* function;  ///< run_jobs
    int most_jobs;
    int together;
    unsigned threads_x;
    unsigned threads_y;
    std::size_t shared_bytes;

    bool operator==(const Kind&) const = default;
  };

  Kind kind;
  int blocks;
  std::vector<std::byte> job;

  template <class Job>
  TapedLaunch(const Job& given, dim3 threads, std::size_t shared_bytes)
      : kind{reinterpret_cast<const void*>(run_jobs<Job>),
             most_zipped<Job>,
             jobs_in_a_block<Job>(),
             threads.x,
             threads.y,
             shared_bytes},
        blocks(given.blocks),
        job(reinterpret_cast<const std::byte*>(&given),
            reinterpret_cast<const std::byte*>(&given + 1)) {}
};

using Tape = std::vector<TapedLaunch>;

}  // namespace eddyline::gpu
