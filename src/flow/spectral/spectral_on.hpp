// The Spectral of one back end and precision.
#pragma once

#include <array>
#include <deque>
#include <memory>
#include <vector>

#include "compute/jobs.hpp"
#include "flow/spectral/spectral_kernels.hpp"

namespace eddyline {

/// By Lagrange's polynomials through the centres around a site. Index {site, quantity}.
template <class Real>
struct SampleCenters {
  static constexpr int points = 8;
  static constexpr int quantities = 4;

  Extent cells;
  Point low;
  Point size;  ///< Of a cell.
  double density;
  std::array<FieldView<const Real>, quantities> fields;  ///< In the order of a Sample.
  const Site* sites;
  Sample* samples;

  struct Stencil {
    int first;
    std::array<double, points> weights;
  };

  EDDY_KERNEL void operator()(Index at) const {
    const Stencil x = stencil(Axis::x, sites[at.i].readings[0].at);
    const Stencil y = stencil(Axis::y, sites[at.i].readings[0].at);
    double sum = 0;
    for (int j = 0; j < points; ++j) {
      for (int i = 0; i < points; ++i)
        sum += x.weights[i] * y.weights[j] *
               fields[at.j](wrapped(x.first + i, cells.nx), wrapped(y.first + j, cells.ny));
    }
    Sample& sample = samples[at.i];
    if (at.j == 0) sample.u = sum;
    if (at.j == 1) sample.v = sum;
    if (at.j == 2) sample.pressure = density * sum;
    if (at.j == 3) sample.vorticity = sum;
  }

  [[nodiscard]] EDDY_KERNEL Stencil stencil(Axis axis, Point at) const {
    const double place = (at[axis] - low[axis]) / size[axis] - 0.5;
    Stencil result{static_cast<int>(std::floor(place)) + 1 - points / 2, {}};
    EDDY_UNROLL
    for (int n = 0; n < points; ++n) {
      result.weights[n] = 1;
      EDDY_UNROLL
      for (int other = 0; other < points; ++other) {
        if (other != n) result.weights[n] *= (place - (result.first + other)) * (1.0 / (n - other));
      }
    }
    return result;
  }
};

template <class Backend, class Real>
class SpectralOn final : public Spectral<Backend, Real> {
 public:
  SpectralOn(Backend& backend, const FlowSetup& setup, FlowFields<Backend, Real>& state,
             const PerAxis<RowPlan>& plans)
      : backend_(&backend),
        setup_(&setup),
        state_(&state),
        lines_{{backend, plans.x}, {backend, plans.y}},
        columns_(backend, columns_of(plans.x)),
        waves_(backend, cells()),
        forcing_waves_(backend, setup.forcing.varies_in_time() ? cells() : Box{}),
        mean_energy_(backend, 1),
        integrals_(backend, 1) {
    for (const Axis axis : {Axis::x, Axis::y}) {
      const GridAxis& line = setup.grid[axis];
      tables_[axis] = {
          {numbers_.emplace_back(backend, Waves<Real>::tabulate(plans[axis], line)).data(),
           line.cells()}};
    }
    const auto field = [&](Box box) { return fields_.emplace_back(backend, box).view(); };
    const auto spectrum = [&] { return Spectrum<Real>{field(modes()), field(modes())}; };
    spectra_ = {spectrum(), spectrum(), spectrum(), spectrum(), spectrum(), spectrum()};
    centers_ = {{field(cells()), field(cells())}, field(cells())};
  }

  void take_forcing(FaceView<const Real> acceleration) override {
    // Within a step, the flow's own waves are in use.
    const FieldView<Complex<Real>> waves =
        (forcing_waves_.box().empty() ? waves_ : forcing_waves_).view();
    work_on_rows(RowTask::read_faces, waves, acceleration, false);
    work_on_columns(ColumnTask::keep_forcing, waves, nullptr);
  }

  void advance(int number, const Stage<Real>* stage) override {
    const auto take = [&](ColumnTask task) {
      if (task != ColumnTask::first_stage) work_on_rows(RowTask::square);
      work_on_columns(task, waves_.view(), stage);
    };
    if (number == 0) return take(ColumnTask::first_stage);
    if (number == 1) {
      take(ColumnTask::second_stage);
      return take(ColumnTask::third_stage);
    }
    take(ColumnTask::last_stage);
    analyse_after(RowTask::add_to_faces, true);
  }

  void analyse(bool sets_pressure) override { analyse_after(RowTask::read_faces, sets_pressure); }

  [[nodiscard]] const EnergyAndEnstrophy& integrals() const override { return integrals_[0]; }

