// The flow at one instant, at cell centres: in the back end's memory, and copied to the host.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <variant>
#include <vector>

#include "compute/devices.hpp"
#include "compute/field_view.hpp"
#include "geometry/body.hpp"
#include "grid/grid.hpp"
#include "simulation/marker_views.hpp"

namespace eddyline {

class Cpu;
class Cuda;
struct Setup;

/// One T for each variable of a snapshot. `solid` is the solid fraction of a cell's area; where it
/// is 1, the velocity is the body's and the others are 0.
template <class T>
struct Variables {
  T u;
  T v;
  T pressure;
  T vorticity;
  T solid;
};

/// Views of a simulation's own memory. They hold until its next snapshot, step, event or rewind,
/// for work that is queued on `backend`.
template <class Backend, class Real>
struct SnapshotOn {
  Backend* backend = nullptr;
  double time = 0;
  const Grid* grid = nullptr;
  const std::vector<Body>* bodies = nullptr;  ///< Where they stand.
  Variables<FieldView<const Real>> fields;
  std::uint64_t revision = 0;    ///< It changes whenever the grid or the bodies may have.
  const Setup* setup = nullptr;  ///< The one in force.
  MarkerViews<Real> markers{};
  std::vector<FieldView<const Real>> scalars;
};

using Snapshot = std::variant<SnapshotOn<Cpu, float>, SnapshotOn<Cpu, double>,
                              SnapshotOn<Cuda, float>, SnapshotOn<Cuda, double>>;

/// A snapshot on the host. It owns its memory, so a worker thread can encode it at leisure.
struct HostSnapshot {
  double time = 0;
  Extent extent;
  Precision precision = Precision::single_precision;
  /// Floats or doubles, row after row with no padding; row 0 is at the bottom.
  Variables<std::span<const std::byte>> fields;
  std::shared_ptr<const void> storage;
  Grid grid;
  /// Rows of cells that are `dye_refinement` times as fine. It is empty while there is no dye.
  std::span<const Dye> dye;
  int dye_refinement = 0;
  std::vector<std::span<const std::byte>> scalars;  ///< Laid out as `fields` are.

  /// One value of one of `fields`.
  [[nodiscard]] double value(std::span<const std::byte> field, Index cell) const;
};

}  // namespace eddyline
