// The fields that a scene starts from, before the velocity is made divergence-free.
#pragma once

#include <numbers>

#include "expression/programs_on.hpp"
#include "flow/boundary/face_average.hpp"
#include "flow/fields.hpp"
#include "flow/transfer/disturbance.hpp"
#include "flow/transfer/noise.hpp"
#include "geometry/cut/mesh.hpp"

namespace eddyline {

template <class Real>
struct EvaluateInitialVelocity {
  Axis axis;
  AnyMesh<Real> mesh;
  Program program;
  bool takes_means;  ///< Over each face, or else the value in its middle.
  Box covered;       ///< By `saved`.
  FieldView<const double> saved;
  FieldView<Real> velocity;

  EDDY_KERNEL void operator()(Index at) const {
    const auto value = [&](double share) {
      const Point point =
          mesh.corner_point(at) * (1 - share) + mesh.corner_point(at + unit(other(axis))) * share;
      return program(point.x, point.y, 0);
    };
    const auto own = [&] { return takes_means ? mean_over_interval(value) : value(0.5); };
    const double given = covered.contains(at) ? saved(at) : own();
    velocity(at) =
        mesh.aperture(axis, at) > 0 ? static_cast<Real>(given) : mesh.wall_velocity(axis, at);
  }
};

/// Adds the curl of a stream function, which has no divergence on any grid.
template <class Real>
struct AddDisturbance {
  Axis axis;
  AnyMesh<Real> mesh;
  int waves;
  PerAxis<const Phasor*> factors;
  Gust gust;
  FieldView<Real> velocity;

  EDDY_KERNEL void operator()(Index at) const {
    if (mesh.aperture(axis, at) == 0) return;
    const double curl = (stream_function(at + unit(other(axis))) - stream_function(at)) *
                        mesh.inverse_width(other(axis), at) * (axis == Axis::x ? 1 : -1);
    velocity(at) = static_cast<Real>(velocity(at) + curl);
  }

  [[nodiscard]] EDDY_KERNEL double stream_function(Index corner) const {
    double sum = gust.velocity.x != 0 || gust.velocity.y != 0 ? of_gust(corner) : 0;
    for (int wave = 0; wave < waves; ++wave) {
      const Phasor x = factors.x[corner.i * waves + wave];
      const Phasor y = factors.y[corner.j * waves + wave];
      sum += x.real * y.real - x.imaginary * y.imaginary;
    }
    return sum;
  }

  /// A periodic axis counts as a ring, across which distances are chords.
  [[nodiscard]] EDDY_KERNEL double of_gust(Index corner) const {
    Point arm = mesh.corner_point(corner) - gust.center;
    Point chord = arm;
    for (int n = 0; n < 2; ++n) {
      const auto along = static_cast<Axis>(n);
      if (!mesh.periodic[along]) continue;
      const double* edges = mesh.edges[along];
      const double radius = (edges[mesh.cells[along]] - edges[0]) / (2 * std::numbers::pi);
      chord[along] = 2 * radius * std::sin(arm[along] / (2 * radius));
      arm[along] = radius * std::sin(arm[along] / radius);
    }
    return cross(gust.velocity, arm) * std::exp(-dot(chord, chord) / square(gust.radius));
  }
};

template <class Real>
struct TakeSavedPressure {
  AnyMesh<Real> mesh;
  FieldView<const double> saved;
  FieldView<Real> pressure;

  EDDY_KERNEL void operator()(Index at) const {
    pressure(at) = is_wet(mesh, at) ? static_cast<Real>(saved(at)) : 0;
  }
};

template <class Backend>
Field<double, Backend> uploaded(Backend& backend, const SavedValues& saved) {
  Field<double, Backend> field(backend, saved.box);
  field.upload(saved.values.data());
  backend.synchronize();
  return field;
}

/// Waits for the back end.
template <class Backend, class Real>
void set_initial_velocity(Backend& backend, const FlowSetup& setup, const AnyMesh<Real>& mesh,
                          bool takes_means, FaceView<Real> velocity) {
  const Initial& initial = setup.initial;
  ProgramsOn<Backend> code(backend);
  for (const Axis axis : {Axis::x, Axis::y}) {
    const Box faces{{}, setup.grid.cells().end + unit(axis)};
    const Field<double, Backend> saved =
        uploaded(backend, initial.from.flow ? velocity_on(*initial.from.flow, setup.grid, axis)
                                            : SavedValues{});
    backend.for_each(faces, EvaluateInitialVelocity<Real>{
                                axis, mesh, code.add(initial.velocity[axis]), takes_means,
                                saved.box(), saved.view(), velocity[axis]});
    backend.synchronize();
  }
}

/// Waits for the back end.
template <class Backend, class Real>
void add_disturbance(Backend& backend, const Disturbance& disturbance, const Grid& grid,
                     const AnyMesh<Real>& mesh, FaceView<Real> velocity) {
  if (!disturbance.noise && !disturbance.gust) return;
  const NoiseTables noise =
      disturbance.noise ? tabulate_noise(*disturbance.noise, grid) : NoiseTables{};
  const Array<Phasor, Backend> x_factors(backend, noise.factors.x);
  const Array<Phasor, Backend> y_factors(backend, noise.factors.y);
  for (const Axis axis : {Axis::x, Axis::y}) {
    backend.for_each(Box{{}, grid.cells().end + unit(axis)},
                     AddDisturbance<Real>{axis,
                                          mesh,
                                          noise.waves,
                                          {x_factors.data(), y_factors.data()},
                                          disturbance.gust.value_or(Gust{}),
                                          velocity[axis]});
  }
  backend.synchronize();
}

/// Gives the first pressure solve the saved flow's answer to start from, if there is one, so that
/// it has as little to do as in any later step. Waits for the back end.
template <class Backend, class Real>
void guess_initial_pressure(Backend& backend, const FlowSetup& setup, const AnyMesh<Real>& mesh,
                            FlowFields<Backend, Real>& state) {
  const bool has_datum = state.datum.level != 0 || state.datum.gradient() != Point{};
  if (!setup.initial.from.flow || (has_datum && setup.initial.from.flow->holds_datum)) return;
  const Field<double, Backend> saved =
      uploaded(backend, pressure_on(*setup.initial.from.flow, setup.grid));
  if (saved.box().empty()) return;
  backend.for_each(saved.box(), TakeSavedPressure<Real>{mesh, saved.view(), state.pressure.view()});
  backend.synchronize();
}

}  // namespace eddyline
