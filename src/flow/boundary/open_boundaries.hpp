// The pressure on the `outflow` and `pressure` boundaries.
#pragma once

#include <algorithm>
#include <vector>

#include "compute/memory.hpp"
#include "flow/boundary/open_boundary_kernels.hpp"

namespace eddyline {

template <class Backend, class Real>
class OpenBoundaries {
 public:
  OpenBoundaries(Backend& backend, const FlowSetup& setup, OutletLayout layout,
                 BoundaryKernel<Real> sides, const BoundaryPrograms* programs,
                 UpstreamFlow& upstream)
      : backend_(&backend),
        setup_(&setup),
        layout_(std::move(layout)),
        sides_(sides),
        programs_(programs),
        count_(std::ranges::count_if(setup.boundaries, is_open, &Boundary::type)),
        faces_(backend, boundary_box(setup.grid.extent())),
        steps_(backend, layout_.steps),
        openings_(backend, layout_.openings),
        rises_(backend, layout_.steps.size()),
        profile_(backend, faces_.box()),
        inlets_(backend, layout_.inlets),
        measured_(backend, layout_.inlets.size()),
        upstream_(&upstream),
        upstream_speeds_(backend, layout_.inlets.size()) {
    faces_.upload(layout_.faces.data());
    backend.synchronize();
  }

  [[nodiscard]] bool vary_in_time() const {
    return count_ > 0 &&
           (layout_.profile_varies || inlets_.size() > 0 || setup_->forcing.varies_in_time());
  }
  [[nodiscard]] bool profile_varies() const { return layout_.profile_varies; }
  [[nodiscard]] const OutletLayout& layout() const { return layout_; }

  // These three only queue work.

  /// Finds the pressure along each opening that balances an acceleration.
  void integrate(FaceView<const Real> acceleration) {
    if (steps_.size() == 0) return;
    using Kernel = IntegrateAlongOpenings<Real>;
    backend_->for_each_team(
        Kernel::teams(openings_.size(), steps_.size()),
        Kernel{openings_.data(), steps_.data(), acceleration, rises_.data(), profile_.view()});
  }

  void evaluate(const Stage<Real>* stage) {
    if (count_ == 0) return;
    backend_->for_each(faces_.box(), EvaluatePressures<Real>{
                                         sides_, programs_, stage, setup_->fluid.density,
                                         faces_.view(), profile_.view(), upstream_speeds_.data()});
  }

  void measure(const Stage<Real>* stage, FaceView<const Real> velocity) {
    if (inlets_.size() == 0) return;
    backend_->for_each(row_of(inlets_.size()),
                       MeasureInlets<Real>{sides_, inlets_.data(), faces_.view(), stage, velocity,
                                           measured_.data()});
  }

  // The rest go by the last measurement, and are for when the back end has synchronized.

  /// The flow upstream has the scene's initial profile, unless the run starts from another.
  void start() {
    if (setup_->initial.from.flow) {
      resume(0);
      return;
    }
    std::vector<double> profile;
    for (const Index at : layout_.inlets) {
      const BoundaryPlace place(at, setup_->grid.extent());
      const Point point =
          point_on(place.side, setup_->grid, setup_->grid[place.tangent].center(at.i));
      profile.push_back(place.inward * setup_->initial.velocity[place.normal](point.x, point.y, 0));
    }
    upstream_->start(measured_.span(), profile);
    hand_over(0);
  }

  /// Goes on with the flow upstream, or starts one if that does not suit these faces.
  void resume(double time) {
    if (!upstream_->fits(layout_.inlets.size())) upstream_->start(measured_.span());
    hand_over(time);
  }

  /// Starts it anew from the flow that enters.
  void restart(double time) {
    upstream_->start(measured_.span());
    hand_over(time);
  }

  void advance(double time, double dt, const EnergyLosses& losses) {
    if (inlets_.size() == 0) return;
    upstream_->advance(before_, measured_.span(), dt);
    // The flow through a lone open boundary is given by the others, and cannot run away.
    if (count_ > 1) upstream_->limit_energy(measured_.span(), losses);
    hand_over(time);
  }

 private:
  void hand_over(double time) {
    before_.assign(measured_.span().begin(), measured_.span().end());
    upstream_->write(time, upstream_speeds_.span());
  }

  Backend* backend_;
  const FlowSetup* setup_;
  OutletLayout layout_;
  BoundaryKernel<Real> sides_;
  const BoundaryPrograms* programs_;
  std::ptrdiff_t count_;
  Field<OpenFace, Backend> faces_;

  Array<ProfileStep, Backend> steps_;
  Array<Box, Backend> openings_;
  Array<double, Backend> rises_;
  Field<double, Backend> profile_;

  Array<Index, Backend> inlets_;
  Pinned<InletFace, Backend> measured_;
  std::vector<InletFace> before_;  // the step in hand
  UpstreamFlow* upstream_;
  Pinned<UpstreamSpeed, Backend> upstream_speeds_;
};

}  // namespace eddyline
