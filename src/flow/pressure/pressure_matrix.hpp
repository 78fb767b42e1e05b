// The matrix of the pressure's equation: a conductance for each face, and the coarse levels that
// are made from those. Nothing else writes either.
#pragma once

#include <cstdint>
#include <optional>

#include "elliptic/pressure_solver.hpp"
#include "flow/boundary/boundaries.hpp"

namespace eddyline {

/// How much flows through a face for each unit of difference in the potential beside it.
template <class Real, class Mesh>
EDDY_KERNEL inline Real conductance(const Mesh& mesh, Axis axis, Index face, Real nu_dt) {
  return mesh.aperture(axis, face) * mobility(mesh, axis, face, nu_dt) *
         face_area(mesh, axis, face) * mesh.inverse_gap(axis, face);
}

/// For how long the walls' friction resists a projection. On the sides it is always as in the
/// stage.
enum class FrictionSpan : std::uint8_t {
  of_stage,
  given,
  /// Given, for coarse levels that must serve while walls move on. A face that is barely open may
  /// soon be wide open, and a coarse cell that hung by it alone would then get a wild correction.
  predicted,
};

template <class Real>
struct SetConductances {
  static constexpr bool has_graded_form = true;

  AnyMesh<Real> mesh;
  FieldView<const BoundaryFace> boundary;
  const Stage<Real>* stage;
  FrictionSpan friction;
  Real given_nu_dt;
  FaceView<Real> conductances;

  EDDY_KERNEL void operator()(Index /*at*/, Plain /*form*/) const {}
  EDDY_KERNEL void operator()(Index /*at*/, Graded /*form*/) const {}
  EDDY_KERNEL void operator()(Index at, Marked /*form*/) const { (*this)(at); }
  EDDY_KERNEL void operator()(Index at) const {
    conductances.x(at) = of_face(Axis::x, at);
    conductances.y(at) = of_face(Axis::y, at);
  }

  [[nodiscard]] EDDY_KERNEL Real of_face(Axis axis, Index face) const {
    const Axis along = other(axis);
    const bool is_on_side = is_on_boundary(mesh, axis, face) && face[along] < mesh.cells[along];
    const Real nu_dt = is_on_side || friction == FrictionSpan::of_stage
                           ? stage->dissipation.viscosity * stage->implicit_dt
                           : given_nu_dt;
    const Real own = conductance(mesh, axis, face, nu_dt);
    if (is_on_side) {
      // A pressure is given on the face itself, half a cell from the centre.
      const int side = 2 * static_cast<int>(axis) + (face[axis] > 0 ? 1 : 0);
      return is_open(boundary(face[along], side).type) ? 2 * own : 0;
    }
    if (friction != FrictionSpan::predicted || own == 0) return own;
    constexpr Real least_share = 0.25;
    const Real half_open_friction = 8 * nu_dt / square(mesh.width(along, face));
    return greater(own, least_share * face_area(mesh, axis, face) * mesh.inverse_gap(axis, face) /
                            (1 + half_open_friction));
  }
};

template <class Backend, class Real>
class PressureMatrix {
 public:
  /// The arguments must outlive it.
  PressureMatrix(Domain<Backend, Real>& domain, Boundaries<Backend, Real>& boundaries)
      : domain_(&domain),
        boundary_(boundaries.sides().faces),
        solver_(domain.backend, domain.setup.grid, open_ends(domain)) {}

  [[nodiscard]] PressureSolver<Backend, Real>& solver() { return solver_; }

  /// ν times the span of friction that the coarse levels should be built for: between none and the
  /// most in any stage. That is more in implicit steps of about `typical_dt`, if that is not 0.
  [[nodiscard]] double typical_friction(bool implicit, double typical_dt) const {
    constexpr double typical_viscous_number = 0.02;
    constexpr double typical_share = 0.2;  // of a step, for which a stage is implicit
    const FlowSetup& setup = domain_->setup;
    if (setup.bodies.empty() || (!implicit && !domain_->moving)) return 0;
    return typical_dt > 0 ? setup.fluid.viscosity * typical_share * typical_dt
                          : typical_viscous_number * square(setup.grid.smallest_width());
  }
  [[nodiscard]] bool is_built_for(double nu_dt) const { return built_for_ == nu_dt; }

  /// Builds all levels, in a stage that spans no time. Recorded solves are then void.
  void build(const Stage<Real>* instant, double nu_dt) {
    built_for_ = nu_dt;
    domain_->backend.for_each(domain_->setup.grid.corners(),
                              setter(instant, FrictionSpan::given, nu_dt));
    if (domain_->walls_cross_cells() || has_porous_zones(domain_->setup))
      return coarsen_around_walls();
    // Sliding walls change the finest level in each stage. And where inflows must cancel, an
    // elimination would leave all of their rounding in one cell.
    const bool iterates = domain_->moving || !domain_->layout.balances.empty();
    const Direct direct = nu_dt == 0 ? Direct::any : Direct::coarse;
    solver_.coarsen(iterates ? Direct::none : direct);
  }

  // The rest only queue work.

  /// Sets the finest level near walls.
  void set_friction(const Stage<Real>* stage, FrictionSpan friction = FrictionSpan::of_stage,
                    double nu_dt = 0) {
    domain_->backend.for_each(domain_->geometry.window(), domain_->geometry.mask(),
                              setter(stage, friction, nu_dt));
  }
  /// The same as a kernel, for a launch that is there anyway.
  [[nodiscard]] SetConductances<Real> setter(const Stage<Real>* stage,
                                             FrictionSpan friction = FrictionSpan::of_stage,
                                             double nu_dt = 0) {
    return {domain_->geometry.mesh(), boundary_, stage, friction, static_cast<Real>(nu_dt),
            solver_.conductances()};
  }

  /// Walls that cross cells need these two at the start of each step.
  void predict_coefficients(const Stage<Real>* stage) {
    domain_->recut->launch_near_walls(setter(stage, FrictionSpan::predicted, *built_for_));
  }
  void coarsen_around_walls() { solver_.coarsen_around(domain_->geometry.mask()); }

  /// Porous zones need this after set_friction(), since their conductances go by the stage's span.
  void follow_zones() {
    if (has_porous_zones(domain_->setup)) coarsen_around_walls();
  }

 private:
  /// None unless all conductances are those of open fluid.
  static std::optional<OpenEnds> open_ends(const Domain<Backend, Real>& domain) {
    const std::optional<bool> bottom =
        domain.layout.is_open_all_along(Side::bottom, domain.setup.grid);
    const std::optional<bool> top = domain.layout.is_open_all_along(Side::top, domain.setup.grid);
    if (!domain.setup.bodies.empty() || has_porous_zones(domain.setup) || !bottom || !top)
      return std::nullopt;
    return OpenEnds{*bottom, *top};
  }

  Domain<Backend, Real>* domain_;
  FieldView<const BoundaryFace> boundary_;
  PressureSolver<Backend, Real> solver_;
  std::optional<double> built_for_;
};

}  // namespace eddyline
