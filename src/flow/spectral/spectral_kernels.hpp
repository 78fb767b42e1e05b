// The two kernels of the spectral method, which take turns. One transforms rows, and works at the
// cells in between. The other transforms columns, and works on the modes in between.
//
// Two real fields travel as the parts of one complex field. All transforms have the same sign, so
// on the way back to the cells they take and give conjugates.
#pragma once

#include <cstdint>

#include "compute/accumulator.hpp"
#include "elliptic/fourier/line_transform.hpp"
#include "flow/spectral/exponential.hpp"
#include "flow/spectral/modes.hpp"
#include "flow/spectral/spectral.hpp"

namespace eddyline {

/// At the centres of the cells.
template <class Real>
struct CenterValues {
  PerAxis<FieldView<Real>> velocity;
  FieldView<Real> vorticity;
};

enum class RowTask : std::uint8_t {
  read_faces,
  square,  ///< u + iv, which gives u² − v² and 2uv.
  keep_and_square,
  add_to_faces,    ///< And read them again.
  keep_vorticity,  ///< And the pressure, if that is wanted.
};

template <BackendKind Kind, class Real>
struct WorkOnRows {
  using Scratch = Real;
  using Row = ScratchRow<Kind, Real>;

  RowTask task;
  LineTransform<Kind, Real> line;
  int rows;
  FieldView<Complex<Real>> waves;  ///< Along x, in each row.
  FaceView<const Real> read;
  FaceView<Real> velocity;
  CenterValues<Real> centers;
  const Real* mean_energy;
  bool sets_pressure;
  FieldView<Real> pressure;
  FieldView<Real> next_pressure;

  template <class Team>
  EDDY_KERNEL void operator()(const Team& team, Real* scratch, int j) const {
    const Row row{scratch, line.cells};
    const auto along_row = [&](const auto& work)
                               EDDY_INLINE { team.template for_each<2>(line.cells, work); };
    const auto value = [&](int i) EDDY_INLINE { return row.get(i).conjugate(); };
    if (task != RowTask::read_faces) {
      along_row([&](int i) EDDY_INLINE { row.set(i, {waves(i, j).re, waves(i, j).im}); });
      line.template run<true>(team, row);
    }
    if (task == RowTask::keep_vorticity) {
      along_row([&](int i) EDDY_INLINE { centers.vorticity(i, j) = value(i).im; });
      if (sets_pressure) along_row([&](int i) EDDY_INLINE { set_pressure({i, j}, value(i).re); });
      return;
    }
    if (task == RowTask::keep_and_square) {
      along_row([&](int i) EDDY_INLINE {
        centers.velocity.x(i, j) = value(i).re;
        centers.velocity.y(i, j) = value(i).im;
      });
    }
    if (task == RowTask::add_to_faces) {
      along_row([&](int i) EDDY_INLINE {
        const Complex<Real> sum = Complex<Real>{velocity.x(i, j), velocity.y(i, j)} + value(i);
        velocity.x(i, j) = sum.re;
        velocity.y(i, j) = sum.im;
        row.set(i, sum);
      });
      // The faces on the far sides are copies.
      team.for_each(j == 0 ? line.cells : 1, [&](int i) EDDY_INLINE {
        if (i == 0) velocity.x(line.cells, j) = row.get(0).re;
        if (j == 0) velocity.y(i, rows) = row.get(i).im;
      });
    } else if (task == RowTask::read_faces) {
      along_row([&](int i) EDDY_INLINE { row.set(i, {read.x(i, j), read.y(i, j)}); });
    } else {
      along_row([&](int i) EDDY_INLINE { row.set(i, value(i) * value(i)); });
    }
    line.template run<false>(team, row);
    along_row([&](int i) EDDY_INLINE { put(waves(i, j), row.get(i)); });
  }

  /// `head` is the pressure and the kinetic energy together, less their mean.
  EDDY_KERNEL void set_pressure(Index at, Real head) const {
    const Real energy = (square(centers.velocity.x(at)) + square(centers.velocity.y(at))) / 2;
    pressure(at) = next_pressure(at) = head + (*mean_energy - energy);
  }

  /// Part by part, or a CPU's loop would not vectorise.
  EDDY_KERNEL static void put(Complex<Real>& to, const Complex<Real>& value) {
    to.re = value.re;
    to.im = value.im;
  }
};

/// What each takes from the rows, and gives to them.
enum class ColumnTask : std::uint8_t {
  keep_forcing,     ///< An acceleration on the faces; nothing.
  keep_amplitudes,  ///< The state's velocity; that at the centres.
  keep_advection,   ///< Its squares; the head and the vorticity.
  first_stage,      ///< Nothing; the next stage's velocity.
  second_stage,     ///< This and the next: the squares of their own; the same.
  third_stage,
  last_stage,  ///< Its squares; the step's change of the state.
};

template <class Real>
struct Spectra {
  Spectrum<Real> amplitude;  ///< This and the next are the parts of the state.
  Spectrum<Real> rest;
  Spectrum<Real> forcing;  ///< Its α, and next its potential.
  Spectrum<Real> potential;
  Spectrum<Real> change;   ///< Of α in the step, so far.
  Spectrum<Real> carried;  ///< To a later stage: first the advection at the step's start.
};

/// The modes with one kx. Those of −kx are their conjugates.
struct ModeColumn {
  int place;
  int opposite;
};

template <BackendKind Kind, class Real>
struct WorkOnColumns {
  using Scratch = Real;
  using Row = ScratchRow<Kind, Real>;
  using Value = Complex<Real>;
  using Pair = PerAxis<Value>;

