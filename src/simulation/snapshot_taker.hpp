// Brings the staggered fields to cell centres, and down to the host.
#pragma once

#include <memory>
#include <span>
#include <utility>

#include "compute/pinned_pool.hpp"
#include "flow/flow.hpp"
#include "simulation/snapshot.hpp"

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
    centered.u(at) = if_wet((velocity.x(at) + velocity.x(at.i + 1, at.j)) / 2);
    centered.v(at) = if_wet((velocity.y(at) + velocity.y(at.i, at.j + 1)) / 2);
    centered.pressure(at) = if_wet(density * pressure(at));
    centered.vorticity(at) = if_wet(cell_vorticity(meshes[form], velocity, at));
    centered.solid(at) = 1 - fluid;
  }
};

template <class Backend, class Real>
class SnapshotTaker {
 public:
  SnapshotTaker(Backend& backend, const FlowSetup& setup, const Flow<Backend, Real>& flow)
      : backend_(&backend),
        setup_(&setup),
        flow_(&flow),
        fields_{{backend, cells()},
                {backend, cells()},
                {backend, cells()},
                {backend, cells()},
                {backend, cells()}},
        pool_(backend, variable_count * cells().extent().count()) {}

  SnapshotOn<Backend, Real> take() {
    const auto view = [](auto& field) { return field.view(); };
    if (taken_step_ != flow_->report().step) {
      taken_step_ = flow_->report().step;
      backend_->for_each(
          cells(), flow_->geometry().mask(),
          CenterFields<Real>{flow_->geometry().forms(), static_cast<Real>(setup_->fluid.density),
                             flow_->state().velocity.view(), flow_->state().pressure.view(),
                             each_of(fields_, view)});
    }
    return {backend_, flow_->report().time, &setup_->grid, &setup_->bodies,
            each_of(std::as_const(fields_), view)};
  }

  HostSnapshot download() {
    const double time = take().time;
    const auto buffer = pool_.borrow();
    std::span<Real> free = buffer->span();
    const auto fields = each_of(fields_, [&](const Field<Real, Backend>& field) {
      const std::span<Real> part = free.first(cells().extent().count());
      free = free.subspan(part.size());
      field.download(part.data());
      return std::as_bytes(part);
    });
    backend_->synchronize();
    const Precision precision =
        sizeof(Real) == 4 ? Precision::single_precision : Precision::double_precision;
    return {time, cells().extent(), precision, fields, buffer, setup_->grid};
  }

 private:
  static constexpr int variable_count = sizeof(Variables<char>);

  template <class Fields, class Map>
  static auto each_of(Fields& all, const Map& map) -> Variables<decltype(map(all.u))> {
    return {map(all.u), map(all.v), map(all.pressure), map(all.vorticity), map(all.solid)};
  }

  [[nodiscard]] Box cells() const { return setup_->grid.cells(); }

  Backend* backend_;
  const FlowSetup* setup_;
  const Flow<Backend, Real>* flow_;
  Variables<Field<Real, Backend>> fields_;
  PinnedPool<Real, Backend> pool_;
  std::int64_t taken_step_ = -1;
};

}  // namespace eddyline
