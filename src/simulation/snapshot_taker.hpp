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

/// It serves any flow on a grid of its extent.
template <class Backend, class Real>
class SnapshotTaker {
 public:
  SnapshotTaker(Backend& backend, Extent extent)
      : backend_(&backend),
        cells_(box_of(extent)),
        fields_{{backend, cells_},
                {backend, cells_},
                {backend, cells_},
                {backend, cells_},
                {backend, cells_}},
        pool_(backend, variable_count * extent.count()) {}

  [[nodiscard]] Extent extent() const { return cells_.extent(); }
  /// Call it whenever the flow has changed.
  void outdate() { current_ = false; }

  SnapshotOn<Backend, Real> take(const Flow<Backend, Real>& flow) {
    const auto view = [](auto& field) { return field.view(); };
    const FlowSetup& setup = *flow.setup();
    if (!current_) {
      backend_->for_each(
          cells_, flow.geometry().mask(),
          CenterFields<Real>{flow.geometry().forms(), static_cast<Real>(setup.fluid.density),
                             flow.state().velocity.view(), flow.state().pressure.view(),
                             each_of(fields_, view)});
      current_ = true;
    }
    return {backend_, flow.report().time, &setup.grid, &setup.bodies,
            each_of(std::as_const(fields_), view)};
  }

  HostSnapshot download(const Flow<Backend, Real>& flow) {
    const double time = take(flow).time;
    const auto buffer = pool_.borrow();
    std::span<Real> free = buffer->span();
    const auto fields = each_of(fields_, [&](const Field<Real, Backend>& field) {
      const std::span<Real> part = free.first(extent().count());
      free = free.subspan(part.size());
      field.download(part.data());
      return std::as_bytes(part);
    });
    backend_->synchronize();
    const Precision precision =
        sizeof(Real) == 4 ? Precision::single_precision : Precision::double_precision;
    return {time, extent(), precision, fields, buffer, flow.setup()->grid};
  }

 private:
  static constexpr int variable_count = sizeof(Variables<char>);

  template <class Fields, class Map>
  static auto each_of(Fields& all, const Map& map) -> Variables<decltype(map(all.u))> {
    return {map(all.u), map(all.v), map(all.pressure), map(all.vorticity), map(all.solid)};
  }

  Backend* backend_;
  Box cells_;
  Variables<Field<Real, Backend>> fields_;
  PinnedPool<Real, Backend> pool_;
  bool current_ = false;
};

}  // namespace eddyline
