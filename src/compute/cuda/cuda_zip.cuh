// Like jobs of several flows, as one launch. No kernel knows of it: a job is a struct of views, so
// the launch takes a list of them, and a block's second index picks its own.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "compute/cuda/cuda_loops.cuh"

namespace eddyline::gpu {

/// Jobs that fill a GPU by themselves say this, and those of steps that could not be zipped anyway.
/// They then are compiled only once.
template <class Job>
concept StaysAlone = Job::stays_alone;

inline constexpr int most_in_a_launch = 32;

/// The list is a kernel's argument, which has up to 32 kB. It so lies in constant memory, as a lone
/// job does.
template <class Job>
inline constexpr int most_zipped = std::min<int>(most_in_a_launch, 32000 / sizeof(Job));

/// Whose jobs a list has. One graph serves whichever of its members are due, so the others' jobs
/// are passed over.
struct Roll {
  int count;
  const bool* is_due;  ///< For each member. No kernel writes it.
  std::array<std::uint16_t, most_in_a_launch> members;

  [[nodiscard]] __device__ bool has(int job) const { return job < count && is_due[members[job]]; }
};

template <class Job>
__global__ void __launch_bounds__(most_threads_of<Job>(), Job::resident)
    run_jobs(const __grid_constant__ Roll roll,
             const __grid_constant__ std::array<Job, most_zipped<Job>> jobs) {
  const auto job = static_cast<int>(blockIdx.y);
  const auto block = static_cast<int>(blockIdx.x);
  block < jobs[job].blocks&& roll.has(job) ? jobs[job].run(block) : wait_for_turn();
}

/// A job may have a form `Pooled`, in which one block works for all jobs of a list that have the
/// same pool(), and gives each the result that it has alone.
template <class Job>
__global__ void __launch_bounds__(block_size, Job::Pooled::resident)
    run_pooled(const __grid_constant__ Roll roll,
               const __grid_constant__ std::array<Job, most_zipped<Job>> jobs) {
  Job::Pooled::run(roll, jobs.data(), static_cast<int>(blockIdx.x));
}

/// A launch that has been set down for later.
struct TapedLaunch {
  /// What launches must have in common to be zipped.
  struct Kind {
    const void* function;  ///< run_jobs
    int most_jobs;
    unsigned threads_x;
    unsigned threads_y;
    std::size_t shared_bytes;

    bool operator==(const Kind&) const = default;
  };

  struct Pooling {
    const void* pool = nullptr;
    const void* function = nullptr;  ///< run_pooled
    int blocks = 0;
  };

  Kind kind;
  int blocks;
  Pooling pooling;
  std::vector<std::byte> job;

  template <class Job>
  TapedLaunch(const Job& given, dim3 threads, std::size_t shared_bytes)
      : kind{reinterpret_cast<const void*>(run_jobs<Job>), most_zipped<Job>, threads.x, threads.y,
             shared_bytes},
        blocks(given.blocks),
        job(reinterpret_cast<const std::byte*>(&given),
            reinterpret_cast<const std::byte*>(&given + 1)) {
    if constexpr (requires { given.pool(); }) {
      pooling = {given.pool(), reinterpret_cast<const void*>(run_pooled<Job>),
                 Job::Pooled::blocks_for(given)};
    }
  }
};

using Tape = std::vector<TapedLaunch>;

}  // namespace eddyline::gpu
