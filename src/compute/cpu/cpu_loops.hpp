// The vectorised loops that one CPU thread runs around a kernel.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "compute/accumulator.hpp"
#include "compute/dense_blocks.hpp"
#include "compute/patch_mask.hpp"

namespace eddyline::cpu {

/// Whether this processor has AVX2 and fused multiply-add.
bool has_wide_vectors();

/// While one lives, this thread treats denormal numbers as zero. Decaying flows are full of them,
/// and each costs many times a normal operation.
class FlushDenormals {
 public:
  FlushDenormals();
  FlushDenormals(const FlushDenormals&) = delete;
  FlushDenormals& operator=(const FlushDenormals&) = delete;
  ~FlushDenormals();

 private:
  unsigned saved_ = 0;
};

/// Memory that is this thread's until it asks again. It starts a cache line.
void* scratch_of_thread(std::size_t bytes);

// A task is inlined whole into each of these, and so is compiled once for each instruction set. On
// x86 the baseline serves only old processors, and optimising it would double the time of a build.
template <class Task>
#if defined(__x86_64__) && !defined(__clang__)
[[gnu::optimize("O1")]]
#endif
[[gnu::noinline]] void run_tasks_baseline(int begin, int end, const Task& task) {
  for (int n = begin; n < end; ++n) task(n);
}

template <class Task>
#ifdef __x86_64__
[[gnu::target("avx2,fma")]]
#endif
[[gnu::noinline, gnu::flatten]] void run_tasks_wide(int begin, int end, const Task& task) {
  for (int n = begin; n < end; ++n) task(n);
}

template <class Task>
void run_tasks(bool wide, int begin, int end, const Task& task) {
  const FlushDenormals flush;
  if (wide) {
    run_tasks_wide(begin, end, task);
  } else {
    run_tasks_baseline(begin, end, task);
  }
}

// Kernels promise that no index reads what another writes.
#ifdef __clang__
#define EDDY_INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define EDDY_INDEPENDENT _Pragma("GCC ivdep")
#endif

template <class Kernel, class... Extra>
EDDY_KERNEL inline void visit(Box box, const Kernel& shared, Extra... extra) {
  const Kernel kernel = shared;  // a copy that no store can alias stays in registers
  for (int j = box.begin.j; j < box.end.j; ++j) {
    EDDY_INDEPENDENT
    for (int i = box.begin.i; i < box.end.i; ++i) kernel(Index{i, j}, extra...);
  }
}

/// Calls task(part, tag) for each run of like patches in a box that lies within one row of patches.
template <class Kernel, class Task>
EDDY_KERNEL inline void split_by_mask(Box band, PatchMask mask, const Task& task) {
  Box part = band;
  while (part.begin.i < band.end.i) {
    const std::uint8_t mark = mask.mark(part.begin);
    Index next{(part.begin.i / PatchMask::width + 1) * PatchMask::width, band.begin.j};
    while (next.i < band.end.i && mask.mark(next) == mark) next.i += PatchMask::width;
    part.end.i = lesser(next.i, band.end.i);
    with_form<Kernel>(mark, [&](auto form) EDDY_INLINE { task(part, form); });
    part.begin.i = part.end.i;
  }
}

/// One panel of a block, times a vector. Four sums run side by side, so that none waits for
/// another.
template <class Real>
EDDY_INLINE inline void multiply_panel(const Real* entries, std::span<const Real> values,
                                       std::array<Real, DenseBlock::panel>& product) {
  // A wider vector than the processor has would be kept in memory.
  using Vector [[gnu::vector_size(32)]] = Real;
  constexpr int lanes = sizeof(Vector) / sizeof(Real);
  constexpr int vectors = DenseBlock::panel / lanes;
  struct Column {
    Vector parts[vectors];  // NOLINT(*-avoid-c-arrays): a template would drop the attribute
  };
  const auto add = [&](Column& sum, std::size_t n) EDDY_INLINE {
    for (int part = 0; part < vectors; ++part) {
      Vector column;
      std::memcpy(&column, entries + n * DenseBlock::panel + part * lanes, sizeof(column));
      sum.parts[part] += column * values[n];
    }
  };
  Column first{};
  Column second{};
  Column third{};
  Column fourth{};
  std::size_t n = 0;
  for (; n + 4 <= values.size(); n += 4) {
    add(first, n);
    add(second, n + 1);
    add(third, n + 2);
    add(fourth, n + 3);
  }
  for (; n < values.size(); ++n) add(first, n);
  for (int part = 0; part < vectors; ++part) {
    const Vector sum =
        (first.parts[part] + second.parts[part]) + (third.parts[part] + fourth.parts[part]);
    std::memcpy(product.data() + part * lanes, &sum, sizeof(sum));
  }
}

template <class Real, class Kernel>
EDDY_INLINE inline void multiply(DenseBlock block, const Real* entries, const Kernel& shared) {
  const Kernel kernel = shared;
  const std::span<Real> values(static_cast<Real*>(scratch_of_thread(block.columns * sizeof(Real))),
                               block.columns);
  for (int n = 0; n < block.columns; ++n)
    values[n] = kernel.read(kernel.inputs[block.first_column + n]);
  for (int panel = 0; panel < block.panels(); ++panel) {
    std::array<Real, DenseBlock::panel> product;
    multiply_panel<Real>(entries + block.entry(panel, 0), values, product);
    const int first = block.first_row + panel * DenseBlock::panel;
    const int count = lesser(DenseBlock::panel, block.rows - panel * DenseBlock::panel);
    for (int n = 0; n < count; ++n) kernel.write(first + n, kernel.outputs[first + n], product[n]);
  }
}

/// Running accumulators side by side, so that a reduction vectorises without reordering any sum.
template <class Summand>
class Lanes {
 public:
  template <class Kernel, class... Extra>
  EDDY_KERNEL void gather(Box box, const Kernel& shared, Extra... extra) {
    const Kernel kernel = shared;
    for (int j = box.begin.j; j < box.end.j; ++j) {
      for (int first = box.begin.i; first < box.end.i; first += width) {
        const int count = lesser(width, box.end.i - first);
        used_ = greater(used_, count);
        EDDY_INDEPENDENT
        for (int lane = 0; lane < count; ++lane) {
          const Summand part = kernel(Index{first + lane, j}, extra...);
#pragma GCC unroll 16
          for (int entry = 0; entry < Summand::size; ++entry) {
            lanes_[entry][lane] =
                Summand::template combine<Value>(entry, lanes_[entry][lane], part[entry]);
          }
        }
      }
    }
  }