  ColumnTask task;
  LineTransform<Kind, Real> line;
  const ModeColumn* columns;
  PerAxis<Waves<Real>> tables;
  Real per_cell;
  FieldView<Value> waves;
  Spectra<Real> spectra;
  const Stage<Real>* stage;

  template <class Team>
  EDDY_KERNEL void operator()(const Team& team, Real* scratch, int number) const {
    const int count = line.cells;
    const Row both{scratch, 2 * count};
    const ModeColumn column = columns[number];
    if (task != ColumnTask::first_stage) {
      team.template for_each<2>(count, [&](int j) EDDY_INLINE {
        const Value own = waves(column.place, j);
        const Value mirrored = waves(column.opposite, j).conjugate();
        both.set(j, (own + mirrored) * (per_cell / 2));
        both.set(count + j, (own - mirrored).turned() * (per_cell / 2));
      });
      line.template run<false>(team, both);
    }
    work_on_modes<ColumnTask::keep_forcing>(team, both, number);
    if (task == ColumnTask::keep_forcing) return;
    line.template run<true>(team, both);
    team.template for_each<2>(count, [&](int j) EDDY_INLINE {
      const Value x = both.get(j);
      const Value y = both.get(count + j);
      waves(column.opposite, j) = x.conjugate() + y.conjugate().turned();
      waves(column.place, j) = x + y.turned();
    });
  }

  /// Finds the task among those from `Task` on, so that its loop has no branch.
  template <ColumnTask Task, class Team>
  EDDY_KERNEL void work_on_modes(const Team& team, const Row& both, int number) const {
    if (task == Task) {
      const int place = columns[number].place;
      team.for_each(line.cells, [&](int j) EDDY_INLINE {
        const Pair result =
            work<Task>({tables, {place, j}}, {j, number}, {both.get(j), both.get(line.cells + j)});
        both.set(j, result.x.conjugate());
        both.set(line.cells + j, result.y.conjugate());
      });
    } else if constexpr (Task != ColumnTask::last_stage) {
      work_on_modes<static_cast<ColumnTask>(static_cast<int>(Task) + 1)>(team, both, number);
    }
  }

  template <ColumnTask Task>
  [[nodiscard]] EDDY_KERNEL Pair work(const Mode<Real>& mode, Index at, const Pair& given) const {
    if constexpr (Task == ColumnTask::keep_forcing) {
      spectra.forcing.set(at, mode.amplitude_of(mode.at_centers(given)));
      spectra.potential.set(at, mode.potential_of(mode.at_centers(given)));
      return {};
    } else if constexpr (Task == ColumnTask::keep_amplitudes) {
      const auto parts = mode.parts_of(given);
      spectra.amplitude.set(at, parts.amplitude);
      spectra.rest.set(at, parts.rest);
      return mode.velocity_of(parts.amplitude);
    } else if constexpr (Task == ColumnTask::keep_advection) {
      const Pair advection = mode.advection_by(given);
      spectra.carried.set(at, mode.amplitude_of(advection));
      return {mode.potential_of(advection) + spectra.potential.get(at),
              mode.vorticity_of(spectra.amplitude.get(at))};
    } else if constexpr (Task == ColumnTask::first_stage) {
      return take_stage<Task>(mode, at, spectra.carried.get(at));
    } else {
      return take_stage<Task>(mode, at, mode.amplitude_of(mode.advection_by(given)));
    }
  }

  /// The state only gains a change. Written anew, it would gather the transforms' rounding, which
  /// is the same in every step.
  template <ColumnTask Task>
  [[nodiscard]] EDDY_KERNEL Pair take_stage(const Mode<Real>& mode, Index at,
                                            Value advection) const {
    const ExponentialWeights<Real> weights(
        mode.decay_rate(stage->dissipation.viscosity, stage->dissipation.linear_damping,
                        stage->cfl_rate),
        stage->stage_dt);
    const Value tendency = advection + spectra.forcing.get(at);
    const Value gain = tendency * weights.half_span;
    if constexpr (Task == ColumnTask::first_stage) {
      const Value start = spectra.amplitude.get(at);
      const Value midway = start * weights.half_decay + gain;
      spectra.change.set(at, start * weights.loss + tendency * weights.first);
      spectra.carried.set(at, midway * weights.half_decay - gain);
      return mode.velocity_of(midway);
    } else if constexpr (Task == ColumnTask::last_stage) {
      return mode.means_of(
          {spectra.change.get(at) + tendency * weights.last, spectra.rest.get(at) * Real{-1}});
    } else {
      spectra.change.set(at, spectra.change.get(at) + tendency * weights.middle);
      return mode.velocity_of(Task == ColumnTask::second_stage
                                  ? spectra.amplitude.get(at) * weights.half_decay + gain
                                  : spectra.carried.get(at) + gain * Real{2});
    }
  }
};

/// By Parseval's theorem.
template <class Real>
struct SumModes {
  const ModeColumn* columns;
  PerAxis<Waves<Real>> tables;
  Spectrum<Real> amplitude;
  double area;
  Real* mean_energy;
  EnergyAndEnstrophy* integrals;

  EDDY_KERNEL Accumulator<Real, 2> operator()(Index at) const {
    const ModeColumn column = columns[at.j];
    const Complex<Real> value = amplitude.get(at);
    const Real energy = (square(value.re) + square(value.im)) *
                        choose(column.place == column.opposite, Real{0.5}, Real{1});
    return {{energy, energy * Mode<Real>(tables, {column.place, at.i}).k_squared()}};
  }

  EDDY_KERNEL void finish(const Accumulator<double, 2>& total) const {
    *mean_energy = static_cast<Real>(total[0]);
    *integrals = {area * total[0], area * total[1]};
  }
};

}  // namespace eddyline