  void sample(const Site* sites, int count, Sample* samples) const override {
    const Grid& grid = setup_->grid;
    backend_->for_each(box_of({count, SampleCenters<Real>::quantities}),
                       SampleCenters<Real>{grid.extent(),
                                           grid.bounds().low,
                                           {grid.x.width(0), grid.y.width(0)},
                                           setup_->fluid.density,
                                           {centers_.velocity.x, centers_.velocity.y,
                                            state_->pressure.view(), centers_.vorticity},
                                           sites,
                                           samples});
  }

  void copy_centers(PerAxis<FieldView<Real>> velocity, FieldView<Real> vorticity) const override {
    backend_->for_each(cells(), CopyFaces<Real>{centers_.velocity, velocity});
    backend_->for_each(cells(), CopyValues<Real>{centers_.vorticity, vorticity});
  }

 private:
  using Row = ScratchRow<Backend::kind, Real>;
  static_assert(Row::values_for(2 * most_spectral_cells(sizeof(Real))) * sizeof(Real) <=
                Backend::sure_scratch_bytes);

  static std::vector<ModeColumn> columns_of(const RowPlan& plan) {
    std::vector<ModeColumn> columns;
    for (int place = 0; place < std::ssize(plan.wavenumbers); ++place) {
      if (plan.wavenumbers[place] >= 0) columns.push_back({place, plan.opposite_waves[place]});
    }
    return columns;
  }

  [[nodiscard]] Box cells() const { return setup_->grid.cells(); }
  [[nodiscard]] Box modes() const { return box_of({cells().end.j, columns_.size()}); }

  void analyse_after(RowTask first, bool sets_pressure) {
    const Grid& grid = setup_->grid;
    work_on_rows(first);
    work_on_columns(ColumnTask::keep_amplitudes, waves_.view(), nullptr);
    backend_->reduce(modes(), SumModes<Real>{columns_.data(), tables_, spectra_.amplitude,
                                             grid.x.span() * grid.y.span(), mean_energy_.data(),
                                             integrals_.data()});
    work_on_rows(RowTask::keep_and_square);
    work_on_columns(ColumnTask::keep_advection, waves_.view(), nullptr);
    work_on_rows(RowTask::keep_vorticity, waves_.view(), {}, sets_pressure);
  }

  void work_on_rows(RowTask task) {
    work_on_rows(task, waves_.view(), state_->velocity.view(), false);
  }

  void work_on_rows(RowTask task, FieldView<Complex<Real>> waves, FaceView<const Real> read,
                    bool sets_pressure) {
    const auto [nx, ny] = cells().extent();
    backend_->for_each_team({ny, threads_to_transform(nx), 2 * nx, Row::values_for(nx)},
                            WorkOnRows<Backend::kind, Real>{
                                task, lines_.x.view(), ny, waves, read, state_->velocity.view(),
                                centers_, mean_energy_.data(), sets_pressure,
                                state_->pressure.view(), state_->next_pressure.view()});
  }

  void work_on_columns(ColumnTask task, FieldView<Complex<Real>> waves, const Stage<Real>* stage) {
    const auto [nx, ny] = cells().extent();
    backend_->for_each_team(
        {columns_.size(), threads_to_transform(2 * ny), 4 * ny, Row::values_for(2 * ny)},
        WorkOnColumns<Backend::kind, Real>{task, lines_.y.view(), columns_.data(), tables_,
                                           static_cast<Real>(1.0 / nx / ny), waves, spectra_,
                                           stage});
  }

  Backend* backend_;
  const FlowSetup* setup_;
  FlowFields<Backend, Real>* state_;
  PerAxis<LineTransformOn<Backend, Real>> lines_;
  Array<ModeColumn, Backend> columns_;
  Field<Complex<Real>, Backend> waves_;
  Field<Complex<Real>, Backend> forcing_waves_;
  Array<Real, Backend> mean_energy_;
  Pinned<EnergyAndEnstrophy, Backend> integrals_;
  std::deque<Array<Real, Backend>> numbers_;  // this and the next hold what the rest point to
  std::deque<Field<Real, Backend>> fields_;
  PerAxis<Waves<Real>> tables_;
  Spectra<Real> spectra_;
  CenterValues<Real> centers_;
};

template <class Backend, class Real>
std::unique_ptr<Spectral<Backend, Real>> make_spectral(Backend& backend, const FlowSetup& setup,
                                                       FlowFields<Backend, Real>& state) {
  return std::make_unique<SpectralOn<Backend, Real>>(
      backend, setup, state,
      PerAxis<RowPlan>{RowPlan(setup.grid.x.cells()), RowPlan(setup.grid.y.cells())});
}

}  // namespace eddyline
