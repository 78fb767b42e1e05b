// The scene's forcing, the scalars' buoyancy and the centrifugal force of swirl, on the faces, less
// what the pressure's datum holds.
#pragma once

#include <cstddef>
#include <vector>

#include "expression/on_grid.hpp"
#include "flow/controls.hpp"
#include "flow/domain.hpp"

namespace eddyline {

template <class Real>
struct FacesAtStage {
  Axis axis;
  Metric<Real> metric;
  const Stage<Real>* stage;  ///< The first.

  [[nodiscard]] EDDY_KERNEL Point point(Index face) const {
    // The row past the last face is never used, and the scene need not be finite out there.
    face[other(axis)] = lesser(face[other(axis)], metric.cells[other(axis)] - 1);
    return metric.face_point(axis, face);
  }
  [[nodiscard]] EDDY_KERNEL double time(int number) const { return stage[number].forcing_time; }
  [[nodiscard]] EDDY_KERNEL double offset(int number) const {
    return -stage[number].left_out[axis];
  }
};

template <class Real>
struct StoreAcceleration {
  FieldView<Real> acceleration;

  template <class Value>
  EDDY_KERNEL void operator()(Index at, Value value) const {
    acceleration(at) = static_cast<Real>(value);
  }
};

/// A face has the mean of the wet cells beside it.
template <class Mesh, class Real>
EDDY_KERNEL inline Real scalar_on_face(const Mesh& mesh, FieldView<const Real> values, Axis axis,
                                       Index face) {
  const Index behind = face - unit(axis);
  const Real before = choose(is_wet(mesh, behind), mesh.share_before(axis, face), Real{0});
  const Real after = choose(is_wet(mesh, face), 1 - mesh.share_before(axis, face), Real{0});
  return (before * values(behind) + after * values(face)) /
         choose(before + after > 0, before + after, Real{1});
}

template <class Real, Axis A>
struct AddBuoyancy {
  MeshForms<Real> meshes;
  const Real* buoyancy;
  FieldView<const Real> values;
  FieldView<const Real> from;
  FieldView<Real> to;

  template <class Form>
  EDDY_KERNEL void operator()(Index at, Form form) const {
    to(at) = from(at) + *buoyancy * scalar_on_face(meshes[form], values, A, at);
  }
};

/// w²/r. The level of swirl is always 0.
template <class Real>
struct AddCentrifugalForce {
  static constexpr bool has_graded_form = true;

  MeshForms<Real> meshes;
  FieldView<const Real> swirl;
  FieldView<const Real> from;
  FieldView<Real> to;

  template <class Form>
  EDDY_KERNEL void operator()(Index at, Form form) const {
    const auto& mesh = meshes[form];
    to(at) = from(at) +
             square(scalar_on_face(mesh, swirl, Axis::y, at)) * mesh.curvature(Height::edge, at);
  }
};

/// A component that does not depend on y, as most do not, is stored as one row that stays in cache.
template <class Backend, class Real>
class Acceleration {
 public:
  Acceleration(const Domain<Backend, Real>& domain, const Controls<Backend, Real>& controls)
      : backend_(&domain.backend),
        scalars_(&domain.setup.scalars),
        geometry_(&domain.geometry),
        corners_(domain.setup.grid.corners()),
        expressions_(&domain.setup.forcing.acceleration),
        terms_{{*backend_, expressions_->x, controls.program(expressions_->x), box_for(Axis::x),
                stage_count},
               {*backend_, expressions_->y, controls.program(expressions_->y), box_for(Axis::y),
                stage_count}},
        buoyancies_{Posted<Real, Backend>(*backend_), Posted<Real, Backend>(*backend_)} {
    for (const Axis axis : {Axis::x, Axis::y}) {
      fields_[axis] = {*backend_, box_for(axis)};
      if (accelerate_fluid(*scalars_, axis)) totals_[axis] = {*backend_, corners_};
    }
  }

