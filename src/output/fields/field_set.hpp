// Named arrays on a grid, on the host: what one file of fields holds, in any format.
//
// All formats have the arrays under the names in setup/field_variables.hpp, as float32 or
// float64, row after row from the bottom. Times and coordinates are float64. `dye` is the share of
// a cell that dye covers, from 0 to 1, and comes with `dye_red`, `dye_green` and `dye_blue`: the
// members of a Dye over Dye::full, averaged over each cell of the file.
//
//   npz   t (), x (nx), y (ny), arrays (ny, nx). Only a coarsened or a mean file has x_edges
//         (nx + 1) and y_edges (ny + 1); the cells of any other are those of the grid in force.
//   hdf5  t (1), x, y, x_edges and y_edges as dimension scales; arrays (1, ny, nx), with checksums.
//   vtk   A RectilinearGrid whose Coordinates are the edges, with the field data TimeValue and the
//         arrays as CellData; u and v come again as `velocity`, with three components. Every array
//         is appended raw, as UInt64 {blocks, block size, last block's size or 0 if it is full,
//         each block's compressed size} and then the blocks in zlib's format.
//
// A mean file also has `window`, two times: an array, an attribute of the root, or field data. In
// the same way, a file of an axisymmetric flow has `axisymmetric`, which is 1.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "compute/devices.hpp"
#include "grid/grid.hpp"
#include "setup/field_variables.hpp"
#include "simulation/snapshots/snapshot.hpp"

namespace eddyline {

struct DyeArray {
  using Channel = std::uint16_t Dye::*;  // nvcc rewrites the plain form into one that GCC warns of

  std::string_view name;
  Channel member;
};

inline constexpr std::array<DyeArray, 4> dye_arrays{{{"dye", &Dye::cover},
                                                     {"dye_red", &Dye::red},
                                                     {"dye_green", &Dye::green},
                                                     {"dye_blue", &Dye::blue}}};

struct FieldArray {
  std::string name;
  FieldVariable variable;
  std::span<const std::byte> values;
  std::shared_ptr<const void> storage;
  double level = 0;  ///< What the values lack in the fluid.

  template <class T>
  static FieldArray owning(std::string_view name, FieldVariable variable, std::vector<T> values) {
    const auto kept = std::make_shared<const std::vector<T>>(std::move(values));
    return {std::string(name), variable, std::as_bytes(std::span(*kept)), kept};
  }

  /// Real must be the set's precision.
  template <class Real>
  [[nodiscard]] std::span<const Real> as() const {
    return {reinterpret_cast<const Real*>(values.data()), values.size() / sizeof(Real)};
  }
};

struct FieldSet {
  double time = 0;
  std::optional<std::array<double, 2>> window;  ///< Of an average over time.
  Grid grid;
  bool coarsened = false;
  Precision precision = Precision::single_precision;
  std::vector<FieldArray> arrays;

  /// Null if there is none.
  [[nodiscard]] const FieldArray* find(FieldVariable variable) const;
  [[nodiscard]] std::size_t size_bytes() const;
};

/// Those of `variables`, which the snapshot must have, and `solid` if their levels need it.
FieldSet field_set_of(const HostSnapshot& snapshot, const FieldVariables& variables,
                      const std::vector<Scalar>& scalars = {});

/// With any levels added, and then in double precision. A set that has any is in single precision,
/// and has `solid`.
FieldSet with_levels(FieldSet set);

std::vector<double> centers_of(const GridAxis& axis);
std::vector<double> edges_of(const GridAxis& axis);

/// Averages fields over blocks of cells.
/// Blocks of `side` × `side` cells, counted from the bottom left, so the last along an axis may be
/// smaller. Cells weigh by their volume. A body has a velocity and a vorticity, but no pressure or
/// scalar, so those are averaged over a block's fluid alone, for which the set must have `solid`.
/// An rms becomes the root of the block's mean square.
FieldSet coarsened(const FieldSet& fine, int side);

/// Whether coarsened() takes the variable over the fluid alone.
constexpr bool is_undefined_in_bodies(FieldVariable variable) {
  return variable == FieldVariable::pressure || variable == FieldVariable::pressure_rms ||
         scalar_of(variable);
}

}  // namespace eddyline
