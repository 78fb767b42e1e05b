// The fields and the launches of steps in pseudo-time.
#pragma once

#include <array>
#include <cmath>
#include <functional>
#include <utility>

#include "compute/copy_values.hpp"
#include "flow/boundary/boundaries.hpp"
#include "flow/turbulence/eddy_viscosity_kernels.hpp"
#include "flow/turbulence/relaxation_kernels.hpp"
#include "flow/turbulence/relaxation_pace.hpp"

namespace eddyline {

/// The kernels of a turbulent flow that a step needs, for a velocity in one of two buffers.
template <class Real>
struct EddyKernels {
  PatchMask mask;
  OuterSlope<Real> outer;  ///< Only with transition.
  UpdateEddyViscosity<Real> update;
  FillEddyGhosts<Real> ghosts;
  TurbulentKernel<Real> stencils;
};

template <class Backend, class Real>
class Relaxation {
 public:
  /// Fields that hold nothing between steps in time.
  struct Scratch {
    FaceView<Real> tendency;
    FaceView<Real> conductance;
    FieldView<Real> working_tendency;
    FieldView<Real> working_change;
  };
  using KernelsOf = std::function<EddyKernels<Real>(const StageFields<Real>&)>;

  /// `now` has the state's velocity and pressure.
  Relaxation(Domain<Backend, Real>& domain, Boundaries<Backend, Real>& boundaries,
             const StageFields<Real>& now, FaceView<const Real> acceleration, Scratch scratch,
             KernelsOf kernels_of)
      : domain_(&domain),
        boundaries_(&boundaries),
        now_(now),
        acceleration_(acceleration),
        scratch_(scratch),
        kernels_of_(std::move(kernels_of)),
        pace_(backend(), row_of(1)),
        blown_(backend(), grid().cells()),
        recent_(backend(), grid().cells()),
        acting_(backend(), grid().corners().grown(1)),
        mean_(backend(), has_transition() ? grid().corners() : Box{}) {
    const std::array zeroed{scratch.conductance.x, scratch.conductance.y, scratch.working_change};
    for (const FieldView<Real> field : zeroed)
      backend().for_each(grid().corners(), FillValues<Real>{0, field});
    backend().for_each(grid().cells(),
                       CopyDisplacement<Real>{domain.geometry.mesh(), blown_.view()});
    backend().for_each(mean_[Axis::x].box(), CopyFaces<Real>{now.from, mean_.view()});
    round_ = backend().record([this] {
      for (int n = 1; n <= RelaxationPace::round; ++n) {
        queue_step(n % 2 == 1);
        if (has_transition() && n % steps_between_pulls == 0) queue_pull();
      }
    });
  }
  Relaxation(const Relaxation&) = delete;  // the graph points into this object
  Relaxation& operator=(const Relaxation&) = delete;

  /// Queues the steps. The last change of ν̃ is left to be taken.
  void advance(const RelaxationPace& pace) {
    const auto [nx, ny] = grid().extent();
    backend().for_each(pace_.box(),
                       FillValues<PseudoTime<Real>>{{static_cast<Real>(pace.speed),
                                                     static_cast<Real>(1 - 1.0 / greater(nx, ny))},
                                                    pace_.view()});
    for (int n = 0; n < pace.rounds; ++n) round_();
  }

 private:
  static constexpr int steps_between_pulls = 10;
  static_assert(RelaxationPace::round % 2 == 0, "a round must end in the state's buffer");

  [[nodiscard]] Backend& backend() const { return domain_->backend; }
  [[nodiscard]] const Grid& grid() const { return domain_->setup.grid; }

  [[nodiscard]] bool has_transition() const { return domain_->setup.has_transition(); }

  void queue_pull() {
    constexpr double rate = 6;  // in as many steps as there are cells along the grid
    const auto [nx, ny] = grid().extent();
    const auto share =
        static_cast<Real>(-std::expm1(-rate * steps_between_pulls / greater(nx, ny)));
    backend().for_each(grid().corners(), DampWaves<Real>{share, mean_.view(), now_.from});
  }

  void queue_step(bool from_state) {
    StageFields<Real> stage = now_;
    if (!from_state) std::swap(stage.from, stage.predicted);
    stage.to = stage.from;
    stage.pressure = acting_.view();
    const auto [mask, outer, update, ghosts, stencils] = kernels_of_(stage);
    const PseudoTime<Real>* pace = &pace_.view()(0, 0);
    const Box cells = grid().cells();
    if (has_transition()) backend().for_each(cells, mask, outer);
    backend().at_once(MaskedVisit<UpdateEddyViscosity<Real>>{cells, mask, update},
                      MaskedVisit<RelaxPressure<Real>>{
                          cells,
                          mask,
                          {stencils.meshes, pace, stage.from, scratch_.conductance, blown_.view(),
                           now_.pressure, recent_.view(), acting_.view()}});
    backend().at_once(Visit<FillEddyGhosts<Real>>{boundary_box(grid().extent()), ghosts},
                      boundaries_->filling(stage));
    const auto faces = [&]<Axis A>(const TurbulentKernel<Real>& kernel, PatchMask marks) {
      return MaskedVisit<RelaxVelocity<Real, A>>{
          {{}, cells.end + unit(A)},
          marks,
          {kernel, pace, acceleration_[A], stage.pressure, scratch_.tendency[A],
           scratch_.conductance[A], stage.predicted[A]}};
    };
    backend().at_once(
        faces.template operator()<Axis::x>(stencils, mask),
        faces.template operator()<Axis::y>(stencils, mask),
        MaskedVisit<RelaxWorking<Real>>{
            cells, mask, {stencils, pace, scratch_.working_tendency, scratch_.working_change}});
    boundaries_->impose(stage);
  }

  Domain<Backend, Real>* domain_;
  Boundaries<Backend, Real>* boundaries_;
  StageFields<Real> now_;
  FaceView<const Real> acceleration_;
  Scratch scratch_;
  KernelsOf kernels_of_;
  Field<PseudoTime<Real>, Backend> pace_;
  Field<Real, Backend> blown_;
  Field<Real, Backend> recent_;
  Field<Real, Backend> acting_;
  FaceField<Real, Backend> mean_;
  typename Backend::Graph round_;
};

}  // namespace eddyline
