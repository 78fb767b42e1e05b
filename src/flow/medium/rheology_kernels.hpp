// The kernels that find a viscosity which varies, and the part of the stress that only it has:
//
//     ∇·(2ν·S) = ∇·(ν·∇u) + ∇·(ν·∇uᵀ)
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "compute/accumulator.hpp"
#include "compute/float_pair.hpp"
#include "compute/log_table.hpp"
#include "expression/program.hpp"
#include "flow/diagnostics/vorticity.hpp"
#include "flow/fields.hpp"
#include "flow/momentum/viscous_stress.hpp"
#include "flow/stepping/stage.hpp"
#include "flow/transfer/remap_kernels.hpp"
#include "geometry/cut/mesh.hpp"
#include "grid/boundary_place.hpp"
#include "grid/finite_volume.hpp"

namespace eddyline {

/// 2·S:S at the centre of a cell.
template <class Real, class Mesh>
EDDY_KERNEL inline Real squared_shear_rate(const Mesh& mesh, const FaceView<const Real>& velocity,
                                           Index cell) {
  const auto stretching = [&](Axis axis) EDDY_INLINE {
    return (velocity[axis](cell + unit(axis)) - velocity[axis](cell)) *
           mesh.inverse_width(axis, cell);
  };
  Real shear = 0;
  Real count = 0;
  const auto add = [&](Index corner) EDDY_INLINE {
    const Real wet = choose(mesh.distance(corner) > 0, Real{1}, Real{0});
    shear += wet * (cross_slope(mesh, velocity, Axis::x, corner) +
                    cross_slope(mesh, velocity, Axis::y, corner));
    count += wet;
  };
  add(cell);
  add(cell + Index{1, 0});
  add(cell + Index{0, 1});
  add(cell + Index{1, 1});
  const Real hoop = (velocity.y(cell) + velocity.y(cell + unit(Axis::y))) / 2 *
                    mesh.curvature(Height::center, cell);
  return 2 * (square(stretching(Axis::x)) + square(stretching(Axis::y)) + square(hoop)) +
         square(shear * reciprocal(greater(count, Real{1})));
}

/// A viscosity that depends on the shear rate alone, from a table by that rate's square.
template <class Real>
struct FlowCurve : LogTable<Real> {
  EDDY_KERNEL Real operator()(Index /*cell*/, Real squared_rate) const {
    return this->at(squared_rate);
  }
};

/// Any other, by its expression.
template <class Real>
struct ViscosityLaw {
  using Number = Wide<Real>;

  Program program;
  const Number* operands;  ///< The value of each instruction.
  PerAxis<const Wide<Real>*> centers;
  const Stage<Real>* stage;
  int scalar_count;
  const FieldView<const Real>* scalars;
  const Wide<Real>* levels;

  EDDY_KERNEL Real operator()(Index cell, Real squared_rate) const {
    return narrow(program.run<Number>([&](const Instruction& load) EDDY_INLINE {
      const Number operand = operands[&load - program.code];
      if (load.operation == Operation::constant) return operand;
      if (load.operation == Operation::x) return centers.x[cell.i];
      if (load.operation == Operation::y) return centers.y[cell.j];
      if (load.operation == Operation::t) return stage->law_time;
      const auto input = static_cast<int>(narrow(operand));
      if (input == scalar_count) return Number(std::sqrt(squared_rate));
      return levels[input] + Number(scalars[input](cell));
    }));
  }
};

/// Whether all corners of a cell are wet.
template <class Mesh>
EDDY_KERNEL inline bool is_whole(const Mesh& mesh, Index cell) {
  return lesser(clearance(mesh, Axis::x, cell), clearance(mesh, Axis::x, cell + unit(Axis::x))) > 0;
}

struct ViscosityReport {
  double rate = 0;  ///< The largest ν/h².
  /// By how much the least viscosity is below 0. It is infinite if one is not finite.
  double shortfall = 0;
};

template <class Real, class Law>
struct EvaluateViscosity {
  static constexpr bool has_graded_form = true;
  /// Times the reference. A law may give 0 or overflow, as an exponential of the temperature does.
  static constexpr Real most_contrast = 1e12;

  MeshForms<Real> meshes;
  const Stage<Real>* stage;
  FaceView<const Real> velocity;
  Law law;
  bool keeps_walls;
  Real kept;  ///< The share of the viscosity before.
  FieldView<Real> fluidity;
  ViscosityReport* report;

  template <class Form>
  EDDY_KERNEL Accumulator<Real, 0, 2> operator()(Index cell, Form form) const {
    constexpr Real infinite = std::numeric_limits<Real>::infinity();
    const auto& mesh = meshes[form];
    const Real least = square(stage->least_shear_rate);
    const Real given = law(cell, greater(squared_shear_rate(mesh, velocity, cell), least));
    const Real reference = stage->dissipation.viscosity;
    const Real viscosity =
        choose(given > reference / most_contrast, lesser(given, reference * most_contrast),
               reference / most_contrast);
    const Real closeness =
        square(mesh.inverse_width(Axis::x, cell)) + square(mesh.inverse_width(Axis::y, cell));
    // The estimate in a sliver is rough, and is replaced.
    const bool counts = fluid_fraction(mesh, cell) > Real{0.5};
    Real found = reference * reciprocal(viscosity);
    if (kept > 0)
      found = reciprocal((1 - kept) * reciprocal(found) + kept * reciprocal(fluidity(cell)));
    if constexpr (std::is_same_v<Form, Marked>) {
      fluidity(cell) = choose(keeps_walls && !is_whole(mesh, cell), fluidity(cell), found);
    } else {
      fluidity(cell) = found;
    }
    return {{choose(counts, viscosity * closeness / 2, Real{0}),
             choose(counts, choose(given < infinite, -given, infinite), Real{0})}};
  }

