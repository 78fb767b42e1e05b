// The fields that a scene starts from, before the velocity is made divergence-free.
#pragma once

#include "expression/programs_on.hpp"
#include "flow/noise.hpp"
#include "flow/state.hpp"
#include "geometry/mesh.hpp"

namespace eddyline {

template <class Real>
struct EvaluateInitialVelocity {
  Axis axis;
  AnyMesh<Real> mesh;
  Program program;
  int waves;
  PerAxis<const Phasor*> factors;
  Box covered;  ///< By `saved`.
  FieldView<const double> saved;
  FieldView<Real> velocity;

  EDDY_KERNEL void operator()(Index at) const {
    const Point point = mesh.face_point(axis, at);
    const double curl = (stream_function(at + unit(other(axis))) - stream_function(at)) *
                        mesh.inverse_width(other(axis), at) * (axis == Axis::x ? 1 : -1);
    const double given = covered.contains(at) ? saved(at) : program(point.x, point.y, 0);
    velocity(at) = mesh.aperture(axis, at) > 0 ? static_cast<Real>(given + curl)
                                               : mesh.wall_velocity(axis, at);
  }

  [[nodiscard]] EDDY_KERNEL double stream_function(Index corner) const {
    double sum = 0;
    for (int wave = 0; wave < waves; ++wave) {
      const Phasor x = factors.x[corner.i * waves + wave];
      const Phasor y = factors.y[corner.j * waves + wave];
      sum += x.real * y.real - x.imaginary * y.imaginary;
    }
    return sum;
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
                          FaceView<Real> velocity) {
  const Initial& initial = setup.initial;
  const NoiseTables noise =
      initial.noise ? tabulate_noise(*initial.noise, setup.grid) : NoiseTables{};
  const Array<Phasor, Backend> x_factors(backend, noise.factors.x);
  const Array<Phasor, Backend> y_factors(backend, noise.factors.y);
  ProgramsOn<Backend> code(backend);
  for (const Axis axis : {Axis::x, Axis::y}) {
    const Box faces{{}, setup.grid.cells().end + unit(axis)};
    const Field<double, Backend> saved =
        uploaded(backend, initial.from.flow ? velocity_on(*initial.from.flow, setup.grid, axis)
                                            : SavedValues{});
    backend.for_each(faces, EvaluateInitialVelocity<Real>{axis,
                                                          mesh,
                                                          code.add(initial.velocity[axis]),
                                                          noise.waves,
                                                          {x_factors.data(), y_factors.data()},
                                                          saved.box(),
                                                          saved.view(),
                                                          velocity[axis]});
    backend.synchronize();
  }
}

/// Gives the first pressure solve the saved flow's answer to start from, if there is one, so that
/// it has as little to do as in any later step. Waits for the back end.
template <class Backend, class Real>
void guess_initial_pressure(Backend& backend, const FlowSetup& setup, const AnyMesh<Real>& mesh,
                            FieldView<Real> pressure) {
  if (!setup.initial.from.flow) return;
  const Field<double, Backend> saved =
      uploaded(backend, pressure_on(*setup.initial.from.flow, setup.grid));
  if (saved.box().empty()) return;
  backend.for_each(saved.box(), TakeSavedPressure<Real>{mesh, saved.view(), pressure});
  backend.synchronize();
}

}  // namespace eddyline
