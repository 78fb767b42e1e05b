// The scene's forcing, on the faces.
#pragma once

#include "expression/programs_on.hpp"
#include "flow/flow_setup.hpp"
#include "flow/stage.hpp"
#include "flow/state.hpp"
#include "grid/metric.hpp"

namespace eddyline {

template <class Real>
struct EvaluateAcceleration {
  Axis axis;
  Metric<Real> metric;
  Program program;
  const Stage<Real>* stage;
  FieldView<Real> acceleration;

  EDDY_KERNEL void operator()(Index at) const {
    // The row past the last face is never used, and the scene need not be finite out there.
    Index face = at;
    face[other(axis)] = lesser(at[other(axis)], metric.cells[other(axis)] - 1);
    const Point point = metric.face_point(axis, face);
    acceleration(at) = static_cast<Real>(program(point.x, point.y, stage->forcing_time));
  }
};

/// A component that does not depend on y, as most do not, is stored as one row that stays in cache.
template <class Backend, class Real>
class Acceleration {
 public:
  Acceleration(Backend& backend, const FlowSetup& setup, const Metric<Real>& metric)
      : backend_(&backend),
        expressions_(&setup.forcing.acceleration),
        metric_(metric),
        code_(backend),
        programs_(code_.add(*expressions_)) {
    for (const Axis axis : {Axis::x, Axis::y}) {
      const Box all = setup.grid.corners();
      fields_[axis] = {backend, depends(axis, Variable::y) ? all : row_of(all.end.i)};
    }
  }

  [[nodiscard]] bool varies_in_time() const {
    return depends(Axis::x, Variable::t) || depends(Axis::y, Variable::t);
  }

  /// Takes the values for a stage.
  void evaluate(const Stage<Real>* stage) {
    for (const Axis axis : {Axis::x, Axis::y}) {
      backend_->for_each(
          fields_[axis].box(),
          EvaluateAcceleration<Real>{axis, metric_, programs_[axis], stage, fields_[axis].view()});
    }
  }

  [[nodiscard]] FaceView<const Real> view() const { return {view(Axis::x), view(Axis::y)}; }

 private:
  [[nodiscard]] bool depends(Axis axis, Variable variable) const {
    return (*expressions_)[axis].depends_on(variable);
  }

  [[nodiscard]] FieldView<const Real> view(Axis axis) const {
    return depends(axis, Variable::y) ? fields_[axis].view() : fields_[axis].view().repeating_row();
  }

  Backend* backend_;
  const PerAxis<Expression>* expressions_;
  Metric<Real> metric_;
  ProgramsOn<Backend> code_;
  PerAxis<Program> programs_;
  PerAxis<Field<Real, Backend>> fields_;
};

}  // namespace eddyline
