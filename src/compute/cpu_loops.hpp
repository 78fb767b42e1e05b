// The vectorised loops that one CPU thread runs around a kernel.
#pragma once

#include <array>

#include "compute/patch_mask.hpp"
#include "compute/tally.hpp"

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
  FlushDenormals(FlushDenormals&&) = delete;
  FlushDenormals& operator=(FlushDenormals&&) = delete;
  ~FlushDenormals();

 private:
  unsigned saved_ = 0;
};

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
template <class Task>
EDDY_KERNEL inline void split_by_mask(Box band, PatchMask mask, const Task& task) {
  Box part = band;
  while (part.begin.i < band.end.i) {
    const bool marked = mask.marked(part.begin);
    Index next{(part.begin.i / PatchMask::width + 1) * PatchMask::width, band.begin.j};
    while (next.i < band.end.i && mask.marked(next) == marked) next.i += PatchMask::width;
    part.end.i = lesser(next.i, band.end.i);
    if (marked) {
      task(part, Marked{});
    } else {
      task(part, Plain{});
    }
    part.begin.i = part.end.i;
  }
}

/// Running tallies side by side, so that a reduction vectorises without reordering any sum.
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
            lanes_[entry][lane] = Summand::combine(entry, lanes_[entry][lane], part[entry]);
          }
        }
      }
    }
  }

  [[nodiscard]] EDDY_KERNEL typename Summand::Total total() const {
    typename Summand::Total total;
    for (int lane = 0; lane < used_; ++lane) {
      for (int entry = 0; entry < Summand::size; ++entry) {
        total[entry] = Summand::template combine<double>(entry, total[entry], lanes_[entry][lane]);
      }
    }
    return total;
  }

 private:
  static constexpr int width = 128;

  alignas(64) std::array<std::array<typename Summand::Value, width>, Summand::size> lanes_{};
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

}  // namespace eddyline::cpu