  /// Takes all values for the first stage, by the controls as they are now. It cannot be recorded.
  void evaluate(const Stage<Real>* stage) {
    for (const Axis axis : {Axis::x, Axis::y}) {
      terms_[axis].evaluate(faces_at(axis, stage), store(axis), false);
      std::vector<Real> buoyancies;
      for (const Scalar& scalar : *scalars_)
        buoyancies.push_back(static_cast<Real>(scalar.buoyancy[axis]));
      buoyancies_[axis].write(buoyancies);
      buoyancies_[axis].post();
    }
  }

  /// The same, where only the time has changed. The stages must come in their order.
  void follow_time(int number, const Stage<Real>* stage) {
    if (number == 0 && (depends(Axis::x, Variable::t) || depends(Axis::y, Variable::t)))
      backend_->at_once(terms_.x.tabulation(faces_at(Axis::x, stage), true),
                        terms_.y.tabulation(faces_at(Axis::y, stage), true));
    for (const Axis axis : {Axis::x, Axis::y}) {
      if (depends(axis, Variable::t)) terms_[axis].combine(number, store(axis));
    }
  }

  /// Adds to those what the scalars give as they are now.
  void add_buoyancy(const FlowFields<Backend, Real>& state) {
    add_buoyancy<Axis::x>(state);
    add_buoyancy<Axis::y>(state);
  }

  [[nodiscard]] FaceView<const Real> view() const { return {total(Axis::x), total(Axis::y)}; }

 private:
  [[nodiscard]] bool depends(Axis axis, Variable variable) const {
    return (*expressions_)[axis].depends_on(variable);
  }

  [[nodiscard]] Box box_for(Axis axis) const {
    return depends(axis, Variable::y) ? corners_ : row_of(corners_.end.i);
  }

  [[nodiscard]] FacesAtStage<Real> faces_at(Axis axis, const Stage<Real>* stage) const {
    return {axis, geometry_->metric(), stage};
  }
  [[nodiscard]] StoreAcceleration<Real> store(Axis axis) { return {fields_[axis].view()}; }

  template <Axis A>
  void add_buoyancy(const FlowFields<Backend, Real>& state) {
    FieldView<const Real> from = forcing(A);
    for (std::size_t n = 0; n < scalars_->size(); ++n) {
      if (A == Axis::y && (*scalars_)[n].is_swirl) {
        backend_->for_each(totals_[A].box(), geometry_->mask(),
                           AddCentrifugalForce<Real>{geometry_->forms(), state.scalars[n].view(),
                                                     from, totals_[A].view()});
        from = totals_[A].view();
      }
      if ((*scalars_)[n].buoyancy[A] == 0) continue;
      backend_->for_each(totals_[A].box(), geometry_->mask(),
                         AddBuoyancy<Real, A>{geometry_->forms(), buoyancies_[A].list().data() + n,
                                              state.scalars[n].view(), from, totals_[A].view()});
      from = totals_[A].view();
    }
  }

  [[nodiscard]] FieldView<const Real> total(Axis axis) const {
    return totals_[axis].box().empty() ? forcing(axis) : totals_[axis].view();
  }

  [[nodiscard]] FieldView<const Real> forcing(Axis axis) const {
    return depends(axis, Variable::y) ? fields_[axis].view() : fields_[axis].view().repeating_row();
  }

  Backend* backend_;
  const std::vector<Scalar>* scalars_;
  const CutCells<Backend, Real>* geometry_;
  Box corners_;
  const PerAxis<Expression>* expressions_;
  PerAxis<ExpressionOnGrid<Backend, Real>> terms_;
  PerAxis<Posted<Real, Backend>> buoyancies_;
  PerAxis<Field<Real, Backend>> fields_;
  PerAxis<Field<Real, Backend>> totals_;  // along an axis on which scalars act
};

}  // namespace eddyline
