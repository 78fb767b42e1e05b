// The products of dense_blocks.hpp on a GPU.
#pragma once

#include <array>
#include <type_traits>

#include "compute/cuda/cuda_loops.cuh"
#include "compute/dense_blocks.hpp"

namespace eddyline::gpu {

template <class Real>
struct alignas(16) PanelColumn {
  std::array<Real, DenseBlock::panel> rows;
};

/// Sums a panel's rows over a warp. Lanes 0 to 7 get one each. In each of the first three exchanges
/// a lane gives away half of the rows that it still has.
template <class Real>
__device__ Real sum_over_warp(PanelColumn<Real> part) {
#pragma unroll
  for (int half = DenseBlock::panel / 2; half > 0; half /= 2) {
    const bool upper = (threadIdx.x & half) != 0;
#pragma unroll
    for (int n = 0; n < half; ++n) {
      const Real kept = choose(upper, part.rows[n + half], part.rows[n]);
      const Real given = choose(upper, part.rows[n], part.rows[n + half]);
      part.rows[n] = kept + __shfl_xor_sync(~0U, given, half);
    }
  }
  for (int distance = DenseBlock::panel; distance < warp_size; distance *= 2)
    part.rows[0] += __shfl_xor_sync(~0U, part.rows[0], distance);
  return part.rows[0];
}

inline constexpr int columns_per_thread = 4;

/// A block of threads for each panel. Each thread has its first columns at hand before its turn.
template <class Real, class Kernel>
struct Multiplying {
  static constexpr int most_threads = 512;
  static constexpr int resident = 0;
  /// In a batch, a block of threads takes so many jobs, and keeps its columns if they share them.
  static constexpr int together = 8;

  int blocks;
  int most_panels;
  const DenseBlock* dense;
  const Real* entries;
  Kernel kernel;

  __device__ void run(int number) const { run(this, 1, number); }

  __device__ static void run(const Multiplying* jobs, int count, int number) {
    Panel panel;
#pragma unroll 1
    for (int n = 0; n < count; ++n) {
      const Multiplying& job = jobs[n];
      if (n == 0 || job.entries != jobs[n - 1].entries) job.load(panel, number);
      if (n == 0) wait_for_turn();
      if (panel.number < panel.block.panels()) job.multiply(panel);
      if (n + 1 < count) __syncthreads();
    }
  }

  struct Term {
    PanelColumn<Real> column;
    std::remove_cvref_t<decltype(*Kernel::inputs)> input;
  };

  /// A thread's part of one.
  struct Panel {
    DenseBlock block;
    int number;
    std::array<Term, columns_per_thread> ready;
    std::remove_cvref_t<decltype(*Kernel::outputs)> output;

    [[nodiscard]] __device__ int row() const { return number * DenseBlock::panel + thread(); }
  };

  __device__ static int thread() { return static_cast<int>(threadIdx.x); }
  __device__ static int threads() { return static_cast<int>(blockDim.x); }

  [[nodiscard]] __device__ Term term(const Panel& panel, int n) const {
    const DenseBlock& block = panel.block;
    if (n >= block.columns) return {{}, kernel.inputs[block.first_column]};
    return {*reinterpret_cast<const PanelColumn<Real>*>(entries + block.entry(panel.number, n)),
            kernel.inputs[block.first_column + n]};
  }

  __device__ void load(Panel& panel, int number) const {
    panel.block = number < blocks ? dense[number / most_panels] : DenseBlock{};
    panel.number = number % most_panels;
    if (panel.number >= panel.block.panels()) return;
#pragma unroll
    for (int n = 0; n < columns_per_thread; ++n)
      panel.ready[n] = term(panel, thread() + n * threads());
    panel.output =
        kernel.outputs[panel.block.first_row + lesser(panel.row(), panel.block.rows - 1)];
  }

  __device__ void multiply(const Panel& panel) const {
    __shared__ std::array<PanelColumn<Real>, most_threads / warp_size> of_warp;
    PanelColumn<Real> part{};
    const auto add = [&](const Term& one) {
      const Real value = kernel.read(one.input);
      for (int n = 0; n < DenseBlock::panel; ++n) part.rows[n] += one.column.rows[n] * value;
    };
#pragma unroll
    for (int n = 0; n < columns_per_thread; ++n) add(panel.ready[n]);
#pragma unroll 1
    for (int n = thread() + columns_per_thread * threads(); n < panel.block.columns; n += threads())
      add(term(panel, n));
    const Real of_lanes = sum_over_warp(part);
    if (thread() % warp_size < DenseBlock::panel)
      of_warp[thread() / warp_size].rows[thread() % warp_size] = of_lanes;
    __syncthreads();
    if (thread() >= DenseBlock::panel || panel.row() >= panel.block.rows) return;
    Real sum = 0;
#pragma unroll
    for (int warp = 0; warp < most_threads / warp_size; ++warp)
      sum += warp < threads() / warp_size ? of_warp[warp].rows[thread()] : 0;
    kernel.write(panel.block.first_row + panel.row(), panel.output, sum);
  }
};

}  // namespace eddyline::gpu
