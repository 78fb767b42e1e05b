// The sides of the domain.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <vector>

#include "compute/jobs.hpp"
#include "flow/boundary/boundary_kernels.hpp"
#include "flow/boundary/open_boundaries.hpp"
#include "flow/stepping/workspace.hpp"

namespace eddyline {

template <class Backend, class Real>
class Boundaries {
 public:
  /// The arguments must outlive them.
  Boundaries(const Domain<Backend, Real>& domain, const Controls<Backend, Real>& controls,
             const Surroundings& surroundings, UpstreamFlow& upstream)
      : backend_(&domain.backend),
        setup_(&domain.setup),
        mesh_(domain.geometry.mesh()),
        velocities_vary_(
            std::ranges::any_of(setup_->boundaries, &Boundary::velocity_varies_in_time)),
        balances_(domain.layout.balances),
        programs_(*backend_, programs_of(setup_->boundaries, controls)),
        chunks_(*backend_, cut_into_chunks(domain.layout.stretches)),
        faces_(*backend_, boundary_box(setup_->grid.extent())),
        values_(*backend_, faces_.box()),
        pieces_(*backend_, domain.layout.pieces),
        inflows_(*backend_, domain.layout.pieces.size()),
        imbalances_(*backend_, balances_.size()),
        sums_(*backend_, chunks_.size()),
        open_(*backend_, *setup_,
              {*setup_, surroundings, domain.layout, domain.geometry.open_faces()}, sides(),
              programs_.data(), upstream) {
    faces_.upload(domain.layout.faces.data());
    backend_->for_each(row_of(pieces_.size()), TrimPieces<Real>{mesh_, pieces_.data()});
    backend_->synchronize();
  }

  [[nodiscard]] bool velocities_vary() const { return velocities_vary_; }
  [[nodiscard]] bool vary_in_time() const { return velocities_vary_ || open_.vary_in_time(); }
  [[nodiscard]] BoundaryKernel<Real> sides() {
    return {mesh_, faces_.view(), values_.view(), pieces_.data(), inflows_.data()};
  }
  [[nodiscard]] OpenBoundaries<Backend, Real>& open() { return open_; }
  [[nodiscard]] const OpenBoundaries<Backend, Real>& open() const { return open_; }

  /// Takes the values that vary.
  void update(const StageFields<Real>& stage) {
    if (velocities_vary_ || stage.starts_ramp) evaluate_velocities(stage);
    if (open_.vary_in_time()) open_.evaluate(stage.values);
    // The velocity's ghosts stay those of the stage's start, which is when its tendency is taken.
    if (vary_in_time() && !stage.is_implicit)
      fill_up_to(Filler::of_pressure, {sides(), stage.from, stage.pressure, {}, true});
  }

  void evaluate_velocities(const StageFields<Real>& stage) {
    backend_->for_each(runs_over_sides(2),
                       EvaluateVelocities<Real>{sides(), programs_.data(), stage.values,
                                                stage.starts_ramp, stage.from});
    for (int balance = 0; balance < static_cast<int>(balances_.size()); ++balance) {
      backend_->reduce(faces_.box(), MeasureImbalance<Real>{sides(), balance, imbalances_.data()});
    }
  }

  /// On the prediction.
  [[nodiscard]] ImposeBoundaries<Real> imposition(const StageFields<Real>& stage) {
    return {sides(), imbalances_.data(), stage.values, stage.predicted};
  }
  void impose(const StageFields<Real>& stage) {
    backend_->for_each(faces_.box(), imposition(stage));
  }

  /// At a stage's end. After the last of a step with two projections, the state has two pressures.
  void fill_ghosts(const StageFields<Real>& stage, FlowFields<Backend, Real>& state) {
    if (stage.correction == Correction::last_cycle) return fill_ghosts(state);
    const auto [box, filler] = filling(stage);
    backend_->for_each(box, filler);
  }
  /// Of a stage's last velocity and its pressure.
  [[nodiscard]] Visit<FillGhosts<Real>> filling(const StageFields<Real>& stage) {
    return {runs_over_sides(Filler::across_side + 1), {sides(), stage.to, stage.pressure}};
  }
  void fill_ghosts(FlowFields<Backend, Real>& state) {
    fill_up_to(Filler::of_next_pressure,
               {sides(), state.velocity.view(), state.pressure.view(), state.next_pressure.view()});
  }
  /// By the values of a stage's start.
  void fill_pressure_ghosts(FlowFields<Backend, Real>& state) {
    fill_up_to(Filler::of_pressure,
               {sides(), state.velocity.view(), state.pressure.view(), {}, true});
  }

