// The fields of the flow.
#pragma once

#include <cstddef>
#include <vector>

#include "compute/copy_values.hpp"
#include "compute/memory.hpp"
#include "grid/grid.hpp"
#include "grid/metric.hpp"
#include "setup/derived/pressure_datum.hpp"

namespace eddyline {

/// A value on every face: `x` on those that u crosses, and `y` on those that v crosses.
template <class Real>
using FaceView = PerAxis<FieldView<Real>>;

template <class Real, class Backend>
class FaceField {
 public:
  FaceField() = default;
  FaceField(Backend& backend, Box box) : fields_{{backend, box}, {backend, box}} {}

  [[nodiscard]] const Field<Real, Backend>& operator[](Axis axis) const { return fields_[axis]; }
  [[nodiscard]] Field<Real, Backend>& operator[](Axis axis) { return fields_[axis]; }
  [[nodiscard]] FaceView<Real> view() { return {fields_.x.view(), fields_.y.view()}; }
  [[nodiscard]] FaceView<const Real> view() const { return {fields_.x.view(), fields_.y.view()}; }

 private:
  PerAxis<Field<Real, Backend>> fields_;
};

template <class Real>
struct CopyFaces {
  FaceView<const Real> from;
  FaceView<Real> to;

  EDDY_KERNEL void operator()(Index at) const {
    to.x(at) = from.x(at);
    to.y(at) = from.y(at);
  }
};

template <class Real>
struct RebasePressure {
  Metric<Real> metric;
  PressureDatum from;
  PressureDatum to;
  FieldView<Real> pressure;
  FieldView<Real> next_pressure;

  EDDY_KERNEL void operator()(Index at) const {
    const Point center = metric.center_point(at);
    const double rise = from.at(center) - to.at(center);
    pressure(at) = static_cast<Real>(pressure(at) + rise);
    next_pressure(at) = static_cast<Real>(next_pressure(at) + rise);
  }
};

/// The fields that carry over from one step to the next.
template <class Backend, class Real>
struct FlowFields {
  /// Upwind-biased advection looks two faces away.
  static constexpr int ghosts = 2;

  FlowFields(Backend& backend, const Grid& grid, std::size_t scalar_count)
      : velocity(backend, grid.corners().grown(ghosts)),
        pressure(backend, grid.corners().grown(1)),
        next_pressure(backend, pressure.box()),
        levels(scalar_count),
        residues(scalar_count) {
    while (scalars.size() < scalar_count)
      scalars.emplace_back(backend, grid.corners().grown(ghosts));
  }

  /// Queues a copy of a state on the same cells, ghosts included, and of the scalars that both
  /// have.
  void copy(Backend& backend, const FlowFields& from) {
    backend.for_each(velocity[Axis::x].box(),
                     CopyFaces<Real>{from.velocity.view(), velocity.view()});
    backend.for_each(pressure.box(), CopyValues<Real>{from.pressure.view(), pressure.view()});
    backend.for_each(pressure.box(),
                     CopyValues<Real>{from.next_pressure.view(), next_pressure.view()});
    for (std::size_t n = 0; n < lesser(scalars.size(), from.scalars.size()); ++n) {
      backend.for_each(scalars[n].box(),
                       CopyValues<Real>{from.scalars[n].view(), scalars[n].view()});
      levels[n] = from.levels[n];
      const Box kept = from.residues[n].box();
      if (residues[n].box() != kept) residues[n] = {backend, kept};
      backend.for_each(kept, CopyValues<Real>{from.residues[n].view(), residues[n].view()});
    }
    const Box modelled = from.working_viscosity.box();
    if (working_viscosity.box() != modelled) working_viscosity = {backend, modelled};
    backend.for_each(modelled,
                     CopyValues<Real>{from.working_viscosity.view(), working_viscosity.view()});
    datum = from.datum;
  }

  /// Queues storing the same pressure less another datum.
  void rebase(Backend& backend, const Metric<Real>& metric, const PressureDatum& to) {
    backend.for_each(
        Box{{-1, -1}, box_of(metric.cells).end + Index{1, 1}},
        RebasePressure<Real>{metric, datum, to, pressure.view(), next_pressure.view()});
    datum = to;
  }

  FaceField<Real, Backend> velocity;
  Field<Real, Backend> pressure;  ///< Over the density and less `datum`, in the last stage.
  /// What a step with two projections starts from. After another such step it is a little ahead of
  /// that one's mean: `pressure` holds an error of the first stage, which would feed on itself.
  Field<Real, Backend> next_pressure;
  std::vector<Field<Real, Backend>> scalars;  ///< Each less its level.
  std::vector<double> levels;
  /// What rounding has kept from each scalar. It is empty until that creeps.
  std::vector<Field<Real, Backend>> residues;
  Field<Real, Backend> working_viscosity;  ///< The turbulence model's ν̃, if there is one.
  PressureDatum datum;
};

}  // namespace eddyline
