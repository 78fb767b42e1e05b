// Brings the staggered fields to cell centres, and down to the host.
#pragma once

#include <cstddef>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "compute/pinned_pool.hpp"
#include "flow/flow.hpp"
#include "setup/field_variables.hpp"
#include "simulation/simulation.hpp"

namespace eddyline {

template <class Real>
struct CenterFields {
  MeshForms<Real> meshes;
  Real density;
  FaceView<const Real> velocity;
  FieldView<const Real> pressure;
  Variables<FieldView<Real>> centered;

  template <class Form>
  EDDY_KERNEL void operator()(Index at, Form form) const {
    const Real fluid = fluid_fraction(meshes[form], at);
    const auto if_wet = [&](Real value) EDDY_INLINE { return choose(fluid > 0, value, Real{0}); };
    const auto component = [&](Axis axis) EDDY_INLINE {
      const Index next = at + unit(axis);
      const auto& mesh = meshes[form];
      return choose(fluid > 0, velocity[axis](at) + velocity[axis](next),
                    mesh.wall_velocity(axis, at) + mesh.wall_velocity(axis, next)) /
             2;
    };
    centered.u(at) = component(Axis::x);
    centered.v(at) = component(Axis::y);
    centered.pressure(at) = if_wet(density * pressure(at));
    centered.vorticity(at) = if_wet(cell_vorticity(meshes[form], velocity, at));
    centered.solid(at) = 1 - fluid;
  }
};

template <class Real>
struct AddDatum {
  Metric<Real> metric;
  WidePoint<Real> gradient;
  WidePoint<Real> origin;
  Wide<Real> level;
  FieldView<const Real> solid;
  FieldView<Real> pressure;

  EDDY_KERNEL void operator()(Index at) const {
    const auto along = [&](Axis axis) EDDY_INLINE {
      return gradient[axis] * (metric.center(axis, at) - origin[axis]);
    };
    if (solid(at) < 1) pressure(at) += narrow(level + (along(Axis::x) + along(Axis::y)));
  }
};

template <class Real>
struct ShowScalar {
  FieldView<const Real> solid;
  FieldView<const Real> stored;
  Real level;
  FieldView<Real> shown;

  EDDY_KERNEL void operator()(Index at) const {
    shown(at) = choose(solid(at) < 1, stored(at) + level, Real{0});
  }
};

/// It serves any flow on a grid of its extent.
template <class Backend, class Real>
class SnapshotTaker {
 public:
  SnapshotTaker(Backend& backend, const FlowSetup& setup)
      : backend_(&backend),
        cells_(setup.grid.cells()),
        fields_{{backend, cells_},
                {backend, cells_},
                {backend, cells_},
                {backend, cells_},
                {backend, cells_}} {
    while (scalars_.size() < setup.scalars.size()) scalars_.emplace_back(backend, cells_);
  }

  [[nodiscard]] Extent extent() const { return cells_.extent(); }
  /// Call it whenever the flow has changed.
  void outdate() { current_ = false; }

  SnapshotOn<Backend, Real> take(const Flow<Backend, Real>& flow, const std::vector<Body>& bodies) {
    const auto view = [](auto& field) { return field.view(); };
    const FlowSetup& setup = flow.setup;
    const PressureDatum& datum = flow.state.datum;
    const Levels levels = levels_kept_apart(flow);
    if (!current_) {
      backend_->for_each(
          cells_, flow.domain.geometry.mask(),
          CenterFields<Real>{flow.domain.geometry.forms(), static_cast<Real>(setup.fluid.density),
                             flow.state.velocity.view(), flow.state.pressure.view(),
                             each_of(fields_, view)});
      if (flow.spectral)
        flow.spectral->copy_centers({fields_.u.view(), fields_.v.view()}, fields_.vorticity.view());
      const double level = setup.fluid.density * datum.level - levels.pressure;
      if (datum.gradient() != Point{} || level != 0) {
        backend_->for_each(cells_,
                           AddDatum<Real>{flow.domain.geometry.metric(),
                                          widened<Real>(datum.gradient() * setup.fluid.density),
                                          widened<Real>(datum.origin), Wide<Real>(level),
                                          fields_.solid.view(), fields_.pressure.view()});
      }
      for (std::size_t n = 0; n < setup.scalars.size(); ++n) {
        backend_->for_each(
            cells_, ShowScalar<Real>{fields_.solid.view(), flow.state.scalars[n].view(),
                                     static_cast<Real>(flow.state.levels[n] - levels.scalars[n]),
                                     scalars_[n].view()});
        flow.scalars->show_conductors(static_cast<int>(n), levels.scalars[n], scalars_[n].view());
      }
      if (flow.domain.moving) placed_ = placed_bodies(bodies, flow.state.report);
      current_ = true;
    }
    SnapshotOn<Backend, Real> snapshot{backend_, flow.state.report.time, &setup.grid,
                                       flow.domain.moving ? &placed_ : &setup.bodies,
                                       each_of(std::as_const(fields_), view)};
    for (const auto& scalar : scalars_) snapshot.scalars.push_back(scalar.view());
    snapshot.levels = levels;
    return snapshot;
  }