  [[nodiscard]] Reductions<Backend, MeasureBoundaries<Real>> measurement(
      const FlowFields<Backend, Real>& state) {
    return {&chunks_, {sides(), state.velocity.view(), state.pressure.view(), sums_.data()}};
  }

  /// As last measured.
  void read(const PressureDatum& datum, std::vector<BoundaryFlux>& fluxes) const {
    fluxes.clear();
    for (std::size_t n = 0; const Boundary& boundary : setup_->boundaries) {
      const BoundarySums sums = sums_of(n++);
      BoundaryFlux& flux = fluxes.emplace_back(BoundaryFlux{sums.flow_rate});
      if (sums.length == 0) continue;
      const Point middle = point_on(boundary.side, setup_->grid, sums.place / sums.length);
      flux.pressure = setup_->fluid.density * (sums.pressure / sums.length + datum.at(middle));
    }
  }

  /// The kinetic energy that leaves the domain in unit time, over the density.
  [[nodiscard]] double leaving_energy() const {
    double sum = 0;
    for (std::size_t n = 0; n < setup_->boundaries.size(); ++n) {
      if (setup_->boundaries[n].type != BoundaryType::periodic) sum += sums_of(n).leaving_energy;
    }
    return sum;
  }

  /// Throws if, by the values last evaluated, fluid is forced into or out of a closed region.
  void check_balance(double time) const {
    constexpr double grid_error = 0.02;  // bodies cover inflows only as well as the grid sees them
    for (std::size_t balance = 0; balance < balances_.size(); ++balance) {
      if (std::abs(imbalances_[balance]) <= grid_error) continue;
      const Boundary& inflow = setup_->boundaries[balances_[balance]];
      throw SetupError(
          fmt::format("boundaries.{}", name_of(inflow.side)),
          fmt::format(
              "the flow through '{}' has nowhere to {}{}: no outflow or pressure boundary can "
              "be reached from it. Add one, or make the inflows cancel",
              inflow.name, imbalances_[balance] > 0 ? "go" : "come from",
              time > 0 ? fmt::format(" at t = {:g}", time) : ""));
    }
  }

 private:
  using Filler = FillGhosts<Real>;

  [[nodiscard]] Box runs_over_sides(int count) const {
    return box_of({faces_.box().extent().nx, faces_.box().extent().ny * count});
  }
  void fill_up_to(typename Filler::Part last, const Filler& filler) {
    backend_->for_each(runs_over_sides(last + 1), filler);
  }

  static std::vector<BoundaryPrograms> programs_of(const std::vector<Boundary>& boundaries,
                                                   const Controls<Backend, Real>& controls) {
    std::vector<BoundaryPrograms> programs;
    programs.reserve(boundaries.size());
    for (const Boundary& boundary : boundaries) {
      const Axis normal = normal_of(boundary.side);
      programs.push_back(
          {{controls.program(boundary.velocity.x), controls.program(boundary.velocity.y)},
           controls.program(boundary.pressure),
           boundary.velocity[normal].depends_on(normal == Axis::x ? Variable::y : Variable::x)});
    }
    return programs;
  }

  /// A GPU measures each with one block, and a long side would keep the whole step waiting.
  std::vector<Box> cut_into_chunks(const std::vector<Box>& stretches) {
    constexpr int pieces_in_chunk = 256;
    std::vector<Box> chunks;
    first_chunks_ = {0};
    for (const Box& stretch : stretches) {
      for (int first = stretch.begin.i; first < stretch.end.i; first += pieces_in_chunk)
        chunks.push_back({{first, 0}, {std::min(first + pieces_in_chunk, stretch.end.i), 1}});
      first_chunks_.push_back(static_cast<int>(chunks.size()));
    }
    return chunks;
  }

  [[nodiscard]] BoundarySums sums_of(std::size_t boundary) const {
    const auto all = sums_.span().begin();
    return std::accumulate(all + first_chunks_[boundary], all + first_chunks_[boundary + 1],
                           BoundarySums{});
  }

  Backend* backend_;
  const FlowSetup* setup_;
  AnyMesh<Real> mesh_;
  bool velocities_vary_;
  std::vector<int> balances_;
  Array<BoundaryPrograms, Backend> programs_;
  std::vector<int> first_chunks_;  // of each boundary, and one past the last
  Array<Box, Backend> chunks_;
  Field<BoundaryFace, Backend> faces_;
  Field<BoundaryValues<Real>, Backend> values_;
  Array<BoundaryPiece, Backend> pieces_;
  Array<Real, Backend> inflows_;
  Pinned<Real, Backend> imbalances_;
  Pinned<BoundarySums, Backend> sums_;
  OpenBoundaries<Backend, Real> open_;
};

}  // namespace eddyline
