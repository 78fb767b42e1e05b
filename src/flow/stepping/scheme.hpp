// The kinds of step, each as a table of its stages. A row names the fields that its stage works in.
// They are ones that hold nothing at the time, which saves a fifth of a flow's memory.
#pragma once

#include <array>
#include <cstdint>

#include "flow/stepping/stage.hpp"

namespace eddyline {

enum class FaceBuffer : std::uint8_t { velocity, predicted };
enum class CellBuffer : std::uint8_t { pressure, next_pressure, tendency };

/// How a stage is projected.
enum class Correction : std::uint8_t {
  none,
  one_cycle,
  /// The same at a step's end. The host then checks what it has left, and adds cycles if need be.
  last_cycle,
  to_tolerance,
};

struct StageRow {
  FaceBuffer from;  ///< The velocity at its start. The prediction goes to the other one.
  CellBuffer pressure;
  Correction correction;
  CellBuffer potential;
  /// Times the tolerance. What a stage leaves is taken out by the last, and meanwhile only
  /// advected.
  double slack = 1;
};

struct Scheme {
  StepKind kind;
  /// Whether inflows go over to new values during the step. Otherwise they have those from its
  /// start.
  bool ramps;
  std::array<StageRow, stage_count> rows;

  [[nodiscard]] constexpr bool is_implicit() const { return kind == StepKind::implicit; }
  [[nodiscard]] constexpr bool is_fully_projected() const {
    return kind == StepKind::three_projections || is_implicit();
  }
};

constexpr Scheme scheme_of(StepKind kind, bool ramps = false) {
  using enum FaceBuffer;
  using enum CellBuffer;
  using enum Correction;
  if (kind == StepKind::two_projections) {
    return {kind,
            ramps,
            {{
                {velocity, next_pressure, none, pressure},
                {predicted, next_pressure, one_cycle, pressure},
                {velocity, next_pressure, last_cycle, tendency},
            }}};
  }
  constexpr StageRow projected{velocity, pressure, to_tolerance, next_pressure};
  if (kind == StepKind::implicit) return {kind, ramps, {projected, projected, projected}};
  constexpr StageRow loosely{velocity, pressure, to_tolerance, next_pressure, 30};
  return {kind, ramps, {loosely, loosely, projected}};
}

}  // namespace eddyline
