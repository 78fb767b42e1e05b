// The products of dense_blocks.hpp on a GPU.
#pragma once

#include <array>
#include <cmath>
#include <type_traits>

#include "compute/cuda/cuda_zip.cuh"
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

/// A row's sum has one order, however its product is launched. A lane adds up the columns of a
/// chunk that lie a warp apart, sum_over_warp() adds the lanes, and the chunks follow one another.
inline constexpr int columns_per_thread = 4;
inline constexpr int chunk_columns = columns_per_thread * warp_size;

template <class Real, class Kernel>
struct PooledProducts;

/// A block of threads for each panel, and a warp for each chunk. Each thread has its first columns
/// at hand before its turn.
template <class Real, class Kernel>
struct Multiplying {
  static constexpr int most_threads = 512;
  static constexpr int resident = 0;
  using Pooled = PooledProducts<Real, Kernel>;

  int blocks;
  int most_panels;
  const DenseBlock* dense;
  const Real* entries;
  Kernel kernel;

  struct Term {
    PanelColumn<Real> column;
    std::remove_cvref_t<decltype(*Kernel::inputs)> input;
  };
  using Terms = std::array<Term, columns_per_thread>;

  [[nodiscard]] const void* pool() const { return entries; }

  __device__ void run(int number) const {
    __shared__ std::array<PanelColumn<Real>, DenseBlock::most_columns / chunk_columns> of_chunk;
    const DenseBlock block = dense[number / most_panels];
    const int panel = number % most_panels;
    if (panel >= block.panels()) {
      wait_for_turn();
      return;
    }
    const auto thread = static_cast<int>(threadIdx.x);
    const int row = panel * DenseBlock::panel + thread;
    const int chunks = divide_up(block.columns, chunk_columns);
    int chunk = thread / warp_size;
    Terms terms = terms_of(block, panel, chunk);
    const auto output = kernel.outputs[block.first_row + lesser(row, block.rows - 1)];
    wait_for_turn();
#pragma unroll 1
    while (chunk < chunks) {
      const Real sum = sum_over_warp(products_of(terms));
      if (thread % warp_size < DenseBlock::panel) of_chunk[chunk].rows[thread % warp_size] = sum;
      chunk += static_cast<int>(blockDim.x) / warp_size;
      if (chunk < chunks) terms = terms_of(block, panel, chunk);
    }
    __syncthreads();
    if (thread >= DenseBlock::panel || row >= block.rows) return;
    Real sum = 0;
    for (int n = 0; n < chunks; ++n) sum += of_chunk[n].rows[thread];
    kernel.write(block.first_row + row, output, sum);
  }

  [[nodiscard]] __device__ Terms terms_of(const DenseBlock& block, int panel, int chunk) const {
    Terms terms;
#pragma unroll
    for (int n = 0; n < columns_per_thread; ++n) {
      const int column =
          chunk * chunk_columns + n * warp_size + static_cast<int>(threadIdx.x % warp_size);
      terms[n] = {{}, kernel.inputs[block.first_column + lesser(column, block.columns - 1)]};
      if (column < block.columns)
        terms[n].column =
            *reinterpret_cast<const PanelColumn<Real>*>(entries + block.entry(panel, column));
    }
    return terms;
  }

  [[nodiscard]] __device__ PanelColumn<Real> products_of(const Terms& terms) const {
    PanelColumn<Real> part{};
#pragma unroll
    for (const Term& term : terms) {
      const Real value = kernel.read(term.input);
      for (int n = 0; n < DenseBlock::panel; ++n)
        part.rows[n] = std::fma(term.column.rows[n], value, part.rows[n]);
    }
    return part;
  }
};

/// The same for up to 32 jobs that share their matrices, as a product of two matrices. Each input
/// is then read once for 64 rows, and each entry once for all jobs. A warp takes a panel, and a
/// thread half of its rows for two jobs.
template <class Real, class Kernel>
struct PooledProducts {
  using Job = Multiplying<Real, Kernel>;

  static constexpr int resident = sizeof(Real) == 4 ? 2 : 1;
  static constexpr int rows_of_thread = DenseBlock::panel / 2;
  static constexpr int jobs_of_thread = 2;
  static constexpr int rows_of_block = warps_in_block * DenseBlock::panel;

  struct alignas(16) Entries {
    std::array<Real, rows_of_thread> rows;
  };
  struct alignas(jobs_of_thread * sizeof(Real)) OfJobs {
    std::array<Real, jobs_of_thread> jobs;
  };
  using Sums = std::array<OfJobs, rows_of_thread>;
  /// A line for each column, or row. One more in each keeps a warp's stores to different banks.
  using Table =
      std::array<std::array<OfJobs, most_in_a_launch / jobs_of_thread + 1>, chunk_columns>;

  /// What a thread multiplies in a chunk.
  struct Factors {
    const Entries* entries;  ///< Every second one, since a panel has two halves.
    const Table* values;
    int pair;
    int columns;
  };

  static constexpr int jobs_of_warp = most_in_a_launch / warps_in_block;

  EDDY_KERNEL static int tiles_of(const Job& job) {
    return divide_up(job.most_panels, warps_in_block);
  }
  static int blocks_for(const Job& job) { return job.blocks / job.most_panels * tiles_of(job); }

  __device__ static int lane() { return static_cast<int>(threadIdx.x % warp_size); }
  __device__ static int warp() { return static_cast<int>(threadIdx.x / warp_size); }
  __device__ static Real& in(Table& table, int line, int job) {
    return table[line][job / jobs_of_thread].jobs[job % jobs_of_thread];
  }

