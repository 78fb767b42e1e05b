// Dense matrices that are multiplied, each by a vector of its own, in one launch.
#pragma once

#include <cstddef>
#include <vector>

#include "compute/memory.hpp"

namespace eddyline {

/// Its entries lie in panels of `panel` rows, each column after column. Zeros fill the last one.
struct DenseBlock {
  static constexpr int panel = 8;
  static constexpr int most_columns = 12288;

  int rows = 0;
  int columns = 0;
  int first_row = 0;     ///< In the kernel's list of outputs.
  int first_column = 0;  ///< In its list of inputs.
  int first_entry = 0;

  [[nodiscard]] EDDY_KERNEL int panels() const { return divide_up(rows, panel); }
  /// Where the entries of one panel's column begin.
  [[nodiscard]] EDDY_KERNEL int entry(int of_panel, int column) const {
    return first_entry + (of_panel * columns + column) * panel;
  }
};

/// Blocks as the host gathers them.
template <class Real>
struct DenseBlockList {
  std::vector<DenseBlock> blocks;
  std::vector<Real> entries;

  template <class Entry>
  void add(DenseBlock block, const Entry& entry_at) {
    block.first_entry = static_cast<int>(entries.size());
    entries.resize(block.entry(block.panels(), 0));
    for (int row = 0; row < block.rows; ++row) {
      Real* const first =
          &entries[block.entry(row / DenseBlock::panel, 0) + row % DenseBlock::panel];
      for (int column = 0; column < block.columns; ++column)
        first[std::ptrdiff_t{column} * DenseBlock::panel] =
            static_cast<Real>(entry_at(row, column));
    }
    blocks.push_back(block);
  }
};

/// They never change, so a GPU may read them while the launch before is still at work.
template <class Real, class Backend>
struct DenseBlocks {
  DenseBlocks(Backend& backend, const DenseBlockList<Real>& list)
      : blocks(backend, list.blocks), entries(backend, padded(list.entries)) {
    for (const DenseBlock& block : list.blocks) {
      most_panels = greater(most_panels, block.panels());
      most_columns = greater(most_columns, block.columns);
    }
  }

  /// A GPU reads a warp's width of columns at a time, even at the end.
  static std::vector<Real> padded(std::vector<Real> values) {
    values.resize(values.size() + 32 * DenseBlock::panel);
    return values;
  }

  Array<DenseBlock, Backend> blocks;
  Array<Real, Backend> entries;
  int most_panels = 0;
  int most_columns = 0;
};

}  // namespace eddyline