  [[nodiscard]] EDDY_KERNEL typename Summand::Total total() const {
    typename Summand::Total total;
    for (int lane = 0; lane < used_; ++lane) {
      for (int entry = 0; entry < Summand::size; ++entry) {
        total[entry] =
            Summand::combine(entry, total[entry], static_cast<double>(lanes_[entry][lane]));
      }
    }
    return total;
  }

 private:
  using Value = Running<Summand, double>::Type::Value;
  static constexpr int width = 128;

  alignas(64) std::array<std::array<Value, width>, Summand::size> lanes_{};
  int used_ = 0;
};

/// The threads that share a tile: here, one.
struct Team {
  /// One phase of a tile's work: calls task(index) for each index of a box. It may call it twice,
  /// since a row that is no multiple of the vector length ends with a vector that overlaps.
  template <class Task>
  EDDY_KERNEL void for_each(Box box, const Task& task) const {
    constexpr int lanes = 8;
    const int width = box.extent().nx;
    const int rest = width > lanes ? width % lanes : 0;
    Box part{box.begin, box.end - Index{rest, 0}};
    const int passes = rest > 0 ? 2 : 1;
#pragma GCC unroll 1
    for (int pass = 0; pass < passes; ++pass) {
      for (int j = part.begin.j; j < part.end.j; ++j) {
        EDDY_INDEPENDENT
        for (int i = part.begin.i; i < part.end.i; ++i) task(Index{i, j});
      }
      part = {{box.end.i - lanes, box.begin.j}, box.end};
    }
  }

  /// The same, with task(index, Plain{}) inside `plain` and task(index, Marked{}) around it.
  template <class Task>
  EDDY_KERNEL void for_each(Box box, Box plain, const Task& task) const {
    plain = plain.within(box);
    for_each(plain, [&](Index at) EDDY_INLINE { task(at, Plain{}); });
    for (int j = box.begin.j; j < box.end.j; ++j) {
      for (int i = box.begin.i; i < box.end.i; ++i) {
        if (plain.contains({i, j})) {
          i = plain.end.i - 1;
        } else {
          task(Index{i, j}, Marked{});
        }
      }
    }
  }

  /// A list of records that phases visit again and again.
  template <class Record>
  struct Held {
    const Record* records;

    /// One phase: calls task(n, record) for n from `begin` up to `end`.
    template <class Task>
    EDDY_KERNEL void for_each(int begin, int end, const Task& task) const {
      for (int n = begin; n < end; ++n) task(n, records[n]);
    }
  };

  template <class Record>
  EDDY_KERNEL Held<Record> hold(const Record* records) const {
    return {records};
  }
};

/// A team whose phases may have any size. It calls a task once for each index.
struct LooseTeam {
  /// A GPU thread takes `Together` indices at a time, so that their loads overlap.
  template <int Together = 1, class Task>
  EDDY_KERNEL void for_each(int count, const Task& task) const {
    EDDY_INDEPENDENT
    for (int n = 0; n < count; ++n) task(n);
  }

  template <class Task>
  EDDY_KERNEL void for_each(Extent extent, const Task& task) const {
    for (int j = 0; j < extent.ny; ++j)
      for_each(extent.nx, [&](int i) EDDY_INLINE { task(Index{i, j}); });
  }
};

}  // namespace eddyline::cpu