  __device__ static void run(const Roll& roll, const Job* jobs, int number) {
    __shared__ Table table;
    const unsigned due = __ballot_sync(~0U, static_cast<int>(roll.has(lane())));
    wait_for_turn();
    if (due == 0) return;
    const Job& first = jobs[__ffs(static_cast<int>(due)) - 1];
    const DenseBlock block = first.dense[number / tiles_of(first)];
    const int top = number % tiles_of(first) * rows_of_block;
    if (top >= block.rows) return;

    const int panel = top / DenseBlock::panel + warp();
    const bool has_rows = panel < block.panels();
    Sums total{};
#pragma unroll 1
    for (int left = 0; left < block.columns; left += chunk_columns) {
      const int columns = lesser(block.columns - left, chunk_columns);
      const auto* entries =
          reinterpret_cast<const Entries*>(first.entries + block.entry(has_rows ? panel : 0, left));
      const Real touched = bring_to_cache(entries, columns);
      gather(jobs, due, first, block.first_column + left, columns, table);
      if (std::isnan(touched)) total[0].jobs[0] = touched;  // so that its loads are kept
      __syncthreads();
      if (has_rows) add(total, sum_of_chunk({entries + lane() % 2, &table, lane() / 2, columns}));
      __syncthreads();
    }
    for (int n = 0; n < rows_of_thread; ++n)
      table[warp() * DenseBlock::panel + lane() % 2 * rows_of_thread + n][lane() / 2] = total[n];
    __syncthreads();
#pragma unroll
    for (int n = 0; n < jobs_of_warp * rows_of_block / warp_size; ++n) {
      const int job = warp() + n % jobs_of_warp * warps_in_block;
      const int line = lane() + n / jobs_of_warp * warp_size;
      const int row = block.first_row + top + line;
      if ((due >> job & 1U) != 0 && top + line < block.rows)
        jobs[job].kernel.write(row, first.kernel.outputs[row], in(table, line, job));
    }
  }

  /// The products could keep only a few loads in flight.
  __device__ static Real bring_to_cache(const Entries* entries, int columns) {
    Real sum = 0;
#pragma unroll
    for (int n = 0; n < columns_per_thread; ++n) {
      const Entries* column = entries + 2 * lesser(lane() + n * warp_size, columns - 1);
      sum += column[0].rows[0] + column[1].rows[0];
    }
    return sum;
  }

  /// A warp reads for one job at a time, since constant memory serves only that well. Columns past
  /// the last get 0.
  __device__ static void gather(const Job* jobs, unsigned due, const Job& first, int first_column,
                                int columns, Table& table) {
    std::array<std::array<Real, jobs_of_warp>, columns_per_thread> values;
#pragma unroll
    for (int n = 0; n < columns_per_thread; ++n) {
      const auto input =
          first.kernel.inputs[first_column + lesser(lane() + n * warp_size, columns - 1)];
#pragma unroll
      for (int turn = 0; turn < jobs_of_warp; ++turn) {
        const int job = warp() + turn * warps_in_block;
        values[n][turn] = ((due >> job & 1U) != 0 ? jobs[job] : first).kernel.read(input);
      }
    }
#pragma unroll
    for (int n = 0; n < columns_per_thread; ++n) {
      const int column = lane() + n * warp_size;
#pragma unroll
      for (int turn = 0; turn < jobs_of_warp; ++turn)
        in(table, column, warp() + turn * warps_in_block) = column < columns ? values[n][turn] : 0;
    }
  }

  __device__ static void add(Sums& sums, const Sums& more) {
    for (int row = 0; row < rows_of_thread; ++row) {
      for (int job = 0; job < jobs_of_thread; ++job) sums[row].jobs[job] += more[row].jobs[job];
    }
  }

  /// In the order of sum_over_warp(), whose last two exchanges are these loops.
  __device__ static Sums sum_of_chunk(const Factors& factors) {
    Sums whole{};
#pragma unroll 1
    for (int half = 0; half < warp_size; half += warp_size / 2) {
      Sums part{};
#pragma unroll 1
      for (int first = half; first < half + warp_size / 2; first += DenseBlock::panel)
        add(part, sum_of_lanes<1>(factors, first));
      add(whole, part);
    }
    return whole;
  }

  /// What a lane has after the exchanges over 4 lanes and down to `Distance`.
  template <int Distance>
  __device__ __forceinline__ static Sums sum_of_lanes(const Factors& factors, int of_lane) {
    Sums sums{};
    if constexpr (Distance < DenseBlock::panel) {
      sums = sum_of_lanes<2 * Distance>(factors, of_lane);
      add(sums, sum_of_lanes<2 * Distance>(factors, of_lane + Distance));
    } else {
#pragma unroll
      for (int left = 0; left < chunk_columns; left += warp_size) {
        if (left > 0 && left >= factors.columns) continue;
        const Entries entries = factors.entries[2 * (left + of_lane)];
        const OfJobs values = (*factors.values)[left + of_lane][factors.pair];
        for (int row = 0; row < rows_of_thread; ++row) {
          for (int job = 0; job < jobs_of_thread; ++job)
            sums[row].jobs[job] =
                std::fma(entries.rows[row], values.jobs[job], sums[row].jobs[job]);
        }
      }
    }
    return sums;
  }
};

}  // namespace eddyline::gpu