  EDDY_KERNEL void finish(const Accumulator<double, 0, 2>& largest) const {
    *report = {largest[0], largest[1]};
  }
};

enum class Wetness : std::uint8_t { dry, cut, whole };

/// Gives each cell of one kind the mean of the nearest ones that are wetter. The stencil reads
/// some dry cells, and a cut one has no accurate shear rate.
template <class Real>
struct ExtendViscosity {
  static constexpr bool has_graded_form = true;
  static constexpr int reach = 2;

  AnyMesh<Real> mesh;
  Wetness kind;
  FieldView<Real> fluidity;

  template <class Form>
  EDDY_KERNEL void operator()(Index cell, Form /*form*/) const {
    if constexpr (std::is_same_v<Form, Marked>) {
      if (wetness_of(cell) == kind) extend_to(cell);
    }
  }

  EDDY_KERNEL void extend_to(Index cell) const {
    const Real size = greater(mesh.width(Axis::x, cell), mesh.width(Axis::y, cell));
    const bool is_deep = mesh.distance(cell) < -(reach + 1) * size;
    const bool has_value = !is_deep && (take_mean<1>(cell) || take_mean<reach>(cell));
    if (!has_value && kind == Wetness::dry) fluidity(cell) = 1;
  }

  /// Of those within a square, if there are any. The weights come first, with no branch, so that a
  /// GPU loads all their geometry at once.
  template <int Rings>
  [[nodiscard]] EDDY_KERNEL bool take_mean(Index cell) const {
    constexpr int side = 2 * Rings + 1;
    const auto step = [](int n) EDDY_INLINE { return Index{n % side - Rings, n / side - Rings}; };
    std::array<Real, std::size_t{side} * side> weights;
    for (int n = 0; n < side * side; ++n) {
      const auto apart = static_cast<Real>(greater(square(step(n).i) + square(step(n).j), 1));
      weights[n] =
          choose(wetness_of(inner_cell(mesh, cell + step(n))) > kind, 1 / square(apart), Real{0});
    }
    Real sum = 0;
    Real total = 0;
    for (int n = 0; n < side * side; ++n) {
      if (weights[n] > 0) sum += weights[n] * fluidity(inner_cell(mesh, cell + step(n)));
      total += weights[n];
    }
    if (total > 0) fluidity(cell) = sum / total;
    return total > 0;
  }

  [[nodiscard]] EDDY_KERNEL Wetness wetness_of(Index cell) const {
    return choose(is_whole(mesh, cell), Wetness::whole,
                  choose(is_wet(mesh, cell), Wetness::cut, Wetness::dry));
  }
};

/// A launch over the boundary. It fills one ring of ghosts, corners included.
template <class Real>
struct FillViscosityGhosts {
  Metric<Real> metric;
  FieldView<Real> fluidity;

  EDDY_KERNEL void operator()(Index at) const {
    const BoundaryPlace place(at, metric.cells);
    if (!place.is_corner() || (!place.is_face() && place.normal == Axis::y)) return;
    fill(place.cell(-1));
    if (place.along == 0 && place.normal == Axis::x) fill(place.cell(-1) - unit(Axis::y));
  }

  EDDY_KERNEL void fill(Index ghost) const {
    fluidity(ghost) = fluidity(inner_cell(metric, ghost));
  }
};

/// ∇·(ν·∇uᵀ), less the gradient of ν·∇·u. It is then exactly 0 where ν is uniform, even for a
/// velocity that has not been projected.
template <class Real>
struct ComputeTransposedStress {
  static constexpr int strip = strip_rows<Real>;
  static constexpr bool has_graded_form = true;

  MeshForms<Real> meshes;
  const Stage<Real>* stage;
  FaceView<const Real> velocity;
  FaceView<Real> transposed;

  template <class Form>
  [[nodiscard]] EDDY_KERNEL PerAxis<Real> evaluate(Index at, Form form) const {
    return {on_face<Axis::x>(meshes[form], at), on_face<Axis::y>(meshes[form], at)};
  }
  template <class Form>
  EDDY_KERNEL void store(Index at, Form /*form*/, const PerAxis<Real>& values) const {
    transposed.x(at) = values.x;
    transposed.y(at) = values.y;
  }

  template <Axis A, class Mesh>
  [[nodiscard]] EDDY_KERNEL Real on_face(const Mesh& mesh, Index face) const {
    constexpr Axis B = other(A);
    const ViscosityField<Real> viscosity = viscosity_of(meshes.cut);
    const FieldView<const Real>& v = velocity[B];  // a copy would keep a CPU from vectorising
    const auto shear = [&](Index corner) EDDY_INLINE {
      return viscosity.at_corner(corner) * (v(corner) - v(corner - unit(A)));
    };
    const auto squeeze = [&](Index cell) EDDY_INLINE {
      const Real rate = sides_of_cell(mesh, cell, B).net(v(cell), v(cell + unit(B)));
      return viscosity.at_center(cell) * rate;
    };
    const Index behind = face - unit(A);
    Real sum = squeeze(face) - squeeze(behind) -
               sides_of_cell(mesh, face, B).net(shear(face), shear(face + unit(B)));
    if constexpr (A == Axis::y && Mesh::may_revolve) {
      sum -= (viscosity.at_center(face) - viscosity.at_center(behind)) * velocity.y(face) *
             mesh.curvature(Height::edge, face);
    }
    return stage->dissipation.viscosity * mesh.inverse_gap(A, face) * sum;
  }
};

}  // namespace eddyline