  HostSnapshot download(const Flow<Backend, Real>& flow, const std::vector<Body>& bodies,
                        FieldVariables variables, DyeView dye) {
    const SnapshotOn<Backend, Real> now = take(flow, bodies);
    variables = now.levels.needed_for(variables);
    if (!chooses(variables, FieldVariable::dye)) dye = {};
    const Extent dye_cells{extent().nx * dye.refinement, extent().ny * dye.refinement};
    const std::size_t count = variables.size() - (chooses(variables, FieldVariable::dye) ? 1 : 0);
    const auto buffer =
        borrow(dye_cells.count() * sizeof(Dye) + count * extent().count() * sizeof(Real));
    std::span<std::byte> free = buffer->span();
    const std::span<const Dye> dye_rows = fetch(dye.cells, dye_cells, free);  // the widest aligned
    const auto if_asked = [&](FieldVariable variable, FieldView<const Real> field) {
      return std::as_bytes(fetch(field, chooses(variables, variable) ? extent() : Extent{}, free));
    };
    const Variables<std::span<const std::byte>> fields{
        if_asked(FieldVariable::u, now.fields.u), if_asked(FieldVariable::v, now.fields.v),
        if_asked(FieldVariable::pressure, now.fields.pressure),
        if_asked(FieldVariable::vorticity, now.fields.vorticity),
        if_asked(FieldVariable::solid, now.fields.solid)};
    std::vector<std::span<const std::byte>> scalars;
    scalars.reserve(now.scalars.size());
    for (std::size_t n = 0; n < now.scalars.size(); ++n) {
      scalars.push_back(if_asked(variable_of_scalar(n), now.scalars[n]));
    }
    backend_->synchronize();
    const Precision precision =
        sizeof(Real) == 4 ? Precision::single_precision : Precision::double_precision;
    return {now.time,  extent(), precision,      fields,  buffer,
            *now.grid, dye_rows, dye.refinement, scalars, now.levels};
  }

 private:
  /// Those that would leave fewer than four digits of what varies.
  static Levels levels_kept_apart(const Flow<Backend, Real>& flow) {
    const auto kept = [](double level, double spread) {
      constexpr double most_spreads = 1000;
      return sizeof(Real) < sizeof(double) && spread > 0 && std::abs(level) > most_spreads * spread
                 ? level
                 : 0;
    };
    const StepReport& report = flow.state.report;
    const double density = flow.setup.fluid.density;
    // A fluid that is at rest may yet have differences of pressure.
    Levels levels{density * kept(flow.state.datum.level,
                                 square(report.max_speed) + std::numeric_limits<double>::min()),
                  {}};
    for (std::size_t n = 0; const ScalarReport& scalar : report.scalars)
      levels.scalars.push_back(kept(flow.state.levels[n++], scalar.highest - scalar.lowest));
    return levels;
  }

  std::shared_ptr<Pinned<std::byte, Backend>> borrow(std::size_t bytes) {
    if (!pool_ || bytes != pooled_bytes_) pool_.emplace(*backend_, bytes);
    pooled_bytes_ = bytes;
    return pool_->borrow();
  }

  /// Queues a copy to the front of `free`, which then begins after it.
  template <class T>
  std::span<const T> fetch(FieldView<const T> field, Extent cells, std::span<std::byte>& free) {
    if (cells.count() == 0) return {};
    void* const to = free.data();
    const std::size_t row_bytes = cells.nx * sizeof(T);
    const auto rows = static_cast<std::size_t>(cells.ny);
    backend_->copy_rows({to, row_bytes, &field(0, 0), field.pitch_bytes(), row_bytes, rows});
    free = free.subspan(row_bytes * rows);
    return {static_cast<const T*>(to), rows * cells.nx};
  }

  template <class Fields, class Map>
  static auto each_of(Fields& all, const Map& map) -> Variables<decltype(map(all.u))> {
    return {map(all.u), map(all.v), map(all.pressure), map(all.vorticity), map(all.solid)};
  }

  Backend* backend_;
  Box cells_;
  Variables<Field<Real, Backend>> fields_;
  std::vector<Field<Real, Backend>> scalars_;
  std::vector<Body> placed_;
  std::optional<PinnedPool<std::byte, Backend>> pool_;
  std::size_t pooled_bytes_ = 0;
  bool current_ = false;
};

}  // namespace eddyline
